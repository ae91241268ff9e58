"""The one screen on which a moderator makes a channel ready for games."""

from collections.abc import Sequence
from typing import NamedTuple

from render.host.controls import Control
from render.host.languages import AUTOMATIC
from render.host.layout import channel_link
from render.host.people.server import NOTICE_POSTED_IN_FORUM
from render.language import Phrase, languages, own_name, tr
from render.screen import Button, Look, Menu, Picker, Picks, Screen
from render.wording import lines, listed, paragraphs

MODERATORS_ONLY = Phrase(
    "Only a moderator can set up a channel: ask somebody with **Manage Server** or "
    "**Manage Messages**. You can play without it, and `/help` shows how."
)


class SetUp(Control, frozen=True, tag="set-up"):
    pass


class SetUpNotice(Control, frozen=True, tag="set-up-notice"):
    pass


class SetUpResults(Control, frozen=True, tag="set-up-results"):
    channel: int = 0


class SetUpRole(Control, frozen=True, tag="set-up-role"):
    role: int = 0


class SetUpLanguage(Control, frozen=True, tag="set-up-language"):
    language: str


class Settings(NamedTuple):
    results_channel: int | None
    minister_role: int | None
    language: str
    """Empty while it follows Discord's."""
    discord_language: str


def set_up_button(look: Look = Look.PLAIN) -> Button:
    return SetUp().button(tr("Set up this channel"), look)


def _permissions(lacking: Sequence[str]) -> str:
    if not lacking:
        return tr("✅ I have the permissions I need.")
    return tr(
        "⚠️ I lack {permissions}. Mend that in Edit Channel, under Permissions.",
        permissions=listed([f"**{name}**" for name in lacking]),
    )


def _notice(posted: bool, in_forum: bool) -> str:
    if posted and in_forum:
        return f"✅ {NOTICE_POSTED_IN_FORUM()}"
    if posted:
        return tr("✅ The notice is posted. Anybody can press it to play.")
    return tr("📌 Post the notice here, and its buttons will find people a game.")


def _languages(settings: Settings) -> Menu:
    automatic = tr("As in Discord: {language}", language=own_name(settings.discord_language))
    options = [
        SetUpLanguage(AUTOMATIC).option(automatic),
        *(SetUpLanguage(language).option(own_name(language)) for language in languages()),
    ]
    return Menu(
        tr("Language…"), options, present=str(SetUpLanguage(settings.language or AUTOMATIC))
    )


def set_up_screen(
    channel: int,
    in_forum: bool,
    lacking: Sequence[str],
    posted: bool,
    settings: Settings,
    saved: bool,
) -> Screen:
    heading = tr("## Set up {channel}", channel=channel_link(channel))
    choices = lines(
        tr("**Saved.** For the whole server:") if saved else tr("Optional, for the whole server:"),
        tr("- **Results channel:** lists each game's winner"),
        tr("- **Minister's role:** may referee any table, and change these settings"),
        tr("- **Language** of the notice and new tables"),
    )
    steps = [
        *[SetUpNotice().button(tr("Post the notice"), Look.GO)] * (not posted),
        *[SetUp().button(tr("Check again"))] * bool(lacking),
    ]
    results = Picker(Picks.CHANNEL, str(SetUpResults()), settings.results_channel)
    role = Picker(Picks.ROLE, str(SetUpRole()), settings.minister_role)
    return Screen(
        paragraphs(lines(heading, _permissions(lacking), _notice(posted, in_forum)), choices),
        rows=[
            Menu(tr("Results channel: none"), [], results),
            Menu(tr("Minister's role: none"), [], role),
            _languages(settings),
            *filter(None, [steps]),
        ],
    )

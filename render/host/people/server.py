"""The words of a server's settings and packs."""

from collections.abc import Iterable, Mapping, Sequence

from render.escaping import plain
from render.fitting import latest
from render.host.layout import channel_link
from render.language import Phrase, tr
from render.screen import Note, Screen
from render.verbs import Kind, Param
from render.wording import duration, lines, listed

SHOW = Phrase("This server's settings, and any permission that I lack")
SET_ROLE = Phrase("Set the role that counts as a moderator")
SET_PLAYERS_ROLE = Phrase("Set a role to ping, now and then, when a lobby needs players")
POST_NOTICE = Phrase("Post a standing notice here, whose buttons find people a game")
SET_OFFICE = Phrase("Set who may be Minister")
SET_CHANNELS = Phrase("List the channels where tables may open")
SET_DEFAULTS = Phrase("Replace the defaults for new tables. No options clears them")
UPLOAD = Phrase("Add or replace a pack")
DOWNLOAD = Phrase("Get a pack as a file")
LIST = Phrase("List the packs")
REMOVE = Phrase("Remove a pack")
ROLE = Phrase("None, if left out")
ONLY_MODERATORS = Phrase("Whether a Minister must be a moderator")
CHANNEL = Phrase("Leave out to allow every channel again")
ALLOWED = Phrase("False takes it off the list")
WHICH_PACK = Phrase("Which pack")
FILE = Phrase("A TOML file")
FILE_NAME = Phrase("The file's name, if left out")

SAVED = Phrase("**Saved.**")
NOTICE_POSTED = Phrase("Posted. Pin it if you like, and delete it to take it down.")
PACK_SAVED = Phrase("Saved. Play it with `/new {game} pack: {name}`.")
PACK_REPLACED = Phrase(
    "Replaced. Open tables keep the old one. Play it with `/new {game} pack: {name}`."
)
PACK_REMOVED = Phrase("`{name}` is removed. Games that began with it keep their copy.")
EDIT_IT = Phrase("Edit it in any text editor, then use `/server pack upload`.")

NOT_A_MODERATOR = Phrase("Only a moderator can see or change a server's settings.")
EVERYBODY = Phrase("That would make everybody a moderator. Pick a narrower role.")
PINGS_EVERYBODY = Phrase("That would ping everybody. Pick a role that people have chosen.")
NOTICE_IN_THREAD = Phrase(
    "The notice opens threads, so post it in a channel or a forum's post, and not in a thread."
)
NOTICE_POSTED_IN_FORUM = Phrase(
    "Posted. Each table opens as another post in this forum. Pin this post, so that it stays open."
)
RESULTS_IN_FORUM = Phrase("A forum takes only posts. Pick one of them, or a text channel.")
NOTICE_NEEDS_THREADS = Phrase(
    "The notice opens a thread for each table, so it was not posted. {why}"
)
NOTICE_REFUSED = Phrase("I could not post the notice. {why}")
NOTICE_NOT_NOW = Phrase("Discord did not answer. If the notice is not there, try again.")
NONE_LISTED = Phrase("Every channel is allowed until you list some. Allow the ones you want.")
LIST_FULL = Phrase("The list holds {most} channels. Take one off first.")
TOO_LARGE = Phrase("A pack can be {most} KiB at most, and that file is larger.")
BAD_NAME = Phrase("Give the pack a `name` of its own, of up to 32 letters and digits.")
BAD_PACK = Phrase("That pack was not saved. {why}")
OTHER_GAME = Phrase("`{name}` is a pack for another game. Give this one another `name`.")
TOO_MANY_PACKS = Phrase("A server can keep {most} packs. Remove one first.")
IN_USE = Phrase("New tables use that pack by default. Change `/server defaults` first.")


def no_such_pack(own: Iterable[str]) -> str:
    names = listed([f"`{name}`" for name in own]) or tr("none")
    return tr("Give the exact name of one of this server's own packs: {names}.", names=names)


def players_role_line(role: int | None, notifies: bool) -> str:
    if role is None:
        return tr("**Pinged for players:** nobody")
    if notifies:
        return tr("**Pinged for players:** {role}", role=f"<@&{role}>")
    return tr(
        "**Pinged for players:** nobody, until the settings of {role} let anyone mention it",
        role=f"<@&{role}>",
    )


def defaults_line(
    game: str, params: Iterable[Param], defaults: Mapping[str, bool | int | str]
) -> str:
    kinds = {param.name: param.kind for param in params}

    def said(name: str, value: bool | int | str) -> str:
        if kinds.get(name) is Kind.DURATION:
            return duration(int(value)) if value else tr("off")
        return (tr("yes") if value else tr("no")) if isinstance(value, bool) else plain(str(value))

    listing = ", ".join(f"`{name}` {said(name, value)}" for name, value in defaults.items())
    return tr("**{game} defaults:** {defaults}", game=game, defaults=listing or tr("none"))


def settings_screen(
    heading: str,
    role: int | None,
    moderators_only: bool,
    channels: Sequence[int],
    others: Sequence[str],
    missing: Mapping[int, Sequence[str]],
) -> Screen:
    settings = lines(
        tr("**Minister role:** {role}", role=f"<@&{role}>" if role else tr("none")),
        tr("**Who may be Minister:** moderators")
        if moderators_only
        else tr("**Who may be Minister:** anyone"),
        tr(
            "**Channels:** {channels}", channels=listed([*map(channel_link, channels)]) or tr("all")
        ),
        *others,
    )
    tip = tr(
        "-# Every move is on the panel, so you can hide the games' own commands, such as `/truck` "
        "and `/trail`, from the picker: Server Settings, then Integrations, then this bot."
    )
    gaps = [
        f"- {channel_link(where)}: {listed(names)}" for where, names in missing.items() if names
    ]
    lacking = latest(gaps, 2500, tr("-# And more.")) or tr(
        "None, here or wherever a table is open."
    )
    return Screen(
        lines(heading, tip),
        [Note(tr("Settings"), settings), Note(tr("Missing permissions"), lacking)],
    )


def packs_screen(packs: Mapping[str, Sequence[str]]) -> Screen:
    listing = [
        f"**{game}:** {', '.join(f'`{name}`' for name in names)}" for game, names in packs.items()
    ]
    return Screen(lines(*listing, tr("-# `/server pack download` gives you one to start from.")))

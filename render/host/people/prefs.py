"""The words and screens of /prefs and /away."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple, Protocol

from babel.core import get_global
from babel.dates import format_datetime

from render.escaping import plain, quoted
from render.host import controls
from render.host.languages import language_menu
from render.host.typed import wall_clock
from render.language import Phrase, choice, locale, own_name, spoken, tr
from render.screen import MENU_OPTIONS, BoardStyle, Button, Look, Option, Screen, button, form, menu
from render.wording import duration, lines, paragraphs, timestamp

PREFS = Phrase("Your time zone, quiet hours, pings, board style and language")
TIME_ZONE = Phrase("A city, a country, EST, UTC+2, or the time where you are")
QUIET_HOURS = Phrase("Such as 23-7, or off. 12 hours at most")
PING = Phrase("Where to be told of your turn")
REMINDERS = Phrase("Reminders before a deadline")
HANDS_BY_DM = Phrase("Get your hand by DM when it changes")
BOARD_STYLE = Phrase("For /board and your panel")
AWAY = Phrase("Hold your clocks, or let the autopilot play, until a date")
UNTIL = Phrase("Such as 5 days, friday or 3 March; or back")
MODE = Phrase("Hold, unless you are already away on autopilot")
BACK = Phrase("I'm back")

ZONE_GONE = Phrase("I no longer know that time zone. Give `/prefs` a `time_zone` again.")
TIME_PASSED = Phrase("That time has passed. Give a later date, or a length such as `5 days`.")
NOT_AWAY = Phrase("You are not away. Try `/away until: 5 days`, or give a date.")
UNTIL_WHEN = Phrase("Until when? Nothing has changed yet. Try `/away until: 5 days mode: {mode}`.")
WELCOME_BACK = Phrase("Welcome back. `/games` shows who is waiting for you.")


class Preferences(Protocol):
    @property
    def zone(self) -> str: ...
    @property
    def quiet_hours(self) -> tuple[int, int] | None: ...
    @property
    def ping_by_dm(self) -> bool: ...
    @property
    def hands_by_dm(self) -> bool: ...
    @property
    def style(self) -> BoardStyle: ...
    @property
    def reminders(self) -> int: ...


class ZoneOffer(NamedTuple):
    zone: str
    local_time: datetime
    changes_clocks: bool


def away_line(until: float, autopilot: bool, back_somewhere: bool) -> str:
    time = timestamp(until, "f")
    if back_somewhere:
        return tr("**Away** until {time}, except where you have taken your seat back.", time=time)
    if autopilot:
        return tr("**Away** until {time}. The autopilot plays for you.", time=time)
    return tr("**Away** until {time}. Your clocks are held.", time=time)


def back_button() -> Button:
    return controls.Home().button(BACK(), Look.GO)


def summary(prefs: Preferences, local_time: datetime, absence: str, saved: bool) -> Screen:
    quiet = tr("**Quiet hours:** none")
    if prefs.quiet_hours:
        start, end = map(wall_clock, prefs.quiet_hours)
        quiet = tr("**Quiet hours:** {start} to {end}", start=start, end=end)
    is_offset = prefs.zone.startswith(("UTC+", "UTC-"))
    text = lines(
        tr("**Saved.**") if saved else None,
        absence,
        tr(
            "**Time zone:** {zone}, where it is {time}",
            zone=prefs.zone if is_offset else plain(prefs.zone),
            time=f"{local_time:%H:%M}",
        ),
        tr("-# An offset does not follow daylight saving. A city does.") if is_offset else None,
        quiet,
        tr(
            "-# No pings then, and clocks of 12 hours or more stand still. "
            "Pings obey a change at once, and clocks from your next turn."
        ),
        tr("**Pings:** by DM") if prefs.ping_by_dm else tr("**Pings:** in the channel"),
        tr("**Reminders a turn:** {number}", number=prefs.reminders),
        tr("**Hands by DM:** yes") if prefs.hands_by_dm else tr("**Hands by DM:** no"),
        tr("**Board style:** {style}", style=choice(prefs.style)),
        tr("**Language:** {language}", language=own_name(spoken())),
    )
    styles = [controls.Style(style).option(choice(style)) for style in BoardStyle]
    coming_or_going = back_button() if absence else button(tr("Go away…"), form("away"))
    rows = [
        [button(tr("Change…"), form("prefs")), coming_or_going],
        *menu(tr("Board style…"), styles),
        *language_menu(controls.Language, automatic=True),
    ]
    return Screen(text, rows=rows)


def _zone_option(offer: ZoneOffer) -> Option:
    city = offer.zone.rpartition("/")[2].replace("_", " ")
    city = locale().time_zones.get(offer.zone, {}).get("city", city)
    country = locale().territories.get(get_global("zone_territories").get(offer.zone, ""), city)
    time = format_datetime(offer.local_time, "EEE HH:mm", locale=locale())
    detail = (
        tr("{country}, with daylight saving", country=country)
        if offer.changes_clocks
        else tr("{country}, with no daylight saving", country=country)
    )
    return controls.Zone(offer.zone).option(tr("{city}: {time}", city=city, time=time), detail)


def which_zone(typed: str, offers: Sequence[ZoneOffer], zone: str, rest_saved: bool) -> Screen:
    """Ask for a time zone that could not be read for certain."""
    if offers:
        question = tr(
            "Which time zone do you mean by {typed}? Pick the one that keeps your time. "
            "If none does, give `time_zone` the nearest large city, or the time there now.",
            typed=quoted(typed),
        )
    else:
        question = tr(
            "I know no time zone called {typed}. Give `time_zone` your country, the nearest "
            "large city, or the time there now, such as `14:30`.",
            typed=quoted(typed),
        )
    standing = (
        tr("Your other choices are saved. Your time zone is still {zone}.", zone=plain(zone))
        if rest_saved
        else tr("Your time zone is still {zone}.", zone=plain(zone))
    )
    rows = menu(tr("Pick your time zone…"), map(_zone_option, offers[:MENU_OPTIONS]))
    return Screen(paragraphs(question, standing), rows=rows)


def away_too_long(longest_hold: int, longest_autopilot: int) -> str:
    return tr(
        "A clock can be held for {hold} at the most, and the "
        "autopilot (`mode: autopilot`) can play for {autopilot}.",
        hold=duration(longest_hold),
        autopilot=duration(longest_autopilot),
    )


def away(until: float, autopilot: bool, allowance: int) -> Screen:
    if autopilot:
        text = tr(
            "You are away until {time}. The autopilot plays your seats until then. "
            "A game with nobody else present pauses.",
            time=timestamp(until, "f"),
        )
    else:
        text = tr(
            "You are away until {time}. Your clocks are held until then. A game waits "
            "{allowance} in all for one player, and after that the clock runs.",
            time=timestamp(until, "f"),
            allowance=duration(allowance),
        )
    return Screen(text, rows=[[back_button()]])

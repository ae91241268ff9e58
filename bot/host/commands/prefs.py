"""A person's preferences and holidays."""

import asyncio
import math
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from bot.host.clocks.clock import DAY, MINUTE, zone_named
from bot.host.clocks.turn_clocks import AWAY_ALLOWANCE
from bot.host.commands import typed
from bot.host.commands.base import Command, Press, on, slash, slash_commands
from bot.host.commands.options import Search
from bot.host.commands.typed import zone_names, zones
from bot.host.host import Host
from bot.host.messages import Address, Placing, Reply
from bot.host.people.person import Caller
from bot.host.people.settings import Away, Prefs
from bot.host.tables.seat import Mailbox
from bot.host.tables.transaction import edit_table, read_table
from bot.host.title import Title
from bot.store.change import Change
from engine.match import encode
from render.host import controls
from render.host import typed as typed_words
from render.host.languages import AUTOMATIC, LANGUAGE, LANGUAGES
from render.host.people import prefs as words
from render.language import speaking
from render.screen import BoardStyle, Screen
from render.verbs import SUGGESTIONS, Choice, Kind, Param, Refused, matching

LONGEST_AUTOPILOT = 60 * DAY
USUAL_HOURS = ("22-7", "23-7", "0-8", "off")
USUAL_ABSENCES = ("tomorrow", "3 days", "7 days", "14 days")


async def set_prefs(host: Host, caller: Caller, **changes: Any) -> Prefs:
    async with host.lock(caller.user):
        prefs = replace(await host.prefs(caller.user), **changes)
        await host.store.commit(Change().set_prefs(caller.user, encode(prefs).decode()))
    # Editing each table makes its clocks and its autopilot follow the change.
    for table_id in await host.store.open_tables_of(caller.user):
        with suppress(Refused):
            async with edit_table(host, table_id) as t:
                n = t.table.seat_of(caller.user)
                if n is not None and (changes.get("hands_by_dm") or changes.get("ping_by_dm")):
                    t.table.seats[n].mailbox = Mailbox.OPEN
                if n is not None and "away" in changes:
                    t.table.seats[n].back_from = None
    return prefs


async def _is_back_somewhere(host: Host, user: int, away: Away) -> bool:
    for table_id in await host.store.open_tables_of(user) if away.autopilot else ():
        with suppress(Refused):
            seats = (await read_table(host, table_id)).table.seats
            if any(seat.user == user and seat.back_from == away for seat in seats):
                return True
    return False


async def absence_of(host: Host, user: int) -> str:
    """Say that somebody is away, if they are."""
    if away := (await host.prefs(user)).away_at(host.clock.now()):
        return words.away_line(
            away.until, away.autopilot, await _is_back_somewhere(host, user, away)
        )
    return ""


async def prefs(
    host: Host,
    caller: Caller,
    time_zone: str | None = None,
    quiet_hours: str | None = None,
    ping: str | None = None,
    board_style: str | None = None,
    language: str | None = None,
    **changes: Any,
) -> Reply:
    if quiet_hours is not None:
        changes["quiet_hours"] = typed.read_hours(quiet_hours)
    if ping is not None:
        changes["ping_by_dm"] = ping == "dm"
    if board_style is not None:
        changes["board"] = board_style
    if language is not None:
        changes["chosen_language"] = "" if language == AUTOMATIC else language
    now, fit = host.clock.now(), None
    if time_zone is not None:
        fit = await asyncio.to_thread(zones.read_zone, time_zone, now)
        if fit.certain:
            changes["zone"] = fit.certain
    chosen = await (set_prefs(host, caller, **changes) if changes else host.prefs(caller.user))
    if time_zone is not None and fit and not fit.certain:
        offers = await asyncio.to_thread(_offers, fit, now)
        return Reply(words.which_zone(time_zone, offers, chosen.zone, rest_saved=bool(changes)))
    with speaking(chosen.language):
        local_time, absence = _local_time(chosen.zone, now), await absence_of(host, caller.user)
        return Reply(words.summary(chosen, local_time, absence, saved=bool(changes)))


async def _present_prefs(host: Host, caller: Caller) -> dict[str, str]:
    chosen = await host.prefs(caller.user)
    quiet = chosen.quiet_hours
    return {
        "time_zone": chosen.zone,
        "quiet_hours": typed_words.hours_label(quiet) if quiet else typed_words.OFF(),
        "ping": "dm" if chosen.ping_by_dm else "channel",
        "reminders": str(chosen.reminders),
        "hands_by_dm": "true" if chosen.hands_by_dm else "false",
    }


@on(controls.Prefs)
async def show_prefs(host: Host, caller: Caller, press: Press[controls.Prefs]) -> Reply:
    return (await prefs(host, caller))._replace(placing=Placing.ASIDE)


@on(controls.Style)
async def pick_style(host: Host, caller: Caller, press: Press[controls.Style]) -> Reply:
    known = press.control.style in tuple(BoardStyle)
    return await prefs(host, caller, board_style=press.control.style if known else None)


@on(controls.Language)
async def pick_language(host: Host, caller: Caller, press: Press[controls.Language]) -> Reply:
    known = press.control.language in LANGUAGES
    return await prefs(host, caller, language=press.control.language if known else None)


def _local_time(zone: str, now: float) -> datetime:
    return datetime.fromtimestamp(now, zone_named(zone))


def _offers(fit: zones.Fit, now: float) -> list[words.ZoneOffer]:
    return [
        words.ZoneOffer(zone, _local_time(zone, now), len(set(zones.offsets(zone, now))) > 1)
        for zone in fit.zones
    ]


@on(controls.Zone)
async def pick_zone(host: Host, caller: Caller, press: Press[controls.Zone]) -> Reply:
    if press.control.zone not in await asyncio.to_thread(zone_names.time_zones):
        raise Refused(words.ZONE_GONE)
    return await prefs(host, caller, zone=press.control.zone)


def _zone_choices(so_far: str, now: float) -> list[Choice]:
    """Put the zones that go by a name before those that only contain it."""
    fit = zones.zones_called(so_far, now) if so_far else None
    every = (Choice(zone.replace("_", " "), zone) for zone in zone_names.time_zones())
    called = [Choice(zone.replace("_", " "), zone) for zone in (fit.zones if fit else ())]
    return list(dict.fromkeys(called + matching(so_far, every)))[:SUGGESTIONS]


async def suggest_zones(host: Host, caller: Caller, so_far: str) -> list[Choice]:
    return await asyncio.to_thread(_zone_choices, so_far, host.clock.now())


async def suggest_hours(host: Host, caller: Caller, so_far: str) -> list[Choice]:
    labels = []
    for text in [so_far] if so_far.strip() else USUAL_HOURS:
        if typed.says(text, "off"):
            labels.append(typed_words.OFF())
        else:
            labels += map(typed_words.hours_label, typed.hours_meant(text))
    return [Choice(label, label) for label in labels]


async def suggest_returns(host: Host, caller: Caller, so_far: str) -> list[Choice]:
    """Show how the text is read. Offer nothing else, since Enter may pick the first entry."""
    now, chosen = host.clock.now(), await host.prefs(caller.user)
    text, back = so_far.strip(), Choice(words.BACK(), "back")
    if _is_back(text):
        return [back]
    tries = [f"{text} days"] if text.isdecimal() else [text] if text else USUAL_ABSENCES
    moments = [moment for each in tries for moment in typed.moments_meant(each, chosen.zone, now)]
    last = now + 366 * DAY  # far enough to show that a date is being read as next year's
    shown = [math.ceil(moment / MINUTE) * MINUTE for moment in moments if now < moment < last]
    choices = [
        Choice(typed_words.moment_label(_local_time(chosen.zone, at), chosen.zone), f"<t:{at}>")
        for at in dict.fromkeys(shown)
    ]
    return [*choices, back] if chosen.away_at(now) and not text else choices


def _is_back(until: str) -> bool:
    return typed.says(until, "back") or typed.says(until, "off")


async def _present_absence(host: Host, caller: Caller) -> dict[str, str]:
    absence = (await host.prefs(caller.user)).away_at(host.clock.now())
    return {"mode": "autopilot" if absence and absence.autopilot else "hold"}


@slash(
    "away",
    words.AWAY,
    Param("until", words.UNTIL(), required=False),
    Param("mode", words.MODE(), required=False, choices=("hold", "autopilot")),
    suggesters={"until": Search(suggest_returns)},
    present=_present_absence,
)
async def away(host: Host, caller: Caller, until: str = "", mode: str = "") -> Reply:
    now, before = host.clock.now(), await host.prefs(caller.user)
    if _is_back(until):
        return await come_home(host, caller, Press(Address(), controls.Home()))
    absence = before.away_at(now)
    if until or mode:
        if until:
            moment = typed.read_moment(until, before.zone, now)
        elif absence:
            moment = absence.until
        else:
            raise Refused(words.UNTIL_WHEN, mode=mode)
        autopilot = mode == "autopilot" if mode else bool(absence and absence.autopilot)
        absence = Away(moment, autopilot)
        if moment <= now:
            raise Refused(words.TIME_PASSED)
        if moment > now + (LONGEST_AUTOPILOT if absence.autopilot else AWAY_ALLOWANCE):
            raise Refused(words.away_too_long, AWAY_ALLOWANCE, LONGEST_AUTOPILOT)
        await set_prefs(host, caller, away=absence)
    if absence is None:
        return Reply(Screen(words.NOT_AWAY()))
    if await _is_back_somewhere(host, caller.user, absence):
        return Reply(Screen(await absence_of(host, caller.user), rows=[[words.back_button()]]))
    return Reply(words.away(absence.until, absence.autopilot, AWAY_ALLOWANCE))


@on(controls.Home)
async def come_home(host: Host, caller: Caller, press: Press[controls.Home]) -> Reply:
    await set_prefs(host, caller, away=None)
    return Reply(Screen(words.WELCOME_BACK()))


@slash_commands
def _commands(titles: Sequence[Title]) -> list[Command]:
    return [
        Command(
            "prefs",
            words.PREFS(),
            prefs,
            (
                Param("time_zone", words.TIME_ZONE(), required=False),
                Param("quiet_hours", words.QUIET_HOURS(), required=False),
                Param("ping", words.PING(), required=False, choices=("channel", "dm")),
                Param("reminders", words.REMINDERS(), Kind.NUMBER, False, most=3),
                Param("hands_by_dm", words.HANDS_BY_DM(), Kind.FLAG, False),
                Param(
                    "board_style", words.BOARD_STYLE(), required=False, choices=tuple(BoardStyle)
                ),
                Param("language", LANGUAGE(), required=False, choices=LANGUAGES),
            ),
            {"time_zone": Search(suggest_zones), "quiet_hours": Search(suggest_hours)},
            present=_present_prefs,
        )
    ]

"""A person's preferences and holidays."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bot.host.clocks.clock import DAY
from bot.host.clocks.turn_clocks import AWAY_ALLOWANCE
from bot.host.commands import typed
from bot.host.commands.base import Command, Press, PressHandler
from bot.host.edit_table import edit_table
from bot.host.host import Host
from bot.host.messages import Address, Reply
from bot.host.people import Away, Caller, Prefs
from bot.host.tables.table import Mailbox
from bot.store.change import Change
from engine.match import encode
from render.screen import BoardStyle, Look, Screen, button
from render.text import duration, lines, plain, timestamp
from render.verbs import Choice, Kind, Param, Refused

LONGEST_AUTOPILOT = 60 * DAY


async def set_prefs(host: Host, caller: Caller, **changes: Any) -> Prefs:
    async with host.lock(caller.user):
        prefs = replace(await host.prefs(caller.user), **changes)
        await host.store.commit(Change().set_prefs(caller.user, encode(prefs).decode()))
    # Visiting each table makes its clocks and its autopilot follow the change.
    for table_id in await host.store.open_tables_of(caller.user):
        with suppress(Refused):
            async with edit_table(host, table_id) as s:
                n = s.table.seat_of(caller.user)
                if n is not None and (changes.get("hands_by_dm") or changes.get("ping_by_dm")):
                    s.table.seats[n].mailbox = Mailbox.OPEN
    return prefs


async def prefs(
    host: Host,
    caller: Caller,
    time_zone: str | None = None,
    quiet_hours: str | None = None,
    ping: str | None = None,
    board_style: str | None = None,
    **changes: Any,
) -> Reply:
    if time_zone is not None:
        changes["zone"] = typed.read_zone(time_zone)
    if quiet_hours is not None:
        changes["quiet_hours"] = typed.read_hours(quiet_hours)
    if ping is not None:
        changes["ping_by_dm"] = ping == "dm"
    if board_style is not None:
        changes["style"] = BoardStyle(board_style)
    now = await (set_prefs(host, caller, **changes) if changes else host.prefs(caller.user))
    hours = " to ".join(f"{m // 60:02}:{m % 60:02}" for m in now.quiet_hours or ()) or "none"
    text = lines(
        "**Saved.**" if changes else "Give `/prefs` an option to change it.",
        f"**Time zone:** {plain(now.zone)}",
        f"**Quiet hours:** {hours}",
        "-# No pings then, and clocks of 12 hours or more stand still. "
        "A change counts from your next turn.",
        f"**Pings:** {'by DM' if now.ping_by_dm else 'in the channel'}",
        f"**Reminders a turn:** {now.reminders}",
        f"**Hands by DM:** {'yes' if now.hands_by_dm else 'no'}",
        f"**Board style:** {now.style}",
    )
    return Reply(Screen(text))


async def suggest_zones(host: Host, caller: Caller) -> Iterable[Choice]:
    return (Choice(zone.replace("_", " "), zone) for zone in typed.time_zones())


async def away(host: Host, caller: Caller, until: str = "", mode: str = "hold") -> Reply:
    now, before = host.clock.now(), await host.prefs(caller.user)
    if until.strip().lower() in ("back", "now", *typed.OFF):
        return await come_home(host, caller, Press(Address()))
    absence = before.away_at(now)
    if until:
        absence = Away(typed.read_moment(until, before.zone, now), mode == "autopilot")
        longest = LONGEST_AUTOPILOT if absence.autopilot else AWAY_ALLOWANCE
        if absence.until <= now:
            raise Refused("That time has passed. Give a later date, or a length such as `5 days`.")
        if absence.until > now + longest:
            raise Refused(
                f"A clock can be held for {duration(AWAY_ALLOWANCE)} at the most, and the "
                f"autopilot (`mode: autopilot`) can play for {duration(LONGEST_AUTOPILOT)}."
            )
        await set_prefs(host, caller, away=absence)
    if absence is None:
        return Reply(Screen("You are not away. Try `/away until: 5 days`, or give a date."))
    effect = (
        "The autopilot plays your seats until then. A game with nobody else present pauses."
        if absence.autopilot
        else "Your clocks are held until then. A game waits "
        f"{duration(AWAY_ALLOWANCE)} in all for one player, and after that the clock runs."
    )
    text = f"You are away until {timestamp(absence.until, 'f')}. {effect}"
    return Reply(Screen(text, rows=[[button("I'm back", "/home", Look.GO)]]))


async def come_home(host: Host, caller: Caller, press: Press) -> Reply:
    await set_prefs(host, caller, away=None)
    return Reply(Screen("Welcome back. `/games` shows who is waiting for you."))


COMMANDS = [
    Command(
        "prefs",
        "Your time zone, quiet hours, pings and board style",
        prefs,
        (
            Param("time_zone", "Start typing a city", required=False),
            Param("quiet_hours", "Such as 23-7, or off. 12 hours at most", required=False),
            Param(
                "ping", "Where to be told of your turn", required=False, choices=("channel", "dm")
            ),
            Param("reminders", "Reminders before a deadline", Kind.NUMBER, False, most=3),
            Param("hands_by_dm", "Get your hand by DM when it changes", Kind.FLAG, False),
            Param(
                "board_style",
                "For /board and your panel",
                required=False,
                choices=tuple(BoardStyle),
            ),
        ),
        {"time_zone": suggest_zones},
    ),
    Command(
        "away",
        "Hold your clocks, or let the autopilot play, until a date",
        away,
        (
            Param("until", "Such as 5 days, friday or 3 March; or back", required=False),
            Param("mode", "Hold, if left out", required=False, choices=("hold", "autopilot")),
        ),
    ),
]
PRESSES: dict[str, PressHandler] = {"home": come_home}

"""A person's own affairs: their tables, preferences and holidays."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bot.host import announce, holds, typed, waits
from bot.host.clock import DAY
from bot.host.commands import base
from bot.host.commands.base import Command, Press, PressHandler, own_seat
from bot.host.commands.lookup import in_pages, page_number, pager
from bot.host.commands.playing import open_panel
from bot.host.host import Host
from bot.host.messages import Address, Reply, aside
from bot.host.people import Away, Caller, Prefs
from bot.host.sitting import Sitting
from bot.host.table import Hold, Mailbox
from bot.host.visit import Broken, look, visit
from bot.store.change import Change
from engine.match import encode
from render.screen import BoardStyle, Look, Screen, button, button_rows, menu, option
from render.text import count, duration, lines, plain, timestamp
from render.verbs import Choice, Kind, Param, Refused

LONGEST_AUTOPILOT = 60 * DAY
GAMES_A_PAGE = 12


def _entry(s: Sitting, user: int) -> tuple[tuple[int, float], str]:
    """Return a table's place in somebody's list, and its line."""
    table, n = s.table, s.table.seat_of(user)
    where = announce.whereabouts(s)
    if not s.started:
        return (2, 0), f"{where}: in the lobby"
    if table.holds:
        return (2, 0), f"{where}: paused"
    if n is not None and n in s.match.due:
        deadline = waits.deadline(table.seats[n])
        ends = f", ends {timestamp(deadline)}" if deadline else ""
        return (0, deadline or float("inf")), f"{where}: **your turn**{ends}"
    if n is not None and s.is_absent(n):
        return (1, 0), f"{where}: on autopilot"
    due = s.match.due
    return (1, 1), f"{where}: waiting for {s.names[due[0]] if len(due) == 1 else 'the others'}"


async def list_games(host: Host, caller: Caller, press: Press) -> Reply:
    found, stopped = [], 0
    for table_id in await host.store.open_tables_of(caller.user):
        try:
            s = await look(host, table_id)
            found.append((*_entry(s, caller.user), s))
        except Broken:
            stopped += 1
    if not found and not stopped:
        return Reply(Screen("You are at no table. `/new` opens one, and `/help` teaches a game."))
    found.sort(key=lambda entry: entry[0])
    pages = in_pages(list(enumerate(found, 1)), GAMES_A_PAGE)
    number = page_number(press.argument, len(pages), default=1)
    shown = pages[number - 1]
    urgent = sum(not key[0] for key, _, _ in found)
    text = lines(
        f"**{count(len(found), 'table')}**, {urgent} waiting on you.",
        *(f"{n}. {line}" for n, (_, line, _) in shown),
        f"-# And {count(stopped, 'table')} stopped by a fault." if stopped else "",
    )
    panels = (
        option(f"{n}. {s.presenter.title}", f"/open {s.table.label}", ", ".join(s.names.raw))
        for n, (_, _, s) in shown
        if s.table.seat_of(caller.user) is not None
    )
    turners = button_rows(pager("/games", number, len(pages)))
    return Reply(Screen(text, rows=[*menu("Open a panel…", panels), *turners]))


async def games(host: Host, caller: Caller) -> Reply:
    return await list_games(host, caller, Press(Address()))


async def open_listed(host: Host, caller: Caller, press: Press) -> Reply:
    return await open_panel(host, caller, Press(Address(base.read_label(press.argument))))


async def _set_prefs(host: Host, caller: Caller, **changes: Any) -> Prefs:
    async with host.lock(caller.user):
        prefs = replace(await host.prefs(caller.user), **changes)
        await host.store.commit(Change().set_prefs(caller.user, encode(prefs).decode()))
    # Visiting each table makes its clocks and its autopilot follow the change.
    for table_id in await host.store.open_tables_of(caller.user):
        with suppress(Refused):
            async with visit(host, table_id) as s:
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
    now = await (_set_prefs(host, caller, **changes) if changes else host.prefs(caller.user))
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
        longest = LONGEST_AUTOPILOT if absence.autopilot else waits.AWAY_ALLOWANCE
        if absence.until <= now:
            raise Refused("That time has passed. Give a later date, or a length such as `5 days`.")
        if absence.until > now + longest:
            raise Refused(
                f"A clock can be held for {duration(waits.AWAY_ALLOWANCE)} at the most, and the "
                f"autopilot (`mode: autopilot`) can play for {duration(LONGEST_AUTOPILOT)}."
            )
        await _set_prefs(host, caller, away=absence)
    if absence is None:
        return Reply(Screen("You are not away. Try `/away until: 5 days`, or give a date."))
    effect = (
        "The autopilot plays your seats until then. A game with nobody else present pauses."
        if absence.autopilot
        else "Your clocks are held until then. A game waits "
        f"{duration(waits.AWAY_ALLOWANCE)} in all for one player, and after that the clock runs."
    )
    text = f"You are away until {timestamp(absence.until, 'f')}. {effect}"
    return Reply(Screen(text, rows=[[button("I'm back", "/home", Look.GO)]]))


async def come_home(host: Host, caller: Caller, press: Press) -> Reply:
    await _set_prefs(host, caller, away=None)
    return Reply(Screen("Welcome back. `/games` shows who is waiting for you."))


async def take_back(host: Host, caller: Caller, press: Press) -> Reply:
    async with visit(host, press.address.table, caller) as s:
        n = own_seat(s, caller)
        base.require_playing(s)
        seat = s.table.seats[n]
        if s.is_absent(n):
            s.note("back", n)
        seat.autopilot, seat.misses = False, 0
    if s.is_absent(n):
        await _set_prefs(host, caller, away=None)
    return await open_panel(host, caller, press)


async def retry(host: Host, caller: Caller, press: Press) -> Reply:
    async with visit(host, press.address.table, caller) as s:
        if not s.table.is_minister(caller.user):
            own_seat(s, caller)
        holds.release(s, Hold.CHANNEL)
    return aside(f"Trying <#{s.table.channel}> again. If it works, the board will be there.")


COMMANDS = [
    Command("games", "All your tables, those waiting on you first", games),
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
PRESSES: dict[str, PressHandler] = {
    "games": list_games,
    "open": open_listed,
    "home": come_home,
    "back": take_back,
    "retry": retry,
}

"""The lobby as the channel sees it, and its estimate of how long the game will take."""

from bot.host.clocks.clock import DAY, HOUR, MINUTE
from bot.host.messages import Placing, Reply
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from engine.dice import commitment
from engine.game import LEVELS
from render.screen import Look, Note, Row, Screen, button, menu, option
from render.text import count, duration, lines, plain

PACES = {"live": 2 * MINUTE, "week": 0, "long": 3 * DAY}
"""Turn times. That of `week` is worked out from the number of players."""
TYPICAL_WAIT = 0.25
"""The share of the turn time that a player is expected to use."""
LEVEL_DETAILS = ("Anything legal", "Sound habits, no long plans", "Counts the odds")


def _waits(s: LoadedTable) -> int:
    table = s.table
    computers = len(table.seats) - len(table.people)
    expected = max(table.terms.seats or 0, len(table.seats), s.game.seats(s.pack).start)
    return s.presenter.waits(s.options, max(1, expected - computers))


def turn_time(s: LoadedTable) -> int:
    if not s.table.terms.about_a_week:
        return s.table.terms.turn_time
    return min(max(1, round(7 * DAY / TYPICAL_WAIT / _waits(s) / HOUR)) * HOUR, 7 * DAY)


def _estimate(s: LoadedTable) -> str:
    seconds = _waits(s) * (turn_time(s) or DAY) * TYPICAL_WAIT
    seconds = min(seconds, s.game.time_limit(s.options) or seconds)
    for unit, size in (("day", DAY), ("hour", HOUR)):
        if seconds >= 1.5 * size:
            return f"about {count(round(seconds / size), unit)}"
    return f"about {count(max(1, round(seconds / MINUTE)), 'minute')}"


def _controls(s: LoadedTable) -> list[Row]:
    buttons = [
        button("Join", "/join", Look.GO),
        button("Leave", "/part"),
        button("Start", "/start", Look.GO),
    ]
    computers = [
        option(f"Add computer: {level}", f"/computer {level}", detail)
        for level, detail in zip(LEVELS, LEVEL_DETAILS, strict=True)
    ]
    if len(s.table.people) < len(s.table.seats):
        computers.append(option("Remove a computer", "/computer"))
    paces = [
        option("Live", "/pace live", "2 minutes a turn, for one sitting"),
        option("About a week", "/pace week", "The turn time is fitted to the players"),
        option("Long", "/pace long", "3 days a turn"),
    ]
    return [
        buttons,
        [button("Add computer", "/computer steady"), button("Rules", "/rules")],
        *menu("Computer levels…", computers),
        *menu("Pace…", paces),
    ]


def lobby(s: LoadedTable) -> Reply:
    table, presenter = s.table, s.presenter
    if table.status is Status.CLOSED:
        return Reply(Screen(f"The {presenter.title} table has closed."), placing=Placing.PUBLIC)
    waiting = table.status is Status.LOBBY
    seats = s.game.seats(s.pack)
    room = table.terms.seats or seats[-1]
    players = [
        f"- {plain(seat.name)}" + (f", {seat.level}" if seat.user is None else "")
        for seat in table.seats
    ]
    if not waiting:
        players.append("\nThe game has started.")
    elif table.terms.seats:
        players.append("\nIt starts by itself when full.")
    else:
        players.append(f"\nWhoever opened it can start with {seats.start} or more.")
    clock = turn_time(s)
    settings = [
        *presenter.settings(s.pack, s.options),
        f"**Turn time:** {duration(clock) if clock else 'off'}",
        f"**Should take:** {_estimate(s)}",
        f"**Minister:** {plain(table.minister.name) if table.minister else 'any moderator'}",
        f"**Dice commitment:** `{commitment(bytes.fromhex(table.setup.seed))}`",
    ]
    screen = Screen(
        f"## {presenter.title}\n{presenter.blurb}",
        [
            Note("Settings", lines(*settings)),
            Note(f"Players: {len(table.seats)} of {room}", lines(*players)),
        ],
        _controls(s) if waiting else [],
    )
    return Reply(screen, s.address, Placing.PUBLIC)


def lobby_for_one(s: LoadedTable) -> Reply:
    """Show the lobby privately. Its controls stay in the channel, where all see what they do."""
    screen = lobby(s).screen
    screen.rows = [[button("Post it in the channel", "/repost", Look.GO)]] if screen.rows else []
    return Reply(screen, s.address, Placing.ASIDE)

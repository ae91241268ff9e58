"""The powers that change the game, its record or its result."""

import re
from typing import Any

from bot.host.commands.playing import read_verb
from bot.host.minister.powers.seats import removed_seats, require_in_play
from bot.host.minister.powers.use import Use, Values, proclaim
from bot.host.notices import announcer
from bot.host.people import mention
from bot.host.tables import pauses, results, seats
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.recovery import BeyondRepair, replayed
from bot.host.tables.table import Hold
from engine.match import Rewind, Verdict, undone
from engine.notation import Action
from render.screen import Screen, button
from render.text import lines
from render.verbs import Choice, Refused

_ENTRY = re.compile(r"(?:.*\(entry )?([0-9]{1,9})\)?")


def read_ruling(s: LoadedTable, name: str, values: Values) -> Action | None:
    """Return the action that one of the game's own rulings comes to."""
    verb = next((verb for verb in s.presenter.rulings if verb.name == name), None)
    return None if verb is None else read_verb(s, verb, None, values)


async def ruling(name: str, use: Use, **values: Any) -> None:
    s = use.s
    if (action := read_ruling(s, name, values)) is None:
        own = ", ".join(f"`{verb.name}`" for verb in s.presenter.rulings)
        raise Refused(f"{s.presenter.title} has no `{name}`. Its Ministry has {own}.")
    use.log(action)
    s.table.gifted = True
    proclaim(s, with_board=True)


async def remark(what: str, use: Use, player: int) -> None:
    use.note(what, player)
    seat = use.s.table.seats[player]
    seat.merits += what == "commend"
    seat.demerits += what == "reprimand"


async def turn_starts(s: LoadedTable) -> list[Choice]:
    """Return each turn in which something has happened, the latest first, by its first entry."""
    log = [logged.entry for logged in await s.history(1)]
    gone = undone(log)
    deeds = [e for e in log if e.n not in gone and (e.seat is not None or e.events)]
    firsts = {entry.turn: entry for entry in reversed(deeds)}
    players: dict[int, set[int]] = {s.match.turn: set(s.match.due)}
    for entry in deeds:
        if entry.seat is not None and entry.events:
            players.setdefault(entry.turn, set()).add(entry.seat)
    starts = []
    for first in sorted(firsts.values(), key=lambda entry: -entry.n):
        who = players.get(first.turn, set())
        whose = f": {s.names.raw[min(who)]}" if len(who) == 1 else ""
        when = f"Round {first.round}" if first.round else "Set-up"
        starts.append(Choice(f"{when}{whose} (entry {first.n})", str(first.n)))
    return starts


async def _turn_start(s: LoadedTable, typed: str) -> Choice:
    starts = await turn_starts(s)
    if not starts:
        raise Refused("Nothing has happened yet, so there is nothing to rewind.")
    found = _ENTRY.fullmatch(typed.strip())
    wanted = int(found[1]) if found else 0
    for start in starts:
        if int(start.value) <= wanted < s.match.length:
            return start
    raise Refused("Pick a `turn` from the suggestions, or give an entry's number from `/log`.")


async def named_turn(s: LoadedTable, values: Values) -> Values:
    return {"turn": (await _turn_start(s, values["turn"])).label}


async def rewind(use: Use, turn: str) -> None:
    s, table = use.s, use.s.table
    assert s.caller is not None
    first = int((await _turn_start(s, turn)).value)
    try:
        s.match = await replayed(s)
    except BeyondRepair as why:
        raise Refused(f"This game cannot be rewound, because {why}.") from None
    removed = await removed_seats(s)
    seats.drop_votes(s, "The game is being rewound")
    pauses.hold(s, Hold.MINISTER)
    use.log(Rewind(first - 1, str(s.caller.interaction)))
    for n in sorted(removed - await removed_seats(s)):
        old = s.names[n]
        seats.to_computer(s, n)
        s.say(f"-# {old}'s seat is back in the game, and {s.names[n]} plays it.")
    for seat in table.seats:
        seat.prompt, seat.wait, seat.orders, seat.notice = seat.prompt + 1, None, {}, ""
        seat.hand_sent, seat.hand_prompt = 0, None
    table.time_warned = table.time_called = False
    table.hands_turn = -1
    s.say("-# Standing orders were cleared.")
    proclaim(s, with_board=True)


async def verdict(use: Use, winner: int) -> None:
    s, table = use.s, use.s.table
    if table.verdict_expires is None:
        raise Refused("That game was ended with no result, and that is final.")
    if s.now > table.verdict_expires:
        raise Refused("The result is final: a verdict must come within 24 hours of the end.")
    if s.match.winners == (winner,):
        raise Refused(f"{s.names[winner]} is the winner already.")
    await require_in_play(s, winner)
    use.log(Verdict((winner,)))
    results.record_results(s)
    head = lines(results.headline(s), " ".join(map(mention, table.people)))
    body = Screen("-# The verdict is in the log, so there is a new final hash.", [results.proof(s)])
    buttons = [button("Log", "/log"), button("Export", "/export")]
    screen = announcer.compose(head, announcer.take_news(s), body, [buttons])
    announcer.call_everyone(s, screen, table.people)


async def rebuild(use: Use) -> None:
    s = use.s
    try:
        s.match = await replayed(s)
    except BeyondRepair as why:
        raise Refused(f"This table cannot be rebuilt: {why}. `/minister end` closes it.") from None
    use.note("rebuild")
    s.summon_again = True

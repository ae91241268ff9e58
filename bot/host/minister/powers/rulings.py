"""The powers that change the game, its record or its result."""

import re
from typing import Any

from bot.host.clocks import turn_clocks
from bot.host.minister.powers.seats import require_in_play
from bot.host.minister.powers.use import Use, Values
from bot.host.tables import history, pauses, results, seats, stakes
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.proposals import drop_votes
from bot.host.tables.table import Authority
from bot.host.tables.upgrade import upgrade
from engine.match import Rewind, Verdict
from engine.notation import Action
from engine.notes import Noted
from render.host.minister import powers as words
from render.host.notices.seats import SeatReturned
from render.host.notices.table import GameOver, OrdersCleared
from render.host.notices.votes import Fate
from render.host.tables.story import TurnStart
from render.verbs import Refused

_ENTRY = re.compile(r"(?:.*\(\D+ )?([0-9]{1,9})\)?")


def read_ruling(t: LoadedTable, name: str, values: Values) -> Action | None:
    """Return the action that one of the game's own rulings comes to."""
    verb = next((verb for verb in t.presenter.rulings if verb.name == name), None)
    return None if verb is None else t.read_verb(verb, None, values)


async def ruling(name: str, use: Use, **values: Any) -> None:
    t = use.t
    if (action := read_ruling(t, name, values)) is None:
        own = ", ".join(f"`{verb.name}`" for verb in t.presenter.rulings)
        raise Refused(words.NO_SUCH_RULING, game=t.presenter.title, name=name, rulings=own)
    use.log(action, t.table.seats[values["player"]].user if "player" in values else None)
    t.table.gifted = True


async def remark(what: Noted, use: Use, player: int) -> None:
    use.note_about(what, player)
    seat = use.t.table.seats[player]
    seat.merits += what is Noted.COMMEND
    seat.demerits += what is Noted.REPRIMAND


def _number_in(typed: str) -> int:
    found = _ENTRY.fullmatch(typed.strip())
    return int(found[1]) if found else -1


async def named_turn(t: LoadedTable, values: Values) -> Values:
    """Find the turn that holds a public number, and return it by the log's own."""
    starts, numbers = await history.turn_starts(t), await history.numbering(t)
    if not starts:
        raise Refused(words.NOTHING_TO_REWIND)
    wanted = _number_in(values["turn"])
    if not 0 < wanted <= numbers.total:
        raise Refused(words.PICK_A_TURN)
    found = next((start for start in starts if numbers.of(start.entry) <= wanted), starts[-1])
    return {"turn": str(found.entry)}


async def turn_start(t: LoadedTable, turn: str) -> TurnStart:
    for start in await history.turn_starts(t):
        if start.entry <= _number_in(turn):
            return start
    raise Refused(words.PICK_A_TURN)


async def rewind(use: Use, turn: str) -> None:
    t, table = use.t, use.t.table
    start = await turn_start(t, turn)
    try:
        t.match = await history.replayed(t, start.entry - 1)
    except history.BeyondRepair:
        raise Refused(words.REWIND_FAILS) from None
    removed = await history.removed_seats(t)
    drop_votes(t, Fate.REWOUND)
    if table.pause is None:
        pauses.begin_for(t, pauses.SHORT_PAUSE, Authority.REWIND)
    await history.unbook(t, start.entry - 1)
    table.rewinds[t.match.length] = start
    use.log(Rewind(start.entry - 1, str(use.interaction)), *table.people)
    for n in sorted(removed - await history.removed_seats(t)):
        old = table.seats[n].name
        await seats.to_computer(t, n)
        t.tell(SeatReturned(old, table.seats[n].name))
    for seat in table.seats:
        turn_clocks.end(t, seat)
        seat.prompt, seat.orders, seat.covered_round = seat.prompt + 1, {}, None
        seat.hand_sent, seat.hand_prompt = 0, None
    for kept in table.kept:
        kept.on_panel = False
    table.time_warned = table.time_called = False
    table.hands_turn, table.moves_told, table.race_told = -1, t.match.length, ()
    t.tell(OrdersCleared())


def verdict_is_open(t: LoadedTable) -> bool:
    return stakes.result_is_open(t.table, t.now)


async def verdict(use: Use, winner: int) -> None:
    t, table = use.t, use.t.table
    if table.verdict_expires is None:
        raise Refused(words.NO_RESULT)
    if t.now > table.verdict_expires:
        raise Refused(words.RESULT_FINAL)
    if t.match.winners == (winner,):
        raise Refused(words.WINNER_ALREADY, player=t.names[winner])
    await require_in_play(t, winner)
    use.log(Verdict((winner,)))
    results.record_results(t)
    t.tell(GameOver(overruled=True), *table.people)


async def rebuild(use: Use) -> None:
    t = use.t
    try:
        t.match = await history.replayed(t)
    except history.BeyondRepair:
        raise Refused(words.REBUILD_FAILS) from None
    upgrade(t.table, t.match.length, t.now)
    use.note(Noted.REBUILD)

"""The powers that change the game, its record or its result."""

import re
from typing import Any

from msgspec.structs import asdict

from bot.host.clocks import turn_clocks
from bot.host.minister.powers.power import PLAYER, Power, Use, Values
from bot.host.minister.powers.seats import require_in_play
from bot.host.notices.kinds.seats import SeatReturned
from bot.host.notices.kinds.table import GameOver, OrdersCleared
from bot.host.notices.kinds.votes import Fate
from bot.host.tables import history, pauses, results, seats, stakes
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Authority, Pause, TurnStart
from bot.host.tables.proposals import drop_votes
from bot.host.tables.table import STARTED, Status
from engine.match import Rewind, Verdict
from engine.notation import Action
from render.host.minister import powers as words
from render.host.minister.requests import PowerWords
from render.host.tables.story import turn_label
from render.verbs import Choice, Kind, Param, Refused, Verb

_ENTRY = re.compile(r"(?:.*\(\D+ )?([0-9]{1,9})\)?")


def power_for(verb: Verb[Any]) -> Power:
    """Make a power of one of a game's own rulings. Games may share a name."""

    def action(t: LoadedTable, values: Values) -> Action:
        own = {each.name: each for each in t.presenter.rulings}
        if verb.name not in own:
            named = ", ".join(f"`{name}`" for name in own)
            game = t.presenter.title
            raise Refused(words.NO_SUCH_RULING, game=game, name=verb.name, rulings=named)
        return t.read_verb(own[verb.name], None, values)

    async def terms(t: LoadedTable, values: Values) -> Values:
        given = {name: value for name, value in asdict(action(t, values)).items() if value}
        if "player" in values:
            given.pop("seat", None)
            given = {"player": values["player"]} | given
        return given

    async def rule(use: Use, **values: Any) -> None:
        affected = use.t.table.seats[values["player"]].user if "player" in values else None
        use.log(action(use.t, values), affected)
        use.t.table.ministry.gifted = True

    return Power(verb.name, PowerWords(verb.description), verb.params, rule, terms=terms)


@Power(
    "table rebuild",
    words.REBUILD,
    noted="rebuild",
    statuses=STARTED,
    routine=True,
    from_elsewhere=True,
)
async def rebuild(use: Use) -> None:
    try:
        use.t.match = await history.replayed(use.t)
    except history.BeyondRepair:
        raise Refused(words.REBUILD_FAILS) from None
    use.note()


@Power("commend", words.COMMEND, (PLAYER,))
async def commend(use: Use, player: int) -> None:
    use.note_about(player)
    use.t.table.seats[player].merits += 1


@Power("reprimand", words.REPRIMAND, (PLAYER,))
async def reprimand(use: Use, player: int) -> None:
    use.note_about(player)
    use.t.table.seats[player].demerits += 1


def _player(t: LoadedTable, start: TurnStart) -> str | None:
    return None if start.seat is None else t.table.seats[start.seat].name


async def _turns(t: LoadedTable) -> list[Choice]:
    numbers = await history.numbering(t)
    return [
        Choice(turn_label(s.round, _player(t, s), numbers.of(s.entry)), str(numbers.of(s.entry)))
        for s in await history.turn_starts(t)
    ]


async def _named_turn(t: LoadedTable, values: Values) -> Values:
    """Find the turn that holds a public number, and return it by the log's own."""
    starts, numbers = await history.turn_starts(t), await history.numbering(t)
    if not starts:
        raise Refused(words.NOTHING_TO_REWIND)
    typed = _ENTRY.fullmatch(values["turn"].strip())
    if not (typed and 0 < (wanted := int(typed[1])) <= numbers.total):
        raise Refused(words.PICK_A_TURN)
    return {"entry": next((s for s in starts if numbers.of(s.entry) <= wanted), starts[-1]).entry}


async def _turn_start(t: LoadedTable, entry: int) -> TurnStart:
    for start in await history.turn_starts(t):
        if start.entry <= entry:
            return start
    raise Refused(words.PICK_A_TURN)


async def _turn_terms(t: LoadedTable, values: Values) -> Values:
    start, numbers = await _turn_start(t, values["entry"]), await history.numbering(t)
    terms = {"round": start.round, "player": _player(t, start), "entry": numbers.of(start.entry)}
    return {name: value for name, value in terms.items() if value is not None}


def _rewind_warning(t: LoadedTable) -> str:
    held = any(why is not Pause.DISPUTE for why in t.table.pauses)
    return words.REWIND_WHILE_PAUSED() if held else words.REWIND_WARNING()


@Power(
    "rewind",
    words.REWIND,
    (Param("turn", words.TURN()),),
    too_late=words.SEED_IS_OUT,
    confirm=_rewind_warning,
    suggest=_turns,
    pin=_named_turn,
    terms=_turn_terms,
)
async def rewind(use: Use, entry: int) -> None:
    t, table = use.t, use.t.table
    start = await _turn_start(t, entry)
    try:
        t.match = await history.replayed(t, start.entry - 1)
    except history.BeyondRepair:
        raise Refused(words.REWIND_FAILS) from None
    removed = await history.removed_seats(t)
    drop_votes(t, Fate.REWOUND)
    if table.paused.by_ministry is None:
        pauses.begin_for(t, pauses.SHORT_PAUSE, Authority.REWIND)
    table.ministry.rewinds[t.match.length] = start
    use.log(Rewind(start.entry - 1, str(use.interaction)), *table.people)
    for n in sorted(removed - await history.removed_seats(t)):
        old = table.seats[n].name
        await seats.to_computer(t, n)
        t.tell(SeatReturned(old, table.seats[n].name))
    for seat in table.seats:
        turn_clocks.end(t, seat)
        seat.prompt, seat.orders, seat.covered_round = seat.prompt + 1, {}, None
        seat.hand_sent, seat.hand_prompt = 0, None
    for kept in table.told.kept:
        kept.on_panel = False
    if table.time_limit:
        table.time_limit.warned = table.time_limit.called = False
    table.told.moves = t.match.length
    table.told.race = t.game.race(t.match.state)
    t.tell(OrdersCleared())


@Power(
    "verdict",
    words.VERDICT,
    (Param("winner", words.WINNER(), Kind.SEAT),),
    statuses=(Status.OVER,),
    offered=lambda use: stakes.result_is_open(use.t.table, use.t.now),
)
async def verdict(use: Use, winner: int) -> None:
    t, table = use.t, use.t.table
    if table.ending.verdict_expires is None:
        raise Refused(words.NO_RESULT)
    if t.now > table.ending.verdict_expires:
        raise Refused(words.RESULT_FINAL)
    if t.match.winners == (winner,):
        raise Refused(words.WINNER_ALREADY, player=t.names[winner])
    await require_in_play(t, winner)
    use.log(Verdict((winner,)))
    results.record_results(t)
    t.tell(GameOver(overruled=True), *table.people)

"""What a league takes from one of its tables: who gave up, the places, and when they stand."""

from collections.abc import Sequence

import msgspec

from bot.host.clocks import turn_clocks
from bot.host.leagues.jobs import Topic
from bot.host.leagues.league import League, Pairing, Stage
from bot.host.leagues.standings import points
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from bot.store.store import Store
from engine.game import places
from engine.match import Via
from engine.notes import Noted


async def read_result(league: League, pairing: Pairing, t: LoadedTable) -> dict[Topic, list[int]]:
    """Return those whom it puts out of the league, by the reason."""
    put_out = _put_out(league, pairing, t)
    if t.table.status is not Status.PLAYING:
        pairing.places, pairing.unplayed = _places(pairing, t), not await _was_played(t)
        waits = await _awaits_verdict(pairing, t)
        pairing.settles_at = (t.table.ending.verdict_expires or 0) if waits else 0
    return put_out


async def points_at(store: Store, t: LoadedTable) -> Sequence[float | None] | None:
    """Return a finished table's league points by seat, whether or not its league has read it.

    A seat that a computer or a substitute holds has None, and so has a table that counts for none.
    """
    if t.table.league is None or t.table.status is Status.PLAYING:
        return None
    try:
        league = msgspec.json.decode(await store.leagues.doc(t.table.league) or b"", type=League)
    except (msgspec.MsgspecError, UnicodeError):
        return None
    pairing = next((each for each in league.pairings if each.table == t.table.id), None)
    if pairing is None or (league.stage is Stage.CANCELLED and not pairing.places):
        return None
    _put_out(league, pairing, t)
    table = _places(pairing, t)
    scoring = [n for n, number in enumerate(pairing.entrants) if number not in pairing.forfeits]
    return [float(points(table, n)) if n in scoring else None for n in range(len(table))]


def is_deserted(t: LoadedTable, ends: float) -> bool:
    """Say whether everybody at a table has left, has vanished, or is away until it ends."""

    def is_gone(n: int) -> bool:
        seat, away = t.table.seats[n], t.away(n)
        if seat.user is None or seat.autopilot or turn_clocks.is_long_absent(t, seat):
            return True
        return away is not None and away.until > ends

    return all(map(is_gone, range(len(t.table.seats))))


def _put_out(league: League, pairing: Pairing, t: LoadedTable) -> dict[Topic, list[int]]:
    put_out: dict[Topic, list[int]] = {}
    # Only until the end: later, a seat may lose its holder's id without their having left it.
    for seat, number in zip(t.table.seats, pairing.entrants, strict=False):
        entrant = league.entrants[number]
        if pairing.places or number in pairing.forfeits:
            continue
        if seat.user != entrant.user:
            pairing.forfeits.append(number)
            why = Topic.OUT_OF_SEAT if seat.earlier or seat.named_for else Topic.OUT_OF_ROOM
        elif seat.autopilot and t.table.status is not Status.PLAYING:
            why = Topic.OUT_ON_AUTOPILOT
        else:
            continue
        entrant.out = True
        put_out.setdefault(why, []).append(number)
    return put_out


async def _was_played(t: LoadedTable) -> bool:
    if not (t.started and t.match.winners):
        return False
    if t.match.verdict:
        return True
    async for logged in history.scan(t):
        if logged.entry.seat is not None and logged.entry.via in (Via.PLAYER, Via.ORDERS):
            return True
    return False


def _places(pairing: Pairing, t: LoadedTable) -> list[int]:
    """Those who forfeited come last. In a game with no result, the others tie."""
    outcome, winners = (t.match.outcome, t.match.winners) if t.started else (None, ())
    forfeited = [pairing.entrants.index(number) for number in pairing.forfeits]

    def merit(seat: int) -> tuple[int, ...]:
        if seat in forfeited:
            return (0,)
        if not (outcome and winners) or seat in winners:
            return (2,)
        return (1, -outcome.places[seat])

    return list(places([merit(seat) for seat in range(len(t.table.seats))]))


async def _awaits_verdict(pairing: Pairing, t: LoadedTable) -> bool:
    if not t.started or not t.match.winners:
        return False
    if t.table.votes:  # once a game is over, only a verdict can be voted on
        return True
    tied = sum(pairing.places[seat] == 1 for seat in t.match.winners) > 1
    all_forfeited = len(pairing.forfeits) == len(pairing.entrants)
    deserted = pairing.time_called and pairing.deserted_until
    if t.match.verdict is not None or all_forfeited or deserted:
        return False
    return tied or await _is_disputed(t)


async def _is_disputed(t: LoadedTable) -> bool:
    """Say whether somebody called the Minister and got no answer."""
    waiting = False
    for _, note in await history.notes(t):
        if note.what == Noted.DISPUTE_LAPSED:
            return True
        if note.what in (Noted.DISPUTE, Noted.ANSWER, Noted.RESUME):
            waiting = note.what == Noted.DISPUTE
    return waiting

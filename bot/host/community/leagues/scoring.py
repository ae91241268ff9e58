"""What a league takes from one of its tables: who gave up, the places, and when they stand."""

from bot.host.community.leagues.league import League, Pairing
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from engine.game import places
from render.host.story import Noted


async def read_result(league: League, pairing: Pairing, t: LoadedTable) -> None:
    table = t.table
    # Only until the end: later, a seat may lose its holder's id without their having left it.
    for seat, number in zip(table.seats, pairing.entrants, strict=False):
        entrant = league.entrants[number]
        if pairing.places or number in pairing.forfeits:
            continue
        if seat.user != entrant.user:
            pairing.forfeits.append(number)
            entrant.out = True
        elif seat.autopilot and table.status is not Status.PLAYING:
            entrant.out = True
    if table.status is not Status.PLAYING:
        pairing.places = _places(pairing, t)
        waits = await _awaits_verdict(pairing, t)
        pairing.settles_at = (table.verdict_expires or 0) if waits else 0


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
    if t.match.verdict is not None or all_forfeited:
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

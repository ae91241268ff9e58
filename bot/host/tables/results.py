"""The end of a game, and the results that ratings are made from."""

from collections.abc import Iterator
from functools import partial

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import DAY, Timer
from bot.host.notices.kinds.table import GameOver
from bot.host.tables import stakes
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Thread
from bot.host.tables.seats import withdraw
from bot.host.tables.table import Status
from bot.store.change import ResultRow
from engine.game import places
from engine.match import TABLE_ACTIONS, Match

VERDICT_WINDOW = DAY
RATED_FROM_ROUNDS = 5


def finish(t: LoadedTable) -> None:
    table = t.table
    table.status, table.ending.at = Status.OVER, t.now
    table.ending.verdict_expires = t.now + VERDICT_WINDOW if t.match.winners else None
    played = [each for each in t.logged if each.deed is None or each.deed not in TABLE_ACTIONS]
    table.ending.cut_short = bool(played and played[-1].deed)
    table.ministry.proposals, table.undo = [], None
    withdraw(t, table.invitations)
    table.ministry.dispute = None
    for seat in table.seats:
        turn_clocks.end(t, seat)
    record_results(t)
    t.tell(GameOver(), *table.people, table.unseated_minister)


def timers(t: LoadedTable) -> Iterator[Timer]:
    table = t.table
    if table.stakes.erased and table.status is Status.OVER:
        yield Timer(table.ending.verdict_expires or 0, partial(stakes.release_unnamed, table))
    if table.thread.archive_at:
        yield Timer(table.thread.archive_at, partial(_archived, table.thread))


def _archived(thread: Thread) -> None:
    thread.archive_at = None


def final_places(match: Match) -> tuple[int, ...]:
    """Return each seat's place, with those whom a verdict names first."""
    assert match.outcome is not None
    winners = match.winners
    return places([(n in winners, -place) for n, place in enumerate(match.outcome.places)])


def record_results(t: LoadedTable) -> None:
    table, outcome, winners = t.table, t.match.outcome, t.match.winners
    if table.guild is None or table.terms.guided or outcome is None:
        return
    finishers = [(seat.user, n) for n, seat in enumerate(table.seats) if seat.user is not None]
    unnamed = [(None, e.finished_in) for e in table.stakes.erased if e.finished_in is not None]
    ranks: list[tuple[int | None, int]] = [
        (user, 1 if n in winners else 1 + outcome.places[n]) for user, n in (*finishers, *unnamed)
    ]
    # Leaving a game is no way to dodge a loss.
    quitters = [
        *dict.fromkeys(table.stakes.quitters),
        *(None for e in table.stakes.erased if e.quit),
    ]
    ranks += [(user, len(table.seats) + 2) for user in quitters]
    rounds = t.round_of(None) - table.ending.cut_short
    rated = not table.ministry.gifted and len(ranks) > 1 and rounds >= RATED_FROM_ROUNDS
    rows = [ResultRow(table.id, user, place, rated, t.game.name) for user, place in ranks]
    t.change.set_results(table.id, table.guild, table.ending.at or t.now, rows if winners else [])

"""The end of a game, and the results that ratings are made from."""

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import DAY
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.seats import withdraw
from bot.host.tables.table import Status
from bot.store.change import ResultRow
from engine.game import places
from engine.match import TABLE_ACTIONS, Match, read_action
from render.host.notices.table import GameOver

VERDICT_WINDOW = DAY
RATED_FROM_ROUNDS = 5


def finish(t: LoadedTable) -> None:
    table = t.table
    table.status, table.ended_at = Status.OVER, t.now
    table.verdict_expires = t.now + VERDICT_WINDOW if t.match.winners else None
    latest = (each.entry for each in reversed(t.logged))
    last = next((e for e in latest if read_action(t.game, e) not in TABLE_ACTIONS), None)
    table.cut_short = last is not None and last.seat is None
    table.proposals, table.undo = [], None
    withdraw(t, table.invitations)
    table.dispute_expires = table.disputer = None
    for seat in table.seats:
        turn_clocks.end(t, seat)
    record_results(t)
    t.tell(GameOver(), *table.people, table.unseated_minister)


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
    unnamed = [(None, e.finished_in) for e in table.erased if e.finished_in is not None]
    ranks: list[tuple[int | None, int]] = [
        (user, 1 if n in winners else 1 + outcome.places[n]) for user, n in (*finishers, *unnamed)
    ]
    # Leaving a game is no way to dodge a loss.
    quitters = [*dict.fromkeys(table.quitters), *(None for e in table.erased if e.quit)]
    ranks += [(user, len(table.seats) + 2) for user in quitters]
    rounds = t.round_of(None) - table.cut_short
    rated = not table.gifted and len(ranks) > 1 and rounds >= RATED_FROM_ROUNDS
    rows = [ResultRow(table.id, user, place, rated, t.game.name) for user, place in ranks]
    t.change.set_results(table.id, table.guild, table.ended_at or t.now, rows if winners else [])

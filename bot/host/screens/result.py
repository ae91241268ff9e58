"""The facts of a finished game."""

from bot.host.leagues.scoring import points_at
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.results import final_places
from engine.game import RoundBegan
from render.host.tables.result import Result


async def result_of(t: LoadedTable) -> Result:
    table, outcome = t.table, t.match.outcome
    assert outcome is not None
    verdict_open = table.ending.verdict_expires and table.ending.verdict_expires > t.now
    gone = await history.undone_entries(t)
    events = [
        event
        async for logged in history.scan(t)
        if logged.entry.n not in gone
        for event in logged.entry.events
        if event.audience is None
    ]
    race = [event.race for event in events if isinstance(event, RoundBegan)]
    return Result(
        game=t.game.name,
        guided=table.terms.guided,
        places=final_places(t.match),
        winners=t.match.winners,
        by_verdict=bool(t.match.verdict),
        removed=await history.removed_seats(t),
        remarks=[(seat.merits, seat.demerits) for seat in table.seats],
        gifted=table.ministry.gifted,
        race=[*race, *filter(None, [t.game.race(t.match.state)])],
        events=events,
        verdict_until=table.ending.verdict_expires if verdict_open else None,
        final_hash=t.match.hash,
        league=f"{table.league:x}" if table.league else None,
        league_points=await points_at(t.store, t) or (),
    )

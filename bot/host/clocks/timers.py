"""When a table must next do something by itself. Each feature has its own timers."""

from operator import attrgetter

from bot.host.clocks import deadlines, stalls
from bot.host.clocks.clock import Timer
from bot.host.lobbies import lapses
from bot.host.minister import votes
from bot.host.notices import announcer
from bot.host.tables import pauses, results, seats
from bot.host.tables.loaded_table import LoadedTable

SOURCES = (
    announcer.timers, votes.timers, results.timers, lapses.timers, seats.timers, pauses.timers,
    stalls.timers, deadlines.timers,
)  # fmt: skip
"""Of two timers for one moment, that of the earlier here rings first."""


def next_timer(t: LoadedTable) -> Timer | None:
    timers = (timer for source in SOURCES for timer in source(t))
    return min(timers, key=attrgetter("at"), default=None)

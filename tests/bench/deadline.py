"""Full tables that all miss the same deadline, while another table plays on."""

import asyncio
from time import perf_counter

from bot.host.clocks.clock import DAY, MINUTE
from bot.host.tables.transaction import read_table
from engine.star_truck.state import DEFAULT_SHIFT, MOST_ROUNDS
from tests.bench.durable import Players, hosting
from tests.bench.figure import Figure
from tests.bench.stalls import LONGEST_STALL, longest_stall
from tests.bot.store.hand_clock import HandClock

TABLES = 50
SEATS = 8
THINKING = 0.1
EXPANSIONS = ("deals", "upgrades", "pirates", "investments", "contracts")
KINDS = {
    "default": {},
    "shift 10, all expansions": {"shift": 10, **dict.fromkeys(EXPANSIONS, True)},
}


async def _round_of(service, players):
    return (await read_table(service.host, players.table)).round_of(None)


async def _at_the_first_shift(service, options):
    players = await Players(service).open("star-truck", SEATS, turn_time="24h", **options)
    while not await _round_of(service, players):
        assert await players.move(1)
    return players


async def _miss(database, options):
    """Return the longest stall, the slowest press elsewhere, and how long it all took."""
    clock = HandClock()
    async with hosting(database, clock) as service:
        tasks, answers = service.host.tasks, []
        tables = [await _at_the_first_shift(service, options) for _ in range(TABLES)]
        alone = {"computers": 1, "seats": 2, "rounds": MOST_ROUNDS, "turn_time": "off"}
        other = await Players(service).open("star-truck", 1, **alone)
        await clock.run(DAY - MINUTE, tasks)
        assert {await _round_of(service, table) for table in tables} == {1}
        assert await other.due()

        began = perf_counter()
        missing = asyncio.create_task(longest_stall(clock.run(2 * MINUTE, tasks)))
        while not missing.done():
            pressed = perf_counter() + THINKING  # so that a stall meanwhile counts
            await asyncio.sleep(THINKING)
            assert await other.move(1)
            answers.append(1000 * (perf_counter() - pressed))
        seconds = perf_counter() - began
        shift = options.get("shift", DEFAULT_SHIFT)
        assert {await _round_of(service, table) for table in tables} == {1 + shift}
    return missing.result(), max(answers), seconds


async def measure(folder):
    for n, (kind, options) in enumerate(KINDS.items()):
        stall, answer, seconds = await _miss(folder / f"{n}.db", options)
        name = f"{TABLES} tables miss a deadline, {kind}"
        yield Figure(f"{name}: stall, ms", stall, most=LONGEST_STALL)
        yield Figure(f"{name}: slowest press elsewhere, ms", answer, most=LONGEST_STALL)
        yield Figure(f"{name}: all played, s", seconds)

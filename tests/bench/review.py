"""How long a review takes, and whether another table feels it."""

import asyncio
from time import perf_counter

from bot.host.messages import Address
from bot.host.tables.transaction import edit_table, read_table
from engine.match import Via
from render.host.tables.review import Reviewing
from tests.bench.durable import Players, hosting
from tests.bench.figure import Figure
from tests.bench.stalls import LONGEST_STALL, longest_stall

GAMES = (
    ("star-truck", 4, {}, 30),
    ("orion-trail", 3, {}, 30),
    ("star-truck", 8, {"rounds": 200}, 120),
)


async def _play(host, table_id):
    while (await read_table(host, table_id)).match.due:
        async with edit_table(host, table_id) as t:
            for _ in range(100):
                for seat in t.match.due[:1]:
                    t.play(seat, t.game.captains["steady"](t.view(seat), host.whim), Via.PLAYER)
    await host.tasks.idle()


async def _read(service, players):
    caller = players.caller(players.users[0])
    reply = await service.press(caller, Address(players.table), str(Reviewing()))
    while reply.then:
        reply = await reply.then()
    assert "luck" in reply.screen.text, reply.screen.text


async def _beside(reading, other, presses):
    while not reading.done():
        began = perf_counter()
        assert await other.move(1)
        presses.append((perf_counter() - began) * 1000)
        await asyncio.sleep(0.2)
    await reading


async def measure(folder):
    async with hosting(folder / "review.db") as service:
        service.host.whim.seed(1)
        other = await Players(service).open("star-truck", 4, rounds=200, suggestions=True)
        for game, seats, options, most in GAMES:
            players = await Players(service).open(game, seats, **options)
            await _play(service.host, players.table)
            began, presses = perf_counter(), []
            reading = asyncio.ensure_future(_read(service, players))
            stall = await longest_stall(_beside(reading, other, presses))
            name = f"Review of {game}, {seats} seats{', 200 rounds' * bool(options)}"
            yield Figure(f"{name}: s", perf_counter() - began, most=most)
            yield Figure(f"{name}: stall, ms", stall, most=LONGEST_STALL)
            yield Figure(f"{name}: slowest press elsewhere, ms", max(presses))

"""The rate-limited requests of a whole game, with overlap and without, from the real process."""

from tests.bench.figure import Figure
from tests.process.rig import open_rig

TABLES = (("star-truck", 4), ("star-truck", 8), ("orion-trail", 3))


async def requests_of_a_game(rig, game, people, overlap):
    """Everybody presses the suggested move, with a new lobby's other defaults."""
    seen = len(rig.discord.requests)
    await rig.finish(await rig.open(game, people, overlap=overlap))
    await rig.delivered(patience=600)
    return sum(request.rate_limited for request in rig.discord.requests[seen:])


async def measure(folder):
    async with open_rig(folder) as rig:
        await rig.start()
        for game, people in TABLES:
            made = [await requests_of_a_game(rig, game, people, on) for on in (True, False)]
            yield Figure(f"Requests a game, {game}, {people} seats: overlap against turns", *made)

"""Requests that count toward Discord's rate limit, over whole games with the real process."""

from engine.match import Via
from tests.bench.figure import Figure
from tests.process.rig import open_rig

TABLES = (
    ("star-truck", 2, {}),
    ("star-truck", 8, {"rounds": 8}),
    ("star-truck", 1, {"computers": 7}),
    ("orion-trail", 3, {}),
    ("orion-trail", 1, {"computers": 2}),
)


async def requests_by_turn(rig, table):
    """Play to the end. Return the requests that each turn caused, for each person who took it."""
    caused = {}
    while (saved := rig.saved(table)).due:
        await rig.delivered()
        seen = len(rig.discord.requests)
        await rig.move(table)
        await rig.delivered()
        made = sum(request.rate_limited for request in rig.discord.requests[seen:])
        turn = (saved.match.turn, saved.due[0])
        caused[turn] = caused.get(turn, 0) + made
    assert len(caused) == len({(e.turn, e.seat) for e in saved.log if e.via is Via.PLAYER})
    return list(caused.values())


async def measure(folder):
    async with open_rig(folder) as rig:
        await rig.start()
        for game, people, options in TABLES:
            seen = len(rig.discord.requests)
            turns = await requests_by_turn(rig, await rig.open(game, people, **options))
            made = sum(request.rate_limited for request in rig.discord.requests[seen:])
            name = f"Requests a turn, {game}, {people} + {options.get('computers', 0)} computers"
            yield Figure(f"{name}: mean", made / len(turns), most=3)
            yield Figure(f"{name}: most", max(turns), most=3)

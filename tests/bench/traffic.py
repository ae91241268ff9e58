"""Requests that count toward Discord's rate limit, over whole games with the real process."""

from itertools import cycle

from tests.bench.figure import Figure
from tests.process.rig import open_rig
from tests.support.loopback import suggested

TABLES = (
    ("star-truck", 2, {}),
    ("star-truck", 8, {"rounds": 8}),
    ("star-truck", 1, {"computers": 7}),
    ("orion-trail", 3, {}),
    ("orion-trail", 1, {"computers": 2}),
)


async def requests_by_turn(rig, table):
    """Play to the end. Return the requests that each person's turn caused."""
    server, caused, waiting = rig.discord, [], 0
    for user in cycle(table.users):
        panel = await server.slash(user, table.channel, "hand").reply()
        waiting = 0 if suggested(panel) else waiting + 1
        if waiting == len(table.users):
            return caused
        if not waiting:
            await rig.delivered()
            seen = len(server.requests)
            while button := suggested(panel):
                panel = await server.press(user, panel, button).reply()
            await rig.delivered()
            caused.append(sum(request.rate_limited for request in server.requests[seen:]))
    return caused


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

"""`make screenshots`: the pictures in the README, from simulated games in simcord's preview."""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.preview.camera import photograph
from tests.support.world import labels, open_world, primaries


async def main(folder):
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        async with open_world(Path(scratch) / "pictures.db", seed=4) as world:
            players = world.members("Player 1", "Player 2", "Player 3")
            await world.open("star-truck", *players)
            await world.play(players, turns=11)
            (who,) = await world.due(players)
            await photograph(world, who, world.last_post(), folder / "star-truck-turn.png")
            panel = await world.slash(who, "hand")
            while "You rolled" not in panel.content:
                roll = "Roll the dice" in labels(panel)
                panel = await world.press(
                    who, panel, "Roll" if roll else primaries(panel)[0]["label"]
                )
            await photograph(world, who, panel, folder / "star-truck-panel.png")

            trail = world.guild.create_text_channel("trail")
            await world.open("orion-trail", *players, at=trail)
            await world.play(players, at=trail, turns=12)
            picture = folder / "orion-trail-turn.png"
            await photograph(world, who, world.last_post(trail), picture, at=trail)


asyncio.run(main(Path(sys.argv[1])))

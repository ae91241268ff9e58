"""`make preview`: the real bot in simcord's browser preview. Nothing reaches Discord."""

import asyncio
import secrets
import tempfile
import webbrowser
from contextlib import suppress
from pathlib import Path

from tests.support.world import open_world


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with open_world(Path(folder) / "preview.db", seed=secrets.randbits(32)) as world:
            viewers = [*world.members("Player 1", "Player 2")]
            viewers.append(world.member("Moderator", manage_guild=True))
            await world.open("star-truck", viewers[0], start=False, turn_time="off")
            async with world.env.preview(world.channel, viewers=viewers, layout="channel") as page:
                print(f"A simulated Discord is at {page.url}\nCtrl-C stops it.", flush=True)
                webbrowser.open(page.url)
                await page.wait_closed()


with suppress(KeyboardInterrupt):
    asyncio.run(main())

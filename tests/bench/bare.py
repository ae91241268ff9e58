"""The baseline for a crowd: a discord.py bot that acknowledges every press and does no more."""

import asyncio
import gc
import os

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


class Bare(discord.AutoShardedClient):
    async def on_interaction(self, interaction):
        await interaction.response.defer()


async def main():
    gc.freeze()  # as starhost does
    gc.set_threshold(20_000)
    Route.BASE = os.environ["STARHOST_API_BASE"]
    async with Bare(intents=discord.Intents(guilds=True), max_messages=None) as client:
        await client.login(os.environ["DISCORD_TOKEN"])
        _, gateway, _ = await client.http.get_bot_gateway()
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
        await client.connect()


if __name__ == "__main__":
    asyncio.run(main())

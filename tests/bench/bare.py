"""The baseline: a discord.py bot that answers everything with the panel in `panel.json`."""

import asyncio
import json
import os
from pathlib import Path

import discord
from discord.http import Route


def _control(part, row):
    if "options" in part:
        options = [discord.SelectOption.from_dict(option) for option in part["options"]]
        return discord.ui.Select(custom_id=part["custom_id"], options=options, row=row)
    style = discord.ButtonStyle(part["style"])
    return discord.ui.Button(style=style, label=part["label"], custom_id=part["custom_id"], row=row)


class Bare(discord.AutoShardedClient):
    def __init__(self, panel):
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(panel["components"]):
            for part in row["components"]:
                view.add_item(_control(part, number))
        view.stop()
        embeds = [discord.Embed.from_dict(embed) for embed in panel["embeds"]]
        self._panel = {"content": panel["content"], "embeds": embeds, "view": view}

    async def on_interaction(self, interaction):
        if interaction.message:
            await interaction.response.edit_message(**self._panel)
        else:
            await interaction.response.send_message(**self._panel, ephemeral=True)


async def main(panel):
    Route.BASE = os.environ["STARHOST_API_BASE"]
    async with Bare(panel) as client:
        await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main(json.loads(Path("panel.json").read_text("utf-8"))))

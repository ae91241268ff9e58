"""The Discord client: it joins the parts of this package, and starts and stops the host."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import discord

from bot.chat import slash
from bot.chat.command_sync import sync_commands
from bot.chat.discord_chat import DiscordChat
from bot.chat.dm_channels import DmChannels
from bot.chat.gateway import GatewayClient
from bot.chat.interactions import Interactions
from bot.chat.mentions import Mentions
from bot.chat.send_rate import SendRate
from bot.host.clocks.clock import Clock
from bot.host.service import Service, commands_for
from bot.host.title import Title


class Starhost(GatewayClient):
    def __init__(
        self,
        titles: Mapping[str, Title],
        database: Path,
        requests_a_second: int = 0,
        dm_gap: float = 0,
        **options: Any,
    ) -> None:
        super().__init__(
            allowed_mentions=discord.AllowedMentions.none(), max_messages=None, **options
        )
        self._titles = titles
        self._database = database
        commands, rate = commands_for(titles), SendRate(requests_a_second)
        self._mentions = Mentions(commands.keys())
        dms = DmChannels(self, rate, lambda: self.host.store, dm_gap)
        self._chat = DiscordChat(self, rate, self._mentions, dms)
        self._interactions = door = Interactions(lambda: self.service, self._chat, self._mentions)
        self.tree = slash.Tree(self, door.refuse)
        slash.build(self.tree, commands.values(), titles, door.command, door.suggest)

    async def setup_hook(self) -> None:
        clock = Clock(self._time.now)
        self.service = await Service.start(self._titles, self._database, self._chat, clock)
        self._mentions.ids = await sync_commands(self.tree, self.host.store)

    async def close(self) -> None:
        if hasattr(self, "service"):
            await self.service.stop()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._interactions.press_or_submit(interaction)

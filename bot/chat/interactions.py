"""Hands each command, press, form and autocomplete to the host, once."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.chat import modals, payloads, slash
from bot.chat.answering import Answer
from bot.chat.discord_chat import DiscordChat
from bot.chat.mentions import Mentions
from bot.chat.permissions import invite_link
from bot.host.commands.base import Command
from bot.host.messages import Reply, aside
from bot.host.service import Service
from render.host import discord as words
from render.language import language_for, speaking
from render.verbs import Choice, Refused

RECENT_INTERACTIONS = 10_000
SUGGESTION_PATIENCE = 2


def _lacks_bot_user(interaction: discord.Interaction) -> bool:
    """Logging in lists every server that the bot is in, those with an outage too."""
    guild = interaction.guild_id
    return guild is not None and interaction.client.get_guild(guild) is None


class Interactions:
    def __init__(
        self, service: Callable[[], Service], chat: DiscordChat, mentions: Mentions
    ) -> None:
        self._service = service
        self._chat = chat
        self._mentions = mentions
        self._recent: dict[int, None] = {}

    async def command(
        self, interaction: discord.Interaction, command: Command, given: dict[str, Any]
    ) -> None:
        async def work() -> Reply:
            # The lobby could be shown there, as a reply, but no turn after it.
            if command.answers_in_public and await self._chat.is_shut_out_of(interaction):
                return aside(words.NOT_IN_THREAD())
            try:
                values = {name: slash.host_value(interaction, v) for name, v in given.items()}
            except Refused as why:
                return aside(str(why))
            return await self._service().command(payloads.caller(interaction), command.name, values)

        self._answer(interaction, work, command.answers_in_public)

    async def suggest(
        self, interaction: discord.Interaction, command: Command, option: str, so_far: str
    ) -> list[Choice]:
        if _lacks_bot_user(interaction):
            return []
        service, caller = self._service(), payloads.caller(interaction)
        search = service.host.tasks.spawn(service.suggest(caller, command.name, option, so_far))
        await asyncio.wait([search], timeout=SUGGESTION_PATIENCE)  # autocomplete cannot be deferred
        return search.result() if search.done() else []

    def press_or_submit(self, interaction: discord.Interaction) -> None:
        async def work() -> Reply:
            try:
                address, command = payloads.pressed(interaction)
            except (ValueError, LookupError):
                return aside(words.STRANGE_CONTROL())
            caller = payloads.caller(interaction)
            if interaction.type is discord.InteractionType.component:
                return await self._service().press(caller, address, command)
            try:
                answers = await modals.answers(interaction, self._chat)
            except Refused as why:
                return aside(str(why))
            return await self._service().submit(caller, address, command, answers)

        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            self._answer(interaction, work)

    def refuse(self, interaction: discord.Interaction, why: str) -> None:
        async def work() -> Reply:
            return aside(why)

        self._answer(interaction, work)

    def _is_repeat(self, interaction: discord.Interaction) -> bool:
        if interaction.id in self._recent:
            return True
        self._recent[interaction.id] = None
        if len(self._recent) > RECENT_INTERACTIONS:
            del self._recent[next(iter(self._recent))]
        return False

    def _answer(
        self,
        interaction: discord.Interaction,
        work: Callable[[], Awaitable[Reply]],
        public: bool = False,
    ) -> None:
        async def linked() -> Reply:
            if _lacks_bot_user(interaction):
                return aside(words.NOT_INVITED(link=invite_link(interaction.application_id)))
            reply = await work()
            return reply._replace(screen=self._mentions.link(reply.screen))

        if self._is_repeat(interaction):
            return
        service = self._service()
        with speaking(language_for(interaction.locale.value)):  # the task takes it along
            service.host.tasks.spawn(Answer(interaction, public).give(linked, service.posted))

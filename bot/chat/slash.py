"""Builds Discord's command tree from the host's descriptions."""

import inspect
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.chat import payloads, permissions, places
from bot.chat.errors import NETWORK_ERRORS
from bot.host.commands.base import Channel, Command, Upload
from bot.host.commands.options import LONGEST_TEXT
from bot.host.title import Title
from render.host import discord as words
from render.language import choice
from render.verbs import Choice, Kind, Param, Refused

Run = Callable[[discord.Interaction, Command, dict[str, Any]], Awaitable[None]]
Suggest = Callable[[discord.Interaction, Command, str, str], Awaitable[list[Choice]]]

SERVERS_ONLY = ("new", "lobby", "minister", "server", "stats", "league")

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree[discord.Client]):
    """Answers what discord.py would only log: commands and options that are out of date."""

    def __init__(
        self, client: discord.Client, refuse: Callable[[discord.Interaction, str], None]
    ) -> None:
        super().__init__(client)
        self._refuse = refuse

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if interaction.type is not discord.InteractionType.autocomplete:
            return True
        command = interaction.command
        if isinstance(command, app_commands.Command):
            option = command.get_parameter(_focused(interaction.data))
            if option and option.autocomplete:
                return True
        with suppress(*NETWORK_ERRORS):
            await interaction.response.autocomplete([])
        return False

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.CommandInvokeError):
            log.error("A command could not be read", exc_info=error)
            self._refuse(interaction, words.FAULT())
        else:
            log.warning("A command was out of date: %s", type(error).__name__)
            self._refuse(interaction, words.STALE_COMMAND())


def _focused(node: Any) -> str:
    """Return the name of the option that is being typed, however deep among subcommands."""
    if node.get("focused"):
        return str(node["name"])
    return "".join(_focused(option) for option in node.get("options", ()))


class _Place(app_commands.Transformer[discord.Client]):
    """A channel or thread, as Discord sent it: an archived thread is not in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return places.FOR_TABLES

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value


def _annotation(param: Param) -> Any:
    ranged: Any = app_commands.Range
    if param.kind is Kind.NUMBER:
        return ranged[int, param.least, param.most]
    if param.choices:
        return str
    return {
        Kind.FLAG: bool,
        Kind.PERSON: discord.Member | discord.User,
        Kind.ROLE: discord.Role,
        Kind.CHANNEL: _Place(),
        Kind.FILE: discord.Attachment,
    }.get(param.kind, ranged[str, None, LONGEST_TEXT])


async def _fetch(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except NETWORK_ERRORS:
        raise Refused(words.FILE_NOT_FETCHED()) from None


def host_value(interaction: discord.Interaction, value: Any) -> Any:
    """Turn one of Discord's option values into the host's."""
    if isinstance(value, discord.User):
        raise Refused(words.NOT_A_MEMBER())
    if isinstance(value, discord.Member):
        if value.bot:
            raise Refused(words.IS_A_BOT())
        return payloads.person(value)
    if isinstance(value, discord.Role):
        return value.id
    if isinstance(value, discord.Attachment):
        return Upload(value.filename, value.size, partial(_fetch, value))
    if isinstance(value, app_commands.AppCommandChannel | app_commands.AppCommandThread):
        parent = getattr(value, "parent_id", None)
        guild = interaction.guild
        known = guild.get_channel(parent or value.id) if guild else None
        if not (guild and known):
            return Channel(value.id, (), parent)
        return Channel(value.id, permissions.missing_in(known, guild.me, bool(parent)), parent)
    return value


def _leaf(command: Command, run: Run, suggest: Suggest) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        await run(interaction, command, values)

    def completer(option: str) -> Any:
        async def complete(interaction: discord.Interaction, so_far: str) -> list[Any]:
            choices = await suggest(interaction, command, option, str(so_far))
            return [app_commands.Choice(name=label, value=value) for label, value in choices]

        return complete

    named = inspect.Parameter.KEYWORD_ONLY
    options = [
        inspect.Parameter(
            p.name,
            named,
            annotation=_annotation(p),
            default=inspect.Parameter.empty if p.required else None,
        )
        for p in command.params
    ]
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    callback.__signature__ = inspect.Signature([first, *options])  # type: ignore[attr-defined]
    app_commands.describe(**{p.name: p.description for p in command.params})(callback)
    fixed = {
        p.name: [app_commands.Choice(name=choice(str(c)), value=str(c)) for c in p.choices]
        for p in command.params
        if p.choices
    }
    app_commands.choices(**fixed)(callback)
    app_commands.autocomplete(**{name: completer(name) for name in command.suggesters})(callback)
    name = command.name.rpartition(" ")[2]
    return app_commands.Command(name=name, description=command.description, callback=callback)


def build(
    tree: app_commands.CommandTree,
    commands: Iterable[Command],
    titles: Mapping[str, Title],
    run: Run,
    suggest: Suggest,
) -> None:
    described = {name: phrase() for name, phrase in words.GROUPS.items()} | {
        t.presenter.command: words.GAME_GROUP.format(game=t.presenter.title)
        for t in titles.values()
    }
    groups: dict[str, app_commands.Group] = {}

    def add(path: str, node: app_commands.Group | app_commands.Command[Any, ..., None]) -> None:
        parent, _, _ = path.rpartition(" ")
        if not parent:
            in_dms = path not in SERVERS_ONLY
            node.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=in_dms)
            node.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
            if path == "server":
                node.default_permissions = discord.Permissions(manage_guild=True)
            tree.add_command(node)
            return
        if parent not in groups:
            name = parent.rpartition(" ")[2]
            groups[parent] = app_commands.Group(name=name, description=described.get(parent, name))
            add(parent, groups[parent])
        groups[parent].add_command(node)

    for command in commands:
        add(command.name, _leaf(command, run, suggest))

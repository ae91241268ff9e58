"""Forms as Discord's modals, and what people send back in them."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.chat import permissions
from bot.chat.slash import PLACES
from bot.host.commands.base import Channel
from bot.host.commands.options import LONGEST_TEXT
from bot.host.messages import Address, Chat, Unreachable
from render.fitting import clip
from render.forms import Field, Form
from render.host import discord as words
from render.verbs import Kind, Refused

TITLE = 45
DESCRIPTION = 100


def _input(field: Field) -> discord.ui.Item[Any]:
    common: dict[str, Any] = {"custom_id": field.name, "required": field.required}
    if field.kind is Kind.PERSON:
        return discord.ui.UserSelect(**common, min_values=int(field.required))
    if field.kind is Kind.CHANNEL:
        return discord.ui.ChannelSelect(**common, channel_types=PLACES)
    if field.choices:
        options = [discord.SelectOption(label=label, value=value) for label, value in field.choices]
        return discord.ui.Select(**common, options=options, min_values=int(field.required))
    return discord.ui.TextInput(**common, max_length=LONGEST_TEXT)


def modal(form: Form, address: Address) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=clip(form.title, TITLE), custom_id=f"{address}::{form.command}")
    for field in form.fields:
        title, description = clip(field.title, TITLE), clip(field.description, DESCRIPTION)
        shown.add_item(
            discord.ui.Label(text=title, description=description, component=_input(field))
        )
    shown.stop()  # as with controls, its id says everything, so it outlives a restart
    return shown


def _inputs(node: Any) -> Iterator[Any]:
    for child in node.get("components") or filter(None, [node.get("component")]):
        yield from [child] if "custom_id" in child else _inputs(child)


async def answers(interaction: discord.Interaction, chat: Chat) -> dict[str, Any]:
    """Return what was filled in, with people and channels as the host knows them."""
    data: Any = interaction.data
    given: dict[str, Any] = {}
    for field in _inputs(data):
        value = field.get("value") or next(iter(field.get("values") or ()), "")
        if value and field["type"] == discord.ComponentType.user_select.value:
            value = await _person(interaction, chat, data["resolved"]["users"][value])
        elif value and field["type"] == discord.ComponentType.channel_select.value:
            value = _channel(interaction, data["resolved"]["channels"][value])
        given[field["custom_id"]] = value
    return given


async def _person(interaction: discord.Interaction, chat: Chat, user: Any) -> Any:
    if user.get("bot"):
        raise Refused(words.IS_A_BOT())
    try:
        person = await chat.member(interaction.guild_id or 0, int(user["id"]))
    except Unreachable:
        raise Refused(words.CANNOT_LOOK_UP()) from None
    if person is None:
        raise Refused(words.NOT_A_MEMBER())
    return person


def _channel(interaction: discord.Interaction, place: Any) -> Channel:
    guild = interaction.guild
    if guild is None:
        raise Refused(words.PICK_IN_THE_SERVER())
    parent = int(place["parent_id"]) if place.get("thread_metadata") else None
    known = guild.get_channel(parent or int(place["id"]))
    missing = permissions.missing_in(known, guild.me, bool(parent)) if known else ()
    return Channel(int(place["id"]), missing, parent)

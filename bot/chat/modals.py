"""Forms as Discord's modals, and what people send back in them."""

from collections.abc import Iterator
from typing import Any
from zlib import crc32

import discord

from bot.chat import permissions, places
from bot.host.commands.base import Channel
from bot.host.commands.options import LONGEST_TEXT
from bot.host.messages import Address, Chat, Unreachable
from render.fitting import clip
from render.forms import SHORT_CHOICE, Field, Form
from render.host import discord as words
from render.verbs import Kind, Refused

TITLE = 45
DESCRIPTION = 100


def _mark(name: str, value: str) -> int:
    """Number an input by the answer that it opens with. Discord sends the number back.

    So an answer that was left alone is known, and cannot undo a change made since the form opened.
    """
    return crc32(f"{name}={value}".encode()) >> 1


def _input(field: Field) -> discord.ui.Item[Any]:
    common: dict[str, Any] = {"custom_id": field.name, "required": field.required}
    if field.present and not field.required:
        common["id"] = _mark(field.name, field.present)
    if field.kind is Kind.PERSON:
        return discord.ui.UserSelect(**common, min_values=int(field.required))
    if field.kind is Kind.CHANNEL:
        return discord.ui.ChannelSelect(**common, channel_types=places.FOR_TABLES)
    if not field.choices:
        return discord.ui.TextInput(
            **common, default=field.present or None, max_length=LONGEST_TEXT
        )
    group: discord.ui.RadioGroup[Any] | discord.ui.Select[Any]
    if 1 < len(field.choices) <= SHORT_CHOICE:
        group = discord.ui.RadioGroup(**common)
    else:
        group = discord.ui.Select(**common, min_values=int(field.required))
    for label, value in field.choices:
        group.add_option(label=label, value=value, default=value == field.present)
    return group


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
    """Return what was filled in or changed, with people and channels as the host knows them."""
    data: Any = interaction.data
    given: dict[str, Any] = {}
    for field in _inputs(data):
        value = field.get("value") or next(iter(field.get("values") or ()), "")
        if field.get("id") == _mark(field["custom_id"], value):
            continue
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

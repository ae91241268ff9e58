"""Screens as Discord's messages, and Discord's interactions as the host's callers."""

import io
from typing import Any

import discord

from bot.host.messages import Address
from bot.host.people import Caller, Person, display_name
from render.screen import Look, Menu, Screen

COLOUR = 0x5B6EE1
STYLES = {
    Look.SUGGESTED: discord.ButtonStyle.primary,
    Look.PLAIN: discord.ButtonStyle.secondary,
    Look.GO: discord.ButtonStyle.success,
    Look.DANGER: discord.ButtonStyle.danger,
}


def controls(screen: Screen, address: Address) -> discord.ui.View:
    """Build controls whose ids say everything: `address:position:command`."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        if isinstance(row, Menu):
            options = [
                discord.SelectOption(
                    label=o.label, value=o.command, description=o.detail or None, emoji=o.emoji
                )
                for o in row.options
            ]
            view.add_item(
                discord.ui.Select(
                    custom_id=f"{address}:{number}:",
                    placeholder=row.prompt,
                    options=options,
                    row=number,
                )
            )
            continue
        for place, b in enumerate(row):
            custom_id = f"{address}:{number}{place}:{b.command}"
            view.add_item(
                discord.ui.Button(
                    style=STYLES[b.look],
                    label=b.label,
                    emoji=b.emoji,
                    custom_id=custom_id,
                    row=number,
                )
            )
    # discord.py keeps no stopped view, so presses reach on_interaction alone and nothing times out.
    view.stop()
    return view


def pressed(interaction: discord.Interaction) -> tuple[Address, str]:
    data: Any = interaction.data
    address, _, command = data["custom_id"].split(":", 2)
    return Address.read(address), command or data["values"][0]


def _boxed(text: str) -> str:
    """Drop the mark for small print, which not every client honours in an embed."""
    return text.removeprefix("-# ").replace("\n-# ", "\n")


def content(screen: Screen, address: Address, pings: tuple[int, ...] = ()) -> dict[str, Any]:
    """Return the arguments that sending and editing share."""
    users = [discord.Object(user) for user in pings]
    return {
        "content": screen.text or None,
        "embeds": [
            discord.Embed(title=note.title or None, description=_boxed(note.text), colour=COLOUR)
            for note in screen.notes
        ],
        "view": controls(screen, address),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=users or False, replied_user=False
        ),
    }


def files(screen: Screen) -> list[discord.File]:
    attached = screen.attachment
    return [discord.File(io.BytesIO(attached.data), attached.name)] if attached else []


def missing(permissions: discord.Permissions, in_thread: bool) -> tuple[str, ...]:
    """Name the permissions that a table needs and these lack."""
    needed = {
        "View Channel": permissions.view_channel,
        "Send Messages": in_thread or permissions.send_messages,
        "Send Messages in Threads": not in_thread or permissions.send_messages_in_threads,
        "Embed Links": permissions.embed_links,
    }
    return () if permissions.administrator else tuple(n for n, held in needed.items() if not held)


def person(user: discord.User | discord.Member) -> Person:
    name = display_name(user.display_name)
    if not isinstance(user, discord.Member):
        return Person(user.id, name)
    rights = user.guild_permissions  # a right in one channel gives no say over the whole server
    manages = rights.administrator or rights.manage_guild or rights.manage_messages
    return Person(user.id, name, manages, tuple(role.id for role in user.roles))


def caller(interaction: discord.Interaction) -> Caller:
    channel = interaction.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    lacking = (
        missing(interaction.app_permissions, parent is not None) if interaction.guild_id else ()
    )
    return Caller(
        person(interaction.user),
        interaction.id,
        interaction.guild_id,
        interaction.channel_id or 0,
        parent,
        lacking,
    )

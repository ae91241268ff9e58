"""Screens as Discord's messages, and Discord's interactions as the host's callers."""

import io
from typing import Any

import discord

from bot.host.messages import Address
from bot.host.people import Caller, Person, display_name
from render.screen import Look, Menu, Note, Row, Screen

COLOUR = 0x5B6EE1
ACTION_ROW, BUTTON, MENU = 1, 2, 3
STYLES = {
    Look.SUGGESTED: discord.ButtonStyle.primary.value,
    Look.PLAIN: discord.ButtonStyle.secondary.value,
    Look.GO: discord.ButtonStyle.success.value,
    Look.DANGER: discord.ButtonStyle.danger.value,
}


class Controls(discord.ui.View):
    """Hands ready-made components to discord.py.

    It is stopped, so discord.py keeps no copy: presses reach on_interaction alone, and nothing
    times out.
    """

    def __init__(self, components: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._components


def _emoji(emoji: str | None) -> dict[str, Any]:
    return {"emoji": {"name": emoji}} if emoji else {}


def _row(row: Row, prefix: str) -> list[dict[str, Any]]:
    """Return controls whose ids say everything: `address:position:command`."""
    if isinstance(row, Menu):
        options = [
            {"label": o.label, "value": o.command, **_emoji(o.emoji)}
            | ({"description": o.detail} if o.detail else {})
            for o in row.options
        ]
        return [
            {"type": MENU, "custom_id": f"{prefix}:", "placeholder": row.prompt, "options": options}
        ]
    return [
        {"type": BUTTON, "style": STYLES[b.look], "label": b.label, **_emoji(b.emoji)}
        | {"custom_id": f"{prefix}{place}:{b.command}"}
        for place, b in enumerate(row)
    ]


def pressed(interaction: discord.Interaction) -> tuple[Address, str]:
    data: Any = interaction.data
    address, _, command = data["custom_id"].split(":", 2)
    return Address.read(address), command or data["values"][0]


def _embed(note: Note) -> dict[str, Any]:
    # Not every client honours the mark for small print in an embed.
    text = note.text.removeprefix("-# ").replace("\n-# ", "\n")
    embed = {"type": "rich", "color": COLOUR, "description": text}
    return embed | {"title": note.title} if note.title else embed


def message(screen: Screen, address: Address) -> dict[str, Any]:
    """Return Discord's JSON for a message that notifies nobody."""
    where = str(address)
    return {
        "content": screen.text or None,
        "embeds": [_embed(note) for note in screen.notes],
        "components": [
            {"type": ACTION_ROW, "components": _row(row, f"{where}:{number}")}
            for number, row in enumerate(screen.rows)
        ],
        "allowed_mentions": {"parse": []},
    }


def content(
    screen: Screen, address: Address, pings: tuple[int, ...] = (), roles: tuple[int, ...] = ()
) -> dict[str, Any]:
    """Return the same as the arguments that discord.py's sending and editing share."""
    parts, users = message(screen, address), [discord.Object(user) for user in pings]
    return {
        "content": parts["content"],
        "embeds": [discord.Embed.from_dict(embed) for embed in parts["embeds"]],
        "view": Controls(parts["components"]),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False,
            roles=[discord.Object(role) for role in roles] or False,
            users=users or False,
            replied_user=False,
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

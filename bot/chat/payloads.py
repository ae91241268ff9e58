"""Screens as Discord's messages, and Discord's interactions as the host's callers."""

import io
from collections.abc import Iterator
from typing import Any

import discord

from bot.chat import permissions, places
from bot.host.messages import Address
from bot.host.people.person import Caller, Person, display_name
from render.screen import Look, Menu, Note, Picker, Picks, Row, Screen

COLOUR = 0x5B6EE1
PEOPLE_AT_ONCE = 8
STYLES = {
    Look.SUGGESTED: discord.ButtonStyle.primary,
    Look.PLAIN: discord.ButtonStyle.secondary,
    Look.GO: discord.ButtonStyle.success,
    Look.DANGER: discord.ButtonStyle.danger,
}


def _picker(picker: Picker, **common: Any) -> discord.ui.Item[Any]:
    if picker.picks is Picks.PEOPLE:
        return discord.ui.UserSelect(**common, max_values=PEOPLE_AT_ONCE)
    present = [discord.Object(picker.present)] if picker.present else []
    if picker.picks is Picks.ROLE:
        return discord.ui.RoleSelect(**common, min_values=0, default_values=present)
    return discord.ui.ChannelSelect(
        **common, min_values=0, default_values=present, channel_types=places.FOR_MESSAGES
    )


def _controls(row: Row, number: int, address: Address) -> Iterator[discord.ui.Item[Any]]:
    """Yield controls whose ids say everything: `address:position:command`."""
    prefix = f"{address}:{number}"
    if isinstance(row, Menu) and row.picker:
        custom_id = f"{prefix}:{row.picker.command}"
        yield _picker(row.picker, custom_id=custom_id, placeholder=row.prompt, row=number)
        return
    if isinstance(row, Menu):
        options = [
            discord.SelectOption(
                label=o.label,
                value=o.command,
                description=o.detail or None,
                emoji=o.emoji,
                default=o.command == row.present,
            )
            for o in row.options
        ]
        yield discord.ui.Select(
            custom_id=f"{prefix}:", placeholder=row.prompt, options=options, row=number
        )
        return
    for place, b in enumerate(row):
        if b.look is Look.LINK:
            yield discord.ui.Button(label=b.label, url=b.command, row=number)
            continue
        yield discord.ui.Button(
            style=STYLES[b.look],
            label=b.label,
            emoji=b.emoji,
            custom_id=f"{prefix}{place}:{b.command}",
            row=number,
        )


def _view(screen: Screen, address: Address) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        for control in _controls(row, number, address):
            view.add_item(control)
    view.stop()  # so discord.py keeps no copy, and presses reach on_interaction alone
    return view


def pressed(interaction: discord.Interaction) -> tuple[Address, str]:
    data: Any = interaction.data
    address, _, command = data["custom_id"].split(":", 2)
    users = data.get("resolved", {}).get("users", {})
    picked = [value for value in data.get("values", ()) if not users.get(value, {}).get("bot")]
    return Address.read(address), " ".join([command, *picked]) if command else picked[0]


def _embed(note: Note) -> discord.Embed:
    # Not every client honours the mark for small print in an embed.
    text = note.text.removeprefix("-# ").replace("\n-# ", "\n")
    return discord.Embed(title=note.title or None, description=text, colour=COLOUR)


def content(
    screen: Screen, address: Address, pings: tuple[int, ...] = (), roles: tuple[int, ...] = ()
) -> dict[str, Any]:
    """Return the arguments that discord.py's sending and editing share."""
    return {
        "content": screen.text or None,
        "embeds": [_embed(note) for note in screen.notes],
        "view": _view(screen, address),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False,
            roles=[discord.Object(role) for role in roles] or False,
            users=[discord.Object(user) for user in pings] or False,
            replied_user=False,
        ),
    }


def files(screen: Screen) -> list[discord.File]:
    attached = screen.attachment
    return [discord.File(io.BytesIO(attached.data), attached.name)] if attached else []


def person(user: discord.User | discord.Member) -> Person:
    name = display_name(user.display_name)
    if not isinstance(user, discord.Member):
        return Person(user.id, name)
    rights = user.guild_permissions  # a right in one channel gives no say over the whole server
    manages = rights.administrator or rights.manage_guild or rights.manage_messages
    return Person(user.id, name, manages, tuple(role.id for role in user.roles))


def _missing_here(
    interaction: discord.Interaction, thread: discord.Thread | None
) -> tuple[str, ...]:
    if interaction.guild_id is None:
        return ()
    if thread and thread.parent:
        return permissions.missing_in(thread.parent, thread.guild.me, in_thread=True)
    return permissions.missing(interaction.app_permissions, thread is not None)


def _withheld(channel: object) -> tuple[str, ...]:
    if not isinstance(channel, discord.abc.GuildChannel):
        return ()
    # A forum's posts are opened with Send Messages.
    threads = () if isinstance(channel, discord.ForumChannel) else ("create_public_threads",)
    also = ("attach_files", *threads, "send_messages_in_threads")
    return permissions.missing_in(channel, channel.guild.me, False, *also)


def caller(interaction: discord.Interaction) -> Caller:
    channel = interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    return Caller(
        person(interaction.user),
        interaction.id,
        interaction.guild_id,
        interaction.channel_id or 0,
        thread.parent_id if thread else None,
        _missing_here(interaction, thread),
        interaction.locale.value,
        interaction.guild_locale.value if interaction.guild_locale else "",
        withheld=_withheld(thread.parent if thread else channel),
    )

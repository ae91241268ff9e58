"""Keeping up with people: their names, their language, and who has left a server."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from bot.host.host import Host
from bot.host.messages import Unreachable
from bot.host.notices.kinds.seats import LeftLobby, Lobby
from bot.host.people.person import Caller, Person
from bot.host.tables import seats
from bot.host.tables.table import OPEN, Status
from bot.host.tables.transaction import edit_table
from bot.store.change import Change
from engine.match import encode
from render.host import refusals
from render.language import ENGLISH, catalogue, language_for
from render.verbs import Refused


async def _see_off(host: Host, table_id: int, user: int) -> None:
    with suppress(Refused):
        async with edit_table(host, table_id) as t:
            table, name = t.table, t.table.known_names().get(user)
            if table.status not in OPEN or not (user in table.people or table.is_minister(user)):
                return
            await seats.depart(t, user)
            if not t.started:
                t.tell(LeftLobby(name or ""))
            if table.status is Status.LOBBY:
                t.tell(Lobby())


async def _has_left(host: Host, guild: int, user: int) -> bool:
    with suppress(Unreachable):
        return await host.chat.member(guild, user) is None
    return False


async def check_presence(host: Host, table_id: int, users: Iterable[int] = ()) -> None:
    """Pass on the office, and the seats of these people, if their holders have left."""
    row = await host.store.table(table_id)
    if row is None or row.guild is None or row.status not in OPEN:
        return
    ministers = (member.user for member in await host.store.members(table_id) if member.minister)
    for user in sorted({*users, *ministers}):
        if await _has_left(host, row.guild, user):
            await _see_off(host, table_id, user)


async def check_everybody(host: Host) -> None:
    """Ask after everybody at an open table, since a table that is not moving asks after nobody."""
    for guild in await host.store.servers_not_marked_for_erasure():
        tables_of: dict[int, list[int]] = {}
        for table_id in await host.store.open_tables_in(guild):
            for member in await host.store.members(table_id):
                if member.seat is not None or member.minister:
                    tables_of.setdefault(member.user, []).append(table_id)
        for user, tables in tables_of.items():
            for table_id in tables if await _has_left(host, guild, user) else ():
                await _see_off(host, table_id, user)


async def follow_name(host: Host, caller: Caller, table_id: int) -> None:
    """Take up a new nickname, even from a press that changes nothing else."""
    for member in await host.store.members(table_id):
        present = member.user == caller.user and (member.seat is not None or member.minister)
        if present and member.name != caller.person.name:
            with suppress(Refused):
                async with edit_table(host, table_id) as t:
                    if caller.guild == t.table.guild:
                        seats.follow_name(t, caller.person)


async def as_member(host: Host, caller: Caller, table_id: int) -> Caller:
    """Give somebody who is not in a table's server just now the rights that they have there."""
    guild = await host.store.guild_of(table_id) if table_id else None
    if guild is None or guild == caller.guild:
        return caller
    try:
        person = await host.chat.member(guild, caller.user)
    except Unreachable:  # play must go on, but nobody is taken for a moderator
        names = {member.user: member.name for member in await host.store.members(table_id)}
        if not names.get(caller.user):
            return caller
        person = Person(caller.user, names[caller.user])
    if person is None:
        await _see_off(host, table_id, caller.user)
        raise Refused(refusals.LEFT_SERVER)
    return replace(caller, person=person, guild=guild, from_afar=True)


async def language_of(host: Host, caller: Caller) -> str:
    """Return the caller's language, and remember Discord's for the DMs that they are sent."""
    theirs, known = language_for(caller.locale), await host.prefs(caller.user)
    if caller.locale and known.discord_language != theirs:
        async with host.lock(caller.user):
            known = structs.replace(await host.prefs(caller.user), discord_language=theirs)
            await host.store.commit(Change().set_prefs(caller.user, encode(known).decode()))
    if known.language != ENGLISH:
        await asyncio.to_thread(catalogue, known.language)  # slow the first time
    return known.language

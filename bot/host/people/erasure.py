"""Erasing people and servers, so that neither a kill nor a restore brings them back."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress

from bot.host.host import Host
from bot.host.leagues import entries
from bot.host.tables.erasure import erase, withdraw
from bot.host.tables.recovery import read_without_game
from bot.host.tables.table import OPEN
from bot.host.tables.transaction import Broken, edit_table, read_row, save
from bot.store import erasures
from bot.store.change import Change
from bot.store.erasures import Kind
from render.verbs import Refused

TABLES_AT_ONCE = 25
"""Those that commit together share one flush to disk."""

log = logging.getLogger(__name__)


async def erase_person(host: Host, user: int) -> None:
    store = host.store
    begun, done = erasures.note(await store.meta(), Kind.PERSON, user)
    await store.commit(begun)
    await asyncio.to_thread(erasures.keep_record, store.path)
    await _erase_people(host, [user])
    await store.commit(done)
    await store.scrub()


async def erase_server(host: Host, guild: int) -> None:
    store = host.store
    change, done = erasures.note(await store.meta(), Kind.SERVER, guild)
    change.statements += done.statements
    await store.commit(change.erase_server(guild, await store.all_tables_in(guild)))
    await asyncio.to_thread(erasures.keep_record, store.path)
    log.info("Erased the data of server %d, which removed the bot", guild)


async def finish_erasures(host: Host) -> None:
    """Carry out those that a restore has taken back, or that a kill or a fault cut short."""
    store = host.store
    meta = await store.meta()
    people, servers, done = await asyncio.to_thread(erasures.unfinished, store.path, meta)
    for guild in servers:
        await store.commit(Change().erase_server(guild, await store.all_tables_in(guild)))
    await _erase_people(host, people)
    if done.statements:
        await store.commit(done)
        await store.scrub()
    if people or servers:
        log.info("Erased again: people, %d; servers, %d", len(people), len(servers))


async def _erase_people(host: Host, users: Collection[int]) -> None:
    people_at: dict[int, list[int]] = {}
    for user in users:
        await entries.erase(host, user)  # first, so that no league seats them meanwhile
        for table_id in await host.store.all_tables_of(user):
            people_at.setdefault(table_id, []).append(user)
    tables = list(people_at.items())
    for first in range(0, len(tables), TABLES_AT_ONCE):
        work = (_erase_at(host, *each) for each in tables[first : first + TABLES_AT_ONCE])
        for failure in await asyncio.gather(*work, return_exceptions=True):
            if failure and not isinstance(failure, Refused):  # its server has just been erased
                raise failure
    for user in users:
        async with host.lock(user):
            await host.store.commit(Change().erase_prefs(user))


async def _erase_at(host: Host, table_id: int, users: list[int]) -> None:
    row = await read_row(host, table_id)
    if (
        row.status in OPEN
        or (await read_without_game(host, table_id, row)).table.ministry.proposals
    ):
        with suppress(Broken):
            async with edit_table(host, table_id) as t:
                await withdraw(t, users)
    # Without its game, so that a table which has stopped is covered too.
    async with host.lock(table_id):
        row = await read_row(host, table_id)
        t = await read_without_game(host, table_id, row)
        for user in users:
            erase(t, user)
        await save(host, t, before=row)

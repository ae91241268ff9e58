"""What the host does once a day: forget what it need not keep, back up, and look for leavers."""

import asyncio

from bot.host.clocks.clock import DAY
from bot.host.host import Host
from bot.host.people import ratings
from bot.host.people.erasure import erase_server, finish_erasures
from bot.host.people.presence import check_everybody
from bot.store.backups import back_up_daily
from bot.store.change import Change

KEPT_AFTER_REMOVAL = 30 * DAY
INTERACTIONS_KEPT = DAY


def erase_at(host: Host) -> float:
    """Return when to erase a server that has just removed the bot."""
    return host.clock.now() + KEPT_AFTER_REMOVAL


async def run(host: Host) -> None:
    now, store = host.clock.now(), host.store
    await store.commit(Change().prune_interactions(now - INTERACTIONS_KEPT))
    for guild in await store.servers_to_erase(now):
        async with host.lock(guild):
            if await store.server_is_absent(guild):  # it may have just come back
                await erase_server(host, guild)
    await store.scrub()
    try:
        await asyncio.to_thread(back_up_daily, store.path, now)
    finally:
        await finish_erasures(host)
        await ratings.catch_up_everywhere(store)
        await check_everybody(host)

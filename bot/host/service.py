"""The host's front door: what a chat starts, stops and sends its commands and presses to."""

import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.host import upkeep
from bot.host.clocks.clock import Clock
from bot.host.clocks.sleeper import Sleeper
from bot.host.commands import (
    desk,
    leaving,
    lobby,
    lookup,
    minister,
    opening,
    options,
    personal,
    playing,
    prefs,
    server,
    stats,
)
from bot.host.commands.base import OPEN_OR_OVER, Command, Press
from bot.host.host import Host
from bot.host.messages import Address, Chat, Posted, Reply, aside
from bot.host.notices.outbox import Outbox
from bot.host.packs import Packs
from bot.host.people import Caller
from bot.host.tasks import Tasks
from bot.host.title import Title
from bot.store.files import StoreError
from bot.store.store import Store
from render.verbs import Choice, Refused

BURST = 600
PER_SECOND = 10
"""A person may send BURST commands and presses at once, and then this many a second."""
STOP_PATIENCE = 10
PRESSES = (
    opening.PRESSES
    | lobby.PRESSES
    | playing.PRESSES
    | lookup.PRESSES
    | personal.PRESSES
    | prefs.PRESSES
    | leaving.PRESSES
    | minister.PRESSES
    | desk.PRESSES
)

log = logging.getLogger(__name__)


def commands_for(titles: Mapping[str, Title]) -> dict[str, Command]:
    games = list(titles.values())
    commands = [
        *opening.commands(games),
        *playing.commands(games),
        *lookup.commands(games),
        *personal.COMMANDS,
        *prefs.COMMANDS,
        *leaving.COMMANDS,
        *stats.COMMANDS,
        *desk.COMMANDS,
        *minister.commands(games),
        *server.commands(games),
    ]
    return {command.name: command for command in commands}


class Service:
    def __init__(self, titles: Mapping[str, Title], store: Store, chat: Chat, clock: Clock) -> None:
        tasks = Tasks()
        self.commands = commands_for(titles)
        self.host: Host = Host(
            titles,
            store,
            chat,
            clock,
            tasks,
            Packs(store),
            Outbox(store, chat, clock, tasks, lambda *why: upkeep.bounced(self.host, *why)),
            Sleeper(
                store,
                clock,
                tasks,
                wake=lambda table_id: upkeep.wake(self.host, table_id),
                chores=lambda: upkeep.daily_chores(self.host),
            ),
        )
        self._busy_until: dict[int, float] = {}
        self.stopping = False

    @classmethod
    async def start(
        cls, titles: Mapping[str, Title], database: Path, chat: Chat, clock: Clock
    ) -> "Service":
        """Open the database and send what is owed. Timers wait for `host.sleeper.online`."""
        service = cls(titles, await Store.open(database), chat, clock)
        try:
            await service.host.sleeper.start()
            await service.host.outbox.start()
        except BaseException:
            await service.stop()
            raise
        return service

    async def stop(self) -> None:
        if self.stopping:
            return
        self.stopping = True
        await self.host.sleeper.offline()
        await self.host.tasks.stop(STOP_PATIENCE)
        await self.host.outbox.stop()
        await self.host.store.close()

    async def command(self, caller: Caller, name: str, given: Mapping[str, Any]) -> Reply:
        command = self.commands[name]

        async def run() -> Reply:
            values = await options.read_options(self.host, caller, command, given)
            return await command.run(self.host, caller, **values)

        return await self._guarded(caller, 0, run)

    async def press(self, caller: Caller, address: Address, command: str) -> Reply:
        where = address.table
        if not command.startswith("/"):
            return await self._guarded(
                caller, where, lambda: playing.press_action(self.host, caller, address, command)
            )
        name, _, argument = command[1:].partition(" ")
        if name not in PRESSES:
            return aside("That button no longer does anything. `/hand` opens your panel.")
        return await self._guarded(
            caller, where, lambda: PRESSES[name](self.host, caller, Press(address, argument))
        )

    async def posted(self, reply: Reply, where: Posted) -> None:
        """Hear where a public reply with `keep_as` was shown."""

    async def suggest(self, caller: Caller, name: str, option: str, so_far: str) -> list[Choice]:
        """Autocomplete. It never waits for a table's lock."""
        if self.stopping:
            return []
        try:
            return await options.suggestions(self.host, caller, self.commands[name], option, so_far)
        except (Refused, StoreError):
            return []
        except Exception:
            log.exception("Table %x: suggestions failed", await self._table_for_log(caller, 0))
            return []

    def _flooding(self, user: int) -> bool:
        now = time.perf_counter()  # real time, whatever clock the games are on
        busy_until = max(self._busy_until.get(user, now), now) + 1 / PER_SECOND
        if busy_until - now > BURST / PER_SECOND:
            return True
        if len(self._busy_until) > 10_000:
            self._busy_until = {u: t for u, t in self._busy_until.items() if t > now}
        self._busy_until[user] = busy_until
        return False

    async def _table_for_log(self, caller: Caller, table_id: int) -> int:
        with suppress(StoreError):
            if not table_id:
                return await self.host.store.latest_table(caller.channel, OPEN_OR_OVER) or 0
        return table_id

    async def _guarded(
        self, caller: Caller, table_id: int, work: Callable[[], Awaitable[Reply]]
    ) -> Reply:
        if self.stopping:
            return aside("I am restarting, so nothing happened. Try again in a minute.")
        if self._flooding(caller.user):
            return aside(
                "That is too many presses at once, so this one did nothing. Wait a moment."
            )
        try:
            return await work()
        except Refused as why:
            return aside(str(why))
        except StoreError as error:
            log.error("Table %x: %s", await self._table_for_log(caller, table_id), error)
            return aside("I could not save that, so nothing happened. Try again in a little while.")
        except Exception:
            log.exception("Table %x: a command failed", await self._table_for_log(caller, table_id))
            return aside("Something went wrong on my side. `/hand` shows how the game stands.")

"""The host's front door: what a chat starts, stops and sends its commands and presses to."""

import dataclasses
import importlib
import logging
import math
import pkgutil
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from bot.host import commands
from bot.host.clocks import alarms, daily_tasks
from bot.host.clocks.clock import Clock
from bot.host.clocks.sleeper import Sleeper
from bot.host.commands import forms, options, playing
from bot.host.commands.base import COMMAND_MAKERS, PRESSES, Command, Press
from bot.host.host import Host
from bot.host.leagues import errands
from bot.host.leagues.jobs import Errand
from bot.host.leagues.transaction import wake_league
from bot.host.messages import Address, Chat, Posted, Reply, aside
from bot.host.notices.delivery import deliver
from bot.host.notices.owed import Delivery
from bot.host.packs import Packs
from bot.host.people import presence, ratings
from bot.host.people.erasure import finish_erasures
from bot.host.people.floods import FloodGuard
from bot.host.people.person import Caller
from bot.host.queue import Queue
from bot.host.reviews.reviews import Reviews
from bot.host.tables.recovery import snapshot_at
from bot.host.tables.table import OPEN_OR_OVER
from bot.host.tasks import Tasks
from bot.host.title import Title
from bot.host.welcomes import Welcomes
from bot.store.change import Change
from bot.store.database import StoreError
from bot.store.store import Store
from render.host import refusals
from render.host.controls import Form, read_control
from render.language import language_for, speaking
from render.verbs import Choice, Refused

STOP_PATIENCE = 10
log = logging.getLogger(__name__)

for _module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    importlib.import_module(_module.name)  # which registers its commands and controls


def commands_for(titles: Mapping[str, Title]) -> dict[str, Command]:
    found = (command for make in COMMAND_MAKERS for command in make([*titles.values()]))
    return {c.name: options.showing_spans(c) for c in sorted(found, key=lambda c: c.name)}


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
            Queue("messages", Delivery, lambda *job: deliver(self.host, *job), store, clock, tasks),
            Queue(
                "errands", Errand, lambda *job: errands.run(self.host, *job), store, clock, tasks
            ),
            Sleeper(
                store,
                clock,
                tasks,
                wake=self._wake,
                daily=lambda: daily_tasks.run(self.host),
            ),
            Reviews(store),
        )
        self.welcomes = Welcomes(self.host)
        self._floods = FloodGuard()
        self.stopping = False

    async def _wake(self, due: int) -> None:
        is_league = await self.host.store.leagues.exists(due)
        await (wake_league if is_league else alarms.wake)(self.host, due)

    @classmethod
    async def start(
        cls, titles: Mapping[str, Title], database: Path, chat: Chat, clock: Clock
    ) -> "Service":
        """Open the database and send what is owed. Timers wait for `host.sleeper.online`."""
        service = cls(titles, await Store.open(database, partial(snapshot_at, titles)), chat, clock)
        host = service.host
        try:
            host.restored = math.ceil((await host.store.meta()).get("restored", 0))
            await service.welcomes.start()  # before the first heartbeat
            await host.sleeper.start()
            await finish_erasures(host)  # before anything that is owed can name them
            await ratings.catch_up_everywhere(host.store)
            await host.outbox.start()
            await host.errands.start()
        except BaseException:
            await service.stop()
            raise
        return service

    async def stop(self) -> None:
        if self.stopping:
            return
        self.stopping = True
        await self.host.sleeper.offline()
        await self.host.reviews.stop()
        await self.host.tasks.stop(STOP_PATIENCE)
        await self.host.outbox.stop()
        await self.host.errands.stop()
        await self.host.store.close()

    async def command(self, caller: Caller, name: str, given: Mapping[str, Any]) -> Reply:
        command = self.commands[name]

        async def run() -> Reply:
            values = await options.read_options(self.host, caller, command, given)
            return await command.run(self.host, caller, **values)

        return await self._guarded(caller, 0, run)

    async def press(self, caller: Caller, address: Address, command: str) -> Reply:
        host = self.host

        async def run() -> Reply:
            member = await presence.as_member(host, caller, address.table)
            if not command.startswith("/"):
                return await playing.press_action(host, member, address, command)
            if (control := read_control(command)) is None:
                raise Refused(refusals.DEAD_BUTTON)
            if isinstance(control, Form):
                member = dataclasses.replace(member, table=address.table)
                form = await forms.form_for(host, member, self.commands, control.command)
                return aside(refusals.FORM_TOO_LATE())._replace(address=address, form=form)
            if address.table:
                await presence.follow_name(host, member, address.table)
            return await PRESSES[type(control)](host, member, Press(address, control))

        return await self._guarded(caller, address.table, run)

    async def submit(
        self, caller: Caller, address: Address, target: str, answers: Mapping[str, Any]
    ) -> Reply:
        """Run the command of a form, at the table whose button opened it."""
        host = self.host

        async def run() -> Reply:
            command, settled = forms.read_target(self.commands, target)
            member = await presence.as_member(host, caller, address.table)
            member = dataclasses.replace(member, table=address.table)
            given = forms.read_answers(command, {**answers, **settled})
            values = await options.read_options(host, member, command, given)
            values |= {"stamp": address.prompt} if command.takes_stamp else {}
            return await command.run(host, member, **values)

        return await self._guarded(caller, address.table, run)

    async def posted(self, reply: Reply, where: Posted) -> None:
        """Hear where a public reply with `keep_as` was shown."""
        with suppress(StoreError):  # its buttons then stay, and refuse when pressed
            change = Change().remember_post(reply.address.table, reply.keep_as, *where)
            await self.host.store.commit(change)

    async def suggest(self, caller: Caller, name: str, option: str, so_far: str) -> list[Choice]:
        """Autocomplete. It never waits for a table's lock."""
        if self.stopping:
            return []
        try:
            with speaking(await presence.language_of(self.host, caller)):
                command = self.commands[name]
                return await options.suggestions(self.host, caller, command, option, so_far)
        except (Refused, StoreError):
            return []
        except Exception:
            log.exception("Table %x: suggestions failed", await self._table_for_log(caller, 0))
            return []

    async def _table_for_log(self, caller: Caller, table_id: int) -> int:
        with suppress(StoreError):
            if not table_id:
                return await self.host.store.latest_table(caller.channel, OPEN_OR_OVER) or 0
        return table_id

    async def _guarded(
        self, caller: Caller, table_id: int, work: Callable[[], Awaitable[Reply]]
    ) -> Reply:
        if self.stopping:
            return aside(refusals.RESTARTING())
        if self._floods.refuses(caller.user):
            return aside(refusals.FLOODING())
        language = language_for(caller.locale)
        with suppress(StoreError):
            language = await presence.language_of(self.host, caller)
        with speaking(language):
            return await self._answer(caller, table_id, work)

    async def _answer(
        self, caller: Caller, table_id: int, work: Callable[[], Awaitable[Reply]]
    ) -> Reply:
        try:
            try:
                return await work()
            except Refused as why:  # the rules' refusals are only worded here, which may fail
                return aside(str(why))
        except StoreError as error:
            log.error("Table %x: %s", await self._table_for_log(caller, table_id), error)
            return aside(refusals.NOT_SAVED())
        except Exception:
            log.exception("Table %x: a command failed", await self._table_for_log(caller, table_id))
            return aside(refusals.FAULT())

"""The host without Discord: real rules, rendering and commits, and letters that always arrive."""

from collections import defaultdict, deque
from contextlib import asynccontextmanager
from itertools import count

from bot.games import TITLES
from bot.host.clocks.clock import Clock
from bot.host.messages import Address, Moderators
from bot.host.people.person import Caller, Person
from bot.host.service import Service
from bot.host.tables.table import OPEN_OR_OVER
from render.screen import Look

_ids = count(1)


def _person(user):
    return Person(user, f"Player {user % 1000}", manages=True)


class Pings:
    """A chat that only notes who has been called to each channel."""

    def __init__(self):
        self.called = defaultdict(deque)

    async def send(self, letter):
        self.called[letter.channel].extend(letter.message.pings)

    async def retire(self, posted):
        pass

    async def member(self, guild, user):
        return _person(user)

    def moderators(self, guild, role):
        return Moderators(None, None)


class Players:
    """They open their panel when pinged, and press its suggested move until there is none."""

    def __init__(self, service, guild=1, channel=None):
        self._service = service
        self._guild = guild
        self.channel = channel or next(_ids)
        self.users = []
        self.table = self._user = self._panel = None

    def caller(self, user):
        return Caller(_person(user), next(_ids), self._guild, self.channel)

    async def open(self, game, people, **options):
        """`people` is a number, or their ids."""
        self.users = [next(_ids) for _ in range(people)] if isinstance(people, int) else people
        options.setdefault("seats", len(self.users))
        await self._service.command(self.caller(self.users[0]), f"new {game}", options)
        self.table = await self._service.host.store.latest_table(self.channel, OPEN_OR_OVER)
        for user in self.users[1:]:
            await self._service.press(self.caller(user), Address(self.table), "/join")
        return self

    def _suggested(self):
        rows = self._panel.screen.rows if self._panel else ()
        buttons = (b for row in rows if isinstance(row, list) for b in row)
        return next((b.command for b in buttons if b.look is Look.SUGGESTED), None)

    async def _look(self, user):
        self._user = user
        self._panel = await self._service.press(self.caller(user), Address(self.table), "/hand")
        return self._suggested()

    async def due(self):
        """Return somebody who has a move, with their panel open, or None if the game is over."""
        if self._suggested():
            return self._user
        called = self._service.host.chat.called[self.channel]
        if not called:
            await self._service.host.tasks.idle()
        while called:
            if await self._look(called.popleft()):
                return self._user
        for user in self.users:
            if await self._look(user):
                return user
        return None

    async def move(self, times):
        """Say whether the game lasted for all of them."""
        for _ in range(times):
            if not await self.due():
                return False
            caller, command = self.caller(self._user), self._suggested()
            self._panel = await self._service.press(caller, self._panel.address, command)
        return True

    async def take_turns(self, turns):
        for _ in range(turns):
            while await self.move(1) and self._suggested():
                pass


@asynccontextmanager
async def hosting(database, clock=None):
    service = await Service.start(TITLES, database, Pings(), clock or Clock())
    try:
        await service.host.sleeper.online()
        yield service
    finally:
        await service.stop()

"""The host with no Discord in front of it, on a clock that moves only when told."""

from contextlib import asynccontextmanager
from unittest import mock

from bot.games import TITLES
from bot.host import service
from bot.host.clocks import sleeper
from bot.host.clocks.clock import DAY
from bot.host.messages import Address
from bot.host.people import floods
from bot.host.tables.transaction import read_table
from render.host import controls
from tests.bot.host.monkey.server import CHANNELS, Server
from tests.bot.store.hand_clock import HandClock
from tests.support import limits
from tests.support.world import seeded_secrets

START = 1_800_000_000.0


class BareHost:
    def __init__(self, server, clock, started):
        self.server, self.clock, self.service, self.host = server, clock, started, started.host
        self.ann, self.bob, self.cat, self.dee, self.mo = server.people.values()

    async def wait(self, seconds=0):
        await self.clock.run(seconds, self.host.tasks)

    async def command(self, who, name, /, at=CHANNELS[0], **given):
        reply = await self.service.command(self.server.caller(who, at), name, given)
        await self.wait()
        return reply

    async def press(self, who, address, command, at=CHANNELS[0]):
        reply = await self.service.press(self.server.caller(who, at), address, str(command))
        await self.wait()
        return reply

    async def choose(self, who, reply, label):
        """Press the control whose label starts with this."""
        found = [c for c in limits.controls(reply.screen) if c.label.startswith(label)]
        assert found, f"no {label!r} in {reply.screen}"
        return await self.press(who, reply.address, found[0].command)

    async def suggest(self, who, name, option):
        return await self.service.suggest(self.server.caller(who, CHANNELS[0]), name, option, "")

    async def table(self, at=CHANNELS[0]):
        statuses = ("lobby", "playing", "over", "closed")
        return await read_table(self.host, await self.host.store.latest_table(at, statuses))

    async def open(self, game, *players, at=CHANNELS[0], **options):
        options = {"suggestions": True} | options
        lobby = await self.command(players[0], f"new {game}", at, **options)
        for player in players[1:]:
            await self.press(player, lobby.address, controls.Join(), at)
        await self.press(players[0], lobby.address, controls.Start(), at)
        return Address(lobby.address.table)

    async def play(self, who, presses=1000, at=CHANNELS[0]):
        """Press the suggested move until the turn or shift is over, and return each panel."""
        turn, panels = (await self.table(at)).match.turn, [await self.command(who, "hand", at)]
        while len(panels) <= presses and (suggested := limits.suggested(panels[-1].screen)):
            if (await self.table(at)).match.turn != turn:
                break
            panels.append(await self.press(who, panels[-1].address, suggested[0].command, at))
        return panels

    def sent(self, who=None):
        """Return the messages for the channel, or those that somebody had by DM."""
        user = who and who.user
        return [letter.message for letter in self.server.letters if letter.user == user]


@asynccontextmanager
async def bare_host(database, seed=1, now=START):
    server, clock = Server(), HandClock()
    clock.time = now
    with (
        seeded_secrets(seed),
        mock.patch.object(floods, "PER_SECOND", 10**6),
        mock.patch.multiple(sleeper, SLOWEST_BEAT=DAY, FASTEST_BEAT=DAY),
    ):
        started = await service.Service.start(TITLES, database, server, clock)
        try:
            started.host.whim.seed(seed)
            await started.host.sleeper.online()
            yield BareHost(server, clock, started)
        finally:
            await started.stop()

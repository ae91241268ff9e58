"""Databases written by the first release must open, whole, in every later one."""

import shutil
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

from bot.games import TITLES
from bot.host.clocks.clock import Clock
from bot.host.messages import Address, Moderators, Unreachable
from bot.host.people.person import Caller, Person
from bot.host.service import Service
from bot.host.tables.history import replayed
from bot.host.tables.transaction import read_table
from engine.export import verify
from tests.support.limits import suggested, words_of

FIXTURES = Path(__file__).parents[3] / "fixtures"
BUSY_AT = 1_798_210_000
"""Shortly after format-1-busy.db was written, while its votes and offers are still open."""
ANN, BOB, CY, DEE = 101, 102, 103, 105
GAMES = {name: title.game for name, title in TITLES.items()}


class Listener:
    def __init__(self):
        self.letters = []

    async def send(self, letter):
        self.letters.append(letter)

    async def retire(self, posted):
        pass

    def moderators(self, guild, role):
        return Moderators(None, None)

    async def member(self, guild, user):
        raise Unreachable

    def missing_permissions(self, guild, channel):
        return []


class Reopened:
    def __init__(self, service, chat, guild):
        self.service, self.host, self.chat, self.guild = service, service.host, chat, guild
        self._interactions = count(1)

    async def tables(self):
        return [
            await read_table(self.host, n) for n in await self.host.store.all_tables_in(self.guild)
        ]

    async def table_in(self, channel):
        return next(s for s in await self.tables() if s.table.channel == channel)

    def caller(self, s, user):
        person = Person(
            user, s.table.seats[n].name if (n := s.table.seat_of(user)) is not None else "Dee"
        )
        return Caller(person, next(self._interactions), self.guild, s.table.channel)

    async def command(self, s, user, name, **options):
        reply = await self.service.command(self.caller(s, user), name, options)
        await self.host.tasks.idle()
        return words_of(reply.screen)

    async def press(self, s, user, command, address=None):
        address = address or Address(s.table.id)
        reply = await self.service.press(self.caller(s, user), address, command)
        await self.host.tasks.idle()
        return reply

    def heard(self):
        return "\n".join(words_of(letter.message.screen) for letter in self.chat.letters)

    async def play_out(self, s):
        assert (await replayed(s)).save() == s.match.save()
        while due := (s := await read_table(self.host, s.table.id)).match.due:
            user = s.table.seats[due[0]].user
            panel = await self.press(s, user, "/hand")
            (move,) = suggested(panel.screen)
            await self.press(s, user, move.command, panel.address)
        export = await self.press(s, s.table.people[0], "/export")
        assert verify(export.screen.attachment.data, GAMES)[1].final_hash == s.match.hash


@asynccontextmanager
async def reopened(name, folder, clock):
    chat = Listener()
    service = await Service.start(TITLES, Path(shutil.copy(FIXTURES / name, folder)), chat, clock)
    try:
        await service.host.tasks.idle()
        (guild,) = await service.host.store.servers_not_marked_for_erasure()
        yield Reopened(service, chat, guild)
    finally:
        await service.stop()


async def test_every_table_in_it_plays_on_to_a_result_that_verifies(tmp_path, errors):
    async with reopened("format-1.db", tmp_path, Clock()) as old:
        assert len(old.chat.letters) == 1, "the message that was still owed"
        tables = await old.tables()
        assert sorted((s.title.name, s.table.status) for s in tables) == [
            ("orion-trail", "lobby"),
            ("orion-trail", "playing"),
            ("star-truck", "over"),
            ("star-truck", "playing"),
            ("star-truck", "playing"),
        ]
        first = next(s for s in tables if s.table.ministry.proposals)
        ann = old.caller(first, first.table.seats[0].user)
        ann = Caller(Person(ann.user, ann.person.name, True), 0, ann.guild, ann.channel)
        assert "Asia/Tokyo" in (await old.service.command(ann, "prefs", {})).screen.text
        assert "in 1 game" in words_of((await old.service.command(ann, "stats", {})).screen)
        assert "`ours`" in (await old.service.command(ann, "server pack list", {})).screen.text
        assert any(seat.orders for s in tables for seat in s.table.seats)
        for s in (s for s in tables if s.started):
            await old.play_out(s)


async def test_whatever_was_left_open_in_a_busy_one_can_be_settled(tmp_path, errors):
    async with reopened("format-1-busy.db", tmp_path, Clock(lambda: BUSY_AT)) as old:
        assert sorted(letter.channel or letter.user for letter in old.chat.letters) == [
            2, 3, 4, 4, BOB, CY, CY,
        ]  # fmt: skip

        voting = await old.table_in(2)
        assert "Too slow" in words_of((await old.press(voting, CY, "/votes")).screen)
        await old.press(voting, CY, "/agree 2")
        assert "**Vote 2** was carried" in old.heard()

        disputed = await old.table_in(3)
        assert "paused" in await old.command(disputed, BOB, "hand")
        moderator = Caller(Person(104, "Mod", True), 0, old.guild, 3)
        await old.service.press(moderator, Address(disputed.table.id), "/power answer")
        assert not (await old.table_in(3)).table.pauses

        dealing = await old.table_in(1)
        (offer,) = dealing.view(dealing.table.seat_of(ANN)).extras.offers
        await old.command(
            dealing, dealing.table.seats[offer.to].user, "truck deal accept", offer="1"
        )
        assert "traded 300 credits to Bob" in await old.command(dealing, ANN, "log")

        await old.press(await old.table_in(4), DEE, "/seat yes")
        assert DEE in (await old.table_in(4)).table.people

        over = await old.table_in(5)
        await old.press(over, BOB, "/agree 1")
        assert (await old.table_in(5)).match.winners != over.match.winners

        await old.press(await old.table_in(6), BOB, "/back")
        assert not (await old.table_in(6)).table.seats[1].autopilot
        assert "the way is blocked" in await old.command(await old.table_in(7), BOB, "hand")

        for s in await old.tables():
            if s.started:
                await old.play_out(s)

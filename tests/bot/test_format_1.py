"""A database written by the first release must open, whole, in every later one."""

import shutil
from pathlib import Path

from bot.games import TITLES
from bot.host.clock import Clock
from bot.host.messages import Address
from bot.host.people import Caller, Person
from bot.host.salvage import replayed
from bot.host.service import Service
from bot.host.visit import look
from engine.export import verify
from tests.support.limits import suggested, words_of

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.db"
GAMES = {name: title.game for name, title in TITLES.items()}


class Listener:
    def __init__(self):
        self.letters = []

    async def send(self, letter):
        self.letters.append(letter)

    async def has_left(self, guild, user):
        return False

    def missing_permissions(self, guild, channel):
        return []


async def test_every_table_in_it_plays_on_to_a_result_that_verifies(tmp_path, errors):
    chat, interactions = Listener(), iter(range(1, 10_000))
    database = Path(shutil.copy(FIXTURE, tmp_path))
    service = await Service.start(TITLES, database, chat, Clock())
    host = service.host
    try:
        await host.tasks.idle()
        assert len(chat.letters) == 1, "the message that was still owed"
        (guild,) = await host.store.servers_not_marked_for_erasure()
        tables = [await look(host, table) for table in await host.store.all_tables_in(guild)]
        assert sorted((s.title.name, s.table.status) for s in tables) == [
            ("orion-trail", "lobby"),
            ("orion-trail", "playing"),
            ("star-truck", "over"),
            ("star-truck", "playing"),
            ("star-truck", "playing"),
        ]

        def caller(s, user):
            return Caller(Person(user, "?", True), next(interactions), guild, s.table.channel)

        first = next(s for s in tables if s.table.proposals)
        ann = caller(first, first.table.seats[0].user)
        assert "Asia/Tokyo" in (await service.command(ann, "prefs", {})).screen.text
        assert "in 1 game" in words_of((await service.command(ann, "stats", {})).screen)
        assert "`ours`" in (await service.command(ann, "server pack list", {})).screen.text
        assert any(seat.orders for s in tables for seat in s.table.seats)

        for s in (s for s in tables if s.started):
            assert (await replayed(s)).save() == s.match.save()
            while due := (s := await look(host, s.table.id)).match.due:
                user = s.table.seats[due[0]].user
                panel = await service.press(caller(s, user), Address(s.table.id), "/hand")
                (move,) = suggested(panel.screen)
                await service.press(caller(s, user), panel.address, move.command)
            export = await service.press(ann, s.address, "/export")
            assert verify(export.screen.attachment.data, GAMES)[1].final_hash == s.match.hash
    finally:
        await service.stop()

"""From the bot's arrival to a first move, counted in presses, with no command typed."""

from collections import Counter

import pytest

from bot.games import TITLES
from bot.host.tables import history
from bot.host.tables.transaction import read_table
from tests.bot.host.commands.arrivals import invite, settled
from tests.support.world import labels, primaries

pytestmark = [
    pytest.mark.parametrize("game", [title.presenter.title for title in TITLES.values()]),
    pytest.mark.parametrize("restarts", [False, True], ids=["steady", "restarting"]),
]


class Walk:
    def __init__(self, world, restarts):
        self.world, self.restarts, self.presses = world, restarts, Counter()

    async def press(self, who, message, label):
        if self.restarts:
            await self.world.restart()
        self.presses[who.name] += 1
        shown = await self.world.press(who, message, label)
        await settled(self.world)
        return shown

    def open_thread(self, who):
        """The tap that takes somebody into the table's thread counts too."""
        self.presses[who.name] += 1
        [thread] = self.world.channel.threads
        return thread

    async def press_latest(self, who, at, label):
        offers = [post for post in self.world.posts(at) if label in labels(post)]
        return await self.press(who, offers[-1], label)

    async def table_of(self, who):
        [table_id] = await self.world.host.store.open_tables_of(who.id)
        return await read_table(self.world.host, table_id)

    async def has_moved(self, who):
        t = await self.table_of(who)
        seat = t.table.seat_of(who.id)
        return any(logged.entry.seat == seat for logged in await history.read(t, 0))

    async def move(self, who, panel):
        """Press the first highlighted button, until the game's log has a move of theirs."""
        assert not await self.has_moved(who)
        for _ in range(8):
            panel = await self.press(who, panel, primaries(panel)[0]["label"])
            if await self.has_moved(who):
                return
        raise AssertionError(f"{who.name} never moved")


async def test_somebody_alone_moves_within_six_presses(world, game, restarts):
    welcome, walk = await invite(world), Walk(world, restarts)
    ann = world.member("Ann")
    panel = await walk.press(ann, welcome, "Try a game")
    if (other := f"Try {game} instead") in labels(panel):
        panel = await walk.press(ann, panel, other)
    await walk.move(ann, panel)
    assert (await walk.table_of(ann)).presenter.title == game
    assert walk.presses["Ann"] <= 6
    assert labels(world.last_post()) == labels(welcome)


async def test_two_friends_move_within_eight_presses_each_set_up_included(world, game, restarts):
    welcome, walk = await invite(world), Walk(world, restarts)
    friends = mo, bob = world.member("Mo", manage_guild=True), world.member("Bob")
    await walk.press(mo, await walk.press(mo, welcome, "Set up this channel"), "Post the notice")
    for who in friends:
        await walk.press_latest(who, world.channel, f"Play {game}")
    thread, _ = map(walk.open_thread, friends)
    await walk.press_latest(mo, thread, "Start")
    for who in friends:
        await walk.move(who, await walk.press_latest(who, thread, "My panel"))
    table = (await world.table(thread)).table
    assert [seat.user for seat in table.seats] == [mo.id, bob.id]
    assert max(walk.presses.values()) <= 8, walk.presses
    assert sum("Try a game" in labels(post) for post in world.posts()) == 1

import pytest

from bot.host.tables.table import Status
from tests.bot.host.cast import (
    ask,
    done,
    everything,
    heard,
    post_with,
    published,
    seat_three,
    skip,
    verified,
)
from tests.support.world import text

NAME = "Quillon"


def traces(world, who):
    """Whether the id or the name is in the database's files, live or deleted."""
    files = world.database.parent.glob(f"{world.database.name}*")
    data = b"".join(path.read_bytes() for path in files if path.is_file())
    as_a_key = bytes([*(128 | who.id >> bits & 127 for bits in range(57, 1, -7)), who.id & 255])
    marks = (NAME.encode(), str(who.id).encode(), who.id.to_bytes(8), as_a_key)
    return any(mark in data for mark in marks)


async def forget(world, who):
    assert traces(world, who)
    sure = await world.slash(who, "forget-me")
    assert "erased" in text(await world.press(who, sure, "Erase"))


async def as_minister(world, cast, me):
    await done(world, cast.mo, "office give", person=me)
    await done(world, me, "seat inspect", player="Bob")
    await done(world, me, "seat replace", player="Bob", person=cast.zed)


async def as_invited(world, cast, me):
    await done(world, cast.mo, "seat replace", player="Bob", person=me)


async def as_named_in_a_vote(world, cast, me):
    await ask(world, cast.ann, "office give", person=me)


async def as_player(world, cast, me):
    await as_invited(world, cast, me)
    await world.press(me, post_with(world, "Take the seat"), "Take")
    await skip(world, 3)
    await world.slash(me, "call-minister", reason="Hm")
    await done(world, cast.mo, "answer")
    await world.press(me, await ask(world, cast.ann, "commend", player=NAME), "Agree")


async def as_leaver(world, cast, me):
    await as_player(world, cast, me)
    await world.press(me, await world.slash(me, "leave"), "Leave for good")


async def as_removed(world, cast, me):
    await as_player(world, cast, me)
    await done(world, cast.mo, "seat remove", player=NAME)


async def as_finisher(world, cast, me):
    await as_player(world, cast, me)
    await skip(world, 1000)
    await ask(world, cast.ann, "verdict", winner=await loser(world))


async def loser(world):
    s = await world.table()
    return next(name for n, name in enumerate(s.names.raw) if s.match.winners != (n,))


PARTS = [as_minister, as_invited, as_named_in_a_vote, as_player, as_leaver, as_removed, as_finisher]


@pytest.mark.parametrize("part", PARTS)
async def test_forget_me_leaves_no_trace_and_the_game_whole(world, part):
    cast, me = await seat_three(world), world.member(NAME)
    await world.slash(me, "prefs", time_zone="Europe/Paris")
    await part(world, cast, me)
    await forget(world, me)
    assert not traces(world, me)
    if (await world.table()).table.status is Status.PLAYING:
        await skip(world, 1000)
    assert not traces(world, me)
    assert NAME not in text(await world.slash(cast.ann, "log"))
    assert await verified(world, cast.ann) == published(world)
    assert "in 1 game" in text(await world.slash(cast.ann, "stats"))


async def test_forget_me_reaches_lobbies_and_guided_games(world):
    me, ann = world.member(NAME, manage_guild=True), world.member("Ann")
    await world.press(me, await world.slash(me, "help"), "Learn")
    handed, shared, alone = (world.guild.create_text_channel(name) for name in "abc")
    await world.slash(me, "new star-truck", at=handed, play=False)
    await done(world, me, "office give", at=handed, person=ann)
    await world.open("star-truck", me, ann, at=shared, start=False)
    await world.open("star-truck", me, at=alone, start=False)
    await forget(world, me)
    assert not traces(world, me)
    assert (await world.table(alone)).table.status is Status.CLOSED
    assert (await world.table(shared)).table.is_minister(ann.id)


async def test_forget_me_asks_first_and_erases_only_whoever_presses(world):
    cast = await seat_three(world)
    stored = everything(world)
    assert "cannot be undone" in text(await world.slash(cast.bob, "forget-me"))
    await world.press(cast.zed, await world.slash(cast.zed, "forget-me"), "Erase")
    assert everything(world) == stored
    assert "former player" not in heard(world)

"""A stake lasts the whole game, however somebody left it."""

import pytest

from bot.host.tables import history
from engine.match import Via
from tests.bot.host.cast import (
    ask,
    begin,
    done,
    everything,
    heard,
    post_with,
    power,
    rows,
    seat_three,
    skip,
)
from tests.support.world import DAY, HOUR, labels, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


async def forget(world, who):
    await world.press(who, await world.slash(who, "forget-me"), "Erase")


async def by_replacement(world, who, mo):
    await done(world, mo, "seat replace", player="Ann")


async def by_removal(world, who, mo):
    await done(world, mo, "seat remove", player="Ann")


async def by_leaving(world, who, mo):
    await world.press(who, await world.slash(who, "leave"), "Leave")


async def by_erasure(world, who, mo):
    await forget(world, who)


async def by_replacement_and_erasure(world, who, mo):
    await by_replacement(world, who, mo)
    await forget(world, who)


@pytest.mark.parametrize(
    "goes", [by_replacement, by_removal, by_leaving, by_erasure, by_replacement_and_erasure]
)
async def test_whoever_held_a_seat_stays_bound_and_the_office_passes_on(world, goes):
    ann, mo = (world.member(name, manage_messages=True) for name in ("Ann", "Mo"))
    bob, cat = world.members("Bob", "Cat")
    await begin(world, "orion-trail", ann, bob, cat)
    await goes(world, ann, mo)
    await world.restart()
    assert (await world.table()).table.minister.user == bob.id
    assert any(p.user == bob.id and "now the Minister" in p.text for p in world.pings())

    assert "never see another hand" in text(await power(world, ann, "seat inspect", player="Bob"))
    await done(world, ann, "office take")
    before = (await world.table()).match.length
    await ask(world, ann, "adjust", player="Bob", resource="fuel", change=-1)
    await ask(world, ann, "seat remove", player="Bob")
    ballot = await ask(world, ann, "end")
    assert "Only the other players" in text(await world.press(ann, ballot, "Agree"))
    assert (await world.table()).match.length == before
    refusal = await power(world, mo, "seat replace", player="Bob", person=ann)
    assert "held another seat" in text(refusal)


async def test_a_replaced_minister_is_no_official_and_a_moderator_needs_a_vote_to_return(world):
    ann, mo = world.member("Ann"), world.member("Mo", manage_messages=True)
    await begin(world, "star-truck", ann, mo, world.member("Cat"))
    judge = world.member("Judge", manage_messages=True)
    await done(world, judge, "seat replace", player="Ann")
    assert "Only this table's Minister" in text(await power(world, ann, "pause"))
    await done(world, judge, "seat replace", player="Mo")
    name = (await world.table()).table.seats[1].name
    await ask(world, mo, "seat replace", player=name, person=mo)
    assert not (await world.table()).table.invitations


async def test_erasure_frees_no_inspector_and_its_hash_goes_when_the_verdict_closes(world):
    cast = await seat_three(world)
    await done(world, cast.mo, "seat inspect", player="Bob")
    await forget(world, cast.mo)
    assert str(cast.mo.id) not in everything(world)[0]
    refusal = await power(world, cast.mo, "seat replace", player="Cat", person=cast.mo)
    assert "has seen a hand" in text(refusal)

    await skip(world, 1000)
    table = (await world.table()).table
    (record,), key = table.stakes.erased, table.stakes.erased_key
    await world.wait(DAY - HOUR)
    assert record.digest in everything(world)[0]
    await world.wait(2 * HOUR)
    assert record.digest not in everything(world)[0]
    assert key not in everything(world)[0]


@pytest.mark.parametrize("ended", [False, True])
async def test_erasure_leaves_the_opponents_game_rated_through_a_verdict(world, ended):
    ann, bob = world.members("Ann", "Bob")
    mo = world.member("Mo", manage_messages=True)
    await begin(world, "star-truck", ann, bob, rounds=5, computers=1)
    await skip(world, 1000 if ended else 2)
    await forget(world, bob)
    await skip(world, 1000)
    results = "SELECT user, rated FROM results ORDER BY user"
    assert rows(world, results) == [(None, 1), (ann.id, 1)]
    s = await world.table()
    loser = next(name for n, name in enumerate(s.names.raw) if (n,) != s.match.winners)
    await done(world, mo, "verdict", winner=loser)
    assert rows(world, results) == [(None, 1), (ann.id, 1)]


async def test_a_player_who_erases_their_data_after_the_end_cannot_give_the_verdict(world):
    ann, bob = world.member("Ann", manage_messages=True), world.member("Bob")
    await begin(world, "star-truck", ann, bob)
    await skip(world, 1000)
    await forget(world, ann)
    s = await world.table()
    await ask(world, ann, "verdict", winner=s.names.raw[s.match.winners == (0,)])


@pytest.mark.parametrize("how", ["answer", "resume", "button"])
async def test_a_playing_minister_cannot_dismiss_a_dispute_alone(world, how):
    cast = await seat_three(world)
    await world.slash(cast.bob, "call-minister", reason="That was unfair")
    if how == "button":
        await world.press(cast.ann, post_with(world, "Play on"), "Play on")
    else:
        await ask(world, cast.ann, how)
    assert (await world.table()).table.pauses
    ballot = world.last_post()
    for voter in (cast.bob, cast.cat):
        await world.press(voter, ballot, "Agree")
    assert not (await world.table()).table.pauses


async def test_somebody_who_left_the_server_can_do_nothing_by_dm(world):
    players = ann, bob, cat = world.members("Ann", "Bob", "Cat")
    await world.open("orion-trail", *players)
    hand = world.dms(ann)[-1]
    card = (await world.table()).match.state.hands[1][0]
    listed = await world.slash(cat.user, "games")
    world.guild.remove_member(ann)
    assert "left that table's server" in text(await world.press(ann.user, hand, labels(hand)[0]))
    world.guild.remove_member(bob)
    await world.slash(bob.user, "trail play", card=str(card))
    world.guild.remove_member(cat)
    assert "left that table's server" in text(await world.pick(cat.user, listed, "1."))
    s = await world.table()
    assert not s.table.people
    movers = {e.entry.via for e in await history.read(s, 0) if e.entry.seat is not None}
    assert movers == {Via.COMPUTER}


async def test_play_on_and_rematch_work_by_dm(world):
    mo, (ann, bob) = world.member("Mo", manage_messages=True), world.members("Ann", "Bob")
    for person in (mo, ann, bob):
        await world.slash(person, "prefs", ping="dm", hands_by_dm=False)
    lobby = await world.slash(mo, "new star-truck", play=False, rounds=5, seats=2)
    for player in (ann, bob):
        await world.press(player, lobby, "Join")
    await skip(world)
    await world.slash(bob, "call-minister", reason="Wait")
    await world.press(mo.user, world.dms(mo)[-1], "Play on")
    assert not (await world.table()).table.pauses

    await skip(world, 1000)
    *_, result, _record = world.dms(mo)
    await world.press(mo.user, result, "Rematch")
    assert (await world.table()).table.people == []
    for player in (ann, bob):
        result = next(dm for dm in world.dms(player) if "Game over" in dm.content)
        await world.press(player.user, result, "Rematch")
    assert (await world.table()).table.people == [ann.id, bob.id]


async def only_bob_is_due(world, **options):
    ann, bob = world.members("Ann", "Bob")
    await begin(world, "star-truck", ann, bob, **{"rounds": 20, "overlap": True} | options)
    await world.take_turn(ann)
    return ann, bob


@pytest.mark.parametrize("name", ["play-turn", "seat replace"])
async def test_with_no_clock_a_week_of_silence_carries_a_vote(world, name):
    ann, bob = await only_bob_is_due(world, turn_time="off")
    await world.wait(6 * DAY + HOUR)
    await ask(world, ann, name, player="Bob")
    await world.wait(DAY + HOUR)
    assert await world.due([ann, bob]) == [bob]
    await ask(world, ann, name, player="Bob")
    await world.wait(DAY + HOUR)
    assert ann in await world.due([ann, bob])
    assert "no absent player objected" in heard(world)


async def test_a_turn_played_for_somebody_does_not_end_their_silence(world):
    ann, bob = await only_bob_is_due(world, turn_time="off")
    await world.wait(7 * DAY + HOUR)
    await ask(world, ann, "play-turn", player="Bob")
    await world.wait(DAY + HOUR)
    await ask(world, ann, "seat replace", player="Bob")
    await world.wait(DAY + HOUR)
    assert bob.id not in (await world.table()).table.people


@pytest.mark.parametrize(("misses", "carried"), [(1, False), (2, True)])
async def test_two_missed_deadlines_let_silence_carry_a_vote(world, misses, carried):
    ann, bob = await only_bob_is_due(world)
    for _ in range(misses):
        await world.wait(DAY + 60)
        await world.take_turn(ann)
    await ask(world, ann, "seat replace", player="Bob")
    await world.wait(DAY + 60)
    assert (bob.id not in (await world.table()).table.people) is carried


@pytest.mark.parametrize("what", ["away before", "away during", "objects", "moves", "other power"])
async def test_silence_carries_nothing_else(world, what):
    ann, bob = await only_bob_is_due(world, turn_time="off")
    await world.wait(8 * DAY)
    if what == "away before":
        await world.slash(bob, "away", until="5d")
    ballot = await ask(
        world, ann, "seat remove" if what == "other power" else "seat replace", player="Bob"
    )
    if what == "away during":
        await world.slash(bob, "away", until="5d")
    elif what == "objects":
        await world.press(bob, ballot, "Object")
    elif what == "moves":
        await world.slash(bob, "truck draw")
    await world.wait(DAY + HOUR)
    table = (await world.table()).table
    assert (table.people, table.votes) == ([ann.id, bob.id], [])

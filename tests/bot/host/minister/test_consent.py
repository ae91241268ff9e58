import pytest

from bot.host.tables.table import Status
from tests.bot.host.cast import (
    ask,
    begin,
    credits,
    done,
    everything,
    heard,
    post_with,
    power,
    rows,
    seat_three,
    skip,
)
from tests.support.world import DAY, HOUR, text


@pytest.fixture
async def cast(world):
    return await seat_three(world, turn_time="off")


@pytest.fixture
async def ballot(world, cast):
    return await ask(world, cast.ann, "grant", player="an", amount=1000)


@pytest.fixture
async def granted(world, cast):
    before = await credits(world, 0)

    async def since_then():
        return await credits(world, 0) - before

    return since_then


async def test_a_vote_says_what_is_asked_and_pings_those_who_decide(world, cast, ballot):
    assert all(
        said in text(ballot) for said in ("Give a captain credits", ": **Ann**", "**1,000**")
    )
    assert "Reason: “Fair play”" in text(ballot)
    pinged = world.sent()[-1][1]["allowed_mentions"]["users"]
    assert {int(user) for user in pinged} == {cast.bob.id, cast.cat.id}


async def test_a_majority_of_the_other_people_carries_it(world):
    ann, *others = world.members("Ann", "Bob", "Cat", "Dan")
    await begin(world, "star-truck", ann, *others, computers=2)
    before = await credits(world, 0)
    ballot = await ask(world, ann, "grant", player="Ann", amount=5)
    await world.press(others[0], ballot, "Object")
    for _ in range(2):
        assert "1 of the 2" in text(await world.press(others[1], ballot, "Agree"))
    assert await credits(world, 0) == before
    await world.press(others[2], ballot, "Agree")
    assert "carried by 2 of 3 other players" in text(world.last_post())
    assert "settled" in text(await world.press_late(others[0], ballot, "Agree"))
    assert await credits(world, 0) == before + 5


async def test_neither_the_proposer_nor_an_outsider_has_a_vote(world, cast, ballot):
    stored = everything(world)
    for who, label in ((cast.ann, "Agree"), (cast.zed, "Agree"), (cast.zed, "Object")):
        assert "Only the other players" in text(await world.press(who, ballot, label))
    assert everything(world) == stored


@pytest.mark.parametrize(
    ("who", "label", "told", "gain"),
    [
        ("bob", "Object", "refused by the players", 0),
        ("ann", "Object", "withdrawn", 0),
        ("mo", "Object", "refused by Mo", 0),
        ("mo", "Agree", "carried by Mo", 1000),
    ],
)
async def test_one_press_that_settles_it(world, cast, granted, ballot, who, label, told, gain):
    await world.press(getattr(cast, who), ballot, label)
    assert f"**Vote 1** was {told}" in text(world.last_post())
    assert "settled" in text(await world.press_late(cast.cat, ballot, "Agree"))
    assert await granted() == gain


async def test_it_lapses_after_a_day(world, cast, granted, ballot):
    await world.press(cast.bob, ballot, "Agree")
    await world.wait(DAY - 60)
    assert "Too few players" not in heard(world)
    await world.wait(120)
    assert "Too few players agreed in time" in heard(world)
    assert "lapsed" in text(await world.press_late(cast.cat, ballot, "Agree"))
    assert await granted() == 0


async def test_votes_survive_a_restart_and_get_the_downtime_back(world, cast, granted, ballot):
    office = await ask(world, cast.ann, "office give", person=cast.zed)
    for message in (ballot, office):
        await world.press(cast.bob, message, "Agree")
    await world.restart(down_for=DAY + HOUR)
    for message in (ballot, office):
        await world.press(cast.cat, message, "Agree")
    assert await granted() == 1000
    assert (await world.table()).table.is_minister(cast.zed.id)


async def test_a_vote_can_be_cast_from_the_panel_and_the_desk(world, cast, granted, ballot):
    more = await world.press(cast.bob, await world.slash(cast.bob, "hand"), "Vote")
    assert "1 of the 2" in text(await world.press(cast.bob, more, "Agree"))
    await world.press(cast.mo, await world.slash(cast.mo, "minister desk"), "Agree")
    assert await granted() == 1000


async def test_a_request_that_has_become_illegal_is_dropped_with_the_cause(world, cast):
    permit = (await world.table()).match.state.captains[1].permits[0]
    ballot = await ask(world, cast.ann, "permit revoke", player="Bob", permit=permit)
    await done(world, cast.mo, "permit revoke", player="Bob", permit=permit)
    before = (await world.table()).match.hash
    await world.press(cast.bob, ballot, "Agree")
    await world.press(cast.cat, ballot, "Agree")
    assert "can no longer be done" in text(world.last_post())
    s = await world.table()
    assert (s.match.hash, s.table.ministry.proposals) == (before, [])


async def test_consent_to_play_one_turn_does_not_play_the_next(world, cast):
    ballot = await ask(world, cast.ann, "play-turn")
    await skip(world, 3)
    before = (await world.table()).match.hash
    assert "That turn has been played" in text(await world.press(cast.mo, ballot, "Agree"))
    assert (await world.table()).match.hash == before


async def test_consent_about_one_player_does_not_fall_on_their_successor(world, cast):
    ballot = await ask(world, cast.ann, "seat remove", player="Bob")
    await done(world, cast.mo, "seat replace", player="Bob", person=cast.zed)
    await world.press(cast.zed, post_with(world, "Take the seat"), "Take")
    assert "vote 1 is dropped" in heard(world)
    assert "settled" in text(await world.press_late(cast.mo, ballot, "Agree"))
    assert (await world.table()).table.seat_of(cast.zed.id) == 1


async def test_requests_are_limited_and_not_repeated(world, cast, ballot):
    again = await power(world, cast.ann, "grant", player="Ann", amount=1000)
    assert "already, in vote 1" in text(again)
    for amount in (1, 2):
        await ask(world, cast.ann, "grant", player="Ann", amount=amount)
    assert "3 requests open" in text(await power(world, cast.ann, "end"))


async def test_a_minister_among_computers_acts_alone_but_sees_no_hand(world):
    ann = world.member("Ann")
    await begin(world, "star-truck", ann, computers=1)
    await done(world, ann, "grant", player="Ann", amount=5)
    assert "never see" in text(await power(world, ann, "seat inspect", player="bot"))


async def test_a_moderator_who_plays_has_one_vote_like_anyone(world):
    ann, bob = world.members("Ann", "Bob")
    mo = world.member("Mo", manage_guild=True)
    await begin(world, "star-truck", ann, bob, mo)
    ballot = await ask(world, ann, "end")
    assert "1 of the 2" in text(await world.press(mo, ballot, "Agree"))
    await done(world, mo, "office take")
    own = await ask(world, mo, "grant", player="Mo", amount=5)
    assert "Only the other players" in text(await world.press(mo, own, "Agree"))
    await ask(world, mo, "office give", person=world.member("Pal"))
    assert "never see" in text(await power(world, mo, "seat inspect", player="Bob"))


async def test_the_office_cannot_be_slipped_to_a_friend_in_the_lobby(world):
    ann, bob, pal = world.members("Ann", "Bob", "Pal")
    lobby = await world.open("star-truck", ann, bob, start=False)
    ballot = await ask(world, ann, "office give", person=pal)
    await world.press(ann, lobby, "Start")
    assert "Only this table's" in text(await power(world, pal, "seat inspect", player="Bob"))
    await world.press(bob, ballot, "Agree")
    assert (await world.table()).table.is_minister(pal.id)


async def test_a_moderator_cannot_leave_and_then_rule_alone(world):
    ann, bob = world.members("Ann", "Bob")
    mo = world.member("Mo", manage_guild=True)
    await begin(world, "star-truck", ann, bob, mo)
    await world.press(mo, await world.slash(mo, "leave"), "Leave for good")
    await ask(world, mo, "end", result=False)
    assert "only have that one" in text(
        await power(world, mo, "seat replace", player="Ann", person=mo)
    )
    await ask(world, mo, "seat replace", player="Sprocket", person=mo)
    assert "never see" in text(await power(world, mo, "seat inspect", player="Bob"))
    ballot = await ask(world, ann, "end", result=False)
    assert "Only the other players" in text(await world.press(mo, ballot, "Agree"))
    assert (await world.table()).table.status is Status.PLAYING
    assert not rows(world, "SELECT * FROM results")


async def test_taking_a_seat_between_asking_and_confirming_needs_consent(world, cast):
    sure = await world.slash(cast.mo, "minister rewind", turn="1", reason="Oops")
    await done(world, cast.mo, "seat replace", player="Bob", person=cast.mo)
    await world.press(cast.mo, post_with(world, "Take the seat"), "Take")
    await world.press(cast.mo, sure, "Confirm")
    assert "rewound" not in heard(world)


async def test_whoever_has_seen_a_hand_can_never_take_a_seat(world, cast):
    await done(world, cast.mo, "seat replace", player="Bob", person=cast.mo)
    await done(world, cast.mo, "seat inspect", player="Cat")
    taken = await world.press(cast.mo, post_with(world, "Take the seat"), "Take")
    again = await power(world, cast.mo, "seat replace", player="Bob", person=cast.mo)
    assert all("has seen a hand" in text(reply) for reply in (taken, again))


async def test_a_playing_minister_finds_no_hidden_card_anywhere(world, cast):
    while await world.due(cast.players) != [cast.bob]:
        await skip(world)
    async with world.rigged() as s:
        number = next(n for n, card in enumerate(s.pack.cards) if hasattr(card, "cargo"))
        s.match.state.captains[1].cargo = (number,)
    secret = s.pack.cards[number].cargo
    seen = [await world.slash(cast.ann, name) for name in ("minister desk", "minister ledger")]
    seen += [await world.slash(cast.ann, name) for name in ("hand", "board", "log")]
    seen += [
        await power(world, cast.ann, name, player="Bob") for name in ("play-turn", "seat remove")
    ]
    assert secret not in "".join(map(text, seen)) + heard(world)
    assert secret in text(await power(world, cast.mo, "seat inspect", player="Bob"))
    assert secret not in heard(world)

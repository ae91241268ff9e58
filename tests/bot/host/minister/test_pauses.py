"""What a Minister with a stake may do to the clock, and how every pause ends."""

import pytest

from bot.host.clocks.clock import DAY, HOUR
from render.host import controls
from tests.support import limits


@pytest.fixture
async def table(bare):
    """Ann is the Minister, and everybody is due."""
    address = await bare.open("star-truck", bare.ann, bare.bob, bare.dee)
    for player in (bare.ann, bare.bob, bare.dee):
        await bare.play(player)
    return address


async def use(bare, who, power, **options):
    return limits.words_of((await bare.command(who, f"minister {power}", **options)).screen)


async def paused(bare):
    return bool((await bare.table()).table.pauses)


async def agree(bare, address):
    (vote,) = (await bare.table()).table.votes
    for voter in (bare.bob, bare.dee):
        await bare.press(voter, address, controls.Agree(vote.number))


async def test_a_short_pause_is_theirs_to_give_once_a_week(bare, table):
    await use(bare, bare.ann, "pause")
    await bare.wait(DAY - 1)
    assert await paused(bare)
    await bare.wait(2)
    assert not await paused(bare)
    assert {bare.bob.user, bare.dee.user} <= set(bare.sent()[-1].pings)
    assert "They have been asked" in await use(bare, bare.ann, "pause", time="1h")
    assert not await paused(bare)


async def test_a_long_pause_needs_the_table_and_so_does_ending_it_early(bare, table):
    assert "They have been asked" in await use(bare, bare.ann, "pause", time="5d")
    assert "asks to pause the game for **5 days**" in bare.sent()[-1].screen.text
    await agree(bare, table)
    await bare.wait(4 * DAY)
    assert "They have been asked" in await use(bare, bare.ann, "resume")
    assert "asks to end the pause" in bare.sent()[-1].screen.text
    assert await paused(bare)
    await agree(bare, table)
    assert not await paused(bare)


async def test_a_neutrals_pause_is_lifted_by_a_neutral_or_by_time(bare, table):
    await use(bare, bare.ann, "pause")
    assert "Done" in await use(bare, bare.mo, "pause")
    for power, options in (("resume", {}), ("pause", {"time": "1m"})):
        assert "only somebody with none" in await use(bare, bare.ann, power, **options)
    desk = await bare.command(bare.ann, "minister desk")
    assert not [c for c in limits.controls(desk.screen) if c.label in ("Resume", "Pause")]
    await bare.wait(14 * DAY - 1)
    assert await paused(bare)
    await bare.wait(2)
    assert not await paused(bare)


@pytest.mark.parametrize("player", [{"player": "Ann"}, {}], ids=["named", "among all"])
async def test_time_for_themselves_needs_the_table(bare, table, player):
    before = (await bare.table()).table.seats[0].wait.clock.left
    assert "They have been asked" in await use(bare, bare.ann, "extend", time="2h", **player)
    assert (await bare.table()).table.seats[0].wait.clock.left == before
    await agree(bare, table)
    assert (await bare.table()).table.seats[0].wait.clock.left == before + 2 * HOUR


async def test_they_can_give_a_rival_a_day_in_all(bare, table):
    for said in ("Done", "Done", "They have been asked"):
        assert said in await use(bare, bare.ann, "extend", time="12h", player="Bob")


async def rewound_in_a_dispute(bare):
    await bare.command(bare.bob, "call-minister", reason="Wrong")
    sure = await bare.command(bare.mo, "minister rewind", turn="1", reason="Agreed")
    await bare.choose(bare.mo, sure, "Confirm")


async def test_play_on_after_a_rewind_plays_on(bare, table):
    await rewound_in_a_dispute(bare)
    await bare.press(bare.mo, table, controls.UsePower("answer"))
    assert not await paused(bare)
    assert len(bare.sent()[-1].pings) == 3


async def test_a_rewind_that_nobody_follows_up_goes_on_in_a_day(bare, table):
    await rewound_in_a_dispute(bare)
    await bare.wait(DAY + 1)
    assert not await paused(bare)


async def test_an_entrant_has_a_stake_at_every_table_of_the_league(bare):
    notice = await bare.command(bare.mo, "league open", game="orion-trail", name="Cup", rounds=1)
    for person in (bare.ann, bare.bob, bare.cat, bare.dee):
        await bare.choose(person, notice, "Join")
    await bare.choose(bare.mo, notice, "Start")
    threads = await bare.host.store.channels_in_use(bare.server.caller(bare.mo, 0).guild)
    tables = [(await bare.table(thread)).table for thread in threads]
    (other,) = (table for table in tables if bare.cat.user not in table.people)
    aim = {"at": other.channel, "player": other.seats[0].name, "reason": "A rival"}
    assert "They have been asked" in await use(bare, bare.cat, "seat remove", **aim)
    assert "never see another hand" in await use(bare, bare.cat, "seat inspect", **aim)
    assert "They have been asked" in await use(bare, bare.cat, "pause", at=other.channel, time="1h")
    assert not (await bare.table(other.channel)).table.pauses
    assert "They have been asked" in await use(
        bare, bare.cat, "extend", at=other.channel, time="1h"
    )
    assert (await bare.table(other.channel)).table.people == other.people
    assert "Done" in await use(bare, bare.mo, "seat remove", **aim)


@pytest.mark.parametrize("power", ["seat replace", "office give"])
async def test_nothing_is_given_to_somebody_who_cannot_see_the_table(bare, table, power):
    bare.server.can_see = lambda guild, channel, person: person is not bare.cat
    options = {"player": "Bob"} if power == "seat replace" else {}
    said = await use(bare, bare.mo, power, person=bare.cat, reason="Try", **options)
    assert "Cat cannot see" in said
    after = (await bare.table()).table
    assert (after.invitations, after.minister.name) == ([], "Ann")


async def test_the_desk_shows_an_offered_seat_and_a_removed_one(bare, table):
    await use(bare, bare.mo, "seat remove", player="Dee", reason="Gone")
    await use(bare, bare.mo, "seat replace", player="Bob", person=bare.cat, reason="Swap")
    desk = await use(bare, bare.mo, "desk")
    assert "- Dee: removed" in desk
    assert "offered to Cat" in desk
    offered = await bare.suggest(bare.mo, "minister seat remove", "player")
    assert [choice.value for choice in offered] == ["Ann", "Bob"]
    games = await bare.command(bare.cat, "games")
    assert "you are offered a seat" in games.screen.text


async def test_the_desks_pages_lead_back_to_it(bare, table):
    pages = [
        await bare.command(bare.mo, "minister ledger"),
        await bare.command(bare.mo, "log"),
        await bare.command(bare.mo, "minister rewind", turn="1", reason="Look"),
    ]
    for page in pages:
        desk = await bare.choose(bare.mo, page, "Minister's desk")
        assert "The Minister's desk" in desk.screen.text


async def test_a_form_acts_on_what_its_author_saw_or_is_refused(bare, table):
    async def send(form, **answers):
        caller = bare.server.caller(bare.mo, (await bare.table()).table.channel)
        answers["reason"] = "Slow"
        reply = await bare.service.submit(caller, form.address, form.form.command, answers)
        return reply.screen.text

    for player in (bare.ann, bare.bob):
        await bare.play(player)
    desk = await bare.command(bare.mo, "minister desk")
    play, commend = [await bare.choose(bare.mo, desk, label) for label in ("Play-turn", "Commend")]
    await bare.play(bare.dee)
    before = (await bare.table()).match.hash
    assert "has moved on" in await send(play)
    nudged = await bare.press(bare.mo, desk.address, controls.UsePower("nudge"))
    assert "has moved on" in nudged.screen.text
    assert (await bare.table()).match.hash == before
    assert "Done" in await send(commend, player="Bob")
    await bare.choose(bare.bob, await bare.command(bare.bob, "leave"), "Leave for good")
    assert "has moved on" in await send(commend, player="o")
    desk = await bare.command(bare.mo, "minister desk")
    assert "Done" in await send(await bare.choose(bare.mo, desk, "Play-turn"))


async def test_replacing_a_pause_that_the_table_agreed_to_needs_the_table(bare, table):
    await use(bare, bare.ann, "pause", time="10d")
    await agree(bare, table)
    assert "They have been asked" in await use(bare, bare.ann, "pause", time="1m")
    await bare.wait(HOUR)
    assert await paused(bare)


async def test_nothing_promises_an_early_end_to_a_neutrals_pause(bare, table):
    await use(bare, bare.mo, "pause", time="5d")
    assert "/minister resume" not in (await bare.command(bare.ann, "hand")).screen.text
    assert "stays paused" in await use(bare, bare.mo, "rewind", turn="1", reason="Look")
    await bare.command(bare.bob, "call-minister", reason="Wrong")
    call = bare.sent()[-1].screen.text
    assert "ends only the dispute" in call
    assert "goes on" not in call


async def test_the_desk_offers_a_proposer_only_to_withdraw(bare, table):
    await use(bare, bare.ann, "pause", time="5d")
    desk = await bare.command(bare.ann, "minister desk")
    ballot = [c.label for c in limits.controls(desk.screen) if "vote 1" in c.label]
    assert ballot == ["Withdraw · vote 1"]
    await bare.choose(bare.ann, desk, "Withdraw")
    assert not (await bare.table()).table.votes

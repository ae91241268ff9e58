from bot.host.tables.table import Status
from tests.bot.host.cast import (
    begin,
    done,
    everything,
    heard,
    post_with,
    power,
    rows,
    seat_three,
)
from tests.support.world import DAY, labels, primaries, text


async def test_a_willing_person_takes_the_hand_and_the_old_player_loses_it(world):
    cast = await seat_three(world, "orion-trail")
    old_panel = await world.slash(cast.bob, "hand")
    hand = (await world.table()).view(1)
    await done(world, cast.mo, "seat replace", player="Bob", person=cast.zed)
    offer = post_with(world, "Take the seat")
    assert (await world.table()).table.seats[1].user == cast.bob.id
    assert "no seat on offer" in text(await world.press(cast.mo, offer, "Take"))
    since, dms = len(world.posts()), len(world.dms(cast.bob))
    panel = await world.press(cast.zed, offer, "Take")
    assert panel.ephemeral
    assert primaries(panel)
    assert (await world.table()).view(1) == hand
    assert "**Mo, for the Ministry,** gave Bob's seat to Zed. Reason: “Fair" in heard(world, since)
    stored = everything(world)
    assert "no seat" in text(await world.slash(cast.bob, "hand"))
    for label in (primaries(old_panel)[0]["label"], "More"):
        assert "no seat" in text(await world.press(cast.bob, old_panel, label))
    assert everything(world) == stored
    await world.play([cast.ann, cast.zed, cast.cat], turns=4)
    assert len(world.dms(cast.bob)) == dms


async def test_an_offer_can_be_declined_and_runs_out(world):
    cast = await seat_three(world, turn_time="off")
    assert "has a seat" in text(
        await power(world, cast.mo, "seat replace", player="Bob", person=cast.cat)
    )
    await done(world, cast.mo, "seat replace", player="Bob", person=cast.zed)
    await world.press(cast.zed, post_with(world, "No thanks"), "No thanks")
    assert "Zed declined Bob's seat" in text(world.last_post())
    await done(world, cast.mo, "seat replace", player="Bob", person=cast.zed)
    offer = post_with(world, "Take the seat")
    await world.wait(DAY + 1)
    assert "The offer of Bob's seat ended unanswered" in text(world.last_post())
    late = await world.press_late(cast.zed, offer, "Take")
    assert "no seat on offer" in text(late)
    assert (await world.table()).table.seats[1].user == cast.bob.id


async def test_a_removed_seat_cannot_be_given_away_or_win(world):
    cast = await seat_three(world)
    await done(world, cast.mo, "seat remove", player="Bob")
    offered = await power(world, cast.mo, "seat replace", player="Bob", person=cast.zed)
    await done(world, cast.mo, "seat remove", player="Cat")
    assert "**Ann** wins" in text(world.last_post())
    crowned = await power(world, cast.mo, "verdict", winner="Bob")
    assert all("Bob was removed" in text(reply) for reply in (offered, crowned))


async def test_a_moderator_opens_and_runs_a_table_without_playing(world):
    ann, bob, zed = world.members("Ann", "Bob", "Zed")
    mo = world.member("Mo", manage_guild=True)
    assert "Only a moderator" in text(await world.slash(ann, "new star-truck", play=False))
    lobby = await world.slash(mo, "new star-truck", play=False)
    for who in (ann, bob):
        await world.press(who, lobby, "Join")
    await done(world, mo, "office give", person=zed)
    assert "**Mo** changed the Minister. Reason: “Fair play”" in text(world.last_post())
    await world.press(zed, lobby, "Start")
    await done(world, zed, "grant", player="Bob", amount=5)
    await done(world, zed, "seat inspect", player="Bob")
    await world.slash(zed, "leave")
    assert "Zed resigned as Minister" in text(world.last_post())
    assert (await world.table()).table.is_minister(ann.id)


async def test_closing_a_lobby_frees_the_channel(world):
    ann, bob = world.members("Ann", "Bob")
    lobby = await world.open("star-truck", ann, bob, start=False)
    assert "Only this table's" in text(await power(world, bob, "end"))
    await world.slash(bob, "leave")
    assert "Bob left the lobby" in text(world.last_post())
    await done(world, ann, "end")
    assert "**Ann** closed the lobby. Reason: “Fair play”" in text(world.last_post())
    assert not labels(lobby)
    assert "Join" in labels(await world.slash(bob, "new orion-trail"))


async def test_a_moved_table_plays_on_in_its_new_channel(world):
    cast = await seat_three(world)
    new = world.guild.create_text_channel("new")
    await done(world, cast.mo, "table move", channel=new)
    assert new.mention in text(world.last_post())
    since = len(world.posts())
    await world.play(cast.players, new, turns=1)
    assert "your turn" in text(world.last_post(new))
    assert len(world.posts()) == since
    assert "no game here" in text(await world.slash(cast.bob, "hand"))


async def test_leaving_hands_over_the_seat_and_the_office_and_counts_as_a_loss(world):
    cast = await seat_three(world)
    stored = everything(world)
    sure = await world.slash(cast.ann, "leave")
    assert everything(world) == stored
    await world.press(cast.ann, sure, "Leave for good")
    assert "Ann left, and Sprocket (bot) took the seat" in heard(world)
    assert "**Bob** is now the Minister" in heard(world)
    assert "no seat" in text(await world.slash(cast.ann, "hand"))
    await done(world, cast.mo, "end")
    last = rows(world, "SELECT user, rated FROM results ORDER BY place DESC")[0]
    assert last == (cast.ann.id, 0), "last, in a game too short to be rated"


async def test_the_last_person_to_leave_a_paused_game_does_not_block_the_channel(world):
    ann = world.member("Ann")
    await begin(world, "star-truck", ann, computers=1)
    await done(world, ann, "pause")
    await world.press(ann, await world.slash(ann, "leave"), "Leave for good")
    assert (await world.table()).table.status is Status.OVER

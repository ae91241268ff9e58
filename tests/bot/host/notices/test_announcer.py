"""Whoever must act, or has lost something, is notified once, and can find the reason again."""

import pytest

from bot.host.screens.telling import story_of
from bot.host.tables import history
from tests.bot.host.cast import ask, begin, done, heard, post_with, seat_three, skip
from tests.support.world import DAY, HOUR, labels, primaries, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


def pings_of(world, who, since=0):
    return [ping for ping in world.pings()[since:] if ping.user == who.id]


async def notices(world, who):
    return text(await world.press(who, await world.slash(who, "games"), "Notices"))


async def presided(world, **options):
    """Mo is the Minister, and has no seat."""
    mo, (ann, bob) = world.member("Mo", manage_messages=True), world.members("Ann", "Bob")
    options = {"rounds": 20, "overlap": True, "contracts": False} | options
    lobby = await world.slash(mo, "new star-truck", play=False, seats=2, **options)
    for player in (ann, bob):
        await world.press(player, lobby, "Join")
    await skip(world)
    return mo, ann, bob


@pytest.mark.parametrize("ping", ["channel", "dm"])
@pytest.mark.parametrize(
    ("what", "words"), [("dispute", "ruling"), ("vote", "Vote 1"), ("autopilot", "autopilot")]
)
async def test_what_falls_in_quiet_hours_pings_once_when_they_end(world, what, words, ping):
    mo, ann, bob = await presided(world, turn_time="2h" if what == "autopilot" else "7d")
    sleeper = mo if what == "dispute" else bob
    if what == "vote":
        await done(world, mo, "office give", person=ann)
    await world.slash(sleeper, "prefs", quiet_hours="0-8", ping=ping)
    midnight, seen = world.now, len(world.pings())
    if what == "dispute":
        await world.slash(ann, "call-minister", reason="Unfair")
    elif what == "vote":
        await ask(world, ann, "commend", player="Ann")
    else:
        for _ in range(2):
            await world.take_turn(ann)
            await world.wait(2 * HOUR + 60)
        await done(world, mo, "pause")
    await world.restart()
    await world.wait(midnight + 20 * HOUR - world.now)
    (told,) = [ping for ping in pings_of(world, sleeper, seen) if words in ping.text]
    assert told.at == pytest.approx(midnight + 8 * HOUR, abs=120)
    assert told.by_dm is (ping == "dm")
    assert ("disputed" if what == "dispute" else words) in await notices(world, sleeper)


async def test_a_vote_settled_overnight_wakes_nobody_for_it(world):
    cast = await seat_three(world, turn_time="off")
    await world.slash(cast.bob, "prefs", quiet_hours="0-8")
    await world.press(cast.mo, await ask(world, cast.ann, "commend", player="Cat"), "Agree")
    await world.wait(12 * HOUR)
    assert not [ping for ping in pings_of(world, cast.bob) if "Vote" in ping.text]


@pytest.mark.parametrize("name", ["seat replace", "seat remove"])
async def test_a_player_who_loses_their_seat_is_told_why_and_keeps_their_past(world, name):
    cast = await seat_three(world, rounds=20)
    await skip(world, 3)
    before, seen = text(await world.slash(cast.zed, "log")), len(world.pings())
    await done(world, cast.mo, name, player="Bob", reason="Gone fishing")
    (told,) = pings_of(world, cast.bob, seen)
    assert "Gone fishing" in told.text
    assert "Gone fishing" in await notices(world, cast.bob)
    s = await world.table()
    past = [line for line in before.splitlines() if "Bob" in line]
    assert past
    pages = [text(await world.slash(cast.zed, "log", page=n)) for n in (1, s.match.length)]
    assert all(line in "".join(pages) for line in past)


@pytest.mark.parametrize("dms", ["open", "closed"])
async def test_an_offer_and_its_acceptance_notify_in_private(world, dms):
    cast = await seat_three(world, rounds=20, deals=True, overlap=True)
    planet = (await world.table()).pack.planets[0].name
    await done(world, cast.mo, "work-order", cargo="Glass eyes", to=planet, fee=300)
    for verb in ("draw", "accept"):
        await world.slash(cast.ann, f"truck {verb}")
    cargo = (await world.table()).view(0).cargo
    if dms == "closed":
        world.close_dms(cast.bob)
    job, seen = next(iter(cargo.values())), len(world.pings())
    terms = {"cargo": f"{job.cargo} to {job.to}", "ask": 5}
    reply = await world.slash(cast.ann, "truck deal offer", player="Bob", **terms)
    assert "⛔" not in text(reply), text(reply)
    (offered,) = pings_of(world, cast.bob, seen)
    assert offered.by_dm is (dms == "open")
    assert (job.cargo in offered.text) is (dms == "open")
    assert job.cargo in await notices(world, cast.bob)
    (number,) = (await world.suggest(cast.bob, "truck deal accept", "offer")).values()
    await world.slash(cast.bob, "truck deal accept", offer=number)
    assert len(pings_of(world, cast.ann, seen)) == 1
    assert not pings_of(world, cast.cat, seen)


async def test_an_offer_that_one_side_cannot_meet_says_which(world):
    cast = await seat_three(world, deals=True)
    terms = {"permit": "Hazmat", "ask": 5}
    reply = await world.slash(cast.ann, "truck deal offer", player="Bob", **terms)
    assert "You do not hold the Hazmat permit" in text(reply)


async def test_a_minister_with_no_seat_hears_of_a_stall(world):
    mo, ann, _ = await presided(world, turn_time="off")
    await world.take_turn(ann)
    await world.wait(9 * DAY)
    (told,) = pings_of(world, mo)
    assert "Bob" in told.text
    assert "Ann" not in told.text


async def test_a_minister_with_no_seat_hears_of_a_pause_and_of_the_end(world):
    mo, ann, bob = await presided(world)
    for player in (ann, bob):  # `skip` runs on the real clock, which a later first DM would outrun
        await world.slash(player, "prefs", hands_by_dm=False)
    await world.wait(5 * DAY)
    (told,) = pings_of(world, mo)
    assert "paused itself" in told.text
    listed = text(await world.slash(ann, "games"))
    assert "take your seat back" in listed
    assert "1 waiting on you" in listed
    await world.press(ann, await world.slash(ann, "hand"), "Take my seat back")
    await skip(world, 1000)
    _, result, record = pings_of(world, mo)
    assert "Game over" in result.text
    assert (result.by_dm, record.by_dm) == (False, True)


async def test_a_dispute_about_a_playing_minister_reaches_the_moderators(world):
    cast = await seat_three(world)
    await world.slash(cast.bob, "call-minister", reason="Unfair")
    owner = world.env.backend.get_guild(world.guild.id).owner_id
    assert any(ping.user == owner and "ruling" in ping.text for ping in world.pings())
    await done(world, cast.mo, "answer")

    role = world.guild.create_role("Referees", mentionable=True)
    await world.slash(world.member("Root", manage_guild=True), "server role", role=role)
    await world.slash(cast.bob, "call-minister", reason="Still unfair")
    _, body = world.sent()[-1]
    assert f"<@&{role.id}>" in body["content"]
    assert list(map(int, body["allowed_mentions"]["roles"])) == [role.id]


@pytest.mark.parametrize("fate", ["carried", "refused", "dropped"])
async def test_a_votes_author_is_told_its_result_and_its_buttons_go(world, fate):
    cast = await seat_three(world, turn_time="7d")
    ballot = await ask(world, cast.ann, "commend", player="Bob")
    seen = len(world.pings())
    if fate == "dropped":
        await world.wait(DAY + 60)
    else:
        await world.press(cast.mo, ballot, "Agree" if fate == "carried" else "Object")
    (told,) = pings_of(world, cast.ann, seen)
    assert fate in told.text
    assert fate in await notices(world, cast.ann)
    assert not labels(next(post for post in world.posts() if post.id == ballot.id))


@pytest.mark.parametrize("fate", ["started", "lapsed", "closed"])
async def test_an_old_lobby_keeps_no_buttons(world, fate):
    ann, bob = world.members("Ann", "Bob")
    await world.open("star-truck", ann, bob, start=False)
    await world.wait(6 * DAY + HOUR)
    if fate == "started":
        await world.press(ann, post_with(world, "Keep it open"), "Start")
    elif fate == "lapsed":
        await world.wait(DAY)
    else:
        await done(world, ann, "end")
    assert not any({"Join", "Start"} & set(labels(post)) for post in world.posts())


async def test_a_rematch_invites_the_other_players_once(world):
    cast = await seat_three(world)
    await skip(world, 1000)
    result, seen = world.last_post(), len(world.pings())
    await world.press(cast.ann, result, "Rematch")
    await world.press(cast.bob, result, "Rematch")
    assert sorted(ping.user for ping in world.pings()[seen:]) == [cast.bob.id, cast.cat.id]
    assert (await world.table()).table.people == [cast.ann.id, cast.bob.id]


async def test_deliver_what_i_carry_says_that_it_waits_after_a_delivery(world):
    ann = world.member("Ann")
    await begin(world, "star-truck", ann, computers=1, rounds=40)
    while not (await world.table()).view(0).cargo:
        await skip(world)
    panel = await world.slash(ann, "truck orders deliver")
    while not (await world.table()).orders_of(0).waiting:
        panel = await world.press(ann, panel, primaries(panel)[0]["label"])
    for shown in (panel, await world.slash(ann, "hand"), await world.slash(ann, "orders")):
        assert "deliver" in text(shown).lower()
        assert "wait" in text(shown).lower()


async def test_after_a_rewind_the_recap_tells_no_undone_move_and_names_the_turn(world):
    cast = await seat_three(world, rounds=20)
    await skip(world, 3)
    await world.slash(cast.ann, "hand")
    (player,) = await world.due(cast.players)
    s = await world.table()
    name, start = s.names.raw[s.match.due[0]], s.match.length
    await skip(world, 3)
    s = await world.table()
    moves = story_of(s).lines(await history.read(s, start), 0)
    await done(world, cast.mo, "rewind", turn=str((await history.numbering(s)).of(start)))
    assert f"{name}'s turn in round 2" in heard(world)
    recap = text(await world.slash(cast.ann, "hand"))
    assert "rewound" in recap
    assert moves
    assert not any(line.text[:60] in recap for line in moves)
    assert "rewound" in await notices(world, player)


async def test_games_keeps_a_game_that_ended_while_you_were_away_until_you_look(world):
    cast = await seat_three(world)
    await world.slash(cast.bob, "away", until="20d", mode="autopilot")
    await skip(world, 1000)
    await world.wait(10 * DAY)
    listed = await world.slash(cast.bob, "games")
    assert ": over" in text(listed)
    assert "Game over" in text(await world.pick(cast.bob, listed, "1."))
    assert ": over" not in text(await world.slash(cast.bob, "games"))

"""The host when everybody plays at once: clocks, pings, hands, going back and secrets."""

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.host.people.person import Caller, Person
from bot.host.tables import history
from engine.match import Via
from engine.star_truck.actions import Move
from engine.star_truck.state import Step
from tests.bot.host.cast import attached, begin, done, heard, power, seat_three, skip, verified
from tests.support.world import DAY, HOUR, labels, primaries, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")
TRUCK, TRAIL = "star-truck", "orion-trail"
LONG = {TRUCK: {"rounds": 20}, TRAIL: {"legs": 4}}
both_games = pytest.mark.parametrize("game", LONG)


async def three(world, game, **options):
    return await seat_three(world, game, **{"overlap": True} | LONG[game] | options)


async def one_move(world, who):
    panel = await world.slash(who, "hand")
    return await world.press(who, panel, primaries(panel)[0]["label"])


async def roll_for_ann(world, cast):
    """Return an empty square that her roll reaches."""
    while (view := (await world.table()).view(0)).step is not Step.MOVE:
        at_helm = view.step is Step.HELM
        await (world.slash(cast.ann, "truck roll") if at_helm else one_move(world, cast.ann))
    squares = (move.square for move in view.legal if isinstance(move, Move))
    return next(s for s in squares if view.pack.board.squares[s] not in view.pack.planet_at)


def pinged(world, since):
    return sorted(ping.user for ping in world.pings()[since:])


def ids(*people):
    return sorted(person.id for person in people)


@both_games
async def test_one_ping_opens_a_shift_with_the_story_of_the_last_and_none_follows(world, game):
    cast = await three(world, game)
    for _ in range(2):
        pings, posts = len(world.pings()), len(world.posts())
        await world.take_turn(cast.cat)
        await world.take_turn(cast.ann)
        assert len(world.posts()) == posts
        await world.take_turn(cast.bob)
        await world.wait(HOUR)
        (opening,) = world.posts()[posts:]
        assert pinged(world, pings) == ids(cast.ann, cast.cat)  # Bob is looking at it
        assert all(name in text(opening) for name in ("Ann", "Bob", "Cat"))
    assert "\n- " in text(opening)


@both_games
async def test_one_clock_covers_a_shift_and_only_those_not_done_are_reminded(world, game):
    cast = await three(world, game)
    began, turn, pings = world.now, (await world.table()).match.turn, len(world.pings())
    await world.take_turn(cast.ann)
    await world.wait(HOUR)
    await one_move(world, cast.bob)
    await world.wait(HOUR)
    assert pinged(world, pings) == ids(cast.bob)  # for stopping halfway
    await world.wait(began + DAY - 60 - world.now)
    assert pinged(world, pings) == ids(cast.bob, cast.bob, cast.cat)
    assert (await world.table()).match.turn == turn
    await world.wait(120)
    s = await world.table()
    assert (s.match.turn, len(s.match.due)) == (turn + 1, 3)
    assert [seat.misses for seat in s.table.seats] == [0, 1, 1]
    assert s.round_of(None) == (5 if game == TRUCK else 2)


async def test_one_missed_round_of_orion_trail_is_one_miss_when_taking_turns(world):
    cast = await three(world, TRAIL, overlap=False)
    for player in (cast.ann, cast.bob):
        await world.take_turn(player)
    await world.wait(DAY + 60)
    while (s := await world.table()).round_of(None) == 1:
        (due,) = await world.due(cast.players)
        assert due is not cast.cat
        await world.take_turn(due)
    assert (s.table.seats[2].misses, s.table.seats[2].autopilot) == (1, False)
    assert cast.cat in await world.due(cast.players)


@both_games
async def test_a_seats_clock_is_stopped_and_extended_by_itself(world, game):
    cast = await three(world, game)
    await done(world, cast.mo, "extend", time="12h", player="Bob")
    await world.slash(cast.cat, "away", until="2d")
    await done(world, cast.mo, "pause")
    await world.wait(6 * HOUR)
    await done(world, cast.mo, "resume")
    for wait, due in (
        (DAY - 60, cast.players),
        (120, [cast.bob, cast.cat]),
        (12 * HOUR, [cast.cat]),
    ):
        await world.wait(wait)
        assert await world.due(cast.players) == due


@both_games
async def test_play_turn_plays_all_that_one_player_has_left_and_no_more(world, game):
    cast = await three(world, game)
    await one_move(world, cast.bob)
    await done(world, cast.mo, "play-turn", player="Bob")
    assert await world.due(cast.players) == [cast.ann, cast.cat]
    await done(world, cast.mo, "play-turn")
    s = await world.table()
    assert (s.round_of(None), len(s.match.due)) == (5 if game == TRUCK else 2, 3)


@pytest.mark.parametrize(
    ("game", "move", "options"),
    [(TRUCK, "truck buy", {"permit": "Hazmat"}), (TRAIL, "trail difficulty", {"level": "hard"})],
)
async def test_undo_is_refused_once_anybody_else_has_moved(world, game, move, options):
    cast = await three(world, game)
    before = (await world.table()).match.state
    await world.slash(cast.ann, move, **options)
    assert (await world.table()).match.state != before
    await world.slash(cast.ann, "undo")
    assert (await world.table()).match.state == before
    await world.slash(cast.ann, move, **options)
    await one_move(world, cast.bob)
    moved = (await world.table()).match.hash
    assert "only take back your own last move" in text(await world.slash(cast.ann, "undo"))
    assert (await world.table()).match.hash == moved


async def test_the_channel_hears_when_the_move_that_ended_a_shift_is_taken_back(world):
    cast = await three(world, TRUCK, shift=1, pack="classic")
    await world.play([cast.bob, cast.cat], turns=2)
    await world.slash(cast.ann, "truck move", square=await roll_for_ann(world, cast))
    assert len(await world.due(cast.players)) == 3
    await world.slash(cast.ann, "undo")
    assert await world.due(cast.players) == [cast.ann]
    assert "Ann took back" in text(world.last_post())


@both_games
async def test_a_rewind_goes_to_the_start_of_a_shift(world, game):
    cast = await three(world, game)
    await skip(world)
    opened = await world.table()
    await world.take_turn(cast.ann)
    await world.take_turn(cast.bob)
    await one_move(world, cast.cat)
    offered = await world.suggest(cast.mo, "minister rewind", "turn")
    assert len(offered) == 2
    latest = (await history.numbering(await world.table())).total
    await done(world, cast.mo, "rewind", turn=str(latest))
    assert f"start of round {opened.round_of(None)}" in heard(world)
    assert (await world.table()).view(None) == opened.view(None)
    pings = len(world.pings())
    await done(world, cast.mo, "resume")
    assert pinged(world, pings) == ids(*cast.players)
    await skip(world, 1000)
    await verified(world, cast.ann)


async def test_a_shift_left_to_one_player_is_not_offered_as_their_turn(world):
    ann, mo = world.member("Ann"), world.member("Mo", manage_messages=True)
    await begin(world, TRAIL, ann, world.member("Bob"), world.member("Cat"), overlap=True)
    await one_move(world, ann)
    await done(world, mo, "seat remove", player="Bob")
    await skip(world)
    assert not any("Ann" in label for label in await world.suggest(mo, "minister rewind", "turn"))


@both_games
async def test_one_players_move_spoils_no_other_players_button(world, game):
    cast = await three(world, game)
    panels = [await world.slash(player, "hand") for player in cast.players]
    for player, panel in zip(cast.players, panels, strict=True):
        assert "⛔" not in text(await world.press(player, panel, primaries(panel)[0]["label"]))


async def test_a_choice_that_a_rival_has_spoilt_does_nothing_and_says_why(world):
    cast = await three(world, TRUCK)
    square = await roll_for_ann(world, cast)
    s = await world.table()
    caller = Caller(Person(cast.ann.id, "Ann"), 1, world.guild.id, world.channel.id)
    await done(world, cast.mo, "tow", player="Bob", square=square)
    before = (await world.table()).match.hash
    reply = await world.env.bot.service.press(caller, s.address_of(0), f"!move {square}")
    (why,) = [line for line in reply.screen.text.splitlines() if line.startswith("⛔")]
    assert "truck" in why
    assert (await world.table()).match.hash == before


@both_games
async def test_a_dispute_and_a_new_player_fit_into_a_shift_half_played(world, game):
    cast = await three(world, game)
    await world.take_turn(cast.ann)
    await one_move(world, cast.bob)
    halfway = (await world.table()).view(1)
    await world.slash(cast.cat, "call-minister", reason="Slow down")
    assert not primaries(await world.slash(cast.bob, "hand"))
    await done(world, cast.mo, "answer")
    await done(world, cast.mo, "seat replace", player="Bob", person=cast.zed)
    await world.press(cast.zed, world.last_post(), "Take the seat")
    assert (await world.table()).view(1) == halfway
    assert "no seat" in text(await world.slash(cast.bob, "hand"))
    await world.play([cast.zed, cast.cat], turns=2)
    assert len(await world.due([cast.ann, cast.zed, cast.cat])) == 3
    await skip(world, 1000)
    await verified(world, cast.zed)


@pytest.mark.parametrize(
    ("game", "orders"),
    [
        (TRUCK, {"truck orders deliver": {}, "truck orders accept-jobs": {"least_fee": 0}}),
        (TRAIL, {"trail orders every-turn": {"on": True}}),
    ],
)
async def test_standing_orders_play_while_the_others_do(world, game, orders):
    cast = await three(world, game)
    for name, options in orders.items():
        assert "⛔" not in text(await world.slash(cast.ann, name, **options))
    await world.play(cast.players, turns=6)
    log = await history.read(await world.table(), 0)
    assert any(e.entry.seat == 0 and e.entry.via is Via.ORDERS for e in log)
    await skip(world, 1000)
    await verified(world, cast.ann)


async def all_that_is_seen(world, cast):
    """Everything that a rival who is also a moderator, and a stranger, can look at."""
    seen = {"posts": heard(world), "dms": [text(dm) for dm in world.dms(cast.bob)]}
    for who in (cast.bob, cast.mo):
        for name in ("board", "log", "hand", "games", "minister ledger", "undo"):
            reply = await world.slash(who, name)
            seen[who.id, name] = text(reply), labels(reply)
        seen[who.id, "export"] = attached(world, await world.slash(who, "export"))
        for command in world.env.bot.service.commands.values():
            if command.name.startswith(("trail", "minister", "call")):
                for option in command.suggesters:
                    seen[who.id, command.name, option] = await world.suggest(
                        who, command.name, option
                    )
    seen["csv"] = attached(world, await world.slash(cast.mo, "minister ledger", csv=True))
    seen["refusal"] = text(
        await power(world, cast.mo, "adjust", player="Ann", resource="fuel", change=-50)
    )
    return seen


async def test_nothing_of_a_flight_shows_until_the_round_settles(world):
    cast = await three(world, TRAIL)
    await skip(world, 2)
    await world.take_turn(cast.cat)
    await all_that_is_seen(world, cast)  # which marks the recap as read
    before, looks = await all_that_is_seen(world, cast), 0
    while True:
        await one_move(world, cast.ann)
        if cast.ann not in await world.due(cast.players):
            break
        assert await all_that_is_seen(world, cast) == before
        looks += 1
    assert looks
    began, now = (await world.table()).view(1).ships[0], (await world.table()).view(0).ships[0]
    assert now.position > began.position


async def test_a_ship_left_alone_flies_on_without_waiting(world):
    ann = world.member("Ann")
    await begin(world, TRAIL, ann, computers=2, overlap=True, legs=2)
    pings = len(world.pings())
    panel = await world.slash(ann, "hand")
    while suggested := primaries(panel):
        panel = await world.press(ann, panel, suggested[0]["label"])
    assert "Game over" in text(panel)
    assert all("Game over" in ping.text for ping in world.pings()[pings:])


@pytest.mark.parametrize("game", ["star-truck --set rounds=5", "orion-trail --set legs=1"])
def test_people_who_share_a_terminal_play_to_the_end(tmp_path, monkeypatch, errors, game):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STARHOST_DB", str(tmp_path / "starhost.db"))
    words = f"play {game} --set overlap=on --player Ann --player Bob --computers 1"
    result = CliRunner().invoke(app, words.split(), input="\n" * 400)
    assert result.exit_code == 0
    assert "Pass the keyboard to Bob" in result.output
    assert "Game over" in result.output

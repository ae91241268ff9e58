"""Deadlines, reminders, absence and downtime. The clock starts at midnight UTC on 1 January."""

import re

import pytest

from tests.support.world import DAY, HOUR, labels, primaries, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


class Story:
    """A two-player game of Star Truck, with `first` due, and the pings from here on."""

    def __init__(self, world, players):
        self.world, self.players, (self.first, self.second) = world, players, players
        self.began, self.heard = world.now, len(world.pings())

    async def until(self, hours):
        await self.world.wait(self.began + hours * HOUR + 1 - self.world.now)

    def pings(self):
        role = {self.first.id: "first", self.second.id: "second"}
        return [
            (round((ping.at - self.began) / HOUR, 2), role[ping.user], _gist(ping.text))
            for ping in self.world.pings()[self.heard :]
        ]

    async def deadline(self, who):
        shown = re.search(r"Time runs out <t:(\d+):R>", text(await self.world.slash(who, "hand")))
        return round((int(shown[1]) - self.began) / HOUR, 2)


def _gist(said):
    return re.search(
        "your turn\\.|reminder|not finished|autopilot has|Game over|waited|for days", said
    )[0]


async def begin(world, prefs=None, **options):
    players = world.members("Ann", "Bob")
    for player in players if prefs else ():
        await world.slash(player, "prefs", **prefs)
    return Story(world, await world.under_way("star-truck", *players, **options))


async def test_one_reminder_then_the_host_plays_the_turn_and_says_so(world):
    story = await begin(world)
    assert await story.deadline(story.first) == 24
    await story.until(24)
    assert story.pings() == [(18, "first", "reminder"), (24, "second", "your turn.")]
    said = world.last_post().content
    assert f"{story.first.name} ran out of time, so the host played the turn" in said
    assert said.count(story.first.name) > 1, "and what was played"


@pytest.mark.parametrize(("wanted", "hours"), [(0, []), (3, [5, 7.5, 9])])
async def test_reminders_by_preference(world, wanted, hours):
    story = await begin(world, {"reminders": wanted}, turn_time="10h")
    await story.until(9.9)
    assert story.pings() == [(hour, "first", "reminder") for hour in hours]


async def test_acting_does_not_restart_the_clock_and_a_half_done_turn_gets_one_nudge(world):
    story = await begin(world)
    await story.until(1)
    await world.slash(story.first, "truck buy", permit="hazmat")
    await story.until(2)
    await world.slash(story.first, "truck buy", permit="luxury")
    await story.until(17)
    assert story.pings() == [(1.17, "first", "not finished")]
    assert await story.deadline(story.first) == 24


async def test_undoing_buys_no_time(world):
    story = await begin(world)
    await story.until(5)
    await world.slash(story.first, "truck draw")
    assert "only take back" in text(await world.slash(story.first, "undo"))
    await world.take_turn(story.first)
    await story.until(7)
    await world.slash(story.second, "truck buy", permit="hazmat")
    assert "Taken back" in text(await world.slash(story.second, "undo"))
    assert await story.deadline(story.second) == 29


@pytest.mark.parametrize("interruption", ["pause", "downtime"])
async def test_undoing_keeps_the_time_that_an_interruption_gave_back(world, interruption):
    story = await begin(world)
    minister = world.member("Mo", manage_messages=True)
    await world.slash(story.first, "truck buy", permit="hazmat")
    if interruption == "pause":
        await world.slash(minister, "minister pause")
        await story.until(48)
        await world.slash(minister, "minister resume")
        await story.until(48.1)
        assert story.pings() == [(48, "first", "your turn.")]
    else:
        await world.restart(down_for=2 * DAY)
    assert "Taken back" in text(await world.slash(story.first, "undo"))
    assert await story.deadline(story.first) == 72


async def test_undoing_a_finished_turn_resumes_its_clock_and_keeps_later_orders(world):
    story = await begin(world)
    await story.until(10)
    panel = await world.slash(story.first, "truck draw")
    while not any(label.startswith("Roll") for label in labels(panel)):
        panel = await world.press(story.first, panel, primaries(panel)[0]["label"])
    await world.slash(story.first, "truck stay")
    await world.slash(story.first, "truck orders accept-jobs")
    await story.until(25)
    await world.slash(story.first, "undo")
    assert "Plain jobs: accept all" in text(await world.slash(story.first, "orders"))
    assert await world.due(story.players) == [story.first]
    assert await story.deadline(story.first) == 25 + 14


async def test_with_the_clock_off_there_is_no_deadline_and_the_wait_is_told_three_times(
    slow_heartbeat, world
):
    story = await begin(world, turn_time="off")
    await story.until(24 * 40)
    calls = [("first", "for days"), ("second", "waited")]
    assert story.pings() == [
        (24, "first", "reminder"),
        *((24 * days, *call) for days in (3, 10, 30) for call in calls),
    ]
    assert "Time runs out" not in text(await world.slash(story.first, "hand"))


async def test_two_misses_start_the_autopilot_and_one_press_ends_it(world):
    story = await begin(world, {"reminders": 0}, turn_time="1h")
    first, second = story.players
    await story.until(1)
    await world.take_turn(second)
    await world.slash(second, "truck orders clear")
    await story.until(2.01)
    assert (2, "first", "autopilot has") in story.pings()
    told = next(post for post in world.posts() if "autopilot has" in post.content)
    await world.take_turn(second)
    await world.slash(second, "truck orders clear")
    assert await world.due(story.players) == [second]
    await world.press(first, told, "Take my seat back")
    await world.take_turn(second)
    assert await world.due(story.players) == [first]


async def test_a_turn_played_between_two_misses_forgives_the_first(world):
    ann = world.member("Ann")
    await world.under_way("star-truck", ann, computers=1, turn_time="1h")
    for _ in range(2):
        await world.wait(HOUR + 1)
        await world.take_turn(ann)
        await world.slash(ann, "truck orders clear")
    assert not any("autopilot" in post.content for post in world.posts())


async def test_when_everybody_is_absent_the_game_pauses_until_one_returns(world):
    story = await begin(world, {"reminders": 0}, turn_time="1h")
    await story.until(4)
    paused, rounds = world.last_post(), (await world.table()).match.state.round
    assert "Every player is away" in paused.content
    await story.until(24 * 3)
    assert world.last_post() == paused
    heard = len(world.pings())
    await story.until(24 * 10)
    assert {ping.user for ping in world.pings()[heard:]} == {p.id for p in story.players}
    assert labels(world.last_post()) == ["Take my seat back"]
    assert (await world.table()).match.state.round == rounds == 3
    panel = await world.press(story.second, paused, "Take my seat back")
    assert len(primaries(panel)) == 1
    assert await story.deadline(story.second) == 241


async def test_a_press_that_comes_just_after_the_deadline_does_nothing(world):
    story = await begin(world, turn_time="1h")
    panel = await world.slash(story.first, "hand")
    await story.until(1)
    before = (await world.table()).match.save()
    assert "out of date" in text(await world.press(story.first, panel, "Draw"))
    assert (await world.table()).match.save() == before


async def test_quiet_hours_hold_back_pings_and_stop_a_long_clock(world):
    # 23:00 to 07:00 in Berlin is 22:00 to 06:00 UTC.
    story = await begin(world, {"time_zone": "berlin", "quiet_hours": "23-7"})
    assert await story.deadline(story.first) == 6 + 16 + 8 + 8
    await story.until(38)
    assert story.pings() == [
        (6, "first", "your turn."),
        (32, "first", "reminder"),
        (38, "second", "your turn."),
    ]


async def test_a_short_clock_runs_through_quiet_hours_without_pings(world):
    story = await begin(world, {"quiet_hours": "22-6"}, turn_time="4h")
    await story.until(7)
    assert story.pings() == [(6, "second", "your turn."), (7, "second", "reminder")]


async def test_new_quiet_hours_hold_back_pings_at_once_and_stop_the_next_turns_clock(world):
    story = await begin(world)
    await world.slash(story.first, "prefs", quiet_hours="12-24")
    await story.until(24)
    assert story.pings() == [(24, "second", "your turn.")]
    await world.take_turn(story.second)
    assert await story.deadline(story.first) == 72


async def test_time_zones_are_autocompleted(world):
    found = await world.suggest(world.member("Ann"), "prefs", "time_zone", "sao pa")
    assert found == {"America/Sao Paulo": "America/Sao_Paulo"}


async def test_away_holds_the_clock_and_an_early_return_restarts_it(world):
    story = await begin(world)
    await story.until(4)
    notice = await world.slash(story.first, "away", until="5 days")
    assert await story.deadline(story.first) == await story.deadline(story.second) == 4 + 120 + 20
    assert f"{story.first.name} is away, so their clock stands still" in world.last_post().content
    await story.until(52)
    await world.press(story.first, notice, "I'm back")
    assert await story.deadline(story.first) == 72
    assert f"{story.first.name} is back" in world.last_post().content
    assert story.pings() == []


async def test_nobody_can_hold_a_table_for_ever(world):
    story = await begin(world)
    assert "14 days at the most" in text(await world.slash(story.first, "away", until="15d"))
    assert "has passed" in text(await world.slash(story.first, "away", until="2025-12-01"))
    await world.slash(story.first, "away", until="10d")
    await story.until(9 * 24)
    await world.slash(story.first, "away", until="10d")
    assert await story.deadline(story.first) == 15 * 24


async def test_away_on_autopilot_plays_the_seat_until_the_date(world):
    story = await begin(world, turn_time="off")
    await world.slash(story.first, "away", until="2 days", mode="autopilot")
    assert await world.due(story.players) == [story.second]
    await world.slash(story.second, "away", until="3 days", mode="autopilot")
    assert "Every player is away" in world.last_post().content
    await story.until(48)
    assert story.pings()[-1] == (48, "first", "your turn.")


async def test_downtime_is_given_back_with_no_flood_on_return(world):
    story = await begin(world)
    await story.until(10)
    await world.restart(down_for=3 * DAY)
    assert await story.deadline(story.first) == 96
    await story.until(96)
    assert story.pings() == [(90, "first", "reminder"), (96, "second", "your turn.")]


async def test_the_time_limit_skips_pauses_and_warns_before_it_calls_the_last_round(world):
    story = await begin(world, turn_time="off", time_limit="10h")
    minister = next(player for player in story.players if player.name == "Ann")
    await story.until(2)
    await world.slash(minister, "minister pause")
    await story.until(7)
    await world.slash(minister, "minister resume")
    await story.until(13)
    assert "The time limit is near" in world.last_post().content
    await world.slash(story.second, "truck orders permit", permit="luxury")
    await world.take_turn(story.first)
    assert "to buy Luxury was dropped" in text(await world.slash(story.second, "hand"))
    await story.until(14.9)
    assert (await world.table()).match.state.ending is None
    await story.until(15)
    assert "this is the last round" in world.last_post().content
    await world.play(story.players)
    assert (await world.table()).match.state.round == 1


async def test_a_secret_choice_times_out_only_for_those_who_have_not_chosen(world):
    ann, bob, cy = world.members("Ann", "Bob", "Cy")
    await world.open("orion-trail", ann, bob, cy, turn_time="1h")
    await world.take_turn(bob)
    await world.wait(HOUR + 1)
    s = await world.table()
    assert [seat.misses for seat in s.table.seats] == [1, 0, 1]
    assert list(s.match.due) == [1] or s.round_of(None) == 2, "Bob's own flight is left to him"


async def test_a_sealed_turn_is_played_without_another_visit(world):
    players = world.members("Ann", "Bob")
    await world.open("orion-trail", *players)
    for player in players:
        card = next(iter((await world.suggest(player, "trail orders seal", "card")).values()))
        await world.slash(player, "trail orders seal", card=card)
    assert (await world.table()).match.state.round == 2
    panel = await world.slash(players[0], "hand")
    assert "Your orders have played" in text(await world.press(players[0], panel, "Catch up"))


async def test_games_lists_tables_across_servers_those_waiting_on_you_first(world):
    ann, bob = world.members("Ann", "Bob")
    await world.open("star-truck", ann, bob)
    await world.take_turn(ann)
    elsewhere = world.env.create_guild("Others")
    slow, fast = (elsewhere.create_text_channel(name) for name in ("slow", "fast"))
    visitor = elsewhere.add_member(ann.user)
    await world.open("orion-trail", visitor, at=slow, computers=1)
    await world.open("star-truck", visitor, at=fast, computers=1, turn_time="1h")

    listing = await world.slash(ann.user, "games")

    now = round(world.now)
    url = "https://discord.com/channels"
    there, here = f"{url}/{elsewhere.id}", f"{url}/{world.guild.id}/{world.channel.id}"
    turn = "**your turn**, ends"
    assert listing.content.splitlines() == [
        "**3 tables**, 2 waiting on you.",
        f"1. [Star Truck]({there}/{fast.id}) in {fast.mention}: {turn} <t:{now + HOUR}:R>",
        "-# Others · Ann, Sprocket (bot) · Set-up",
        f"2. [Orion Trail]({there}/{slow.id}) in {slow.mention}: {turn} <t:{now + DAY}:R>",
        f"3. [Star Truck]({here}) in {world.channel.mention}: waiting for Bob",
        "-# Friends · Ann, Bob · Set-up",
    ]
    assert "several tables" in text(await world.slash(ann.user, "hand"))
    assert len(primaries(await world.pick(ann.user, listing, "2. Orion Trail"))) == 1


async def test_a_long_list_of_games_is_paged(world):
    ann, wordy = world.member("Ann"), world.member("*" * 32)
    for n in range(13):
        channel = world.guild.create_text_channel(f"table-{n}")
        await world.open("star-truck", ann, wordy, at=channel)
        await world.slash(ann, "truck launch", channel, planet=await _home(world, ann, channel))
    listing = await world.slash(ann, "games")
    assert text(listing).count("[Star Truck]") == 12
    assert "\n13. [Star Truck]" in (await world.press(ann, listing, "Later")).content


async def _home(world, who, channel):
    return next(iter(await world.suggest(who, "truck launch", "planet", at=channel)))


async def test_ending_quiet_hours_lets_a_held_ping_through(world):
    story = await begin(world, {"quiet_hours": "23-7"})
    await story.until(2)
    assert story.pings() == []
    await world.slash(story.first, "prefs", quiet_hours="off")
    await story.until(8)
    assert story.pings() == [(2, "first", "your turn.")]


async def test_a_ping_for_one_person_is_in_their_language(world):
    story = await begin(world)
    await world.slash(story.first, "prefs", language="de")
    await story.until(18)
    assert "Erinnerung" in world.pings()[-1].text
    assert not world.pings()[-1].by_dm


async def test_taking_one_seat_back_leaves_the_others_on_autopilot(world):
    story, other = await begin(world), world.guild.create_text_channel("other")
    await world.under_way("star-truck", *story.players, at=other)
    await world.slash(story.first, "away", until="5 days", mode="autopilot")
    await world.press(story.first, await world.slash(story.first, "hand"), "Take my seat back")
    here, there = await world.table(), await world.table(other)
    assert not here.is_absent(here.table.seat_of(story.first.id))
    assert there.is_absent(there.table.seat_of(story.first.id))
    assert "I'm back" in labels(await world.slash(story.first, "games"))

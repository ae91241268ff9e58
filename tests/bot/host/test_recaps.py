"""What a returning player reads first: the shift's post, and the recap above their panel."""

import re

import pytest

from bot.host.clocks.clock import DAY, HOUR
from bot.host.screens.panel import recap_of
from bot.host.tables import autoplay, history, moves
from engine.game import RoundBegan
from engine.star_truck.expansions.contracts.decrees import DecreePaid
from render.host import controls
from tests.preview.tour import word_count
from tests.support import limits
from tests.support.bare_host import bare_host

both_games = pytest.mark.parametrize("game", ["star-truck", "orion-trail"])


async def begin(bare, game, *players, **options):
    address = await bare.open(game, *players, **options)
    # Star Truck's set-up is the first press of a first visit.
    for player in players:
        await bare.play(player, presses=1 if game == "star-truck" else 1000)
    return address


async def catch_up(bare, panel):
    pages = [await bare.choose(bare.ann, panel, "Catch up")]
    while "Later" in [control.label for control in limits.controls(pages[-1].screen)]:
        pages.append(await bare.choose(bare.ann, pages[-1], "Later"))
    return [page.screen for page in pages]


async def test_a_seat_hears_each_event_of_its_flight_once_wherever_it_stopped_reading(bare):
    await begin(bare, "orion-trail", bare.ann, bare.bob)
    first = (await bare.table()).match.length
    for player in (bare.ann, bare.bob, bare.bob, bare.ann):
        await bare.play(player)
    t = await bare.table()
    log = await history.read(t, first)
    public = [e for each in log for e in each.entry.events if e.audience is None]
    whole = [e for each in await history.unread(t, 0, first) for e in each.entry.events]
    assert all(whole.count(event) == public.count(event) for event in public)
    for start in range(first, t.match.length):
        heard = [each for each in await history.unread(t, 0, first) if each.entry.n >= start]
        assert await history.unread(t, 0, start) == heard


@both_games
async def test_after_two_misses_the_recap_fits_and_the_rest_is_one_press_away(bare, game):
    await begin(bare, game, bare.ann, bare.bob)
    for _ in range(2):
        await bare.play(bare.bob)
        await bare.wait(DAY + 1)
    panel = await bare.command(bare.ann, "hand")
    said = panel.screen.text
    assert len(re.findall("ran out", said)) == 1
    left_out = int(re.search(r"shows (\d+) more", said)[1])
    pages = await catch_up(bare, panel)
    assert all(word_count(page) <= 90 for page in pages)
    lines = [line for page in pages for line in page.notes[0].text.splitlines()]
    assert any("The host has played for you" in line for line in lines)
    assert all(line in said for line in lines[left_out:])
    assert 0 < len(lines) - left_out <= 6
    assert "Catch up" not in (await bare.command(bare.ann, "hand")).screen.text


async def test_the_last_move_and_the_last_shift_are_told(bare):
    await begin(bare, "orion-trail", bare.ann, bare.bob, legs=2)
    while (t := await bare.table()).match.due:
        mover = (bare.ann, bare.bob)[t.match.due[0]]
        panels = await bare.play(mover)
    assert "Game over" in panels[-1].screen.text
    assert "You reached Orion" in panels[-1].screen.text
    assert f"{mover.name} reached Orion" in bare.sent()[-1].screen.text


@pytest.mark.parametrize("seed", range(3))
async def test_a_post_shows_the_standings_as_its_shift_ended(tmp_path, errors, seed):
    async with bare_host(tmp_path / "starhost.db", seed) as bare:
        await bare.open("star-truck", bare.ann, computers=3, deals=True, investments=True)
        while (t := await bare.table()).match.due:
            await bare.play(bare.ann)
        events = [e for each in await history.read(t, 0) for e in each.entry.events]
    races = []
    for event in events:
        if isinstance(event, RoundBegan):
            races.append([*event.race])
        for seat, change in event.changes if isinstance(event, DecreePaid) else ():
            races[-1][seat] += change
    posts = [limits.words_of(m.screen) for m in bare.sent() if "play your shift" in m.screen.text]
    assert len(posts) == len(races) > 3
    for race, post in zip(races[1:], posts[1:], strict=True):
        for name, wealth in zip(t.names.raw, race, strict=True):
            assert f"**{name}** ({wealth:,})" in post
        for name in re.findall(r"\*\*([^*]+)\*\* took the lead", post):
            assert name == t.names.raw[race.index(max(race))]


async def test_whoever_leaves_last_does_not_wait_for_the_computers(bare):
    address = await begin(bare, "star-truck", bare.ann, computers=3, rounds=100)
    before = (await bare.table()).match.length
    caller = bare.server.caller(bare.ann, (await bare.table()).table.channel)
    await bare.service.press(caller, address, str(controls.Leave("sure")))
    assert (await bare.table()).match.length == before + 1
    await bare.wait()
    assert (await bare.table()).match.length > before + autoplay.MOVES_AT_ONCE
    assert "Game over" in bare.sent()[-1].screen.text


async def test_undo_is_offered_while_it_would_work_and_has_a_limit(bare, monkeypatch):
    monkeypatch.setattr(moves, "UNDOS_A_SEAT", 2)
    address = await begin(bare, "star-truck", bare.ann, bare.bob)

    async def offered():
        more = await bare.press(bare.ann, address, controls.More())
        return "Undo" in [control.label for control in limits.controls(more.screen)]

    for _ in range(2):
        await bare.command(bare.ann, "truck buy", permit="hazmat")
        assert await offered()
        assert "Taken back" in (await bare.command(bare.ann, "undo")).screen.text
        assert not await offered()
    await bare.command(bare.ann, "truck buy", permit="hazmat")
    assert "which is the limit" in (await bare.command(bare.ann, "undo")).screen.text


async def test_a_game_whose_log_is_full_ends_as_it_stands(bare, monkeypatch):
    await begin(bare, "star-truck", bare.ann, bare.bob)
    monkeypatch.setattr(autoplay, "LONGEST_LOG", (await bare.table()).match.length + 5)
    await bare.play(bare.ann)
    assert (await bare.table()).match.length < autoplay.LONGEST_LOG
    assert "log is full" in bare.sent()[-1].screen.text


async def test_stats_gives_the_place_that_the_result_gave(bare):
    await begin(bare, "star-truck", bare.ann, computers=3)
    await bare.command(bare.mo, "minister fine", player="Ann", amount=2000, reason="Last")
    await bare.command(bare.mo, "minister end", reason="Enough")
    assert "4th **Ann**" in bare.sent()[-1].screen.text
    assert "**4th** at Star Truck" in limits.words_of(
        (await bare.command(bare.ann, "stats")).screen
    )


async def test_games_counts_an_offer_that_waits_on_the_panel(bare):
    await begin(bare, "star-truck", bare.ann, bare.bob, deals=True)
    await bare.play(bare.ann)
    assert "0 waiting on you" in (await bare.command(bare.ann, "games")).screen.text
    (permit, *_) = (await bare.table()).match.state.captains[0].permits
    await bare.command(bare.bob, "truck deal buy", player="Ann", for_permit=permit, pay=300)
    assert "1 waiting on you" in (await bare.command(bare.ann, "games")).screen.text


@both_games
@pytest.mark.parametrize("power", ["end", "seat remove"])
async def test_a_ruling_that_ends_a_turn_does_not_retell_it_to_its_player(bare, game, power):
    await begin(bare, game, bare.ann, bare.bob, bare.dee)
    for player in (bare.ann, bare.bob):
        await bare.play(player)
    aim = {} if power == "end" else {"player": "Dee"}
    await bare.command(bare.mo, f"minister {power}", reason="Enough", **aim)
    t = await bare.table()
    told = " ".join(await recap_of(t, 0, t.table.seats[0].seen))
    assert "for the Ministry" in told
    assert not re.search(r"Ann (flew|rolled|hired)", told), told


@both_games
async def test_a_removed_player_has_no_place_in_the_result(bare, game):
    await begin(bare, game, bare.ann, bare.bob, bare.dee)
    await bare.command(bare.mo, "minister seat remove", player="Dee", reason="Gone")
    await bare.command(bare.mo, "minister end", reason="Enough")
    said = bare.sent()[-1].screen.text
    assert "**Dee** was removed from the game." in said.splitlines()
    assert "left the game" not in said.lower()


async def test_a_change_of_leader_is_told_after_a_rewind(bare):
    await begin(bare, "star-truck", bare.ann, bare.bob)
    for player in (bare.ann, bare.bob):
        await bare.play(player)
    race = (t := await bare.table()).game.race(t.match.state)
    await bare.play(bare.ann)
    (latest, *_) = await bare.suggest(bare.mo, "minister rewind", "turn")
    sure = await bare.command(bare.mo, "minister rewind", turn=latest.value, reason="Again")
    await bare.choose(bare.mo, sure, "Confirm")
    await bare.command(bare.mo, "minister resume")
    first, second = t.names.raw[:: 1 if race[0] > race[1] else -1]
    await bare.command(bare.mo, "minister fine", player=first, amount=2000, reason="Swap")
    for player in (bare.ann, bare.bob):
        await bare.play(player)
    assert f"**{second}** took the lead" in bare.sent()[-1].screen.text


@pytest.mark.parametrize("meanwhile", ["sleeps", "looks", "the game ends"])
async def test_an_offer_in_quiet_hours_is_pinged_only_while_it_is_news(bare, meanwhile):
    await begin(bare, "star-truck", bare.ann, bare.bob, deals=True)
    await bare.command(bare.bob, "prefs", quiet_hours="7-18")
    (permit, *_) = (await bare.table()).match.state.captains[1].permits
    await bare.command(bare.ann, "truck deal buy", player="Bob", for_permit=permit, pay=300)
    if meanwhile == "looks":
        await bare.command(bare.bob, "hand")
    elif meanwhile == "the game ends":
        await bare.command(bare.mo, "minister end", reason="Enough")
    before = len(bare.server.letters)
    await bare.wait(11 * HOUR)
    later = [limits.words_of(letter.message.screen) for letter in bare.server.letters[before:]]
    assert any("offer" in said.lower() for said in later) == (meanwhile == "sleeps"), later


async def test_an_offered_seat_is_answered_from_games(bare):
    await begin(bare, "star-truck", bare.ann, bare.bob)
    for label, holder in (("No thanks", bare.bob), ("Take the seat", bare.cat)):
        offer = {"player": "Bob", "person": bare.cat, "reason": "Swap"}
        await bare.command(bare.mo, "minister seat replace", **offer)
        await bare.choose(bare.cat, await bare.command(bare.cat, "games"), label)
        table = (await bare.table()).table
        assert (table.invitations, table.seats[1].user) == ([], holder.user)


async def test_nothing_says_that_the_autopilot_plays_a_seat_that_was_taken_back(bare):
    await begin(bare, "star-truck", bare.ann, bare.bob)
    await bare.command(bare.bob, "away", until="5 days", mode="autopilot")
    assert "autopilot plays" in (await bare.command(bare.bob, "games")).screen.text
    await bare.choose(bare.bob, await bare.command(bare.bob, "hand"), "Take my seat back")
    for command in ("games", "prefs", "away"):
        said = (await bare.command(bare.bob, command)).screen.text
        assert "except where you have taken your seat back" in said
        assert "autopilot plays" not in said

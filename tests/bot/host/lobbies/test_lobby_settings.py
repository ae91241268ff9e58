import pytest

from bot.games import TITLES
from bot.host.lobbies import turn_times
from bot.host.messages import Address
from bot.host.people.person import Caller, Person
from render.host.lobbies.settings import flags_of
from render.language import Phrase
from render.presenter import Preset
from tests.bot.host.lobbies.lobby_steps import GAMES, USER_SELECT, seated, settings, status
from tests.support.world import components, labels, text


@pytest.fixture(autouse=True)
def no_simulating(monkeypatch):
    """Each change of options would simulate games, for an estimate that is tested elsewhere."""

    async def ten(t):
        return 10

    monkeypatch.setattr(turn_times, "_typical_visits", ten)


async def test_the_lobby_has_seven_controls_and_its_settings_are_the_openers(world):
    ann, bob = world.members("Ann", "Bob")
    lobby = await world.slash(ann, "new star-truck")
    assert labels(lobby) == [
        "Join",
        "Leave",
        "Start",
        "Rules",
        "Add computer",
        "Settings",
        "Fair dice",
    ]
    assert "**Minister:** Ann, who referees" in text(lobby)
    assert "Only whoever opened" in text(await settings(world, bob, lobby))
    page = await settings(world, ann, lobby, "Options")
    assert page.ephemeral
    await world.press(bob, lobby, "Join")
    await world.press(ann, lobby, "Leave")
    assert "Only whoever opened" in text(await world.press(ann, page, "Overlap"))


@pytest.mark.parametrize("game", GAMES)
async def test_every_flag_can_be_switched_and_the_lobby_shows_it_in_place(world, game):
    ann = world.member("Ann")
    lobby = await world.slash(ann, f"new {game}", computers=1)
    page = await settings(world, ann, lobby, "Options")
    for n, flag in enumerate(flags_of(TITLES[game].presenter)):
        was, shown = getattr((await world.table()).options, flag.name), text(lobby)
        assert labels(page)[n].endswith(": on" if was else ": off")
        await world.press(ann, page, labels(page)[n])
        assert getattr((await world.table()).options, flag.name) is not was
        assert text(lobby) != shown
    assert len(world.posts()) == 1
    chosen = (await world.table()).options
    await world.press(ann, lobby, "Start")
    assert (await world.table()).match.state.options == chosen
    assert "has closed" in text(await world.press(ann, page, labels(page)[0]))


async def test_a_preset_replaces_the_options_and_keeps_overlap(world, monkeypatch):
    ann, title = world.member("Ann"), TITLES["star-truck"]
    quick = Preset("quick", Phrase("Quick"), Phrase("Eight rounds"), {"rounds": 8})
    monkeypatch.setattr(title.presenter, "presets", [quick], raising=False)
    lobby = await world.slash(ann, "new star-truck", wealth=5000, union=False)
    await world.pick(ann, await settings(world, ann, lobby), "Quick")
    wanted = title.game.options_type(rounds=8, overlap=True, contracts=True)
    assert (await world.table()).options == wanted
    assert "8 rounds" in text(lobby)


async def test_a_lobby_that_cannot_be_edited_is_posted_again(world):
    ann = world.member("Ann")
    lobby = await world.slash(ann, "new star-truck")
    page = await settings(world, ann, lobby)
    path = f"/channels/{world.channel.id}/messages/{lobby.id}"
    world.env.inject_error("PATCH", path, status=403, code=50013, times=1)
    await world.pick(ann, page, "Long")
    old, new = world.posts()
    assert labels(old) == []
    assert "**Turn time:** 3 days" in text(new)
    await world.pick(ann, page, "Live")
    assert "**Turn time:** 2 minutes" in text(world.posts()[1])
    assert len(world.posts()) == 2


async def test_the_buttons_of_older_lobbies_still_work(world):
    ann = world.member("Ann")
    await world.slash(ann, "new star-truck")
    address = Address((await world.table()).table.id)
    pressed = ("/computer expert", "/computer random", "/computer", "/pace long")
    for n, command in enumerate(pressed):
        caller = Caller(Person(ann.id, "Ann"), n, world.guild.id, world.channel.id)
        reply = await world.env.bot.service.press(caller, address, command)
    assert "**Turn time:** 3 days" in reply.screen.text
    table = (await world.table()).table
    assert [seat.level for seat in table.seats[1:]] == ["expert"]


async def test_the_opener_says_when_it_starts(world):
    ann, bob = world.members("Ann", "Bob")
    lobby = await world.slash(ann, "new star-truck")
    page = await settings(world, ann, lobby, "Players")
    await world.press(bob, lobby, "Join")
    await world.press(ann, lobby, "Add computer")
    assert "Remove somebody first" in text(await world.pick(ann, page, "With 2"))
    await world.pick(ann, page, "With 4")
    assert "Players: 3 of 4" in text(lobby)
    await world.pick(ann, page, "With 3")
    assert await status(world) == "playing"
    assert "The game has started" in text(lobby)
    assert (labels(lobby), labels(page)) == ([], ["My panel"])


async def test_somebody_who_is_removed_is_told_and_cannot_come_back(world):
    ann, bob, zed = world.members("Ann", "Bob", "Zed")
    lobby = await world.open("star-truck", ann, bob, zed, start=False)
    await world.pick(ann, await settings(world, ann, lobby, "Players"), "Zed")
    assert await seated(world) == ["Ann", "Bob"]
    assert "Zed" not in text(lobby)
    assert world.pings()[-1].user == zed.id
    assert "Ann removed Zed" in world.pings()[-1].text
    assert "You were removed" in text(await world.press(zed, lobby, "Join"))
    assert labels(await world.slash(zed, "games")) == ["Notices"]


async def test_a_moderator_can_remove_the_opener(world):
    ann, bob = world.members("Ann", "Bob")
    mo = world.member("Mo", manage_messages=True)
    lobby = await world.open("star-truck", ann, bob, start=False)
    await world.pick(mo, await settings(world, mo, lobby, "Players"), "Ann")
    assert "**Minister:** Bob" in text(lobby)


async def test_a_name_is_the_tables_and_its_threads_and_stays_text(world):
    ann, bob = world.members("Ann", "Bob")
    await world.slash(ann, "new orion-trail", thread=True)
    (thread,) = world.channel.threads
    assert "Only whoever" in text(await world.slash(bob, "lobby name", thread, name="Mine"))
    for bad in ("🚀", "x" * 51):
        assert "from 1 to 50" in text(await world.slash(ann, "lobby name", thread, name=bad))
    page = await settings(world, ann, world.last_post(thread))
    await world.fill(ann, page, "Name it", name="**Friday** night")
    assert thread.name == "**Friday** night"
    assert text(world.last_post(thread)).startswith(r"## \*\*Friday\*\* night (Orion Trail)")
    assert r"\*\*Friday\*\* night (Orion Trail) in" in text(await world.slash(bob, "games"))


async def test_leaving_by_command_shows_in_the_lobby(world):
    ann, bob = world.members("Ann", "Bob")
    lobby = await world.open("star-truck", ann, bob, start=False)
    await world.slash(bob, "leave")
    assert "Players: 1 of 8" in text(lobby)


async def test_the_fullest_lobby_fits_a_message(world):
    people = world.members(*(f"{'*' * 31}{n}" for n in range(8)))
    flags = {flag.name: True for flag in flags_of(TITLES["star-truck"].presenter)}
    lobby = await world.open("star-truck", *people, start=False, wealth=9000, rounds=30, **flags)
    await world.slash(people[0], "lobby name", name="_" * 50)
    assert "Players: 8 of 8" in text(lobby)
    page = await settings(world, people[0], lobby, "Players")
    assert USER_SELECT not in [c["type"] for c in components(page)]

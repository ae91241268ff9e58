"""The table option `suggestions`: who has them, and what a table goes without."""

import msgspec
import pytest

from bot.host.tables.parts import Terms
from render.host import controls
from tests.bot.host.monkey.server import GUILD
from tests.support import limits


async def suggestions(bare, **where):
    return (await bare.table(**where)).table.terms.suggestions


async def start(bare, *guests, **options):
    lobby = await bare.command(bare.ann, "new star-truck", computers=1, rounds=1, **options)
    for guest in guests:
        await bare.choose(guest, lobby, "Join")
    await bare.choose(bare.ann, lobby, "Start")
    return lobby.address


@pytest.mark.parametrize(
    ("people", "given", "on"),
    [
        (1, {}, True),
        (2, {}, False),
        (1, {"suggestions": False}, False),
        (2, {"suggestions": True}, True),
    ],
)
async def test_they_are_for_one_person_until_somebody_chooses(bare, people, given, on):
    table = await start(bare, *[bare.bob][: people - 1], **given)
    assert await suggestions(bare) is on
    more = await bare.press(bare.ann, table, controls.More())
    assert ("Hint" in [c.label for c in limits.controls(more.screen)]) is on
    said = (await bare.press(bare.ann, table, controls.Hint())).screen.text
    assert ("**Hint:**" in said, "there is no Hint" in said) == (on, not on)


async def test_the_lobby_shows_them_and_settings_switches_them(bare):
    lobby = await bare.command(bare.ann, "new orion-trail")
    assert "**Suggestions:** on, until a second person joins" in lobby.screen.text
    assert "**Suggestions:** off" in (await bare.choose(bare.bob, lobby, "Join")).screen.text
    page = await bare.choose(bare.ann, lobby, "Settings")
    for label in ("Options", "Suggestions: off", "Back"):
        page = await bare.choose(bare.ann, page, label)
    assert "**Suggestions:** on\n" in (await bare.choose(bare.cat, lobby, "Join")).screen.text


async def test_a_game_keeps_its_own_when_somebody_leaves(bare):
    await start(bare, bare.bob)
    await bare.choose(bare.bob, await bare.command(bare.bob, "leave"), "Leave")
    assert (await bare.table()).table.people == [bare.ann.user]
    assert await suggestions(bare) is False


def test_a_table_stored_without_the_option_has_them():
    assert msgspec.json.decode(b'{"seats": 4}', type=Terms).suggestions is True


@pytest.mark.parametrize(("given", "on"), [({}, False), ({"suggestions": True}, True)])
async def test_a_rematch_keeps_a_choice_and_otherwise_counts_its_people(bare, given, on):
    table = await start(bare, **given)
    while (await bare.table()).match.due:
        await bare.play(bare.ann)
    for person in (bare.ann, bare.bob):
        await bare.press(person, table, controls.Rematch())
    await bare.press(bare.ann, (await bare.table()).address, controls.Start())
    assert await suggestions(bare) is on


async def test_a_league_has_none_whatever_the_server_prefers(bare):
    await bare.command(bare.mo, "server defaults star-truck", suggestions=True)
    notice = await bare.command(bare.mo, "league open", game="star-truck", name="Cup", rounds=1)
    for person in (bare.ann, bare.bob):
        await bare.choose(person, notice, "Join")
    await bare.choose(bare.mo, notice, "Start")
    (thread,) = await bare.host.store.channels_in_use(GUILD)
    assert await suggestions(bare, at=thread) is False

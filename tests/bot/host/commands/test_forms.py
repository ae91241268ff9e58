"""Commands run from buttons: forms, the desk and the guided game's way out."""

import re

import pytest

from bot.games import TITLES
from bot.host.minister.powers.catalogue import powers_of
from bot.host.tables.table import Status
from tests.bot.host.cast import credits, everything, heard, post_with, seat_three, skip
from tests.support.world import components, labels, primaries, text


def offered(message):
    return {o["value"] for c in components(message) for o in c.get("options", ())}


@pytest.mark.parametrize("game", TITLES)
async def test_every_power_has_a_form_on_the_desk(world, game):
    cast = await seat_three(world, game)
    desk = await world.slash(cast.mo, "minister desk")
    powers = powers_of([TITLES[game]]).values()
    usable = {f"/form minister {p.name}" for p in powers if Status.PLAYING in p.statuses}
    usable -= {"/form minister answer", "/form minister resume"}  # nothing is paused
    assert offered(desk) == usable
    (menu,) = (c for c in components(desk) if "options" in c)
    await skip(world, 2)
    for value in usable:
        shown = await cast.mo.select(desk, [value], custom_id=menu["custom_id"])
        assert 1 <= len(shown.modal["components"]) <= 5
    await world.slash(cast.mo, "minister end", reason="Enough")
    assert "/form minister verdict" in offered(await world.slash(cast.mo, "minister desk"))


async def test_powers_in_sequence_from_the_desk(world):
    cast = await seat_three(world)
    before = await credits(world, 1)

    async def use(label, **answers):
        desk = await world.slash(cast.mo, "minister desk")
        return text(await world.fill(cast.mo, desk, label, reason="Fair play", **answers))

    stored = everything(world)
    assert "“lots” is not a whole number" in await use("Grant", player="Bob", amount="lots")
    assert "must be from" in await use("Grant", player="Bob", amount="-5")
    assert everything(world) == stored
    assert "Done." in await use("Grant", player="Bob", amount="1,200")
    assert await credits(world, 1) == before + 1200
    assert "Done." in await use("Play-turn")
    assert "Done." in await use("Seat replace", player="Bob", person=cast.zed)
    await world.press(cast.zed, post_with(world, "Take the seat"), "Take")
    elsewhere = world.guild.create_text_channel("elsewhere")
    assert "Done." in await use("Table move", channel=elsewhere)
    assert cast.zed.id in (await world.table(elsewhere)).table.people


async def test_a_form_checks_authority_like_its_command(world):
    cast = await seat_three(world)
    more = await world.press(cast.ann, await world.slash(cast.ann, "hand"), "More")
    desk = await world.press(cast.ann, more, "Minister's desk")
    assert "/form minister seat inspect" not in offered(desk)
    asked = await world.fill(cast.ann, desk, "Fine", player="Bob", amount="5", reason="Why not")
    assert "They have been asked" in text(asked)
    others = await world.press(cast.bob, await world.slash(cast.bob, "hand"), "More")
    assert "Minister's desk" not in labels(others)


async def test_preferences_and_a_dispute_need_no_command(world):
    cast = await seat_three(world)
    more = await world.press(cast.bob, await world.slash(cast.bob, "hand"), "More")
    prefs = await world.press(cast.bob, more, "Preferences")
    prefs = await world.fill(
        cast.bob, prefs, "Change", time_zone="Tokyo", quiet_hours="23-7", hands_by_dm="false"
    )
    assert re.search(r"Asia/Tokyo.*23:00 to 07:00.*by DM:\*\* no", text(prefs), re.DOTALL)
    assert "prose" in text(await world.pick(cast.bob, prefs, "prose"))
    entries = await world.press(cast.bob, more, "Call the Minister")
    await world.fill(cast.bob, entries, "Give a reason", reason="@everyone look")
    assert "Reason: “@\u200beveryone look”" in heard(world)


async def test_a_command_that_a_message_names_can_be_tapped(world):
    ann = world.member("Ann")
    for _ in range(2):
        said = (await world.press(ann, await world.slash(ann, "help"), "For players")).content
        assert re.search(r"</games:\d+> lists your tables", said)
        assert "`/new` opens" in said, "a group is no command"
        await world.restart()  # which sends no commands, and must ask for their ids


@pytest.mark.parametrize("game", TITLES.values(), ids=TITLES)
async def test_the_guided_game_answers_commands_and_ends_by_opening_a_real_one(world, game):
    ann = world.member("Ann")
    await world.press(ann, await world.slash(ann, "help"), f"Learn {game.presenter.title}")
    assert "Log, page 1" in text(await world.slash(ann, "log"))
    assert "Sprocket" in text(await world.slash(ann, "board", style="prose"))
    panel = await world.slash(ann, "hand")
    while suggested := primaries(panel):
        panel = await world.press(ann, panel, suggested[0]["label"])
    assert "`/new`" in text(panel)
    assert not re.search("[0-9a-f]{64}", text(panel))
    await world.press(ann, panel, "Open a real table")
    assert "Join" in labels(world.last_post())

"""Short hashes, ready-made orders, and forms that open with the present values."""

import re
from hashlib import sha256

import pytest

from tests.bot.host.cast import begin, everything, heard, skip, verified
from tests.support.world import RADIO_GROUP, components, labels, shown_in, text

WHOLE_HASH = re.compile(r"\b[0-9a-f]{64}\b")


async def test_the_channel_has_the_start_of_each_hash_and_a_button_has_the_whole(world):
    ann, bob = world.members("Ann", "Bob")
    lobby = await world.open("star-truck", ann, bob, start=False, rounds=1)
    seed = (await world.table()).table.setup.seed
    early = text(await world.press(bob, lobby, "Fair dice"))
    assert seed not in early
    await world.press(ann, lobby, "Start")
    await skip(world, 100)
    await world.restart()
    details = await world.press(bob, world.last_post(), "Details")
    late = text(await world.press(bob, details, "Fair dice"))
    commitment, final = sha256(bytes.fromhex(seed)).hexdigest(), (await world.table()).match.hash
    assert await verified(world, ann) == (commitment[:32], final[:32])
    assert WHOLE_HASH.findall(early) == [commitment]
    assert WHOLE_HASH.findall(late) == [commitment, seed, final]
    assert re.findall(r"\b[0-9a-f]{32,}\b", heard(world)) == [commitment[:32], final[:32]]


@pytest.mark.parametrize(
    ("game", "styles"),
    [
        ("star-truck", ["Captain", "Courier", "Hauler", "Smuggler"]),
        ("orion-trail", ["Pilot", "Wagon master", "Settler", "Trailblazer"]),
    ],
)
async def test_a_style_takes_one_press_and_is_shown_in_force(world, game, styles):
    ann, bob = world.members("Ann", "Bob")
    await begin(world, game, ann, bob, overlap=True)
    await world.slash(ann, "minister pause", reason="So that no order plays yet")
    page = await world.slash(bob, "orders")
    assert f"In force: **{styles[0]}**" in text(page)
    for style in reversed(styles):
        page = await world.press(bob, page, style)
        await world.restart()
        assert f"In force: **{style}**" in text(page)
        assert labels(page) == [*(s for s in styles if s != style), "All orders…", "Back"]
    assert not (await world.table()).table.seats[1].orders
    page = await world.press(bob, page, "All orders")
    await world.pick(bob, page, "Never")
    assert "In force: **your own orders**" in text(await world.slash(bob, "orders"))


@pytest.mark.parametrize(("game", "style"), [("star-truck", "Hauler"), ("orion-trail", "Settler")])
async def test_a_style_plays_a_whole_shift_unasked(world, game, style):
    ann, bob = world.members("Ann", "Bob")
    await begin(world, game, ann, bob, overlap=True)
    await world.press(bob, await world.slash(bob, "orders"), style)
    assert await world.due([ann, bob]) == [ann]


async def opened(who, message, label):
    (control,) = (c for c in components(message) if c.get("label", "").startswith(label))
    return await who.click(message, custom_id=control["custom_id"])


async def test_the_preferences_form_opens_with_what_is_set(world):
    ann = world.member("Ann")
    prefs = await world.slash(ann, "prefs", time_zone="Tokyo", quiet_hours="23-7", reminders=2)
    modal = (await opened(ann, prefs, "Change")).modal
    assert shown_in(modal) == {
        "time_zone": "Asia/Tokyo",
        "quiet_hours": "23:00–07:00",
        "ping": "channel",
        "reminders": "2",
        "hands_by_dm": "true",
    }
    assert [label["component"]["type"] for label in modal["components"][2:]] == [RADIO_GROUP] * 3
    changed = await world.fill(ann, prefs, "Change", quiet_hours="22:00–07:00", reminders="0")
    assert re.search(r"Asia/Tokyo.*22:00 to 07:00.*a turn:\*\* 0", text(changed), re.DOTALL)


async def test_a_form_sent_back_unchanged_undoes_nothing_that_was_set_meanwhile(world):
    ann = world.member("Ann")
    form = await opened(ann, await world.slash(ann, "prefs"), "Change")
    await world.slash(ann, "prefs", time_zone="Tokyo", ping="dm")
    await world.restart()
    stored = everything(world)
    answer = await ann.submit_modal(form, shown_in(form.modal))
    assert "Asia/Tokyo" in text(answer.response)
    assert "Saved" not in text(answer.response)
    assert everything(world) == stored


async def test_a_lobbys_name_is_in_its_form(world):
    ann = world.member("Ann")
    lobby = await world.open("star-truck", ann, start=False)
    await world.slash(ann, "lobby name", name="Friday freight")
    settings = await world.press(ann, lobby, "Settings")
    assert "**Language:** English" in text(settings)
    assert shown_in((await opened(ann, settings, "Name it")).modal) == {"name": "Friday freight"}

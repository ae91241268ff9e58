"""A Minister with no stake: each shift's briefing, the pick of a decree, and the last record."""

import re

import pytest
from msgspec.structs import replace

from engine.star_truck.events import CallOpened
from engine.star_truck.expansions.contracts.rules import ContractClosed
from engine.star_truck.expansions.saved import Contract
from render.host.minister.decrees import offer
from render.host.tables.scene import Scene
from tests.bot.host.cast import rows, seat_three, skip
from tests.engine.star_truck.table import Table
from tests.render.star_truck.games import PACK
from tests.render.star_truck.scenes import NAMES, PRESENTER
from tests.support.limits import words_of
from tests.support.world import components, labels, text


async def presided(world, game="star-truck", dms=True, **options):
    ann, bob = world.members("Ann", "Bob")
    mo = world.member("Mo", manage_messages=True)
    if not dms:
        world.close_dms(mo)
    options = {"contracts": True, "rounds": 12} | options if game == "star-truck" else options
    lobby = await world.slash(mo, f"new {game}", play=False, seats=2, **options)
    for player in (ann, bob):
        await world.press(player, lobby, "Join")
    while not (await world.table()).round_of(None):
        await skip(world)
    return ann, bob, mo


def briefings(world, who):
    return [dm for dm in world.dms(who) if "Briefing" in text(dm)]


def channel(world):
    return "\n".join(map(text, world.posts()))


async def test_one_press_picks_a_decree_and_the_game_stays_rated(world):
    _, _, mo = await presided(world)
    (briefing,) = briefings(world, mo)
    assert "or the petitions count as votes" in text(briefing)
    assert re.search(r"Ann \*\*[\d,]+\*\*", text(briefing))
    assert "Pick a decree" not in channel(world)
    first = labels(briefing)[0]
    assert "is out" in text(await world.press(mo.user, briefing, first))
    assert "Mo, for the Ministry,** issued a decree" in text(world.last_post())
    assert "▪️" not in text(world.last_post()), "a decree moves nothing on the map"
    assert [labels(each) for each in briefings(world, mo)] == [[]]
    await skip(world)
    assert len(briefings(world, mo)) == 2
    await skip(world, 100)
    assert rows(world, "SELECT DISTINCT rated FROM results") == [(1,)]


async def test_the_menu_picks_a_decree_with_a_line_for_the_bulletin(world):
    _, _, mo = await presided(world)
    (briefing,) = briefings(world, mo)
    (menu,) = (c for c in components(briefing) if "options" in c)
    form = await mo.user.select(
        briefing, [menu["options"][1]["value"]], custom_id=menu["custom_id"]
    )
    await mo.user.submit_modal(form, {"line": "Mind the comets"})
    assert re.search("issued a decree.*Mind the comets", text(world.last_post()), re.DOTALL)


@pytest.mark.parametrize("overlap", [True, False])
async def test_nobody_waits_and_the_last_briefing_has_nothing_to_pick(world, overlap):
    _, _, mo = await presided(world, overlap=overlap)
    while (await world.table()).match.due:
        await skip(world)
    assert ["Pick a decree" in text(each) for each in briefings(world, mo)] == [True, True, False]
    assert "The record of conduct" in text(world.dms(mo)[-1])
    assert "record of conduct" not in channel(world)


async def test_petitions_reach_the_minister_alone(world):
    ann, _, mo = await presided(world)
    (briefing,) = briefings(world, mo)
    await world.slash(ann, "truck contract vote", decree="2")
    asked = "**Ann** petitioned for it"
    assert asked not in text(briefing)
    refreshed = await world.press(mo.user, briefing, "Refresh")
    assert [asked in entry for entry in text(refreshed).split("\n- ")[1:]] == [False, True, False]
    assert asked in text(await world.slash(mo, "minister desk"))
    other = world.member("Max", manage_messages=True)
    assert "Briefing" not in text(await world.slash(other, "minister desk"))
    assert "petitioned" not in channel(world)
    await world.slash(other, "minister office take")
    assert "Briefings are for" in text(await world.press(mo.user, refreshed, "Refresh"))


async def test_without_dms_the_channel_only_points_to_the_desk(world):
    ann, _, mo = await presided(world, dms=False)
    (call,) = (post for post in world.posts() if "on your desk" in text(post))
    assert text(call) == f"<@{mo.id}>, there is something to read on your desk."
    assert "Briefing" not in text(await world.press(ann, call, "Minister's desk"))
    desk = await world.press(mo, call, "Minister's desk")
    assert "is out" in text(await world.press(mo, desk, labels(desk)[0]))


async def test_a_playing_minister_is_told_nothing(world):
    cast = await seat_three(world, contracts=True, overlap=True, rounds=12)
    (label, *_) = await world.suggest(cast.mo, "minister decree", "decree")
    assert await world.suggest(cast.ann, "minister decree", "decree") == {}
    assert "votes pick" in text(await world.slash(cast.ann, "minister decree", decree=label))
    for who in (cast.ann, cast.mo):
        assert "Briefing" not in text(await world.slash(who, "minister desk"))
    await skip(world, 100)
    heard = channel(world) + "".join(map(text, [*world.dms(cast.ann), *world.dms(cast.mo)]))
    assert not re.search("Briefing|Pick a decree|your desk|record of conduct", heard)


@pytest.mark.parametrize(
    ("game", "options", "dms"), [("star-truck", {"contracts": False}, 1), ("orion-trail", {}, 0)]
)
async def test_a_game_without_decrees_has_no_briefing(world, game, options, dms):
    _, _, mo = await presided(world, game, **options)
    await skip(world, 200)
    assert ["record of conduct" in text(dm) for dm in world.dms(mo)] == [True] * dms


async def test_a_tie_puts_the_verdict_on_the_record(world):
    _, _, mo = await presided(world)
    await world.slash(mo, "minister end", reason="Closing time")
    record = world.dms(mo)[-1]
    assert sorted(labels(record)) == ["Ann wins", "Bob wins", "Table"]
    assert "Bob wins" in labels(await world.slash(mo, "minister desk"))
    await world.fill(mo.user, record, "Bob wins", reason="Cleaner hands")
    assert "**Bob** wins, by the Minister's verdict" in text(world.last_post())
    assert sum("record of conduct" in text(dm) for dm in world.dms(mo)) == 1


def test_the_record_adds_up_each_captains_calls_and_failed_charters():
    failed = Contract(0, 1, 1, 300, 8, carriers=(1,), holder=1)
    events = [
        CallOpened(0, 1, 0, 60, -60), CallOpened(0, 1, 0, 40, -40), CallOpened(0, 2, 0, 50, 120),
        ContractClosed(failed, 200),
        ContractClosed(replace(failed, carriers=(), completed=(2,), holder=2)),
    ]  # fmt: skip
    assert PRESENTER.dealings(Table(3).view(None), events, NAMES) == [
        "Hindered Bob (100). Helped Cy (120).",
        "Failed 1 charter.",
        "",
    ]


def test_a_pack_without_votes_leaves_the_pick_to_the_dice():
    pack = replace(PACK, contracts=replace(PACK.contracts, decrees_voted=False))
    scene = Scene(PRESENTER, pack, NAMES, 1, None, [], [], str, 0, 0, [], None)
    assert "or the dice will" in words_of(offer(scene, [], {}))

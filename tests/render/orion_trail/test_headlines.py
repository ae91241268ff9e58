"""The channel's digest, a seat's recap and the moments at the end."""

import pytest

from engine.game import Remove, RoundBegan
from engine.orion_trail.actions import Boost, Buy, Choose, Fly, Keep, Reroll, Stop, Trade
from engine.orion_trail.events import Arrived
from engine.orion_trail.stock import Resource
from render.escaping import Names
from render.orion_trail.presenter import OrionTrailPresenter
from tests.engine.orion_trail.table import FLU, GAME, PACK, ROCKS, STALL, Table
from tests.render.orion_trail.games import Ears

SHOW, NAMES = OrionTrailPresenter(), Names(["Ann", "Bo"])


def digest(table, new_leader=None):
    return SHOW.digest(PACK, Ears(None).hear(table.events), NAMES, new_leader)


def recap(table, *actions, seat=0):
    """Return what seat 0 is told of these actions."""
    ears, before = Ears(0), len(table.events)
    ears.hear(table.events)
    return SHOW.recap(PACK, ears.hear(table.do(*actions, seat=seat).events[before:]), NAMES, 0)


@pytest.mark.parametrize("overlap", [False, True])
def test_the_digest_gives_each_flight_a_line_in_card_order_and_then_the_best_event(overlap):
    table = Table({1: ROCKS}, at=0, stock=(3, 1, 1, 4), rolls=[1, 6], overlap=overlap)
    table.put(1, position=27).do(Choose(12), seat=1)
    table.do(Choose(7), Buy(Resource.FUEL), Boost(), Fly(), Reroll(), Stop())
    assert digest(table) == [
        "Ann: 1 step with Crew G" if overlap else "Ann flew to step 1 with Crew G.",
        "**Bo reached Orion 1st!**",
        "Ann at Rocks: +9 money.",
    ]


def test_the_digest_tells_of_a_restart():
    table = Table({2: FLU}, stock=(1, 0, 1, 0), rolls=[1]).put(1, position=9).reveal(7)
    assert digest(table)[0] == "**Ann lost the last settler**, and started again."


@pytest.mark.parametrize(("at", "told"), [(1, True), (26, False)])
def test_the_digest_names_a_new_leader_until_a_ship_arrives(at, told):
    table = Table(at=at, overlap=True).do(Choose(12), Stop(), seat=1).do(Choose(2), Fly())
    assert ("**Ann takes the lead.**" in digest(table, 0)) == told
    assert "**Ann takes the lead.**" not in digest(table)


def test_a_ship_that_has_left_does_not_lead_the_race():
    table = Table(at=9, hands=((6, 7), (2, 3), (11, 12))).do(Remove(0), seat=None)
    assert GAME.race(table.state) == (0, 1, 1)


@pytest.mark.parametrize("overlap", [False, True])
def test_a_recap_tells_what_came_of_a_press_once(overlap):
    table = Table({2: FLU}, stock=(3, 1, 1, 0), rolls=[1], overlap=overlap).put(1, position=9)
    table.do(Choose(12), seat=1).do(Choose(7))
    assert recap(table, Fly()) == []  # the panel shows the roll
    assert recap(table, Keep()) == ["**Flu: −1 settler.**"]
    table.do(Stop())
    assert recap(table, Stop(), seat=1) == (
        ["Crew A joined your crew.", "Bo flew to step 10."] if overlap else []
    )


@pytest.mark.parametrize("overlap", [False, True])
def test_a_whole_flight_is_told_from_its_card_to_its_last_step(overlap):
    table = Table({2: STALL, 3: ROCKS}, at=0, stock=(3, 0, 1, 6), rolls=[4, 1, 1], overlap=overlap)
    table.put(1, position=9).do(Choose(12), seat=1)
    flight = Choose(7), Buy(Resource.FUEL, 2), Boost(), Fly(), Fly(), Trade(), Fly(), Reroll()
    assert recap(table, *flight, Stop())[:3] == [
        "You played Crew G. You bought 2 fuel for 2. You boosted for 1 fuel.",
        "Step 1, Clear space. Step 2, Stall. You traded 2 money for 1 supply.",
        "**Step 3, Rocks, rerolled for 1 fuel: −2 supplies.**",
    ]


def test_a_reroll_to_the_same_face_is_told():
    table = Table({2: FLU}, stock=(3, 2, 1, 0), rolls=[1, 1]).reveal(7).do(Fly())
    assert recap(table, Reroll()) == ["You rerolled for 1 fuel."]


def test_the_press_that_settles_a_round_still_tells_its_result():
    table = Table({4: ROCKS}, rolls=[6], overlap=True).do(Choose(12), Stop(), seat=1)
    table.do(Choose(7), Fly())
    assert recap(table, Fly()) == [
        "Step 4, Rocks: +9 money. Crew A joined your crew.",
        "Bo flew to step 2.",
    ]


def test_the_moments_find_a_comeback_or_else_a_finish_in_one_round():
    race = [RoundBegan(2, (1, 3)), RoundBegan(3, (2, 9)), Arrived(0, 1, 20)]
    assert SHOW.moments(PACK, [*race, RoundBegan(4, (28, 27)), Arrived(1, 2, 20)], NAMES) == [
        "Ann was 7 steps behind in round 3, and still arrived first."
    ]
    assert SHOW.moments(PACK, [*race, Arrived(1, 2, 20)], NAMES) == [
        "Ann beat Bo to Orion in the same round, by a lower crew card."
    ]

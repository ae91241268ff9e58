"""The channel's digest, a seat's recap and the moments at the end."""

import pytest

from engine.game import RoundBegan
from engine.orion_trail.actions import Boost, Buy, Choose, Fly, Keep, Reroll, Stop
from engine.orion_trail.events import Arrived
from engine.orion_trail.stock import Resource
from render.orion_trail.presenter import OrionTrailPresenter
from render.text import Names
from tests.engine.orion_trail.table import FLU, PACK, ROCKS, Table

SHOW, NAMES = OrionTrailPresenter(), Names(["Ann", "Bo"])


def digest(table):
    return SHOW.digest(PACK, [event for event in table.events if event.audience is None], NAMES)


def recap(table, *actions, seat=0):
    """Return what seat 0 is told of these actions."""
    table.events = []
    table.do(*actions, seat=seat)
    return SHOW.recap(PACK, [e for e in table.events if e.audience in (None, 0)], NAMES, 0)


@pytest.mark.parametrize("overlap", [False, True])
def test_the_digest_gives_each_flight_a_line_in_card_order_and_then_the_best_event(overlap):
    table = Table({1: ROCKS}, at=0, stock=(3, 1, 1, 4), rolls=[1, 6], overlap=overlap)
    table.put(1, position=27).do(Choose(12), seat=1)
    table.do(Choose(7), Buy(Resource.FUEL), Boost(), Fly(), Reroll(), Stop())
    assert digest(table) == [
        "Ann: 1 step with Crew G",
        "**Bo reached Orion 1st!**",
        "Ann at Rocks: +9 money.",
    ]


def test_the_digest_tells_of_a_restart():
    table = Table({2: FLU}, stock=(1, 0, 1, 0), rolls=[1]).put(1, position=9).reveal(7)
    assert digest(table)[0] == "**Ann lost the last settler**, and started again."


@pytest.mark.parametrize(("rival_at", "takes"), [(0, False), (1, True), (2, True), (3, False)])
def test_the_digest_says_when_the_lead_changes(rival_at, takes):
    table = Table(overlap=True).put(1, position=rival_at).do(Choose(12), Stop(), seat=1)
    table.do(Choose(7), Fly(), Fly())
    assert ("**Ann takes the lead.**" in digest(table)) == takes


@pytest.mark.parametrize("overlap", [False, True])
def test_a_recap_tells_what_came_of_a_press_once(overlap):
    table = Table({2: FLU}, stock=(3, 1, 1, 0), rolls=[1], overlap=overlap).put(1, position=9)
    table.do(Choose(12), seat=1).do(Choose(7))
    assert recap(table, Fly()) == []  # the panel shows the roll
    assert recap(table, Keep()) == ["**Flu: −1 settler.**"]
    table.do(Stop())
    assert recap(table, Stop(), seat=1) == (
        ["Crew A joined your crew.", "Bo flew 1 step."] if overlap else []
    )


def test_a_reroll_to_the_same_face_is_told():
    table = Table({2: FLU}, stock=(3, 2, 1, 0), rolls=[1, 1]).reveal(7).do(Fly())
    assert recap(table, Reroll()) == ["You rerolled for 1 fuel."]


def test_the_press_that_settles_a_round_still_tells_its_result():
    table = Table({4: ROCKS}, rolls=[6], overlap=True).do(Choose(12), Stop(), seat=1)
    table.do(Choose(7), Fly())
    assert recap(table, Fly()) == [
        "**Rocks: +9 money.**",
        "Crew A joined your crew.",
        "Bo flew 1 step.",
    ]


def test_the_moments_find_a_comeback_or_else_a_finish_in_one_round():
    race = [RoundBegan(2, (1, 3)), RoundBegan(3, (2, 9)), Arrived(0, 1, 20)]
    assert SHOW.moments(PACK, [*race, RoundBegan(4, (28, 27)), Arrived(1, 2, 20)], NAMES) == [
        "Ann was 7 steps behind in round 3, and still arrived first."
    ]
    assert SHOW.moments(PACK, [*race, Arrived(1, 2, 20)], NAMES) == [
        "Ann beat Bo to Orion in the same round, by a lower crew card."
    ]

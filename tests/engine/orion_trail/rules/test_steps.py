"""Effects that add steps to a move, or end it."""

import pytest
from msgspec.structs import replace

from engine.orion_trail.actions import Choose, Fly, Keep, Reroll, Stop
from engine.orion_trail.events import Befell, Charted, Rolled
from engine.orion_trail.orders.instructions import MOST_STEPS, Orders
from engine.orion_trail.pack import Effect, Result
from engine.orion_trail.state import Step
from tests.engine.orion_trail.table import BETA, CLEAR, GAME, GAMMA, PACK, ROCKS, Table

RAPIDS = replace(PACK.events[0], bad=Effect(stop=True), good=Effect(steps=2))
SWIFT = replace(PACK, events=(RAPIDS, *PACK.events[1:]))


def table(rocks, **more):
    """Seat 0 holds a captain of speed 2, who matches the rocks, and an engineer of speed 3."""
    more = {"hands": ((2, 7), (11, 12)), "pack": SWIFT} | more
    return Table(dict.fromkeys(rocks, ROCKS), **more)


def fly_out(at_table):
    while Fly() in at_table.view().legal:
        at_table.do(Fly())
    return at_table


def test_extra_steps_lengthen_the_move_and_leave_the_speed_of_its_rolls():
    flown = fly_out(table([2, 4], rolls=[2, 2]).reveal(2))
    assert flown.ship.position == 7
    assert [roll.result for roll in flown.told(Rolled)] == [Result.GOOD] * 2
    assert [befell.steps for befell in flown.told(Befell)] == [2, 2]


def test_extra_steps_are_optional_and_last_one_move():
    flown = table([2], rolls=[2, 4]).reveal(2).do(Stop())
    flown.do(flown.view().legal[0])
    assert flown.ship.position == 2
    assert flown.view(1).steps_left == 2  # Crew K has speed 3, and has flown one step


def test_extra_steps_go_no_further_than_orion():
    assert table([27], at=26, rolls=[2]).reveal(2).told(Befell)[0].steps == 0


def test_a_stop_ends_the_move():
    flown = table([2], rolls=[1, 4]).reveal(7)
    assert (flown.ship.position, flown.state.seat) == (2, 1)
    assert flown.told(Befell)[0].steps == -2


@pytest.mark.parametrize(
    ("at", "face", "asked"), [(1, 1, True), (1, 3, True), (1, 6, False), (26, 3, False)]
)
def test_a_reroll_is_offered_when_it_could_give_more_steps(at, face, asked):
    flown = table([at + 1], at=at, stock=(3, 1, 1, 0), rolls=[face]).reveal(7).do(Fly())
    assert (flown.view().legal == (Keep(), Reroll())) == asked


def test_an_order_for_full_speed_takes_the_extra_steps():
    flown = table([2, 4], rolls=[2, 2]).reveal(2).do(Fly(), Fly(), Fly(), Fly())
    orders = Orders(every_turn=True, steps=MOST_STEPS)
    assert (flown.state.moved, flown.state.step) == (MOST_STEPS, Step.UNDER_WAY)
    assert GAME.follow(flown.view(), orders).action == Fly()


def test_a_secret_flight_past_two_stations_sees_the_legs_that_are_then_laid():
    flown = table([6], at=5, rolls=[6] * 5, overlap=True)
    state = flown.state
    state.trail, state.stations = state.trail[:8], [GAMMA, BETA]
    state.deck = [*[CLEAR] * 10, *[ROCKS] * 4]
    seen = fly_out(flown.do(Choose(7))).view().trail
    flown.do(Choose(12), Stop(), seat=1)
    assert (seen[14], seen[21]) == (BETA, GAMMA)
    assert state.trail == seen
    assert [leg.leg for leg in flown.told(Charted)] == [2, 3]

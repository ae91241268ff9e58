"""When a roll may be rerolled, under each rules version."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.orion_trail.actions import Fly, Keep, Reroll
from engine.orion_trail.orders.instructions import Orders
from engine.orion_trail.state import Step
from engine.orion_trail.stock import Stock
from tests.engine.orion_trail.table import BANG, FLU, GAME, STALL, Table


def rolled(event, stock, *rolls, version=2):
    table = Table({2: event}, stock=stock, rolls=rolls)
    table.state.rules_version = version
    return table.reveal(7).do(Fly())


def test_a_good_roll_may_be_rerolled_for_a_neutral_result_that_offers_more():
    table = rolled(STALL, (3, 1, 1, 5), 6, 4)
    assert table.view().legal == (Keep(), Reroll())
    assert (table.do(Reroll()).state.step, table.ship.stock) == (Step.OFFER, Stock(3, 0, 1, 5))


def test_version_1_keeps_every_good_roll_and_asks_about_every_other():
    assert rolled(STALL, (3, 1, 1, 5), 6, version=1).state.step is Step.UNDER_WAY
    assert rolled(BANG, (3, 1, 1, 5), 1, version=1).state.step is Step.ROLLED


@pytest.mark.parametrize(
    ("event", "stock", "roll", "asked"),
    [
        (STALL, (3, 1, 1, 1), 6, False),
        (STALL, (3, 1, 5, 5), 6, False),
        (STALL, (3, 0, 1, 5), 6, False),
        (FLU, (3, 1, 1, 0), 4, False),
        (FLU, (2, 1, 1, 0), 4, True),
        (FLU, (1, 1, 1, 0), 1, True),
    ],
    ids=["no money", "no room", "no fuel", "full of settlers", "room for one", "the last one"],
)
def test_the_question_is_skipped_only_if_nothing_could_be_better(event, stock, roll, asked):
    assert (rolled(event, stock, roll).state.step is Step.ROLLED) == asked


def test_a_good_roll_that_is_worth_less_is_rerolled_with_fuel_that_has_no_other_use():
    table = Table({27: STALL}, at=26, stock=(3, 3, 1, 5), rolls=[6]).reveal(7).do(Fly())
    view = table.view()
    assert GAME.captains["expert"](view, Random(0)) == Reroll()
    assert GAME.stand_in(view) == GAME.follow(view, replace(Orders(), every_turn=True)).action
    assert GAME.stand_in(view) == Reroll()

"""Docking odds, the choice of a square, and the guess at how long a game has to run."""

from itertools import product
from random import Random

import pytest

from engine.star_truck.computers import navigation
from engine.star_truck.state import Ending, Step
from tests.engine.star_truck.table import PACK, PLANETS, Table

NAMES = PACK.board.names


def rolled(table, one, other):
    table.turn.step = Step.HELM
    table.play(0, "roll", one, other)
    return table.view(0)


@pytest.mark.parametrize(
    ("distance", "in_36"), [(0, 18), (1, 18), (2, 18), (4, 17), (7, 12), (12, 1), (13, 0)]
)
def test_odds_on_an_open_board(distance, in_36):
    assert navigation.dock_odds(distance) == pytest.approx(in_36 / 36)


def test_docking_takes_two_turns_from_beside_a_planet_and_more_from_afar():
    turns = navigation.TURNS_TO_DOCK
    assert turns[1] == turns[2] == pytest.approx(2)
    assert 2 < turns[7] < turns[12] < turns[22]


def test_trucks_in_the_way_cut_the_odds():
    table = Table(3).lay(0, "C1").lay(1, "B1").lay(2, "A2")
    assert navigation.odds_of_docking(table.view(0), ["Ash"]) == 0
    table.lay(2, "F6")  # the way round is four steps, which a roll of two cannot take
    assert navigation.odds_of_docking(table.view(0), ["Ash"]) == pytest.approx(17 / 36)


def test_odds_from_another_square_free_the_one_that_is_left():
    view = Table().view(0)
    assert navigation.odds_of_docking(view, ["Ash"], NAMES.index("B1")) == pytest.approx(1 / 2)


@pytest.mark.parametrize("seed", range(25))
def test_odds_equal_the_share_of_the_36_rolls_on_which_the_rules_allow_docking(seed):
    whim = Random(seed)
    table = Table(4, dock_limit=2).lay(0, parked=whim.choice([0, 2]))
    squares = whim.sample(list(PLANETS.values()), 1)
    squares += whim.sample([name for name in NAMES if name not in squares], 3)
    for seat, square in enumerate(squares):
        table.lay(seat, square)
    planets = whim.sample(list(PLANETS), 2)
    view = table.view(0)
    docks = 0
    for one, other in product(range(1, 7), repeat=2):
        table.turn.step, table.turn.roll = Step.MOVE, one + other
        docks += any(f"move {PLANETS[planet]}" in table.legal(0) for planet in planets)
    assert navigation.odds_of_docking(view, planets) == pytest.approx(docks / 36)
    assert navigation.can_dock(view, planets) == bool(docks)


def test_one_fee_pays_the_next_dock_charge():
    view = Table().lay(0, cargo=["Gold", "Bricks", "Mail"], credits=0).view(0)
    assert navigation.landing(view, "Birch").pay == 950
    assert navigation.payable(view) == {"Birch": 950}


@pytest.mark.parametrize("doomed", ["Gold", "Ice", "Tea"])
def test_a_planet_that_would_lose_a_cargo_is_not_payable(doomed):
    view = Table().lay(0, cargo=["Mail", doomed, "Socks"], credits=100).view(0)
    assert [job.cargo for job in navigation.landing(view, "Birch").lost] == [doomed]
    assert navigation.payable(view) == {"Ash": 120}


def test_toward_docks_if_it_can_and_otherwise_waits_alongside():
    assert NAMES[navigation.toward(rolled(Table(), 1, 2), "Birch")] == "C2"
    square = navigation.toward(rolled(Table(), 2, 2), "Birch")
    assert PACK.board.distance(square, PACK.square_of["Birch"]) == 1


def test_toward_never_lands_where_a_cargo_would_be_lost():
    view = rolled(Table().lay(0, cargo=["Ice"]), 1, 2)
    assert NAMES[navigation.toward(view, "Birch")] != "C2"


def best_target(view):
    return navigation._best_target(view, navigation.payable(view), navigation.reachable(view))


def test_the_best_target_is_the_richest_delivery_in_reach():
    view = rolled(Table().lay(0, cargo=["Mail", "Crate 3", "Crate 2"]), 3, 4)
    assert best_target(view) == "Fir"
    assert NAMES[navigation.best_square(view)] == "F3"


@pytest.mark.parametrize(("parked", "target"), [(1, "Hazel"), (3, "Gum")])
def test_a_planet_where_a_rival_has_settled_is_no_target(parked, target):
    table = Table().lay(0, "D6", ["Crate 7", "Crate 6"]).lay(1, parked=parked)
    assert best_target(rolled(table, 1, 1)) == target


@pytest.mark.parametrize(
    ("options", "rounds"),
    [
        ({}, 20),
        ({"rounds": 7}, 7),
        ({"wealth": 2500}, 4),
        ({"wealth": 1_000_000, "rounds": 30}, 30),
        ({"deck_passes": 1}, 16),
        ({"deck_passes": 2}, 30),
        ({"deck_passes": 2, "rounds": 9}, 9),
        ({"time_limit": 3600}, 20),
    ],
)
def test_rounds_ahead_follow_the_nearest_limit(options, rounds):
    assert navigation.rounds_ahead(Table(**options).view(0)) == rounds


def test_a_rival_near_the_wealth_limit_shortens_the_game():
    table = Table(wealth=9000)
    assert navigation.rounds_ahead(table.view(0)) > 20
    assert navigation.rounds_ahead(table.lay(1, credits=8700).view(0)) == 2


def test_one_round_is_ahead_once_a_limit_is_reached():
    table = Table(time_limit=3600)
    table.state.ending = Ending.TIME
    assert navigation.rounds_ahead(table.view(0)) == 1

from random import Random

import pytest

from engine.star_truck.actions import Refusal
from engine.star_truck.board import Board
from engine.star_truck.events import Delivered, Lost, Obstacle, Stayed
from engine.star_truck.state import Step
from tests.engine.star_truck.table import Table


def rolled(table, *faces):
    table.turn.step = Step.HELM
    table.play(0, "roll", *faces)
    return {move.removeprefix("move ") for move in table.legal(0)}


def walk(width, height, start, steps, blocked):
    """Follow the rules a step at a time, on coordinates and with no bit tricks."""
    ends = {divmod(start, width)}
    for _ in range(steps):
        ends = {
            (r, c)
            for row, column in ends
            for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
            if 0 <= r < height and 0 <= c < width and r * width + c not in blocked
        }
    return sorted(r * width + c for r, c in ends)


@pytest.mark.parametrize(("width", "height"), [(4, 4), (4, 10), (8, 6), (12, 12)])
def test_reachable_squares_equal_a_brute_force_walk(width, height):
    board, whim = Board(width, height), Random(width * height)
    for _ in range(200):
        start, *blocked = whim.sample(range(width * height), whim.randint(1, 8))
        roll = whim.randint(2, 12)
        assert board.reachable(start, roll, blocked) == walk(width, height, start, roll, blocked)


def test_sectors_are_the_four_quarters():
    board = Board(12, 12)
    assert [board.sector(board.squares[s]) for s in ("F6", "G6", "F7", "G7")] == [0, 1, 2, 3]


def test_the_whole_count_is_used_rank_and_file_with_backtracking():
    assert rolled(Table(), 1, 1) == {"A1", "C1", "B2", "A3"}
    assert rolled(Table(), 1, 2) == {"B1", "A2", "D1", "C2", "B3", "A4"}


def test_a_truck_blocks_its_square_and_the_way_through_it():
    table = Table().lay(1, at="B1")
    assert rolled(table, 1, 2) == {"A2", "C2", "B3", "A4"}
    assert table.refusal(0, "move B1") is Refusal.SQUARE_TAKEN
    assert table.refusal(0, "move D1") is Refusal.WAY_BLOCKED
    assert table.refusal(0, "move Z9") is Refusal.NO_SUCH_NAME


def test_an_empty_planet_can_be_flown_over():
    assert "D2" in rolled(Table().lay(0, at="B2"), 1, 1)


def test_moving_is_optional_but_only_before_the_roll():
    table = Table().lay(0, at="B1")
    assert table.legal(0)[:2] == ["roll", "stay"]
    assert table.refusal(0, "move B2") is Refusal.WRONG_STEP
    table.play(0, "roll", 3, 4)
    assert table.refusal(0, "stay") is table.refusal(0, "roll") is Refusal.WRONG_STEP


def test_a_truck_with_no_free_neighbour_stays_unasked():
    table = Table(3).lay(1, at="B1").lay(2, at="A2")
    table.draw("Duchess")
    assert (table.told(Stayed), table.waiting) == ([Stayed(0, 0, True)], (1, Step.MINISTRY))


def test_a_boxed_in_truck_cannot_roll_in_open_space():
    table = Table(3).lay(0, at="F1").lay(1, at="E1").lay(2, at="F2")
    assert table.refusal(0, "roll") is Refusal.BOXED_IN


def test_a_move_with_one_possible_end_is_made_unasked():
    table = Table(4).lay(1, at="A2").lay(2, at="B2").lay(3, at="C1")
    rolled(table, 1, 2)
    assert (table.where(0), table.waiting) == ("B1", (1, Step.MINISTRY))


def test_docking_hands_in_every_job_for_the_planet_charge_before_fee():
    table = Table().lay(0, cargo=["Bricks", "Socks", "Mail"])
    table.fly("C2", 1, 2)
    assert table.ledger() == [(None, 0, 100), (0, None, 50), (None, 0, 300)]
    assert (table.hold(0), table[0].deliveries, table[0].credits) == (["Socks"], 2, 2350)
    assert [event.audience for event in table.told(Delivered)] == [None, None]


def test_jobs_are_handed_in_in_the_order_that_pays_most():
    table = Table().lay(0, credits=0, permits=(), cargo=["Gold", "Bricks", "Mail"])
    table.fly("C2", 1, 2)
    assert table[0].credits == 950


def test_a_job_for_this_planet_needs_a_new_landing():
    table = Table().lay(0, cargo=["Socks"])
    table.idle(2)
    assert table.hold(0) == ["Socks"]
    table.fly("A1", 1, 1)
    assert table[0].credits == 2120


@pytest.mark.parametrize(
    ("fields", "card", "obstacle"),
    [
        ({}, "Ice", Obstacle.PERMIT),
        ({}, "Tea", Obstacle.MEMBERS_ONLY),
        ({"member": True}, "Robots", Obstacle.MEMBERS_DENIED),
        ({"credits": 49}, "Gold", Obstacle.DOCK_CHARGE),
        ({"credits": 0, "permits": ("NW", "Cold")}, "Ice", Obstacle.DOCK_CHARGE),
    ],
)
def test_a_job_that_fails_at_the_dock_is_lost_unpaid(fields, card, obstacle):
    table = Table().lay(0, cargo=[card], **fields)
    table.fly("C2", 1, 2)
    assert [lost.obstacle for lost in table.told(Lost)] == [obstacle]
    assert (table.ledger(), table.hold(0), table.waiting) == ([], [], (1, Step.MINISTRY))


@pytest.mark.parametrize(("move", "credits"), [("sell NW", 900), ("forfeit", 50)])
def test_selling_to_pay_a_dock_charge_is_optional(move, credits):
    table = Table().lay(0, credits=50, cargo=["Gold"])
    table.fly("C2", 1, 2)
    assert table.legal(0) == ["forfeit", "sell NW"]
    table.play(0, move)
    assert (table[0].credits, table.hold(0), table.waiting) == (credits, [], (1, Step.MINISTRY))


def test_parking_is_legal_for_ever_by_default():
    table = Table()
    table.idle(36)
    table.draw("Duchess")
    assert table.legal(0) == ["roll", "stay"]


def test_the_dock_limit_forces_a_move_to_another_square():
    table = Table(dock_limit=2).lay(1, at="F5")
    table.idle(4)
    table.draw("Duchess", 1, 1)
    assert table.legal(0) == ["move C1", "move B2", "move A3"]
    assert table.refusal(0, "move A1") is Refusal.MUST_LEAVE
    table.play(0, "move B2")
    assert table[0].parked == 0


def test_the_dock_limit_spares_a_truck_that_is_boxed_in():
    table = Table(3, dock_limit=1).lay(0, parked=5).lay(1, at="B1").lay(2, at="A2")
    table.draw("Duchess")
    assert (table.where(0), table.waiting) == ("A1", (1, Step.MINISTRY))

import pytest
from msgspec.structs import replace

from engine.star_truck.actions import Refusal
from engine.star_truck.expansions.pirates.rules import (
    OwnRaiderMoved,
    Raided,
    RaiderMoved,
    RaidRefusal,
)
from engine.star_truck.expansions.pirates.table import Pirates, Raider
from engine.star_truck.expansions.saved import Hunt
from engine.star_truck.state import Step
from tests.engine.star_truck.table import PACK, Table

SQUARES = PACK.board.squares


def haunted(at, seats=2, **options):
    table = Table(seats, pirates=True, **options)
    table.haunt(at)
    return table


def raided(credits=2000, **options):
    """Seat 0 is stopped while landing on Birch, where its Mail is bound."""
    table = haunted("C3", **options).lay(0, cargo=["Mail", "Crate 7"], credits=credits)
    table.fly("C2", 1, 2)
    return table


def test_the_raider_appears_in_the_middle_and_waits_for_cargo():
    table = Table(pirates=True)
    table.idle(2)
    assert table.told(RaiderMoved) == [RaiderMoved(0, SQUARES["D4"])]
    table.idle(2)
    assert table.told(RaiderMoved) == []


@pytest.mark.parametrize(
    ("first", "second", "prey", "square"),
    [
        ({"cargo": ["Mail"]}, {"cargo": ["Gold", "Ice"]}, 1, "E4"),
        ({"cargo": ["Mail"]}, {"cargo": ["Gold"], "credits": 2001}, 1, "E4"),
        ({"cargo": ["Mail"]}, {"cargo": ["Gold"]}, 0, "D1"),
    ],
)
def test_each_round_it_flies_toward_the_fullest_hold(first, second, prey, square):
    table = haunted("D3").lay(0, **first).lay(1, **second)
    table.haunt("D3")
    table.lay(1, at="E6").idle(2)
    assert table.told(RaiderMoved) == [RaiderMoved(0, SQUARES[square], prey)]


def test_it_never_shares_a_square_with_a_planet_or_a_truck_of_its_own_accord():
    table = haunted("C1").lay(0, cargo=["Mail"]).lay(1, at="B1")
    table.idle(2)
    assert table.told(RaiderMoved) == []


def test_it_blocks_nobody_and_leaves_empty_trucks_alone():
    table = haunted("B1").lay(1, at="A2")
    table.fly("B1", 1, 2)
    assert (table.where(0), table.waiting) == ("B1", (1, Step.MINISTRY))


def test_only_where_a_move_ends_matters():
    table = haunted("B1").lay(0, cargo=["Mail"])
    assert table.refusal(0, "fight") is RaidRefusal.NO_RAID
    table.fly("C2", 1, 2)
    assert table[0].deliveries == 1


def test_a_raid_comes_before_the_dock_and_must_be_answered_by_its_victim():
    table = raided()
    assert (table.legal(0), table[0].deliveries) == (["pay-toll", "run", "fight"], 0)
    assert table.refusal(1, "run") is Refusal.NOT_YOUR_TURN
    assert table.refusal(0, "sell NW") is Refusal.WRONG_STEP
    assert table.refusal(None, "tow 0 F1") is Refusal.CANNOT_TOW


def test_paying_costs_a_toll_for_each_cargo_and_the_landing_goes_on():
    table = raided()
    table.play(0, "pay-toll")
    assert (table.ledger(), table.hold(0)) == ([(0, None, 80), (None, 0, 100)], ["Crate 7"])


def test_a_penniless_victim_can_still_run_and_keeps_everything():
    table = raided(credits=79)
    assert table.refusal(0, "pay-toll") is Refusal.TOO_POOR
    table.play(0, "run")
    assert (table.where(0), table.hold(0), table[0].credits) == ("C1", ["Mail", "Crate 7"], 79)
    assert table.waiting == (1, Step.MINISTRY)


def test_a_lost_fight_costs_the_best_cargo_and_the_rest_docks():
    table = raided()
    table.play(0, "fight", 3)
    assert (table.hold(0), table[0].credits) == ([], 2100)


def test_a_won_fight_pays_the_bounty_and_the_next_raider_comes_next_round():
    table = raided()
    table.play(0, "fight", 4)
    assert (table.hold(0), table[0].credits) == (["Crate 7"], 2250)
    assert table.view(None).extras.hunt.at is None
    table.idle()
    assert table.told(RaiderMoved) == [RaiderMoved(1, SQUARES["D4"])]


def test_firepower_adds_to_the_die():
    table = raided(upgrades=True)
    table.state.extras.fittings[0] = ("Shield",)
    table.play(0, "fight", 2)
    assert table[0].credits == 2250


def test_a_one_always_loses():
    table = raided(upgrades=True)
    table.pack = replace(table.pack, pirates=Pirates(2, 1, (Raider("Tim", 1, 2, 100),)))
    table.state.extras.fittings[0] = ("Shield",)
    table.play(0, "fight", 1)
    assert table.hold(0) == []


def test_staying_within_reach_is_raided_and_is_no_landing():
    table = haunted("B1").lay(0, cargo=["Socks"])
    table.idle()
    table.play(0, "pay-toll")
    assert (table.hold(0), table.waiting) == (["Socks"], (1, Step.MINISTRY))


def test_a_truck_that_cannot_move_is_spared():
    grounded = haunted("B1").lay(0, cargo=["Mail"])
    grounded.draw("Breakdown")
    boxed_in = haunted("B1", 3).lay(0, cargo=["Mail"]).lay(1, at="B1").lay(2, at="A2")
    boxed_in.draw("Duchess")
    assert grounded.waiting == boxed_in.waiting == (1, Step.MINISTRY)


def test_no_cargo_is_traded_away_under_the_raiders_nose():
    table = raided(deals=True)
    table.play(1, "propose 0 10 '' '' '' '' 7 0")
    table.play(0, "accept-offer 1")
    table.play(0, "fight", 1)
    assert (table.hold(1), table[1].credits) == ([], 2000)


def test_in_shifts_each_captain_has_a_raider_which_moves_before_each_of_their_turns():
    table = Table(pirates=True, overlap=True).lay(0, cargo=["Mail"]).lay(1, cargo=["Gold"])
    table.idle(seat=0)
    assert table.told(OwnRaiderMoved) == [OwnRaiderMoved(0, 0, SQUARES["D4"], appeared=True)]
    table.idle(seat=0)
    assert table.told(OwnRaiderMoved) == [OwnRaiderMoved(0, 0, SQUARES["D2"])]
    assert [table.view(seat).extras.hunt.at for seat in (0, 1, None)] == [SQUARES["D2"], None, None]
    table.fly("D3", 2, 3, seat=1)
    assert not table.told(Raided)


def test_in_shifts_a_raid_stops_only_its_victim_and_a_win_clears_only_their_raider():
    table = Table(pirates=True, overlap=True, shift=1).lay(0, cargo=["Mail"]).lay(1, cargo=["Gold"])
    table.haunt("B1", seat=0)
    table.haunt("F5", seat=1)
    table.idle(seat=0)
    assert "draw" in table.legal(1)
    table.idle(seat=1)
    table.play(0, "fight", 6)
    assert [table.view(seat).extras.hunt for seat in (0, 1)] == [Hunt(None, 1), Hunt(SQUARES["F5"])]
    assert table.legal(1) == ["pay-toll", "run", "fight"]

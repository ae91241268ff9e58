"""Rush jobs, bulky loads and contraband, when they meet an expansion."""

import msgspec
import pytest

from engine.star_truck.expansions.deals.actions import DealRefusal
from engine.star_truck.expansions.deals.events import Closure, OfferClosed
from engine.star_truck.pack import Pack
from tests.engine.star_truck.expansions.test_play import decides, rolled
from tests.engine.star_truck.table import CARDS, DATA, TABLES, Table

CATCHES = {
    "Gold": {"rush": 3, "late": 200, "dock": 0},
    "Bricks": {"bays": 4},
    "Crate 0": {"bays": 3},
    "Crate 1": {"fine": 150},
}
JOBS = [job | CATCHES.get(job["cargo"], {}) for job in DATA["work_orders"]]
PACK = msgspec.convert(DATA | TABLES | {"work_orders": JOBS}, Pack)
GOLD, BRICKS = CARDS["Gold"], CARDS["Bricks"]


def sell(table, seat, card):
    table.play(seat, f"propose {1 - seat} -10 {card} '' '' '' '' 0")
    return table


def test_a_bulky_load_needs_its_bays_and_an_offer_does_not_probe_for_them():
    table = Table(pack=PACK, deals=True).lay(0, cargo=["Bricks"]).lay(1, cargo=["Crate 0"])
    assert sell(table, 0, BRICKS).refusal(1, "accept-offer 1") is DealRefusal.NO_ROOM_FOR_CARGO
    table.play(1, f"propose 0 0 {CARDS['Crate 0']} '' {BRICKS} '' '' 1")
    table.play(0, "accept-offer 2")
    assert (table.hold(0), table.hold(1)) == (["Crate 0"], ["Bricks"])


def test_a_deal_falls_through_if_its_maker_has_since_run_out_of_bays():
    table = Table(pack=PACK, deals=True).lay(1, cargo=["Bricks"])
    sell(table, 1, BRICKS).play(0, f"propose 1 5 '' '' {BRICKS} '' '' 1")
    table.lay(0, cargo=["Crate 0"]).play(1, "accept-offer 2")
    assert {closed.why for closed in table.told(OfferClosed)} == {Closure.FELL_THROUGH}
    assert table.hold(1) == ["Bricks"]


def test_cargo_that_is_asked_for_unseen_never_has_a_catch():
    table = Table(pack=PACK, deals=True).lay(1, cargo=["Gold", "Crate 1", "Bricks"])
    table.play(0, "propose 1 50 '' '' '' '' 1 0")
    assert table.refusal(1, "accept-offer 1") is DealRefusal.NOTHING_BOUND_FOR
    table.lay(1, holds=7, cargo=["Mail"]).play(1, "accept-offer 1")
    assert table.hold(0) == ["Mail"]


def with_rush(**options):
    table = Table(pack=PACK, **options)
    table.draw("Gold")
    table.play(0, "accept")
    return table


def test_a_rush_job_changes_hands_with_its_clock_and_its_penalty():
    table = with_rush(deals=True)
    table.idle()
    assert sell(table, 0, GOLD).view(1).extras.shown[GOLD].rush == 2
    assert decides(table.lay(1, permits=PACK.permits[:6])) == "decline-offer 1"
    table.play(1, "accept-offer 1")
    table.idle(3)
    assert (table[0].credits, table[1].credits, table.hold(1)) == (2010, 1790, [])


def test_a_rush_job_that_is_stolen_costs_no_penalty():
    table = with_rush(pirates=True)
    table.haunt("B2")
    table.fly("B2", 1, 1)
    table.play(0, "fight", 1)
    table.idle(6)
    assert (table[0].credits, table.hold(0), table.state.clocks) == (2000, [], {})


@pytest.mark.parametrize(("turns_spent", "nudges"), [(2, True), (0, False)])
def test_the_last_turn_of_a_rush_job_is_worth_a_dear_nudge(turns_spent, nudges):
    jets = {"slots": 1, "fittings": [{"name": "Jets", "price": 0, "nudge": 800}]}
    table = Table(
        pack=msgspec.convert(msgspec.to_builtins(PACK) | {"upgrades": jets}, Pack), upgrades=True
    )
    table.lay(0, cargo=["Gold"]).play(0, "fit Jets")
    table.state.clocks[GOLD] = turns_spent
    assert (decides(rolled(table, 1, 1)) == "nudge 1") is nudges

import pytest

from engine.star_truck.actions import Refusal
from engine.star_truck.events import Drew
from engine.star_truck.expansions.upgrades.rules import UpgradeRefusal
from engine.star_truck.state import Step
from tests.engine.star_truck.table import Table


def fitted(*names, **fields):
    table = Table(upgrades=True)
    for name in names:
        table.play(0, f"fit {name}")
    return table.lay(0, **fields)


def test_a_fitting_is_paid_for_public_and_no_part_of_wealth():
    table = fitted("Jets")
    assert (table.ledger(), table[0].wealth) == ([(0, None, 200)], 2050)
    assert table.view(None).extras.fittings == {0: ("Jets",)}


@pytest.mark.parametrize(
    ("names", "fields", "move", "refusal"),
    [
        ((), {"at": "B1"}, "fit Jets", Refusal.NOT_DOCKED),
        ((), {"credits": 199}, "fit Jets", Refusal.TOO_POOR),
        ((), {}, "fit Wings", Refusal.NO_SUCH_NAME),
        (("Jets",), {}, "fit Jets", UpgradeRefusal.ALREADY_FITTED),
        (("Jets", "Rack", "Pass"), {}, "fit Shield", UpgradeRefusal.NO_FREE_MOUNT),
        (("Jets",), {}, "nudge 1", Refusal.WRONG_STEP),
    ],
)
def test_refusals(names, fields, move, refusal):
    table = fitted(*names, **fields)
    assert table.refusal(0, move) is refusal
    assert move not in table.legal(0)


def test_fittings_are_bought_on_your_own_turn_before_the_card():
    table = fitted()
    assert table.refusal(1, "fit Rack") is Refusal.NOT_YOUR_TURN
    table.draw("Mail")
    assert table.refusal(0, "fit Rack") is Refusal.WRONG_STEP


def test_a_nudge_changes_the_roll_by_one_once_for_a_price():
    table = fitted("Jets", cargo=["Mail"])
    table.draw("Duchess")
    table.play(0, "roll", 1, 1)
    assert table.refusal(0, "move C2") is Refusal.OUT_OF_REACH
    assert table.refusal(0, "nudge 2") is UpgradeRefusal.ONLY_BY_ONE
    table.play(0, "nudge 1")
    assert table.ledger() == [(0, None, 30)]
    assert table.refusal(0, "nudge -1") is UpgradeRefusal.ALREADY_NUDGED
    table.play(0, "move C2")
    assert table[0].deliveries == 1
    table.idle()
    table.draw("Duchess")
    table.play(0, "roll", 1, 1)
    assert "nudge -1" in table.legal(0)


@pytest.mark.parametrize(
    ("names", "refusal"), [((), UpgradeRefusal.CANNOT_NUDGE), (("Jets",), Refusal.TOO_POOR)]
)
def test_a_nudge_needs_the_fitting_and_the_credits(names, refusal):
    table = fitted(*names, credits=29)
    table.draw("Mice")
    table.play(0, "roll", 1, 1)
    assert table.refusal(0, "nudge 1") is refusal


def test_a_seventh_hold_takes_a_seventh_cargo_and_no_eighth():
    table = fitted("Rack", cargo=[f"Crate {n}" for n in range(6)])
    table.draw("Mail")
    table.play(0, "accept")
    table.idle(2)
    table.draw("Gold")
    assert (len(table.hold(0)), table.waiting) == (7, (0, Step.HELM))


@pytest.mark.parametrize(
    ("card", "shielded", "credits"),
    [("Breakdown", True, 1900), ("Duchess", False, 2080), ("Ticket", False, 1600)],
)
def test_shields_stop_only_harmful_cards_of_their_kinds(card, shielded, credits):
    table = fitted("Shield")
    table.draw(card)
    assert [drew.shielded for drew in table.told(Drew)] == [shielded]
    assert (table[0].credits, table.waiting) == (credits, (0, Step.HELM))


def test_cheaper_docking_is_shown_in_the_hold_and_charged_at_the_dock():
    table = fitted("Pass", credits=150, cargo=["Gold"])
    assert [job.dock for job in table.view(0).cargo.values()] == [150]
    table.fly("C2", 1, 2)
    assert table.ledger() == [(0, None, 150), (None, 0, 900)]

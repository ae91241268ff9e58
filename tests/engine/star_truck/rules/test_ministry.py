import pytest

from engine.star_truck.actions import Refusal
from engine.star_truck.events import Lost, Obstacle, PaidBill
from engine.star_truck.state import Step
from tests.engine.star_truck.table import CARDS, Table

FIVE = ("NW", "NE", "SW", "SE", "Cold")


def test_permits_cost_500_and_sell_for_250():
    table = Table()
    table.play(0, "buy Cold")
    table.play(0, "buy SE")
    assert (table[0].credits, table[0].permits) == (1000, ("NW", "SE", "Cold"))
    table.play(0, "sell NW")
    assert (table[0].credits, table[0].permits) == (1250, ("SE", "Cold"))
    assert table.waiting == (0, Step.MINISTRY)


def test_the_last_500_credits_buy_a_permit_in_open_space():
    table = Table().lay(0, at="B1", credits=500)
    table.play(0, "buy Cold")
    assert (table[0].credits, table[0].permits) == (0, ("NW", "Cold"))


@pytest.mark.parametrize(
    ("fields", "move", "refusal"),
    [
        ({"credits": 499}, "buy Cold", Refusal.TOO_POOR),
        ({}, "buy NW", Refusal.PERMIT_HELD),
        ({}, "buy Fishing", Refusal.NO_SUCH_NAME),
        ({"permits": (*FIVE, "Live")}, "buy Hazmat", Refusal.MINISTRY_CARDS_FULL),
        ({"permits": FIVE, "member": True}, "buy Hazmat", Refusal.MINISTRY_CARDS_FULL),
        ({}, "sell Cold", Refusal.PERMIT_NOT_HELD),
        ({"member": True}, "sell union", Refusal.PERMIT_NOT_HELD),
        ({}, "abandon 0", Refusal.NOT_ABOARD),
        ({"at": "B1", "cargo": ["Mail"]}, "abandon 0", Refusal.NOT_DOCKED),
    ],
)
def test_refusals(fields, move, refusal):
    table = Table().lay(0, **fields)
    assert table.refusal(0, move) is refusal
    assert move not in table.legal(0)


def test_only_the_current_captain_may_trade():
    assert Table().refusal(1, "buy Cold") is Refusal.NOT_YOUR_TURN


def test_the_ministry_closes_once_the_card_is_seen():
    table = Table().lay(0, cargo=["Socks"])
    table.draw("Mail")
    for following in ("accept", "roll"):
        for move in ("buy Cold", "sell NW", f"abandon {CARDS['Socks']}"):
            assert table.refusal(0, move) is Refusal.WRONG_STEP
        table.play(0, following, *((1, 2) if following == "roll" else ()))
    assert table.refusal(0, "buy Cold") is Refusal.WRONG_STEP


def test_a_docked_captain_may_abandon_cargo_in_public():
    table = Table().lay(0, cargo=["Mail", "Gold"])
    (lost,) = table.play(0, f"abandon {CARDS['Gold']}")
    assert (type(lost), lost.obstacle, lost.audience) == (Lost, Obstacle.ABANDONED, None)
    assert (table.hold(0), table.state.discards) == (["Mail"], [CARDS["Gold"]])


def test_a_bill_is_covered_by_permits_of_the_captains_choice():
    table = Table().lay(0, credits=0, permits=("NW", "NE", "Cold"))
    table.draw("Ticket")
    assert table.legal(0) == ["sell NW", "sell NE", "sell Cold"]
    assert table.refusal(0, "roll") is Refusal.WRONG_STEP
    table.play(0, "sell Cold")
    assert table.waiting == (0, Step.BILL)
    table.play(0, "sell NW")
    assert (table[0].credits, table[0].permits, table.waiting) == (200, ("NE",), (0, Step.HELM))


def test_no_question_is_asked_when_every_permit_must_go():
    table = Table().lay(0, credits=0, permits=("NW", "NE"))
    table.draw("Ticket")
    assert (table[0].credits, table[0].permits, table.waiting) == (200, (), (0, Step.HELM))


def test_what_cannot_be_paid_is_written_off_and_membership_is_kept():
    table = Table().lay(0, credits=10, member=True)
    table.draw("Ticket")
    assert table.told(PaidBill) == [PaidBill(0, 260, written_off=40)]
    assert (table[0].credits, table[0].member) == (0, True)

import pytest

from engine.star_truck.actions import Refusal
from engine.star_truck.expansions.investments.rules import StakeRefusal
from engine.star_truck.state import Step
from tests.engine.star_truck.table import Table


def invested(*planets, seats=2, **options):
    table = Table(seats, investments=True, **options)
    for planet in planets:
        table.play(0, f"invest {planet}")
    return table


def test_a_stake_counts_toward_wealth_at_what_it_sells_for():
    table = invested("Birch", "Gum", rounds=1)
    assert (table[0].credits, table[0].wealth) == (1400, 2050)
    table.play(0, "divest Gum")
    assert (table[0].credits, table.view(None).extras.stakes) == (1600, {"Birch": 0})
    table.idle(2)
    assert table.outcome.scores == (2050, 2250)


def test_a_stake_earns_from_every_dock_charge_paid_on_its_planet():
    table = invested("Birch").lay(1, at="B2", cargo=["Mail", "Bricks", "Gold"])
    table.idle()
    table.fly("C2", 1, 2)
    assert [line for line in table.ledger() if line[1] == 0] == [(None, 0, 100), (None, 0, 600)]
    assert table[1].credits == 2950


def test_the_dividend_follows_the_charge_that_was_really_paid():
    table = invested("Birch", upgrades=True).lay(0, cargo=["Gold"])
    table.play(0, "fit Pass")
    table.fly("C2", 1, 2)
    assert table.ledger() == [(0, None, 150), (None, 0, 900), (None, 0, 300)]


@pytest.mark.parametrize(
    ("held", "credits", "move", "refusal"),
    [
        ((), 299, "invest Gum", Refusal.TOO_POOR),
        ((), 300, "invest Oak", Refusal.NO_SUCH_NAME),
        ((), 300, "divest Gum", StakeRefusal.STAKE_NOT_HELD),
        (("Ash", "Elm"), 300, "invest Gum", StakeRefusal.TOO_MANY_STAKES),
    ],
)
def test_refusals(held, credits, move, refusal):
    table = invested(*held).lay(0, credits=credits)
    assert table.refusal(0, move) is refusal
    assert move not in table.legal(0)


def test_a_planet_has_one_stake_until_its_holder_leaves():
    table = invested("Birch", seats=3)
    table.idle()
    assert table.refusal(1, "invest Birch") is StakeRefusal.STAKE_TAKEN
    assert table.refusal(1, "divest Birch") is StakeRefusal.STAKE_NOT_HELD
    assert table.refusal(0, "divest Birch") is Refusal.NOT_YOUR_TURN
    table.rule("remove 0")
    assert (table[0].wealth, "invest Birch" in table.legal(1)) == (0, True)


def test_no_stake_is_bought_after_seeing_the_job():
    table = invested()
    table.draw("Gold")
    assert table.refusal(0, "invest Birch") is Refusal.WRONG_STEP


def test_a_bill_sells_the_newest_stake_before_any_permit():
    table = invested("Birch", "Gum").lay(0, credits=100)
    table.draw("Ticket")
    assert (table.state.extras.stakes, table[0].permits, table[0].credits) == (
        {"Birch": 0}, ("NW",), 0,
    )  # fmt: skip


def test_a_captain_with_only_a_stake_to_sell_is_still_asked():
    table = invested("Birch").lay(0, credits=0, permits=())
    table.idle(2)
    assert (table.waiting, table.legal(0)) == ((0, Step.MINISTRY), ["draw", "divest Birch"])


@pytest.mark.parametrize(("version", "dividend"), [(1, 0), (2, 40)])
def test_a_job_handed_in_while_another_waits_for_its_charge_pays_a_dividend(version, dividend):
    table = Table(investments=True).lay(0, cargo=["Crate 1", "Gold"], credits=20)
    table.state.rules_version, table.state.extras.stakes["Birch"] = version, 1
    table.fly("C2", 1, 2)
    assert (table.waiting, table[1].credits) == ((0, Step.DOCK), 2000 + dividend)

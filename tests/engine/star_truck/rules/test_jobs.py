import pytest

from engine.star_truck.actions import Refusal
from engine.star_truck.events import Drew, DuesCalled, Obstacle, Offered, Passed, Reshuffled
from engine.star_truck.state import Step
from tests.engine.star_truck.table import CARDS, Table

SIX = [f"Crate {n}" for n in range(6)]


def test_a_docked_captain_must_draw_and_only_once():
    table = Table()
    assert table.refusal(0, "roll") is table.refusal(0, "stay") is Refusal.MUST_DRAW
    table.draw("Duchess")
    assert table.refusal(0, "draw") is Refusal.WRONG_STEP


def test_nothing_is_drawn_in_open_space():
    assert Table().lay(0, at="B1").refusal(0, "draw") is Refusal.NOT_DOCKED


def test_landing_draws_nothing_and_staying_put_draws_again():
    table = Table()
    deck = list(table.state.deck)
    table.fly("C2", 1, 2)
    assert table.state.deck == deck
    table.idle(3)
    assert table.legal(0)[0] == "draw"


def test_a_work_order_is_accepted_or_rejected():
    table = Table()
    table.draw("Mail")
    assert table.legal(0) == ["accept", "reject"]
    assert table.refusal(1, "accept") is Refusal.NOT_YOUR_TURN
    table.play(0, "accept")
    table.idle()
    table.draw("Gold")
    table.play(1, "reject")
    assert (table.hold(0), table.hold(1), table.state.discards) == (["Mail"], [], [CARDS["Gold"]])


@pytest.mark.parametrize(
    ("union", "fields", "card", "obstacle"),
    [
        (True, {}, "Ice", Obstacle.PERMIT),
        (True, {"permits": ("NW", "Cold")}, "Ice", None),
        (True, {}, "Tea", Obstacle.MEMBERS_ONLY),
        (True, {"member": True}, "Tea", None),
        (True, {"member": True}, "Robots", Obstacle.MEMBERS_DENIED),
        (True, {}, "Robots", None),
        (True, {"member": True}, "Mail", None),
        (False, {}, "Tea", None),
        (False, {}, "Robots", None),
        (True, {"cargo": SIX[:5]}, "Mail", None),
        (True, {"cargo": SIX}, "Mail", Obstacle.HOLD_FULL),
    ],
)
def test_a_job_that_cannot_be_taken_is_discarded_with_its_reason(union, fields, card, obstacle):
    table = Table(union=union).lay(0, **fields)
    table.draw(card)
    assert [offered.obstacle for offered in table.told(Offered)] == [obstacle]
    assert table.waiting == (0, Step.HELM if obstacle else Step.OFFER)
    assert table.state.discards == ([CARDS[card]] if obstacle else [])


def test_rivals_learn_nothing_of_a_work_order():
    table = Table().lay(0, cargo=["Gold"])
    offered, passed = table.draw("Ice")
    assert (offered.audience, offered.missing, passed) == (0, ("Cold",), Passed(0))
    table.idle(2)
    table.draw("Mail")
    assert table.view(0).offer.cargo == "Mail"
    for other in (table.view(1), table.view(None)):
        assert (other.offer, other.cargo, other.trucks[0].cargoes) == (None, {}, 1)


def test_an_empty_deck_is_reshuffled_from_the_discards():
    table = Table()
    cards = table.state.discards = table.state.deck
    table.state.deck, size = [], len(cards)
    table.state.discards.remove(CARDS["Lotto"])
    table.play(0, "draw")
    assert (table.told(Reshuffled), len(table.state.deck)) == ([Reshuffled(1)], size - 2)


def test_play_goes_on_when_every_card_is_aboard_some_truck():
    table = Table()
    table.state.deck = []
    assert (table.play(0, "draw"), table.waiting) == ([], (0, Step.HELM))


@pytest.mark.parametrize(
    ("fields", "card", "faces", "credits"),
    [
        ({}, "Ticket", (), [1700, 2000, 2000]),
        ({"cargo": ["Mail", "Gold"]}, "Weighbridge", (), [1900, 2000, 2000]),
        ({}, "Leak", (), [1800, 2000, 2000]),
        ({"permits": ("Hazmat",)}, "Leak", (), [2000, 2000, 2000]),
        ({}, "Lotto", (1,), [2000, 2000, 2000]),
        ({}, "Lotto", (6,), [2500, 2000, 2000]),
        ({}, "Duchess", (), [2180, 2000, 2000]),
        ({}, "Mice", (), [2000, 2000, 2000]),
        ({}, "Birthday", (), [2080, 1960, 1960]),
        ({}, "Drinks", (), [1700, 2150, 2150]),
        ({"credits": 200, "permits": ()}, "Drinks", (), [0, 2150, 2050]),
    ],
)
def test_other_cards_are_public_and_settled_before_the_move(fields, card, faces, credits):
    table = Table(3).lay(0, **fields)
    table.turn.step = Step.MINISTRY
    table.draw(card, *faces)
    assert [captain.credits for captain in table.state.captains] == credits
    assert [(drew.card, drew.audience) for drew in table.told(Drew)] == [(CARDS[card], None)]
    assert (table.waiting, table.state.discards) == ((0, Step.HELM), [CARDS[card]])


def test_out_of_turn_a_captain_pays_only_what_their_credits_cover():
    table = Table().lay(1, credits=15)
    table.draw("Birthday")
    assert (table[0].credits, table[1].credits, table[1].permits) == (2015, 0, ("NW",))


def test_spoilage_takes_the_cargo_that_pays_least():
    table = Table().lay(0, cargo=["Gold", "Mail", "Bricks"])
    table.draw("Mice")
    assert table.hold(0) == ["Gold", "Bricks"]


def test_a_breakdown_costs_only_this_move_even_past_the_dock_limit():
    table = Table(dock_limit=1).lay(0, parked=1)
    table.draw("Breakdown")
    assert (table.where(0), table.waiting) == ("A1", (1, Step.MINISTRY))
    table.draw("Duchess")
    assert "roll" in table.legal(1)


@pytest.mark.parametrize(("join", "credits"), [(True, 1920), (False, 2000)])
def test_the_drawer_may_join_for_80_and_pays_no_dues(join, credits):
    table = Table()
    assert table.refusal(0, "union true") is Refusal.WRONG_STEP
    table.draw("Union")
    table.play(0, f"union {str(join).lower()}")
    assert (table[0].member, table[0].credits, table.waiting) == (join, credits, (0, Step.HELM))


@pytest.mark.parametrize(
    "fields", [{"credits": 79}, {"permits": ("NW", "NE", "SW", "SE", "Cold", "Live")}]
)
def test_joining_needs_the_fee_and_a_free_slot(fields):
    table = Table().lay(0, **fields)
    table.draw("Union")
    assert (table[0].member, table.waiting) == (False, (0, Step.HELM))


def test_members_pay_20_or_forfeit_and_nobody_is_interrupted():
    table = Table(4)
    for seat, credits in enumerate((2000, 20, 19, 2000)):
        table.lay(seat, member=True, credits=credits)
    table.play(3, "dues false")
    assert (table.view(3).pays_dues, table.events[0].audience) == (False, 3)
    table.draw("Union")
    assert table.told(DuesCalled) == [DuesCalled(paid=(0, 1), forfeited=(2, 3))]
    assert [(c.member, c.credits) for c in table.state.captains] == [
        (True, 1980), (True, 0), (False, 19), (False, 2000),
    ]  # fmt: skip
    assert table.waiting == (0, Step.HELM)


def test_a_drawer_who_forfeits_cannot_rejoin_on_the_same_card():
    table = Table().lay(0, member=True, pays_dues=False)
    table.draw("Union")
    assert (table[0].member, table.waiting) == (False, (0, Step.HELM))


def test_there_are_no_dues_to_choose_with_the_union_off():
    assert Table(union=False).refusal(0, "dues false") is Refusal.NO_UNION

import pytest

from engine.dice import Dice
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Obstacle, Offered, Ruled
from engine.star_truck.state import Step
from tests.engine.star_truck.table import CARDS, GAME, Table


def test_grants_and_fines_go_through_the_ledger_and_stop_at_zero():
    table = Table()
    table.rule("grant 1 300")
    assert table.ledger() == [(None, 1, 300)]
    table.rule("fine 1 5000")
    assert (table.ledger(), table.told(Ruled)) == ([(1, None, 2300)], [Ruled(1, -2300)])
    assert (table[1].credits, table[1].permits) == (0, ("NW",))


def test_permits_are_issued_and_revoked_without_payment():
    table = Table().lay(1, credits=0)
    table.rule("issue 1 Cold")
    table.rule("revoke 1 NW")
    assert (table[1].credits, table[1].permits) == (0, ("Cold",))


@pytest.mark.parametrize(
    ("ruling", "refusal"),
    [
        ("grant 0 0", Refusal.BAD_AMOUNT),
        ("grant 0 100001", Refusal.BAD_AMOUNT),
        ("fine 0 -5", Refusal.BAD_AMOUNT),
        ("grant -1 5", Refusal.SEAT_REMOVED),
        ("remove 2", Refusal.SEAT_REMOVED),
        ("issue 0 NW", Refusal.PERMIT_HELD),
        ("issue 0 Fishing", Refusal.NO_SUCH_NAME),
        ("issue 1 Hazmat", Refusal.MINISTRY_CARDS_FULL),
        ("revoke 0 Cold", Refusal.PERMIT_NOT_HELD),
        ("tow 0 F6", Refusal.SQUARE_TAKEN),
        ("tow 0 G1", Refusal.NO_SUCH_NAME),
        ("post Hats Oak 100 0 ''", Refusal.NO_SUCH_NAME),
        ("post Hats Ash 100 0 Fishing", Refusal.NO_SUCH_NAME),
        ("post Hats Ash 100 100 ''", Refusal.BAD_WORK_ORDER),
        ("post Hats Ash 100 -1 ''", Refusal.BAD_WORK_ORDER),
        ("post Hats Ash 10000 0 ''", Refusal.BAD_WORK_ORDER),
        ("post ' ' Ash 100 0 ''", Refusal.BAD_WORK_ORDER),
        (f"post {'x' * 33} Ash 100 0 ''", Refusal.BAD_WORK_ORDER),
    ],
)
def test_the_limits_still_hold(ruling, refusal):
    table = Table().lay(1, permits=("NW", "NE", "SW", "SE", "Cold"), member=True)
    assert table.refusal(None, ruling) is refusal


def test_a_grant_settles_an_open_bill():
    table = Table().lay(0, credits=100, permits=("NW", "NE"))
    table.draw("Ticket")
    table.rule("grant 0 200")
    assert (table[0].credits, table.waiting) == (0, (0, Step.HELM))


def test_a_fine_can_take_away_the_means_to_join():
    table = Table()
    table.draw("Union")
    table.rule("fine 0 1950")
    assert (table[0].member, table.waiting) == (False, (0, Step.HELM))


def test_revoking_a_permit_withdraws_the_offer_that_needs_it_and_says_why():
    table = Table().lay(0, permits=("NW", "Cold"))
    table.draw("Ice")
    table.rule("revoke 0 Cold")
    assert [(e.obstacle, e.missing) for e in table.told(Offered)] == [(Obstacle.PERMIT, ("Cold",))]
    assert (table.waiting, table.state.discards) == ((0, Step.HELM), [CARDS["Ice"]])


def test_a_tow_is_not_a_landing_and_waits_for_an_open_card():
    table = Table().lay(0, cargo=["Mail"])
    table.rule("tow 0 C2")
    assert (table.where(0), table.hold(0)) == ("C2", ["Mail"])
    table.draw("Gold")
    assert table.refusal(None, "tow 0 A1") is Refusal.CANNOT_TOW


def test_a_truck_boxed_in_after_its_roll_stays_and_does_not_dock():
    table = Table(3).lay(0, cargo=["Socks"]).lay(1, at="B1")
    table.draw("Duchess")
    table.play(0, "roll", 3, 3)
    table.rule("tow 2 A2")
    assert (table.hold(0), table.waiting) == (["Socks"], (1, Step.MINISTRY))


def test_a_posted_work_order_is_drawn_next_and_pays_like_any_other():
    table = Table()
    table.rule("post 'Top hats' Birch 700 70 NW")
    table.play(0, "draw")
    table.play(0, "accept")
    assert table.hold(0) == ["Top hats"]
    table.fly("C2", 1, 2)
    assert table[0].credits == 2630


def test_a_removed_seat_gives_up_its_cards_square_and_turn():
    table = Table(3, rounds=2).lay(0, cargo=["Gold"])
    table.draw("Mail")
    table.rule("remove 0")
    assert sorted(table.state.discards) == [CARDS["Mail"], CARDS["Gold"]]
    assert (table[0].square, table[0].wealth, table.waiting) == (None, 0, (1, Step.MINISTRY))
    assert table.refusal(0, "dues false") is Refusal.SEAT_REMOVED
    table.lay(2, credits=0, permits=("NW",)).rule("revoke 2 NW")
    table.rule("tow 2 B6")
    table.idle(4)
    assert table.outcome.places == (3, 1, 2)


def test_a_removed_rival_is_no_longer_owed_anything():
    table = Table(3).lay(0, credits=150, permits=("NW", "NE"))
    table.draw("Drinks")
    table.rule("remove 2")
    assert (table[0].credits, table[0].permits, table.waiting) == (0, ("NW", "NE"), (0, Step.HELM))


@pytest.mark.parametrize(("ruling", "ending"), [("remove 0", "last-seat"), ("close", "closed")])
def test_rulings_that_end_the_game_at_once(ruling, ending):
    table = Table().lay(1, credits=2001)
    table.draw("Mail")
    table.rule(ruling)
    assert (table.outcome.ending, table.outcome.places) == (ending, (2, 1))
    assert table.state.discards == [CARDS["Mail"]]


def test_a_rewind_reshuffles_only_the_deck():
    table = Table().lay(0, cargo=["Gold"])
    deck = list(table.state.deck)
    GAME.reshuffle(table.state, Dice(b"again"))
    assert table.state.deck != deck
    assert (sorted(table.state.deck), table.hold(0)) == (sorted(deck), ["Gold"])

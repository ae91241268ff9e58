import pytest

from engine.notation import write
from engine.star_truck.actions import Refusal
from engine.star_truck.expansions.deals.actions import DealRefusal, Propose
from engine.star_truck.expansions.deals.events import Closure, OfferClosed, OfferHeld, Share, Traded
from engine.star_truck.expansions.deals.tactics import snag
from engine.star_truck.state import Step
from tests.engine.star_truck.table import CARDS, GAME, PACK, Table

NW, NE, SW, SE, COLD = range(5)
BIRCH = list(PACK.square_of).index("Birch")
GOLD, ICE, MAIL = (CARDS["Gold"],), (CARDS["Ice"],), (CARDS["Mail"],)
SIX = [f"Crate {n}" for n in range(6)]


def offer(to, credits=0, **terms):
    return write(Propose(to, credits, **terms))


def closures(table):
    return [(event.seat, event.why) for event in table.told(OfferClosed)]


def selling_gold(seats=3):
    """Seat 1, whose turn it is not, has offered seat 0 a cargo for 400."""
    table = Table(seats, deals=True).lay(1, cargo=["Gold"])
    table.play(1, offer(0, -400, cargo=GOLD))
    return table


def test_an_offer_is_private_and_makes_nobody_wait():
    table = selling_gold()
    assert [event.audience for event in table.events] == [1, 0]
    assert (GAME.due(table.state), GAME.turn(table.state)) == ([0], 1)
    assert table.view(0).extras.shown[GOLD[0]].cargo == "Gold"
    for outsider in (2, None):
        assert (table.view(outsider).extras.offers, table.view(outsider).extras.shown) == ([], {})


def test_an_offer_does_not_stop_a_step_that_has_one_answer():
    table = Table(deals=True).lay(0, cargo=["Gold"]).lay(1, credits=400, permits=())
    table.play(0, offer(1, -400, cargo=GOLD))
    table.state.deck.append(table.state.deck.pop(table.state.deck.index(CARDS["Duchess"])))
    table.idle()
    assert table.waiting == (1, Step.HELM)


def test_a_deal_moves_everything_at_once_and_is_public_with_cargo_by_count():
    table = Table(3, deals=True).lay(1, cargo=["Ice"], permits=("NW", "Cold"))
    table.lay(2, cargo=["Mail", "Bricks"], permits=("NW", "SE"))
    table.play(1, offer(2, 70, cargo=ICE, permits=(COLD,), for_permits=(SE,), for_planets=(BIRCH,)))
    table.play(2, "accept-offer 3")
    assert (table.hold(1), table[1].permits, table[1].credits) == (["Bricks"], ("NW", "SE"), 1930)
    assert (table.hold(2), table[2].permits) == (["Mail", "Ice"], ("NW", "Cold"))
    assert table.ledger() == [(1, 2, 70)]
    assert table.told(Traded) == [Traded((Share(1, 70, ("Cold",), 1), Share(2, 0, ("SE",), 1)))]
    public = repr([event for event in table.events if event.audience is None])
    assert "Ice" not in public
    assert "Bricks" not in public


@pytest.mark.parametrize(
    ("mine", "theirs", "move", "refusal"),
    [
        ({}, {}, offer(0, 10, for_permits=(NW,)), DealRefusal.NO_SUCH_RIVAL),
        ({}, {}, offer(7, 10, for_permits=(NW,)), DealRefusal.NO_SUCH_RIVAL),
        ({}, {}, offer(1, 10), DealRefusal.ONE_SIDED),
        ({}, {}, offer(1, -10), DealRefusal.ONE_SIDED),
        ({}, {}, offer(1, 10000, for_planets=(0,)), DealRefusal.OFFER_TOO_BIG),
        ({}, {}, offer(1, 10, for_planets=(0, 1, 2, 3)), DealRefusal.OFFER_TOO_BIG),
        ({}, {}, offer(1, 10, for_planets=(-1,)), Refusal.NO_SUCH_NAME),
        ({}, {}, offer(1, -10, cargo=GOLD), Refusal.NOT_ABOARD),
        ({}, {}, offer(1, 10, for_cargo=GOLD), DealRefusal.UNSEEN_CARGO),
        ({}, {"cargo": ["Gold"]}, offer(1, 10, for_cargo=GOLD), DealRefusal.UNSEEN_CARGO),
        ({}, {}, offer(1, 10, for_planets=(0,), counters=4), DealRefusal.NO_SUCH_OFFER),
        ({}, {}, offer(1, 2001, for_planets=(0,)), DealRefusal.SHORT_OF_CREDITS),
        ({}, {}, offer(1, -10, permits=(SE,)), DealRefusal.SHORT_OF_PERMIT),
        ({}, {}, offer(1, -10, permits=(NW,)), DealRefusal.SECOND_PERMIT),
        (
            {},
            {"permits": ("NE", "SW", "SE", "Cold", "Live"), "member": True},
            offer(1, -10, permits=(NW,)),
            DealRefusal.NO_SLOT_FOR_PERMIT,
        ),
        (
            {"cargo": ["Gold"]},
            {"cargo": SIX},
            offer(1, -1, cargo=GOLD),
            DealRefusal.NO_ROOM_FOR_CARGO,
        ),
        ({"cargo": ["Ice"]}, {}, offer(1, -10, cargo=ICE), DealRefusal.CANNOT_CARRY),
    ],
)
def test_offers_that_are_refused(mine, theirs, move, refusal):
    assert Table(deals=True).lay(0, **mine).lay(1, **theirs).refusal(0, move) is refusal


def test_asking_by_planet_tells_the_maker_nothing_about_a_hold():
    table = Table(deals=True).lay(1, cargo=["Socks"])
    table.play(0, offer(1, 100, for_planets=(BIRCH,)))
    assert table.refusal(1, "accept-offer 1") is DealRefusal.NOTHING_BOUND_FOR


def test_only_its_two_captains_may_touch_an_offer_each_in_their_own_way():
    table = selling_gold()
    for seat, verb in ((1, "accept"), (2, "accept"), (1, "decline"), (0, "withdraw")):
        assert table.refusal(seat, f"{verb}-offer 1") is DealRefusal.NO_SUCH_OFFER


@pytest.mark.parametrize(
    ("seat", "move", "why"),
    [
        (0, "decline-offer 1", Closure.DECLINED),
        (1, "withdraw-offer 1", Closure.WITHDRAWN),
        (1, offer(0, -900, cargo=GOLD), Closure.WITHDRAWN),
        (None, "remove 1", Closure.VOID),
    ],
)
def test_a_closed_or_replaced_offer_cannot_be_accepted(seat, move, why):
    table = selling_gold()
    table.play(seat, move)
    assert closures(table) == [(1, why), (0, why)]
    assert table.refusal(0, "accept-offer 1") is DealRefusal.NO_SUCH_OFFER


def test_a_counter_replaces_the_offer_and_may_name_its_cargo():
    table = selling_gold()
    table.play(0, offer(1, 250, for_cargo=GOLD, counters=1))
    assert closures(table) == [(1, Closure.COUNTERED), (0, Closure.COUNTERED)]
    assert [each.number for each in table.view(0).extras.offers] == [4]
    table.play(1, "accept-offer 4")
    assert (table.hold(0), table[0].credits) == (["Gold"], 1750)


def test_an_offer_expires_after_the_next_round():
    table = selling_gold(2)
    table.idle(3)
    assert len(table.view(0).extras.offers) == 1
    table.idle()
    assert closures(table) == [(1, Closure.EXPIRED), (0, Closure.EXPIRED)]


def test_an_offer_lapses_when_its_cargo_is_delivered():
    table = selling_gold(2).lay(1, at="B2")
    table.idle()
    table.fly("C2", 1, 2)
    assert closures(table) == [(1, Closure.VOID), (0, Closure.VOID)]


def test_offers_are_rationed_by_the_round():
    table = selling_gold(2)
    for price in (1, 2):
        table.play(1, offer(0, -price, cargo=GOLD))
    assert table.refusal(1, offer(0, -3, cargo=GOLD)) is DealRefusal.NO_OFFERS_LEFT
    table.idle(2)
    assert table.view(1).extras.offers_left == 3


def test_acceptance_checks_the_limits_again():
    table = selling_gold().lay(0, cargo=SIX)
    assert table.refusal(0, "accept-offer 1") is DealRefusal.NO_ROOM_FOR_CARGO


def test_a_permit_cannot_be_had_between_seeing_a_job_and_answering_it():
    table = Table(deals=True).lay(1, permits=("Cold",))
    table.play(1, offer(0, -300, permits=(COLD,)))
    table.draw("Mail")
    table.play(0, "accept-offer 1")
    assert (table[0].permits, len(table.told(OfferHeld))) == (("NW",), 2)
    assert table.refusal(1, "withdraw-offer 1") is DealRefusal.ALREADY_ACCEPTED
    assert table.refusal(1, offer(0, -301, permits=(COLD,))) is DealRefusal.ALREADY_ACCEPTED
    table.play(0, "accept")
    assert table[0].permits == ("NW", "Cold")


def test_nobody_dodges_a_bill_by_trading_their_credits_away():
    table = Table(deals=True).lay(0, credits=250, permits=("NW", "NE")).lay(1, cargo=["Gold"])
    table.play(0, offer(1, 250, for_planets=(BIRCH,)))
    table.draw("Ticket")
    table.play(1, "accept-offer 1")
    table.play(0, "sell NE")
    assert closures(table) == [(0, Closure.FELL_THROUGH), (1, Closure.FELL_THROUGH)]
    assert (table[0].credits, table[1].credits, table.hold(1)) == (200, 2000, ["Gold"])


def test_a_cargo_accepted_after_the_roll_arrives_after_the_landing():
    table = selling_gold()
    table.draw("Duchess")
    table.play(0, "roll", 1, 2)
    table.play(0, "accept-offer 1")
    table.play(0, "move C2")
    assert (table.hold(0), table[0].deliveries, table.waiting) == (["Gold"], 0, (1, Step.MINISTRY))


def test_two_captains_may_deal_while_a_third_is_busy():
    table = Table(3, deals=True).lay(1, cargo=["Gold"])
    table.draw("Mail")
    table.play(1, offer(2, -400, cargo=GOLD))
    table.play(2, "accept-offer 3")
    assert (table.hold(2), table.waiting) == (["Gold"], (0, Step.OFFER))


def test_of_two_held_deals_for_one_cargo_only_the_first_happens():
    table = Table(3, deals=True).lay(0, cargo=["Gold"])
    table.play(0, offer(1, -400, cargo=GOLD))
    table.play(0, offer(2, -500, cargo=GOLD))
    table.draw("Mail")
    table.play(1, "accept-offer 1")
    table.play(2, "accept-offer 2")
    table.play(0, "reject")
    assert (table.hold(1), table.hold(2), table[2].credits) == (["Gold"], [], 2000)


def gold_on_offer(**options):
    table = Table(3, deals=True, **options).lay(1, cargo=["Gold"])
    table.play(1, f"propose 0 -300 {GOLD[0]} '' '' '' '' 0")
    return table


def notified(table):
    return [(type(event).__name__, seat) for event in table.events for seat in event.concerns]


@pytest.mark.parametrize(("version", "numbers"), [(2, [1, 2, 3]), (3, [3, 6, 1])])
def test_from_version_3_an_offers_number_counts_only_those_of_its_pair(version, numbers):
    table = Table(3, deals=True).lay(1, cargo=["Gold"])
    table.state.rules_version = version
    made = [table.play(1, offer(to, -300, cargo=GOLD))[-1] for to in (2, 2, 0)]
    assert [proposed.offer.number for proposed in made] == numbers


def test_a_buyer_is_notified_when_the_seller_delivers_what_an_accepted_deal_promised():
    table = Table(deals=True).lay(0, cargo=["Gold"])
    table.play(0, offer(1, -400, cargo=GOLD))
    table.roll(0, 1, 2)
    table.play(1, "accept-offer 1")
    table.play(0, "move C2")
    assert ("OfferClosed", 1) in notified(table)


def test_an_offer_notifies_whoever_must_answer_it():
    assert notified(gold_on_offer()) == [("Proposed", 0)]


@pytest.mark.parametrize(
    ("seat", "answer", "notices"),
    [
        (0, "accept-offer 1", [("Traded", 1)]),
        (0, "decline-offer 1", [("OfferClosed", 1)]),
        (0, f"propose 1 200 '' '' {GOLD[0]} '' '' 1", [("Proposed", 1)]),
        (1, "withdraw-offer 1", []),
    ],
)
def test_an_answer_notifies_the_maker_once(seat, answer, notices):
    table = gold_on_offer()
    table.play(seat, answer)
    assert notified(table) == notices


def test_in_shifts_an_offer_lasts_through_the_next_shift():
    table = gold_on_offer(overlap=True)
    table.idle(23)
    assert len(table.view(0).extras.offers) == 1
    table.idle()
    assert (table.view(0).extras.offers, notified(table)) == ([], [("OfferClosed", 1)])


def test_in_shifts_an_accepted_deal_waits_until_both_sides_are_free():
    table = gold_on_offer(overlap=True)
    table.draw("Mail", seat=0)
    table.roll(1, 1, 1)
    table.play(0, "accept-offer 1")
    assert notified(table) == [("OfferHeld", 1)]
    assert snag(table.view(1), Propose(0, -1, GOLD)).refusal is DealRefusal.ALREADY_ACCEPTED
    table.play(0, "reject")
    assert table.hold(0) == []
    table.play(1, "move F4")
    assert (table.hold(0), table[1].credits) == (["Gold"], 2300)

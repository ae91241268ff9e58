"""Tenders, votes and subspace calls: sealed, and settled when the shift ends."""

from itertools import permutations
from random import Random

import msgspec
import pytest

from engine.notation import write
from engine.star_truck.actions import Decree, Refusal
from engine.star_truck.events import CallOpened
from engine.star_truck.expansions.contracts.decrees import Decreed, DecreeRefusal
from engine.star_truck.expansions.contracts.tender import BidsOpened, TenderPosted, TenderRefusal
from engine.star_truck.expansions.saved import Tender
from engine.star_truck.pack import Pack
from engine.star_truck.rules.calls import note_opening
from engine.star_truck.state import Step
from tests.engine.star_truck.expansions.test_contracts import SeededDice
from tests.engine.star_truck.table import DATA, GAME, PACK, Table

BOOM, SUBSIDY, AUDIT, RELIEF = range(4)
CONTRACTS = {
    "open": 0,
    "decrees_voted": True,
    "decree_rounds": 2,
    "tender": {"margins": [100, 300], "penalty": 150, "fuel": 10, "per_cargo": 200, "rounds": 2},
    "freight": [{"cargo": "Piano", "fee": 1}],
    "decrees": [{"kind": kind, "amount": 200} for kind in ("boom", "subsidy", "audit", "relief")],
}
CALLS = {
    "Customs": {"per": "cargo", "takes": 100},
    "Story": {"per": "lead", "takes": 30},
    "Relay": {"per": "square", "earns": 20, "gives": 10},
    "Papers": {"per": "permit", "earns": 90, "price": 150},
}
EVENTS = [{"kind": "subspace", "title": title, "call": call} for title, call in CALLS.items()]
CONTESTED = msgspec.convert(DATA | {"contracts": CONTRACTS, "events": EVENTS}, Pack)
GUM = PACK.board.squares["D5"]


def tendering(last_round=4, ballot=(SUBSIDY, AUDIT, RELIEF), **options):
    """Three captains in a shift of two, with costs of 200, 0 and 200. Seat 2 is the poorest."""
    options = {"overlap": True, "shift": 2} | options
    table = Table(3, CONTESTED, contracts=True, **options)
    extras = table.state.extras
    extras.tender = Tender(0, GUM, 2, last_round, (200, 0, 200), (2, 0, 1))
    extras.decrees_dealt = tuple(Decree(3, card, 4 * (card == SUBSIDY), 0) for card in ballot)
    return table


def finish_shift(table, order=(0, 1, 2)):
    turn, events = GAME.turn(table.state), []
    for seat in order:
        while seat in GAME.due(table.state) and GAME.turn(table.state) == turn:
            events += table.idle(seat=seat)
    table.events = events


def credits(table):
    return [captain.credits for captain in table.state.captains]


@pytest.mark.parametrize("order", [*permutations(range(3))])
@pytest.mark.parametrize(
    ("fees", "opened"),
    [
        ((500, 300, 500), ((1, 300), (2, 500), (0, 500))),
        ((300, 300, 0), ((0, 300), (1, 300))),
        ((300, 300, 300), ((2, 300), (0, 300), (1, 300))),
        ((0, 0, 0), ()),
    ],
)
def test_the_lowest_bid_wins_and_the_poorer_a_tie_in_any_order(order, fees, opened):
    table = tendering()
    for seat in order:
        (sealed,) = table.play(seat, f"bid 2 {fees[seat]}")
        assert sealed.audience == seat
    finish_shift(table, order)
    assert [event.bids for event in table.told(BidsOpened)] == [opened]
    assert [c.holder for c in table.state.extras.contracts] == [seat for seat, _ in opened[:1]]


def test_a_captain_who_has_flown_the_shift_can_still_bid_vote_and_change_their_mind():
    table = tendering()
    table.play(0, "bid 2 500")
    finish_shift(table, [0])
    assert (GAME.due(table.state), GAME.asked(table.state)) == ([1, 2], [1, 2])
    table.play(0, "bid 2 300")
    table.play(0, "vote 3 2")
    assert (table.view(0).extras.bid, table.view(1).extras.bid) == (300, None)
    finish_shift(table, [1, 2])
    assert table.told(BidsOpened)[0].bids == ((0, 300),)
    assert table.state.extras.decree.card == AUDIT


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("bid 2 100", TenderRefusal.NO_SUCH_BID),
        ("bid 2 -300", TenderRefusal.NO_SUCH_BID),
        ("bid 4 300", TenderRefusal.NO_TENDER),
        ("vote 3 0", DecreeRefusal.NO_BALLOT),
        ("vote 3 4", DecreeRefusal.NO_BALLOT),
        ("vote 5 1", DecreeRefusal.NO_BALLOT),
    ],
)
def test_a_bid_or_vote_that_is_not_on_offer_is_refused(move, why):
    assert tendering().refusal(0, move) == why


@pytest.mark.parametrize(("flown_by", "change"), [(0, 300), (1, -150), (None, -150)])
def test_a_charter_pays_its_holder_the_margin_or_costs_the_penalty(flown_by, change):
    table = tendering(ballot=(BOOM,))
    table.play(0, "bid 2 500")
    finish_shift(table)
    if flown_by is not None:
        table.lay(flown_by, "D5")
    finish_shift(table)
    assert [line for line in table.ledger() if line[2] in (300, 150)] == [
        (None, 0, 300) if change > 0 else (0, None, 150)
    ]
    assert not table.state.extras.contracts


def test_the_last_tender_is_paid_at_once():
    table = tendering(last_round=0, rounds=2, ballot=())
    table.play(1, "bid 2 300")
    finish_shift(table)
    assert table.outcome.scores == (2250, 2550, 2250)


def test_each_shift_posts_a_tender_with_costs_as_things_stand():
    table = tendering(rounds=6, ballot=(BOOM,)).lay(0, cargo=["Mail", "Gold"]).lay(1, credits=5)
    finish_shift(table)
    tender = table.told(TenderPosted)[0].tender
    fuel = [10 * PACK.board.distance(table[seat].square, tender.to) for seat in range(3)]
    assert tender.costs == (fuel[0] + 400, fuel[1], fuel[2])
    assert (tender.closes, tender.last_round, tender.poorest_first[0]) == (4, 6, 1)
    finish_shift(table)
    assert table.told(TenderPosted)[0].tender.last_round == 0


def test_round_the_table_bids_stay_sealed_until_their_last_round():
    table = tendering(overlap=False)
    table.play(2, "bid 2 300")
    assert not [e for e in table.idle(5) if isinstance(e, BidsOpened)]
    table.idle()
    assert table.told(BidsOpened)[0].bids == ((2, 300),)


def test_a_removed_captains_bid_vote_and_charter_go_with_them():
    table = tendering()
    for move in ("bid 2 300", "vote 3 1"):
        table.play(2, move)
    table.play(0, "bid 2 500")
    table.rule("remove 2")
    finish_shift(table)
    assert (table.told(BidsOpened)[0].bids, table.told(Decreed)[0].votes) == (((0, 500),), ())
    table = tendering()
    table.play(2, "bid 2 300")
    finish_shift(table)
    table.rule("remove 2")
    assert not table.state.extras.contracts


@pytest.mark.parametrize(
    ("choice", "after"), [(1, [2200, 900, 3000]), (2, [1600, 700, 2800]), (3, [2000, 1100, 2800])]
)
def test_the_most_votes_pick_the_decree_and_it_pays_as_it_begins(choice, after):
    table = tendering().lay(0, permits=("NW", "Cold")).lay(1, credits=900).lay(2, credits=3000)
    for seat, vote in enumerate((choice, choice % 3 + 1, choice)):
        table.play(seat, f"vote 3 {vote}")
    finish_shift(table)
    (decreed,) = table.told(Decreed)
    assert (decreed.by_vote, decreed.by_dice, len(decreed.votes)) == (True, False, 3)
    assert credits(table) == after


def test_the_dice_break_a_tie_among_the_tied_alone():
    picked = set()
    for seed in range(12):
        table = tendering()
        table.dice = SeededDice(bytes([seed]))
        table.play(0, "vote 3 1")
        table.play(1, "vote 3 3")
        finish_shift(table)
        assert table.told(Decreed)[0].by_dice
        picked.add(table.state.extras.decree.card)
    assert picked == {SUBSIDY, RELIEF}


def test_a_ministers_pick_overrides_and_opens_the_petitions():
    table = tendering()
    table.play(0, "vote 3 1")
    petitions = GAME.petitions(table.state)
    (decreed,) = table.rule(write(table.state.extras.decrees_dealt[2]))
    assert (decreed.decree.card, dict(decreed.votes), decreed.by_vote) == (RELIEF, petitions, False)
    assert table.refusal(1, "vote 3 1") == DecreeRefusal.DECREE_PICKED


def calling(**second_rival):
    """No contracts. Seat 1 is the richest, with two cargoes and two permits, ten squares off."""
    table = Table(4, CONTESTED, overlap=True, shift=2).lay(3, credits=100)
    table.lay(1, cargo=["Mail", "Gold"], credits=2100, permits=("NW", "Cold")).lay(
        2, **second_rival
    )
    note_opening(table.state)
    return table


@pytest.mark.parametrize(
    ("card", "gain", "theirs"),
    [("Customs", 200, -200), ("Story", 90, -90), ("Relay", 200, 100), ("Papers", 30, 150)],
)
def test_a_call_is_secret_holds_nobody_up_and_is_paid_when_the_shift_ends(card, gain, theirs):
    table = calling()
    table.draw(card, seat=0)
    assert [event.audience for event in table.play(0, "call 1")] == [0]
    assert (credits(table)[:2], table.turn.step) == ([2000, 2100], Step.HELM)
    finish_shift(table, range(4))
    assert [(e.gain, e.theirs) for e in table.told(CallOpened)] == [(gain, theirs)]
    assert credits(table)[:2] == [2000 + gain, 2100 + theirs]


def test_what_a_rival_does_first_in_the_shift_changes_no_call():
    table = calling().lay(1, credits=0, cargo=["Tea"]).lay(3, credits=9000)
    table.draw("Story", seat=0)
    assert table.legal(0) == ["call 1", "call 2"]
    assert table.play(0, "call 1")[0].units == 3


def test_nobody_can_be_ganged_up_on():
    table = calling()
    for seat in (0, 2):
        table.draw("Customs", seat=seat)
        assert table.refusal(seat, "call 3") == Refusal.CANNOT_CALL, "the poorest"
        assert table.refusal(seat, f"call {seat}") == Refusal.CANNOT_CALL
        table.play(seat, "call 1")
    finish_shift(table, range(4))
    assert credits(table) == [2100, 1900, 2100, 100]


def test_a_call_that_can_come_to_nothing_asks_nothing():
    table = calling()
    table.draw("Story", seat=1)
    assert table.state.turns[1].step is Step.HELM


def test_with_one_rival_a_call_asks_nothing():
    table = Table(2, CONTESTED).lay(1, cargo=["Mail"], credits=100)
    note_opening(table.state)
    table.draw("Customs")
    table.idle(2)
    assert credits(table) == [2100, 0]


def decision(captain, table, seat):
    return write(GAME.captains[captain](table.view(seat), Random(0)))


def test_the_expert_bids_by_its_rivals_costs_and_the_blind_one_cannot():
    bids = {}
    for rivals in (0, 900):
        table = tendering(last_round=0)
        table.state.extras.tender = Tender(0, GUM, 2, 0, (rivals, 0, rivals), (1, 0, 2))
        bids[rivals] = [decision(captain, table, 1) for captain in ("expert", "expert-blind")]
    assert [bids[0][0], bids[900][0]] == ["bid 2 100", "bid 2 300"]
    assert bids[0][1] == bids[900][1]


def test_the_blind_expert_names_a_rival_without_looking():
    table = calling(cargo=["Tea", "Ice", "Socks"])
    table.draw("Customs", seat=0)
    assert [decision(name, table, 0) for name in ("expert", "expert-blind")] == ["call 2", "call 1"]


def test_a_game_that_is_ended_early_pays_its_calls():
    table = calling()
    table.draw("Customs", seat=0)
    table.play(0, "call 1")
    table.rule("close")
    assert credits(table)[:2] == [2200, 1900]

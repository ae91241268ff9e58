"""The recap and the shift's post, sentence by sentence against the ledger of seeded games."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from engine.game import Transfer
from engine.star_truck import events as e
from engine.star_truck.expansions.contracts.decrees import Decreed, DecreePaid
from engine.star_truck.expansions.contracts.rules import ContractClosed
from engine.star_truck.expansions.contracts.tender import BidsOpened
from engine.star_truck.expansions.deals.events import Traded
from engine.star_truck.expansions.pirates.rules import Ran
from render.escaping import unformatted
from render.star_truck.words import place
from tests.engine.star_truck.table import GAME, Table
from tests.render.star_truck.games import PACK, game
from tests.render.star_truck.scenes import NAMES, PRESENTER

SEEDS = range(24)
WHO, SUM = "(Ann|Bob|Cy|Di)", r"([\d,]+)"
CHANGE = r"([+−]\d+)"
NOT_EARNED = {"starting credits", "permit sold", "stake sold", "deal"}


def figure(said):
    return int(said.replace(",", "").replace("−", "-"))


def leader(state):
    race = GAME.race(state)
    return race.index(max(race)) if race.count(max(race)) == 1 else None


class Shift:
    """Each method checks one kind of sentence."""

    def __init__(self, events, state):
        self.events, self.state = events, state

    def all(self, kind, **facts):
        found = (event for event in self.events if isinstance(event, kind))
        return [event for event in found if all(getattr(event, k) == v for k, v in facts.items())]

    def income(self, seat):
        got = sum(t.amount for t in self.all(Transfer, payee=seat) if t.why not in NOT_EARNED)
        charges = (t for t in self.all(Transfer, payer=seat) if t.why in ("dock charge", "embargo"))
        return got - sum(t.amount for t in charges)

    def led(self, seat):
        return seat == leader(self.state)

    def earned(self, seat, pay):
        return figure(pay) == self.income(seat) == max(map(self.income, range(4)))

    def took(self, seat, cargo, planet, pay):
        (done,) = self.all(e.Delivered, seat=seat)
        return (done.job.cargo, done.job.to) == (cargo, planet) and self.earned(seat, pay)

    def luck(self, title, verb, seat, amount):
        """Add up the ledger from each of the seat's draws of the card to the end of its effect."""
        nets, kind = [], None
        for event in self.events:
            if isinstance(event, e.Drew) and event.seat == seat:
                card = PACK.event(event.card)
                kind = card.kind if card.title == title else None
                nets.append(0)
            elif isinstance(event, Transfer) and event.why == kind:
                nets[-1] += event.amount * ((event.payee == seat) - (event.payer == seat))
                if abs(nets[-1]) == figure(amount):
                    kind = None
        return figure(amount) * (1 if verb == "brought" else -1) in nets

    def with_rivals(self, title, seat, verb, amount):
        if verb:
            return self.all(e.PaidBill, seat=seat, amount=figure(amount), to_rivals=True)
        return self.all(e.Gained, seat=seat, amount=figure(amount), from_rivals=True)

    def called(self, seat, rival, gain, theirs):
        sums = {"gain": figure(gain), "theirs": figure(theirs)}
        return self.all(e.CallOpened, seat=seat, rival=rival, **sums)

    def chartered(self, seat, fee):
        return any(opened.bids[:1] == ((seat, figure(fee)),) for opened in self.all(BidsOpened))

    def flew(self, seat, fee):
        return self.all(Transfer, payee=seat, amount=figure(fee), why="contract fee")

    def failed(self, seat, paid):
        return self.all(Transfer, payer=seat, amount=figure(paid), why="charter penalty")

    def decree_paid(self, seat, change):
        return any((seat, figure(change)) in paid.changes for paid in self.all(DecreePaid))

    def deed(self, seat, deed):
        made = (PACK.event(card).choices[n - 1] for card, n in self.state.captains[seat].deeds)
        return any(deed in (choice.good_deed, choice.bad_deed) for choice in made)

    def lost(self, seat, cargo):
        return any(lost.job.cargo == cargo for lost in self.all(e.Lost, seat=seat))

    def beat(self, seat):
        return self.all(Transfer, payee=seat, why="bounty")

    def ended(self, seat, where):
        return place(PACK, self.state.captains[seat].square) == where

    def won(self, captains, fee):
        seats = map(NAMES.raw.index, re.findall(WHO, captains))
        return all(
            self.all(Transfer, payee=s, amount=figure(fee), why="contract fee") for s in seats
        )

    def expired(self, fee):
        closed = (event.contract for event in self.all(ContractClosed))
        return any(contract.fee == figure(fee) and not contract.completed for contract in closed)

    def traded(self, maker, given, taker, got):
        sides = ((maker, taker, given), (taker, maker, got))
        sums = ((a, b, re.search(f"{SUM} credit", said)) for a, b, said in sides)
        paid = (self.all(Transfer, payer=a, payee=b, amount=figure(n[1])) for a, b, n in sums if n)
        return self.all(Traded) and all(paid)

    def decreed(self):
        return self.all(Decreed)

    def nears(self):
        return self.all(e.EndNears)

    def to_go(self, rounds):
        return self.state.options.last_round - self.state.round + 1 == int(rounds)


SENTENCES = {
    rf"{WHO} took the lead\.$": Shift.led,
    rf"{WHO} earned {SUM}\.$": Shift.earned,
    rf"{WHO} took (.+) to \S+\s(.+) for {SUM}\.": Shift.took,
    rf"(.+) (brought|cost) {WHO} {SUM}\.": Shift.luck,
    rf"{WHO} is (?:thanked|blamed) for (.+?)\.": Shift.deed,
    rf"(.+) (?:won|had) {WHO} (pay the others )?{SUM}": Shift.with_rivals,
    rf".+: {WHO} named {WHO}\. \w+ {CHANGE}, \w+ {CHANGE}\.": Shift.called,
    rf"{WHO} took the charter at {SUM},": Shift.chartered,
    rf"{WHO} earned {SUM} for the charter": Shift.flew,
    rf"{WHO} failed the charter .+ paid {SUM}": Shift.failed,
    rf"(?:Subsidy|Relief|Audit).+?: {WHO} {CHANGE}[,.]": Shift.decree_paid,
    rf"{WHO} (?:lost|was too late with|was caught smuggling|gave away|had a cargo ruined:) "
    r"(.+?)(?: to the raider\.|\.|, for want|, a job)": Shift.lost,
    rf"{WHO} beat ": Shift.beat,
    rf"{WHO} (?:rolled \d+ and ended at|stayed at|ran to) (.+)\.$": Shift.ended,
    rf"(.+) won {SUM} for a contract": Shift.won,
    rf"The {SUM} contract to .+ expired": Shift.expired,
    rf"{WHO} traded (.+) to {WHO} for (.+)\.$": Shift.traded,
    "Decree": Shift.decreed,
    r"(\d) rounds to go": Shift.to_go,
    "This is the last|The wealth limit": Shift.nears,
}


def test_every_sentence_of_every_post_is_borne_out():
    met = Counter()
    for seed in SEEDS:
        moments, events, top = game(seed, open_contracts=seed >= 16), [], None
        for before, moment in pairwise(moments):
            events += moment.heard_by(None)
            if GAME.turn(before.state) == GAME.turn(moment.state):
                continue
            now = leader(moment.state)
            post = PRESENTER.digest(PACK, events, NAMES, now if now != top else None)
            assert any("took the lead" in line for line in post) == (now not in (top, None))
            for line in map(unformatted, post):
                pattern = next((p for p in SENTENCES if re.match(p, line)), None)
                assert pattern, line
                said = re.match(pattern, line).groups()
                if SENTENCES[pattern] is not Shift.won:
                    said = [NAMES.raw.index(word) if word in NAMES.raw else word for word in said]
                assert SENTENCES[pattern](Shift(events, moment.state), *said), (seed, line)
                met[pattern] += 1
            events, top = [], now
    assert set(met) == set(SENTENCES)


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_a_recap_holds_every_flight_delivery_loss_and_deal_in_order_and_once(seed):
    kinds = {
        e.Moved: "You flew to", e.Stayed: "You (stayed|were boxed in) at", Ran: "You ran",
        e.Loaded: "You loaded", e.Delivered: "You delivered", e.Bought: "You bought the .* permit",
        e.Lost: r"You (lost|gave away|left .* behind)|..Too late|..Caught\*|The raider took",
        Traded: "You traded",
    }  # fmt: skip
    for seat in range(4):
        events = [event for moment in game(seed) for event in moment.heard_by(seat)]
        happened = [
            type(event)
            for event in events
            if type(event) in kinds
            and seat in ([s.seat for s in event.sides] if type(event) is Traded else [event.seat])
        ]
        lines = PRESENTER.recap(PACK, events, NAMES, seat)
        assert [k for line in lines for k in kinds if re.match(kinds[k], line)] == happened


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_no_credit_comes_or_goes_without_a_line_in_the_recap(seed):
    for moment in game(seed)[1:]:
        ledger = [event for event in moment.events if isinstance(event, Transfer)]
        for seat in {seat for line in ledger for seat in (line.payer, line.payee)} - {None}:
            lines = PRESENTER.recap(PACK, moment.heard_by(seat), NAMES, seat)
            own = rf"\b[Yy]our?\b|{NAMES[seat]}.* won "
            assert any(re.search(own, line) for line in lines), ledger


def test_each_side_is_told_a_deal_their_own_way_round_and_after_its_offer():
    table = Table(deals=True).lay(1, cargo=["Gold"])
    events = table.play(1, f"propose 0 -400 {table.cards['Gold']} '' '' '' '' 0")
    events += table.play(0, "accept-offer 1")
    told = [
        PRESENTER.recap(table.pack, [x for x in events if x.audience in (None, seat)], NAMES, seat)
        for seat in (0, 1)
    ]
    assert told[0] == [
        "Bob sent you offer 1.",
        "You traded 400 credits to Bob for 1 cargo.",
        "Now in your hold: Gold to Birch (pays 600).",
    ]
    assert told[1][1:] == ["You traded 1 cargo to Ann for 400 credits."]

"""What holds at every step of seeded random games, with rulings and nonsense thrown in."""

from collections import Counter
from random import Random

import msgspec
import pytest

from engine.dice import Dice
from engine.game import IllegalAction, Remove, RoundBegan, Transfer
from engine.star_truck import actions as a
from engine.star_truck.events import Grounded, Moved, Stayed
from engine.star_truck.expansions.deals import rules as deals
from engine.star_truck.expansions.deals.actions import (
    AcceptOffer,
    DeclineOffer,
    Propose,
    WithdrawOffer,
)
from engine.star_truck.expansions.investments import rules as investments
from engine.star_truck.expansions.pirates import rules as pirates
from engine.star_truck.expansions.upgrades import rules as upgrades
from engine.star_truck.state import MARKERS, MINISTRY_CARD_LIMIT, Options, State, Step
from tests.engine.star_truck.table import COMBINATIONS, GAME, numbered
from tests.engine.star_truck.table import SPECIAL_PACK as PACK

LIMITS = [
    {"rounds": 8},
    {"rounds": 8, "union": False, "dock_limit": 1},
    {"rounds": 12, "wealth": 3000},
    {"deck_passes": 1, "dock_limit": 2},
]
GAMES = [
    (2 + seed % 7, LIMITS[(seed + seed // 16) % 4] | COMBINATIONS[seed % 16], seed)
    for seed in range(48)
]
GAMES += [
    (seats, options | {"overlap": True, "shift": (1, 3, 4, 10, 2)[seed % 5]}, 100 + seed)
    for seats, options, seed in GAMES
]

UNION = numbered(PACK)["Union"]

encode = msgspec.json.encode


def any_move(whim):
    permit = whim.choice(PACK.permits)
    return whim.choice(
        [
            a.Marker(whim.choice(MARKERS)), a.Launch(whim.choice(PACK.planets).name),
            a.Buy(permit), a.Sell(permit), a.Abandon(whim.randrange(-1, 30)), a.Draw(), a.Accept(),
            a.Reject(), a.Union(whim.random() < 0.5), a.Dues(whim.random() < 0.5), a.Roll(),
            a.Stay(), a.Move(whim.choice(PACK.board.names)), a.Forfeit(),
            a.Choose(whim.randint(-1, 3)), a.Call(whim.randint(-1, 4)),
        ]
    )  # fmt: skip


def any_expansion_move(whim, state, seat):
    planet, to = whim.choice(PACK.planets).name, whim.randrange(len(state.captains))
    offers = [offer for offer in state.extras.offers if offer.to == seat] if state.extras else []
    number = whim.choice(offers).number if offers else whim.randrange(9)

    def some(numbers):
        return tuple(n for n in numbers if whim.random() < 0.3)

    def permits(holder):
        return some(map(PACK.permits.index, state.captains[holder].permits))

    cargo, credits = some(state.captains[seat].cargo), whim.randint(-400, 400)
    offer = Propose(to, credits, cargo, permits(seat), (), permits(to), some([1]))
    answers = [AcceptOffer(number)] * 6 + [DeclineOffer(number)]
    if offers:
        answers.append(
            Propose(offers[0].maker, 50, for_cargo=offers[0].gives.cargo, counters=number)
        )
    return whim.choice(
        [
            *[offer] * 6, *answers, WithdrawOffer(number), upgrades.Fit("Rack"),
            upgrades.Nudge(whim.randint(-2, 2)), pirates.PayToll(), pirates.Run(), pirates.Fight(),
            investments.Invest(planet), investments.Divest(planet),
        ]
    )  # fmt: skip


def any_ruling(whim, seats):
    seat, permit = whim.randrange(seats), whim.choice(PACK.permits)
    if whim.random() < 0.05:
        return Remove(seat)
    return whim.choice(
        [
            a.Grant(seat, 300), a.Fine(seat, 1900), a.Issue(seat, permit), a.Revoke(seat, permit),
            a.Tow(seat, whim.choice(PACK.board.names)), a.Post("Hats", "Ash", 400, 90, permit),
        ]
    )  # fmt: skip


def check_cards(state):
    places = [*state.deck, *state.discards, *(card for c in state.captains for card in c.cargo)]
    places += [turn.offer for turn in state.turns.values() if turn.offer is not None]
    every = set(range(len(PACK.cards) + len(state.posted)))
    assert sorted(places) == sorted(every if state.options.union else every - {UNION})
    aboard = (card for c in state.captains for card in c.cargo if card < len(PACK.work_orders))
    assert state.clocks.keys() == {card for card in aboard if PACK.work_orders[card].rush}


def check_limits(state):
    placed = [c for c in state.captains if c.square is not None]
    for square, trucks in Counter(c.square for c in placed).items():
        launched_there = any(c.home == c.square == square for c in placed)
        assert trucks == 1 or (trucks == 2 and launched_there and state.options.overlap)
    for seat, captain in enumerate(state.captains):
        stakes = investments.stakes_of(state.extras.stakes, seat) if state.extras else []
        assert captain.assets == 200 * len(stakes) <= 400
        assert captain.credits >= 0
        assert len(captain.cargo) <= captain.holds <= 7
        assert len(set(captain.permits)) == len(captain.permits)
        assert len(captain.permits) + captain.member <= MINISTRY_CARD_LIMIT


def check_turns(state, played):
    """Count each captain's turns from the events: nobody gains or loses one."""
    due, seated = GAME.due(state), [s for s, c in enumerate(state.captains) if not c.removed]
    if state.over:
        assert state.ending == "last-seat" or {played[s] for s in seated} == {GAME.round(state)}
        return
    assert GAME.round(state) == min(GAME.own_round(state, seat) for seat in due)
    for seat in seated:
        own = GAME.own_round(state, seat)
        assert own - 1 <= played[seat] <= own
        if state.options.overlap:
            assert seat in due or played[seat] == own
        else:
            assert own == GAME.round(state)


def check_secrets(state, seat, whim):
    """Deal the cards that a seat cannot see afresh: its view must not change."""
    other = msgspec.json.decode(encode(state), type=State)
    rivals = [captain for s, captain in enumerate(other.captains) if s != seat]
    unseen = [card for card in other.deck if card < len(PACK.work_orders)]
    unseen += [card for captain in rivals for card in captain.cargo]
    hidden = [turn for s, turn in other.turns.items() if s != seat and turn.offer is not None]
    unseen += [turn.offer for turn in hidden]
    if other.extras:
        other.extras.offers = [o for o in other.extras.offers if seat in (o.maker, o.to)]
        shown = {card for o in other.extras.offers for card in o.gives.cargo + o.asks.cargo}
        unseen = [card for card in unseen if card not in shown]
    swap = dict(zip(unseen, whim.sample(unseen, len(unseen)), strict=True))
    other.deck = [swap.get(card, card) for card in reversed(other.deck)]
    for turn in hidden:
        turn.offer = swap.get(turn.offer, turn.offer)
        turn.step = Step.HELM  # nor may it show whether a rival's job can be taken
    for captain in rivals:
        captain.cargo = tuple(swap.get(card, card) for card in captain.cargo)
        captain.pays_dues = not captain.pays_dues
    assert GAME.view(PACK, other, seat) == GAME.view(PACK, state, seat)


@pytest.mark.parametrize(("seats", "options", "seed"), GAMES)
def test_random_games_keep_every_invariant_and_end(seats, options, seed):
    whim, dice, ledger = Random(seed), Dice(bytes([seed])), Counter()
    state, events = GAME.setup(PACK, Options(**options), seats, GAME.rules_version, dice)
    turns_played, shift_number = Counter(), 0
    for _ in range(5000):
        turns_played.update(e.seat for e in events if isinstance(e, Moved | Stayed | Grounded))
        check_turns(state, turns_played)
        if state.options.overlap:
            opened = sum(isinstance(event, RoundBegan) for event in events)
            assert GAME.turn(state) == (shift_number := shift_number + opened) + state.over
        for line in events:
            if isinstance(line, Transfer):
                assert line.amount > 0
                ledger[line.payer] -= line.amount
                ledger[line.payee] += line.amount
        assert [c.credits for c in state.captains] == [ledger[seat] for seat in range(seats)]
        check_cards(state)
        check_limits(state)
        check_secrets(state, whim.choice([None, *range(seats)]), whim)
        due = GAME.due(state)
        assert (GAME.outcome(PACK, state) is None) == bool(due)
        if not due:
            return
        for seat in due:
            choices = GAME.legal(PACK, state, seat)
            assert len(set(choices)) == len(choices) >= 2
        assert GAME.stand_in(GAME.view(PACK, state, due[-1])) in choices
        seat = whim.choice(due)
        luck = whim.random()
        if luck < 0.04:
            seat, action = None, any_ruling(whim, seats)
        elif luck < 0.25:
            seat, action = whim.choice([seat, whim.randrange(seats)]), any_move(whim)
        elif luck < 0.55:
            seat = whim.choice([seat, whim.randrange(seats)])
            action = any_expansion_move(whim, state, seat)
        elif luck < 0.9:  # by chance alone, hardly any cargo would be delivered
            action = GAME.captains["steady"](GAME.view(PACK, state, seat), whim)
        else:
            action = whim.choice(GAME.legal(PACK, state, seat))
        listed = seat is not None and action in GAME.legal(PACK, state, seat)
        before = encode(state), dice.draws
        try:
            events = GAME.apply(PACK, state, seat, action, dice)
        except IllegalAction:
            assert not listed
            assert (encode(state), dice.draws) == before
            events = []
        else:
            assert (
                listed
                or seat is None
                or type(action) in (a.Dues, a.Marker, *deals.DEALS.at_any_time)
            )
    pytest.fail("the game did not end")

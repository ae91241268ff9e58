"""What holds at every point of seeded games."""

import copy
from random import Random

import pytest

from config.orion_trail import FORMAT
from engine.dice import Dice
from engine.game import Habit, Remove, Transfer
from engine.orion_trail.actions import Adjust
from engine.orion_trail.pack import ORION
from engine.orion_trail.state import Options
from engine.orion_trail.stock import GOODS, Resource
from tests.engine.orion_trail.table import GAME
from tests.every_game.playing import play_out

PACK = FORMAT.load()


def positions(seed, overlap=False):
    """Yield every state of a random game, in which any seat may act, with its events."""
    whim, dice = Random(seed), Dice(bytes([seed]))
    seats = 2 + seed % 2
    state, events = GAME.setup(
        PACK, Options(harsh=seed % 3 == 0, overlap=overlap), seats, GAME.rules_version, dice
    )
    yield state, events
    while GAME.due(state):
        seat = whim.choice([seat for seat in range(seats) if GAME.legal(PACK, state, seat)])
        action = whim.choice(GAME.legal(PACK, state, seat))
        if whim.random() < 0.02:
            money = whim.choice([3, -state.ships[seat].stock.money or 1])
            ruling = Remove(seat) if whim.random() < 0.1 else Adjust(seat, Resource.MONEY, money)
            seat, action = None, ruling
        yield state, GAME.apply(PACK, state, seat, action, dice)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("overlap", [False, True])
def test_cards_money_and_limits_hold_and_no_question_has_one_answer(seed, overlap):
    ledger = [0, 0, 0]
    for state, events in positions(seed, overlap):
        held = [card for hand in state.hands for card in hand]
        assert sorted([*held, *state.line, *state.discards]) == sorted(PACK.crew_card)
        unseen = [*state.deck, *state.stations, *([] if ORION in state.trail else [ORION])]
        assert sorted([*state.trail, *unseen]) == list(range(32))
        assert len(state.deck) >= 3
        for event in events:
            if isinstance(event, Transfer) and event.payer is None:
                ledger[event.payee] += event.amount
            elif isinstance(event, Transfer):
                ledger[event.payer] -= event.amount
                assert ledger[event.payer] >= 0
        for seat, ship in enumerate(state.ships):
            assert ship.stock.money == ledger[seat] >= 0
            assert all(0 <= ship.stock[good] <= ship.capacity[good] for good in GOODS)
            assert ship.removed or ship.stock.settlers
        assert all(len(GAME.legal(PACK, state, seat)) > 1 for seat in GAME.due(state))
    assert state.round <= 40
    assert 1 in GAME.outcome(PACK, state).places


@pytest.mark.parametrize("seed", [1, 5])
def test_hidden_cards_change_no_other_view(seed):
    changed = 0
    for state, _ in positions(seed):
        other = copy.deepcopy(state)
        other.deck.reverse()
        other.stations.reverse()
        if other.hands[1] and other.hands[2]:
            one, two = (
                next(c for c in other.hands[s] if c != other.ships[s].played) for s in (1, 2)
            )
            swap = {one: two, two: one}
            for seat in (1, 2):
                other.hands[seat] = tuple(swap.get(card, card) for card in other.hands[seat])
                other.chosen[seat] = other.chosen[seat] and other.hands[seat][0]
            changed += GAME.view(PACK, other, 1) != GAME.view(PACK, state, 1)
        for seat in (0, None):
            assert GAME.view(PACK, other, seat) == GAME.view(PACK, state, seat)
    assert changed


def test_full_orders_cut_the_stops_to_about_one_a_round():
    def stops(habit):
        games = (
            play_out(GAME, PACK, Options(), ["steady"] * 3, str(n), [habit] * 3) for n in range(20)
        )
        return sum(game.stops for game in games)

    assert stops(Habit.FULL) <= 0.35 * stops(Habit.NONE)

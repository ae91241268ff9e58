"""With overlap, what a seat did in its unsettled flight changes nothing that others can see."""

import copy
from itertools import product
from random import Random

import pytest

from config.orion_trail import FORMAT
from engine.dice import Dice
from engine.game import IllegalAction
from engine.orion_trail import actions as a
from engine.orion_trail.events import HasFlown
from engine.orion_trail.game import OrionTrail
from engine.orion_trail.orders.instructions import Orders
from engine.orion_trail.state import Options
from engine.orion_trail.stock import Resource
from render.orion_trail.presenter import OrionTrailPresenter
from render.presenter import ORDERS_PAGE, Sight
from render.screen import BoardStyle
from render.text import Names

GAME, SHOW, PACK = OrionTrail(), OrionTrailPresenter(), FORMAT.load()
NAMES = Names(["Ann", "Bo", "Cy"])
TRIES = [a.Fly(), a.Reroll(), a.Choose(3), a.Rank((5,)), a.Take(5), a.Buy(Resource.FUEL, 3)]


def attempt(state, seat, action):
    """Return the refusal, or the events that somebody other than seat 0 hears."""
    try:
        events = GAME.apply(PACK, copy.deepcopy(state), seat, action, Dice(b"attempt"))
    except IllegalAction as error:
        return SHOW.refusal(GAME.view(PACK, state, seat), error)
    # A ruling can answer a flight's last question, and being done is public.
    return [event for event in events if event.audience != 0 and event != HasFlown(0)]


def seen_by_others(state):
    seen = [GAME.due(state), GAME.turn(state), GAME.round(state), GAME.outcome(PACK, state)]
    for seat in (None, 1, 2):
        view = GAME.view(PACK, state, seat)
        seen += [view, SHOW.progress(view), SHOW.summons(view), SHOW.scores(view)]
        seen.append(SHOW.board(view, NAMES, BoardStyle.PROSE))
        if seat in GAME.due(state):
            sight = Sight(view, Orders(), NAMES, BoardStyle.TEXT, GAME.stand_in(view))
            seen += [SHOW.panel(sight, ""), SHOW.panel(sight, ORDERS_PAGE), SHOW.hand(view)]
            seen += [list(p.suggest(view)) for v in SHOW.verbs for p in v.params if p.suggest]
    return seen


def fly_seat_0(start, whim, finish):
    """Fly to the end, or some way short of it, which may be not at all."""
    state, heard, dice = copy.deepcopy(start), [], Dice(whim.randbytes(8))
    for _ in range(99 if finish else whim.randrange(5)):
        after, legal = copy.deepcopy(state), GAME.legal(PACK, state, 0)
        action = whim.choice([m for m in legal if isinstance(m, a.Choose)] or legal)
        events = GAME.apply(PACK, after, 0, action, dice)
        if 0 not in GAME.due(after) and not finish:
            break
        state, heard = after, heard + [event for event in events if event.audience != 0]
        if 0 not in GAME.due(state):
            break
    return state, heard


@pytest.mark.parametrize("seed", [0, 1, 3, 4])
def test_two_different_flights_look_the_same_to_everyone_else(seed):
    whim, dice = Random(seed), Dice(bytes([seed]))
    state, _ = GAME.setup(PACK, Options(overlap=True), 3, 2, dice)
    differed = 0
    while len(GAME.due(state)) == 3:
        finish = state.round % 2 == seed % 2
        (one, heard), (other, also_heard) = (fly_seat_0(state, whim, finish) for _ in range(2))
        assert heard == also_heard
        differed += GAME.view(PACK, one, 0) != GAME.view(PACK, other, 0)
        for resource, change in product(Resource, (1, 4, -1, -9)):
            ruling = a.Adjust(0, resource, change)
            assert attempt(one, None, ruling) == attempt(other, None, ruling)
        own_dice = Dice(b"rival"), Dice(b"rival")
        while 1 in GAME.due(one):
            assert seen_by_others(one) == seen_by_others(other)
            tried = whim.choice(TRIES)
            assert attempt(one, 1, tried) == attempt(other, 1, tried)
            move = GAME.captains["random"](GAME.view(PACK, one, 1), whim)
            told = [
                GAME.apply(PACK, s, 1, move, d) for s, d in zip((one, other), own_dice, strict=True)
            ]
            assert told[0] == told[1]
        turn = state.turn
        while state.turn == turn and (due := GAME.due(state)):
            seat = whim.choice(due)
            GAME.apply(PACK, state, seat, GAME.stand_in(GAME.view(PACK, state, seat)), dice)
    assert differed >= 5

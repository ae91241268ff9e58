"""Two games that differ only in what a seat may not know look the same to that seat."""

import copy
from itertools import product
from random import Random

import pytest

from engine.dice import Dice
from engine.game import IllegalAction
from engine.orion_trail import actions as a
from engine.orion_trail.events import HasFlown
from engine.orion_trail.state import Options
from engine.orion_trail.stock import Resource
from render.screen import BoardStyle
from tests.render.orion_trail.games import GAME, NAMES, PACK, SHOW, Ears, Played, pages, sight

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
    seen.append(GAME.race(state))
    for seat in (None, 1, 2):
        view = GAME.view(PACK, state, seat)
        seen += [view, SHOW.progress(view), SHOW.summons(view), SHOW.scores(view)]
        seen.append(SHOW.board(view, NAMES, BoardStyle.PROSE))
        if seat is not None:
            seen += [*pages(sight(view)), SHOW.guide(view)]
            seen += [SHOW.warning(view, move) for move in view.legal]
            seen += [list(p.suggest(view)) for v in SHOW.verbs for p in v.params if p.suggest]
    return seen


def told(events):
    """Return the post, and the recaps and logs of seats 1 and 2."""
    said = [SHOW.digest(PACK, Ears(None).hear(events), NAMES, None)]
    for seat in (1, 2):
        heard = Ears(seat).hear(events)
        said += [
            SHOW.recap(PACK, heard, NAMES, seat),
            [SHOW.narrate(PACK, e, NAMES) for e in heard],
        ]
    return said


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
    state, _ = GAME.setup(PACK, Options(overlap=True), 3, 2 + seed % 2, dice)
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
            events = [
                GAME.apply(PACK, s, 1, move, d) for s, d in zip((one, other), own_dice, strict=True)
            ]
            assert events[0] == events[1]
            assert told(heard + events[0]) == told(also_heard + events[1])
        turn = state.turn
        while state.turn == turn and (due := GAME.due(state)):
            seat = whim.choice(due)
            GAME.apply(PACK, state, seat, GAME.stand_in(GAME.view(PACK, state, seat)), dice)
    assert differed >= 5


def disturbed(state, whim):
    """Change seat 0's choice, and the order of the cards that are face down."""
    other = copy.deepcopy(state)
    if other.chosen[0]:
        other.chosen[0] = sum(other.hands[0]) - other.chosen[0]
    if all(flight.trail == other.trail for flight in other.flights.values()):  # none is scouted
        whim.shuffle(other.deck)
        whim.shuffle(other.stations)
    return other


@pytest.mark.parametrize("overlap", [False, True])
def test_a_rivals_choice_and_the_unseen_cards_change_nothing(overlap):
    game, differed = Played(2, Options(overlap=overlap, legs=3)), 0
    for _ in game.moves():
        other = disturbed(game.state, game.whim)
        if other != game.state and game.whim.random() < 0.3 + bool(other.chosen[0]):
            differed += 1
            assert seen_by_others(other) == seen_by_others(game.state)
    assert differed >= 3


def seen_by(state, seat):
    view = GAME.view(PACK, state, seat)
    refusals = [said for move in TRIES if isinstance(said := attempt(state, seat, move), str)]
    suggestions = [list(p.suggest(view)) for v in SHOW.verbs for p in v.params if p.suggest]
    board = SHOW.board(GAME.view(PACK, state, None), NAMES, BoardStyle.EMOJI)
    return [view, *pages(sight(view)), board, refusals, suggestions]


@pytest.mark.parametrize("overlap", [False, True])
def test_which_rival_holds_which_card_changes_nothing(overlap):
    game, differed = Played(3, Options(overlap=overlap, legs=2)), 0
    for _ in game.moves():
        state = game.state
        hidden = [
            next(card for card in state.hands[seat] if card not in in_play)
            for seat in (0, 1)
            for in_play in [(game.view(seat).me.played, state.chosen[seat])]
        ]
        other = copy.deepcopy(state)
        for seat in (0, 1):
            other.hands[seat] = tuple(sorted({*state.hands[seat]} ^ {*hidden}))
        differed += other != state
        assert seen_by(other, 2) == seen_by(state, 2)
    assert differed > 20

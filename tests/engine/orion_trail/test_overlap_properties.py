"""What holds with overlap, however the seats' moves interleave."""

import copy
from random import Random

import msgspec
import pytest

from config.orion_trail import FORMAT
from engine.dice import Dice
from engine.match import Match, Rewind, Setup, Via
from engine.orion_trail.actions import Choose, Rank, Take
from engine.orion_trail.events import Charted, Flew, HasChosen, HasFlown, Revealed
from engine.orion_trail.state import Options, State, Step
from tests.engine.orion_trail.table import GAME
from tests.every_game.playing import replay

PACK = FORMAT.load()
ORDER_OF_PLAY = (HasChosen, HasFlown, Revealed, Flew)


def dice_by_seat(seed):
    return [Dice(bytes([seed, seat])) for seat in range(3)]


def in_card_order(state, scripts, dice):
    """Play a round the printed way, with the moves that each seat made with overlap."""
    events = []
    for seat, script in scripts.items():
        events += GAME.apply(PACK, state, seat, script.pop(0), dice)
    while state.queue:
        script = scripts[state.seat]
        if state.step is Step.STOPPED and (not script or isinstance(script[0], Rank)):
            within = GAME.view(PACK, state, state.seat).reach
            action = Take(next(card for card in script[0].cards if card in within))
        else:
            action = script.pop(0)
        events += GAME.apply(PACK, state, state.seat, action, dice)
    return events


class SeatDice(Dice):
    """Rolls from the moving seat's own stream, so that the order of play changes no roll."""

    def __init__(self, state, seed):
        super().__init__(b"")
        self.state, self.streams = state, dice_by_seat(seed)

    def roll(self):
        return self.streams[self.state.seat].roll()


def story(events):
    return [e for e in events if e.audience is None and not isinstance(e, ORDER_OF_PLAY)]


@pytest.mark.parametrize("seed", range(12))
def test_the_same_moves_and_rolls_make_the_same_game_as_in_card_order(seed):
    whim, seats = Random(seed), 2 + seed % 2
    state, _ = GAME.setup(PACK, Options(overlap=True), seats, 2, Dice(bytes([seed])))
    printed, _ = GAME.setup(PACK, Options(), seats, 2, Dice(bytes([seed])))
    dice, printed_dice = dice_by_seat(seed), SeatDice(printed, seed)
    while GAME.due(state):
        turn, scripts, events = state.turn, {}, []
        while state.turn == turn and (due := GAME.due(state)):
            seat = whim.choice(due)
            legal = GAME.legal(PACK, state, seat)
            cards = [move for move in legal if isinstance(move, Choose)]
            scripts.setdefault(seat, []).append(action := whim.choice(cards or legal))
            events += GAME.apply(PACK, state, seat, action, dice[seat])
        for script in scripts.values():
            if script[-1] == Rank(()):
                script[-1] = Rank(tuple(PACK.crew_card))
        assert story(in_card_order(printed, scripts, printed_dice)) == story(events)
        for part in ("ships", "hands", "line", "trail", "deck", "round", "ending"):
            assert getattr(state, part) == getattr(printed, part)


@pytest.mark.parametrize("seed", range(6))
def test_a_turn_is_a_round_and_whoever_is_done_is_not_due_again_in_it(seed):
    whim, dice = Random(seed), Dice(bytes([seed]))
    state, _ = GAME.setup(PACK, Options(overlap=True), 3, 2, dice)
    while due := GAME.due(state):
        before, seat = copy.deepcopy(state), whim.choice(due)
        GAME.apply(PACK, state, seat, GAME.stand_in(GAME.view(PACK, state, seat)), dice)
        assert state != before
        assert state.turn == state.round - 1
        if state.turn == before.turn:
            assert set(due) - {seat} <= set(GAME.due(state)) <= set(due)
        assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state


def test_a_rewind_to_a_rounds_start_reshuffles_a_leg_that_was_seen_in_secret():
    setup = Setup("orion-trail", 2, 2, {"overlap": True}, "00" * 32, ())
    match, first = Match.begin(GAME, PACK, setup)
    log = [first]

    def fly_to_a_new_leg(match):
        while not any(event.reveals and event.audience is not None for event in log[-1].events):
            seat = match.due[0]
            log.append(match.play(seat, GAME.stand_in(match.view(seat)), Via.COMPUTER))
            if charted := [e for e in log[-1].events if isinstance(e, Charted)]:
                return charted[0].cards
        return match.view(log[-1].seat).trail[8:]

    seen = fly_to_a_new_leg(match)
    start = next(entry.n for entry in log[1:] if entry.turn == log[-1].turn)
    match = replay(GAME, PACK, setup, log, start - 1)
    log.append(match.play(None, Rewind(start - 1, "1"), Via.MINISTER))
    assert (match.due, match.state.flights, len(match.state.trail)) == ([0, 1], {}, 8)
    again = fly_to_a_new_leg(match)
    assert (len(seen), len(again)) == (7, 7)
    assert again != seen

"""Whole games between computer captains, with no log kept."""

from collections.abc import Sequence
from hashlib import sha256
from random import Random
from typing import Any, NamedTuple

from engine.dice import Dice
from engine.game import AnyGame, Facts, Habit, Outcome

MOST_ACTIONS = 100_000


class Playout(NamedTuple):
    outcome: Outcome | None
    """None if the game was still going after MOST_ACTIONS."""
    actions: int
    rounds: int
    stops: int
    facts: Facts


def play_out(
    game: AnyGame,
    pack: Any,
    options: Any,
    captains: Sequence[str],
    seed: str,
    habits: Sequence[Habit] = (),
) -> Playout:
    """Play one game. `habits` says, seat by seat, how much is left to standing orders."""
    habits = habits or [Habit.NONE] * len(captains)
    dice = Dice(sha256(seed.encode()).digest())
    whim = Random(seed)
    deciders = [game.captains[name] for name in captains]
    orders = [game.orders_type() for _ in captains]
    state, _ = game.setup(pack, options, len(captains), game.rules_version, dice)
    actions = stops = 0
    waiting_for: object = None
    simultaneous = -1
    while (due := game.due(state)) and actions < MOST_ACTIONS:
        seat = due[0]
        if len(due) > 1:
            simultaneous = game.turn(state)
        view = game.view(pack, state, seat)
        action = None
        if habits[seat] is not Habit.NONE:
            action, orders[seat], _ = game.follow(view, orders[seat])
        if action is None:
            # A stop is a run of prompts to one seat, or one simultaneous choice.
            wait = ("everyone", simultaneous) if game.turn(state) == simultaneous else seat
            stops += wait != waiting_for
            waiting_for = wait
            action = deciders[seat](view, whim)
            if habits[seat] is not Habit.NONE:
                for instruction in game.plan(view, orders[seat], habits[seat], action):
                    orders[seat] = game.amend(view, orders[seat], instruction)
        game.apply(pack, state, seat, action, dice)
        actions += 1
    outcome = game.outcome(pack, state)
    return Playout(outcome, actions, game.round(state), stops, game.facts(pack, state))

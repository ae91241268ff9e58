"""Whole games between computer captains, with no log kept until one is asked for."""

from collections.abc import Sequence
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

import msgspec

from engine.dice import Dice, mix
from engine.export import export
from engine.game import AnyGame, Facts, Habit, Outcome
from engine.match import Match, Setup, Via
from engine.notation import Action

MOST_ACTIONS = 100_000


class Timing(StrEnum):
    """When a simulated player plays, among the seats that are due together."""

    FIRST = "first"
    ANY = "any"
    LAST = "last"


class Playout(NamedTuple):
    outcome: Outcome | None
    """None if the game was still going after MOST_ACTIONS."""
    actions: int
    rounds: int
    stops: int
    facts: Facts


class Simulation:
    """One game between computer captains. The caller says which due seat moves next."""

    def __init__(
        self,
        game: AnyGame,
        pack: Any,
        options: Any,
        captains: Sequence[str],
        seed: str,
        habits: Sequence[Habit] = (),
        timings: Sequence[Timing] = (),
    ) -> None:
        self.seats = range(len(captains))
        self.moves: list[tuple[int, Action, Via]] = []
        self.due: Sequence[int] = ()
        """Empty once the game is over, or has run to MOST_ACTIONS."""
        self._game, self._pack, self._options, self._seed = game, pack, options, seed.encode()
        self._overlap = game.overlaps(msgspec.structs.asdict(options))
        self._habits = [None if h is Habit.NONE else h for h in habits] or [None] * len(captains)
        self._ranks = [list(Timing).index(t) for t in timings or [Timing.ANY] * len(captains)]
        self._dice = Dice(mix(self._seed, ()))
        self._whim, self._shuffler = Random(seed), Random(f"{seed}/order")
        self._deciders = [game.captains[name] for name in captains]
        self._orders = [game.orders_type() for _ in captains]
        self._stops, self._simultaneous = 0, -1
        self._waiting_for: object = None
        self._state, _ = game.setup(pack, options, len(captains), game.rules_version, self._dice)
        self._find_due()

    @property
    def actions(self) -> int:
        return len(self.moves)

    def random_order(self) -> list[int]:
        return self._shuffler.sample(self.seats, len(self.seats))

    def may_play(self, seat: int) -> bool:
        """Say whether a seat is due, and no seat with an earlier timing still is."""
        rank = self._ranks[seat]
        return seat in self.due and all(rank <= self._ranks[other] for other in self.due)

    def follow(self, seat: int) -> bool:
        """Let a due seat's standing orders make its next move, and say whether they did."""
        if not self._habits[seat]:
            return False
        view = self._game.view(self._pack, self._state, seat)
        action, self._orders[seat], _ = self._game.follow(view, self._orders[seat])
        if action is not None:
            self._apply(seat, action, Via.ORDERS)
        return action is not None

    def decide(self, seat: int) -> None:
        """Let a due seat's captain make its next move."""
        game, orders, habit = self._game, self._orders, self._habits[seat]
        # A stop is a run of prompts to one seat, or one simultaneous choice.
        together = game.turn(self._state) == self._simultaneous
        wait = ("everyone", self._simultaneous) if together else seat
        self._stops += wait != self._waiting_for
        self._waiting_for = wait
        view = game.view(self._pack, self._state, seat)
        action = self._deciders[seat](view, self._whim)
        if habit:
            for instruction in game.plan(view, orders[seat], habit, action):
                orders[seat] = game.amend(view, orders[seat], instruction)
        self._apply(seat, action, Via.COMPUTER)

    def play_through(self) -> Playout:
        """Play to the end. With overlap, each shift or round has a fresh random order."""
        turn, order = None, []
        while due := self.due:
            seat = due[0]
            if self._overlap and len(due) > 1:
                if turn != (now := self._game.turn(self._state)):
                    turn, order = now, sorted(self.random_order(), key=self._ranks.__getitem__)
                seat = min(due, key=order.index)
            if not (self._habits[seat] and self.follow(seat)):
                self.decide(seat)
        return self.playout()

    def playout(self) -> Playout:
        game, pack, state = self._game, self._pack, self._state
        outcome, facts = game.outcome(pack, state), game.facts(pack, state)
        return Playout(outcome, self.actions, game.round(state), self._stops, facts)

    def export(self, players: Sequence[str]) -> bytes:
        """Play the same moves again on the same dice, this time with a log."""
        game, options = self._game, msgspec.to_builtins(self._options)
        setup = Setup(game.name, game.rules_version, len(players), options, self._seed.hex(), ())
        match, first = Match.begin(game, self._pack, setup)
        return export(match, setup, players, [first, *(match.play(*move) for move in self.moves)])

    def _apply(self, seat: int, action: Action, via: Via) -> None:
        self._game.apply(self._pack, self._state, seat, action, self._dice)
        self.moves.append((seat, action, via))
        self._find_due()

    def _find_due(self) -> None:
        self.due = self._game.due(self._state) if len(self.moves) < MOST_ACTIONS else ()
        if len(self.due) > 1:
            self._simultaneous = self._game.turn(self._state)

"""Seeded games between people, standing orders and computers, to test the screens against."""

from functools import cache
from random import Random
from typing import NamedTuple

import msgspec

from config.star_truck import FORMAT
from engine.dice import Dice
from engine.game import Event, Habit
from engine.star_truck.orders.instructions import Orders
from engine.star_truck.state import Options, State
from tests.engine.star_truck.table import COMBINATIONS, GAME

PACK = FORMAT.load()
EVERY = COMBINATIONS[-1] | {"contracts": True}
TABLES = [
    EVERY | {"overlap": True},
    EVERY,
    {"overlap": True, "shift": 3},
    EVERY | {"overlap": True, "shift": 2, "dock_limit": 2, "wealth": 3500},
]
PLAYERS = [
    ("steady", Habit.COURSE),
    ("steady", Habit.NONE),
    ("random", Habit.NONE),
    ("steady", Habit.FULL),
]


class Moment(NamedTuple):
    """One move's events, and how things stood after it."""

    events: list[Event]
    state: State
    orders: list[Orders]

    def heard_by(self, seat):
        return [event for event in self.events if event.audience in (None, seat)]


def copy(state):
    return msgspec.json.decode(msgspec.json.encode(state), type=State)


@cache
def game(seed, open_contracts=False):
    races = msgspec.structs.replace(PACK.contracts, open=2, tender=None)
    pack = msgspec.structs.replace(PACK, contracts=races) if open_contracts else PACK
    whim, dice = Random(seed), Dice(bytes([seed]))
    options = Options(rounds=12, **TABLES[seed % len(TABLES)])
    state, events = GAME.setup(pack, options, len(PLAYERS), GAME.rules_version, dice)
    orders = [Orders()] * len(PLAYERS)
    moments = [Moment(events, copy(state), list(orders))]
    while due := GAME.due(state):
        seat = whim.choice(due)
        view, (level, habit) = GAME.view(pack, state, seat), PLAYERS[seat]
        action, orders[seat], _ = GAME.follow(view, orders[seat])
        if action is None:
            action = GAME.captains[level](view, whim)
            for order in GAME.plan(view, orders[seat], habit, action) if habit != "none" else ():
                orders[seat] = GAME.amend(view, orders[seat], order)
        events = GAME.apply(pack, state, seat, action, dice)
        moments.append(Moment(events, copy(state), list(orders)))
    return moments

"""Literal Orion Trail positions, on a small pack of their own, with loaded dice."""

import copy

import pytest
from msgspec.structs import replace

from engine.dice import Dice
from engine.game import IllegalAction
from engine.orion_trail.game import OrionTrail
from engine.orion_trail.orders.instructions import Orders
from engine.orion_trail.pack import SYMBOLS, CrewCard, Effect, EventCard, Pack, Station
from engine.orion_trail.state import Options, Ship, State
from engine.orion_trail.stock import Difficulty, Hull, Stock


def lose(**amounts):
    return Effect(lose=Stock(**amounts))


def gain(**amounts):
    return Effect(gain=Stock(**amounts))


GAME = OrionTrail()
BARGAIN = Effect(pay=Stock(money=2), gain=Stock(supplies=1))
CALM = Effect()
PACK = Pack(
    "orion-trail",
    "Test",
    Station("Home", fuel=1, supplies=2, settlers=3),
    tuple(Station(name, fuel=2, supplies=1, settlers=4) for name in ("Alpha", "Beta", "Gamma")),
    (
        EventCard("asteroids", "Rocks", lose(supplies=2), CALM, gain(money=9)),
        EventCard("nebula", "Fog", lose(fuel=1), CALM, gain(fuel=9, supplies=9)),
        EventCard("sickness", "Flu", lose(settlers=1), CALM, gain(settlers=2)),
        EventCard("disease", "Pox", CALM, CALM, CALM),
        EventCard("malfunction", "Bang", lose(money=2), CALM, CALM),
        EventCard("derelict", "Wreck", CALM, CALM, CALM),
        EventCard("friendly", "Stall", CALM, BARGAIN, CALM),
        EventCard("hostile", "Foes", CALM, CALM, CALM),
    ),
    # Cards 1-3 are captains, 4-6 medics, 7-9 engineers and 10-12 comms.
    tuple(
        CrewCard(n, f"Crew {chr(64 + n)}", SYMBOLS[(n - 1) // 3], speed, planning)
        for n, (speed, planning) in enumerate([(1, 3), (2, 2), (3, 1), (4, 1)] * 3, 1)
    ),
)  # fmt: skip
ROCKS, FOG, FLU, BANG, STALL, CLEAR, HOME, ALPHA, BETA, GAMMA, ORION = (
    0, 3, 6, 12, 18, 24, 27, 28, 29, 30, 31,
)  # fmt: skip


class Loaded(Dice):
    def __init__(self, faces):
        super().__init__(b"loaded")
        self.faces = list(faces)

    def roll(self):
        return self.faces.pop(0)


class Table:
    """Round 2 on a clear trail. `cards` puts events on it, and `at` and `stock` are seat 0's.

    The rules are version 2 unless `version` says otherwise, since it can stop on any clear space.
    """

    def __init__(
        self, cards=None, at=1, stock=(3, 0, 1, 0), rolls=(), hands=((2, 7), (11, 12)), **options
    ):
        self.pack, version = options.pop("pack", PACK), options.pop("version", 2)
        trail = [HOME]
        for end in (ALPHA, BETA, GAMMA, ORION):
            trail += [*[CLEAR] * 6, end]
        for position, card in (cards or {}).items():
            trail[position] = card
        ships = [Ship(Hull.FREIGHTER, Difficulty.EASY, Stock(3, 0, 1, 0), 1) for _ in hands]
        ships[0] = replace(ships[0], position=at, stock=Stock(*stock))
        line = tuple(card for card in range(1, 13) if not any(card in hand for hand in hands))
        self.state = State(
            version, Options(**options), ships, list(hands), [0] * len(hands), line,
            tuple(trail), [], [], round=2,
        )  # fmt: skip
        self.dice, self.events, self.orders = Loaded(rolls), [], Orders()

    def do(self, *actions, seat=0):
        for action in actions:
            self.events += GAME.apply(self.pack, self.state, seat, action, self.dice)
        return self

    def reveal(self, *cards):
        """Have the seats choose these cards, and any others the first in their hands."""
        for seat in GAME.due(self.state):
            card = cards[seat] if seat < len(cards) else self.state.hands[seat][0]
            self.do(GAME.moves.read(f"choose {card}"), seat=seat)
        return self

    def put(self, seat, **changes):
        self.state.ships[seat] = replace(self.state.ships[seat], **changes)
        return self

    def view(self, seat=0):
        return GAME.view(self.pack, self.state, seat)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def ship(self):
        return self.state.ships[0]

    @property
    def due(self):
        return list(GAME.due(self.state))

    @property
    def outcome(self):
        return GAME.outcome(self.pack, self.state)


def refused(table, action, seat=0):
    before = copy.deepcopy(table.state)
    with pytest.raises(IllegalAction) as caught:
        table.do(action, seat=seat)
    assert table.state == before
    return caught.value.refusal

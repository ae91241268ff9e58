"""A small literal pack, and a table whose position a test can lay out."""

from itertools import combinations

import msgspec
import pytest

from engine.dice import Dice
from engine.game import IllegalAction, Transfer
from engine.notation import write
from engine.star_truck.expansions.in_play import extras_for
from engine.star_truck.expansions.saved import Hunt
from engine.star_truck.game import StarTruck
from engine.star_truck.pack import Pack
from engine.star_truck.rules.launch import deal
from engine.star_truck.state import MARKERS, Captain, Options, State, Step, Turn

GAME = StarTruck()

#   A B C D E F
# 1 A . . . E .
# 2 . . B . . .
# 3 . . . . . F
# 4 . C . . . .
# 5 . . . G . .
# 6 D . . . . H
PLANETS = {
    "Ash": "A1", "Birch": "C2", "Elm": "E1", "Fir": "F3",
    "Cedar": "B4", "Damson": "A6", "Gum": "D5", "Hazel": "F6",
}  # fmt: skip
DATA = {
    "game": "star-truck",
    "name": "Test",
    "width": 6,
    "height": 6,
    "most_seats": 8,
    "sectors": ["NW", "NE", "SW", "SE"],
    "cargo_permits": ["Cold", "Hazmat", "Live", "Luxury"],
    "planets": [{"name": name, "square": square} for name, square in PLANETS.items()],
    "work_orders": [
        {"cargo": "Mail", "to": "Birch", "fee": 100},
        {"cargo": "Bricks", "to": "Birch", "fee": 300, "dock": 50},
        {"cargo": "Gold", "to": "Birch", "fee": 900, "dock": 300},
        {"cargo": "Ice", "to": "Birch", "fee": 500, "dock": 40, "permits": ["NW", "Cold"]},
        {"cargo": "Tea", "to": "Birch", "fee": 400, "seal": "union"},
        {"cargo": "Robots", "to": "Birch", "fee": 400, "seal": "denied"},
        {"cargo": "Socks", "to": "Ash", "fee": 120},
        *(
            {"cargo": f"Crate {n}", "to": to, "fee": 200 + 10 * n, "dock": 20}
            for n, to in enumerate(PLANETS)
        ),
    ],
    "events": [
        {"kind": "fine", "title": "Ticket", "credits": -300},
        {"kind": "fine", "title": "Weighbridge", "credits": -20, "per_cargo": -40},
        {"kind": "fine", "title": "Leak", "credits": -200, "unless": "Hazmat"},
        {"kind": "lottery", "title": "Lotto", "prizes": [0, 10, 20, 30, 40, 500]},
        {"kind": "repair", "title": "Breakdown", "grounds": True},
        {"kind": "incident", "title": "Mice", "spoils_cargo": True},
        {"kind": "encounter", "title": "Duchess", "credits": 180},
        {"kind": "subspace", "title": "Birthday", "from_each_rival": 40},
        {"kind": "subspace", "title": "Drinks", "from_each_rival": -150},
        {"kind": "union", "title": "Union"},
    ],
}
PACK = msgspec.convert(DATA, Pack)
TABLES = {
    "deals": {"offers_a_round": 3, "rounds_open": 1},
    "upgrades": {
        "slots": 3,
        "fittings": [
            {"name": "Jets", "price": 200, "nudge": 30},
            {"name": "Rack", "price": 80, "holds": 1},
            {"name": "Shield", "price": 100, "shields": ["repair", "encounter"], "firepower": 2},
            {"name": "Pass", "price": 150, "dock_discount": 50},
        ],
    },
    "pirates": {
        "speed": 2,
        "reach": 1,
        "raiders": [
            {"name": "Pete", "toll": 40, "strength": 4, "bounty": 150},
            {"name": "Jane", "toll": 90, "strength": 6, "bounty": 500},
        ],
    },
    "investments": {"price": 300, "worth": 200, "dividend": 200, "most": 2},
}
FULL_PACK = msgspec.convert(DATA | TABLES, Pack)
SPECIAL = {
    "work_orders": [
        *DATA["work_orders"],
        {"cargo": "Pizza", "to": "Birch", "fee": 600, "rush": 1, "late": 400},
        {"cargo": "Cake", "to": "Birch", "fee": 500, "rush": 2, "late": 300},
        {"cargo": "Piano", "to": "Birch", "fee": 350, "dock": 20, "bays": 4},
        {"cargo": "Whale", "to": "Gum", "fee": 450, "bays": 6},
        {"cargo": "Gum", "to": "Birch", "fee": 700, "fine": 300},
    ],
    "events": [
        *DATA["events"],
        {
            "kind": "subspace",
            "title": "Distress",
            "choices": [
                {"label": "Help", "credits": 50, "grounds": True, "good_deed": "a rescue"},
                {"label": "Loot", "credits": 400, "bad_deed": "a looting"},
            ],
        },
        {
            "kind": "encounter",
            "title": "Appeal",
            "choices": [
                {"label": "Give", "credits": 200, "spoils_cargo": True, "good_deed": "a gift"},
                {"label": "Refuse", "credits": -10, "bad_deed": "a refusal"},
            ],
        },
    ],
    "perks": [
        {"permit": "SW", "bonus": 70},
        {"permit": "Cold", "rush_bonus": 100},
        {"permit": "Hazmat", "halves_fines": True},
        {"permit": "Live", "bulky_bonus": 40},
        {"permit": "Luxury", "free_docking": True},
    ],
}
SPECIAL_PACK = msgspec.convert(DATA | TABLES | SPECIAL, Pack)
COMBINATIONS = [
    dict.fromkeys(names, True) for size in range(5) for names in combinations(TABLES, size)
]


def numbered(pack):
    return {getattr(card, "cargo", None) or card.title: n for n, card in enumerate(pack.cards)}


CARDS = numbered(PACK)
STARTS = ("A1", "F6", "A6", "E1")


class LoadedDice(Dice):
    """Rolls the faces that a test has queued, and shuffles as usual."""

    def __init__(self):
        super().__init__(b"test")
        self.faces = []

    def roll(self):
        return self.faces.pop(0)


class Table:
    """Round 1, seat 0 to play from Ash. Everyone has 2000 credits and the NW permit."""

    def __init__(self, seats=2, pack=FULL_PACK, **options):
        self.pack, self.dice, self.events = pack, LoadedDice(), []
        self.cards = numbered(pack)
        state: State = deal(pack, Options(**options), seats, GAME.rules_version, self.dice).state
        self.state, state.extras = state, extras_for(pack, state.options)
        state.captains = [
            Captain(0, 0, 2000, ("NW",), square=pack.board.squares[start], marker=marker)
            for start, marker in zip(STARTS[:seats], MARKERS, strict=False)
        ]
        state.order, state.round, state.shift_number = tuple(range(seats)), 1, 1
        state.turns = {seat: Turn(1) for seat in range(seats if state.options.overlap else 1)}

    @property
    def current(self):
        """The first seat that is due."""
        return GAME.due(self.state)[0]

    @property
    def turn(self):
        return self.state.turns[self.current]

    def skip_to(self, number):
        self.state.round = number
        for turn in self.state.turns.values():
            turn.round = number

    def haunt(self, square, seat=0):
        self.state.extras.hunts[seat] = Hunt(self.pack.board.squares[square])

    def __getitem__(self, seat):
        return self.state.captains[seat]

    def lay(self, seat, at=None, cargo=(), **fields):
        captain = self[seat]
        if at:
            captain.square = self.pack.board.squares[at]
        for name in cargo:
            self.state.deck.remove(self.cards[name])
            captain.cargo += (self.cards[name],)
        for name, value in fields.items():
            setattr(captain, name, value)
        return self

    def play(self, seat, text, *faces):
        """Play a move, or with seat None a ruling, and return its events."""
        self.dice.faces = list(faces)
        action = (GAME.rulings if seat is None else GAME.moves).read(text)
        self.events = GAME.apply(self.pack, self.state, seat, action, self.dice)
        assert not self.dice.faces
        return self.events

    def rule(self, text):
        return self.play(None, text)

    def draw(self, name, *faces, seat=None):
        """Have a captain, by default the current one, draw this card."""
        pile = self.state.deck if self.cards[name] in self.state.deck else self.state.discards
        pile.remove(self.cards[name])
        self.state.deck.append(self.cards[name])
        return self.play(self.current if seat is None else seat, "draw", *faces)

    def roll(self, seat, *faces):
        """Have a captain skip the card and roll these faces."""
        self.state.turns[seat].step = Step.HELM
        return self.play(seat, "roll", *faces)

    def fly(self, square, *faces, seat=None):
        seat = self.current if seat is None else seat
        self.roll(seat, *faces)
        return self.play(seat, f"move {square}")

    def idle(self, turns=1, seat=None):
        """Have a captain, or the next ones, skip the card and stay, and return all the events."""
        events = []
        for _ in range(turns):
            playing = self.current if seat is None else seat
            self.state.turns[playing].step = Step.HELM
            events += self.play(playing, "stay")
        return events

    def refusal(self, seat, text):
        """Return why an action is refused, having checked that it changed nothing."""
        before = msgspec.json.encode(self.state), self.dice.draws
        with pytest.raises(IllegalAction) as caught:
            self.play(seat, text)
        assert (msgspec.json.encode(self.state), self.dice.draws) == before
        return caught.value.refusal

    def view(self, seat):
        return GAME.view(self.pack, self.state, seat)

    def legal(self, seat):
        return [write(action) for action in GAME.legal(self.pack, self.state, seat)]

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def ledger(self):
        return [(line.payer, line.payee, line.amount) for line in self.told(Transfer)]

    def hold(self, seat):
        return [job.cargo for job in self.view(seat).cargo.values()]

    def where(self, seat):
        return self.pack.board.names[self[seat].square]

    @property
    def waiting(self):
        return self.current, self.turn.step

    @property
    def outcome(self):
        return GAME.outcome(self.pack, self.state)

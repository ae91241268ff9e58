"""What players and the Ministry can do, and why the rules may refuse."""

from enum import StrEnum, auto

from engine.game import Close, Remove
from engine.notation import Action, Notation
from engine.orion_trail.stock import Difficulty, Hull, Resource


class PickShip(Action, frozen=True, tag="ship"):
    hull: Hull


class PickDifficulty(Action, frozen=True, tag="difficulty"):
    difficulty: Difficulty


class Choose(Action, frozen=True):
    card: int


class Buy(Action, frozen=True):
    good: Resource
    amount: int = 1


class Boost(Action, frozen=True):
    pass


class Fly(Action, frozen=True):
    """One step toward Orion."""


class Stop(Action, frozen=True):
    pass


class Reroll(Action, frozen=True):
    pass


class Keep(Action, frozen=True):
    pass


class Trade(Action, frozen=True):
    pass


class Decline(Action, frozen=True):
    pass


class Take(Action, frozen=True):
    """Take a card from the crew line, which ends the turn."""

    card: int


class Rank(Action, frozen=True):
    """End a flight with overlap, and name the crew cards wanted, the best first."""

    cards: tuple[int, ...]


class Adjust(Action, frozen=True):
    seat: int
    resource: Resource
    change: int


MOVES = Notation(
    PickShip, PickDifficulty, Choose, Buy, Boost, Fly, Stop, Reroll, Keep, Trade, Decline, Take,
    Rank,
)  # fmt: skip
RULINGS = Notation(Adjust, Remove, Close)


class Limit(StrEnum):
    """Which number was out of range."""

    CHANGE = auto()
    STEPS = auto()
    LEVEL = auto()


class Refusal(StrEnum):
    GAME_OVER = auto()
    SEAT_REMOVED = auto()
    ARRIVED = auto()
    NOT_YOUR_TURN = auto()
    WRONG_STEP = auto()
    SET_UP_OVER = auto()
    FIXED_BY_TABLE = auto()
    NO_CHANGE = auto()
    NOT_IN_HAND = auto()
    CARD_IN_PLAY = auto()
    NOT_AT_STATION = auto()
    NOT_FOR_SALE = auto()
    NO_ROOM = auto()
    NO_MONEY = auto()
    NO_FUEL = auto()
    ONE_BOOST = auto()
    BEYOND_PLANNING = auto()
    OUT_OF_RANGE = auto()
    NO_SUCH_CARD = auto()
    OTHER_CARD_CHOSEN = auto()
    CARD_IS_FINAL = auto()
    FLOWN = auto()
    CANNOT_RANK = auto()

"""What captains and the Ministry can do, and why the rules may refuse."""

from enum import StrEnum, auto

from engine import game
from engine.game import Close, Remove, TimeShort, TimeUp
from engine.notation import Action, Notation


class Marker(Action, frozen=True):
    marker: str


class Launch(Action, frozen=True):
    planet: str


class Buy(Action, frozen=True):
    permit: str


class Sell(Action, frozen=True):
    permit: str


class Abandon(Action, frozen=True):
    card: int


class Draw(Action, frozen=True):
    pass


class Accept(Action, frozen=True):
    pass


class Reject(Action, frozen=True):
    pass


class Union(Action, frozen=True):
    join: bool


class Choose(Action, frozen=True):
    """Answer a card's question. Its choices are numbered from 1."""

    choice: int


class Call(Action, frozen=True):
    """Name the rival that a subspace call is for."""

    rival: int


class Dues(Action, frozen=True):
    """The standing choice to pay dues or forfeit. It can be changed at any time."""

    pay: bool


class Roll(Action, frozen=True):
    pass


class Stay(Action, frozen=True):
    pass


class Move(Action, frozen=True):
    square: str


class Forfeit(Action, frozen=True):
    """Lose the jobs whose dock charges cannot be paid, and sell nothing."""


class Grant(Action, frozen=True):
    seat: int
    amount: int


class Fine(Action, frozen=True):
    seat: int
    amount: int


class Issue(Action, frozen=True):
    seat: int
    permit: str


class Revoke(Action, frozen=True):
    seat: int
    permit: str


class Tow(Action, frozen=True):
    seat: int
    square: str


class Post(Action, frozen=True):
    """Put a work order on top of the deck. An empty `permit` asks for none."""

    cargo: str
    to: str
    fee: int
    dock: int
    permit: str


class Decree(game.Decree, frozen=True):
    """Pick a dealt decree. It says all that it does, so a stale pick cannot mean another."""

    start: int
    """The round from which it holds."""
    card: int
    at: int
    """A sector, or the square where a contract begins."""
    to: int


MOVES = (
    Marker, Launch, Buy, Sell, Abandon, Draw, Accept, Reject, Union, Dues, Roll, Stay, Move,
    Forfeit, Choose, Call,
)  # fmt: skip
RULINGS = Notation(Grant, Fine, Issue, Revoke, Tow, Post, Decree, Remove, Close, TimeShort, TimeUp)


class Refusal(StrEnum):
    GAME_OVER = auto()
    NOT_YOUR_TURN = auto()
    SHIFT_PLAYED = auto()
    WRONG_STEP = auto()
    NO_SUCH_NAME = auto()
    SEAT_REMOVED = auto()
    ALREADY_LAUNCHED = auto()
    MARKER_TAKEN = auto()
    OUTSIDE_SECTOR = auto()
    PLANET_PICKED = auto()
    SQUARE_TAKEN = auto()
    MINISTRY_CARDS_FULL = auto()
    PERMIT_HELD = auto()
    PERMIT_NOT_HELD = auto()
    TOO_POOR = auto()
    NOT_ABOARD = auto()
    PROMISED = auto()
    CHOICE_CLOSED = auto()
    CANNOT_CALL = auto()
    NOT_DOCKED = auto()
    MUST_DRAW = auto()
    NO_UNION = auto()
    BOXED_IN = auto()
    MUST_LEAVE = auto()
    OUT_OF_REACH = auto()
    WAY_BLOCKED = auto()
    BAD_AMOUNT = auto()
    BAD_WORK_ORDER = auto()
    CANNOT_TOW = auto()
    NOT_IN_PACK = auto()
    NOT_IN_PLAY = auto()

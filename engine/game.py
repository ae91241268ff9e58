"""What every game offers the host."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from engine.dice import Dice
from engine.notation import Action, Notation, kebab

Pack = TypeVar("Pack")
Options = TypeVar("Options")
State = TypeVar("State")
View = TypeVar("View")
Orders = TypeVar("Orders")

LEVELS = ("random", "steady", "expert")


class IllegalAction(Exception):
    """The rules refuse an action. The renderer words the refusal from its facts."""

    def __init__(self, refusal: StrEnum, **facts: object) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.facts = facts


class Event(Struct, frozen=True, tag=kebab, omit_defaults=True, gc=False):
    """Something that happened, for everyone to hear."""

    reveals: ClassVar[bool] = False
    """Whether somebody learnt a secret, after which the action cannot be taken back."""
    opens_line: ClassVar[bool] = False
    """Whether the story starts a new line here, where one action tells of several seats."""

    @property
    def audience(self) -> int | None:
        """The only seat that may hear of it, or None for everyone."""
        return None

    @property
    def concerns(self) -> tuple[int, ...]:
        """The seats to notify, because they must answer it or were waiting for it."""
        return ()

    @property
    def foretells(self) -> "Event | None":
        """For a secret that is only kept until the turn ends: the event that all will hear."""
        return None


class Secret(Event, frozen=True):
    """Something that happened, for one seat's ears."""

    seat: int

    @property
    def audience(self) -> int:
        return self.seat


class Transfer(Event, frozen=True):
    """A line in the ledger. None stands for the Ministry."""

    payer: int | None
    payee: int | None
    amount: int
    why: str


class RoundBegan(Event, frozen=True):
    """`race` is each seat's public standing, for the chart at the end."""

    round: int
    race: tuple[int, ...]


class Remove(Action, frozen=True):
    """A ruling that every game accepts: the seat leaves play."""

    seat: int


class Close(Action, frozen=True):
    """A ruling that every game accepts: the game ends as it stands."""


class Decree(Action, frozen=True):
    """A ruling that the game deals for a neutral Minister to pick. It leaves the game rated."""


class TimeShort(Action, frozen=True):
    """The host's word to a game with a time limit that it is nearly spent."""


class TimeUp(Action, frozen=True):
    """The host's word to a game with a time limit that it has run out."""


class Outcome(Struct, frozen=True):
    """Scores and places by seat. Place 1 wins, and equal seats share a place."""

    scores: tuple[int, ...]
    places: tuple[int, ...]
    ending: str


def places(merits: Sequence[Any]) -> tuple[int, ...]:
    """Rank comparable merits, the greatest first."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


class Followed(NamedTuple, Generic[Orders]):
    """What standing orders do next: act, or leave the decision to their owner."""

    action: Action | None
    orders: Orders
    stopped: Secret | None = None
    """Why an order was dropped, for its owner."""


class Habit(StrEnum):
    """How much a simulated player leaves to standing orders."""

    NONE = "none"
    COURSE = "course"
    FULL = "full"


class Facts(NamedTuple):
    """What a finished game adds to the balance report."""

    turn_order: Sequence[int]
    traits: Sequence[Mapping[str, str]]
    """By seat: things whose share of the wins is reported, such as the starting sector."""
    counts: Mapping[str, Sequence[int]]
    """Numbers to draw histograms of: one value for the game, or one for each seat."""
    flags: Mapping[str, bool]
    """Things whose share of the games is reported."""


class Question(NamedTuple):
    """What a move was the answer to, for a review."""

    answers: Sequence[Action]
    """Those worth comparing with it."""
    key: tuple[object, ...] = ()
    """Of a seat's moves with one key, only the last stands, as when a sealed bid is changed."""
    obvious: bool = False
    """Whether anybody would have made the move, so that it earns no praise."""


class Game(Protocol[Pack, Options, State, View, Orders]):
    """The rules of one game, which overrides the members that have a default as it needs.

    Seats are numbered from 0.
    """

    name: str
    rules_version: int
    """Raised when the rules change. `setup` stores it, so that old games play on as they began."""
    pack_type: type[Pack]
    options_type: type[Options]
    state_type: type[State]
    orders_type: type[Orders]
    events: Sequence[type[Event]]
    moves: Notation
    """What a seat may do."""
    rulings: Notation
    """What the Ministry may do."""
    instructions: Notation
    """What changes a seat's standing orders."""
    captains: Mapping[str, Callable[[View, Random], Action]]
    """Computer players: the three LEVELS, and any more that balance studies need."""

    overlap_option: str | None = None
    """The flag among its options by which seats play at once. `turn` is then a whole shift."""
    table_defaults: Mapping[str, Any] = MappingProxyType({})
    """What a new table plays with. The defaults of `options_type` are hashed, so cannot change."""

    horizon: int = 0
    """How many rounds a review plays on from a choice, before it trusts `estimate`."""

    def __hash__(self) -> int:
        return hash(self.name)

    def overlaps(self, options: Mapping[str, Any]) -> bool:
        return self.overlap_option is not None and bool(options.get(self.overlap_option))

    def seats(self, pack: Pack) -> range: ...

    def best_seats(self, pack: Pack) -> int:
        """Return the size of a table that the host fills with strangers."""
        allowed = self.seats(pack)
        return max(2, allowed[(len(allowed) - 1) // 2])

    def time_limit(self, options: Options) -> int | None:
        """Return the seconds of play after which the host rules TimeUp, following TimeShort."""
        return None

    def setup(
        self, pack: Pack, options: Options, seats: int, rules_version: int, dice: Dice
    ) -> tuple[State, list[Event]]: ...

    def turn(self, state: State) -> int:
        """Return a number that grows whenever the table starts a new wait."""

    def round(self, state: State) -> int:
        """Return the earliest round that some seat has yet to finish, or at the end the last."""

    def own_round(self, state: State, seat: int) -> int:
        """Return a seat's round, where seats can run ahead of each other."""
        return self.round(state)

    def race(self, state: State) -> tuple[int, ...]:
        """Return each seat's public standing, as in RoundBegan."""
        return ()

    def asked(self, state: State) -> Sequence[int]:
        """Return the seats that have something to answer, though the table does not wait for it."""
        return ()

    def decrees(self, pack: Pack, state: State) -> Sequence[Decree]:
        """Return those that have been dealt, and can still be picked."""
        return ()

    def petitions(self, state: State) -> Mapping[int, Decree]:
        """Return the decree that each seat has asked for. Only a neutral Minister may see them."""
        return {}

    def due(self, state: State) -> Sequence[int]:
        """Return the seats that the table is waiting for: none once the game is over."""

    def legal(self, pack: Pack, state: State, seat: int) -> Sequence[Action]:
        """Return the choices in front of a seat: two or more if it is due."""

    def apply(
        self, pack: Pack, state: State, seat: int | None, action: Action, dice: Dice
    ) -> list[Event]:
        """Play a seat's move, or with None a ruling, in place. A refusal changes nothing."""

    def view(self, pack: Pack, state: State, seat: int | None) -> View:
        """Return what a seat, or with None the public, may know."""

    def hand(self, view: View) -> object:
        """Return a seat's cards as plain data, which changes just when their wording would.

        Anything false stands for a hand that is not worth a DM.
        """

    def outcome(self, pack: Pack, state: State) -> Outcome | None: ...

    def reshuffle(self, state: State, dice: Dice) -> None:
        """Shuffle whatever nobody has seen yet, after a rewind."""

    def stand_in(self, view: View) -> Action:
        """Return a sensible, safe move for an absent player."""

    def amend(self, view: View, orders: Orders, instruction: Action) -> Orders: ...

    def follow(self, view: View, orders: Orders) -> Followed[Orders]:
        """Consult the standing orders of a seat that is due."""

    def plan(self, view: View, orders: Orders, habit: Habit, action: Action) -> Iterable[Action]:
        """Return the instructions that a simulated player gives along with an action."""

    def facts(self, pack: Pack, state: State) -> Facts: ...

    # The rest is for reviews. With these defaults, each future is played to its end.

    def grain(self, pack: Pack) -> float:
        """Return the least difference in score that is worth a word."""
        return 1

    def question(self, pack: Pack, state: State, seat: int, played: Action) -> Question:
        legal = self.legal(pack, state, seat)
        return Question(legal if played in legal else ())

    def imagine(self, pack: Pack, state: State, seat: int | None, dice: Dice) -> None:
        """Deal anew all that a seat cannot know, or with None all that nobody knows."""
        self.reshuffle(state, dice)

    def deputy(self, view: View) -> Action:
        """Play on for the seat whose choice is being tried. It is asked many thousand times."""
        return suggested(self, view)

    def sit_out(self, pack: Pack, state: State, seat: int, dice: Dice) -> bool:
        """In an imagined future, skip a rival's turn cheaply, or return False to have it played."""
        return False

    def estimate(self, pack: Pack, state: State, seat: int) -> float | None:
        """Return a seat's likely score, give or take what all share, or None to play on first."""
        outcome = self.outcome(pack, state)
        return outcome.scores[seat] if outcome else None

    def account(
        self, pack: Pack, state: State, events: Sequence[Event], seat: int
    ) -> Mapping[str, float]:
        """Say where a final score came from, by keys that the renderer words."""
        return {}


AnyGame = Game[Any, Any, Any, Any, Any]


NO_WHIM = Random(0)
"""For the captains who leave nothing to chance."""


def suggested(game: AnyGame, view: Any) -> Action:
    return game.captains["steady"](view, NO_WHIM)


def round_of(game: AnyGame, state: Any, seat: int | None) -> int:
    return game.round(state) if seat is None else game.own_round(state, seat)

"""What captains can do about a deal, and why the rules may refuse."""

from enum import StrEnum, auto

from engine.notation import Action


class Propose(Action, frozen=True):
    """Numbers stand for names, so that any offer fits a button.

    The maker pays `credits`, or asks for them if negative. Cargo goes by card number, and permits
    and planets by their place in the pack. `counters` is the offer that this one answers.
    """

    to: int
    credits: int = 0
    cargo: tuple[int, ...] = ()
    permits: tuple[int, ...] = ()
    for_cargo: tuple[int, ...] = ()
    for_permits: tuple[int, ...] = ()
    for_planets: tuple[int, ...] = ()
    counters: int = 0


class AcceptOffer(Action, frozen=True):
    number: int


class DeclineOffer(Action, frozen=True):
    number: int


class WithdrawOffer(Action, frozen=True):
    number: int


class DealRefusal(StrEnum):
    TOO_EARLY = auto()
    NO_SUCH_RIVAL = auto()
    NO_SUCH_OFFER = auto()
    ALREADY_ACCEPTED = auto()
    NO_OFFERS_LEFT = auto()
    ONE_SIDED = auto()
    OFFER_TOO_BIG = auto()
    UNSEEN_CARGO = auto()
    NOTHING_BOUND_FOR = auto()
    SHORT_OF_CREDITS = auto()
    SHORT_OF_PERMIT = auto()
    SECOND_PERMIT = auto()
    NO_SLOT_FOR_PERMIT = auto()
    NO_ROOM_FOR_CARGO = auto()
    CANNOT_CARRY = auto()

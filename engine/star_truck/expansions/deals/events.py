"""What can become of an offer, and who hears of it."""

from enum import StrEnum, auto
from typing import ClassVar, NamedTuple

from engine.game import Event, Secret
from engine.star_truck.expansions.saved import Offer
from engine.star_truck.pack import WorkOrder


class Closure(StrEnum):
    DECLINED = auto()
    COUNTERED = auto()
    WITHDRAWN = auto()
    EXPIRED = auto()
    VOID = auto()
    """Something that it names has gone."""
    FELL_THROUGH = auto()


class Proposed(Secret, frozen=True):
    reveals: ClassVar[bool] = True
    offer: Offer
    shown: dict[int, WorkOrder] = {}  # noqa: RUF012

    @property
    def concerns(self) -> tuple[int, ...]:
        return (self.seat,) if self.seat == self.offer.to else ()


class OfferHeld(Secret, frozen=True):
    """An accepted offer must wait until `busy` has finished a step."""

    number: int
    busy: int
    own: bool = False
    """Whether the seat made the offer. Rules version 1 never says so."""

    @property
    def concerns(self) -> tuple[int, ...]:
        return (self.seat,) if self.own else ()


class OfferClosed(Secret, frozen=True):
    number: int
    other: int
    why: Closure
    own: bool = False

    @property
    def concerns(self) -> tuple[int, ...]:
        # A maker withdraws an offer themselves, and hears of a counter as a new offer.
        news = self.own and self.why not in (Closure.WITHDRAWN, Closure.COUNTERED)
        # Either side may have been counting on a deal that can no longer happen.
        return (self.seat,) if news or self.why in (Closure.VOID, Closure.FELL_THROUGH) else ()


class Share(NamedTuple):
    """One side of a finished deal, as the table hears of it."""

    seat: int
    credits: int
    permits: tuple[str, ...]
    cargoes: int


class Traded(Event, frozen=True):
    reveals: ClassVar[bool] = True
    sides: tuple[Share, Share]
    """The maker's first."""

    @property
    def concerns(self) -> tuple[int, ...]:
        return (self.sides[0].seat,)


class Received(Secret, frozen=True):
    job: WorkOrder

"""A captain's standing orders, and the instructions that change them."""

from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from engine.game import IllegalAction, Secret
from engine.notation import Action
from engine.star_truck.actions import Refusal
from engine.star_truck.pack import WorkOrder
from engine.star_truck.view import View


class Answer(StrEnum):
    ASK = auto()
    YES = auto()
    NO = auto()


class RaidPlan(StrEnum):
    ASK = auto()
    PAY = auto()
    RUN = auto()
    FIGHT = auto()
    BEST = auto()


class JobKind(StrEnum):
    RUSH = auto()
    BULKY = auto()
    CONTRABAND = auto()


class CardPlan(StrEnum):
    """How to answer a card's question."""

    ASK = auto()
    KIND = auto()
    BEST = auto()


class Snag(StrEnum):
    """Why an order ended, or waits for its owner."""

    WOULD_LOSE_CARGO = auto()
    PLANET_TAKEN = auto()
    NO_WORK = auto()
    TOO_LATE_TO_BUY = auto()
    NO_FREE_SLOT = auto()
    TOO_LATE_TO_JOIN = auto()
    NOT_ON_SALE = auto()
    DELIVERED = auto()
    OFFER_EXPIRING = auto()
    ARRIVED = auto()


class JobRule(Struct, frozen=True):
    """Accept what pays at least this, in these sectors (any, if none), and reject the rest."""

    least_fee: int
    sectors: tuple[int, ...]


class Orders(Struct, frozen=True, omit_defaults=True):
    course: str | None = None
    deliver: bool = False
    """Deliver what is aboard, and look for work with an empty hold. A course comes first."""
    jobs: JobRule | None = None
    permits: tuple[str, ...] = ()
    union: Answer = Answer.ASK
    rush: Answer = Answer.ASK
    bulky: Answer = Answer.ASK
    contraband: Answer = Answer.ASK
    """For these three, yes takes the jobs that are worth their risk or their room."""
    cards: CardPlan = CardPlan.ASK
    # The next five belong to the expansions.
    offers: Answer = Answer.ASK
    fittings: tuple[str, ...] = ()
    nudge: bool = True
    raids: RaidPlan = RaidPlan.ASK
    stakes: tuple[str, ...] = ()
    waiting: Snag | None = None
    """What the orders wait for, of which their owner has been told."""


class StyleName(StrEnum):
    """A ready-made set of orders."""

    CAPTAIN = auto()
    COURIER = auto()
    HAULER = auto()
    SMUGGLER = auto()


_UNASKED = Orders(deliver=True, jobs=JobRule(0, ()), union=Answer.NO, bulky=Answer.YES)
STYLES = {
    StyleName.CAPTAIN: Orders(),
    StyleName.COURIER: Orders(deliver=True),
    StyleName.HAULER: replace(
        _UNASKED, rush=Answer.NO, contraband=Answer.NO, cards=CardPlan.KIND, raids=RaidPlan.PAY
    ),
    StyleName.SMUGGLER: replace(
        _UNASKED, rush=Answer.YES, contraband=Answer.YES, cards=CardPlan.BEST, raids=RaidPlan.BEST
    ),
}
_OF_NO_STYLE = ("permits", "offers", "fittings", "nudge", "stakes", "waiting")


class Style(Action, frozen=True):
    """Take up a ready-made set of orders. What is on order, and the answer to deals, stay."""

    name: StyleName


class Head(Action, frozen=True):
    planet: str


class Deliver(Action, frozen=True):
    pass


class CancelCourse(Action, frozen=True):
    pass


class TakeJobs(Action, frozen=True):
    least_fee: int
    sectors: tuple[int, ...]


class AskJobs(Action, frozen=True):
    pass


class AnswerJobs(Action, frozen=True):
    kind: JobKind
    answer: Answer


class AnswerCards(Action, frozen=True):
    plan: CardPlan


class WantPermit(Action, frozen=True):
    permit: str
    wanted: bool


class JoinUnion(Action, frozen=True):
    answer: Answer


class ClearOrders(Action, frozen=True):
    pass


INSTRUCTIONS = (
    Head, Deliver, CancelCourse, TakeJobs, AskJobs, AnswerJobs, AnswerCards, WantPermit, JoinUnion,
    ClearOrders, Style,
)  # fmt: skip


class OrderStopped(Secret, frozen=True):
    snag: Snag
    about: str = ""


def kinds_of(job: WorkOrder) -> list[JobKind]:
    marks = {JobKind.RUSH: job.rush, JobKind.BULKY: job.bays > 1, JobKind.CONTRABAND: job.fine}
    return [kind for kind, marked in marks.items() if marked]


def wish_list(names: tuple[str, ...], name: str, wanted: bool) -> tuple[str, ...]:
    """Put a name at the end of a list of things to buy, or take it off."""
    others = tuple(other for other in names if other != name)
    return (*others, name) if wanted else others


def amend(view: View, orders: Orders, instruction: Action) -> Orders:
    match instruction:
        case Style(name):
            return replace(STYLES[name], **{kept: getattr(orders, kept) for kept in _OF_NO_STYLE})
        case Head(planet):
            if planet not in view.pack.square_of:
                raise IllegalAction(Refusal.NO_SUCH_NAME, name=planet)
            return replace(orders, course=planet)
        case Deliver():
            return replace(orders, course=None, deliver=True)
        case CancelCourse():
            return replace(orders, course=None, deliver=False)
        case TakeJobs(least_fee, sectors):
            if strange := [s for s in sectors if s not in range(len(view.pack.sectors))]:
                raise IllegalAction(Refusal.NO_SUCH_NAME, name=f"sector {strange[0] + 1}")
            return replace(orders, jobs=JobRule(least_fee, tuple(sorted(set(sectors)))))
        case AskJobs():
            return replace(orders, jobs=None)
        case AnswerJobs(kind, answer):
            return replace(orders, **{kind.value: answer})
        case AnswerCards(plan):
            return replace(orders, cards=plan)
        case WantPermit(permit, wanted):
            if permit not in view.pack.permits:
                raise IllegalAction(Refusal.NO_SUCH_NAME, name=permit)
            if wanted and permit in view.me.permits:
                raise IllegalAction(Refusal.PERMIT_HELD, permit=permit)
            return replace(orders, permits=wish_list(orders.permits, permit, wanted))
        case JoinUnion(answer):
            if not view.options.union:
                raise IllegalAction(Refusal.NO_UNION)
            return replace(orders, union=answer)
        case _:
            return Orders()

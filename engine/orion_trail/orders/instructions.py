"""A player's standing orders, and the instructions that change them."""

from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from engine.game import IllegalAction, Secret
from engine.notation import Action, Notation
from engine.orion_trail.actions import Limit, Refusal
from engine.orion_trail.state import Step
from engine.orion_trail.stock import GOODS, Stock
from engine.orion_trail.view import View

MOST_STEPS = 5
"""An order to fly this far means every step there is, extra ones included."""


class Policy(StrEnum):
    """AUTO, here and below, does what the panel would suggest."""

    AUTO = auto()
    ALWAYS = auto()
    NEVER = auto()


class Rerolls(StrEnum):
    AUTO = auto()
    BAD = auto()
    SETTLERS = auto()
    NEVER = auto()


class Orders(Struct, frozen=True, omit_defaults=True):
    """How to fly a turn. The orders stay as set; a seal, or `every_turn`, puts them in charge."""

    card: int = 0
    sealed: int = 0
    """The round for which `card` is sealed with the orders."""
    every_turn: bool = False
    halted: int = 0
    """The round in which the orders handed the turn back."""
    boost: Policy = Policy.AUTO
    steps: int = 0
    """How far to fly at most, or 0 for as far as seems wise."""
    dock: bool = False
    """Cut `steps` short at a station."""
    reroll: Rerolls = Rerolls.AUTO
    trades: Policy = Policy.AUTO
    shopping: Stock | None = None
    """The levels to stock up to."""
    ranking: tuple[int, ...] = ()
    autoplay: bool = False
    """With `every_turn`: choose the card too, and never hand a turn back."""

    def fly(self, this_round: int) -> bool:
        return self.sealed == this_round or (self.every_turn and self.halted != this_round)


class StyleName(StrEnum):
    PILOT = auto()
    WAGON_MASTER = "wagon-master"
    SETTLER = auto()
    TRAILBLAZER = auto()


STYLES = {
    StyleName.PILOT: Orders(),
    StyleName.WAGON_MASTER: Orders(every_turn=True),
    StyleName.SETTLER: Orders(every_turn=True, autoplay=True),
    StyleName.TRAILBLAZER: Orders(every_turn=True, autoplay=True, steps=MOST_STEPS),
}


class Style(Action, frozen=True):
    """Take up a ready-made set of orders, in place of any seal. The crew's ranking stays."""

    name: StyleName


class Seal(Action, frozen=True):
    """Play this card in the seat's next turn, and fly that turn by the orders."""

    card: int


class Unseal(Action, frozen=True):
    pass


class EveryTurn(Action, frozen=True):
    on: bool


class AskForCards(Action, frozen=True):
    """Fly every turn, once the player has chosen its card."""


class OrderBoost(Action, frozen=True):
    policy: Policy


class OrderSteps(Action, frozen=True):
    steps: int
    dock: bool


class OrderReroll(Action, frozen=True):
    when: Rerolls


class OrderTrades(Action, frozen=True):
    policy: Policy


class OrderShopping(Action, frozen=True):
    settlers: int
    fuel: int
    supplies: int


class AutoShopping(Action, frozen=True):
    pass


class OrderCrew(Action, frozen=True):
    ranking: tuple[int, ...]


class ClearOrders(Action, frozen=True):
    pass


INSTRUCTIONS = Notation(
    Seal, Unseal, EveryTurn, AskForCards, OrderBoost, OrderSteps, OrderReroll, OrderTrades,
    OrderShopping, AutoShopping, OrderCrew, ClearOrders, Style,
)  # fmt: skip


class Snag(StrEnum):
    OTHER_CARD = auto()
    NO_FUEL = auto()
    LAST_SETTLER = auto()
    CREW_GONE = auto()


class OrderStopped(Secret, frozen=True):
    snag: Snag


def next_turn(view: View) -> int:
    """Return the round of the seat's turn that is under way or comes next."""
    over = view.step is Step.FLOWN or (view.step is not Step.CHOOSE and not view.me.played)
    return view.round + over


def sealable(view: View) -> tuple[int, ...]:
    """Return the cards that the seat's coming turn could be sealed with, if it has such a turn."""
    me = view.me
    if view.step is Step.OVER or me.removed or not view.to_orion:
        return ()
    if next_turn(view) > view.last_round:
        return ()
    if view.step is Step.FLOWN:
        return tuple(card for card in view.hand if card != me.played)
    played = me.played or view.chosen
    return (played,) if played else view.hand


def amend(view: View, orders: Orders, instruction: Action) -> Orders:
    match instruction:
        case Style(name):
            return replace(STYLES[name], ranking=orders.ranking)
        case Seal(card):
            _check_seal(view, card)
            return replace(orders, card=card, sealed=next_turn(view))
        case Unseal():
            return replace(orders, card=0, sealed=0, halted=next_turn(view))
        case EveryTurn(on):
            return replace(orders, every_turn=on, autoplay=on, halted=0)
        case AskForCards():
            return replace(orders, every_turn=True, autoplay=False, halted=0)
        case OrderBoost(policy):
            return replace(orders, boost=policy)
        case OrderSteps(steps, dock):
            _within(Limit.STEPS, steps, MOST_STEPS)
            return replace(orders, steps=steps, dock=dock and steps > 0)
        case OrderReroll(when):
            return replace(orders, reroll=when)
        case OrderTrades(policy):
            return replace(orders, trades=policy)
        case OrderShopping(settlers, fuel, supplies):
            levels = Stock(settlers, fuel, supplies)
            for good in GOODS:
                _within(Limit.LEVEL, levels[good], view.me.capacity[good], resource=good)
            return replace(orders, shopping=levels)
        case AutoShopping():
            return replace(orders, shopping=None)
        case OrderCrew(ranking):
            if strange := [card for card in ranking if card not in view.pack.crew_card]:
                raise IllegalAction(Refusal.NO_SUCH_CARD, card=strange[0])
            return replace(orders, ranking=tuple(dict.fromkeys(ranking)))
        case _:
            return Orders()


def _check_seal(view: View, card: int) -> None:
    if view.step is Step.OVER:
        raise IllegalAction(Refusal.GAME_OVER)
    if view.me.position == view.options.orion:
        raise IllegalAction(Refusal.ARRIVED)
    if card not in view.hand:
        raise IllegalAction(Refusal.NOT_IN_HAND)
    if view.step is Step.FLOWN:
        if card == view.me.played:
            raise IllegalAction(Refusal.CARD_IS_FINAL)
    elif view.me.played not in (0, card):
        raise IllegalAction(Refusal.CARD_IS_FINAL if view.options.overlap else Refusal.CARD_IN_PLAY)
    if view.chosen not in (0, card):
        raise IllegalAction(Refusal.OTHER_CARD_CHOSEN)


def _within(what: Limit, amount: int, most: int, **facts: object) -> None:
    if not 0 <= amount <= most:
        raise IllegalAction(Refusal.OUT_OF_RANGE, what=what, least=0, most=most, **facts)

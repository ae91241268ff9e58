"""Upgrades: ship fittings, bought while docked."""

from collections.abc import Collection
from enum import StrEnum, auto

from engine.game import Event, IllegalAction
from engine.notation import Action
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Removed
from engine.star_truck.expansions.expansion import Expansion, present
from engine.star_truck.expansions.upgrades.table import Fitting
from engine.star_truck.pack import Pack
from engine.star_truck.rules.flight import boxed_in
from engine.star_truck.rules.play import InTurn, Play
from engine.star_truck.rules.refusals import too_poor
from engine.star_truck.state import State, Step


class Fit(Action, frozen=True):
    fitting: str


class Nudge(Action, frozen=True):
    by: int


class Fitted(Event, frozen=True):
    seat: int
    fitting: str


class Nudged(Event, frozen=True):
    seat: int
    rolled: int
    total: int


class UpgradeRefusal(StrEnum):
    ALREADY_FITTED = auto()
    NO_FREE_MOUNT = auto()
    CANNOT_NUDGE = auto()
    ALREADY_NUDGED = auto()
    ONLY_BY_ONE = auto()


def fittings_named(pack: Pack, names: Collection[str]) -> list[Fitting]:
    return [f for f in present(pack.upgrades).fittings if f.name in names] if names else []


def nudge_price(pack: Pack, fitted: Collection[str]) -> int | None:
    """Return what a nudge costs a ship with these fittings, or None if it cannot make one."""
    prices = (fitting.nudge for fitting in fittings_named(pack, fitted))
    return min((price for price in prices if price is not None), default=None)


def fitted_to(state: State, seat: int) -> tuple[str, ...]:
    return present(state.extras).fittings.get(seat, ())


def choices(pack: Pack, state: State, seat: int) -> list[Action]:
    captain, turn, fitted = state.captains[seat], state.turns[seat], fitted_to(state, seat)
    if turn.step is Step.MOVE and not turn.nudged:
        price = nudge_price(pack, fitted)
        if price is not None and price <= captain.credits and not boxed_in(pack, state, seat):
            return [Nudge(-1), Nudge(1)]
    if turn.step is Step.MINISTRY and captain.square in pack.planet_at:
        table = present(pack.upgrades)
        on_sale = table.fittings if len(fitted) < table.slots else ()
        return [Fit(f.name) for f in on_sale if f.name not in fitted and f.price <= captain.credits]
    return []


def fit(play: InTurn, action: Fit) -> None:
    captain, seat = play.captain, play.seat
    (fitting,) = fittings_named(play.pack, [action.fitting])
    play.pay(seat, None, fitting.price, "fitting bought")
    present(play.state.extras).fittings[seat] = (*fitted_to(play.state, seat), fitting.name)
    captain.holds += fitting.holds
    captain.dock_discount = max(captain.dock_discount, fitting.dock_discount)
    captain.shields += fitting.shields
    play.tell(Fitted(seat, fitting.name))


def nudge(play: InTurn, action: Nudge) -> None:
    turn, seat = play.turn, play.seat
    price = present(nudge_price(play.pack, fitted_to(play.state, seat)))
    play.pay(seat, None, price, "roll nudged")
    play.tell(Nudged(seat, turn.roll, turn.roll + action.by))
    turn.roll += action.by
    turn.nudged = True


def why_not(play: InTurn, action: Action) -> IllegalAction:
    match action, play.turn.step:
        case Fit(name), Step.MINISTRY:
            return _why_not_fit(play, name)
        case Nudge(by), Step.MOVE:
            return _why_not_nudge(play, by)
    return IllegalAction(Refusal.WRONG_STEP)


def _why_not_fit(play: InTurn, name: str) -> IllegalAction:
    fitted, slots = fitted_to(play.state, play.seat), present(play.pack.upgrades).slots
    known = fittings_named(play.pack, [name])
    if not known:
        return IllegalAction(Refusal.NO_SUCH_NAME, name=name)
    if not play.docked:
        return IllegalAction(Refusal.NOT_DOCKED)
    if name in fitted:
        return IllegalAction(UpgradeRefusal.ALREADY_FITTED, fitting=name)
    if len(fitted) >= slots:
        return IllegalAction(UpgradeRefusal.NO_FREE_MOUNT, slots=slots)
    return too_poor(play, known[0].price)


def _why_not_nudge(play: InTurn, by: int) -> IllegalAction:
    price = nudge_price(play.pack, fitted_to(play.state, play.seat))
    if price is None:
        return IllegalAction(UpgradeRefusal.CANNOT_NUDGE)
    if play.turn.nudged:
        return IllegalAction(UpgradeRefusal.ALREADY_NUDGED)
    return too_poor(play, price) if abs(by) == 1 else IllegalAction(UpgradeRefusal.ONLY_BY_ONE)


def react(play: Play, event: Event) -> None:
    if isinstance(event, Removed):
        present(play.state.extras).fittings.pop(event.seat, None)


UPGRADES = Expansion(
    "upgrades", (Fitted, Nudged), react, choices, {Fit: fit, Nudge: nudge}, why_not
)

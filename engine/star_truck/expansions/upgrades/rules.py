"""Upgrades: ship fittings, bought while docked."""

from collections.abc import Collection
from enum import StrEnum, auto

from engine.game import Event, IllegalAction
from engine.notation import Action
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Removed, Rolled
from engine.star_truck.expansions.expansion import Expansion, afford, expect_turn, present
from engine.star_truck.expansions.upgrades.table import Fitting
from engine.star_truck.pack import Pack
from engine.star_truck.rules.play import Play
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


def _fitted(state: State) -> tuple[str, ...]:
    return present(state.extras).fittings.get(state.current, ())


def fit(play: Play, seat: int, action: Fit) -> None:
    expect_turn(play, seat, Step.MINISTRY)
    captain, fitted, slots = play.captain, _fitted(play.state), present(play.pack.upgrades).slots
    known = fittings_named(play.pack, [action.fitting])
    if not known:
        raise IllegalAction(Refusal.NO_SUCH_NAME, name=action.fitting)
    fitting = known[0]
    if captain.square not in play.pack.planet_at:
        raise IllegalAction(Refusal.NOT_DOCKED)
    if fitting.name in fitted:
        raise IllegalAction(UpgradeRefusal.ALREADY_FITTED, fitting=fitting.name)
    if len(fitted) >= slots:
        raise IllegalAction(UpgradeRefusal.NO_FREE_MOUNT, slots=slots)
    afford(play, fitting.price)
    play.pay(seat, None, fitting.price, "fitting bought")
    present(play.state.extras).fittings[seat] = (*fitted, fitting.name)
    captain.holds += fitting.holds
    captain.dock_discount = max(captain.dock_discount, fitting.dock_discount)
    captain.shields += fitting.shields
    play.tell(Fitted(seat, fitting.name))


def nudge(play: Play, seat: int, action: Nudge) -> None:
    expect_turn(play, seat, Step.MOVE)
    state, extras = play.state, present(play.state.extras)
    price = nudge_price(play.pack, _fitted(state))
    if price is None:
        raise IllegalAction(UpgradeRefusal.CANNOT_NUDGE)
    if extras.nudged:
        raise IllegalAction(UpgradeRefusal.ALREADY_NUDGED)
    if abs(action.by) != 1:
        raise IllegalAction(UpgradeRefusal.ONLY_BY_ONE)
    afford(play, price)
    play.pay(seat, None, price, "roll nudged")
    play.tell(Nudged(seat, state.roll, state.roll + action.by))
    state.roll += action.by
    extras.nudged = True


def choices(pack: Pack, state: State) -> list[Action]:
    captain, fitted, table = state.captains[state.current], _fitted(state), present(pack.upgrades)
    if state.step is Step.MOVE and not present(state.extras).nudged:
        price = nudge_price(pack, fitted)
        return [Nudge(-1), Nudge(1)] if price is not None and price <= captain.credits else []
    if state.step is Step.MINISTRY and captain.square in pack.planet_at:
        on_sale = table.fittings if len(fitted) < table.slots else ()
        return [Fit(f.name) for f in on_sale if f.name not in fitted and f.price <= captain.credits]
    return []


def react(play: Play, event: Event) -> None:
    if isinstance(event, Rolled):
        present(play.state.extras).nudged = False
    elif isinstance(event, Removed):
        present(play.state.extras).fittings.pop(event.seat, None)


UPGRADES = Expansion("upgrades", {Fit: fit, Nudge: nudge}, (Fitted, Nudged), react, choices)

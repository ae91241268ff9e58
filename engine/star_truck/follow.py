"""Playing a captain's standing orders."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.game import Followed, Habit
from engine.notation import Action
from engine.star_truck import navigation, steady
from engine.star_truck.actions import Accept, Buy, Draw, Move, Reject, Roll, Stay, Union
from engine.star_truck.jobs import unmet
from engine.star_truck.orders import (
    Answer,
    Deliver,
    JoinUnion,
    Orders,
    OrderStopped,
    Snag,
    TakeJobs,
)
from engine.star_truck.state import MINISTRY_CARD_LIMIT, PERMIT_PRICE, Step
from engine.star_truck.view import View

LAST_ROUNDS = 4
"""With this few rounds left, a permit cannot earn its price."""
PATIENCE = 6
"""Turns that a truck waits on one planet for work before it asks its captain."""


def follow(view: View, orders: Orders) -> Followed[Orders]:
    match view.step:
        case Step.MINISTRY:
            return _ministry(view, orders)
        case Step.OFFER if orders.jobs and view.offer:
            sector = view.pack.board.sector(view.pack.square_of[view.offer.to])
            wanted = not orders.jobs.sectors or sector in orders.jobs.sectors
            good = wanted and view.offer.fee >= orders.jobs.least_fee
            return Followed(Accept() if good else Reject(), orders)
        case Step.UNION if orders.union is not Answer.ASK:
            join = orders.union is Answer.YES
            if join and any(unmet(j, j.permits, True, True) for j in view.cargo.values()):
                return _stop(view, replace(orders, union=Answer.ASK), Snag.WOULD_LOSE_CARGO)
            return Followed(Union(join), orders)
        case Step.HELM | Step.MOVE:
            return _fly(view, orders)
        case _:
            return Followed(None, orders)


def _stop(view: View, orders: Orders, snag: Snag, about: str = "") -> Followed[Orders]:
    assert view.seat is not None
    return Followed(None, orders, OrderStopped(view.seat, snag, about))


def _ministry(view: View, orders: Orders) -> Followed[Orders]:
    me = view.me
    if wanted := tuple(permit for permit in orders.permits if permit not in me.permits):
        dropped = replace(orders, permits=())
        if view.rounds_left <= LAST_ROUNDS:
            return _stop(view, dropped, Snag.TOO_LATE_TO_BUY, wanted[0])
        if len(me.permits) + me.member >= MINISTRY_CARD_LIMIT:
            return _stop(view, dropped, Snag.NO_FREE_SLOT, wanted[0])
        charges = max((job.dock for job in view.cargo.values()), default=0)
        if me.credits >= PERMIT_PRICE + charges:
            return Followed(Buy(wanted[0]), replace(orders, permits=wanted[1:]))
    orders = replace(orders, permits=wanted)
    if not (orders.course or orders.deliver) or (me.just_delivered and not orders.course):
        return Followed(None, orders)
    flown = _fly(view, orders)
    return Followed(Draw(), orders) if view.planet and not flown.stopped else flown


def _fly(view: View, orders: Orders) -> Followed[Orders]:
    if not (orders.course or orders.deliver):
        return Followed(None, orders)
    adrift = replace(orders, course=None, deliver=False)
    pays = navigation.payable(view)
    planets = [orders.course] if orders.course else [job.to for job in view.cargo.values()]
    ruinous = [p for p in planets if p not in pays and navigation.landing(view, p).lost]
    if ruinous and (orders.course or not pays):
        return _stop(view, adrift, Snag.WOULD_LOSE_CARGO, ruinous[0])
    if view.step is Step.MOVE:
        return _move(view, orders, adrift)
    if orders.course:
        parked = [t for t in view.trucks if t.square == view.pack.square_of[orders.course]]
        if parked and parked[0] is not view.me and parked[0].parked >= PATIENCE:
            return _stop(view, adrift, Snag.PLANET_TAKEN, orders.course)
        return Followed(Roll() if Roll() in view.legal else Stay(), orders)
    if not pays and view.step is Step.MINISTRY and view.me.parked >= PATIENCE:
        return _stop(view, adrift, Snag.NO_WORK, view.planet or "")
    return Followed(steady.helm(view), orders)


def _move(view: View, orders: Orders, adrift: Orders) -> Followed[Orders]:
    pack = view.pack
    square = navigation.toward(view, orders.course or navigation.best_target(view))
    planet = pack.planet_at.get(square)
    if planet and navigation.landing(view, planet).lost:
        return _stop(view, adrift, Snag.WOULD_LOSE_CARGO, planet)
    if planet == orders.course:
        orders = replace(orders, course=None)
    return Followed(Move(pack.board.names[square]), orders)


def plan(view: View, orders: Orders, habit: Habit, action: Action) -> Iterator[Action]:
    if view.step is Step.SETUP or isinstance(action, Buy):
        return  # a player sets orders once the shopping is done
    if not orders.deliver:
        yield Deliver()
    if habit is Habit.FULL:
        yield TakeJobs(0, ())
        if view.options.union:
            yield JoinUnion(Answer.YES if steady.wants_to_join(view) else Answer.NO)

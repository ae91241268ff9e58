"""Playing a captain's standing orders."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.game import Followed, Habit
from engine.notation import Action
from engine.star_truck.actions import Accept, Buy, Draw, Move, Reject, Roll, Stay, Union
from engine.star_truck.computers import navigation, risks, rivals, steady
from engine.star_truck.orders import instructions as o
from engine.star_truck.orders.instructions import Answer, CardPlan, JobKind, Orders, Snag
from engine.star_truck.pack import WorkOrder
from engine.star_truck.state import MINISTRY_CARD_LIMIT, PERMIT_PRICE, UNION_DUES, Step
from engine.star_truck.view import View

LAST_ROUNDS = 4
"""With this few rounds left, a Ministry card cannot earn its price."""
PATIENCE = 6
"""Turns of waiting for work, or for a rival to leave a planet, before the captain is asked."""


def follow(view: View, orders: Orders) -> Followed[Orders]:
    match view.step:
        case Step.MINISTRY:
            return _ministry(view, _without_spent_course(view, orders))
        case Step.OFFER if view.offer:
            return Followed(_answer_offer(view, orders, view.offer), orders)
        case Step.CHOICE if orders.cards is not CardPlan.ASK:
            return Followed(risks.best_choice(view, orders.cards is CardPlan.KIND), orders)
        case Step.CALL if orders.cards is not CardPlan.ASK:
            return Followed(rivals.best_paid(view), orders)
        case Step.UNION if orders.union is Answer.YES:
            return _join(view, orders)
        case Step.UNION if orders.union is Answer.NO:
            return Followed(Union(False), orders)
        case Step.HELM:
            return _fly(view, _without_spent_course(view, orders))
        case Step.MOVE:
            return _fly(view, orders)
        case _:  # a bill or a dock charge needs a permit sold, which is never done unasked
            return Followed(None, orders)


def _answer_offer(view: View, orders: Orders, job: WorkOrder) -> Action | None:
    """Apply the rule for jobs, which alone never takes a rush job, a bulky one or contraband."""
    answers = {getattr(orders, kind) for kind in o.kinds_of(job)}
    if rule := orders.jobs:
        sector = view.pack.board.sector(view.pack.square_of[job.to])
        if job.pay < rule.least_fee or (rule.sectors and sector not in rule.sectors):
            return Reject()
    if Answer.NO in answers:
        return Reject()
    if Answer.ASK in answers or not (rule or answers):
        return None
    return Accept() if risks.worth_loading(view) else Reject()


def stop(view: View, orders: Orders, snag: Snag, about: str = "") -> Followed[Orders]:
    assert view.seat is not None
    return Followed(None, orders, o.OrderStopped(view.seat, snag, about))


def wait(view: View, orders: Orders, snag: Snag, about: str = "") -> Followed[Orders]:
    """Leave a decision to the owner with every order standing, and say why."""
    return stop(view, replace(orders, waiting=snag), snag, about)


def _drop_course(view: View, orders: Orders, snag: Snag, planet: str) -> Followed[Orders]:
    return stop(view, replace(orders, course=None, deliver=False), snag, planet)


def _without_spent_course(view: View, orders: Orders) -> Orders:
    """End a course to where the truck already is, unless a cargo needs it to land there again."""
    course = orders.course
    if course and course == view.planet and all(job.to != course for job in view.cargo.values()):
        return replace(orders, course=None)
    return orders


def too_late(view: View) -> bool:
    return navigation.rounds_ahead(view) <= LAST_ROUNDS


def can_afford(view: View, price: int) -> bool:
    """Say whether a price leaves the credits that the hold's charges and the next dues need."""
    dues = UNION_DUES if view.me.member and view.pays_dues else 0
    return view.me.credits >= price + steady.dearest_charge(view) + dues


def _join(view: View, orders: Orders) -> Followed[Orders]:
    dropped = replace(orders, union=Answer.ASK)
    if job := steady.lost_by_joining(view):
        return stop(view, dropped, Snag.WOULD_LOSE_CARGO, job.to)
    if too_late(view):
        return stop(view, dropped, Snag.TOO_LATE_TO_JOIN)
    return Followed(Union(True), orders)


def _ministry(view: View, orders: Orders) -> Followed[Orders]:
    me = view.me
    if orders.permits:
        orders = replace(orders, permits=tuple(p for p in orders.permits if p not in me.permits))
    if wanted := orders.permits:
        dropped = replace(orders, permits=())
        if too_late(view):
            return stop(view, dropped, Snag.TOO_LATE_TO_BUY, wanted[0])
        if me.ministry_cards >= MINISTRY_CARD_LIMIT:
            return stop(view, dropped, Snag.NO_FREE_SLOT, wanted[0])
        if can_afford(view, PERMIT_PRICE):
            return Followed(Buy(wanted[0]), replace(orders, permits=wanted[1:]))
    if not (orders.course or orders.deliver):
        return Followed(None, orders)
    # The fee may be wanted for a permit, unless the captain has left jobs or permits to orders.
    may_shop = not (orders.course or orders.jobs or orders.permits or too_late(view))
    if me.just_delivered and may_shop and any(isinstance(a, Buy) for a in view.legal):
        return wait(view, orders, Snag.DELIVERED)
    flown = _fly(view, orders)
    return Followed(Draw(), orders) if view.planet and not flown.stopped else flown


def _fly(view: View, orders: Orders) -> Followed[Orders]:
    if not (orders.course or orders.deliver):
        return Followed(None, orders)
    pays = navigation.payable(view)
    ruinous = navigation.ruinous(view, pays)
    if orders.course in ruinous or (ruinous and not pays and not orders.course):
        return _drop_course(view, orders, Snag.WOULD_LOSE_CARGO, orders.course or ruinous[0])
    if view.step is Step.MOVE:
        return _move(view, orders, pays, ruinous)
    goals = [orders.course] if orders.course else list(pays)
    parked = navigation.parked_on(view, PATIENCE)
    if goals and all(planet in parked for planet in goals):
        return _drop_course(view, orders, Snag.PLANET_TAKEN, goals[0])
    if orders.course in navigation.taken(view):
        return Followed(steady.helm(view), orders)
    if orders.course:
        return Followed(Roll() if Roll() in view.legal else Stay(), orders)
    waited = view.me.parked
    if not pays and view.step is Step.MINISTRY and waited and waited % PATIENCE == 0:
        return _drop_course(view, orders, Snag.NO_WORK, view.planet or "")
    return Followed(steady.helm(view), orders)


def _move(view: View, orders: Orders, pays: dict[str, int], ruinous: list[str]) -> Followed[Orders]:
    pack, course, jobs = view.pack, orders.course, view.cargo.values()
    square = navigation.best_square(view)
    if course and course not in navigation.taken(view):
        # A fee in reach comes first if it is now or never, or the course cannot end this turn.
        rushed = any(job.rush and job.to == pack.planet_at.get(square) for job in jobs)
        delayed = view.rounds_left == 1 or rushed or course in navigation.occupied(view)
        if not (delayed and pack.planet_at.get(square) in pays):
            square = navigation.toward(view, course)
    planet = pack.planet_at.get(square)
    if planet in ruinous:
        return _drop_course(view, orders, Snag.WOULD_LOSE_CARGO, planet)
    move = Move(pack.board.names[square])
    if not planet or planet != course:
        return Followed(move, orders)
    orders = replace(orders, course=None)
    if orders.deliver:
        return Followed(move, orders)
    return stop(view, orders, Snag.ARRIVED, planet)._replace(action=move)


def plan(view: View, orders: Orders, habit: Habit, action: Action) -> Iterator[Action]:
    """Give the orders of a simulated player, again at each stop in case one was dropped."""
    if view.step is Step.SETUP or isinstance(action, Buy):
        return  # a player sets orders once the shopping is done
    if not orders.deliver:
        yield o.Deliver()
    if habit is Habit.FULL:
        yield o.TakeJobs(0, ())
        yield from (o.AnswerJobs(kind, Answer.YES) for kind in JobKind)
        yield o.AnswerCards(CardPlan.BEST)
        if view.options.union:
            yield o.JoinUnion(Answer.YES if steady.wants_to_join(view) else Answer.NO)

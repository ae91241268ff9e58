"""Standing orders for the expansions, followed around those of the printed game."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.game import Followed, Habit, IllegalAction
from engine.notation import Action
from engine.star_truck.actions import Refusal
from engine.star_truck.computers import navigation
from engine.star_truck.computers.expanded import keep_moving
from engine.star_truck.expansions.contracts import tactics as contracts
from engine.star_truck.expansions.deals import tactics as deals
from engine.star_truck.expansions.deals.actions import DeclineOffer
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.in_play import OWNERS
from engine.star_truck.expansions.investments.rules import Invest, stakes_of
from engine.star_truck.expansions.pirates import tactics as pirates
from engine.star_truck.expansions.pirates.rules import Fight, PayToll, Run
from engine.star_truck.expansions.saved import Offer
from engine.star_truck.expansions.upgrades import tactics as upgrades
from engine.star_truck.expansions.upgrades.rules import Fit, Nudge, UpgradeRefusal, fittings_named
from engine.star_truck.orders import instructions as printed_orders
from engine.star_truck.orders import printed
from engine.star_truck.orders.instructions import Answer, Orders, RaidPlan, Snag, wish_list
from engine.star_truck.state import Step
from engine.star_truck.view import View


class AnswerOffers(Action, frozen=True):
    """Yes accepts the offers that pay and declines the rest. Ask leaves them open."""

    answer: Answer


class AnswerRaids(Action, frozen=True):
    plan: RaidPlan


class WantFitting(Action, frozen=True):
    fitting: str
    wanted: bool


class NudgeRolls(Action, frozen=True):
    allowed: bool


class WantStake(Action, frozen=True):
    planet: str
    wanted: bool


INSTRUCTIONS: dict[type[Action], str] = {
    AnswerOffers: "deals",
    WantFitting: "upgrades",
    NudgeRolls: "upgrades",
    AnswerRaids: "pirates",
    WantStake: "investments",
}


def amend(view: View, orders: Orders, instruction: Action) -> Orders:
    expansion = INSTRUCTIONS.get(type(instruction))
    if expansion and not getattr(view.options, expansion):
        raise IllegalAction(Refusal.NOT_IN_PLAY, expansion=expansion)
    match instruction:
        case AnswerOffers(answer):
            return replace(orders, offers=answer)
        case AnswerRaids(plan):
            return replace(orders, raids=plan)
        case NudgeRolls(allowed):
            return replace(orders, nudge=allowed)
        case WantFitting(fitting, wanted):
            if not fittings_named(view.pack, [fitting]):
                raise IllegalAction(Refusal.NO_SUCH_NAME, name=fitting)
            if wanted and fitting in upgrades.fitted(view):
                raise IllegalAction(UpgradeRefusal.ALREADY_FITTED, fitting=fitting)
            return replace(orders, fittings=wish_list(orders.fittings, fitting, wanted))
        case WantStake(planet, wanted):
            if planet not in view.pack.square_of:
                raise IllegalAction(Refusal.NO_SUCH_NAME, name=planet)
            return replace(orders, stakes=wish_list(orders.stakes, planet, wanted))
        case _:
            return printed_orders.amend(view, orders, instruction)


def follow(view: View, orders: Orders) -> Followed[Orders]:
    """Consult the orders afresh. A wait that their owner was already told of is not told again."""
    followed = _follow(view, replace(orders, waiting=None) if orders.waiting else orders)
    if orders.waiting and followed.orders.waiting is orders.waiting:
        return followed._replace(stopped=None)
    return followed


def _follow(view: View, orders: Orders) -> Followed[Orders]:
    if view.extras is None or view.step is Step.SETUP:
        return printed.follow(view, orders)
    if view.interrupted:
        return _raid(view, orders)
    seen = contracts.as_cargo(view)
    if view.step is Step.MOVE:
        return _move(seen, orders)
    if view.step is Step.MINISTRY:
        for business in (_offers, _fittings, _stakes):
            if done := business(view, orders):
                return done
    followed = printed.follow(seen, orders)
    if followed.action is None:
        return followed
    if view.step is Step.MINISTRY and (offer := _last_chance(view)):
        return printed.wait(view, orders, Snag.OFFER_EXPIRING, str(offer.number))
    return followed._replace(action=keep_moving(view, followed.action))


def _move(view: View, orders: Orders) -> Followed[Orders]:
    if nudge := _nudge(view, orders):
        return Followed(nudge, orders)
    view = pirates.steer_clear(view, keep=orders.course)
    followed = printed.follow(view, orders)
    on_course = orders.course and orders.course not in navigation.occupied(view)
    if followed.action is None or on_course:
        return followed
    return followed._replace(action=contracts.improve(view, followed.action))


def _last_chance(view: View) -> Offer | None:
    """Return an offer that would be gone by the seat's next turn."""
    expiring = (o for o in deals.inbox(view) if view.round >= min(o.last_round, view.last_round))
    return next(expiring, None)


def _raid(view: View, orders: Orders) -> Followed[Orders]:
    docking = view.planet if view.step is Step.DOCK else None
    answers: dict[RaidPlan, Action] = {
        RaidPlan.PAY: PayToll() if pirates.toll_is_safe(view, docking) else Run(),
        RaidPlan.RUN: Run(),
        RaidPlan.FIGHT: Fight(),
        RaidPlan.BEST: pirates.answer(view),
    }
    return Followed(answers.get(orders.raids), orders)


def _nudge(view: View, orders: Orders) -> Nudge | None:
    """Nudge only to dock where the orders are making for."""
    if not orders.nudge or not (orders.course or orders.deliver):
        return None
    bound_for = [orders.course] if orders.course else navigation.payable(view)
    targets = {view.pack.square_of[planet] for planet in bound_for}
    if not targets.isdisjoint(navigation.reachable(view)):
        return None
    gains = pirates.net_landings(view)
    return upgrades.best_nudge(view, {s: gain for s, gain in gains.items() if s in targets})


def _offers(view: View, orders: Orders) -> Followed[Orders] | None:
    if orders.offers is Answer.ASK or not (inbox := deals.inbox(view)):
        return None
    declined = DeclineOffer(inbox[0].number)
    return Followed(deals.answer(view) if orders.offers is Answer.YES else declined, orders)


def _fittings(view: View, orders: Orders) -> Followed[Orders] | None:
    fitted = upgrades.fitted(view)
    wanted = tuple(name for name in orders.fittings if name not in fitted)
    if not wanted:
        return None
    rest = replace(orders, fittings=wanted[1:])
    on_sale = len(fitted) < present(view.pack.upgrades).slots
    price = fittings_named(view.pack, wanted[:1])[0].price
    return _purchase(view, rest, Fit(wanted[0]), wanted[0], price, on_sale)


def _stakes(view: View, orders: Orders) -> Followed[Orders] | None:
    stakes = present(view.extras).stakes
    wanted = tuple(planet for planet in orders.stakes if stakes.get(planet) != view.seat)
    if not wanted:
        return None
    rest, table = replace(orders, stakes=wanted[1:]), present(view.pack.investments)
    on_sale = wanted[0] not in stakes and len(stakes_of(stakes, view.seat)) < table.most
    return _purchase(view, rest, Invest(wanted[0]), wanted[0], table.price, on_sale)


def _purchase(
    view: View, rest: Orders, action: Action, name: str, price: int, on_sale: bool
) -> Followed[Orders] | None:
    if printed.too_late(view):
        return printed.stop(view, rest, Snag.TOO_LATE_TO_BUY, name)
    if not on_sale:
        return printed.stop(view, rest, Snag.NOT_ON_SALE, name)
    if action in view.legal and printed.can_afford(view, price):
        return Followed(action, rest)
    return None


def plan(view: View, orders: Orders, habit: Habit, action: Action) -> Iterator[Action]:
    if type(action) in OWNERS:
        return  # a player sets orders once the business is done
    yield from printed.plan(view, orders, habit, action)
    if habit is Habit.FULL and view.options.deals:
        yield AnswerOffers(Answer.YES)
    if habit is Habit.FULL and view.options.pirates:
        yield AnswerRaids(RaidPlan.BEST)

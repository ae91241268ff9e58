"""The expert captain: the best expected score over every roll of the turn."""

from engine.notation import Action
from engine.orion_trail import actions as a
from engine.orion_trail.computers import outlook
from engine.orion_trail.computers.search import Aim, road_of, search
from engine.orion_trail.pack import CrewCard, Station
from engine.orion_trail.rules import odds
from engine.orion_trail.state import Step
from engine.orion_trail.stock import GOODS, ONE_FUEL, Stock
from engine.orion_trail.view import View

TO_WIN = Aim()


def stocked(view: View, aim: Aim) -> Stock:
    """Return the seat's stock after the best shopping where it is."""
    me = view.me
    here = view.space(me.position)
    if not isinstance(here, Station):
        return me.stock
    return outlook.shopped(me.stock, here, me.capacity, road_of(view, aim).prospect(me.position))


def departures(view: View, crew: CrewCard, aim: Aim) -> dict[Action, float]:
    """Value setting off with a card, after the best shopping."""
    stock, first = stocked(view, aim), view.me.position + 1
    values: dict[Action, float] = {
        a.Fly(): search(view, crew, False, aim).enter(first, crew.speed - 1, stock)
    }
    if stock.fuel and crew.speed < view.to_orion:
        boosted = search(view, crew, True, aim)
        values[a.Boost()] = boosted.enter(first, crew.speed, stock.less(ONE_FUEL))
    return values


def in_flight(view: View, aim: Aim) -> dict[Action, float]:
    """Value each way on for the moving ship. Once it has stopped, there is only Stop."""
    if view.step is Step.START and not view.boosted:
        return departures(view, view.crew, aim)
    move, me, left = search(view, view.crew, view.boosted, aim), view.me, view.steps_left
    here, stock = me.position, me.stock
    match view.step:
        case Step.START:
            return {a.Fly(): move.enter(here + 1, left - 1, stock)}
        case Step.UNDER_WAY:
            return {
                a.Fly(): move.enter(here + 1, left - 1, stock),
                a.Stop(): move.stop(here, stock),
            }
        case Step.ROLLED:
            again = move.enter(here, left, stock.less(ONE_FUEL))
            return {a.Keep(): move.keep(here, left, stock, view.effect), a.Reroll(): again}
        case Step.OFFER:
            traded = odds.traded(stock, view.effect, me.capacity) or stock
            return {
                a.Decline(): move.rest(here, left, stock),
                a.Trade(): move.rest(here, left, traded),
            }
    return {a.Stop(): move.stop(here, stock)}


def weigh(view: View, aim: Aim = TO_WIN) -> dict[Action, float]:
    """Return the moves that the expert considers, with the points it expects of each."""
    me, cards = view.me, view.pack.crew_card
    if not view.moving:
        return {
            a.Choose(card): max(departures(view, cards[card], aim).values())
            for card in aim.playable(view.pack, view.hand)
        }
    if view.market and (more := stocked(view, aim).less(me.stock)):
        return {next(a.Buy(good, more[good]) for good in GOODS if more[good]): 0.0}
    if view.step is not Step.STOPPED:
        return in_flight(view, aim)
    road, kept = road_of(view, aim), sum(view.hand) - me.played
    takes = {card: road.hand_value((kept, card), me.position) for card in view.reach}
    if view.options.overlap:
        return {view.new_card(sorted(takes, key=lambda card: -takes[card])): 0.0}
    return {a.Take(card): value for card, value in takes.items()}


def decide(view: View, aim: Aim = TO_WIN) -> Action:
    values = weigh(view, aim)
    return max(values, key=values.__getitem__)

"""One rule of thumb, to measure how much more there is to the game.

Buy permits until half time, accept everything, and take the best delivery, or else the planet
nearest one. Whatever the rule leaves open is decided as the expert would.
"""

from engine.notation import Action
from engine.star_truck.actions import Accept, Buy, Draw, Move
from engine.star_truck.computers import expert, expert_permits, navigation, steady
from engine.star_truck.state import PERMIT_PRICE, Step
from engine.star_truck.view import View


def decide(view: View) -> Action:
    match view.step:
        case Step.MINISTRY:
            move_on = Draw() if view.planet else steady.helm(view)
            return _permit(view) or steady.way_out(view) or move_on
        case Step.OFFER:
            return Accept()
        case Step.MOVE:
            return Move(view.pack.board.names[_square(view)])
        case _:
            return expert.decide(view)


def _permit(view: View) -> Buy | None:
    me, rounds = view.me, navigation.rounds_ahead(view)
    reserve = max(expert_permits.RESERVE, steady.dearest_charge(view))
    if rounds < view.round or me.credits - PERMIT_PRICE < reserve:
        return None

    def earnings(buy: Buy) -> float:
        hand = frozenset((*me.permits, buy.permit))
        return expert_permits.earnings(view, hand, me.member, rounds)

    return max((buy for buy in view.legal if isinstance(buy, Buy)), key=earnings, default=None)


def _square(view: View) -> int:
    pack, pays = view.pack, navigation.payable(view)
    ruinous = navigation.ruinous(view, pays)
    in_reach = [pack.planet_at[s] for s in navigation.reachable(view) if s in pack.planet_at]
    planets = [planet for planet in in_reach if planet not in ruinous]
    if not planets:
        return navigation.best_square(view)
    if deliveries := [planet for planet in planets if planet in pays]:
        return pack.square_of[max(deliveries, key=pays.__getitem__)]
    goals = [planet for planet in pays if planet not in navigation.taken(view)] or pack.square_of

    def gaps(square: int) -> list[int]:
        return sorted(pack.board.distance(square, pack.square_of[goal]) for goal in goals)

    return min((pack.square_of[planet] for planet in planets), key=gaps)

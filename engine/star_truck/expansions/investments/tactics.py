"""Which stake pays."""

from engine.star_truck.computers import navigation, steady, worth
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.investments.rules import Divest, Invest, dividend
from engine.star_truck.view import View

LAG = 3
"""Rounds at the end whose work comes too late to deliver."""


def stake_worth(view: View, planet: str) -> float:
    """Estimate a stake's dividends: from the seat's own cargo, and from everyone's work to come."""
    rounds, pays = navigation.rounds_ahead(view), navigation.payable(view)
    aboard = sum(job.dock for job in view.cargo.values() if job.to == planet and planet in pays)
    rivals = [truck for truck in view.trucks if truck is not view.me and not truck.removed]
    hauls = worth.HAULS_A_ROUND * (len(rivals) + 1) * max(0, rounds - LAG)
    hauls += sum(truck.cargoes for truck in rivals) * worth.in_time(3, rounds)
    charges = sum(job.dock for job in view.pack.work_orders if job.to == planet)
    to_come = hauls * charges / len(view.pack.work_orders)
    return dividend(view.pack, round(aboard * worth.in_time(len(pays), rounds) + to_come))


def best_trade(view: View) -> Invest | Divest | None:
    table = present(view.pack.investments)
    held = [action for action in view.legal if isinstance(action, Divest)]
    if held and view.me.credits < steady.dearest_charge(view) and not navigation.payable(view):
        return min(held, key=lambda sale: stake_worth(view, sale.planet))
    if not worth.can_spare(view, table.price):
        return None
    gains = {a: stake_worth(view, a.planet) for a in view.legal if isinstance(a, Invest)}
    best = max(gains, key=gains.__getitem__, default=None)
    return best if best and gains[best] > table.price - table.worth else None

"""Which rivals a captain should fear, and whom to name in a subspace call."""

from math import exp

from engine.notation import Action
from engine.star_truck.actions import Call
from engine.star_truck.computers import navigation
from engine.star_truck.expansions.expansion import present
from engine.star_truck.rules import calls
from engine.star_truck.view import View

USUAL_CARGOES, USUAL_PERMITS = 1.0, 2.5
CARGO_SHARE = 0.5
"""What a rival's unseen cargo is worth, in average jobs."""
SWING = 0.35
"""How far one round moves a captain's wealth by chance, in average jobs."""


def of(view: View) -> list[int]:
    return [seat for seat in view.seated if seat != view.seat]


def threats(view: View) -> dict[int, float]:
    """Return each rival's chance of being the one to beat."""
    mean, trucks = view.pack.mean_pay, view.trucks
    outlooks = {n: trucks[n].wealth + CARGO_SHARE * mean * trucks[n].cargoes for n in of(view)}
    best, doubt = max(outlooks.values()), SWING * mean * navigation.rounds_ahead(view) ** 0.5
    weights = {n: exp((outlook - best) / doubt) for n, outlook in outlooks.items()}
    return {n: weight / sum(weights.values()) for n, weight in weights.items()}


def sums(view: View, rival: int) -> tuple[int, int]:
    terms, own = present(present(view.question).call), view.opening[present(view.seat)]
    return calls.sums(terms, calls.units(view.pack, terms.per, own, view.opening[rival]))


def _calls(view: View) -> list[Call]:
    return [action for action in view.legal if isinstance(action, Call)]


def best_paid(view: View) -> Action:
    return max(_calls(view), key=lambda call: sums(view, call.rival)[0])


def best_on_the_table(view: View) -> Action:
    """Weigh what a call pays against what it does to a rival who may win."""
    fear = threats(view)

    def merit(call: Call) -> float:
        own, theirs = sums(view, call.rival)
        return own - fear[call.rival] * theirs

    return max(_calls(view), key=merit)


def next_seat(view: View) -> Action:
    """Name whoever sits next. No fixed choice is better, and callers then seldom share."""
    return min(_calls(view), key=lambda call: (call.rival - present(view.seat)) % len(view.trucks))

"""Rough worths of cargo and landings, in credits."""

from engine.star_truck.computers import navigation, steady
from engine.star_truck.view import View

MISS = 0.62
"""The chance that a roll does not reach any one planet."""
CARD = 0.3
"""What a draw is worth, as a share of the pay of an average job."""
PROMPTNESS = 0.3
"""The least share of its pay that delivering a cargo now, and not later, is worth."""
HAULS_A_ROUND = 0.35


def in_time(planets: int, turns: int) -> float:
    """Return the chance of reaching any one of so many planets, with one landing a turn."""
    if planets < 1 or turns < 1:
        return 0
    return 1 - (1 - (1 - MISS**planets) / planets) ** turns


def landings(view: View) -> dict[int, float]:
    """Return, by square, what ending this move on each planet gains over open space."""
    pays, turns = navigation.payable(view), navigation.rounds_ahead(view) - 1
    card = CARD * view.pack.mean_pay * in_time(1, turns)
    urgency = max(PROMPTNESS, 1 - in_time(len(pays), turns))
    ruinous = navigation.ruinous(view, pays)
    gains = {planet: urgency * pay for planet, pay in pays.items()}
    for job in view.cargo.values():
        if job.rush and job.to in pays:  # it has less time than the rest, and a penalty
            missed = 1 - in_time(1, min(job.rush - 1, turns))
            gains[job.to] += max(0, missed - urgency) * job.pay + missed * job.late
    return {
        square: card + gains.get(planet, 0)
        for square, planet in view.pack.planet_at.items()
        if planet not in ruinous
    }


def can_spare(view: View, price: int) -> bool:
    """Whether paying this leaves enough for bills and the dock charges aboard."""
    return view.me.credits - price >= max(steady.RESERVE, steady.dearest_charge(view))

"""Keeping clear of the raider, and answering it."""

from msgspec.structs import replace

from engine.notation import Action
from engine.star_truck.actions import Move
from engine.star_truck.computers import navigation, worth
from engine.star_truck.expansions.contracts import tactics as contracts
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.pirates import rules as pirates
from engine.star_truck.expansions.pirates.rules import Fight, PayToll, Run
from engine.star_truck.expansions.pirates.table import Raider
from engine.star_truck.expansions.upgrades.tactics import fitted
from engine.star_truck.state import Step
from engine.star_truck.view import View


def foe(view: View) -> Raider:
    return pirates.raider(view.pack, present(view.extras).hunt.beaten)


def toll(view: View) -> int:
    return foe(view).toll * view.me.cargoes


def odds(view: View) -> float:
    """Return the chance of winning a fight."""
    needed = foe(view).strength - pirates.firepower(view.pack, fitted(view))
    return (7 - max(needed, 2)) / 6


def _dangers(view: View) -> tuple[int, ...]:
    return pirates.zone(view.pack, view.extras.hunt.at) if view.extras and view.me.cargoes else ()


def in_danger(view: View, square: int) -> bool:
    """Whether ending the turn on this square brings a raid."""
    return square in _dangers(view)


def toll_is_safe(view: View, planet: str | None) -> bool:
    """Whether the toll can be paid with enough left for the dock charges on this planet."""
    left = view.me.credits - toll(view)
    return left >= min((job.dock for job in view.cargo.values() if job.to == planet), default=0)


def _gains(view: View, planet: str | None, landing: float) -> dict[Action, float]:
    """Return what each answer gains over an undisturbed turn."""
    aboard = [job for card, job in view.cargo.items() if card >= 0]  # contracts are left alone
    prize = max(aboard, key=lambda job: job.pay)
    turns = navigation.rounds_ahead(view) - 1
    at_risk = prize.pay * (1 if prize.to == planet else worth.in_time(len(view.cargo), turns))
    gains: dict[Action, float] = {Run(): -landing}
    if toll_is_safe(view, planet):
        gains[PayToll()] = -toll(view)
    gains[Fight()] = odds(view) * foe(view).bounty - (1 - odds(view)) * at_risk
    return gains


def answer(view: View, may_fight: bool = True) -> Action:
    landed = view.step is Step.DOCK
    here = view if landed else replace(view, cargo={})  # staying put delivers nothing
    square = present(view.me.square)
    landing = worth.landings(here).get(square, 0)
    landing += sum(contracts.call_worth(view, c) for c in contracts.calls_from(view, square))
    gains = _gains(view, view.planet if landed else None, landing)
    if not may_fight:
        del gains[Fight()]
    return max(gains, key=gains.__getitem__)


def net_landings(view: View) -> dict[int, float]:
    """Return what each landing gains, with the raid that it would bring counted in."""
    gains = worth.landings(view)
    for square in gains.keys() & _dangers(view):
        gains[square] += max(_gains(view, view.pack.planet_at[square], gains[square]).values())
    return gains


def steer_clear(view: View, keep: str | None = None) -> View:
    """Return the view without the moves that are not worth a raid, unless there are no others."""
    squares = navigation.reachable(view)
    risky = set(squares).intersection(_dangers(view))
    if not risky:
        return view
    gains = net_landings(view)
    safest = max((gains.get(s, 0) for s in squares if s not in risky), default=0)
    planet_at, names = view.pack.planet_at, view.pack.board.names
    shunned = {s for s in risky if gains.get(s, 0) <= safest and planet_at.get(s, "") != keep}
    if len(shunned) == len(squares):
        return view
    return replace(view, legal=[Move(names[s]) for s in squares if s not in shunned])

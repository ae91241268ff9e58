"""Phrases that several screens share."""

from functools import lru_cache

from engine.names import fold
from engine.notation import Action
from engine.star_truck.actions import (
    Abandon,
    Accept,
    Buy,
    Draw,
    Forfeit,
    Launch,
    Marker,
    Move,
    Reject,
    Roll,
    Sell,
    Union,
)
from engine.star_truck.computers import navigation
from engine.star_truck.events import Obstacle
from engine.star_truck.pack import Pack, Seal, WorkOrder
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.state import MEMBERSHIP_FEE, PERMIT_PRICE, PERMIT_REFUND
from engine.star_truck.view import Truck, View
from render.text import count, listed, plain
from render.verbs import pick

MARKERS = {
    "red": ("🚒", "Red rig"),
    "yellow": ("🚕", "Yellow cab"),
    "blue": ("🚙", "Blue pickup"),
    "green": ("🚜", "Tractor"),
    "orange": ("🚚", "Box van"),
    "white": ("🚐", "White van"),
    "rocket": ("🚀", "Rocket"),
    "saucer": ("🛸", "Saucer"),
}
OBSTACLES = {
    Obstacle.PERMIT: "a permit is missing",
    Obstacle.MEMBERS_ONLY: "it is for union members only",
    Obstacle.MEMBERS_DENIED: "it is denied to union members",
    Obstacle.HOLD_FULL: "the hold is full",
    Obstacle.DOCK_CHARGE: "the dock charge could not be paid",
    Obstacle.ABANDONED: "it was abandoned",
    Obstacle.SPOILT: "it was ruined",
    Obstacle.PLUNDERED: "the raider took it",
}


def planet_label(pack: Pack, planet: str) -> str:
    return f"{planet} ({pack.board.names[pack.square_of[planet]]})"


def read_planet(view: View, typed: str) -> str:
    pack = view.pack
    by_square = {fold(planet.square): planet.name for planet in pack.planets}
    return by_square.get(fold(typed)) or pick(typed, {p: p for p in pack.square_of}, "planet")


def place_label(pack: Pack, square: int) -> str:
    planet = pack.planet_at.get(square)
    return planet_label(pack, planet) if planet else pack.board.names[square]


def place(pack: Pack, square: int) -> str:
    return plain(place_label(pack, square))


def papers(truck: Truck) -> str:
    cards = [plain(permit) for permit in truck.permits] + ["union card"] * truck.member
    return ", ".join(cards) or "no permits"


def needs(job: WorkOrder, union: bool) -> str:
    seal = {Seal.UNION: ["a union card"], Seal.DENIED: ["no union card"]}.get(job.seal, [])
    wanted = [plain(permit) for permit in job.permits] + (seal if union else [])
    return f"needs {listed(wanted)}" if wanted else "needs no permit"


def terms(job: WorkOrder) -> str:
    return f"{job.fee:,}, less {job.dock:,} to dock" if job.dock else f"{job.fee:,}"


def hold(view: View) -> str:
    me = view.me
    return _hold(view.pack, tuple(view.cargo.values()), me.permits, me.member, view.options.union)


@lru_cache(maxsize=4096)
def _hold(
    pack: Pack, jobs: tuple[WorkOrder, ...], held: tuple[str, ...], member: bool, union: bool
) -> str:
    entries = []
    for job in jobs:
        obstacle = unmet(job, held, member, union)
        risk = f" (**at risk:** {OBSTACLES[obstacle]})" if obstacle else ""
        planet = plain(planet_label(pack, job.to))
        entries.append(f"- {plain(job.cargo)} to **{planet}** pays {job.pay:,}{risk}")
    return "\n".join(entries)


def unlocks(view: View, permit: str) -> str:
    return _unlocks(view.pack, view.me.permits, view.me.member, view.options.union, permit)


@lru_cache(maxsize=4096)
def _unlocks(pack: Pack, held: tuple[str, ...], member: bool, union: bool, permit: str) -> str:
    needing = [job for job in pack.work_orders if permit in job.permits]
    now = sum(not unmet(job, (*held, permit), member, union) for job in needing)
    later = len(needing) - now
    return f"unlocks {count(now, 'job')}" + (f", and {later} with other cards" if later else "")


def label(view: View, action: Action) -> str:
    """Name a move, for its button."""
    match action:
        case Launch(planet):
            return f"Launch from {planet_label(view.pack, planet)}"
        case Marker(marker):
            return MARKERS[marker][1]
        case Buy(permit):
            return f"Buy {permit} ({PERMIT_PRICE})"
        case Sell(permit):
            return f"Sell {permit} ({PERMIT_REFUND})"
        case Abandon(card):
            return f"Abandon {view.cargo[card].cargo}"
        case Draw():
            return "Draw a Job card"
        case Accept():
            return "Accept the job"
        case Reject():
            return "Reject"
        case Union(join):
            return f"Join the union ({MEMBERSHIP_FEE})" if join else "Stay out"
        case Roll():
            return "Roll the dice"
        case Forfeit():
            return "Give up the cargo"
        case Move(name):
            return _move_label(view, name)
        case _:
            return "Stay docked" if view.planet else "Hold position"


def _move_label(view: View, name: str) -> str:
    planet = view.pack.planet_at.get(view.pack.board.squares[name])
    if planet is None:
        return f"Fly to {name}"
    landing = navigation.landing(view, planet)
    if landing.delivered:
        return f"Deliver at {planet} +{landing.pay:,}"
    return f"Dock at {planet_label(view.pack, planet)}"

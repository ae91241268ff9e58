"""What a move would cost that its button does not say."""

from engine.notation import Action
from engine.star_truck.actions import Move, Sell, Union
from engine.star_truck.computers import navigation
from engine.star_truck.pack import WorkOrder
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.view import View
from render.star_truck.expansions import deals
from render.text import listed, plain


def warning(view: View, action: Action) -> str:
    if view.options.deals and (given := deals.permits_given(view, action))[0]:
        permits, cargo = given
        kept = (job for card, job in view.cargo.items() if card not in cargo)
        lost = [job for job in kept if not set(permits).isdisjoint(job.permits)]
        return _loss(f"Without {listed([plain(permit) for permit in permits])}", lost)
    if action not in view.legal:
        return ""
    jobs = list(view.cargo.values())
    match action:
        case Sell(permit):
            lost, deed = [j for j in jobs if permit in j.permits], f"Without {plain(permit)}"
        case Union(join=True):
            lost, deed = [j for j in jobs if unmet(j, j.permits, True, True)], "As a member"
        case Move(name) if planet := view.pack.planet_at.get(view.pack.board.squares[name]):
            lost, deed = navigation.landing(view, planet).lost, f"At {plain(planet)}"
            if lost and not any(map(view.unmet, lost)):
                unpaid = listed([plain(job.cargo) for job in lost])
                return f"{deed} you cannot pay to dock {unpaid}, and must sell a permit or lose it."
        case _:
            return ""
    return _loss(deed, lost)


def _loss(deed: str, lost: list[WorkOrder]) -> str:
    if not lost:
        return ""
    cargo = listed([plain(job.cargo) for job in lost])
    return f"{deed} you would lose {cargo} at the dock, unpaid."

"""What a move would cost that its button does not say."""

from collections.abc import Collection, Sequence

from engine.notation import Action
from engine.star_truck.actions import Accept, Choose, Move, Sell, Union
from engine.star_truck.computers import navigation
from engine.star_truck.expansions.deals.actions import AcceptOffer
from engine.star_truck.expansions.pirates.rules import Fight, PayToll
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.state import Step
from engine.star_truck.view import View
from render.escaping import plain
from render.language import number, tr
from render.pack_words import pack_text, pack_texts
from render.star_truck.cards import catches
from render.star_truck.expansions import deals
from render.wording import sentences


def warning(view: View, action: Action) -> str:
    if view.options.deals and (said := _of_a_deal(view, action)):
        return said
    if action not in view.legal:
        return ""
    return sentences(_of_a_move(view, action), _of_a_promise(view, action))


def _of_a_promise(view: View, action: Action) -> str:
    """Warn a captain who is about to part with what an accepted deal has them give."""
    if not view.options.deals:
        return ""
    permits = [action.permit] if isinstance(action, Sell) else []
    offers = deals.called_off(view, _leaving(view, action), permits)
    return sentences(
        *(
            tr("That calls off offer {number}, which was accepted.", number=offer.number)
            for offer in offers
        )
    )


def _leaving(view: View, action: Action) -> Collection[int]:
    """Return the cargo that a move takes out of the hold."""
    hold = view.cargo
    match action:
        case Accept() if view.offer:
            return view.left_behind(view.offer)
        case Choose(n) if view.question and view.question.choices[n - 1].spoils_cargo:
            return [card for card, job in hold.items() if job is view.cheapest]
        case Move(name):
            planet = view.pack.planet_at.get(view.pack.board.squares[name])
        case PayToll() | Fight() | Sell() if view.step is Step.DOCK:
            planet = view.planet
        case _:
            return ()
    return [card for card, job in hold.items() if job.to == planet]


def _of_a_move(view: View, action: Action) -> str:
    jobs = list(view.cargo.values())
    match action:
        case Accept() if dumped := [view.cargo[card] for card in _leaving(view, action)]:
            pay = number(sum(job.pay for job in dumped))
            return tr(
                "That throws out {cargo}, worth {pay}.", cargo=_cargo(view.pack, dumped), pay=pay
            )
        case Sell(permit):
            return _without(view.pack, [permit], jobs)
        case Union(join=True) if lost := [j for j in jobs if unmet(j, j.permits, True, True)]:
            return tr(
                "As a member you would lose {cargo} at the dock, unpaid.",
                cargo=_cargo(view.pack, lost),
            )
        case Move(name) if planet := view.pack.planet_at.get(view.pack.board.squares[name]):
            return _of_a_landing(view, planet)
    return ""


def _of_a_deal(view: View, action: Action) -> str:
    permits, cargo = deals.permits_given(view, action)
    said = [
        _without(view.pack, permits, [job for card, job in view.cargo.items() if card not in cargo])
    ]
    if isinstance(action, AcceptOffer) and view.extras:
        offers = (offer for offer in view.extras.offers if offer.number == action.number)
        for job in (view.extras.shown[card] for offer in offers for card in offer.gives.cargo):
            said += [f"{pack_text(view.pack, job.cargo)} · {catch}" for _, catch in catches(job)]
    return sentences(*said)


def _of_a_landing(view: View, planet: str) -> str:
    lost = navigation.landing(view, planet).lost
    facts = {"planet": plain(planet), "cargo": _cargo(view.pack, lost)}
    if any(map(view.unmet, lost)):
        return tr("At {planet} you would lose {cargo} at the dock, unpaid.", **facts)
    if lost:
        return tr(
            "At {planet} you cannot pay to dock {cargo}, and must sell a permit or lose it.",
            **facts,
        )
    return ""


def _without(pack: Pack, permits: Sequence[str], jobs: list[WorkOrder]) -> str:
    lost = [job for job in jobs if not set(permits).isdisjoint(job.permits)]
    if not lost:
        return ""
    facts = {"permits": pack_texts(pack, permits), "cargo": _cargo(pack, lost)}
    return tr("Without {permits} you would lose {cargo} at the dock, unpaid.", **facts)


def _cargo(pack: Pack, jobs: list[WorkOrder]) -> str:
    return pack_texts(pack, (job.cargo for job in jobs))

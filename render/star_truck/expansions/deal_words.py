"""Offers put into words."""

from collections.abc import Mapping

from engine.game import IllegalAction
from engine.star_truck.expansions.deals.rules import DealRefusal
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Goods, Offer
from engine.star_truck.pack import WorkOrder
from engine.star_truck.state import MINISTRY_CARD_LIMIT
from engine.star_truck.view import View
from render.language import tr
from render.star_truck.words import MARKERS, needs
from render.text import count, listed, plain

REFUSALS = {
    DealRefusal.TOO_EARLY: "Deals open once everyone has launched.",
    DealRefusal.NO_SUCH_RIVAL: "A deal needs another captain who is still in the game.",
    DealRefusal.NO_SUCH_OFFER: "Offer {number} is not open to that. `/hand` shows your offers.",
    DealRefusal.ALREADY_ACCEPTED: "Offer {number} is accepted, and goes through once you are both "
    "free. It cannot be changed.",
    DealRefusal.NO_OFFERS_LEFT: "You have made this round's {most}. Try again next round.",
    DealRefusal.ONE_SIDED: "Each side of a deal must give something: credits, cargo or a permit.",
    DealRefusal.OFFER_TOO_BIG: "Each side can give up to {items} cargoes and permits in all, and "
    "{most} credits.",
    DealRefusal.UNSEEN_CARGO: "Their hold is private. Ask for a cargo by its planet.",
    DealRefusal.NOTHING_BOUND_FOR: "You carry nothing for {planet}. Counter or decline instead.",
    DealRefusal.SHORT_OF_CREDITS: "{who} cannot pay that, with {credits} credits. Try for less.",
    DealRefusal.SHORT_OF_PERMIT: "{who} cannot give {permit} without holding it. Leave it out.",
    DealRefusal.SECOND_PERMIT: "{who} cannot hold {permit} twice. Leave it out.",
    DealRefusal.NO_SLOT_FOR_PERMIT: f"{{who}} would hold more than {MINISTRY_CARD_LIMIT} Ministry "
    "cards. Swap a permit for it.",
    DealRefusal.NO_ROOM_FOR_CARGO: "{who} would have more cargo than the hold takes. "
    "Swap a cargo for it.",
    DealRefusal.CANNOT_CARRY: "{who} could not carry {cargo}, for want of a permit or the right "
    "union standing. A permit can go with it.",
}


def facts_of(error: IllegalAction) -> dict[str, str]:
    """Return a refusal's facts as markdown."""
    said = {k: f"{v:,}" if isinstance(v, int) else plain(str(v)) for k, v in error.facts.items()}
    return said | {"who": "You" if error.facts.get("mine") else "They"}


def why_not(view: View, error: IllegalAction) -> str:
    if error.refusal is DealRefusal.NO_OFFERS_LEFT and view.options.overlap:
        return tr("You have made this shift's {most}. Try again next shift.", **facts_of(error))
    return REFUSALS[DealRefusal(error.refusal)].format(**facts_of(error))


def truck_of(view: View, seat: int) -> str:
    """Name a captain by their marker, where the players' names are not at hand."""
    return f"the {MARKERS[present(view.trucks[seat].marker)][1]}"


def _items(goods: Goods, jobs: Mapping[int, WorkOrder]) -> list[str]:
    return [
        *(f"{jobs[c].cargo} to {jobs[c].to} (pays {jobs[c].pay:,})" for c in goods.cargo),
        *(f"a cargo for {planet}" for planet in goods.bound_for),
        *(f"the {permit} permit" for permit in goods.permits),
        *([count(goods.credits, "credit")] if goods.credits else []),
    ]


def swap(offer: Offer, jobs: Mapping[int, WorkOrder]) -> str:
    """Say an offer in one phrase that is not yet escaped."""
    return f"{listed(_items(offer.gives, jobs))} for {listed(_items(offer.asks, jobs))}"


def sides(view: View, gives: Goods, gets: Goods) -> str:
    """Set out what the seat would give and get, with the terms of any cargo that it gets."""
    jobs = present(view.extras).shown | view.cargo
    given, got = (plain(listed(_items(goods, jobs))) or "nothing yet" for goods in (gives, gets))
    small_print = "".join(
        f"\n-# {plain(job.cargo)} {needs(job, view.options.union)}, and docks for {job.dock:,}."
        for job in map(jobs.__getitem__, gets.cargo)
    )
    return f"**You give:** {given}\n**You get:** {got}{small_print}"

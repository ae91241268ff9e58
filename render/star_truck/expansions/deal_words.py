"""Offers put into words."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from engine.game import IllegalAction
from engine.star_truck.expansions.deals.actions import DealRefusal
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Goods, Offer
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.state import MINISTRY_CARD_LIMIT
from engine.star_truck.view import View
from render.escaping import plain
from render.language import Phrase, local, number, tr, trn
from render.pack_words import pack_text, pack_texts
from render.star_truck.cards import catches
from render.star_truck.words import dotted
from render.wording import lines, listed

REFUSALS: dict[StrEnum, Phrase] = {
    DealRefusal.TOO_EARLY: Phrase("A deal must wait until both captains have launched."),
    DealRefusal.NO_SUCH_RIVAL: Phrase("A deal needs another captain who is still in the game."),
    DealRefusal.NO_SUCH_OFFER: Phrase(
        "Offer {number} is not open to that. `/hand` shows your offers."
    ),
    DealRefusal.ALREADY_ACCEPTED: Phrase(
        "Offer {number} is accepted, and goes through once you are both free. It cannot be changed."
    ),
    DealRefusal.NO_OFFERS_LEFT: Phrase("You have no offers left this round. Try again next round."),
    DealRefusal.ONE_SIDED: Phrase(
        "Each side of a deal must give something: credits, cargo or a permit."
    ),
    DealRefusal.OFFER_TOO_BIG: Phrase(
        "Each side can give up to {items} cargoes and permits in all, and {most} credits."
    ),
    DealRefusal.UNSEEN_CARGO: Phrase("Their hold is private. Ask for a cargo by its planet."),
    DealRefusal.NOTHING_BOUND_FOR: Phrase(
        "You carry no ordinary cargo for {planet}. Counter or decline instead."
    ),
    DealRefusal.SHORT_OF_CREDITS: Phrase("They have only {credits}. Ask for less."),
    DealRefusal.SHORT_OF_PERMIT: Phrase("They do not hold the {permit} permit. Leave it out."),
    DealRefusal.SECOND_PERMIT: Phrase("They already hold the {permit} permit. Leave it out."),
    DealRefusal.NO_SLOT_FOR_PERMIT: Phrase(
        "They would hold more than {limit} Ministry cards. Ask for a permit in return."
    ),
    DealRefusal.NO_ROOM_FOR_CARGO: Phrase("Their hold has no room. Ask for a cargo in return."),
    DealRefusal.CANNOT_CARRY: Phrase(
        "They lack a permit or the union standing for this cargo: {cargo}. A permit can go with it."
    ),
}
OWN_SIDE: dict[StrEnum, Phrase] = {
    DealRefusal.SHORT_OF_CREDITS: Phrase("You have only {credits}. Offer less."),
    DealRefusal.SHORT_OF_PERMIT: Phrase("You do not hold the {permit} permit. Leave it out."),
    DealRefusal.SECOND_PERMIT: Phrase("You already hold the {permit} permit. Leave it out."),
    DealRefusal.NO_SLOT_FOR_PERMIT: Phrase(
        "You would hold more than {limit} Ministry cards. Give a permit in return."
    ),
    DealRefusal.NO_ROOM_FOR_CARGO: Phrase("Your hold has no room. Give a cargo in return."),
    DealRefusal.CANNOT_CARRY: Phrase(
        "You lack a permit or the union standing for this cargo: {cargo}. Ask for its permit too."
    ),
}
"""The same refusals, when it is the reader's side that falls short."""
FROM_THE_PACK = ("permit", "cargo", "fitting")


def facts_of(pack: Pack, error: IllegalAction) -> dict[str, str]:
    """Return a refusal's facts as markdown."""

    def said(key: str, fact: object) -> str:
        if isinstance(fact, int) and not isinstance(fact, bool):
            return number(fact)
        return plain(local(pack, str(fact)) if key in FROM_THE_PACK else str(fact))

    return {key: said(key, fact) for key, fact in error.facts.items()}


def why_not(view: View, error: IllegalAction) -> str:
    if error.refusal is DealRefusal.NO_OFFERS_LEFT and view.options.overlap:
        return tr("You have no offers left this shift. Try again next shift.")
    phrase = (OWN_SIDE if error.facts.get("mine") else REFUSALS)[error.refusal]
    return phrase(limit=MINISTRY_CARD_LIMIT, **facts_of(view.pack, error))


def cargo_item(pack: Pack, job: WorkOrder) -> str:
    terms = (
        tr("pays {pay}", pay=number(job.pay)),
        tr("rush job") if job.rush else "",
        trn("{n} bay", "{n} bays", job.bays) if job.bays > 1 else "",
        tr("contraband") if job.fine else "",
    )
    said = ", ".join(filter(None, terms))
    return tr(
        "{cargo} to {planet} ({terms})", cargo=local(pack, job.cargo), planet=job.to, terms=said
    )


def unseen_item(planet: str) -> str:
    return tr("a cargo for {planet}", planet=planet)


def permit_item(pack: Pack, permit: str) -> str:
    return tr("the {permit} permit", permit=local(pack, permit))


def other_items(pack: Pack, permits: Iterable[str], credits: int) -> list[str]:
    said = [permit_item(pack, permit) for permit in permits]
    return [*said, trn("{n} credit", "{n} credits", credits)] if credits else said


def items(pack: Pack, goods: Goods, jobs: Mapping[int, WorkOrder]) -> str:
    """List one side of an offer, not yet escaped."""
    cargo = [
        *(cargo_item(pack, jobs[card]) for card in goods.cargo),
        *map(unseen_item, goods.bound_for),
    ]
    return listed([*cargo, *other_items(pack, goods.permits, goods.credits)])


def swap(pack: Pack, offer: Offer, jobs: Mapping[int, WorkOrder]) -> str:
    """Say an offer in one line that is not yet escaped."""
    given, asked = items(pack, offer.gives, jobs), items(pack, offer.asks, jobs)
    return tr("{given} in exchange for {asked}", given=given, asked=asked)


def small_print(pack: Pack, job: WorkOrder) -> str:
    """Say what comes with a cargo besides its pay."""
    said = []
    if job.permits:
        said.append(tr("needs {permits}", permits=pack_texts(pack, job.permits)))
    if job.dock:
        said.append(tr("{charge} to dock", charge=number(job.dock)))
    said += [catch for _, catch in catches(job)]
    return f"-# {pack_text(pack, job.cargo)}: {dotted(*said)}" if said else ""


def sides(view: View, gives: Goods, gets: Goods) -> str:
    """Set out what the seat would get and give, with the terms of any cargo that it gets."""
    jobs = present(view.extras).shown | view.cargo
    given, got = (
        plain(items(view.pack, goods, jobs)) or tr("nothing yet") for goods in (gives, gets)
    )
    return lines(
        tr("**You get:** {goods}", goods=got),
        *(small_print(view.pack, jobs[card]) for card in gets.cargo),
        tr("**You give:** {goods}", goods=given),
    )

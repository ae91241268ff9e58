"""The commands for deals. The first five options of each also make its form."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from engine.notation import Action
from engine.star_truck.data import LARGEST_PRICE
from engine.star_truck.expansions.deals.actions import (
    AcceptOffer,
    DealRefusal,
    DeclineOffer,
    Propose,
    WithdrawOffer,
)
from engine.star_truck.expansions.deals.tactics import inbox
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Offer
from engine.star_truck.orders.expanded import AnswerOffers
from engine.star_truck.orders.instructions import Answer
from engine.star_truck.view import View
from render.escaping import quoted
from render.language import local, tr
from render.star_truck.expansions.deal_drafts import mirror
from render.star_truck.expansions.deal_words import REFUSALS, cargo_item, swap
from render.star_truck.words import PLAYER, read_planet
from render.verbs import Choice, Kind, Param, Refused, Verb, pick


def _several(typed: str, known: Mapping[str, int], what: str) -> tuple[int, ...]:
    parts = [typed] if typed in known else [part for part in typed.split(",") if part.strip()]
    return tuple(pick(part, known, what) for part in parts)


def _typed_as(cargo: str, planet: str) -> str:
    """Return a cargo's value in autocomplete, which is the same in every language."""
    return f"{cargo} to {planet}"


def _amended(
    view: View,
    draft: Propose,
    pay: int | None = None,
    ask: int | None = None,
    cargo: str = "",
    permit: str = "",
    for_permit: str = "",
    for_cargo_to: str = "",
) -> Action:
    if pay and ask:
        raise Refused(tr("Credits go one way. Give `pay` or `ask`, not both."))
    aboard = {
        _typed_as(name, job.to): card
        for card, job in view.cargo.items()
        for name in (local(view.pack, job.cargo), job.cargo)
    }
    permits = {
        name: n for n, p in enumerate(view.pack.permits) for name in (local(view.pack, p), p)
    }
    planets = list(view.pack.square_of)
    bound_for = [for_cargo_to] if for_cargo_to in planets else for_cargo_to.split(",")
    return replace(
        draft,
        credits=draft.credits if pay is None and ask is None else (pay or 0) - (ask or 0),
        cargo=_several(cargo, aboard, tr("cargo aboard")) or draft.cargo,
        permits=_several(permit, permits, tr("permit")) or draft.permits,
        for_permits=_several(for_permit, permits, tr("permit")) or draft.for_permits,
        for_planets=tuple(planets.index(read_planet(view, p)) for p in bound_for if p.strip()),
    )


def _offer(view: View, player: int, **terms: Any) -> Action:
    return _amended(view, Propose(player), **terms)


def _number(typed: str) -> int:
    digits = typed.lower().removeprefix("offer").strip(" #")
    if not (digits.isdecimal() and len(digits) < 10):
        raise Refused(
            tr("{typed} is not an offer's number. `/hand` shows yours.", typed=quoted(typed))
        )
    return int(digits)


def _counter_draft(view: View, typed: str) -> Propose:
    number = _number(typed)
    for offer in inbox(view):
        if offer.number == number:
            return mirror(view, offer)
    raise Refused(REFUSALS[DealRefusal.NO_SUCH_OFFER](number=number))


def _offer_param(offers: Callable[[View], list[Offer]]) -> Param:
    def suggest(view: View) -> list[Choice]:
        shown = present(view.extras).shown
        return [
            Choice(f"{o.number}: {swap(view.pack, o, shown)}", str(o.number)) for o in offers(view)
        ]

    return Param("offer", tr("The offer's number"), suggest=suggest)


def _outbox(view: View) -> list[Offer]:
    return [o for o in present(view.extras).offers if o.maker == view.seat and not o.accepted]


def _cargo(view: View) -> list[Choice]:
    return [
        Choice(cargo_item(view.pack, job), _typed_as(job.cargo, job.to))
        for job in view.cargo.values()
    ]


def _own_permits(view: View) -> list[Choice]:
    return [Choice(local(view.pack, permit), permit) for permit in view.me.permits]


def _other_permits(view: View) -> list[Choice]:
    return [Choice(local(view.pack, p), p) for p in view.pack.permits if p not in view.me.permits]


def _planets(view: View) -> list[Choice]:
    return [Choice(planet, planet) for planet in view.pack.square_of]


PAY = Param("pay", tr("Credits that you pay"), Kind.NUMBER, required=False, most=LARGEST_PRICE)
ASK = Param("ask", tr("Credits that they pay"), Kind.NUMBER, required=False, most=LARGEST_PRICE)
CARGO = Param("cargo", tr("Cargo that you give"), required=False, suggest=_cargo)
PERMIT = Param("permit", tr("Permits that you give"), required=False, suggest=_own_permits)
FOR_PERMIT = Param("for_permit", tr("Permits that you get"), required=False, suggest=_other_permits)
FOR_CARGO = Param("for_cargo_to", tr("You get their cargo for"), required=False, suggest=_planets)
RECEIVED = _offer_param(inbox)
VERBS: list[Verb[View]] = [
    Verb(
        "deal offer",
        tr("Deals: offer a captain cargo, permits or credits. Put commas between several"),
        _offer,
        (PLAYER, CARGO, PERMIT, ASK, FOR_PERMIT, PAY, FOR_CARGO),
    ),
    Verb(
        "deal buy",
        tr("Deals: bid for a captain's cargo or permit"),
        _offer,
        (PLAYER, FOR_CARGO, FOR_PERMIT, PAY, CARGO),
    ),
    Verb(
        "deal counter",
        tr("Deals: send an offer back with some of its terms changed"),
        lambda view, offer, **terms: _amended(view, _counter_draft(view, offer), **terms),
        (RECEIVED, PAY, ASK, CARGO, PERMIT, FOR_PERMIT, FOR_CARGO),
    ),
    Verb(
        "deal accept",
        tr("Deals: accept an offer"),
        lambda _, offer: AcceptOffer(_number(offer)),
        (RECEIVED,),
    ),
    Verb(
        "deal decline",
        tr("Deals: decline an offer"),
        lambda _, offer: DeclineOffer(_number(offer)),
        (RECEIVED,),
    ),
    Verb(
        "deal withdraw",
        tr("Deals: take back an offer of yours"),
        lambda _, offer: WithdrawOffer(_number(offer)),
        (_offer_param(_outbox),),
    ),
    Verb(
        "orders offers",
        tr("Deals: have offers answered at the start of my turn"),
        lambda _, answer: AnswerOffers(Answer(answer)),
        (
            Param(
                "answer", tr("Yes accepts those that pay; no declines all"), choices=tuple(Answer)
            ),
        ),
    ),
]

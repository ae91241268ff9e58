"""Deals on screen."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from engine.game import Event
from engine.notation import Action
from engine.star_truck.expansions.deals import rules as d
from engine.star_truck.expansions.deals.tactics import inbox
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Offer
from engine.star_truck.orders.expanded import AnswerOffers
from engine.star_truck.orders.instructions import Answer, Orders
from engine.star_truck.pack import Pack
from engine.star_truck.state import Step
from engine.star_truck.view import View
from render.language import Phrase, tr
from render.screen import Button, Note, Option, button, option, page
from render.star_truck.expansions import deal_pages
from render.star_truck.expansions.deal_words import REFUSALS, swap, truck_of
from render.star_truck.expansions.face import Face, TruckSight
from render.star_truck.words import read_planet, terms
from render.text import Names, clip, count, length, lines, listed, plain, quoted
from render.verbs import Choice, Kind, Param, Refused, Verb, pick

ANSWERS = {
    Answer.ASK: "Leave offers for me to answer",
    Answer.YES: "Accept offers that pay, and decline the rest",
    Answer.NO: "Decline every offer",
}
CLOSURES = {
    d.Closure.DECLINED: "was declined",
    d.Closure.COUNTERED: "was countered",
    d.Closure.WITHDRAWN: "was withdrawn",
    d.Closure.EXPIRED: "expired",
    d.Closure.VOID: "lapsed, as part of it has gone",
    d.Closure.FELL_THROUGH: "fell through, as one of you could no longer meet it",
}


def rules(pack: Pack) -> Note | None:
    if not pack.deals:
        return None
    return Note(
        "Deals",
        "**[ours]** On with `deals: True`. At any time, offer another captain credits, cargo or "
        f"permits for theirs: up to {d.MOST_ITEMS} cargoes and permits a side, and "
        f"{count(pack.deals.offers_a_round, 'offer')} a round. Holds are private, so ask for cargo "
        "by its planet, and you get their best-paying one. They see the cargo that you offer.\n\n"
        "Nobody waits for an offer. It can be accepted, declined, countered or withdrawn, and a "
        "new one to the same captain replaces it. It expires after the round in which it was made "
        f"and {pack.deals.rounds_open} more. Computers and standing orders answer on their own "
        "turn.\n\nAn accepted deal waits while either of you has a card, a bill, a roll or a raid "
        "to resolve. Then it happens whole or not at all: you must both have what you give, room "
        "for what you get, and the permits and union standing for any cargo. The table hears of "
        "it, with cargo only counted.\n\n"
        + tr(
            "With `overlap`, the offers allowed are for a shift, and each lasts through the next "
            "shift."
        ),
    )


def _share(share: d.Share) -> str:
    cargo = [count(share.cargoes, "cargo", "cargoes")] if share.cargoes else []
    credits = [count(share.credits, "credit")] if share.credits else []
    return listed([*cargo, *(f"the {plain(p)} permit" for p in share.permits), *credits])


def narrate(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case d.Proposed(seat, offer, shown):
            mine = seat == offer.maker
            who = f"You offered {names[offer.to]}" if mine else f"{names[offer.maker]} offers you"
            return f"**Offer {offer.number}:** {who} {plain(swap(offer, shown))}."
        case d.OfferHeld(seat, number, busy):
            who = "you have" if busy == seat else f"{names[busy]} has"
            return f"Offer {number} is accepted, and goes through once {who} finished this step."
        case d.OfferClosed(_, number, other, why):
            return f"Offer {number}, between you and {names[other]}, {CLOSURES[why]}."
        case d.Traded((one, other)):
            maker, taker = names[one.seat], names[other.seat]
            return f"{maker} traded {_share(one)} to {taker} for {_share(other)}."
        case d.Received(_, job):
            return f"You took on {plain(job.cargo)} to {plain(job.to)} for {terms(job)}."
    return ""


def _numbered(view: View, number: int) -> Offer | None:
    return next((o for o in present(view.extras).offers if o.number == number), None)


def label(view: View, action: Action) -> str:
    match action:
        case d.AcceptOffer(number):
            return f"Accept offer {number}"
        case d.DeclineOffer(number):
            return f"Decline offer {number}"
        case d.Propose(to):
            return f"Make {truck_of(view, to)} this offer"
    return ""


def reason(view: View, action: Action) -> str:
    match action:
        case d.AcceptOffer(number) | d.DeclineOffer(number) if offer := _numbered(view, number):
            pays = "pays" if isinstance(action, d.AcceptOffer) else "does not suit you"
            said = clip(swap(offer, present(view.extras).shown), 300)
            return f"Offer {number} {pays}: {plain(said)}."
        case d.Propose(to):
            offer = Offer(0, present(view.seat), to, *d.goods_of(view.pack, action), view.round)
            return (
                f"{plain(clip(swap(offer, view.cargo), 300))}. It is likelier to arrive with "
                f"{truck_of(view, to)}, and the offer lapses if you deliver first."
            )
    return ""


def in_hand(view: View, room: int) -> str:
    """List the offers that await an answer, in full if there is room."""
    offers = inbox(view) if view.extras else []
    in_full = lines(
        *(
            f"**Offer {o.number}** from {truck_of(view, o.maker)}: "
            + plain(swap(o, present(view.extras).shown))
            for o in offers
        )
    )
    if length(in_full) <= room:
        return in_full
    return f"**Offers waiting:** {', '.join(str(offer.number) for offer in offers)}"


def permits_given(view: View, action: Action) -> tuple[list[str], tuple[int, ...]]:
    """Return the permits that a deal would cost the seat, and the cargo that would go too."""
    if isinstance(action, d.Propose):
        permits = view.pack.permits
        return [permits[n] for n in action.permits if n in range(len(permits))], action.cargo
    if isinstance(action, d.AcceptOffer) and (offer := _numbered(view, action.number)):
        answer = deal_pages.mirror(view, offer)
        return (list(offer.asks.permits), answer.cargo) if offer.to == view.seat else ([], ())
    return [], ()


def buttons(sight: TruckSight) -> list[Button]:
    view = sight.view
    waiting = inbox(view)
    if view.step in (Step.SETUP, Step.OVER) or view.me.removed:
        return []
    if len(waiting) == 1:
        return [button(f"See offer {waiting[0].number}…", deal_pages.offer_page(waiting[0]))]
    return [button(f"{len(waiting)} offers…" if waiting else "Deals…", page(deal_pages.PAGE))]


def order_options(view: View, orders: Orders) -> list[Option]:
    return [option(said, AnswerOffers(a)) for a, said in ANSWERS.items() if a != orders.offers]


def _several(typed: str, known: Mapping[str, int], what: str) -> tuple[int, ...]:
    parts = [typed] if typed in known else [part for part in typed.split(",") if part.strip()]
    return tuple(pick(part, known, what) for part in parts)


def _amended(
    view: View,
    draft: d.Propose,
    pay: int | None = None,
    ask: int | None = None,
    cargo: str = "",
    permit: str = "",
    for_permit: str = "",
    for_cargo_to: str = "",
) -> Action:
    if pay and ask:
        raise Refused("Credits go one way. Give `pay` or `ask`, not both.")
    aboard = {f"{job.cargo} to {job.to}": card for card, job in view.cargo.items()}
    permits = {name: n for n, name in enumerate(view.pack.permits)}
    planets = list(view.pack.square_of)
    bound_for = [for_cargo_to] if for_cargo_to in planets else for_cargo_to.split(",")
    return replace(
        draft,
        credits=draft.credits if pay is None and ask is None else (pay or 0) - (ask or 0),
        cargo=_several(cargo, aboard, "cargo aboard") or draft.cargo,
        permits=_several(permit, permits, "permit") or draft.permits,
        for_permits=_several(for_permit, permits, "permit") or draft.for_permits,
        for_planets=tuple(planets.index(read_planet(view, p)) for p in bound_for if p.strip()),
    )


def _number(typed: str) -> int:
    digits = typed.lower().removeprefix("offer").strip(" #")
    if not (digits.isdecimal() and len(digits) < 10):
        raise Refused(f"{quoted(typed)} is not an offer's number. `/hand` shows yours.")
    return int(digits)


def _counter_draft(view: View, typed: str) -> d.Propose:
    number = _number(typed)
    for offer in inbox(view):
        if offer.number == number:
            return deal_pages.mirror(view, offer)
    raise Refused(REFUSALS[d.DealRefusal.NO_SUCH_OFFER].format(number=number))


def _offer_param(offers: Callable[[View], list[Offer]]) -> Param:
    def suggest(view: View) -> list[Choice]:
        shown = present(view.extras).shown
        return [Choice(f"{o.number}: {swap(o, shown)}", str(o.number)) for o in offers(view)]

    return Param("offer", "The offer's number", suggest=suggest)


def _outbox(view: View) -> list[Offer]:
    return [o for o in present(view.extras).offers if o.maker == view.seat and not o.accepted]


def _names(name: str, description: str, names: Callable[[View], list[str]]) -> Param:
    return Param(
        name,
        f"{description}, with commas between",
        required=False,
        suggest=lambda view: [Choice(each, each) for each in names(view)],
    )


TERMS = (
    Param("pay", "Credits that you pay", Kind.NUMBER, required=False, most=d.LARGEST_PRICE),
    Param("ask", "Credits that they pay", Kind.NUMBER, required=False, most=d.LARGEST_PRICE),
    _names("cargo", "Cargo you give", lambda v: [f"{j.cargo} to {j.to}" for j in v.cargo.values()]),
    _names("permit", "Permits you give", lambda view: list(view.me.permits)),
    _names(
        "for_permit",
        "Permits you get",
        lambda view: [permit for permit in view.pack.permits if permit not in view.me.permits],
    ),
    _names("for_cargo_to", "Planets you get a cargo for", lambda view: list(view.pack.square_of)),
)
RECEIVED = _offer_param(inbox)
VERBS: list[Verb[View]] = [
    Verb(
        "deal offer",
        "Deals: offer a captain credits, cargo or permits for theirs",
        lambda view, player, **terms: _amended(view, d.Propose(player), **terms),
        (Param("player", "Which captain", Kind.SEAT), *TERMS),
    ),
    Verb(
        "deal counter",
        "Deals: send an offer back with some of its terms changed",
        lambda view, offer, **terms: _amended(view, _counter_draft(view, offer), **terms),
        (RECEIVED, *TERMS),
    ),
    Verb(
        "deal accept",
        "Deals: accept an offer",
        lambda _, offer: d.AcceptOffer(_number(offer)),
        (RECEIVED,),
    ),
    Verb(
        "deal decline",
        "Deals: decline an offer",
        lambda _, offer: d.DeclineOffer(_number(offer)),
        (RECEIVED,),
    ),
    Verb(
        "deal withdraw",
        "Deals: take back an offer of yours",
        lambda _, offer: d.WithdrawOffer(_number(offer)),
        (_offer_param(_outbox),),
    ),
    Verb(
        "orders offers",
        "Deals: have offers answered at the start of my turn",
        lambda _, answer: AnswerOffers(Answer(answer)),
        (Param("answer", "Yes accepts those that pay; no declines all", choices=tuple(Answer)),),
    ),
]

FACE = Face(
    "deals",
    Phrase("Deals"),
    tr("Expansion: captains trade credits, cargo and permits"),
    rules,
    narrate,
    label,
    reason,
    VERBS,
    orders=lambda view, orders: [] if orders.offers is Answer.ASK else [ANSWERS[orders.offers]],
    order_options=order_options,
    buttons=buttons,
    page=deal_pages.pages,
)

"""Deals on screen."""

from collections.abc import Collection

from engine.game import Event, IllegalAction
from engine.notation import Action
from engine.star_truck.expansions.deals import checks
from engine.star_truck.expansions.deals import events as e
from engine.star_truck.expansions.deals.actions import AcceptOffer, DeclineOffer, Propose
from engine.star_truck.expansions.deals.tactics import inbox
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Offer
from engine.star_truck.orders.expanded import AnswerOffers
from engine.star_truck.orders.instructions import Answer, Orders
from engine.star_truck.pack import Pack
from engine.star_truck.state import Step
from engine.star_truck.view import View
from render.escaping import Names, plain
from render.fitting import clip
from render.language import Phrase, tr, trn
from render.screen import Button, Option, button, option, page
from render.star_truck.expansions import deal_drafts, deal_pages
from render.star_truck.expansions.deal_verbs import VERBS
from render.star_truck.expansions.deal_words import cargo_item, items, other_items, swap
from render.star_truck.expansions.presenter import ExpansionPresenter, Question, TruckSight
from render.star_truck.words import place
from render.wording import lines, listed, paragraphs

ANSWERS = {
    Answer.ASK: Phrase("Leave offers for me to answer"),
    Answer.YES: Phrase("Accept offers that pay, and decline the rest"),
    Answer.NO: Phrase("Decline every offer"),
}
CLOSURES = {
    e.Closure.DECLINED: Phrase("Offer {number}, between you and {captain}, was declined."),
    e.Closure.COUNTERED: Phrase("Offer {number}, between you and {captain}, was countered."),
    e.Closure.WITHDRAWN: Phrase("Offer {number}, between you and {captain}, was withdrawn."),
    e.Closure.EXPIRED: Phrase("Offer {number}, between you and {captain}, expired."),
    e.Closure.VOID: Phrase(
        "Offer {number}, between you and {captain}, is off: a cargo or permit in it has gone."
    ),
    e.Closure.FELL_THROUGH: Phrase(
        "Offer {number}, between you and {captain}, fell through: one of you could not meet it."
    ),
}
LONGEST_SWAP = 300


def rules(pack: Pack) -> str:
    if not pack.deals:
        return ""
    return paragraphs(
        trn(
            "**[ours]** Turn it on in the lobby. At any time, offer another captain credits, cargo "
            "or permits for theirs: up to {items} cargoes and permits a side, and {n} offer a "
            "round.",
            "**[ours]** Turn it on in the lobby. At any time, offer another captain credits, cargo "
            "or permits for theirs: up to {items} cargoes and permits a side, and {n} offers a "
            "round.",
            pack.deals.offers_a_round,
            items=checks.MOST_ITEMS,
        ),
        tr(
            "Holds are private, so ask for cargo by its planet, and you get their best-paying one, "
            "but never a rush job, a bulky load or contraband. They see the cargo that you offer. "
            "A rush job changes hands with the turns that it has left, and its penalty."
        ),
        tr(
            "Nobody waits for an offer. It can be accepted, declined, countered or withdrawn, and "
            "a new one to the same captain replaces it. It expires after the round in which it was "
            "made and {rounds} more. Computers and standing orders answer on their own turn.",
            rounds=pack.deals.rounds_open,
        ),
        tr(
            "An accepted deal waits while either of you has a card, a bill, a roll or a raid to "
            "resolve. Then it happens whole or not at all: you must both have what you give, room "
            "for what you get, and the permits and union standing for any cargo. The table hears "
            "of it, with cargo only counted."
        ),
        tr(
            "With `overlap`, the offers allowed are for a shift, and each lasts through the next "
            "shift."
        ),
    )


def share_of(pack: Pack, share: e.Share) -> str:
    cargo = [trn("{n} cargo", "{n} cargoes", share.cargoes)] if share.cargoes else []
    return plain(listed([*cargo, *other_items(pack, share.permits, share.credits)]))


def narrate(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Proposed(seat, offer, shown):
            given, asked = (plain(items(pack, goods, shown)) for goods in (offer.gives, offer.asks))
            facts = {"number": offer.number, "given": given, "asked": asked}
            if seat == offer.maker:
                return tr(
                    "**Offer {number} to {captain}.** You get: {asked}. You give: {given}.",
                    captain=names[offer.to],
                    **facts,
                )
            return tr(
                "**Offer {number} from {captain}.** You get: {given}. You give: {asked}.",
                captain=names[offer.maker],
                **facts,
            )
        case e.OfferHeld(seat, number, busy) if busy == seat:
            return tr(
                "Offer {number} is accepted. It goes through once you have finished this step, "
                "if you can both still meet it.",
                number=number,
            )
        case e.OfferHeld(_, number, busy):
            return tr(
                "Offer {number} is accepted. It goes through once {captain} has finished a step, "
                "if you can both still meet it.",
                number=number,
                captain=names[busy],
            )
        case e.OfferClosed(_, number, other, why):
            return CLOSURES[why](number=number, captain=names[other])
        case e.Traded((one, other)):
            return tr(
                "{maker} traded {given} to {taker} for {got}.",
                maker=names[one.seat],
                given=share_of(pack, one),
                taker=names[other.seat],
                got=share_of(pack, other),
            )
        case e.Received(_, job):
            return tr("Now in your hold: {cargo}.", cargo=plain(cargo_item(pack, job)))
    return ""


def _numbered(view: View, number: int) -> Offer | None:
    return next((o for o in present(view.extras).offers if o.number == number), None)


def label(view: View, action: Action) -> str:
    match action:
        case AcceptOffer():
            return tr("Accept the deal")
        case DeclineOffer():
            return tr("Decline the deal")
        case Propose():
            return tr("Send the offer")
    return ""


def reason(view: View, action: Action) -> str:
    match action:
        case AcceptOffer(number) | DeclineOffer(number) if offer := _numbered(view, number):
            terms = plain(clip(swap(view.pack, offer, present(view.extras).shown), LONGEST_SWAP))
            if isinstance(action, AcceptOffer):
                return tr("Offer {number} pays: {terms}.", number=number, terms=terms)
            return tr("Offer {number} does not suit you: {terms}.", number=number, terms=terms)
        case Propose(to):
            offer = Offer(
                0, present(view.seat), to, *checks.goods_of(view.pack, action), view.round
            )
            return tr(
                "You may not deliver it in the turns left, and the captain at {place} is better "
                "placed. So offer {terms}.",
                place=place(view.pack, present(view.trucks[to].square)),
                terms=plain(clip(swap(view.pack, offer, view.cargo), LONGEST_SWAP)),
            )
    return ""


def _in_question(sight: TruckSight) -> Offer | None:
    if isinstance(sight.suggested, AcceptOffer | DeclineOffer):
        return _numbered(sight.view, sight.suggested.number)
    return None if sight.suggested else next(iter(inbox(sight.view)), None)


def question(sight: TruckSight) -> Question | None:
    if (offer := _in_question(sight)) is None:
        return None
    heading = tr("**{captain} offers you a deal.**", captain=sight.names[offer.maker])
    text = lines(heading, deal_pages.terms_received(sight.view, offer))
    return Question(text, deal_pages.answers(sight.view, offer, besides=sight.suggested))


def also_waiting(sight: TruckSight) -> tuple[str, Button | None]:
    """Return a line and a button for the offers that are not the panel's question."""
    view = sight.view
    offers = [o for o in inbox(view) if o != _in_question(sight)] if view.options.deals else []
    if not offers:
        return "", None
    if len(offers) > 1:
        makers = sight.names.of(offer.maker for offer in offers)
        said = tr("**{captains} offer you deals.**", captains=makers)
        return said, button(tr("See the offers…"), page(deal_pages.PAGE))
    (offer,) = offers
    terms = plain(clip(swap(view.pack, offer, present(view.extras).shown), LONGEST_SWAP))
    said = tr("**{captain} offers you** {terms}.", captain=sight.names[offer.maker], terms=terms)
    return said, button(tr("See the offer…"), deal_pages.offer_page(offer))


def called_off(view: View, cargo: Collection[int], permits: Collection[str]) -> list[Offer]:
    """Return the accepted deals that the seat could not meet without this cargo or permit."""
    kept = {card: job for card, job in view.cargo.items() if card not in cargo}

    def spoilt(offer: Offer) -> bool:
        try:
            owed = checks.chosen(offer.gives if offer.maker == view.seat else offer.asks, kept)
        except IllegalAction:
            return bool(cargo)
        return any(card in cargo for card in owed.cargo) or any(p in permits for p in owed.permits)

    return [offer for offer in present(view.extras).offers if offer.accepted and spoilt(offer)]


def in_hand(view: View) -> str:
    """Count the offers that await an answer. Their terms come with their makers' names."""
    if not (offers := inbox(view) if view.extras else []):
        return ""
    return trn(
        "**{n} offer** awaits your answer.", "**{n} offers** await your answer.", len(offers)
    )


def permits_given(view: View, action: Action) -> tuple[list[str], tuple[int, ...]]:
    """Return the permits that a deal would cost the seat, and the cargo that would go too."""
    if isinstance(action, Propose):
        permits = view.pack.permits
        return [permits[n] for n in action.permits if n in range(len(permits))], action.cargo
    if isinstance(action, AcceptOffer) and (offer := _numbered(view, action.number)):
        answer = deal_drafts.mirror(view, offer)
        return (list(offer.asks.permits), answer.cargo) if offer.to == view.seat else ([], ())
    return [], ()


def buttons(sight: TruckSight) -> list[Button]:
    view = sight.view
    if view.step in (Step.SETUP, Step.OVER) or view.me.removed:
        return []
    in_use = present(view.extras).offers or deal_drafts.open_to_offers(view)
    return [button(tr("Deals…"), page(deal_pages.PAGE))] if in_use else []


def order_lines(view: View, orders: Orders) -> list[str]:
    return [] if orders.offers is Answer.ASK else [ANSWERS[orders.offers]()]


def order_options(view: View, orders: Orders) -> list[Option]:
    return [option(said(), AnswerOffers(a)) for a, said in ANSWERS.items()]


PRESENTER = ExpansionPresenter(
    "deals",
    Phrase("Deals"),
    tr("Expansion: captains trade credits, cargo and permits"),
    rules,
    narrate,
    label,
    reason,
    VERBS,
    order_lines=order_lines,
    order_options=order_options,
    buttons=buttons,
    page=deal_pages.pages,
    question=question,
)

"""The page that builds an offer item by item. The draft travels in the name of its page."""

import shlex

from msgspec.structs import replace

from engine.game import IllegalAction
from engine.notation import MalformedAction, Notation, write
from engine.star_truck.data import LARGEST_PRICE
from engine.star_truck.expansions.deals import checks, tactics
from engine.star_truck.expansions.deals.actions import DealRefusal, Propose
from engine.star_truck.expansions.deals.checks import MOST_ITEMS
from engine.star_truck.expansions.deals.tactics import inbox
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Offer
from engine.star_truck.view import View
from render.language import Phrase, number, tr
from render.screen import Look, Option, Row, Screen, button, menu, option, page
from render.star_truck.expansions.deal_words import (
    cargo_item,
    permit_item,
    sides,
    unseen_item,
    why_not,
)
from render.star_truck.expansions.presenter import TruckSight
from render.wording import lines

PRICE_STEPS = (-500, -400, -300, -200, -100, -50, -10, 10, 50, 100, 200, 300, 400, 500)
DRAFTS = Notation(Propose)
GIVE, ASK_FOR = Phrase("Give {item}"), Phrase("Ask for {item}")
LEAVE_OUT = Phrase("Leave out {item}")


def page_of(draft: Propose) -> str:
    return page(":".join(shlex.split(write(draft))))


def rivals(view: View) -> list[int]:
    launched = (seat for seat in view.order if view.trucks[seat].square is not None)
    return [seat for seat in launched if seat != view.seat]


def open_to_offers(view: View) -> list[int]:
    """Return the rivals to whom the seat could send an offer now."""
    extras = present(view.extras)
    settling = {offer.to for offer in extras.offers if offer.accepted}
    return [seat for seat in rivals(view) if extras.offers_left and seat not in settling]


def mirror(view: View, offer: Offer) -> Propose:
    """Return the counter-offer with the same terms, less any cargo that the seat lacks."""
    try:
        asks = checks.chosen(offer.asks, view.cargo)
    except IllegalAction:
        asks = offer.asks
    permits = view.pack.permits
    return Propose(
        offer.maker,
        asks.credits - offer.gives.credits,
        cargo=asks.cargo,
        permits=tuple(map(permits.index, asks.permits)),
        for_cargo=offer.gives.cargo,
        for_permits=tuple(map(permits.index, offer.gives.permits)),
        counters=offer.number,
    )


def _shown(view: View, draft: Propose) -> tuple[int, ...] | None:
    """Return the cargo of the offer that a draft counters, or None if there is no such offer."""
    countered = (o for o in inbox(view) if (o.number, o.maker) == (draft.counters, draft.to))
    return next((offer.gives.cargo for offer in countered), None)


def read(view: View, name: str) -> Propose | None:
    """Read a page's name, and leave out whatever has gone since it was written."""
    try:
        draft = DRAFTS.read(shlex.join(name.split(":")))
    except MalformedAction:
        return None
    assert isinstance(draft, Propose)
    if draft.to not in rivals(view):
        return None
    shown = _shown(view, draft)
    stock = _stock(view, draft)
    kept = {part: tuple(n for n in getattr(draft, part) if n in stock[part]) for part in stock}
    draft = replace(draft, counters=0 if shown is None else draft.counters, **kept)
    return draft if _within_limits(draft) else None


def _within_limits(draft: Propose) -> bool:
    given, asked = draft.cargo + draft.permits, draft.for_cargo + draft.for_permits
    items = max(len(given), len(asked + draft.for_planets))
    return items <= MOST_ITEMS and abs(draft.credits) <= LARGEST_PRICE


def _stock(view: View, draft: Propose) -> dict[str, dict[int, str]]:
    """Return all that a draft could name, by the field that it would go in."""
    pack, rival = view.pack, view.trucks[draft.to]
    mine, theirs = view.me.permits, rival.permits
    shown = {card: present(view.extras).shown[card] for card in _shown(view, draft) or ()}

    def permits(held: tuple[str, ...], others: tuple[str, ...]) -> dict[int, str]:
        return {pack.permits.index(p): permit_item(pack, p) for p in held if p not in others}

    return {
        "cargo": {card: cargo_item(pack, job) for card, job in view.cargo.items()},
        "permits": permits(mine, theirs),
        "for_cargo": {card: cargo_item(pack, job) for card, job in shown.items()},
        "for_permits": permits(theirs, mine),
        "for_planets": dict(enumerate(map(unseen_item, pack.square_of if rival.cargoes else ()))),
    }


def _toggles(view: View, draft: Propose, add: Phrase, *parts: str) -> list[Option]:
    stock, options = _stock(view, draft), []
    for part in parts:
        picked = getattr(draft, part)
        for n, item in stock[part].items():
            changed = replace(draft, **{part: tuple(sorted({*picked} ^ {n}))})
            if _within_limits(changed):
                said = LEAVE_OUT if n in picked else add
                options.append(option(said(item=item), page_of(changed)))
    return options


def _price(credits: int) -> str:
    if credits < 0:
        return tr("Ask for {amount}", amount=number(-credits))
    return tr("Pay {amount}", amount=number(credits)) if credits else tr("No credits")


def _prices(view: View, draft: Propose) -> list[Option]:
    prices = {0, *(draft.credits + step for step in PRICE_STEPS)} - {draft.credits}
    return [
        option(_price(price), page_of(replace(draft, credits=price)))
        for price in sorted(prices)
        if abs(price) <= LARGEST_PRICE
        and -view.trucks[draft.to].credits <= price <= view.me.credits
    ]


def _snag(view: View, draft: Propose) -> IllegalAction | None:
    if present(view.extras).offers_left:
        return tactics.snag(view, draft)
    return IllegalAction(DealRefusal.NO_OFFERS_LEFT)


def screen(sight: TruckSight, draft: Propose) -> Screen:
    view, rival = sight.view, sight.names[draft.to]
    snag = _snag(view, draft)
    asked = _toggles(view, draft, ASK_FOR, "for_cargo", "for_permits", "for_planets")
    rows: list[Row] = [
        *menu(tr("What you get…"), asked),
        *menu(tr("What you give…"), _toggles(view, draft, GIVE, "cargo", "permits")),
        *menu(tr("Credits…"), _prices(view, draft)),
    ]
    if not snag:
        rows.append([button(tr("Send the offer"), draft, Look.GO)])
    if draft.counters:
        heading = tr("**Your counter-offer to {captain}**", captain=rival)
    else:
        heading = tr("**Your offer to {captain}**", captain=rival)
    remark = why_not(view, snag) if snag else tr("They will see any cargo that you offer.")
    terms = sides(view, *checks.goods_of(view.pack, draft))
    return Screen(lines(heading, terms, f"-# {remark}"), rows=rows)

"""The panel's pages for deals. An offer being built travels in the name of its page."""

import shlex

from msgspec.structs import replace

from engine.game import IllegalAction
from engine.notation import MalformedAction, Notation, write
from engine.star_truck.expansions.deals import rules as deals
from engine.star_truck.expansions.deals import tactics
from engine.star_truck.expansions.deals.rules import (
    LARGEST_PRICE,
    MOST_ITEMS,
    AcceptOffer,
    DealRefusal,
    DeclineOffer,
    Propose,
    WithdrawOffer,
)
from engine.star_truck.expansions.deals.tactics import inbox, obstacle
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Offer
from engine.star_truck.view import View
from render.language import tr, trn
from render.screen import Look, Note, Option, Row, Screen, button, menu, option, page
from render.star_truck.expansions.deal_words import sides, swap, why_not
from render.star_truck.expansions.face import TruckSight
from render.star_truck.words import papers
from render.text import count, lines

PAGE = "deals"
PRICE_STEPS = (-500, -400, -300, -200, -100, -50, -10, 10, 50, 100, 200, 300, 400, 500)
DRAFTS = Notation(Propose)


def draft_page(draft: Propose) -> str:
    return page(":".join(shlex.split(write(draft))))


def offer_page(offer: Offer) -> str:
    return page(f"offer:{offer.number}")


def pages(sight: TruckSight, name: str) -> Screen | None:
    if name.startswith("propose:") and (draft := _read_draft(sight.view, name)):
        return _draft(sight, draft)
    for offer in present(sight.view.extras).offers:
        if name == f"offer:{offer.number}":
            return _offer(sight, offer)
    # A page for an offer that has gone falls back to the list.
    return _desk(sight) if name.partition(":")[0] in (PAGE, "offer", "propose") else None


def _rivals(view: View) -> list[int]:
    launched = (seat for seat in view.order if view.trucks[seat].square is not None)
    return [seat for seat in launched if seat != view.seat]


def _desk(sight: TruckSight) -> Screen:
    view, names, extras = sight.view, sight.names.raw, present(sight.view.extras)
    open_offers = [
        option(
            f"Offer {o.number} "
            + (f"from {names[o.maker]}" if o.to == view.seat else f"to {names[o.to]}"),
            offer_page(o),
            swap(o, extras.shown),
        )
        for o in extras.offers
    ]
    rivals = [
        option(
            names[seat],
            draft_page(Propose(seat)),
            f"{view.trucks[seat].credits:,} credits, "
            f"{count(view.trucks[seat].cargoes, 'cargo', 'cargoes')}",
        )
        for seat in (_rivals(view) if extras.offers_left else ())
    ]
    return Screen(
        lines(
            tr("**Deals** swap credits, cargo and permits with another captain, at any time."),
            _offers_left(view),
        ),
        rows=[*menu("Open an offer…", open_offers), *menu("Make an offer to…", rivals)],
    )


def _offers_left(view: View) -> str:
    left = present(view.extras).offers_left
    if view.options.overlap:
        return trn(
            "You can make {n} more offer this shift.",
            "You can make {n} more offers this shift.",
            left,
        )
    return trn(
        "You can make {n} more offer this round.", "You can make {n} more offers this round.", left
    )


def _offer(sight: TruckSight, offer: Offer) -> Screen:
    view, number = sight.view, offer.number
    if offer.maker == view.seat:
        head, terms = f"to {sight.names[offer.to]}", sides(view, offer.gives, offer.asks)
        buttons, snag = [button("Withdraw", WithdrawOffer(number), Look.DANGER)], None
    else:
        head, snag = f"from {sight.names[offer.maker]}", obstacle(view, offer)
        terms = sides(
            view, offer.asks if snag else deals.chosen(offer.asks, view.cargo), offer.gives
        )
        buttons = [] if snag else [button("Accept", AcceptOffer(number), Look.GO)]
        if present(view.extras).offers_left:
            buttons.append(button("Counter…", draft_page(mirror(view, offer))))
        buttons.append(button("Decline", DeclineOffer(number), Look.DANGER))
    if offer.accepted:
        status = "It is accepted, and goes through once you are both free."
    else:
        until = tr("It is open until the end of round {round}.", round=offer.last_round)
        status = why_not(view, snag) if snag else until
    others = button("All deals…", page(PAGE))
    return Screen(
        f"**Offer {number} {head}**\n{status}",
        [Note("Terms", terms)],
        [[others] if offer.accepted else [*buttons, others]],
    )


def mirror(view: View, offer: Offer) -> Propose:
    """Return the counter-offer with the same terms, less any cargo that the seat lacks."""
    try:
        asks = deals.chosen(offer.asks, view.cargo)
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


def _read_draft(view: View, name: str) -> Propose | None:
    """Read a page's name, and leave out whatever has gone since it was written."""
    try:
        draft = DRAFTS.read(shlex.join(name.split(":")))
    except MalformedAction:
        return None
    assert isinstance(draft, Propose)
    if draft.to not in _rivals(view):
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
    pack, mine, theirs = view.pack, view.me.permits, view.trucks[draft.to].permits
    shown = {card: present(view.extras).shown[card] for card in _shown(view, draft) or ()}

    def permits(held: tuple[str, ...], others: tuple[str, ...]) -> dict[int, str]:
        return {pack.permits.index(p): f"the {p} permit" for p in held if p not in others}

    return {
        "cargo": {card: f"{j.cargo} to {j.to} (pays {j.pay:,})" for card, j in view.cargo.items()},
        "permits": permits(mine, theirs),
        "for_cargo": {card: f"{job.cargo} to {job.to}" for card, job in shown.items()},
        "for_permits": permits(theirs, mine),
        "for_planets": {n: f"a cargo for {planet}" for n, planet in enumerate(pack.square_of)},
    }


def _toggles(view: View, draft: Propose, verb: str, *parts: str) -> list[Option]:
    stock, options = _stock(view, draft), []
    for part in parts:
        picked = getattr(draft, part)
        for n, name in stock[part].items():
            changed = replace(draft, **{part: tuple(sorted({*picked} ^ {n}))})
            if _within_limits(changed):
                said = "Leave out" if n in picked else verb
                options.append(option(f"{said} {name}", draft_page(changed)))
    return options


def _prices(draft: Propose) -> list[Option]:
    prices = {0, *(draft.credits + step for step in PRICE_STEPS)} - {draft.credits}
    return [
        option(
            f"{'Pay' if price > 0 else 'Ask for'} {abs(price):,}" if price else "No credits",
            draft_page(replace(draft, credits=price)),
        )
        for price in sorted(prices)
        if abs(price) <= LARGEST_PRICE
    ]


def _snag(view: View, draft: Propose) -> IllegalAction | None:
    if present(view.extras).offers_left:
        return tactics.snag(view, draft)
    return IllegalAction(DealRefusal.NO_OFFERS_LEFT, most=present(view.pack.deals).offers_a_round)


def _draft(sight: TruckSight, draft: Propose) -> Screen:
    view, rival = sight.view, sight.view.trucks[draft.to]
    gives, asks = deals.goods_of(view.pack, draft)
    snag = _snag(view, draft)
    send = [] if snag else [button("Send the offer", draft, Look.GO)]
    rows: list[Row] = [
        *menu("What you give…", _toggles(view, draft, "Give", "cargo", "permits")),
        *menu(
            "What you ask for…",
            _toggles(view, draft, "Ask for", "for_cargo", "for_permits", "for_planets"),
        ),
        *menu("Credits…", _prices(draft)),
        [*send, button("All deals…", page(PAGE))],
    ]
    text = lines(
        f"**{'Counter-offer' if draft.counters else 'Offer'} to {sight.names[draft.to]}**",
        f"-# {rival.credits:,} credits · hold {rival.cargoes}/{rival.holds} · {papers(rival)}",
        why_not(view, snag) if snag else "They will see any cargo that you offer.",
    )
    return Screen(text, [Note("Terms", sides(view, gives, asks))], rows)

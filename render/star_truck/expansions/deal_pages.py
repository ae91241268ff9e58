"""The panel's pages for deals: the list of them, and one offer."""

from engine.notation import Action
from engine.star_truck.expansions.deals import checks
from engine.star_truck.expansions.deals.actions import (
    AcceptOffer,
    DeclineOffer,
    Propose,
    WithdrawOffer,
)
from engine.star_truck.expansions.deals.tactics import obstacle
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Offer
from engine.star_truck.view import View
from render.language import local, tr, trn
from render.screen import (
    Button,
    Look,
    Option,
    Row,
    Screen,
    button,
    button_rows,
    form,
    menu,
    option,
    page,
)
from render.star_truck.expansions import deal_drafts
from render.star_truck.expansions.deal_words import sides, swap, why_not
from render.star_truck.expansions.presenter import TruckSight
from render.wording import lines, listed

PAGE = "deals"


def offer_page(offer: Offer) -> str:
    return page(f"offer:{offer.number}")


def pages(sight: TruckSight, name: str) -> Screen | None:
    if name.startswith("propose:") and (draft := deal_drafts.read(sight.view, name)):
        return deal_drafts.screen(sight, draft)
    for offer in present(sight.view.extras).offers:
        if name == f"offer:{offer.number}":
            return _offer(sight, offer)
    # A page for an offer that has gone falls back to the list.
    return _list(sight) if name.partition(":")[0] in (PAGE, "offer", "propose") else None


def _list(sight: TruckSight) -> Screen:
    view, extras = sight.view, present(sight.view.extras)
    rows: list[Row] = menu(tr("Open an offer…"), (_entry(sight, o) for o in extras.offers))
    if rivals := deal_drafts.open_to_offers(view):
        forms = []
        if view.me.cargoes or view.me.permits:
            forms.append(button(tr("Sell to a rival…"), form("truck deal offer")))
        if any(view.trucks[seat].cargoes or view.trucks[seat].permits for seat in rivals):
            forms.append(button(tr("Buy from a rival…"), form("truck deal buy")))
        rows += button_rows(forms)
        rows += menu(tr("Build a larger offer to…"), (_rival(sight, seat) for seat in rivals))
    heading = tr("**Deals** swap credits, cargo and permits with another captain, at any time.")
    return Screen(lines(heading, f"-# {_offers_left(view)}"), rows=rows)


def _entry(sight: TruckSight, offer: Offer) -> Option:
    names = sight.names.raw
    if offer.to == sight.view.seat:
        label = tr("Offer {number} from {captain}", number=offer.number, captain=names[offer.maker])
    else:
        label = tr("Offer {number} to {captain}", number=offer.number, captain=names[offer.to])
    return option(
        label, offer_page(offer), swap(sight.view.pack, offer, present(sight.view.extras).shown)
    )


def _rival(sight: TruckSight, seat: int) -> Option:
    truck = sight.view.trucks[seat]
    means = (
        trn("{n} credit", "{n} credits", truck.credits),
        trn("{n} cargo", "{n} cargoes", truck.cargoes),
        listed([local(sight.view.pack, permit) for permit in truck.permits]),
    )
    detail = " · ".join(filter(None, means))
    return option(sight.names.raw[seat], deal_drafts.page_of(Propose(seat)), detail)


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


def terms_received(view: View, offer: Offer) -> str:
    """Set out an offer to the seat, and why it cannot be accepted if it cannot."""
    if not offer.accepted and (snag := obstacle(view, offer)):
        return lines(sides(view, offer.asks, offer.gives), f"-# {why_not(view, snag)}")
    asks = offer.asks if offer.accepted else checks.chosen(offer.asks, view.cargo)
    return sides(view, asks, offer.gives)


def answers(view: View, offer: Offer, besides: Action | None = None) -> list[Button]:
    """Return the buttons that answer an offer, less one that the panel has already."""
    accept, decline = AcceptOffer(offer.number), DeclineOffer(offer.number)
    buttons = []
    if accept != besides and not obstacle(view, offer):
        buttons.append(button(tr("Accept"), accept, Look.PLAIN if besides else Look.GO))
    if decline != besides:
        buttons.append(button(tr("Decline"), decline))
    if offer.maker in deal_drafts.open_to_offers(view):
        buttons.append(button(tr("Counter…"), deal_drafts.page_of(deal_drafts.mirror(view, offer))))
    return buttons


def _offer(sight: TruckSight, offer: Offer) -> Screen:
    view, names = sight.view, sight.names
    if offer.maker == view.seat:
        heading = tr("**Your offer to {captain}**", captain=names[offer.to])
        terms = sides(view, offer.gives, offer.asks)
        buttons = [button(tr("Withdraw"), WithdrawOffer(offer.number), Look.DANGER)]
    else:
        heading = tr("**{captain} offers you a deal.**", captain=names[offer.maker])
        terms, buttons = terms_received(view, offer), answers(view, offer)
    if offer.accepted:
        status = tr("It is accepted, and goes through once you are both free, if you can meet it.")
        buttons = []
    else:
        last = min(offer.last_round, view.last_round)
        status = tr("It is open until the end of round {round}.", round=last)
    return Screen(
        lines(heading, terms, f"-# {status}"),
        rows=[[*buttons, button(tr("All deals…"), page(PAGE))]],
    )

"""Tenders put into words."""

import re
from enum import StrEnum

from engine.game import Event
from engine.notation import Action
from engine.star_truck.expansions.contracts import tender as t
from engine.star_truck.expansions.contracts.contests import tender_passing_by
from engine.star_truck.expansions.contracts.terms import terms
from engine.star_truck.expansions.expansion import present
from engine.star_truck.pack import Pack
from engine.star_truck.view import View
from render.escaping import Names
from render.language import Phrase, number, tr
from render.pack_words import flavour, pack_text
from render.screen import BoardStyle
from render.star_truck.words import marked, named, place, signed
from render.verbs import Choice, Param, Verb, pick
from render.wording import listed, sentences

MARK, PAGE = "📜", "bid"
REFUSALS: dict[StrEnum, Phrase] = {
    t.TenderRefusal.NO_TENDER: Phrase("That tender is not open. `/hand` shows any that is."),
    t.TenderRefusal.NO_SUCH_BID: Phrase("You cannot bid that fee. `/hand` shows those you can."),
}


def cargo(pack: Pack, freight: int | None) -> str:
    if freight is None:
        return tr("Ministry papers")
    return pack_text(pack, terms(pack).freight[freight].cargo) or tr("Sealed crates")


def label(view: View, action: Action) -> str:
    if not (isinstance(action, t.Bid) and (tender := present(view.extras).tender)):
        return ""
    if not action.fee:
        return tr("No bid")
    return f"{number(action.fee)} ({signed(action.fee - tender.costs[present(view.seat)])})"


def own_bid(fee: int | None) -> str:
    if fee is None:
        return ""
    return tr("You bid **{fee}**.", fee=number(fee)) if fee else tr("You made no bid.")


def in_hand(view: View) -> str:
    if (tender := tender_passing_by(view)) is None:
        return ""
    return tr("**You can still bid** on your panel, until round {round} ends.", round=tender.closes)


def on_the_board(view: View, style: BoardStyle) -> str:
    if (tender := present(view.extras).tender) is None:
        return ""
    planet = named(view.pack, view.pack.planet_at[tender.to], style)
    said = tr("Tender for {planet}: bid by round {round}", planet=planet, round=tender.closes)
    return marked(MARK, said, style)


def rules(pack: Pack) -> str:
    if (table := terms(pack).tender) is None:
        return ""
    return tr(
        "**Tenders.** Every {rounds} rounds, to the end of a shift, the Ministry invites sealed "
        "bids for a charter. Each captain's costs are fixed as it is posted: {fuel} for each "
        "square to its planet, and {per_cargo} for each cargo aboard. The lowest bid takes "
        "it, and a tie goes to the poorer captain. The winner has as many rounds again to end a "
        "turn on the planet, or beside it if a rival is parked there. They then earn their bid "
        "less their costs, and otherwise pay {penalty}. A tender that leaves under {fewest} "
        "rounds for the flight needs none, and is paid as the bids are opened. You can change a "
        "bid or a vote under **More** until then.",
        rounds=table.rounds,
        fewest=table.rounds - 1,
        fuel=number(table.fuel),
        per_cargo=number(table.per_cargo),
        penalty=number(table.penalty),
    )


def opened(pack: Pack, event: t.BidsOpened, names: Names) -> str:
    """Say who won, and whom they outbid."""
    facts = {"cargo": cargo(pack, event.tender.freight)}
    if not event.bids:
        return tr("Nobody bid for the charter: {cargo}.", **facts)
    (winner, fee), *rest = event.bids
    facts |= {"captain": names[winner], "fee": number(fee)}
    if not rest:
        return tr("{captain} took the charter at **{fee}**, with the only bid.", **facts)
    facts["others"] = listed([f"{names[seat]} ({number(bid)})" for seat, bid in rest])
    if rest[0][1] == fee:
        return tr("{captain} took the charter at **{fee}**, on a tie, over {others}.", **facts)
    return tr("{captain} took the charter at **{fee}**, outbidding {others}.", **facts)


def narrate(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case t.TenderPosted(tender):
            said = tr(
                "**New tender:** {cargo}, to {to}.",
                cargo=cargo(pack, tender.freight),
                to=place(pack, tender.to),
            )
            return sentences(said, flavour(pack, terms(pack).freight[tender.freight].flavour))
        case t.BidSealed(_, fee):
            return own_bid(fee)
        case t.BidsOpened(tender, ((winner, fee), *_), last_round):
            facts = {"margin": number(fee - tender.costs[winner]), "to": place(pack, tender.to)}
            if not last_round:
                return sentences(
                    opened(pack, event, names), tr("That left {margin} after costs.", **facts)
                )
            due = tr("It nets {margin} at {to}, by round {round}.", round=last_round, **facts)
            return sentences(opened(pack, event, names), due)
        case t.BidsOpened():
            return opened(pack, event, names)
    return ""


def _on_offer(view: View) -> list[t.Bid]:
    if (tender := present(view.extras).tender) is None:
        return []
    return t.bids_open_to(view.pack, tender, present(view.seat))


def _bid(view: View, fee: str) -> Action:
    if not (bids := _on_offer(view)):
        return t.Bid(0, 0)  # the rules say why not
    digits = re.sub(r"[\s,.']", "", fee)
    if re.fullmatch("[0-9]{1,9}", digits):
        return t.Bid(bids[0].closes, int(digits))
    return pick(fee, {label(view, bid): bid for bid in bids}, tr("bid"))


def _bids(view: View) -> list[Choice]:
    return [Choice(label(view, bid), str(bid.fee)) for bid in _on_offer(view)]


BID: Verb[View] = Verb(
    "contract bid",
    tr("Contracts: make or change your sealed bid"),
    _bid,
    (Param("fee", tr("The fee that you ask, or 0 for no bid"), suggest=_bids),),
)

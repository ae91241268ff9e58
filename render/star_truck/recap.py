"""What a captain has missed, in a few lines above their panel."""

from collections.abc import Iterator, Sequence

from engine.game import Event, Transfer
from engine.star_truck import events as e
from engine.star_truck.events import Obstacle
from engine.star_truck.expansions.deals import rules as deals
from engine.star_truck.expansions.pirates import rules as pirates
from engine.star_truck.pack import Pack
from engine.star_truck.state import UNION_DUES
from render.language import Phrase, number, tr
from render.star_truck import digest
from render.star_truck.narration import card_outcome, narrate, sentences, written_off
from render.star_truck.words import flavour, pack_text, signed
from render.text import Names

MOST_OWN = 5
ON_THE_PANEL = (
    e.Launched, e.Loaded, e.Passed, e.Moved, pirates.RaiderMoved, pirates.OwnRaiderMoved,
    pirates.Raided,
)  # fmt: skip
LOSSES = {
    Obstacle.LATE: Phrase("**Too late** with {cargo}."),
    Obstacle.SEIZED: Phrase("**Caught** smuggling {cargo}."),
    Obstacle.ABANDONED: Phrase("You left {cargo} behind."),
    Obstacle.SPOILT: Phrase("You lost {cargo}."),
    Obstacle.PLUNDERED: Phrase("The raider took {cargo}."),
    Obstacle.GIVEN: Phrase("You gave away {cargo}."),
}


def recap(pack: Pack, events: Sequence[Event], names: Names, seat: int) -> list[str]:
    """Return the headlines of the others' turns, the table's news, and what came of one's own."""
    theirs, table = [], []
    own: list[str] = []
    for event in events:
        if isinstance(event, digest.FOR_EVERYONE):
            table.append(narrate(pack, event, names))
        elif _touches(event, seat):
            said = _own(pack, event, names, seat)
            if own and isinstance(event, e.Gained | e.PaidBill | e.Grounded):
                own[-1] = sentences(own[-1], said)
            elif said:
                own.append(said)
        elif getattr(event, "seat", None) is not None:
            theirs.append(event)
    if len(own) > MOST_OWN:
        own = [*own[-MOST_OWN:], *_balance(events, seat)]
    own = [*_by_rivals_cards(pack, events, names, seat), *own]
    news = digest.headlines(pack, theirs, names, 0 if own else digest.LINES)
    return [*news, *table, *own]


def _balance(events: Sequence[Event], seat: int) -> list[str]:
    """Account for every credit, when there is too much to tell line by line."""
    ledger = [t for t in events if isinstance(t, Transfer) and t.why != "starting credits"]
    net = sum(t.amount * ((t.payee == seat) - (t.payer == seat)) for t in ledger)
    return [tr("Your credits in all: **{change}**.", change=signed(net))] if net else []


def _by_rivals_cards(pack: Pack, events: Sequence[Event], names: Names, seat: int) -> Iterator[str]:
    """Tell what the others' cards took from the seat or gave it, which only the ledger shows."""
    titles: dict[int, str] = {}
    net = 0
    for event in events:
        match event:
            case e.Drew(rival, card) | e.Chose(rival, card):
                titles[rival] = tr("**{card}.**", card=pack_text(pack.event(card).title))
            case Transfer(int(payer), int(payee), amount, why) if why != "deal":
                net += amount * ((payee == seat) - (payer == seat))
            case e.Gained(rival) | e.PaidBill(rival):
                if net and rival != seat:
                    facts = {"captain": names[rival], "amount": number(abs(net))}
                    if net < 0:
                        paid = tr("You paid {captain} **{amount}**.", **facts)
                    else:
                        paid = tr("{captain} paid you **{amount}**.", **facts)
                    yield sentences(titles.pop(rival, ""), paid)
                net = 0


def _touches(event: Event, seat: int) -> bool:
    if isinstance(event, e.DuesCalled):
        return seat in event.paid or seat in event.forfeited
    return seat in (getattr(event, "seat", None), event.audience, *event.concerns)


def _own(pack: Pack, event: Event, names: Names, seat: int) -> str:
    match event:
        case e.Offered(obstacle=None) | e.Stayed(boxed_in=False):
            return ""
        case deals.Proposed(_, offer) if offer.to == seat:
            return ""  # the panel sets it out
        case deals.OfferClosed(why=deals.Closure.VOID | deals.Closure.EXPIRED, own=False):
            return ""
        case e.Drew(_, card, waived):
            drawn = pack.event(card)
            if drawn.choices and not waived:
                return ""  # the panel asks its question
            title = tr("**{card}.**", card=pack_text(drawn.title))
            return sentences(title, flavour(drawn.flavour), card_outcome(pack, event))
        case e.Chose(_, card):
            title = tr("**{card}.**", card=pack_text(pack.event(card).title))
            label = pack_text(pack.event(card).choices[event.choice - 1].label)
            return sentences(
                title, tr("You chose “{choice}”.", choice=label), card_outcome(pack, event)
            )
        case e.Gained(_, amount):
            return tr("You got **{amount}**.", amount=number(amount))
        case e.PaidBill(_, amount):
            return sentences(
                tr("You paid **{amount}**.", amount=number(amount)), written_off(event)
            )
        case e.Grounded():
            return tr("No flight that turn.")
        case e.Delivered(_, job):
            facts = {"cargo": pack_text(job.cargo), "pay": number(job.pay)}
            return tr("You delivered {cargo} for **{pay}**.", **facts)
        case e.Lost(_, job, obstacle) if obstacle in LOSSES:
            return LOSSES[obstacle](cargo=pack_text(job.cargo))
        case e.Bought(_, permit):
            return tr("You bought the {permit} permit.", permit=pack_text(permit))
        case e.Sold(_, permit):
            return tr("You sold the {permit} permit.", permit=pack_text(permit))
        case e.Joined():
            return tr("You joined the union.")
        case e.DuesCalled(paid) if seat in paid:
            return tr("You paid **{amount}** in union dues.", amount=UNION_DUES)
        case e.DuesCalled():
            return tr("You left the union.")
    return "" if isinstance(event, ON_THE_PANEL) else narrate(pack, event, names)

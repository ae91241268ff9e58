"""What has happened to a captain since they last looked, a line for each thing."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.game import Event, Transfer
from engine.star_truck import events as e
from engine.star_truck.events import Obstacle
from engine.star_truck.expansions.contracts import decrees
from engine.star_truck.expansions.contracts import rules as contracts
from engine.star_truck.expansions.contracts.tender import BidsOpened
from engine.star_truck.expansions.deals.events import Proposed, Traded
from engine.star_truck.expansions.investments import rules as investments
from engine.star_truck.expansions.pirates import rules as pirates
from engine.star_truck.expansions.upgrades import rules as upgrades
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.rules import calls
from engine.star_truck.state import MEMBERSHIP_FEE, UNION_DUES
from render.escaping import Names, plain
from render.language import Phrase, number, tr, trn
from render.pack_words import flavour, pack_text
from render.star_truck import digest
from render.star_truck.cards import choice_made
from render.star_truck.expansions.deals import share_of
from render.star_truck.expansions.decrees import title
from render.star_truck.narration import card_outcome, narrate, written_off
from render.star_truck.words import place, signed
from render.wording import sentences

LOSSES = {
    Obstacle.PERMIT: Phrase("You lost {cargo}, for want of a permit."),
    Obstacle.MEMBERS_ONLY: Phrase("You lost {cargo}, a job for union members only."),
    Obstacle.MEMBERS_DENIED: Phrase("You lost {cargo}, a job denied to union members."),
    Obstacle.DOCK_CHARGE: Phrase("You lost {cargo}, for want of the dock charge."),
    Obstacle.LATE: Phrase("**Too late** with {cargo}."),
    Obstacle.SEIZED: Phrase("**Caught** smuggling {cargo}."),
    Obstacle.ABANDONED: Phrase("You left {cargo} behind."),
    Obstacle.SPOILT: Phrase("You lost {cargo}."),
    Obstacle.PLUNDERED: Phrase("The raider took {cargo}."),
    Obstacle.GIVEN: Phrase("You gave away {cargo}."),
}
ON_THE_PANEL = (pirates.OwnRaiderMoved, pirates.Raided)
CONTESTS = (e.CallOpened, BidsOpened, contracts.ContractClosed)
CONSEQUENCES = (e.Gained, e.PaidBill, e.Grounded)
OF_A_TURN = (e.Drew, e.Loaded, e.Moved, e.Stayed, e.Delivered, e.Lost, *CONSEQUENCES)


def recap(pack: Pack, events: Sequence[Event], names: Names, seat: int) -> list[str]:
    """Return the seat's own story, a headline of the rivals' turns, and the news since."""
    told: list[str] = []
    contested: set[str] = set()
    runs_on, in_turn, own_lines = False, False, 0
    for event, said in _lines(pack, events, names, seat):
        own = getattr(event, "seat", None) == seat
        if runs_on and own and isinstance(event, CONSEQUENCES):
            told[-1] = sentences(told[-1], said)
        else:
            told.append(said)
        if isinstance(event, CONTESTS):
            contested.add(said)
        runs_on = own and isinstance(event, (e.Drew, e.Chose, e.Lost, *CONSEQUENCES))
        in_turn = own and (in_turn or isinstance(event, OF_A_TURN))
        own_lines = len(told) if in_turn else own_lines
    news = digest.headlines(pack, events, names, room=0, besides=seat)
    if news and own_lines:
        news = [tr("Meanwhile: {news}", news=sentences(*news))]
    # A panel that must cut its recap keeps the end.
    return [*told[:own_lines], *news, *sorted(told[own_lines:], key=contested.__contains__)]


def losses(events: Sequence[Event], seat: int) -> str:
    own = [event for event in events if isinstance(event, e.Lost) and event.seat == seat]
    if not (lost := sum(event.obstacle is not Obstacle.GIVEN for event in own)):
        return ""
    return trn("**In all, you lost {n} cargo.**", "**In all, you lost {n} cargoes.**", lost)


def _lines(
    pack: Pack, events: Sequence[Event], names: Names, seat: int
) -> Iterator[tuple[Event, str]]:
    offered: WorkOrder | None = None
    unable = False
    titles: dict[int, str] = {}
    from_rivals = 0
    for event in events:
        said = ""
        match event:
            case e.Offered(_, job, obstacle):
                offered, unable = job, obstacle is not None
                said = narrate(pack, event, names) if unable else ""
            case e.Loaded(who) | e.Passed(who) if who == seat:
                said = "" if unable else _answer(pack, offered, isinstance(event, e.Loaded))
                offered, unable = None, False
            case e.Drew(who, card) | e.Chose(who, card) if who != seat:
                titles[who] = _title(pack, card)
            case Transfer(int(payer), int(payee), amount, why) if why != "deal":
                from_rivals += amount * ((payee == seat) - (payer == seat))
            case e.Gained(who) | e.PaidBill(who):  # only now is it known whose card that was
                if who == seat:
                    said = _own(pack, event, names, seat)
                elif from_rivals:
                    said = sentences(titles.get(who, ""), _paid(names[who], from_rivals))
                from_rivals = 0
            case e.CallOpened() | decrees.DecreePaid() | BidsOpened():
                said, from_rivals = _part_in_a_contest(pack, event, names, seat), 0
            case decrees.Decreed():  # the post has a vote and its outcome
                said = "" if event.by_vote else narrate(pack, replace(event, votes=()), names)
            case contracts.ContractClosed(contract) if contract.holder is not None:
                said = _own_charter(event) if contract.holder == seat else ""
            case _ if _touches(event, seat):
                said = _own(pack, event, names, seat)
            case _ if isinstance(event, digest.FOR_EVERYONE) and not isinstance(event, Traded):
                said = digest.bulletin(pack, event, names)
        if said:
            yield event, said


def _part_in_a_contest(pack: Pack, event: Event, names: Names, seat: int) -> str:
    match event:
        case e.CallOpened(caller, rival, card, gain) if caller == seat:
            said = tr("Your call to {captain}: **{sum}**.", captain=names[rival], sum=signed(gain))
            return sentences(_title(pack, card), said)
        case e.CallOpened(caller, rival, card, _, theirs) if rival == seat:
            said = tr("{captain} named you: **{sum}**.", captain=names[caller], sum=signed(theirs))
            return sentences(_title(pack, card), said)
        case decrees.DecreePaid(decree, changes) if change := dict(changes).get(seat):
            return tr("{decree}: you **{sum}**.", decree=title(pack, decree), sum=signed(change))
        case BidsOpened(tender, ((winner, fee), *_), last_round) if winner == seat:
            margin = number(fee - tender.costs[seat])
            if last_round:
                return tr("**You won the charter.** Fly it to {to}.", to=place(pack, tender.to))
            return tr("You won the charter, and **{margin}**.", margin=margin)
        case BidsOpened(_, ((winner, fee), *others)) if (seat, fee) in others:
            return tr("{captain} won your tie, at {fee}.", captain=names[winner], fee=number(fee))
        case BidsOpened(_, ((winner, fee), *others)) if seat in dict(others):
            return tr("{captain} outbid you, at {fee}.", captain=names[winner], fee=number(fee))
    return ""


def _own_charter(closed: contracts.ContractClosed) -> str:
    if closed.contract.completed:
        return tr("Your charter paid **{fee}**.", fee=number(closed.contract.fee))
    return tr("You failed the charter, and paid **{paid}**.", paid=number(closed.penalty_paid))


def _title(pack: Pack, card: int) -> str:
    return tr("**{card}.**", card=pack_text(pack, pack.event(card).title))


def _answer(pack: Pack, job: WorkOrder | None, loaded: bool) -> str:
    """Tell what became of a work order. One that is not given was on the last panel."""
    if job is None:
        return tr("You took the job.") if loaded else tr("You turned the job down.")
    facts = {"cargo": pack_text(pack, job.cargo), "planet": plain(job.to), "pay": number(job.pay)}
    if loaded:
        return tr("You loaded {cargo} for {planet} ({pay}).", **facts)
    return tr("You turned down {cargo} for {planet} ({pay}).", **facts)


def _paid(captain: str, net: int) -> str:
    if net < 0:
        return tr("You paid {captain} **{amount}**.", captain=captain, amount=number(-net))
    return tr("{captain} paid you **{amount}**.", captain=captain, amount=number(net))


def _touches(event: Event, seat: int) -> bool:
    match event:
        case e.DuesCalled(paid, forfeited):
            return seat in paid + forfeited
        case Traded(sides):
            return any(side.seat == seat for side in sides)
    return seat in (getattr(event, "seat", None), *event.concerns)


def _own(pack: Pack, event: Event, names: Names, seat: int) -> str:
    match event:
        case e.Drew(_, card, waived):
            drawn = pack.event(card)
            if (drawn.choices or drawn.call) and not waived:
                return ""  # the panel asks its question, and the answer names it
            return sentences(
                _title(pack, card), flavour(pack, drawn.flavour), card_outcome(pack, event)
            )
        case e.Chose(_, card, choice):
            label = pack_text(pack, choice_made(pack, card, choice).label)
            chose = tr("You chose “{choice}”.", choice=label)
            return sentences(_title(pack, card), chose, card_outcome(pack, event))
        case e.CallSealed(_, rival, card, units):
            own, theirs = calls.sums(calls.terms_of(pack, card), units)
            sealed = tr(
                "Your call is sealed: {captain} {theirs}, you {own}.",
                captain=names[rival],
                theirs=signed(theirs),
                own=signed(own),
            )
            return sentences(_title(pack, card), sealed)
        case e.Gained(_, amount):
            return tr("You got **{amount}**.", amount=number(amount))
        case e.PaidBill(_, amount):
            paid = tr("You paid **{amount}**.", amount=number(amount))
            return sentences(paid, written_off(event))
        case e.Grounded():
            return tr("No flight that turn.")
        case e.Launched(_, planet):
            return tr("You launched from {planet}.", planet=plain(planet))
        case e.Moved(_, square):
            return tr("You flew to {place}.", place=place(pack, square))
        case e.Stayed(_, square, boxed_in=True):
            return tr("You were boxed in at {place}.", place=place(pack, square))
        case e.Stayed(_, square):
            return tr("You stayed at {place}.", place=place(pack, square))
        case e.Delivered(_, job):
            facts = {"cargo": pack_text(pack, job.cargo), "pay": number(job.pay)}
            return tr("You delivered {cargo} for **{pay}**.", **facts)
        case e.Lost(_, job, obstacle):
            return LOSSES[obstacle](cargo=pack_text(pack, job.cargo))
        case e.Bought(_, permit):
            return tr("You bought the {permit} permit.", permit=pack_text(pack, permit))
        case e.Sold(_, permit):
            return tr("You sold the {permit} permit.", permit=pack_text(pack, permit))
        case e.Joined():
            return tr("You joined the union for **{fee}**.", fee=MEMBERSHIP_FEE)
        case e.DuesCalled(payers) if seat in payers:
            return tr("You paid **{amount}** in union dues.", amount=UNION_DUES)
        case e.DuesCalled():
            return tr("You left the union.")
    if isinstance(event, ON_THE_PANEL):
        return ""
    return _of_an_expansion(pack, event, names, seat) or narrate(pack, event, names)


def _of_an_expansion(pack: Pack, event: Event, names: Names, seat: int) -> str:
    match event:
        case Proposed(_, offer) if offer.to == seat:  # the panel sets out its terms
            facts = {"captain": names[offer.maker], "number": str(offer.number)}
            return tr("{captain} sent you offer {number}.", **facts)
        case Traded(sides):
            mine, theirs = sides if sides[0].seat == seat else sides[::-1]
            facts = {"given": share_of(pack, mine), "got": share_of(pack, theirs)}
            return tr(
                "You traded {given} to {captain} for {got}.", captain=names[theirs.seat], **facts
            )
        case upgrades.Fitted(_, fitting):
            return tr("You fitted {fitting}.", fitting=pack_text(pack, fitting))
        case upgrades.Nudged(_, rolled, total):
            return tr(
                "You paid to nudge a roll of {rolled} to {total}.", rolled=rolled, total=total
            )
        case pirates.PaidToll(_, amount):
            return tr("You paid the raider **{amount}**.", amount=number(amount))
        case pirates.Ran(_, square):
            return tr("You ran from the raider to {place}.", place=place(pack, square))
        case pirates.Fought(_, raider, won=True):
            bounty = number(pirates.raider(pack, raider).bounty)
            return tr("You beat the raider, and won **{bounty}**.", bounty=bounty)
        case pirates.Fought():
            return tr("You fought the raider, and lost.")
        case investments.Invested(_, planet):
            return tr("You bought the stake in {planet}.", planet=plain(planet))
        case investments.Divested(_, planet):
            return tr("You sold the stake in {planet}.", planet=plain(planet))
        case investments.Dividend(_, planet, amount):
            facts = {"planet": plain(planet), "amount": number(amount)}
            return tr("Your stake in {planet} paid **{amount}**.", **facts)
        case contracts.FreightCollected(_, contract):
            return tr("You collected the **{fee}** contract's freight.", fee=number(contract.fee))
        case contracts.ContractCompleted(_, contract):
            return tr("You completed the **{fee}** contract.", fee=number(contract.fee))
        case decrees.FeeAdjusted(_, change) if change > 0:
            return tr("The boom brought you **{amount}** more.", amount=number(change))
        case decrees.FeeAdjusted(_, change):
            return tr("The embargo cost you **{amount}**.", amount=number(-change))
        case decrees.HoldInspected(_, _, amount):
            return tr("The inspectors charged you **{amount}**.", amount=number(amount))
    return ""

"""Events, each told in whole sentences for the log."""

from engine.game import Event, RoundBegan, Transfer
from engine.star_truck import events as e
from engine.star_truck.events import Obstacle
from engine.star_truck.orders.instructions import OrderStopped, Snag
from engine.star_truck.pack import Pack
from engine.star_truck.state import Ending
from render.escaping import Names, plain
from render.language import Phrase, number, tr, trn
from render.pack_words import flavour, pack_text, pack_texts
from render.star_truck.cards import choice_made
from render.star_truck.expansions.expanded import EXPANSIONS
from render.star_truck.words import place, planet_label, signed
from render.wording import sentences

UNTOLD = {Transfer, e.Rolled, RoundBegan}
"""The commonest events, which other sentences cover."""
LOSSES = {
    Obstacle.PERMIT: Phrase("{captain} lost {cargo}, for want of a permit."),
    Obstacle.MEMBERS_ONLY: Phrase("{captain} lost {cargo}, a job for union members only."),
    Obstacle.MEMBERS_DENIED: Phrase("{captain} lost {cargo}, a job denied to union members."),
    Obstacle.DOCK_CHARGE: Phrase("{captain} lost {cargo}, for want of the dock charge."),
    Obstacle.ABANDONED: Phrase("{captain} abandoned {cargo}."),
    Obstacle.SPOILT: Phrase("{captain} had a cargo ruined: {cargo}."),
    Obstacle.PLUNDERED: Phrase("{captain} lost {cargo} to the raider."),
    Obstacle.LATE: Phrase("{captain} was too late with {cargo}."),
    Obstacle.SEIZED: Phrase("{captain} was caught smuggling {cargo}."),
    Obstacle.GIVEN: Phrase("{captain} gave away {cargo}."),
}
UNTAKEN = {
    Obstacle.MEMBERS_ONLY: Phrase(
        "You cannot take {cargo} ({pay}): union members only. A union card lets you join."
    ),
    Obstacle.MEMBERS_DENIED: Phrase("You cannot take {cargo} ({pay}): no union members."),
    Obstacle.HOLD_FULL: Phrase("You have no room for {cargo} ({pay})."),
}
SNAGS = {
    Snag.WOULD_LOSE_CARGO: Phrase(
        "**Your orders stopped, because going on would lose a cargo at {about}.**"
    ),
    Snag.PLANET_TAKEN: Phrase("**Your course was dropped: another truck is parked at {about}.**"),
    Snag.NO_WORK: Phrase("**Your course was dropped: no work has turned up.**"),
    Snag.TOO_LATE_TO_BUY: Phrase(
        "**Your order to buy {about} was dropped: too few rounds remain.**"
    ),
    Snag.NOT_ON_SALE: Phrase(
        "**Your order for {about} was dropped: it is taken, or you have no room.**"
    ),
    Snag.NO_FREE_SLOT: Phrase(
        "**Your order to buy {about} was dropped: you hold six Ministry cards.**"
    ),
    Snag.TOO_LATE_TO_JOIN: Phrase(
        "**Your order to join the union was dropped: too few rounds remain.**"
    ),
    Snag.DELIVERED: Phrase(
        "**Your orders are waiting after a delivery, in case you want a permit.** "
        "Draw a Job card and they carry on."
    ),
    Snag.ARRIVED: Phrase("**Your course reached {about}, and ended there.**"),
    Snag.OFFER_EXPIRING: Phrase(
        "**Your orders are waiting, because offer {about} expires after this turn.** "
        "Answer it, or play on and they carry on."
    ),
}
NEAR = {
    Ending.WEALTH: Phrase("**The wealth limit is near.**"),
    Ending.DECK: Phrase("**The end of the deck is near.**"),
    Ending.TIME: Phrase("**The time limit is near.**"),
}
LAST_ROUND = {
    Ending.ROUNDS: Phrase("**This is the last round.**"),
    Ending.WEALTH: Phrase("**The wealth limit has been reached: this is the last round.**"),
    Ending.DECK: Phrase("**The end of the deck has been reached: this is the last round.**"),
    Ending.TIME: Phrase("**The time limit has been reached: this is the last round.**"),
}
LAST_SHIFT = {
    Ending.ROUNDS: Phrase("**This is the last shift.**"),
    Ending.WEALTH: Phrase("**The wealth limit has been reached: this is the last shift.**"),
    Ending.DECK: Phrase("**The end of the deck has been reached: this is the last shift.**"),
    Ending.TIME: Phrase("**The time limit has been reached: this is the last shift.**"),
}


def narrate(pack: Pack, event: Event, names: Names) -> str:
    if type(event) in UNTOLD:
        return ""
    return next(filter(None, (teller(pack, event, names) for teller in _TELLERS)), "")


def _turn(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Launched(seat, planet):
            facts = {"captain": names[seat], "planet": plain(planet)}
            return tr("{captain} launched from {planet}.", **facts)
        case e.Bought(seat, permit):
            facts = {"captain": names[seat], "permit": pack_text(pack, permit)}
            return tr("{captain} bought the {permit} permit.", **facts)
        case e.Sold(seat, permit):
            facts = {"captain": names[seat], "permit": pack_text(pack, permit)}
            return tr("{captain} sold the {permit} permit.", **facts)
        case e.Moved(seat, square, roll):
            # Not "docked": a raid may yet make the truck run from the planet.
            # Nor "flew to": it may have come back to where it was.
            facts = {"captain": names[seat], "place": place(pack, square)}
            return tr("{captain} rolled {roll} and ended at {place}.", roll=roll, **facts)
        case e.Stayed(seat, square, boxed_in):
            facts = {"captain": names[seat], "place": place(pack, square)}
            if boxed_in:
                return tr("{captain} was boxed in at {place}.", **facts)
            return tr("{captain} stayed at {place}.", **facts)
        case e.Delivered(seat, job):
            facts = {
                "captain": names[seat],
                "cargo": pack_text(pack, job.cargo),
                "pay": number(job.pay),
            }
            if job.fine:
                return tr("{captain} smuggled in **{cargo}** and earned **{pay}**.", **facts)
            return tr("{captain} delivered **{cargo}** and earned **{pay}**.", **facts)
        case e.Lost(seat, job, obstacle):
            return LOSSES[obstacle](captain=names[seat], cargo=pack_text(pack, job.cargo))
        case OrderStopped(_, snag, about):
            return SNAGS[snag](about=pack_text(pack, about))
    return ""


def card_outcome(pack: Pack, event: e.Drew | e.Chose) -> str:
    """Say why a card did nothing, or what its die showed."""
    card = pack.event(event.card)
    if isinstance(event, e.Chose):
        prizes = choice_made(pack, event.card, event.choice).prizes
    elif event.waived:
        return tr("The {permit} permit settled it.", permit=pack_text(pack, card.unless or ""))
    elif event.shielded:
        return tr("The truck was proof against it.")
    else:
        prizes = card.prizes
    if event.die and not prizes[event.die - 1]:
        return tr("The die showed {die}: no luck.", die=event.die)
    return tr("The die showed {die}.", die=event.die) if event.die else ""


def _card(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Offered(_, job, obstacle, missing):
            facts = {"cargo": pack_text(pack, job.cargo), "pay": number(job.pay)}
            if obstacle is Obstacle.PERMIT:
                return trn(
                    "You cannot take {cargo} ({pay}) without the {permits} permit.",
                    "You cannot take {cargo} ({pay}) without the {permits} permits.",
                    len(missing),
                    permits=pack_texts(pack, missing),
                    **facts,
                )
            if obstacle:
                return UNTAKEN[obstacle](**facts)
            return tr("You were offered {cargo} to {to} for {pay}.", to=plain(job.to), **facts)
        case e.Loaded(seat):
            return tr("{captain} loaded a cargo.", captain=names[seat])
        case e.Passed(seat):
            return tr("{captain} drew a work order and loaded nothing.", captain=names[seat])
        case e.Drew(seat, card):
            title, said = (
                pack_text(pack, pack.event(card).title),
                flavour(pack, pack.event(card).flavour),
            )
            drew = tr("{captain} drew **{card}**.", captain=names[seat], card=title)
            return sentences(drew, said, card_outcome(pack, event))
        case e.Chose(seat, card, choice):
            label = pack_text(pack, choice_made(pack, card, choice).label)
            chose = tr("{captain} chose “{choice}”.", captain=names[seat], choice=label)
            return sentences(chose, card_outcome(pack, event))
        case e.CallSealed(_, rival):
            return tr("You named {rival}, in secret.", rival=names[rival])
        case e.CallOpened(seat, rival, card, gain, theirs, shared):
            said = tr(
                "**{card}:** {captain} named {rival}. {captain} {gain}, {rival} {theirs}.",
                card=pack_text(pack, pack.event(card).title),
                captain=names[seat],
                rival=names[rival],
                gain=signed(gain),
                theirs=signed(theirs),
            )
            return sentences(said, tr("It was shared with another call.") if shared else "")
        case e.Grounded(seat):
            return tr("{captain} cannot fly this turn.", captain=names[seat])
        case e.Reshuffled():
            return tr("The Job deck was reshuffled.")
    return ""


def written_off(bill: e.PaidBill) -> str:
    rest = number(bill.written_off)
    return tr("The other {rest} was written off.", rest=rest) if bill.written_off else ""


def _money(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Gained(seat, amount, from_rivals):
            facts = {"captain": names[seat], "amount": number(amount)}
            if from_rivals:
                return tr("{captain} got {amount} from the others.", **facts)
            return tr("{captain} got {amount}.", **facts)
        case e.PaidBill(seat, amount, _, to_rivals):
            facts = {"captain": names[seat], "amount": number(amount)}
            if to_rivals:
                paid = tr("{captain} paid {amount} to the others.", **facts)
            else:
                paid = tr("{captain} paid {amount}.", **facts)
            return sentences(paid, written_off(event))
        case e.DuesCalled(payers, leavers):
            dues = trn(
                "{captains} paid dues.",
                "{captains} paid dues.",
                len(payers),
                captains=names.of(payers),
            )
            left = trn(
                "{captains} left the union.",
                "{captains} left the union.",
                len(leavers),
                captains=names.of(leavers),
            )
            return sentences(dues if payers else "", left if leavers else "")
        case e.Joined(seat):
            return tr("{captain} joined the union.", captain=names[seat])
        case e.DuesChosen(_, pay):
            if pay:
                return tr("You will pay union dues.")
            return tr("You will forfeit rather than pay dues.")
    return ""


def _table(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Dealt(order):
            return tr("The order of play is {captains}.", captains=names.of(order))
        case e.EndNears(ending, in_shifts=True):
            return LAST_SHIFT[ending]()
        case e.EndNears(ending, 0):
            return NEAR[ending]()
        case e.EndNears(ending, 1):
            return LAST_ROUND[ending]()
        case e.EndNears(_, left):
            return trn("**{n} round to go.**", "**{n} rounds to go.**", left)
        case e.Removed(seat):
            return tr("{captain} is out of the game.", captain=names[seat])
    return ""


def _ruling(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Ruled(seat, change, "") if change > 0:
            return trn(
                "The Ministry granted {captain} {n} credit.",
                "The Ministry granted {captain} {n} credits.",
                change,
                captain=names[seat],
            )
        case e.Ruled(seat, change, ""):
            return trn(
                "The Ministry fined {captain} {n} credit.",
                "The Ministry fined {captain} {n} credits.",
                -change,
                captain=names[seat],
            )
        case e.Ruled(seat, change, permit):
            facts = {"captain": names[seat], "permit": pack_text(pack, permit)}
            if change > 0:
                return tr("The {permit} permit was issued to {captain}.", **facts)
            return tr("The {permit} permit was revoked from {captain}.", **facts)
        case e.Towed(seat, square):
            facts = {"captain": names[seat], "place": place(pack, square)}
            return tr("The Ministry towed {captain} to {place}.", **facts)
        case e.Posted(job):
            posted = tr(
                "The Ministry put a work order on top of the deck: {cargo} to {planet} for {pay}.",
                cargo=plain(job.cargo),
                planet=plain(planet_label(pack, job.to)),
                pay=number(job.pay),
            )
            needs = tr("It needs {permits}.", permits=pack_texts(pack, job.permits))
            return sentences(posted, needs if job.permits else "")
    return ""


_TELLERS = (_turn, _card, _money, _table, _ruling, *(expansion.narrate for expansion in EXPANSIONS))

"""Events, told in plain sentences."""

from engine.game import Event, RoundBegan, Transfer
from engine.star_truck import events as e
from engine.star_truck.orders.instructions import OrderStopped, Snag
from engine.star_truck.pack import EventCard, Pack
from engine.star_truck.state import Ending
from render.language import Phrase, tr
from render.star_truck.expansions.faces import FACES
from render.star_truck.words import OBSTACLES, needs, place, planet_label, terms
from render.text import Names, count, listed, plain

UNTOLD = {Transfer, e.Rolled, RoundBegan}
"""The commonest events, which other sentences cover."""
LIMITS = {
    Ending.WEALTH: "The wealth limit",
    Ending.DECK: "The end of the deck",
    Ending.TIME: "The time limit",
}
SNAGS = {
    Snag.WOULD_LOSE_CARGO: "Your orders stopped, because going on would lose a cargo{at}.",
    Snag.PLANET_TAKEN: "Your course was dropped: another truck is parked{at}.",
    Snag.NO_WORK: "Your course was dropped: no work has turned up{at}.",
    Snag.TOO_LATE_TO_BUY: "Your order to buy {about} was dropped: too few rounds remain.",
    Snag.NOT_ON_SALE: "Your order for {about} was dropped: it is taken, or you have no room.",
    Snag.NO_FREE_SLOT: "Your order to buy {about} was dropped: you hold six Ministry cards.",
    Snag.TOO_LATE_TO_JOIN: "Your order to join the union was dropped: too few rounds remain.",
}
WAITS = {
    Snag.DELIVERED: Phrase(
        "**Your orders are waiting after a delivery, in case you want a permit.** "
        "Draw a Job card and they carry on."
    ),
    Snag.OFFER_EXPIRING: Phrase(
        "**Your orders are waiting, because offer {about} expires after this turn.** "
        "Answer it, or play on and they carry on."
    ),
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
    for teller in _TELLERS:
        if told := teller(pack, event, names):
            return told
    return ""


def _turn(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Launched(seat, planet):
            return f"{names[seat]} launched from {plain(planet)}."
        case e.Bought(seat, permit):
            return f"{names[seat]} bought the {plain(permit)} permit."
        case e.Sold(seat, permit):
            return f"{names[seat]} sold the {plain(permit)} permit."
        case e.Moved(seat, square, roll):
            # Not "docked": a raid may yet make the truck run from the planet.
            return tr(
                "{captain} rolled {roll} and flew to {place}.",
                captain=names[seat],
                roll=roll,
                place=place(pack, square),
            )
        case e.Stayed(seat, square, boxed_in):
            stayed = "was boxed in" if boxed_in else "stayed"
            return f"{names[seat]} {stayed} at {place(pack, square)}."
        case e.Delivered(seat, job):
            return f"{names[seat]} delivered **{plain(job.cargo)}** and earned **{job.pay:,}**."
        case e.Lost(seat, job, e.Obstacle.ABANDONED):
            return f"{names[seat]} abandoned {plain(job.cargo)}."
        case e.Lost(seat, job, obstacle):
            return f"{names[seat]} lost {plain(job.cargo)}, as {OBSTACLES[obstacle]}."
        case OrderStopped(_, snag, about) if snag in WAITS:
            return WAITS[snag](about=about)
        case OrderStopped(_, snag, about):
            at = f" at {plain(about)}" if about else ""
            return f"**{SNAGS[snag].format(about=plain(about), at=at)}**"
    return ""


def _card(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Offered(_, job, obstacle, missing):
            offer = f"{plain(job.cargo)} to {plain(job.to)} for {terms(job)}"
            if obstacle is None:
                return f"You were offered {offer}."
            lacking = f"it needs {listed([plain(permit) for permit in missing])}"
            why = lacking if obstacle is e.Obstacle.PERMIT else OBSTACLES[obstacle]
            return f"You could not take {offer}: {why}."
        case e.Loaded(seat):
            return f"{names[seat]} loaded a cargo."
        case e.Passed(seat):
            return f"{names[seat]} passed on a work order."
        case e.Drew(seat, number, waived, die, shielded):
            card = pack.cards[number]
            assert isinstance(card, EventCard)
            flavour = f" *{plain(card.flavour)}*" if card.flavour else ""
            told = f"{names[seat]} drew **{plain(card.title)}**.{flavour}"
            if waived:
                return f"{told} The {plain(card.unless or '')} permit settled it."
            if shielded:
                return f"{told} Their truck was proof against it."
            if die:
                return f"{told} The die showed {die}{'' if card.prizes[die - 1] else ': no luck'}."
            return told
        case e.Gained(seat, amount, from_rivals):
            return f"{names[seat]} got {amount:,}{' from the others' if from_rivals else ''}."
        case e.PaidBill(seat, amount, written_off, to_rivals):
            rest = f", and {written_off:,} was written off" if written_off else ""
            return f"{names[seat]} paid {amount:,}{' to the others' if to_rivals else ''}{rest}."
        case e.Grounded(seat):
            return f"{names[seat]} cannot fly this turn."
        case e.DuesCalled(paid, forfeited):
            dues = [f"{names.of(paid)} paid dues."] if paid else []
            return " ".join(dues + [f"{names.of(forfeited)} left the union."] * bool(forfeited))
        case e.Joined(seat):
            return f"{names[seat]} joined the union."
        case e.DuesChosen(_, pay):
            return "You will pay union dues." if pay else "You will forfeit rather than pay dues."
        case e.Reshuffled():
            return "The Job deck was reshuffled."
    return ""


def _table(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Dealt(order):
            return f"The order of play is {names.of(order)}."
        case e.EndNears(ending, in_shifts=True):
            return LAST_SHIFT[ending]()
        case e.EndNears(Ending.ROUNDS, left):
            return "**This is the last round.**" if left == 1 else f"**{left} rounds to go.**"
        case e.EndNears(ending, 0):
            return f"**{LIMITS[ending]} is near.**"
        case e.EndNears(ending):
            return f"**{LIMITS[ending]} has been reached: this is the last round.**"
        case e.Ruled(seat, change, ""):
            verb = "granted" if change > 0 else "fined"
            return f"The Ministry {verb} {names[seat]} {count(abs(change), 'credit')}."
        case e.Ruled(seat, change, permit):
            deed = "issued to" if change > 0 else "revoked from"
            return f"The {plain(permit)} permit was {deed} {names[seat]}."
        case e.Towed(seat, square):
            return f"The Ministry towed {names[seat]} to {place(pack, square)}."
        case e.Posted(job):
            return (
                f"The Ministry put a work order on top of the deck: {plain(job.cargo)} to "
                f"{plain(planet_label(pack, job.to))} for {terms(job)}. It {needs(job, False)}."
            )
        case e.Removed(seat):
            return f"{names[seat]} is out of the game."
    return ""


_TELLERS = (_turn, _card, _table, *(face.narrate for face in FACES))

"""Events, told in plain sentences."""

from engine.game import Event, RoundBegan, Transfer
from engine.orion_trail import events as e
from engine.orion_trail.orders.instructions import OrderStopped, Snag
from engine.orion_trail.pack import ORION, EventCard, Pack, Station
from engine.orion_trail.stock import Resource
from render.language import tr
from render.orion_trail import words
from render.text import Names, count, listed, ordinal, plain

UNTOLD = {Transfer, RoundBegan}
"""The commonest events, which other sentences cover."""
SNAGS = {
    Snag.OTHER_CARD: "they were sealed with a card that you are not playing",
    Snag.NO_FUEL: "they say to boost, and you have no fuel",
    Snag.LAST_SETTLER: "following them could kill your last settler",
    Snag.CREW_GONE: "your planning reaches none of the crew cards that you ranked",
}


def narrate(pack: Pack, event: Event, names: Names) -> str:
    if type(event) in UNTOLD:
        return ""
    if isinstance(event, e.Unsettled):
        return narrate(pack, event.event, names)
    return _flight(pack, event, names) or _crew(pack, event, names) or _table(pack, event, names)


def _flight(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Rolled(seat, _, card, face, _, again):
            if again:
                return f"{names[seat]} rerolled to {face}."
            place = plain(words.place(pack, card))
            return f"{names[seat]} rolled {face} at **{place}**."
        case e.Befell():
            return _befell(pack, event, names[event.seat])
        case e.Entered(seat, _, card):
            verb = "reached" if pack.cards[card] or card == ORION else "crossed"
            return f"{names[seat]} {verb} {plain(words.place(pack, card))}."
        case e.Bought(seat, good, amount, cost):
            return f"{names[seat]} bought {words.amount(amount, good)} for {cost}."
        case e.Boosted(seat, speed):
            return f"{names[seat]} boosted to speed {speed}."
        case e.Traded(seat, paid, gained):
            return f"{names[seat]} traded {words.amounts(paid)} for {words.amounts(gained)}."
        case e.Declined(seat, able):
            return f"{names[seat]} {'declined' if able else 'could not make'} the trade."
        case e.Stopped(seat, position):
            return f"{names[seat]} stopped at step {position}."
        case e.Restarted(seat):
            start = plain(pack.start.name)
            return f"**{names[seat]} lost the last settler**, and started again from {start}."
    return ""


def _befell(pack: Pack, event: e.Befell, name: str) -> str:
    card = pack.cards[event.card]
    assert isinstance(card, EventCard)
    effect = card.effect(event.result)
    changes = []
    if event.short:
        changes.append(f"lost a settler for want of {words.amounts(effect.lose)}")
    elif event.lost:
        changes.append(f"lost {words.amounts(event.lost)}")
    if event.gained:
        changes.append(f"gained {words.amounts(event.gained)}")
    elif effect.gain and not (effect.pay or effect.lose):
        changes.append(f"had no room for {words.amounts(effect.gain)}")
    if event.steps:
        changes.append(f"won {count(event.steps, 'step')}" if event.steps > 0 else "was stopped")
    # A neutral result's flavour is on the panel only, to keep a turn's story short.
    flavour = f"*{text}*" if (text := plain(effect.text)) and event.result != "neutral" else ""
    return f"{name} {' and '.join(changes)}. {flavour}".rstrip() if changes else flavour


def _crew(pack: Pack, event: Event, names: Names) -> str:
    def named(card: int) -> str:
        return plain(pack.crew_card[card].name)

    match event:
        case e.Dealt(_, cards):
            return f"You were dealt {listed([named(card) for card in cards])}."
        case e.HasChosen(seat):
            return f"{names[seat]} has chosen."
        case e.Chose(_, card):
            return f"You chose {named(card)}."
        case e.Revealed(seats, cards):
            plays = (
                f"{names[seat]} with {named(card)}" for seat, card in zip(seats, cards, strict=True)
            )
            return f"Cards up, in flying order: {listed(list(plays))}."
        case e.HasFlown(seat):
            return tr("{name} has flown.", name=names[seat])
        case e.Flew(seat, card):
            return tr("{name} flew with **{card}**.", name=names[seat], card=named(card))
        case e.Took(seat, place):
            return f"{names[seat]} took the {ordinal(place)} crew card."
        case e.Hired(_, card):
            return f"{named(card)} joined your crew."
    return ""


def _table(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Charted(leg, cards):
            end = pack.cards[cards[-1]]
            flavour = plain(end.flavour) if isinstance(end, Station) else ""
            said = f"Leg {leg} was charted, as far as **{plain(words.place(pack, cards[-1]))}**."
            return f"{said} *{flavour}*" if flavour else said
        case e.Fitted(seat, hull, difficulty):
            return f"{names[seat]} will fly the {hull.capitalize()}, on {difficulty}."
        case e.Arrived(seat, arrival, last_round):
            limit = f" The others have until round {last_round}." if arrival == 1 else ""
            return f"**{names[seat]} reached Orion {ordinal(arrival)}!**{limit}"
        case e.EndNears(left):
            when = "This is the last round" if left == 1 else f"{count(left, 'round')} are left"
            return f"**{when}.** A ship that is still under way at the end scores nothing."
        case e.Adjusted(seat, resource, change):
            return _adjusted(names[seat], resource, change)
        case e.Capped(seat, resource, change):
            return _capped(names[seat], resource, change)
        case e.Removed(seat):
            return f"{names[seat]} left the trail."
        case OrderStopped(_, snag):
            return f"Your orders stopped: {SNAGS[snag]}. The rest of this turn is yours."
    return ""


def _capped(name: str, resource: Resource, change: int) -> str:
    if not change:
        return tr("After what {name} had done in flight, the ruling changed nothing.", name=name)
    return tr(
        "After what {name} had done in flight, the ruling came to {change}.",
        name=name,
        change=words.signed(change, resource),
    )


def _adjusted(name: str, resource: Resource, change: int) -> str:
    goods = words.amount(abs(change), resource)
    return f"The Ministry {f'gave {name} {goods}' if change > 0 else f'took {goods} from {name}'}."

"""Events, told in plain sentences."""

from engine.game import Event
from engine.orion_trail import events as e
from engine.orion_trail.orders import OrderStopped, Snag
from engine.orion_trail.pack import EventCard, Pack, Station
from engine.orion_trail.stock import Resource
from render.orion_trail import words
from render.text import Names, count, listed, ordinal, plain

SNAGS = {
    Snag.OTHER_CARD: "they were sealed with a card that you are not playing",
    Snag.NO_FUEL: "they say to boost, and you have no fuel",
    Snag.LAST_SETTLER: "following them could kill your last settler",
    Snag.CREW_GONE: "your planning reaches none of the crew cards that you ranked",
}


def narrate(pack: Pack, event: Event, names: Names) -> str:
    return _flight(pack, event, names) or _crew(pack, event, names) or _table(pack, event, names)


def _flight(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Rolled(seat, position, card, face, result, again):
            if again:
                return f"{names[seat]} burns 1 fuel and rerolls: {face}, {result}."
            place = plain(words.place(pack, card))
            return f"{names[seat]} meets **{place}** at step {position} and rolls {face}, {result}."
        case e.Befell():
            return _befell(pack, event, names[event.seat])
        case e.Entered(seat, position, card):
            verb = "reaches" if pack.cards[card] else "coasts through"
            return f"{names[seat]} {verb} {plain(words.place(pack, card))} at step {position}."
        case e.Bought(seat, good, amount, cost):
            return f"{names[seat]} buys {words.amount(amount, good)} for {cost}."
        case e.Boosted(seat, speed):
            return f"{names[seat]} burns 1 fuel to boost to speed {speed}."
        case e.Traded(seat, paid, gained):
            return f"{names[seat]} trades {words.amounts(paid)} for {words.amounts(gained)}."
        case e.Declined(seat, able):
            return (
                f"{names[seat]} {'declines' if able else 'lacks the means or room for'} the trade."
            )
        case e.Stopped(seat, position):
            return f"{names[seat]} stops at step {position}."
        case e.Restarted(seat):
            start = plain(pack.start.name)
            return f"**{names[seat]} has no settlers left**, and starts again from {start}."
    return ""


def _befell(pack: Pack, event: e.Befell, name: str) -> str:
    card = pack.cards[event.card]
    assert isinstance(card, EventCard)
    effect = card.effect(event.result)
    changes = []
    if event.short:
        changes.append(f"cannot spare {words.amounts(effect.lose)}, so a settler dies")
    elif event.lost:
        changes.append(f"loses {words.amounts(event.lost)}")
    if event.gained:
        changes.append(f"gains {words.amounts(event.gained)}")
    elif effect.gain and not (effect.pay or effect.lose):
        changes.append(f"has no room for {words.amounts(effect.gain)}")
    flavour = f"*{text}*" if (text := plain(effect.text)) else ""
    return f"{flavour} {name} {', and '.join(changes)}.".lstrip() if changes else flavour


def _crew(pack: Pack, event: Event, names: Names) -> str:
    def named(card: int) -> str:
        return plain(pack.crew_card[card].name)

    match event:
        case e.Dealt(_, cards):
            return f"You are dealt {listed([named(card) for card in cards])}."
        case e.HasChosen(seat):
            return f"{names[seat]} has chosen a crew card."
        case e.Chose(_, card):
            return f"You choose {named(card)}."
        case e.Revealed(seats, cards):
            plays = (
                f"{names[seat]} plays {named(card)} (#{card}, speed {pack.crew_card[card].speed})"
                for seat, card in zip(seats, cards, strict=True)
            )
            return f"Cards up: {', then '.join(plays)}."
        case e.Took(seat, place):
            return f"{names[seat]} takes the {ordinal(place)} card in the crew line."
        case e.Hired(_, card):
            return f"{named(card)} joins your crew."
    return ""


def _table(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Charted(leg, cards):
            end = pack.cards[cards[-1]]
            flavour = plain(end.flavour) if isinstance(end, Station) else ""
            said = f"Leg {leg} is charted, as far as **{plain(words.place(pack, cards[-1]))}**."
            return f"{said} *{flavour}*" if flavour else said
        case e.Fitted(seat, hull, difficulty):
            return f"{names[seat]} will fly the {hull.capitalize()}, on {difficulty}."
        case e.Arrived(seat, arrival, last_round):
            limit = f" The others have until round {last_round}." if arrival == 1 else ""
            return f"**{names[seat]} reaches Orion {ordinal(arrival)}!**{limit}"
        case e.EndNears(left):
            when = "This is the last round" if left == 1 else f"{count(left, 'round')} are left"
            return f"**{when}.** A ship that is still under way at the end scores nothing."
        case e.Adjusted(seat, resource, change):
            return _adjusted(names[seat], resource, change)
        case e.Removed(seat):
            return f"{names[seat]} leaves the trail."
        case OrderStopped(_, snag):
            return f"Your orders stopped: {SNAGS[snag]}. The rest of this turn is yours."
    return ""


def _adjusted(name: str, resource: Resource, change: int) -> str:
    goods = words.amount(abs(change), resource)
    return (
        f"The Ministry {f'gives {name} {goods}' if change > 0 else f'takes {goods} from {name}'}."
    )

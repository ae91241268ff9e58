"""Events, told in whole sentences for the log."""

from functools import partial

from engine.game import Event, RoundBegan, Transfer
from engine.orion_trail import events as e
from engine.orion_trail.orders.instructions import OrderStopped, Snag
from engine.orion_trail.pack import ORION, Effect, EventCard, Pack, Station
from engine.orion_trail.stock import Resource
from render.escaping import Names
from render.language import Phrase, choice, tr, trn
from render.orion_trail import words
from render.pack_words import flavour
from render.wording import listed, ordinal

UNTOLD = {Transfer, RoundBegan}
"""The commonest events, which other sentences cover."""
SNAGS = {
    Snag.OTHER_CARD: Phrase("Your orders stopped: they were sealed with another card."),
    Snag.NO_FUEL: Phrase("Your orders stopped: they say to boost, and you have no fuel."),
    Snag.LAST_SETTLER: Phrase("Your orders stopped: they could kill your last settler."),
    Snag.CREW_GONE: Phrase("Your orders stopped: you can reach no crew card that you ranked."),
}


def narrate(pack: Pack, event: Event, names: Names) -> str:
    if type(event) in UNTOLD:
        return ""
    if isinstance(event, e.Unsettled):
        return narrate(pack, event.event, names)
    return _flight(pack, event, names) or _crew(pack, event, names) or _table(pack, event, names)


def _flight(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Rolled(seat, _, _, face, _, True):
            return tr("{name} rerolled, and got {face}.", name=names[seat], face=face)
        case e.Rolled(seat, _, card, face):
            place = words.place(pack, card)
            return tr("{name} rolled {face} at {place}.", name=names[seat], face=face, place=place)
        case e.Befell():
            return _befell(pack, event, names[event.seat])
        case e.Entered(seat, _, card) if pack.cards[card] or card == ORION:
            return tr("{name} reached {place}.", name=names[seat], place=words.place(pack, card))
        case e.Entered(seat):
            return tr("{name} crossed clear space.", name=names[seat])
        case e.Bought(seat, good, amount, cost):
            goods = words.amount(amount, good)
            return tr("{name} bought {goods} for {cost}.", name=names[seat], goods=goods, cost=cost)
        case e.Boosted(seat, speed):
            return tr("{name} boosted to speed {speed}.", name=names[seat], speed=speed)
        case e.Traded(seat, paid, gained):
            pay, gain = words.amounts(paid), words.amounts(gained)
            return tr("{name} traded {pay} for {gain}.", name=names[seat], pay=pay, gain=gain)
        case e.Declined(seat, True):
            return tr("{name} declined the trade.", name=names[seat])
        case e.Stopped(seat, position):
            return tr("{name} stopped at step {step}.", name=names[seat], step=position)
        case e.Restarted(seat):
            return tr("**{name} lost the last settler**, and started again.", name=names[seat])
    return ""


def effect_of(pack: Pack, event: e.Befell) -> Effect:
    card = pack.cards[event.card]
    assert isinstance(card, EventCard)
    return card.effect(event.result)


def _befell(pack: Pack, event: e.Befell, name: str) -> str:
    effect, place = effect_of(pack, event), words.place(pack, event.card)
    changes = words.changes(event.lost, event.gained, event.steps)
    if not changes:
        return ""
    if event.short:
        said = tr(
            "{name} at {place}, lacking {goods}: {changes}.",
            name=name,
            place=place,
            goods=words.amounts(effect.lose),
            changes=changes,
        )
    else:
        said = tr("{name} at {place}: {changes}.", name=name, place=place, changes=changes)
    return f"{said} {flavour(pack, effect.text)}".rstrip()


def _crew(pack: Pack, event: Event, names: Names) -> str:
    named = partial(words.crew_text, pack)
    match event:
        case e.Dealt(_, cards):
            return tr("You were dealt {cards}.", cards=listed([named(card) for card in cards]))
        case e.HasChosen(seat):
            return tr("{name} has chosen.", name=names[seat])
        case e.Chose(_, card):
            return tr("You chose {card}.", card=named(card))
        case e.Revealed(seats, cards):
            plays = [f"{names[s]} ({named(card)})" for s, card in zip(seats, cards, strict=True)]
            return tr("Cards up, in flying order: {players}.", players=listed(plays))
        case e.HasFlown(seat):
            return tr("{name} has flown.", name=names[seat])
        case e.Flew(seat, card):
            return tr("{name} flew with **{card}**.", name=names[seat], card=named(card))
        case e.Took(seat, _, card) if card:
            return tr("{name} hired {card}.", name=names[seat], card=named(card))
        case e.Took(seat, place):
            return tr("{name} took card {place} of the crew line.", name=names[seat], place=place)
        case e.Hired(_, card):
            return tr("{card} joined your crew.", card=named(card))
    return ""


def _table(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Charted(leg, cards):
            end, place = pack.cards[cards[-1]], words.place(pack, cards[-1])
            said = tr("Leg {leg} was charted, as far as **{place}**.", leg=leg, place=place)
            return (
                f"{said} {flavour(pack, end.flavour)}".rstrip()
                if isinstance(end, Station)
                else said
            )
        case e.Fitted(seat, hull, difficulty):
            return tr(
                "{name} flies the {ship}, on {level}.",
                name=names[seat],
                ship=words.HULLS[hull](),
                level=choice(difficulty),
            )
        case e.Arrived(seat, arrival, last_round):
            said = tr("**{name} reached Orion {place}!**", name=names[seat], place=ordinal(arrival))
            limit = tr("The others have until round {round}.", round=last_round)
            return f"{said} {limit}" if arrival == 1 else said
        case e.EndNears(left):
            return trn(
                "**{n} round is left.** A ship still under way at the end scores nothing.",
                "**{n} rounds are left.** A ship still under way at the end scores nothing.",
                left,
            )
        case e.Adjusted(seat, resource, change):
            return _adjusted(names[seat], resource, change)
        case e.Capped(seat, resource, change):
            return _capped(names[seat], resource, change)
        case e.Removed(seat):
            return tr("{name} left the trail.", name=names[seat])
        case OrderStopped(_, snag):
            return SNAGS[snag]()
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
    if change > 0:
        return tr("The Ministry gave {name} {goods}.", name=name, goods=goods)
    return tr("The Ministry took {goods} from {name}.", name=name, goods=goods)

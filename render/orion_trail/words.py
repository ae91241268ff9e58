"""The names of things in Orion Trail. Results are plain text unless they say markdown."""

from engine.notation import Action
from engine.orion_trail import actions as a
from engine.orion_trail.pack import ORION, CrewCard, Effect, Pack, Result, Station
from engine.orion_trail.state import Step
from engine.orion_trail.stock import CAPACITY, GOODS, STARTING_STOCK, Hull, Resource, Stock
from engine.orion_trail.view import View
from render.language import Phrase, choice, local, tr, trn
from render.orion_trail import marks
from render.pack_words import pack_text
from render.screen import BoardStyle
from render.wording import listed

SYMBOLS = {
    "captain": Phrase("captain"),
    "medic": Phrase("medic"),
    "engineer": Phrase("engineer"),
    "comm": Phrase("comm"),
}
RESULTS = {
    Result.BAD: Phrase("bad"),
    Result.NEUTRAL: Phrase("neutral"),
    Result.GOOD: Phrase("good"),
}
HULLS = {Hull.FREIGHTER: Phrase("Freighter"), Hull.CRUISER: Phrase("Cruiser")}
_LABELS: dict[type[Action], Phrase] = {
    a.Fly: Phrase("Fly on"),
    a.Boost: Phrase("Boost for 1 fuel"),
    a.Keep: Phrase("Keep it"),
    a.Reroll: Phrase("Reroll for 1 fuel"),
    a.Decline: Phrase("No thanks"),
    a.Stop: Phrase("Stop here"),
}


def amount(n: int, resource: Resource) -> str:
    match resource:
        case Resource.SETTLERS:
            return trn("{n} settler", "{n} settlers", n)
        case Resource.FUEL:
            return trn("{n} fuel", "{n} fuel", n)
        case Resource.SUPPLIES:
            return trn("{n} supply", "{n} supplies", n)
        case Resource.MONEY:
            return trn("{n} money", "{n} money", n)


def signed(change: int, resource: Resource) -> str:
    return ("+" if change > 0 else "−") + amount(abs(change), resource)


def amounts(stock: Stock) -> str:
    return listed([amount(stock[r], r) for r in Resource if stock[r]])


def changes(lost: Stock, gained: Stock, steps: int = 0) -> str:
    """List what an event changes, or return "". Steps below zero mean that the flight ends."""
    said = [signed(gained[r] - lost[r], r) for r in Resource if gained[r] != lost[r]]
    if steps:
        further = trn("+{n} step", "+{n} steps", abs(steps))
        said.append(further if steps > 0 else tr("flight ends"))
    return ", ".join(said)


def result(lost: Stock, gained: Stock, steps: int, lacking: Stock) -> str:
    """Say what an event does to the reader's ship. `lacking` is a loss that a settler pays for."""
    said = changes(lost, gained, steps) or tr("no harm")
    if not lacking:
        return said
    return tr("{changes} (you lack {goods})", changes=said, goods=amounts(lacking))


def trade(pay: Stock, gain: Stock) -> str:
    return tr("may trade {pay} for {gain}", pay=amounts(pay), gain=amounts(gain))


def effect(what: Effect) -> str:
    """Say what is printed on a card."""
    if what.pay:
        return trade(what.pay, what.gain)
    return changes(what.lose, what.gain, what.steps - what.stop) or tr("no harm")


def place(pack: Pack, card: int) -> str:
    """Name a trail card as markdown."""
    space = pack.cards[card]
    return pack_text(pack, space.name) if space else "Orion" if card == ORION else tr("Clear space")


def prices(station: Station) -> str:
    return tr(
        "fuel {fuel}, supply {supply}, settler {settler}",
        fuel=station.fuel,
        supply=station.supplies,
        settler=station.settlers,
    )


def hold(stock: Stock, style: BoardStyle, named: bool = False) -> str:
    """List what a ship carries. Emoji stand alone unless they are to be `named`."""
    if style is not BoardStyle.EMOJI:
        return ", ".join(amount(stock[r], r) for r in Resource)
    held = ((r, amount(stock[r], r) if named else stock[r]) for r in Resource)
    return " · ".join(f"{marks.RESOURCES[r]} {n}".replace(" ", "\u00a0") for r, n in held)


def hold_and_room(stock: Stock, room: Stock, style: BoardStyle) -> str:
    """List what a ship carries, each good beside the most that fits."""
    said = []
    for resource in Resource:
        held = f"{stock[resource]}/{room[resource]}" if resource in GOODS else stock[resource]
        name = marks.RESOURCES[resource] if style is BoardStyle.EMOJI else choice(resource)
        said.append(f"{name}\u00a0{held}")
    return (" · " if style is BoardStyle.EMOJI else ", ").join(said)


def hull(kind: Hull) -> str:
    room = CAPACITY[kind]
    return tr("Holds {goods}", goods=amounts(Stock(fuel=room.fuel, supplies=room.supplies)))


def talents(card: CrewCard) -> str:
    return tr(
        "{symbol}, speed {speed}, planning {planning}",
        symbol=SYMBOLS[card.symbol](),
        speed=card.speed,
        planning=card.planning,
    )


def crew_name(pack: Pack, card: int) -> str:
    return local(pack, pack.crew_card[card].name)


def crew_text(pack: Pack, card: int) -> str:
    """Name a crew card as markdown."""
    return pack_text(pack, pack.crew_card[card].name)


def crew(pack: Pack, card: CrewCard, style: BoardStyle) -> str:
    """Describe a crew card in one line of markdown."""
    said = f"**{pack_text(pack, card.name)}** #{card.number}: {talents(card)}"
    return marks.marked(marks.SYMBOLS[card.symbol], said, style)


def received(view: View) -> Stock:
    """Return as much of the trade on offer as fits the ship."""
    paid = view.me.stock.less(view.effect.pay)
    return paid.plus(view.effect.gain, view.me.capacity).less(paid)


def label(view: View, action: Action) -> str:
    """Name a move, for a button or a hint."""
    match action:
        case a.Choose(card):
            return tr("Play {card}", card=crew_name(view.pack, card))
        case a.Take(card) | a.Rank((card, *_)):
            return tr("Take {card}", card=crew_name(view.pack, card))
        case a.Rank():
            return tr("End my flight")
        case a.Buy(good, n) if view.market:
            cost = n * view.market.price(good)
            return tr("Buy {goods} for {cost}", goods=amount(n, good), cost=cost)
        case a.Trade():
            pay, gain = amounts(view.effect.pay), amounts(received(view))
            return tr("Trade {pay} for {gain}", pay=pay, gain=gain)
        case a.Fly() if view.step is Step.START:
            return tr("Fly")
        case a.PickShip(kind):
            return HULLS[kind]()
        case a.PickDifficulty(level):
            money = amount(STARTING_STOCK[level].money, Resource.MONEY)
            return tr("Play on {level}, with {money}", level=choice(level), money=money)
    return _LABELS[type(action)]()

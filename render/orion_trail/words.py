"""The names of things in Orion Trail. Results are plain text unless they say markdown."""

from functools import lru_cache

from engine.notation import Action
from engine.orion_trail import actions as a
from engine.orion_trail.pack import ORION, CrewCard, Effect, Pack
from engine.orion_trail.stock import CAPACITY, GOODS, STARTING_STOCK, Hull, Resource, Stock
from engine.orion_trail.view import View
from render.language import Phrase, trn
from render.screen import BoardStyle
from render.text import count, listed, plain

SYMBOLS = {"captain": "🧭", "medic": "💊", "engineer": "🔧", "comm": "📡"}
RESOURCES = {
    Resource.SETTLERS: "👤",
    Resource.FUEL: "⛽",
    Resource.SUPPLIES: "📦",
    Resource.MONEY: "💰",
}
_NOUNS = {
    Resource.SETTLERS: ("settler", "settlers"),
    Resource.FUEL: ("fuel", "fuel"),
    Resource.SUPPLIES: ("supply", "supplies"),
    Resource.MONEY: ("money", "money"),
}
_LABELS: dict[type[Action], str] = {
    a.Reroll: "Reroll for 1 fuel",
    a.Trade: "Trade",
    a.Decline: "No thanks",
    a.Stop: "Stop here",
}
_RANKINGS = (
    Phrase("End my flight"),
    Phrase("Take {first}"),
    Phrase("Prefer {first}, then {second}"),
    Phrase("Prefer {first}, then {second}, then {third}"),
)


def amount(number: int, resource: Resource) -> str:
    return count(number, *_NOUNS[resource])


def signed(change: int, resource: Resource) -> str:
    sign, n = "+" if change > 0 else "−", abs(change)
    match resource:
        case Resource.SETTLERS:
            return trn("{sign}{n} settler", "{sign}{n} settlers", n, sign=sign)
        case Resource.FUEL:
            return trn("{sign}{n} fuel", "{sign}{n} fuel", n, sign=sign)
        case Resource.SUPPLIES:
            return trn("{sign}{n} supply", "{sign}{n} supplies", n, sign=sign)
        case Resource.MONEY:
            return trn("{sign}{n} money", "{sign}{n} money", n, sign=sign)


@lru_cache(maxsize=4096)
def amounts(stock: Stock) -> str:
    return listed([amount(stock[r], r) for r in _NOUNS if stock[r]]) or "nothing"


def effect(what: Effect) -> str:
    if what.pay:
        return f"may trade {amounts(what.pay)} for {amounts(what.gain)}"
    parts = [f"{verb} {amounts(s)}" for verb, s in (("lose", what.lose), ("gain", what.gain)) if s]
    parts += [f"gain {count(what.steps, 'step')}"] * bool(what.steps) + ["stop"] * what.stop
    return ", ".join(parts) or "no harm"


def place(pack: Pack, card: int) -> str:
    space = pack.cards[card]
    return space.name if space else "Orion" if card == ORION else "clear space"


@lru_cache(maxsize=4096)
def hold(stock: Stock, room: Stock, style: BoardStyle) -> str:
    if style is BoardStyle.EMOJI:
        goods = (f"{RESOURCES[good]}\u00a0{stock[good]}/{room[good]}" for good in GOODS)
        return f"{' · '.join(goods)} · {RESOURCES[Resource.MONEY]}\u00a0{stock.money}"
    return (
        f"{stock.settlers} of {room.settlers} settlers, {stock.fuel} of {room.fuel} fuel, "
        f"{stock.supplies} of {room.supplies} supplies, {stock.money} money"
    )


def hull(kind: Hull) -> str:
    return f"holds {CAPACITY[kind].fuel} fuel and {CAPACITY[kind].supplies} supplies"


def talents(card: CrewCard) -> str:
    return f"{card.symbol}, speed {card.speed}, planning {card.planning}"


@lru_cache(maxsize=1024)
def crew(card: CrewCard, style: BoardStyle) -> str:
    """Describe a crew card in one line of markdown."""
    if style is BoardStyle.EMOJI:
        return (
            f"{SYMBOLS[card.symbol]} **{plain(card.name)}** #{card.number} "
            f"speed\u00a0{card.speed},\u00a0plan\u00a0{card.planning}"
        )
    return f"**{plain(card.name)}**, number {card.number}: {talents(card)}"


def label(view: View, action: Action) -> str:
    """Return what a button for a move says."""
    match action:
        case a.Choose(card):
            return f"Play {view.pack.crew_card[card].name}"
        case a.Take(card):
            return f"Take {view.pack.crew_card[card].name}"
        case a.Rank(cards):
            names = (view.pack.crew_card[card].name for card in cards)
            places = dict(zip(("first", "second", "third"), names, strict=False))
            return _RANKINGS[len(places)](**places)
        case a.Fly():
            return f"Fly to {place(view.pack, view.trail[view.me.position + 1])}"
        case a.Boost():
            return f"Boost to speed {view.speed + 1}"
        case a.Keep():
            return f"Keep the {view.roll}"
        case a.Buy(good, number) if view.market:
            return f"Buy {amount(number, good)} for {number * view.market.price(good)}"
        case a.PickShip(kind):
            return f"Switch to the {kind.capitalize()}"
        case a.PickDifficulty(level):
            return f"{level.capitalize()}: start with {STARTING_STOCK[level].money} money"
    return _LABELS[type(action)]

"""The subcommands of /trail, Orion Trail's ruling under /minister, and its options of /new."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import TypeVar

from engine.notation import Action
from engine.orion_trail import actions as a
from engine.orion_trail.computers import steady
from engine.orion_trail.orders import instructions as o
from engine.orion_trail.rules.rulings import LARGEST_SUM
from engine.orion_trail.state import LEGS
from engine.orion_trail.stock import CAPACITY, GOODS, Difficulty, Hull, Resource
from engine.orion_trail.view import View
from render.escaping import plain
from render.fitting import clip
from render.language import choice, local, tr
from render.orion_trail import forecast, ranking, words
from render.orion_trail.answers import worthwhile
from render.orion_trail.refusals import SAID
from render.verbs import Choice, Kind, Param, Refused, Verb, pick

Named = TypeVar("Named", bound=StrEnum)


def _one_of(typed: str, values: Iterable[Named], what: str) -> Named:
    return pick(typed, {value.value: value for value in values}, what)


def _choices(name: str, about: str, values: Iterable[StrEnum], required: bool = True) -> Param:
    return Param(name, about, required=required, choices=tuple(value.value for value in values))


def _card(view: View, typed: str) -> int:
    cards, number = view.pack.crew_card, typed.strip().removeprefix("#")
    if not number.isdecimal():
        known = {
            name: n
            for n, card in cards.items()
            for name in (local(view.pack, card.name), card.name)
        }
        return pick(typed, known, tr("crew card"))
    if len(number) > 2 or int(number) not in cards:
        raise Refused(SAID[a.Refusal.NO_SUCH_CARD](card=plain(clip(number, 20))))
    return int(number)


def _entry(view: View, card: int, detail: str) -> Choice:
    return Choice(f"#{card} {words.crew_name(view.pack, card)}: {detail}", str(card))


def _cards(which: Callable[[View], Iterable[int]]) -> Callable[[View], list[Choice]]:
    return lambda view: [
        _entry(view, n, words.talents(view.pack.crew_card[n])) for n in which(view)
    ]


def _goods(view: View) -> list[Choice]:
    return [
        Choice(words.label(view, move), move.good.value)
        for move in view.legal
        if isinstance(move, a.Buy) and move.amount == 1
    ]


def _buy(view: View, good: str, amount: int = 1) -> Action:
    known = {good.value: good for good in GOODS} | {"supply": Resource.SUPPLIES}
    known |= {choice(each): each for each in GOODS}
    return a.Buy(pick(good, known, tr("thing for sale")), amount)


def _seal(view: View, card: str = "") -> Action:
    number = _card(view, card) if card else view.me.played or view.chosen
    if not number:
        raise Refused(tr("You have not chosen a card yet, so name the one to seal."))
    return o.Seal(number)


def _shopping(
    view: View, settlers: int | None = None, fuel: int | None = None, supplies: int | None = None
) -> Action:
    if settlers is None and fuel is None and supplies is None:
        return o.AutoShopping()
    return o.OrderShopping(settlers or 0, fuel or 0, supplies or 0)


def _card_list(view: View, typed: str) -> tuple[int, ...]:
    named = [part for part in typed.split(",") if part.strip()]
    if all(word.removeprefix("#").isdecimal() for part in named for word in part.split()):
        named = [word for part in named for word in part.split()]
    return tuple(dict.fromkeys(_card(view, name) for name in named))


def _new_card(view: View, first: tuple[int, ...]) -> Action:
    """Read `take` and `rank` alike, so that each works with overlap and without."""
    if view.options.overlap:
        return ranking.completed(view, first)
    wanted = [card for card in first if card in view.reach] or first
    return a.Take((wanted or steady.ranked(view, view.reach) or view.line)[0])


def _rankings(view: View) -> list[Choice]:
    """Offer whole rankings, in the order of the crew line."""
    rankings = [move for move in view.legal if isinstance(move, a.Rank) and move.cards]
    return [
        Choice(
            ", ".join(words.crew_name(view.pack, card) for card in move.cards),
            ", ".join(map(str, move.cards)),
        )
        for move in rankings
    ]


def _bare(name: str, about: str, action: Action) -> Verb[View]:
    return Verb(name, about, lambda _: action)


def _level(good: Resource, about: str) -> Param:
    most = max(room[good] for room in CAPACITY.values())
    return Param(good.value, about, Kind.NUMBER, False, most=most)


def _playable(view: View) -> list[Choice]:
    """Sum up each card's flight, since a typed choice has no trail beside it."""
    cards = (move.card for move in worthwhile(view) if isinstance(move, a.Choose))
    return [_entry(view, n, forecast.flight(view, view.pack.crew_card[n])) for n in cards]


_IN_REACH = _cards(lambda view: view.reach)

VERBS: list[Verb[View]] = [
    Verb(
        "play",
        tr("Choose your crew card, in secret"),
        lambda view, card: a.Choose(_card(view, card)),
        (Param("card", tr("A card in your hand, by name or number"), suggest=_playable),),
    ),
    _bare("boost", tr("Burn 1 fuel for 1 more speed, before you move"), a.Boost()),
    _bare("fly", tr("Fly one step toward Orion"), a.Fly()),
    _bare("stop", tr("End your move here"), a.Stop()),
    _bare("keep", tr("Let the roll stand"), a.Keep()),
    _bare("reroll", tr("Burn 1 fuel to roll again"), a.Reroll()),
    _bare("trade", tr("Accept the trade that an event offers"), a.Trade()),
    _bare("decline", tr("Turn down the trade that an event offers"), a.Decline()),
    Verb(
        "buy",
        tr("Buy at the station where your move begins or ends"),
        _buy,
        (
            Param("good", tr("Fuel, supplies or settlers"), suggest=_goods),
            Param("amount", tr("How many (1 by default)"), Kind.NUMBER, False, least=1, most=6),
        ),
    ),
    Verb(
        "take",
        tr("Take a card from the crew line, and end your turn"),
        lambda view, card: _new_card(view, (_card(view, card),)),
        (Param("card", tr("A card that your planning reaches"), suggest=_IN_REACH),),
    ),
    Verb(
        "rank",
        tr("Rank the crew cards that you would take, and end your flight"),
        lambda view, cards="": _new_card(view, _card_list(view, cards)),
        (
            Param(
                "cards",
                tr("Names or numbers with commas between, the best first; the rest as suggested"),
                required=False,
                suggest=_rankings,
            ),
        ),
    ),
    Verb(
        "ship",
        tr("Pick your ship, before the first cards are shown"),
        lambda _, ship: a.PickShip(_one_of(ship, Hull, tr("ship"))),
        (_choices("ship", tr("The freighter holds more supplies, the cruiser more fuel"), Hull),),
    ),
    Verb(
        "difficulty",
        tr("Pick your difficulty, before the first cards are shown"),
        lambda _, level: a.PickDifficulty(_one_of(level, Difficulty, tr("difficulty"))),
        (_choices("level", tr("Start with 10, 7 or 4 money"), Difficulty),),
    ),
    Verb(
        "orders seal",
        tr("Play a card and have your orders fly the whole turn"),
        _seal,
        (
            Param(
                "card",
                tr("The card, unless you have chosen it"),
                required=False,
                suggest=_cards(o.sealable),
            ),
        ),
    ),
    _bare("orders unseal", tr("Fly your coming turn yourself"), o.Unseal()),
    Verb(
        "orders every-turn",
        tr("Have your orders play every turn, and choose the cards too"),
        lambda _, on, own_cards=False: o.AskForCards() if on and own_cards else o.EveryTurn(on),
        (
            Param("on", tr("Whether they do"), Kind.FLAG),
            Param("own_cards", tr("Wait for you to choose each card"), Kind.FLAG, required=False),
        ),
    ),
    Verb(
        "orders boost",
        tr("Say when a sealed turn boosts"),
        lambda _, when: o.OrderBoost(_one_of(when, o.Policy, tr("choice"))),
        (_choices("when", tr("With auto, when it seems wise"), o.Policy),),
    ),
    Verb(
        "orders distance",
        tr("Say how far a sealed turn flies"),
        lambda _, steps, dock=False: o.OrderSteps(steps, dock),
        (
            Param(
                "steps",
                tr("At most this many; 5 for every step, 0 as seems wise"),
                Kind.NUMBER,
                most=o.MOST_STEPS,
            ),
            Param("dock", tr("Stop at a station on the way"), Kind.FLAG, required=False),
        ),
    ),
    Verb(
        "orders reroll",
        tr("Say when a sealed turn rerolls"),
        lambda _, when: o.OrderReroll(_one_of(when, o.Rerolls, tr("choice"))),
        (
            _choices(
                "when", tr("As seems wise, bad results, to save settlers, or never"), o.Rerolls
            ),
        ),
    ),
    Verb(
        "orders trades",
        tr("Say when a sealed turn accepts a trade"),
        lambda _, when: o.OrderTrades(_one_of(when, o.Policy, tr("choice"))),
        (_choices("when", tr("With auto, when it seems wise"), o.Policy),),
    ),
    Verb(
        "orders buy",
        tr("Say what a sealed turn stocks up to; with no options, what seems wise"),
        _shopping,
        (
            _level(Resource.SETTLERS, tr("Buy settlers up to this many")),
            _level(Resource.FUEL, tr("Buy fuel up to this much")),
            _level(Resource.SUPPLIES, tr("Buy supplies up to this many")),
        ),
    ),
    Verb(
        "orders crew",
        tr("Rank the crew cards that a sealed turn may take"),
        lambda view, cards="": o.OrderCrew(_card_list(view, cards)),
        (
            Param(
                "cards",
                tr("Names or numbers with commas between, the best first"),
                required=False,
                suggest=_cards(lambda view: view.line),
            ),
        ),
    ),
    Verb(
        "orders style",
        tr("Take up a ready-made set of orders"),
        lambda _, name: o.Style(_one_of(name, o.StyleName, tr("choice"))),
        (_choices("name", tr("Which"), o.StyleName),),
    ),
    _bare("orders clear", tr("Drop all your standing orders"), o.ClearOrders()),
]

RULINGS: list[Verb[View]] = [
    Verb(
        "adjust",
        tr("Orion Trail: change a ship's resources"),
        lambda _, player, resource, change: a.Adjust(
            player, _one_of(resource, Resource, tr("resource")), change
        ),
        (
            Param("player", tr("Whose ship"), Kind.SEAT),
            _choices("resource", tr("What to change"), Resource),
            Param(
                "change",
                tr("How much to add, or with a minus sign to take"),
                Kind.NUMBER,
                least=-LARGEST_SUM,
                most=LARGEST_SUM,
            ),
        ),
    )
]

OPTIONS = [
    Param("harsh", tr("Count a roll equal to the speed as a low one"), Kind.FLAG, required=False),
    _choices("ship", tr("One ship for everyone (each picks by default)"), Hull, required=False),
    _choices(
        "difficulty", tr("One difficulty for everyone (each picks by default)"), Difficulty, False
    ),
    Param("legs", tr("Legs of the trail (4 by default)"), Kind.NUMBER, False, least=1, most=LEGS),
    Param(
        "overlap",
        tr("Everyone flies at once, in secret, instead of in card order"),
        Kind.FLAG,
        required=False,
    ),
]

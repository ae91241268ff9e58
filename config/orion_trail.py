"""The checks that an Orion Trail pack must pass."""

from collections.abc import Sequence

from msgspec.structs import replace

from config.pack_loader import STANDARD, PackFormat
from config.schema import Fault, choose
from engine.names import fold
from engine.orion_trail.pack import SYMBOL_OF, SYMBOLS, Effect, Pack, Result
from engine.orion_trail.stock import Resource

LARGEST_AMOUNT = 9
CARDS_OF_A_SYMBOL = 3


def check(pack: Pack) -> Pack:
    events = tuple(
        replace(event, kind=choose(("events", n, "kind"), event.kind, [*SYMBOL_OF], "event kind"))
        for n, event in enumerate(pack.events)
    )
    crew = tuple(
        replace(card, symbol=choose(("crew", n, "symbol"), card.symbol, SYMBOLS, "symbol"))
        for n, card in enumerate(pack.crew)
    )
    _distinct("events", "kind", [event.kind for event in events])
    _distinct("events", "name", [event.name for event in events])
    _distinct("stations", "name", [station.name for station in pack.stations])
    _distinct("crew", "name", [card.name for card in crew])
    _distinct("crew", "number", [str(card.number) for card in crew])
    _readable(("name",), pack.name)
    _readable(("start", "name"), pack.start.name)
    for n, card in enumerate(crew):
        if card.name.strip().isdecimal():
            raise Fault(("crew", n, "name"), "a name cannot be a number, as cards go by both")
        if sum(other.symbol == card.symbol for other in crew[: n + 1]) > CARDS_OF_A_SYMBOL:
            cause = f"this is a fourth {card.symbol} card, and the crew has three of each symbol"
            raise Fault(("crew", n, "symbol"), cause)
    for n, event in enumerate(events):
        for result in Result:
            _check_effect(("events", n, result.value), event.effect(result))
    return replace(pack, events=events, crew=crew)


def _readable(path: Sequence[str | int], name: str) -> None:
    if not fold(name):
        raise Fault(path, "a name needs a letter or a digit")


def _distinct(table: str, key: str, values: Sequence[str]) -> None:
    for n, value in enumerate(values):
        _readable((table, n, key), value)
        if fold(value) in map(fold, values[:n]):
            raise Fault((table, n, key), f"the {key} {value!r} is used twice")


def _check_effect(path: tuple[str | int, ...], effect: Effect) -> None:
    for key, stock in (("lose", effect.lose), ("pay", effect.pay), ("gain", effect.gain)):
        for resource in Resource:
            if stock[resource] > LARGEST_AMOUNT:
                raise Fault((*path, key, resource.value), f"the most allowed is {LARGEST_AMOUNT}")
        kinds = sum(bool(stock[resource]) for resource in Resource)
        if key == "gain" and kinds > 2:
            raise Fault((*path, key), "a gain names two resources at most")
        if key != "gain" and kinds > 1:
            raise Fault((*path, key), f"{key} names one resource only")
    if effect.pay and effect.lose:
        raise Fault((*path, "pay"), "an effect is a forced loss or an optional trade, not both")
    if effect.pay and not effect.gain:
        raise Fault((*path, "pay"), "a trade needs a gain; for a forced loss, write lose")
    if effect.stop and effect.steps:
        raise Fault((*path, "stop"), "an effect ends the flight or adds steps to it, not both")
    if effect.pay and (effect.stop or effect.steps):
        raise Fault((*path, "pay"), "a trade cannot also end the flight or add steps to it")
    if effect.pay.settlers:
        raise Fault((*path, "pay", "settlers"), "settlers cannot be traded away")
    if any(effect.gain[r] and (effect.lose[r] or effect.pay[r]) for r in Resource):
        raise Fault((*path, "gain"), "an effect cannot give what it takes")


BUILT_IN = {STANDARD: ["orion-trail.toml"], "classic": ["orion-trail-classic.toml"]}
FORMAT = PackFormat("orion-trail", Pack, check, BUILT_IN)

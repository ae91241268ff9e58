"""The odds that a player sees before a card, a boost, a step or a reroll, and the warnings."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from babel.numbers import format_decimal, format_percent

from engine.notation import Action
from engine.orion_trail.actions import Boost, Choose, Fly, Keep, Reroll
from engine.orion_trail.computers import steady
from engine.orion_trail.pack import CrewCard, Effect, EventCard, Space
from engine.orion_trail.rules import odds
from engine.orion_trail.state import Step
from engine.orion_trail.stock import NOTHING, ONE_FUEL, Resource, Stock
from engine.orion_trail.view import View
from render.language import locale_of, spoken, tr, trn
from render.orion_trail import words
from render.pack_words import pack_text
from render.wording import lines

NEGLIGIBLE = 1e-4
"""A course of events that is less likely is not followed further."""


@lru_cache(maxsize=1024)
def _figure(value: float, percent: bool, language: str) -> str:
    locale = locale_of(language)
    return format_percent(value, locale=locale) if percent else format_decimal(value, "0.0", locale)


def _percent(chance: float) -> str:
    return _figure(round(chance, 2), True, spoken())


def consequence(view: View, effect: Effect, stock: Stock, step: int) -> str:
    """Say what an effect would do to this stock, where the ship is or with `step` 1 at the next."""
    room, left = view.me.capacity, view.steps_left - step
    after = odds.after(stock, effect, room)
    if not after.settlers:
        return tr("your last settler dies")
    if traded := odds.traded(stock, effect, room):
        return words.trade(effect.pay, traded.less(stock.less(effect.pay)))
    steps = odds.onward(effect, left, view.to_orion - step) - left
    lacking = NOTHING if stock.covers(effect.lose) else effect.lose
    return words.result(stock.less(after), after.less(stock), steps, lacking)


def table(view: View, event: EventCard, stock: Stock, step: int) -> str:
    """List what a roll could do, the best first, with results that come to the same as one."""
    faces: Counter[str] = Counter()
    for result, count in reversed(view.chances(event, view.crew, view.speed)):
        faces[consequence(view, event.effect(result), stock, step)] += count
    return lines(*(f"- {_percent(count / 6)}: {said}" for said, count in faces.items()))


@lru_cache(maxsize=1024)
def _flown(
    ahead: tuple[Space, ...], symbol: str, speed: int, harsh: bool, start: Stock, room: Stock
) -> tuple[float, float, float]:
    """Return the mean steps, mean goods lost and chance of a death, with no stop and no reroll."""
    steps = losses = death = 0.0
    ships = {(speed, start, False): 1.0}  # steps left, stock, and whether somebody has died
    for event in ahead:
        effects = [(Effect(), 6)]
        if isinstance(event, EventCard):
            chances = odds.chances(speed, event.symbol == symbol, harsh)
            effects = [(event.effect(result), faces) for result, faces in chances]
        onward: defaultdict[tuple[int, Stock, bool], float] = defaultdict(float)
        for ((left, stock, died), share), (effect, faces) in product(ships.items(), effects):
            chance, after = share * faces / 6, odds.after(stock, effect, room)
            lost = stock.less(after)
            steps += chance
            losses += chance * (lost.fuel + lost.supplies + lost.money)
            death += chance * bool(lost.settlers and not died)
            if after.settlers and (more := odds.onward(effect, left - 1, len(ahead))):
                onward[more, after, died or bool(lost.settlers)] += chance
        ships = {ship: share for ship, share in onward.items() if share > NEGLIGIBLE}
    return steps, losses, death


def _stocked(view: View) -> Stock:
    """Return the stock to set off with. Whoever chooses a card at a station can still shop."""
    me = view.me
    return me.stock if view.moving else steady.shopped(view, me.stock, me.position)


def assumption(view: View) -> str:
    return tr("-# Odds after shopping") if _stocked(view) != view.me.stock else ""


def flight(view: View, crew: CrewCard, boost: bool = False) -> str:
    """Sum up a whole move from here. Steps that are still face down count as clear."""
    me, speed = view.me, crew.speed + boost
    ahead = tuple(map(view.space, range(me.position + 1, view.options.orion + 1)))
    stock = _stocked(view).less(ONE_FUEL if boost else NOTHING)
    steps, losses, death = _flown(ahead, crew.symbol, speed, view.options.harsh, stock, me.capacity)
    flown, lost = (_figure(round(mean, 1), False, spoken()) for mean in (steps, losses))
    said = [
        tr("~{steps} steps", steps=flown),
        tr("−{losses} goods", losses=lost) if round(losses, 1) else "",
        tr("death {chance}", chance=_percent(death)) if round(death, 2) else "",
    ]
    return ", ".join(filter(None, said))


class _Roll(NamedTuple):
    """The roll that a move commits the ship to, as the arguments of `View.doom`."""

    space: Space
    crew: CrewCard
    speed: int
    stock: Stock


def _roll(view: View, action: Choose | Fly | Boost | Reroll) -> _Roll:
    stock, ahead = view.me.stock, view.space(view.me.position + 1)
    match action:
        case Choose(card):
            crew = view.pack.crew_card[card]
            return _Roll(ahead, crew, crew.speed, _stocked(view))
        case Fly():
            return _Roll(ahead, view.crew, view.speed, stock)
        case Boost():
            return _Roll(ahead, view.crew, view.speed + 1, stock.less(ONE_FUEL))
        case Reroll():
            return _Roll(view.event, view.crew, view.speed, stock.less(ONE_FUEL))


def at_risk(view: View, action: Choose | Fly | Boost | Reroll) -> str:
    """Name the most that a move's roll could take, or return ""."""
    event, crew, speed, stock = roll = _roll(view, action)
    if not isinstance(event, EventCard):
        return ""
    if view.doom(*roll):
        return tr("your last settler")
    effects = (event.effect(result) for result, _ in view.chances(event, crew, speed))
    losses = [stock.less(odds.after(stock, effect, view.me.capacity)) for effect in effects]
    most = Stock(*(max(lost[resource] for lost in losses) for resource in Resource))
    return words.amounts(most) if most else ""


def sets_off(view: View, card: int) -> bool:
    """Say whether a card's first roll can follow it with no shopping or boost to ask about."""
    stock = view.me.stock
    boost = stock.fuel and view.to_orion > view.pack.crew_card[card].speed
    return not boost and _stocked(view) == stock


def first_roll(view: View, action: Choose | Fly) -> str:
    faces = view.doom(*_roll(view, action))
    peril = tr("**Last settler at risk: {faces} in 6.**", faces=faces)
    return peril if faces else ""


def cost_of_keeping(view: View) -> str:
    """Name what the roll on the table takes, or return ""."""
    stock = view.me.stock
    after = odds.after(stock, view.effect, view.me.capacity)
    if not after.settlers:
        return tr("your last settler dies")
    return words.changes(stock.less(after), NOTHING, -view.steps_left if view.effect.stop else 0)


def _peril(view: View, action: Choose | Fly | Boost | Reroll) -> str:
    space, _, _, stock = roll = _roll(view, action)
    if not (space and (faces := view.doom(*roll))):
        return ""
    return trn(
        "{faces} in 6 rolls at {place} would kill your last settler and send you back to the "
        "start. You would have {n} fuel to reroll.",
        "{faces} in 6 rolls at {place} would kill your last settler and send you back to the "
        "start. You would have {n} fuel to reroll.",
        stock.fuel,
        faces=faces,
        place=pack_text(view.pack, space.name),
    )


def warning(view: View, action: Action) -> str:
    """Warn of a risk to the last settler that the player is free not to take."""
    if action not in view.legal:
        return ""
    stock = view.me.stock
    doomed = view.moving and view.step is Step.ROLLED
    doomed = doomed and odds.deaths(stock, view.effect) >= stock.settlers
    match action:
        case Choose() if view.card_is_final:
            safe = not all(_peril(view, Choose(card)) for card in view.hand)
            return _peril(view, action) if safe else ""
        case Fly() if view.step is Step.UNDER_WAY:
            return _peril(view, action)
        case Boost() | Reroll() if not doomed:
            return _peril(view, action)
        case Keep() if doomed:
            return tr("Keeping this roll kills your last settler and sends you back to the start.")
    return ""

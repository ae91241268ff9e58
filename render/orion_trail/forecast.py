"""The odds that a player sees before a card, a boost, a step or a reroll, and the warnings."""

from collections import Counter
from functools import lru_cache

from babel.numbers import format_decimal, format_percent

from engine.notation import Action
from engine.orion_trail.actions import Boost, Fly, Keep, Reroll
from engine.orion_trail.pack import CrewCard, Effect, EventCard, Space
from engine.orion_trail.rules import odds
from engine.orion_trail.state import Step
from engine.orion_trail.stock import ONE_FUEL, Resource, Stock
from engine.orion_trail.view import View
from render.language import local, locale_of, spoken, tr, trn
from render.orion_trail import words
from render.text import lines, plain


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
        return tr("**your last settler dies**")
    if odds.traded(stock, effect, room):
        return words.trade(effect.pay, effect.gain)
    steps = odds.onward(effect, left, view.to_orion - step) - left
    said = words.changes(stock.less(after), after.less(stock), steps) or tr("no harm")
    if stock.covers(effect.lose):
        return said
    return tr("{changes} (you lack {goods})", changes=said, goods=words.amounts(effect.lose))


def table(view: View, event: EventCard, stock: Stock, step: int) -> str:
    """List what a roll could do, the best first, with results that come to the same as one."""
    faces: Counter[str] = Counter()
    for result, count in reversed(view.chances(event, view.crew, view.speed)):
        faces[consequence(view, event.effect(result), stock, step)] += count
    return lines(*(f"- {_percent(count / 6)}: {said}" for said, count in faces.items()))


@lru_cache(maxsize=4096)
def _flown(
    ahead: tuple[Space, ...], left: int, symbol: str, speed: int, harsh: bool
) -> tuple[float, float]:
    """Return the mean steps flown and goods lost, by a ship that neither stops nor rerolls."""
    if not (ahead and left):
        return 0.0, 0.0
    event, steps, losses = ahead[0], 1.0, 0.0
    effects = [(Effect(), 6)]
    if isinstance(event, EventCard):
        chances = odds.chances(speed, event.symbol == symbol, harsh)
        effects = [(event.effect(result), faces) for result, faces in chances]
    for effect, faces in effects:
        onward = odds.onward(effect, left - 1, len(ahead) - 1)
        further, later = _flown(ahead[1:], onward, symbol, speed, harsh)
        steps += faces / 6 * further
        losses += faces / 6 * (later + sum(effect.lose[resource] for resource in Resource))
    return steps, losses


def flight(view: View, crew: CrewCard, speed: int) -> str:
    """Sum up a whole move from here. Steps that are still face down count as clear."""
    ahead = tuple(map(view.space, range(view.me.position + 1, view.options.orion + 1)))
    steps, losses = _flown(ahead, speed, crew.symbol, speed, view.options.harsh)
    flown, lost = (_figure(round(mean, 1), False, spoken()) for mean in (steps, losses))
    return tr("~{steps} steps, ~{losses} goods lost", steps=flown, losses=lost)


def _risk(view: View, space: Space, speed: int, stock: Stock) -> str:
    faces = view.doom(space, view.crew, speed, stock)
    if not (faces and space):
        return ""
    return trn(
        "{faces} in 6 rolls at {place} would kill your last settler and send you back to the "
        "start. You would have {n} fuel to reroll.",
        "{faces} in 6 rolls at {place} would kill your last settler and send you back to the "
        "start. You would have {n} fuel to reroll.",
        stock.fuel,
        faces=faces,
        place=plain(local(space.name)),
    )


def warning(view: View, action: Action) -> str:
    """Warn of a risk to the last settler that the player is free not to take."""
    if not view.moving or action not in view.legal:
        return ""
    stock, ahead = view.me.stock, view.space(view.me.position + 1)
    doomed = view.step is Step.ROLLED and odds.deaths(stock, view.effect) >= stock.settlers
    match action:
        case Fly() if view.step is Step.UNDER_WAY:
            return _risk(view, ahead, view.speed, stock)
        case Boost():
            return _risk(view, ahead, view.speed + 1, stock.less(ONE_FUEL))
        case Reroll() if not doomed:
            return _risk(view, view.event, view.speed, stock.less(ONE_FUEL))
        case Keep() if doomed:
            return tr("Keeping this roll kills your last settler and sends you back to the start.")
    return ""

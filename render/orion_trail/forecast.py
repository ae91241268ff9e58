"""The odds that a player sees before a boost, a step or a reroll, and the warnings."""

from functools import lru_cache

from engine.notation import Action
from engine.orion_trail.actions import Boost, Fly, Keep, Reroll
from engine.orion_trail.pack import CrewCard, Effect, EventCard, Result, Space, Station
from engine.orion_trail.rules import odds
from engine.orion_trail.state import Step
from engine.orion_trail.stock import ONE_FUEL, Stock
from engine.orion_trail.view import View
from render.language import tr
from render.orion_trail import words
from render.orion_trail.board import prices
from render.text import lines, plain

LOOK_AHEAD = 5


@lru_cache(maxsize=4096)
def consequence(effect: Effect, stock: Stock) -> str:
    """Say what an effect would do to this stock."""
    if odds.deaths(stock, effect) >= stock.settlers:
        return "**your last settler dies**"
    if not stock.covers(effect.lose):
        return f"**lose a settler**, for want of {words.amounts(effect.lose)}"
    return words.effect(effect)


def table(view: View, event: EventCard, speed: int, stock: Stock) -> str:
    """List the chance of each result, and what it would do."""
    return _table(event, view.chances(event, view.crew, speed), stock)


@lru_cache(maxsize=4096)
def _table(event: EventCard, chances: tuple[tuple[Result, int], ...], stock: Stock) -> str:
    faces = dict(chances)
    return lines(
        *(
            f"- {faces.get(result, 0) / 6:.0%} {result}: {consequence(event.effect(result), stock)}"
            for result in Result
        )
    )


def _name(view: View, position: int, crew: CrewCard | None = None) -> str:
    if position >= len(view.trail):
        return "uncharted"
    space, name = view.space(position), plain(words.place(view.pack, view.trail[position]))
    if not isinstance(space, EventCard):
        return f"{name} (station)" if space else name
    return f"{name} ({'matched' if crew and crew.symbol == space.symbol else space.symbol})"


def road(view: View, skip: int, steps: int, crew: CrewCard | None = None) -> str:
    """Name the spaces ahead, with the symbol that helps on each."""
    first = view.me.position + 1
    last = min(first + steps, view.options.orion + 1, len(view.trail) + 1)
    return ", ".join(_name(view, position, crew) for position in range(first + skip, last))


def ahead(view: View) -> str:
    return tr("-# Ahead: {spaces}", spaces=road(view, 0, LOOK_AHEAD))


def next_step(view: View) -> str:
    """Describe the space that flying on would enter, and the rest of the move."""
    me, boost = view.me, Boost() in view.legal
    space, name = view.space(me.position + 1), _name(view, me.position + 1, view.crew)
    if isinstance(space, EventCard):
        said = [f"Next: **{name}**", table(view, space, view.speed, me.stock)]
    elif isinstance(space, Station):
        said = [f"Next: **{name}**, no roll. Prices: {prices(space)}."]
    else:
        said = [f"Next: **{name}**, no roll."]
    if later := road(view, 1, view.steps_left + boost, view.crew):
        said.append(f"-# Then: {later}")
    if boost:
        said.append(_boosted(view))
    return lines(*said)


def _boosted(view: View) -> str:
    speed = view.speed + 1
    offer = f"**Boost** for 1 fuel: speed {speed}"
    event = next((s for s in view.ahead(speed) if isinstance(s, EventCard)), None)
    if event is None:
        return f"{offer}."
    odds_then = table(view, event, speed, view.me.stock.less(ONE_FUEL))
    said = f"{offer}, and at {plain(event.name)}:\n{odds_then}"
    if event is view.space(view.me.position + 1) or event not in view.ahead(view.speed):
        return said
    plainly = view.chances(event, view.crew, view.speed)
    return f"{said}\n-# Without it: {', '.join(f'{n / 6:.0%} {r}' for r, n in plainly)}"


def _risk(view: View, space: Space, speed: int, stock: Stock) -> str:
    faces = view.doom(space, view.crew, speed, stock)
    if not (faces and space):
        return ""
    return (
        f"{faces} in 6 rolls at {plain(space.name)} would kill your last settler and send you "
        f"back to the start. You would have {stock.fuel or 'no'} fuel to reroll."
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
            return "Keeping this roll kills your last settler and sends you back to the start."
    return ""

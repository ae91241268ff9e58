"""Investments: a stake in a planet earns from every dock charge paid there."""

from enum import StrEnum, auto

from engine.game import Event, IllegalAction
from engine.notation import Action
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Delivered, Removed
from engine.star_truck.expansions.expansion import Expansion, afford, expect_turn, present
from engine.star_truck.pack import Pack
from engine.star_truck.rules.play import Play
from engine.star_truck.state import State, Step


class Invest(Action, frozen=True):
    planet: str


class Divest(Action, frozen=True):
    planet: str


class Invested(Event, frozen=True):
    seat: int
    planet: str


class Divested(Event, frozen=True):
    seat: int
    planet: str


class Dividend(Event, frozen=True):
    seat: int
    planet: str
    amount: int


class StakeRefusal(StrEnum):
    STAKE_TAKEN = auto()
    STAKE_NOT_HELD = auto()
    TOO_MANY_STAKES = auto()


def stakes_of(stakes: dict[str, int], seat: int | None) -> list[str]:
    return [planet for planet, holder in stakes.items() if holder == seat]


def dividend(pack: Pack, charge: int) -> int:
    return charge * present(pack.investments).dividend // 100


def invest(play: Play, seat: int, action: Invest) -> None:
    expect_turn(play, seat, Step.MINISTRY)
    table, stakes = present(play.pack.investments), present(play.state.extras).stakes
    if action.planet not in play.pack.square_of:
        raise IllegalAction(Refusal.NO_SUCH_NAME, name=action.planet)
    if action.planet in stakes:
        raise IllegalAction(StakeRefusal.STAKE_TAKEN, planet=action.planet)
    if len(stakes_of(stakes, seat)) >= table.most:
        raise IllegalAction(StakeRefusal.TOO_MANY_STAKES, most=table.most)
    afford(play, table.price)
    play.pay(seat, None, table.price, "stake bought")
    stakes[action.planet] = seat
    play.captain.assets += table.worth
    play.tell(Invested(seat, action.planet))


def divest(play: Play, seat: int, action: Divest) -> None:
    expect_turn(play, seat, Step.MINISTRY)
    if present(play.state.extras).stakes.get(action.planet) != seat:
        raise IllegalAction(StakeRefusal.STAKE_NOT_HELD, planet=action.planet)
    _sell(play, action.planet)


def _sell(play: Play, planet: str) -> None:
    del present(play.state.extras).stakes[planet]
    play.captain.assets -= play.pay(
        None, play.seat, present(play.pack.investments).worth, "stake sold"
    )
    play.tell(Divested(play.seat, planet))


def choices(pack: Pack, state: State) -> list[Action]:
    if state.step is not Step.MINISTRY:
        return []
    table, stakes = present(pack.investments), present(state.extras).stakes
    sales: list[Action] = [Divest(planet) for planet in stakes_of(stakes, state.current)]
    if len(sales) >= table.most or state.captains[state.current].credits < table.price:
        return sales
    return sales + [Invest(planet) for planet in pack.square_of if planet not in stakes]


def react(play: Play, event: Event) -> None:
    stakes = present(play.state.extras).stakes
    if isinstance(event, Delivered) and event.job.to in stakes:
        holder = stakes[event.job.to]
        if paid := play.pay(None, holder, dividend(play.pack, event.job.dock), "dividend"):
            play.tell(Dividend(holder, event.job.to, paid))
    elif isinstance(event, Removed):
        for planet in stakes_of(stakes, event.seat):
            del stakes[planet]
        play.state.captains[event.seat].assets = 0


def settle(play: Play) -> None:
    """Sell stakes, the newest first, toward a bill that credits do not cover."""
    if bill := play.state.bill:
        held = stakes_of(present(play.state.extras).stakes, play.seat)
        while held and play.captain.credits < bill.total:
            _sell(play, held.pop())


INVESTMENTS = Expansion(
    "investments",
    {Invest: invest, Divest: divest},
    (Invested, Divested, Dividend),
    react,
    choices,
    settle,
)

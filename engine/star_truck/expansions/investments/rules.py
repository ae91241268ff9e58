"""Investments: a stake in a planet earns from every dock charge paid there."""

from enum import StrEnum, auto

from engine.game import Event, IllegalAction
from engine.notation import Action
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Delivered, Removed
from engine.star_truck.expansions.expansion import Expansion, present
from engine.star_truck.pack import Pack
from engine.star_truck.rules.play import InTurn, Play
from engine.star_truck.rules.refusals import too_poor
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


def choices(pack: Pack, state: State, seat: int) -> list[Action]:
    if state.turns[seat].step is not Step.MINISTRY:
        return []
    table, stakes = present(pack.investments), present(state.extras).stakes
    sales: list[Action] = [Divest(planet) for planet in stakes_of(stakes, seat)]
    if len(sales) >= table.most or state.captains[seat].credits < table.price:
        return sales
    return sales + [Invest(planet) for planet in pack.square_of if planet not in stakes]


def invest(play: InTurn, action: Invest) -> None:
    table = present(play.pack.investments)
    play.pay(play.seat, None, table.price, "stake bought")
    present(play.state.extras).stakes[action.planet] = play.seat
    play.captain.assets += table.worth
    play.tell(Invested(play.seat, action.planet))


def divest(play: InTurn, action: Divest) -> None:
    del present(play.state.extras).stakes[action.planet]
    worth = present(play.pack.investments).worth
    play.captain.assets -= play.pay(None, play.seat, worth, "stake sold")
    play.tell(Divested(play.seat, action.planet))


def why_not(play: InTurn, action: Action) -> IllegalAction:
    table, stakes = present(play.pack.investments), present(play.state.extras).stakes
    match action, play.turn.step:
        case Divest(planet), Step.MINISTRY:
            return IllegalAction(StakeRefusal.STAKE_NOT_HELD, planet=planet)
        case Invest(planet), Step.MINISTRY:
            if planet not in play.pack.square_of:
                return IllegalAction(Refusal.NO_SUCH_NAME, name=planet)
            if planet in stakes:
                return IllegalAction(StakeRefusal.STAKE_TAKEN, planet=planet)
            if len(stakes_of(stakes, play.seat)) >= table.most:
                return IllegalAction(StakeRefusal.TOO_MANY_STAKES, most=table.most)
            return too_poor(play, table.price)
    return IllegalAction(Refusal.WRONG_STEP)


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


def cover_bills(play: Play) -> None:
    """Sell stakes, the newest first, toward a bill that credits do not cover."""
    for seat, turn in play.state.turns.items():
        if bill := turn.bill:
            held = stakes_of(present(play.state.extras).stakes, seat)
            while held and play.state.captains[seat].credits < bill.total:
                divest(play.turn_of(seat), Divest(held.pop()))


INVESTMENTS = Expansion(
    "investments",
    (Invested, Divested, Dividend),
    react,
    choices,
    {Invest: invest, Divest: divest},
    why_not,
    between_steps=cover_bills,
)

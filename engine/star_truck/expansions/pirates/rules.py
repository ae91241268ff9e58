"""Pirates: a raider hunts the fullest hold, and stops any laden truck that ends its turn nearby.

With `overlap` each captain faces a raider of their own, so that nobody gains by playing last.
"""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import ClassVar

from engine.game import Event, IllegalAction, RoundBegan, Secret
from engine.notation import Action
from engine.star_truck.board import within
from engine.star_truck.events import Moved, Obstacle, Stayed
from engine.star_truck.expansions.expansion import Expansion, present
from engine.star_truck.expansions.pirates.table import Raider
from engine.star_truck.expansions.saved import Hunt
from engine.star_truck.expansions.upgrades.rules import fitted_to, fittings_named
from engine.star_truck.pack import Pack
from engine.star_truck.rules.flight import position
from engine.star_truck.rules.play import InTurn, Play
from engine.star_truck.rules.refusals import too_poor
from engine.star_truck.rules.terms import hold_of
from engine.star_truck.state import State, Step


class PayToll(Action, frozen=True):
    pass


class Run(Action, frozen=True):
    pass


class Fight(Action, frozen=True):
    pass


class RaiderMoved(Event, frozen=True):
    """With no `prey`, the raider has only just appeared."""

    opens_line: ClassVar[bool] = True
    raider: int
    square: int
    prey: int | None = None


class OwnRaiderMoved(Secret, frozen=True):
    """It can stop nobody else, so nobody else is told."""

    opens_line: ClassVar[bool] = True
    raider: int
    square: int
    appeared: bool = False


class Raided(Event, frozen=True):
    seat: int
    raider: int


class PaidToll(Event, frozen=True):
    seat: int
    amount: int


class Ran(Event, frozen=True):
    seat: int
    square: int


class Fought(Event, frozen=True):
    seat: int
    raider: int
    die: int
    firepower: int
    won: bool


class RaidRefusal(StrEnum):
    NO_RAID = auto()


def raider(pack: Pack, beaten: int) -> Raider:
    """Return the raider at large. They take turns, in the pack's order."""
    raiders = present(pack.pirates).raiders
    return raiders[beaten % len(raiders)]


def zone(pack: Pack, raider_at: int | None) -> tuple[int, ...]:
    """Return the squares on which a laden truck is raided."""
    return () if raider_at is None else within(pack.board, raider_at, present(pack.pirates).reach)


def firepower(pack: Pack, fitted: tuple[str, ...]) -> int:
    return sum(fitting.firepower for fitting in fittings_named(pack, fitted))


def _open_space(play: Play, among: Iterable[int] = ()) -> list[int]:
    taken = {*play.pack.planet_at, *(captain.square for captain in play.state.captains)}
    return [s for s in among or range(len(play.pack.board.names)) if s not in taken]


def _hunt_number(state: State, seat: int) -> int:
    return seat if state.options.overlap else 0


def hunt_of(state: State, seat: int) -> Hunt:
    return present(state.extras).hunts.get(_hunt_number(state, seat), Hunt())


def _prowl(play: Play, prey: int) -> Hunt | None:
    """Move the raider that this captain faces, and return it unless it stayed where it was."""
    state, board = play.state, play.pack.board
    hunt = hunt_of(state, prey)
    here = square = hunt.at
    if here is None:
        centre = board.height // 2 * board.width + board.width // 2
        square = min(_open_space(play), key=lambda s: board.distance(s, centre), default=None)
    elif state.captains[prey].cargo:
        target, speed = position(state, prey), present(play.pack.pirates).speed
        square = min(
            _open_space(play, within(board, here, speed)),
            key=lambda s: (board.distance(s, target), board.distance(s, here)),
            default=here,
        )
    if square == here:
        return None
    moved = present(state.extras).hunts[_hunt_number(state, prey)] = Hunt(square, hunt.beaten)
    return moved


def _move_shared_raider(play: Play) -> None:
    captains = play.state.captains
    prey = max(play.seated, key=lambda seat: (len(captains[seat].cargo), captains[seat].wealth))
    appears = hunt_of(play.state, prey).at is None
    if hunt := _prowl(play, prey):
        play.tell(RaiderMoved(hunt.beaten, present(hunt.at), None if appears else prey))


def move_own_raider(play: InTurn) -> None:
    appears = hunt_of(play.state, play.seat).at is None
    if play.state.options.overlap and (hunt := _prowl(play, play.seat)):
        play.tell(OwnRaiderMoved(play.seat, hunt.beaten, present(hunt.at), appears))


def react(play: Play, event: Event) -> None:
    state = play.state
    match event:
        case RoundBegan() if not state.options.overlap:
            _move_shared_raider(play)
        case Moved(seat, square) | Stayed(seat, square, boxed_in=False):
            hunt = hunt_of(state, seat)
            if state.captains[seat].cargo and square in zone(play.pack, hunt.at):
                state.turns[seat].interrupted = True
                play.tell(Raided(seat, hunt.beaten))


def _toll(pack: Pack, state: State, seat: int) -> int:
    return raider(pack, hunt_of(state, seat).beaten).toll * len(state.captains[seat].cargo)


def choices(pack: Pack, state: State, seat: int) -> list[Action]:
    if not state.turns[seat].interrupted:
        return []
    can_pay = state.captains[seat].credits >= _toll(pack, state, seat)
    return [PayToll(), Run(), Fight()] if can_pay else [Run(), Fight()]


def why_not(play: InTurn, _: Action) -> IllegalAction:
    if not play.turn.interrupted:
        return IllegalAction(RaidRefusal.NO_RAID)
    return too_poor(play, _toll(play.pack, play.state, play.seat))


def pay_toll(play: InTurn, _: PayToll) -> None:
    toll = _toll(play.pack, play.state, play.seat)
    play.tell(PaidToll(play.seat, play.pay(play.seat, None, toll, "pirate toll")))
    play.turn.interrupted = False


def run(play: InTurn, _: Run) -> None:
    """Give up the landing, and jump to the nearest open square out of the raider's reach."""
    pack, seat = play.pack, play.seat
    here, raider_at = position(play.state, seat), hunt_of(play.state, seat).at
    refuge = min(
        _open_space(play),
        key=lambda s: (s in zone(pack, raider_at), pack.board.distance(here, s)),
        default=here,
    )
    play.captain.square, play.captain.parked = refuge, 0
    play.tell(Ran(seat, refuge))
    play.turn.step, play.turn.interrupted = Step.DONE, False


def fight(play: InTurn, _: Fight) -> None:
    state, seat = play.state, play.seat
    beaten = hunt_of(state, seat).beaten
    foe = raider(play.pack, beaten)
    die, bonus = play.dice.roll(), firepower(play.pack, fitted_to(state, seat))
    won = die > 1 and die + bonus >= foe.strength  # no fight is ever certain
    play.tell(Fought(seat, beaten, die, bonus, won))
    if won:
        play.pay(None, seat, foe.bounty, "bounty")
        present(state.extras).hunts[_hunt_number(state, seat)] = Hunt(None, beaten + 1)
    else:
        hold = hold_of(play.pack, state, seat)
        play.lose(max(hold, key=lambda card: hold[card].pay), Obstacle.PLUNDERED)
    play.turn.interrupted = False


PIRATES = Expansion(
    "pirates",
    (RaiderMoved, OwnRaiderMoved, Raided, PaidToll, Ran, Fought),
    react,
    choices,
    {PayToll: pay_toll, Run: run, Fight: fight},
    why_not,
    before_turn=move_own_raider,
)

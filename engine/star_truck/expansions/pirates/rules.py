"""Pirates: a raider hunts the fullest hold, and stops any laden truck that ends its turn nearby."""

from enum import StrEnum, auto

from engine.game import Event, IllegalAction, RoundBegan
from engine.notation import Action
from engine.star_truck.events import Moved, Obstacle, Stayed
from engine.star_truck.expansions.expansion import Expansion, afford, expect_turn, present
from engine.star_truck.expansions.pirates.table import Raider
from engine.star_truck.expansions.upgrades.rules import fittings_named
from engine.star_truck.pack import Pack
from engine.star_truck.rules.flight import position
from engine.star_truck.rules.play import Play
from engine.star_truck.state import State, Step


class PayToll(Action, frozen=True):
    pass


class Run(Action, frozen=True):
    pass


class Fight(Action, frozen=True):
    pass


class RaiderMoved(Event, frozen=True):
    """With no `prey`, the raider has only just appeared."""

    raider: int
    square: int
    prey: int | None = None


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


def threatens(pack: Pack, raider_at: int | None, square: int) -> bool:
    if raider_at is None:
        return False
    return pack.board.distance(raider_at, square) <= present(pack.pirates).reach


def firepower(pack: Pack, fitted: tuple[str, ...]) -> int:
    return sum(fitting.firepower for fitting in fittings_named(pack, fitted))


def _open_space(play: Play) -> list[int]:
    trucks = {captain.square for captain in play.state.captains}
    squares = range(len(play.pack.board.names))
    return [s for s in squares if s not in play.pack.planet_at and s not in trucks]


def _prowl(play: Play) -> None:
    board, captains, extras = play.pack.board, play.state.captains, present(play.state.extras)
    here = extras.raider_at
    if here is None:
        centre = board.height // 2 * board.width + board.width // 2
        extras.raider_at = min(
            _open_space(play), key=lambda s: board.distance(s, centre), default=None
        )
        if extras.raider_at is not None:
            play.tell(RaiderMoved(extras.raiders_beaten, extras.raider_at))
        return
    prey = max(play.seated, key=lambda seat: (len(captains[seat].cargo), captains[seat].wealth))
    if not captains[prey].cargo:
        return
    target, speed = present(captains[prey].square), present(play.pack.pirates).speed
    extras.raider_at = min(
        (s for s in _open_space(play) if board.distance(here, s) <= speed),
        key=lambda s: (board.distance(s, target), board.distance(s, here)),
        default=here,
    )
    if extras.raider_at != here:
        play.tell(RaiderMoved(extras.raiders_beaten, extras.raider_at, prey))


def react(play: Play, event: Event) -> None:
    state, extras = play.state, present(play.state.extras)
    if isinstance(event, RoundBegan):
        _prowl(play)
    ended = isinstance(event, Moved) or (isinstance(event, Stayed) and not event.boxed_in)
    if ended and play.captain.cargo and threatens(play.pack, extras.raider_at, position(state)):
        extras.landing, state.step = state.step is Step.DOCK, Step.RAID
        play.tell(Raided(play.seat, extras.raiders_beaten))


def _toll(pack: Pack, state: State) -> int:
    cargoes = len(state.captains[state.current].cargo)
    return raider(pack, present(state.extras).raiders_beaten).toll * cargoes


def choices(pack: Pack, state: State) -> list[Action]:
    if state.step is not Step.RAID:
        return []
    can_pay = state.captains[state.current].credits >= _toll(pack, state)
    return [PayToll(), Run(), Fight()] if can_pay else [Run(), Fight()]


def _expect_raid(play: Play, seat: int) -> None:
    if play.state.step is not Step.RAID:
        raise IllegalAction(RaidRefusal.NO_RAID)
    expect_turn(play, seat, Step.RAID)


def _carry_on(play: Play) -> None:
    play.state.step = Step.DOCK if present(play.state.extras).landing else Step.DONE


def pay_toll(play: Play, seat: int, _: PayToll) -> None:
    _expect_raid(play, seat)
    toll = _toll(play.pack, play.state)
    afford(play, toll)
    play.tell(PaidToll(seat, play.pay(seat, None, toll, "pirate toll")))
    _carry_on(play)


def run(play: Play, seat: int, _: Run) -> None:
    """Give up the landing, and jump to the nearest open square out of the raider's reach."""
    _expect_raid(play, seat)
    pack, here, raider_at = play.pack, position(play.state), present(play.state.extras).raider_at
    refuge = min(
        _open_space(play),
        key=lambda s: (threatens(pack, raider_at, s), pack.board.distance(here, s)),
        default=here,
    )
    play.captain.square, play.captain.parked = refuge, 0
    play.tell(Ran(seat, refuge))
    play.state.step = Step.DONE


def fight(play: Play, seat: int, _: Fight) -> None:
    _expect_raid(play, seat)
    extras = present(play.state.extras)
    foe = raider(play.pack, extras.raiders_beaten)
    die, bonus = play.dice.roll(), firepower(play.pack, extras.fittings.get(seat, ()))
    won = die > 1 and die + bonus >= foe.strength  # no fight is ever certain
    play.tell(Fought(seat, extras.raiders_beaten, die, bonus, won))
    if won:
        play.pay(None, seat, foe.bounty, "bounty")
        extras.raider_at = None
        extras.raiders_beaten += 1
    else:
        captain = play.captain
        prize = max(captain.cargo, key=lambda card: captain.charged(play.job(card)).pay)
        play.lose(prize, Obstacle.PLUNDERED)
    _carry_on(play)


PIRATES = Expansion(
    "pirates",
    {PayToll: pay_toll, Run: run, Fight: fight},
    (RaiderMoved, Raided, PaidToll, Ran, Fought),
    react,
    choices,
)

"""The third and fourth parts of a turn: the move, and docking."""

from operator import attrgetter

from engine.game import IllegalAction
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Delivered, Moved, Obstacle, Rolled, Stayed
from engine.star_truck.pack import Pack
from engine.star_truck.rules.jobs import unmet
from engine.star_truck.rules.play import Play, trucks_besides
from engine.star_truck.state import PERMIT_REFUND, State, Step

_square = attrgetter("square")


def position(state: State) -> int:
    square = state.captains[state.current].square
    assert square is not None
    return square


def boxed_in(pack: Pack, state: State) -> bool:
    return pack.board.neighbours[position(state)].issubset(map(_square, state.captains))


def must_leave(pack: Pack, state: State) -> bool:
    limit = state.options.dock_limit
    if limit is None:
        return False
    return state.captains[state.current].parked >= limit and not boxed_in(pack, state)


def destinations(pack: Pack, state: State) -> int:
    """Return the set of squares where the move can end."""
    here = position(state)
    squares = pack.board.reach(here, state.roll, trucks_besides(state, state.current))
    if must_leave(pack, state):
        squares &= ~(1 << here)
    return squares or 1 << here


def _take_the_helm(play: Play) -> None:
    if play.state.step is not Step.HELM:
        play.expect(Step.MINISTRY)
        if play.captain.square in play.pack.planet_at:
            raise IllegalAction(Refusal.MUST_DRAW)


def roll(play: Play) -> None:
    _take_the_helm(play)
    state = play.state
    if boxed_in(play.pack, state):
        raise IllegalAction(Refusal.BOXED_IN)
    state.roll, state.step = play.dice.roll() + play.dice.roll(), Step.MOVE
    play.tell(Rolled(play.seat, state.roll))


def stay(play: Play) -> None:
    _take_the_helm(play)
    state = play.state
    if must_leave(play.pack, state) and not state.grounded:
        raise IllegalAction(Refusal.MUST_LEAVE)
    play.captain.just_delivered = False
    if not state.grounded:
        play.tell(Stayed(play.seat, position(state), boxed_in(play.pack, state)))
    state.step = Step.DONE


def move(play: Play, name: str) -> None:
    play.expect(Step.MOVE)
    state, captain = play.state, play.captain
    square = play.pack.board.squares.get(name)
    if square is None:
        raise IllegalAction(Refusal.NO_SUCH_NAME, name=name)
    if not destinations(play.pack, state) >> square & 1:
        if square in trucks_besides(state, play.seat):
            raise IllegalAction(Refusal.SQUARE_TAKEN, square=square)
        if square == captain.square and must_leave(play.pack, state):
            raise IllegalAction(Refusal.MUST_LEAVE)
        raise IllegalAction(Refusal.OUT_OF_REACH, square=square)
    if square != captain.square:
        captain.square, captain.parked = square, 0
    captain.just_delivered = False
    play.tell(Moved(play.seat, square, state.roll))
    state.step = Step.DOCK if square in play.pack.planet_at else Step.DONE


def _jobs_for_here(play: Play) -> list[int]:
    planet = play.pack.planet_at.get(position(play.state))
    return [card for card in play.captain.cargo if play.job(card).to == planet]


def dock(play: Play) -> bool:
    """Hand in every job for this planet, unless selling a permit could still save one."""
    captain = play.captain
    unpaid = []
    # Every fee covers its own charge, so the cheapest charge first pays the most.
    for card in sorted(_jobs_for_here(play), key=lambda held: play.job(held).dock):
        job = captain.charged(play.job(card))
        if obstacle := unmet(job, captain.permits, captain.member, play.state.options.union):
            play.lose(card, obstacle)
        elif captain.credits < job.dock:
            unpaid.append(job)
        else:
            play.pay(play.seat, None, job.dock, "dock charge")
            play.pay(None, play.seat, job.fee, "delivery fee")
            play.unload(card)
            captain.deliveries += 1
            captain.just_delivered = True
            play.tell(Delivered(play.seat, job))
    if any(captain.means - PERMIT_REFUND * len(job.permits) >= job.dock for job in unpaid):
        return False
    forfeit(play)
    return True


def forfeit(play: Play) -> None:
    play.expect(Step.DOCK)
    for card in _jobs_for_here(play):
        play.lose(card, Obstacle.DOCK_CHARGE)
    play.state.step = Step.DONE

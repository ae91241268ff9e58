"""The order of play: who is due, what they may do, and when the game ends."""

from functools import cache

from engine.game import RoundBegan
from engine.notation import Action
from engine.star_truck import flight, jobs, launch, ministry
from engine.star_truck.actions import (
    Abandon,
    Accept,
    Buy,
    Draw,
    Forfeit,
    Launch,
    Marker,
    Move,
    Reject,
    Roll,
    Sell,
    Stay,
    Union,
)
from engine.star_truck.board import Board
from engine.star_truck.events import EndNears
from engine.star_truck.pack import Pack
from engine.star_truck.play import Play
from engine.star_truck.state import MINISTRY_CARD_LIMIT, PERMIT_PRICE, Ending, State, Step

WARNING_ROUNDS = 3
WARNING_WEALTH = 0.85


def due(state: State) -> list[int]:
    if state.step is Step.SETUP:
        return [s for s, c in enumerate(state.captains) if c.square is None and not c.removed]
    return [] if state.step is Step.OVER else [state.current]


@cache
def _moves(board: Board) -> list[Action]:
    return [Move(name) for name in board.names]


def legal(pack: Pack, state: State, seat: int) -> list[Action]:
    if seat not in due(state):
        return []
    captain = state.captains[seat]
    match state.step:
        case Step.MOVE:
            moves = _moves(pack.board)
            return [moves[square] for square in flight.destinations(pack, state)]
        case Step.MINISTRY:
            choices: list[Action] = [Sell(permit) for permit in captain.permits]
            if captain.credits >= PERMIT_PRICE and captain.ministry_cards < MINISTRY_CARD_LIMIT:
                choices += [Buy(p) for p in pack.permits if p not in captain.permits]
            if captain.square in pack.planet_at:
                return [Draw(), *choices, *map(Abandon, captain.cargo)]
            return _helm(pack, state) + choices
        case Step.HELM:
            return _helm(pack, state)
        case Step.OFFER:
            return [Accept(), Reject()]
        case Step.UNION:
            return [Union(True), Union(False)]
        case Step.BILL:
            return [Sell(permit) for permit in captain.permits]
        case Step.DOCK:
            return [Forfeit(), *map(Sell, captain.permits)]
        case _:
            planets = launch.free_planets(pack, state, seat)
            launches = [Launch(pack.planet_at[square]) for square in planets]
            return [*launches, *map(Marker, launch.free_markers(state))]


def _helm(pack: Pack, state: State) -> list[Action]:
    if state.grounded or flight.boxed_in(pack, state):
        return [Stay()]
    return [Roll()] if flight.must_leave(pack, state) else [Roll(), Stay()]


def take_step(play: Play, action: Action) -> None:
    """Apply a move that belongs to the current captain's turn."""
    match action:
        case Move(square):
            flight.move(play, square)
        case Roll():
            flight.roll(play)
        case Stay():
            flight.stay(play)
        case Draw():
            jobs.draw(play)
        case Accept() | Reject():
            jobs.answer_offer(play, isinstance(action, Accept))
        case Union(join):
            jobs.answer_union(play, join)
        case Buy(permit):
            ministry.buy_permit(play, permit)
        case Sell(permit):
            ministry.sell_permit(play, permit)
        case Abandon(card):
            ministry.abandon_cargo(play, card)
        case Forfeit():
            flight.forfeit(play)


def advance(play: Play) -> None:
    """Play on through every step that offers no choice."""
    state = play.state
    while state.step is not Step.OVER:
        _watch_limits(play)
        if not _skip(play):
            return


def _skip(play: Play) -> bool:
    state = play.state
    match state.step:
        case Step.SETUP:
            waiting = due(state)
            if not waiting:
                _begin_round(play)
                return True
            for seat in waiting:
                if len(choices := legal(play.pack, state, seat)) == 1:
                    assert isinstance(choices[0], Launch)
                    launch.launch(play, seat, choices[0].planet)
                    return True
            return False
        case Step.DONE:
            _end_turn(play)
        case Step.DOCK:
            return flight.dock(play)
        case Step.BILL:
            if not ministry.settle_bill(play):
                return False
            state.step = Step.HELM
        case Step.OFFER:
            assert state.offer is not None
            if not jobs.obstacle_to_loading(play, play.job(state.offer)):
                return False
            jobs.answer_offer(play, accept=False)
        case Step.UNION:
            if jobs.can_join(play.captain):
                return False
            jobs.answer_union(play, join=False)
        case Step.MINISTRY if play.captain.permits:
            return False  # a permit can always be sold, so there is a choice
        case _:
            choices = legal(play.pack, state, play.seat)
            if len(choices) > 1:
                return False
            take_step(play, choices[0])
    return True


def _end_turn(play: Play) -> None:
    state, captain = play.state, play.captain
    if captain.square in play.pack.planet_at:
        captain.parked += 1
    state.roll, state.grounded = 0, False
    later = state.order[state.order.index(state.current) + 1 :]
    waiting = [seat for seat in later if not state.captains[seat].removed]
    if waiting:
        _begin_turn(state, waiting[0])
    elif state.ending or state.round >= state.options.last_round:
        finish(state, state.ending or Ending.ROUNDS)
    else:
        _begin_round(play)


def _begin_round(play: Play) -> None:
    state = play.state
    state.round += 1
    play.tell(RoundBegan(state.round, tuple(captain.wealth for captain in state.captains)))
    rounds_left = state.options.last_round - state.round + 1
    if rounds_left <= WARNING_ROUNDS:
        play.tell(EndNears(Ending.ROUNDS, rounds_left))
    _begin_turn(state, play.seated[0])


def _begin_turn(state: State, seat: int) -> None:
    state.current, state.step = seat, Step.MINISTRY
    state.turn += 1


def _watch_limits(play: Play) -> None:
    state = play.state
    wealth, passes = state.options.wealth, state.options.deck_passes
    if state.ending or not (wealth or passes):
        return
    richest = max(captain.wealth for captain in state.captains)
    near = None
    if wealth and richest >= wealth:
        call_last_round(play, Ending.WEALTH)
    elif passes and state.passes >= passes:
        call_last_round(play, Ending.DECK)
    elif wealth and richest >= wealth * WARNING_WEALTH:
        near = Ending.WEALTH
    elif passes and state.passes == passes - 1 and len(state.deck) <= 2 * len(state.order):
        near = Ending.DECK
    if near and not state.warned:
        state.warned = True
        play.tell(EndNears(near))


def call_last_round(play: Play, ending: Ending) -> None:
    if play.state.ending is None:
        play.state.ending = ending
        play.tell(EndNears(ending, rounds_left=1))


def drop_open_card(state: State) -> None:
    if state.offer is not None:
        state.discards.append(state.offer)
    state.offer, state.bill = None, None


def finish(state: State, ending: Ending) -> None:
    drop_open_card(state)
    state.ending, state.step = ending, Step.OVER
    state.turn += 1

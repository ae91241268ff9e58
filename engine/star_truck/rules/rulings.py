"""What the Ministry can do to a game. The rules' limits still hold."""

from msgspec.structs import replace

from engine.game import Close, IllegalAction, Remove, TimeShort, TimeUp
from engine.notation import Action
from engine.star_truck.actions import Fine, Grant, Issue, Post, Refusal, Revoke, Tow
from engine.star_truck.events import Posted, Removed, Ruled, Stayed, Towed
from engine.star_truck.pack import WorkOrder
from engine.star_truck.rules import flight, jobs, ministry, turns
from engine.star_truck.rules.play import Play, trucks_besides
from engine.star_truck.state import Captain, Ending, Step

LARGEST_SUM = 100_000
LARGEST_FEE = 9999
LONGEST_CARGO = 32


def rule(play: Play, action: Action) -> None:
    match action:
        case Grant(seat, amount):
            seated_captain(play, seat)
            play.tell(Ruled(seat, play.pay(None, seat, _sum(amount), "Ministry grant")))
        case Fine(seat, amount):
            seated_captain(play, seat)
            play.tell(Ruled(seat, -play.pay(seat, None, _sum(amount), "Ministry fine")))
        case Issue(seat, permit):
            ministry.add_permit(play.pack, seated_captain(play, seat), permit, price=0)
            play.tell(Ruled(seat, 1, permit))
        case Revoke(seat, permit):
            ministry.drop_permit(seated_captain(play, seat), permit)
            play.tell(Ruled(seat, -1, permit))
            if play.state.offer is not None:
                jobs.pass_if_unable(play, play.job(play.state.offer))
        case Tow(seat, square):
            _tow(play, seat, square)
        case Post():
            _post(play, action)
        case Remove(seat):
            _remove(play, seat)
        case Close():
            turns.finish(play.state, Ending.CLOSED)
        case TimeShort():
            play.state.warned += (Ending.TIME,)
        case TimeUp():
            turns.call_last_round(play, Ending.TIME)


def seated_captain(play: Play, seat: int) -> Captain:
    if seat not in play.seated:
        raise IllegalAction(Refusal.SEAT_REMOVED)
    return play.state.captains[seat]


def _sum(amount: int) -> int:
    if not 0 < amount <= LARGEST_SUM:
        raise IllegalAction(Refusal.BAD_AMOUNT, most=LARGEST_SUM)
    return amount


def _tow(play: Play, seat: int, name: str) -> None:
    captain, state = seated_captain(play, seat), play.state
    square = play.pack.board.squares.get(name)
    if square is None:
        raise IllegalAction(Refusal.NO_SUCH_NAME, name=name)
    mid_card = seat == state.current and state.step not in (Step.MINISTRY, Step.HELM, Step.MOVE)
    if state.step is Step.SETUP or mid_card:
        raise IllegalAction(Refusal.CANNOT_TOW)
    if square in trucks_besides(state, seat):
        raise IllegalAction(Refusal.SQUARE_TAKEN, square=square)
    captain.square, captain.parked = square, 0
    play.tell(Towed(seat, square))
    if state.step is Step.MOVE and flight.boxed_in(play.pack, state):
        play.tell(Stayed(play.seat, flight.position(state), boxed_in=True))
        state.step = Step.DONE


def _post(play: Play, post: Post) -> None:
    pack, state = play.pack, play.state
    if post.to not in pack.square_of:
        raise IllegalAction(Refusal.NO_SUCH_NAME, name=post.to)
    if post.permit and post.permit not in pack.permits:
        raise IllegalAction(Refusal.NO_SUCH_NAME, name=post.permit)
    named = post.cargo.strip() and len(post.cargo) <= LONGEST_CARGO
    if not (named and 0 <= post.dock < post.fee <= LARGEST_FEE):
        raise IllegalAction(Refusal.BAD_WORK_ORDER, fee=LARGEST_FEE, length=LONGEST_CARGO)
    job = WorkOrder(post.cargo, post.to, post.fee, post.dock, (post.permit,) if post.permit else ())
    state.deck.append(len(pack.cards) + len(state.posted))
    state.posted.append(job)
    play.tell(Posted(job))


def _remove(play: Play, seat: int) -> None:
    captain, state = seated_captain(play, seat), play.state
    play.pay(seat, None, captain.credits, "left the game")
    state.discards += captain.cargo
    captain.cargo, captain.permits, captain.member = (), (), False
    captain.square, captain.removed = None, True
    play.tell(Removed(seat))
    if len(play.seated) == 1:
        turns.finish(state, Ending.LAST_SEAT)
    elif seat == state.current and state.step is not Step.SETUP:
        turns.drop_open_card(state)
        state.step = Step.DONE
    elif bill := state.bill:
        state.bill = replace(bill, total=bill.total - bill.to_each_rival)

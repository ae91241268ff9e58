"""What the Ministry can do to a game. The rules' limits still hold."""

from msgspec.structs import replace

from engine.game import Close, IllegalAction, Remove, TimeShort, TimeUp
from engine.notation import Action
from engine.star_truck.actions import Fine, Grant, Issue, Post, Refusal, Revoke, Tow
from engine.star_truck.events import Posted, Removed, Ruled, Towed
from engine.star_truck.pack import WorkOrder
from engine.star_truck.rules import calls, endings, flight, jobs, ministry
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
            _issue(play, seat, permit)
        case Revoke(seat, permit):
            _revoke(play, seat, permit)
        case Tow(seat, square):
            _tow(play, seat, square)
        case Post():
            _post(play, action)
        case Remove(seat):
            _remove(play, seat)
        case Close():
            calls.open_calls(play)
            endings.finish(play.state, Ending.CLOSED)
        case TimeShort():
            play.state.warned += (Ending.TIME,)
        case TimeUp():
            endings.call_last_shift(play, Ending.TIME)


def seated_captain(play: Play, seat: int) -> Captain:
    if seat not in play.seated:
        raise IllegalAction(Refusal.SEAT_REMOVED)
    return play.state.captains[seat]


def _sum(amount: int) -> int:
    if not 0 < amount <= LARGEST_SUM:
        raise IllegalAction(Refusal.BAD_AMOUNT, most=LARGEST_SUM)
    return amount


def _issue(play: Play, seat: int, permit: str) -> None:
    captain = seated_captain(play, seat)
    if refusal := ministry.cannot_hold(play.pack, captain, permit):
        raise refusal
    ministry.add_permit(play.pack, captain, permit)
    play.tell(Ruled(seat, 1, permit))


def _revoke(play: Play, seat: int, permit: str) -> None:
    captain, turn = seated_captain(play, seat), play.state.turns.get(seat)
    if permit not in captain.permits:
        raise IllegalAction(Refusal.PERMIT_NOT_HELD, permit=permit)
    ministry.drop_permit(captain, permit)
    play.tell(Ruled(seat, -1, permit))
    if turn and turn.step is Step.OFFER:
        jobs.pass_if_unable(play.turn_of(seat))


def _tow(play: Play, seat: int, name: str) -> None:
    captain, state = seated_captain(play, seat), play.state
    square = play.pack.board.squares.get(name)
    if square is None:
        raise IllegalAction(Refusal.NO_SUCH_NAME, name=name)
    turn = state.turns.get(seat)
    busy = turn and turn.step not in (Step.MINISTRY, Step.HELM, Step.MOVE)
    if busy or not state.round or captain.square is None:
        raise IllegalAction(Refusal.CANNOT_TOW)
    if square in trucks_besides(state, seat):
        raise IllegalAction(Refusal.SQUARE_TAKEN, square=square)
    captain.square, captain.parked = square, 0
    play.tell(Towed(seat, square))
    for rolled in [s for s, under_way in state.turns.items() if under_way.step is Step.MOVE]:
        flight.stay_if_boxed_in(play.turn_of(rolled))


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
    state.clocks = {card: left for card, left in state.clocks.items() if card not in captain.cargo}
    captain.cargo, captain.permits, captain.member = (), (), False
    captain.square, captain.removed = None, True
    play.tell(Removed(seat))
    if len(play.seated) == 1:
        endings.finish(state, Ending.LAST_SEAT)
    for other, turn in state.turns.items():
        if other == seat:
            endings.drop_open_card(state, turn)
            turn.step, turn.interrupted = Step.DONE, False
        elif bill := turn.bill:
            turn.bill = replace(bill, total=bill.total - bill.to_each_rival)

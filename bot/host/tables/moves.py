"""A person's own move or order, and taking it back."""

import msgspec

from bot.host.clocks import turn_clocks
from bot.host.notices.kinds.turns import Reopened, StillChoosing
from bot.host.people.person import Person
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import UndoPoint
from engine.game import IllegalAction
from engine.match import Undo, Via
from engine.notation import Action
from render.host.tables import panel as words
from render.verbs import Refused

UNDOS_A_SEAT = 200


def act(t: LoadedTable, n: int, action: Action) -> None:
    table, seat, match = t.table, t.table.seats[n], t.match
    clock = turn_clocks.set_aside(t, seat)
    undo = UndoPoint(n, match.length - 1, seat.orders, clock, match.save(), table.told.moves)
    was_due, turn = n in match.due, match.turn
    try:
        if action in t.game.instructions:
            t.set_orders(n, t.game.amend(t.view(n), t.orders_of(n), action))
            if was_due:
                table.undo = undo
            elif table.undo and table.undo.seat == n:  # an order given since outlives the undo
                earlier = msgspec.convert(table.undo.orders, t.game.orders_type)
                table.undo.orders = msgspec.to_builtins(t.game.amend(t.view(n), earlier, action))
        else:
            if table.pauses:
                raise Refused(words.MUST_WAIT)
            table.undo = undo
            t.play(n, action, Via.PLAYER)
    except IllegalAction as error:
        raise t.forbidden(n, error) from None
    turn_clocks.acted(t, seat)
    seat.undoable = seat.prompt if table.undo and table.undo.seat == n else None
    for kept in table.told.kept:
        if kept.user == seat.user and kept.n <= seat.seen:
            kept.on_panel = False
    if was_due and n not in match.due and match.turn == turn and not t.overlap:
        t.tell(StillChoosing())


def offers_undo(t: LoadedTable, n: int) -> bool:
    table, seat = t.table, t.table.seats[n]
    if table.pauses or seat.undos >= UNDOS_A_SEAT:
        return False
    # With overlap, a button that vanished would show that a rival has moved in secret.
    own_move = t.overlap and seat.undoable == seat.prompt
    return own_move or (table.undo is not None and table.undo.seat == n)


async def take_back(t: LoadedTable, n: int) -> None:
    table, seat, point = t.table, t.table.seats[n], t.table.undo
    if point is None or point.seat != n:
        raise Refused(words.CANNOT_UNDO)
    if seat.undos >= UNDOS_A_SEAT:
        raise Refused(words.NO_UNDOS_LEFT, most=UNDOS_A_SEAT)
    since = [logged.entry for logged in await history.read(t, point.to + 1)]
    if any(entry.seat == n for entry in since):
        t.match.recall(point.to, point.snapshot)
        seat.undos, turn = seat.undos + 1, t.match.turn
        if any(event.audience is None for entry in since for event in entry.events):
            t.play(None, Undo(point.to), Via.PLAYER, Person(seat.user or 0, seat.name))
        else:
            t.play(None, Undo(point.to), Via.HOST)  # which nobody hears of
        if t.overlap and t.match.turn != turn:  # the next shift had been announced
            table.told.moves = point.moves_told or table.told.moves
            t.tell(Reopened(n))
    turn_clocks.take_up(t, seat, point.wait)
    seat.orders, table.undo = point.orders, None
    seat.prompt += 1

"""A person's own move or order, and taking it back."""

import msgspec

from bot.host.clocks import turn_clocks
from bot.host.people import Person
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import UndoPoint
from engine.game import IllegalAction
from engine.match import Undo, Via
from engine.notation import Action
from render.host import panel as words
from render.host.notices.turns import Reopened, StillChoosing
from render.verbs import Refused


def act(t: LoadedTable, n: int, action: Action) -> None:
    table, seat, match = t.table, t.table.seats[n], t.match
    clock = turn_clocks.set_aside(t, seat)
    undo = UndoPoint(n, match.length - 1, seat.orders, clock, match.save())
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
                raise Refused(words.MUST_WAIT())
            table.undo = undo
            t.play(n, action, Via.PLAYER)
    except IllegalAction as error:
        raise t.forbidden(n, error) from None
    turn_clocks.acted(t, seat)
    for kept in table.kept:
        if kept.user == seat.user and kept.n <= seat.seen:
            kept.on_panel = False
    if was_due and n not in match.due and match.turn == turn and not table.overlap:
        t.tell(StillChoosing())


async def take_back(t: LoadedTable, n: int) -> None:
    table, seat, point = t.table, t.table.seats[n], t.table.undo
    if point is None or point.seat != n:
        raise Refused(words.CANNOT_UNDO())
    if any(logged.entry.seat == n for logged in await history.read(t, point.to + 1)):
        if point.snapshot:
            t.match.recall(point.to, point.snapshot)
        else:
            try:
                t.match = await history.replayed(t)
            except history.BeyondRepair as why:
                raise Refused(words.UNDO_FAILS(entry=why.entry)) from None
        await history.unbook(t, point.to)
        turn = t.match.turn
        t.play(None, Undo(point.to), Via.PLAYER, Person(seat.user or 0, seat.name))
        if table.overlap and t.match.turn != turn:  # the next shift had been announced
            t.tell(Reopened(n))
    turn_clocks.take_up(t, seat, point.wait)
    seat.orders, table.undo = point.orders, None
    seat.prompt += 1

"""Everything that plays without being asked: computers, standing orders and stand-ins."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import msgspec

from bot.host.notices.kinds.office import AllAway
from bot.host.notices.kinds.table import LogFull
from bot.host.notices.kinds.turns import OrderStopped
from bot.host.tables import pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Pause
from engine.game import Close
from engine.match import LONGEST_LOG, Via

THINKS_HARD = "expert"
MOVES_AT_ONCE = 500
"""In one transaction: more than seven computers make in a long shift."""

_thinker = ThreadPoolExecutor(1)
"""One thread, since several would take the interpreter from the event loop in turn."""


async def autoplay(t: LoadedTable, whim: Random, in_parts: bool) -> None:
    """Play on until the table must wait for a person, or the game is over.

    With `in_parts`, a long run stops early and is taken up again by a timer.
    """
    table = t.table
    people = [n for n, seat in enumerate(table.seats) if seat.user is not None]
    if not (people and all(map(t.is_absent, people))):
        pauses.lift(t, Pause.ABSENT)
    elif t.match.due and Pause.ABSENT not in table.pauses:
        pauses.begin(t, Pause.ABSENT)
        if table.unseated_minister:
            t.tell(AllAway(), table.unseated_minister)
    # Whoever was the last to leave need not wait while computers finish the game.
    most = MOVES_AT_ONCE if people or table.behind_since else 0
    table.behind_since = None
    for moves in count():
        if table.pauses or not t.match.due:
            return
        if t.match.length >= LONGEST_LOG - 2:  # a verdict may follow
            t.tell(LogFull())
            t.play(None, Close(), Via.HOST)
        elif in_parts and moves == most:
            table.behind_since = t.now - 1  # so that it is due at once
            return
        elif not await _play_for_anybody(t, whim):
            return
        await asyncio.sleep(0)  # a long run of turns must not keep other tables waiting


async def _play_for_anybody(t: LoadedTable, whim: Random) -> bool:
    for seat in t.match.due:
        if await _play_for(t, seat, whim):
            return True
    return False


async def _play_for(t: LoadedTable, seat: int, whim: Random) -> bool:
    holder = t.table.seats[seat]
    if holder.user is None:
        captain, view = t.game.captains[holder.level], t.view(seat)
        hard = holder.level == THINKS_HARD
        think = asyncio.get_running_loop().run_in_executor
        action = await think(_thinker, captain, view, whim) if hard else captain(view, whim)
        t.play(seat, action, Via.COMPUTER)
        return True
    if _follow_orders(t, seat):
        return True
    if t.is_absent(seat) or holder.covered_round == t.round_of(seat):
        t.play(seat, t.game.stand_in(t.view(seat)), Via.STAND_IN)
        return True
    return False


def _follow_orders(t: LoadedTable, seat: int) -> bool:
    holder = t.table.seats[seat]
    if not holder.orders:
        return False
    action, orders, stopped = t.game.follow(t.view(seat), t.orders_of(seat))
    t.set_orders(seat, orders)
    if stopped:
        t.tell(OrderStopped(msgspec.to_builtins(stopped)), holder.user)
    if action is not None:
        t.play(seat, action, Via.ORDERS)
    return action is not None


async def stand_in(t: LoadedTable, seat: int) -> None:
    """Play all that is left of somebody's round or shift, by their orders as far as those go."""
    turn = t.match.turn
    # A round can ask a seat twice, with other seats' turns between. Autoplay does the second.
    t.table.seats[seat].covered_round = t.round_of(seat)
    while t.match.turn == turn and seat in t.match.due:
        if not _follow_orders(t, seat):
            t.play(seat, t.game.stand_in(t.view(seat)), Via.STAND_IN)
        await asyncio.sleep(0)

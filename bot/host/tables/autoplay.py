"""Everything that plays without being asked: computers, standing orders and stand-ins."""

import asyncio
from typing import Any

from bot.host.tables import pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Hold
from engine.match import Via
from engine.notation import Action

THINKS_HARD = "expert"


async def autoplay(s: LoadedTable) -> None:
    """Play on until the table must wait for a person, or the game is over."""
    table = s.table
    people = [n for n, seat in enumerate(table.seats) if seat.user is not None]
    if people and all(map(s.is_absent, people)):
        if s.match.due:
            pauses.hold(s, Hold.ABSENT)
    else:
        pauses.release(s, Hold.ABSENT)
    while not table.holds:
        turn = s.match.turn
        for seat in s.match.due:
            if await _play_for(s, seat):
                break
        else:
            return
        if s.match.turn != turn:
            await asyncio.sleep(0)  # a long run of turns must not keep other tables waiting


async def _play_for(s: LoadedTable, seat: int) -> bool:
    holder = s.table.seats[seat]
    if holder.user is None:
        s.play(seat, await decide(s, holder.level, s.view(seat)), Via.COMPUTER)
        return True
    if follow_orders(s, seat):
        return True
    if s.is_absent(seat):
        s.play(seat, s.game.stand_in(s.view(seat)), Via.STAND_IN)
        return True
    return False


async def decide(s: LoadedTable, level: str, view: Any) -> Action:
    captain = s.game.captains[level]
    if level == THINKS_HARD:
        return await asyncio.to_thread(captain, view, s.host.whim)
    return captain(view, s.host.whim)


def follow_orders(s: LoadedTable, seat: int) -> bool:
    holder = s.table.seats[seat]
    if not holder.orders:
        return False
    action, orders, stopped = s.game.follow(s.view(seat), s.orders_of(seat))
    s.set_orders(seat, orders)
    if stopped:
        holder.notice = s.presenter.narrate(s.pack, stopped, s.names)
    if action is not None:
        s.play(seat, action, Via.ORDERS)
    return action is not None


def stand_in(s: LoadedTable, seat: int) -> None:
    """Play the rest of an absent person's turn, by their orders as far as those go."""
    turn = s.match.turn
    while s.match.turn == turn and seat in s.match.due:
        if not follow_orders(s, seat):
            s.play(seat, s.game.stand_in(s.view(seat)), Via.STAND_IN)

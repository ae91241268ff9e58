"""Making moves, giving orders and opening the panel."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import msgspec

from bot.host.clocks import turn_clocks
from bot.host.commands import base, panel
from bot.host.commands.base import Command, Press, PressHandler, own_seat, table_here
from bot.host.commands.lobby_screen import lobby_for_one
from bot.host.commands.panel import BACK, CONFIRMED
from bot.host.edit_table import Broken, edit_table, read_table
from bot.host.host import Host
from bot.host.messages import Address, Reply
from bot.host.notices import announcer
from bot.host.people import Caller, Person
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.pauses import why_paused
from bot.host.tables.recovery import BeyondRepair, replayed
from bot.host.tables.table import UndoPoint
from bot.host.title import Title
from engine.game import IllegalAction
from engine.match import Undo, Via
from engine.notation import Action, MalformedAction, write
from render.presenter import ORDERS_PAGE
from render.screen import Look, Screen, button
from render.text import lines
from render.verbs import Choice, Kind, Param, Refused, Verb

STALE = "That button was out of date, so nothing happened. This is how things stand."


class _Unconfirmed(Refused):
    def __init__(self, warning: str, action: Action) -> None:
        super().__init__(warning)
        self.action = action


def _apply(s: LoadedTable, n: int, action: Action, confirmed: bool) -> None:
    table, seat = s.table, s.table.seats[n]
    undo = UndoPoint(n, s.match.length - 1, seat.orders, turn_clocks.set_aside(s, seat))
    was_due, turn = n in s.match.due, s.match.turn
    try:
        if action in s.game.instructions:
            s.set_orders(n, s.game.amend(s.view(n), s.orders_of(n), action))
            if was_due:
                table.undo = undo
            elif table.undo and table.undo.seat == n:  # an order given since outlives the undo
                earlier = msgspec.convert(table.undo.orders, s.game.orders_type)
                table.undo.orders = msgspec.to_builtins(s.game.amend(s.view(n), earlier, action))
        else:
            if table.holds:
                raise Refused("That must wait until the game goes on.")
            if not confirmed and (warning := s.presenter.warning(s.view(n), action)):
                raise _Unconfirmed(warning, action)
            table.undo = undo
            s.play(n, action, Via.PLAYER)
    except IllegalAction as error:
        raise Refused(s.presenter.refusal(s.view(n), error)) from None
    turn_clocks.acted(s, seat)
    if was_due and n not in s.match.due and s.match.turn == turn:
        s.news_is_urgent = True  # the others see who is still choosing


def _is_current(s: LoadedTable, n: int, address: Address, action: Action) -> bool:
    seat = s.table.seats[n]
    if address.seat != n or address.prompt not in (seat.prompt, seat.hand_prompt):
        return False
    if address.prompt == seat.prompt:
        return True
    # The latest hand sent by DM is not sent again after each move, so its buttons last.
    rows = s.presenter.hand(s.view(n)).rows
    return any(b.command == write(action) for row in rows if isinstance(row, list) for b in row)


async def _act(
    host: Host,
    caller: Caller,
    address: Address,
    read: Callable[[LoadedTable, int], Action],
    confirmed: bool = False,
) -> Reply:
    try:
        async with edit_table(host, address.table, caller) as s:
            n = own_seat(s, caller)
            base.require_playing(s)
            action = read(s, n)
            if address.seat is not None and not _is_current(s, n, address, action):
                raise Refused(STALE)
            _apply(s, n, action, confirmed)
            s.reader = n
    except Broken:
        raise
    except Refused as why:
        return await _refuse(host, caller, address.table, why)
    ways = {logged.entry.via for logged in s.logged if logged.entry.seat == n}
    if Via.ORDERS in ways or (ways and not address.on_orders_page):
        return await panel.panel(s, n)
    name = ORDERS_PAGE if address.on_orders_page else ""
    return await panel.panel(s, n, name, "Your orders are saved.")


async def _refuse(host: Host, caller: Caller, table_id: int, why: Refused) -> Reply:
    """Say why, above the panel as it stands."""
    s = await read_table(host, table_id)
    n = s.table.seat_of(caller.user)
    if n is None or not s.started:
        raise why
    if isinstance(why, _Unconfirmed):
        anyway = button("Do it anyway", CONFIRMED + write(why.action), Look.DANGER)
        return await panel.panel(s, n, notice=f"⚠️ **{why}**", buttons=[anyway, BACK])
    return await panel.panel(s, n, notice=f"⛔ {why}")


async def press_action(host: Host, caller: Caller, address: Address, command: str) -> Reply:
    def read(s: LoadedTable, n: int) -> Action:
        for notation in (s.game.moves, s.game.instructions):
            try:
                return notation.read(command.removeprefix(CONFIRMED))
            except MalformedAction:
                continue
        raise Refused(STALE)

    return await _act(host, caller, address, read, command.startswith(CONFIRMED))


def read_verb(s: LoadedTable, verb: Verb[Any], seat: int | None, values: dict[str, Any]) -> Action:
    try:
        return verb.read(s.view(seat), **values)
    except IllegalAction as error:
        raise Refused(s.presenter.refusal(s.view(seat), error)) from None


def with_seats(s: LoadedTable, params: Iterable[Param], values: dict[str, Any]) -> dict[str, Any]:
    seats = (p.name for p in params if p.kind is Kind.SEAT and p.name in values)
    return values | {name: base.read_seat(s, values[name]) for name in seats}


async def run_verb(
    title: Title, verb: Verb[Any], host: Host, caller: Caller, **values: Any
) -> Reply:
    def read(s: LoadedTable, n: int) -> Action:
        if s.title is not title:
            raise Refused(f"This table plays {s.presenter.title}: use `/{s.presenter.command}`.")
        return read_verb(s, verb, n, with_seats(s, verb.params, values))

    return await _act(host, caller, Address(await table_here(host, caller)), read)


async def suggest_for(title: Title, param: Param, host: Host, caller: Caller) -> Iterable[Choice]:
    s = await base.look_here(host, caller)
    if param.suggest is None:
        return base.seat_choices(s)
    return param.suggest(s.view(own_seat(s, caller))) if s.title is title else ()


async def open_panel(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table) as s:
        n = s.reader = own_seat(s, caller)
    return await panel.panel(s, n) if s.started else lobby_for_one(s)


async def turn_page(host: Host, caller: Caller, press: Press) -> Reply:
    s = await read_table(host, press.address.table)
    return await panel.panel(s, own_seat(s, caller), press.argument)


async def hint(host: Host, caller: Caller, press: Press) -> Reply:
    s = await read_table(host, press.address.table)
    n = own_seat(s, caller)
    if n not in s.match.due or s.table.holds:
        return await panel.panel(s, n, notice="There is nothing to decide just now.")
    action, label, reason = await asyncio.to_thread(s.presenter.hint, s.view(n))
    take = button(f"Expert: {label}", action, Look.GO)
    return await panel.panel(s, n, notice=f"💡 **Hint:** {reason}", buttons=[take, BACK])


async def more(host: Host, caller: Caller, press: Press) -> Reply:
    s = await read_table(host, press.address.table)
    n = own_seat(s, caller)
    base.require_playing(s)
    buttons = [button("Undo", "/undo"), button("Log", "/log"), button("Rules", "/rules")]
    last = [button("Leave the game", "/leave", Look.DANGER), BACK]
    if s.table.channel is not None:
        last.insert(0, button("Call the Minister", "/dispute"))
    votes = [p for p in s.table.proposals if p.confirmed and p.by.user != caller.user][:3]
    text = lines(
        f"-# {announcer.whereabouts(s)}",
        *(f"**Vote {p.number}:** {p.summary}" for p in votes),
        "`/prefs` sets your board style, pings and quiet hours. `/away` covers a holiday.",
    )
    rows = [announcer.ballot(proposal) for proposal in votes]
    return Reply(announcer.compose(text, (), Screen(), [*rows, buttons, last]), s.address_of(n))


async def undo(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        n, table = own_seat(s, caller), s.table
        base.require_playing(s)
        point, seat = table.undo, table.seats[n]
        if table.holds:
            raise Refused(why_paused(table))
        if point is None or point.seat != n:
            raise Refused(
                "You can only take back your own last move, and not once it has rolled dice, "
                "revealed a card or been followed by another player's."
            )
        try:
            s.match = await replayed(s)
        except BeyondRepair as why:
            raise Refused(f"That cannot be undone, because {why}.") from None
        if any(logged.entry.seat == n for logged in await s.history(point.to + 1)):
            s.play(None, Undo(point.to), Via.PLAYER, Person(caller.user, seat.name))
        turn_clocks.take_up(s, seat, point.wait)
        seat.orders, table.undo = point.orders, None
        seat.prompt += 1
        s.reader = n
    return await panel.panel(s, n, notice="Taken back.")


def here(handler: PressHandler, argument: str = "") -> Callable[[Host, Caller], Any]:
    """Make a slash command of a press, aimed at this channel's table."""

    async def run(host: Host, caller: Caller) -> Reply:
        return await handler(host, caller, Press(Address(await table_here(host, caller)), argument))

    return run


def commands(titles: Iterable[Title]) -> list[Command]:
    verbs = [
        Command(
            f"{title.presenter.command} {verb.name}",
            verb.description,
            partial(run_verb, title, verb),
            verb.params,
            {
                param.name: partial(suggest_for, title, param)
                for param in verb.params
                if param.suggest or param.kind is Kind.SEAT
            },
        )
        for title in titles
        for verb in title.presenter.verbs
    ]
    return [
        Command("hand", "Your private panel: your hand and your next move", here(open_panel)),
        Command("orders", "Standing orders that play for you", here(turn_page, ORDERS_PAGE)),
        Command("undo", "Take back your last move, if it revealed nothing", here(undo)),
        *verbs,
    ]


PRESSES: dict[str, PressHandler] = {
    "hand": open_panel,
    "panel": turn_page,
    "hint": hint,
    "more": more,
    "undo": undo,
}

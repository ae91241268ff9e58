"""Making moves, giving orders and opening the panel."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from bot.host.clocks import nudges
from bot.host.commands import base
from bot.host.commands.base import (
    Command,
    Press,
    here,
    on,
    own_seat,
    slash_commands,
    table_here,
)
from bot.host.commands.desk import desk_at
from bot.host.host import Host
from bot.host.messages import Address, Reply
from bot.host.minister import disputes
from bot.host.minister.authority import is_official
from bot.host.people.person import Caller
from bot.host.screens.lobby import lobby_for_one
from bot.host.screens.panel import panel_for, recap_of, sight_of
from bot.host.screens.scene import paused, scene_of
from bot.host.screens.telling import ballots
from bot.host.tables import history, moves, seats
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.transaction import Broken, Reading, edit_table, read_table
from bot.host.title import Title
from engine.match import Via
from engine.notation import JOIN, Action, MalformedAction, split_moves, write
from render.host import controls
from render.host.tables import panel as words
from render.host.tables import recap
from render.host.tables.nudges import NUDGED
from render.host.tables.panel import CONFIRMED
from render.presenter import ORDERS_PAGE
from render.verbs import Choice, Kind, Param, Refused, Verb

log = logging.getLogger(__name__)


class _Unconfirmed(Refused):
    def __init__(self, warning: str, command: str) -> None:
        super().__init__(warning)
        self.command = command


def _is_on_the_hand(t: LoadedTable, n: int, address: Address, action: Action) -> bool:
    """The latest hand sent by DM is not sent again after each move, so its buttons last."""
    seat = t.table.seats[n]
    if address.prompt == seat.prompt or address.prompt != seat.hand_prompt:
        return False
    rows = t.presenter.hand(t.view(n)).rows
    return any(b.command == write(action) for row in rows if isinstance(row, list) for b in row)


async def _act(
    host: Host,
    caller: Caller,
    address: Address,
    read: Callable[[LoadedTable, int], Action],
    confirmed: bool = False,
    then: Sequence[str] = (),
) -> Reply:
    reading, n, action, warning, lasts = Reading(), 0, Action(), "", False

    def understand(t: LoadedTable) -> None:
        nonlocal n, action, warning, lasts
        n = reading.seat = own_seat(t, caller)
        t.require_playing()
        action = read(t, n)
        lasts = _is_on_the_hand(t, n, address, action)
        current = address.seat is None or address.prompt == t.table.seats[n].prompt or lasts
        if current and not (confirmed or action in t.game.instructions or t.table.pauses):
            warning = _warning(t, n, action)

    try:
        async with edit_table(host, address.table, caller, reading, understand) as t:
            seat = t.table.seats[n]  # a restore may have spoilt its buttons just now
            prompt = seat.hand_prompt if lasts else seat.prompt
            if address.seat is not None and (address.seat, address.prompt) != (n, prompt):
                raise Refused(words.STALE)
            if warning:
                raise _Unconfirmed(warning, JOIN.join([write(action), *then]))
            if seat.wait and action in t.game.legal(t.pack, t.match.state, n):
                seat.wait.tip = None  # a question that nobody waits for has no room for it
            moves.act(t, n, action)
            _carry_on(host, t, n, action, then)
    except Broken:
        raise
    except Refused as why:
        return await _refuse(host, caller, address.table, why)
    ways = {logged.entry.via for logged in t.logged if logged.entry.seat == n}
    if Via.ORDERS in ways or (ways and not address.on_orders_page):
        return await panel_for(host, t, n, reading=reading)
    page = t.presenter.page_of_order(action) if address.on_orders_page else ""
    return await panel_for(host, t, n, page=page, remark=words.ORDERS_SAVED(), reading=reading)


def _carry_on(host: Host, t: LoadedTable, n: int, done: Action, then: Sequence[str]) -> None:
    """Make the chores that a press joins to its choice, until one is not as it was foreseen."""
    turn = t.logged[-1].entry.turn if t.logged else t.match.turn
    for notation in then:
        before = t.table.undo
        legal = t.game.legal(t.pack, t.match.state, n) if t.match.turn == turn else ()
        chore = next((move for move in legal if write(move) == notation), None)
        if chore is None or _orders_take_over(t, n) or _warning(t, n, chore):
            return
        if not t.presenter.is_chore(sight_of(host, t, n), done, chore):
            return
        moves.act(t, n, done := chore)
        if t.table.undo and before:  # one undo takes back the whole press
            t.table.undo = before


def _orders_take_over(t: LoadedTable, n: int) -> bool:
    if not t.table.seats[n].orders:
        return False
    followed = t.game.follow(t.view(n), t.orders_of(n))
    return followed.action is not None or followed.stopped is not None


def _warning(t: LoadedTable, n: int, action: Action) -> str:
    try:
        return t.presenter.warning(t.view(n), action)
    except Exception:  # a slip in wording it must not cost the move
        log.exception("Table %x: a warning could not be worded", t.table.id)
        return ""


async def _refuse(host: Host, caller: Caller, table_id: int, why: Refused) -> Reply:
    """Say why, above the panel as it stands."""
    t = await read_table(host, table_id)
    n = t.table.seat_of(caller.user)
    if n is None or not t.started:
        raise why
    if isinstance(why, _Unconfirmed):
        remark, buttons = words.warned(str(why), why.command)
        return await panel_for(host, t, n, remark=remark, buttons=buttons)
    return await panel_for(host, t, n, remark=words.refused(str(why)))


async def press_action(host: Host, caller: Caller, address: Address, command: str) -> Reply:
    first, *then = split_moves(command.removeprefix(CONFIRMED))

    def read(t: LoadedTable, n: int) -> Action:
        for notation in (t.game.moves, t.game.instructions):
            try:
                return notation.read(first)
            except MalformedAction:
                continue
        raise Refused(words.STALE)

    return await _act(host, caller, address, read, command.startswith(CONFIRMED), then)


async def run_verb(
    title: Title, verb: Verb[Any], host: Host, caller: Caller, **values: Any
) -> Reply:
    def read(t: LoadedTable, n: int) -> Action:
        if t.title is not title:
            raise Refused(words.OTHER_GAME, game=t.presenter.title, command=t.presenter.command)
        return t.read_verb(verb, n, base.with_seats(t, verb.params, values))

    return await _act(host, caller, Address(await table_here(host, caller)), read)


async def suggest_for(title: Title, param: Param, host: Host, caller: Caller) -> Iterable[Choice]:
    t = await base.read_here(host, caller)
    if param.suggest is None:  # a game's own verbs name only rivals
        out = {t.table.seat_of(caller.user), *await history.removed_seats(t)}
        rivals = (seat for n, seat in enumerate(t.table.seats) if n not in out)
        return [Choice(seat.name, seat.name) for seat in rivals]
    return param.suggest(t.view(own_seat(t, caller))) if t.title is title else ()


@on(controls.Hand)
async def open_panel(host: Host, caller: Caller, press: Press[controls.Control]) -> Reply:
    reading = Reading()
    # With no caller, since opening a panel twice does no harm and need not be recorded.
    async with edit_table(host, press.address.table, reading=reading) as t:
        presides = t.started and t.table.unseated_minister == caller.user
        n = reading.seat = None if presides else own_seat(t, caller)
        if caller.guild == t.table.guild:
            seats.follow_name(t, caller.person)
    if n is None:
        return await desk_at(host, caller, t.table.id)  # the only panel that they have
    return await (panel_for(host, t, n, reading=reading) if t.started else lobby_for_one(t))


@on(controls.Panel)
async def turn_page(host: Host, caller: Caller, press: Press[controls.Panel]) -> Reply:
    t = await read_table(host, press.address.table)
    return await panel_for(host, t, own_seat(t, caller), page=press.control.page)


@on(controls.CatchUp)
async def catch_up(host: Host, caller: Caller, press: Press[controls.CatchUp]) -> Reply:
    t = await read_table(host, press.address.table)
    n, start = own_seat(t, caller), (await history.numbering(t)).first_from(press.control.since)
    return Reply(recap.catch_up(await recap_of(t, n, start), press.control), t.address_of(n))


@on(controls.Hint)
async def hint(host: Host, caller: Caller, press: Press[controls.Hint]) -> Reply:
    t = await read_table(host, press.address.table)
    n = own_seat(t, caller)
    if not t.table.terms.suggestions:
        return await panel_for(host, t, n, remark=words.NO_HINTS())
    if n not in t.match.due or t.table.pauses:
        return await panel_for(host, t, n, remark=words.NOTHING_TO_DECIDE())
    remark, buttons = words.hinted(*await asyncio.to_thread(t.presenter.hint, t.view(n)))
    return await panel_for(host, t, n, remark=remark, buttons=buttons)


@on(controls.More)
async def more(host: Host, caller: Caller, press: Press[controls.More]) -> Reply:
    t = await read_table(host, press.address.table)
    n = own_seat(t, caller)
    t.require_playing()
    extras = words.Extras(
        undo=moves.offers_undo(t, n),
        notices=any(kept.user == caller.user for kept in t.table.told.kept),
        votes=any(vote.by.user != caller.user for vote in t.table.votes),
        dispute=disputes.may_call(t, n),
        desk=await is_official(t, caller),
    )
    screen = words.more(scene_of(t), sight_of(host, t, n), extras)
    return Reply(screen, t.address_of(n))


@on(controls.Votes)
async def open_votes(host: Host, caller: Caller, press: Press[controls.Votes]) -> Reply:
    t = await read_table(host, press.address.table)
    asked = ballots(t, [vote for vote in t.table.votes if vote.by.user != caller.user])
    return Reply(words.votes(scene_of(t), asked), t.address_of(own_seat(t, caller)))


@on(controls.Undo)
async def undo(host: Host, caller: Caller, press: Press[controls.Undo]) -> Reply:
    reading = Reading()
    async with edit_table(host, press.address.table, caller, reading) as t:
        n = reading.seat = own_seat(t, caller)
        t.require_playing()
        if t.table.pauses:
            raise paused(t)
        await moves.take_back(t, n)
    return await panel_for(host, t, n, remark=words.TAKEN_BACK(), reading=reading)


@on(controls.Nudge)
async def nudge(host: Host, caller: Caller, press: Press[controls.Nudge]) -> Reply:
    try:
        async with edit_table(host, press.address.table, caller) as t:
            n = own_seat(t, caller)
            t.require_playing()
            if t.table.pauses:
                raise paused(t)
            nudged = nudges.nudge(t, n)
    except Broken:
        raise
    except Refused as why:
        return await _refuse(host, caller, press.address.table, why)
    return await panel_for(host, t, n, remark=NUDGED(players=t.names.of(nudged)))


@slash_commands
def _commands(titles: Sequence[Title]) -> list[Command]:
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
        Command("hand", words.HAND(), here(open_panel, controls.Hand())),
        Command("orders", words.ORDERS(), here(turn_page, controls.Panel(ORDERS_PAGE))),
        Command("undo", words.UNDO(), here(undo, controls.Undo())),
        *verbs,
    ]

"""The /minister commands: finding the table, checking authority and using a power."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from bot.host.commands import base
from bot.host.commands.base import (
    Channel,
    Command,
    Press,
    Suggester,
    on,
    slash_commands,
    table_here,
)
from bot.host.commands.votes import asked
from bot.host.host import Host
from bot.host.lobbies import opening, seating, threads
from bot.host.messages import Placing, Reply, aside
from bot.host.minister import repair, votes
from bot.host.minister.authority import is_official, read_reason, require_official
from bot.host.minister.powers.catalogue import powers_of
from bot.host.minister.powers.power import ANYONE_DUE, Power, Values
from bot.host.minister.powers.rulings import rebuild
from bot.host.minister.powers.tempo import end
from bot.host.minister.stamps import require_unchanged
from bot.host.people.person import Caller, Person
from bot.host.screens.directions import sent_to
from bot.host.screens.scene import scene_of
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.recovery import read_without_game
from bot.host.tables.table import Status
from bot.host.tables.transaction import Broken, edit_table, read_row, read_table
from bot.host.title import Title
from bot.store.writer import Conflict
from render.escaping import isolated, plain
from render.host import controls
from render.host.minister import powers as words
from render.host.minister import voting
from render.host.tables.result import conduct, remarks
from render.language import retold
from render.verbs import Choice, Kind, Param, Refused


async def _find_table(host: Host, caller: Caller, power: Power, label: str) -> int:
    if label:
        return base.read_label(label)
    with suppress(Refused):
        return await table_here(host, caller, power.statuses, guided=False)
    return await table_here(host, caller, guided=False)


async def _resolve(host: Host, t: LoadedTable, power: Power, values: Values) -> Values:
    values = base.with_seats(t, power.params, values)
    for name, value in list(values.items()):
        if isinstance(value, Person) and not seating.can_come(host, t.table, value):
            raise Refused(words.CANNOT_SEE, name=plain(value.name))
        if isinstance(value, Channel):
            opening.check_channel(await host.server(t.table.guild), value.id, value.parent)
            opening.require_permissions(value.missing, value.id)
            values |= {name: value.id} | ({"parent": value.parent} if value.parent else {})
    return await power.pin(t, values) if power.pin else values


async def _post_in(host: Host, caller: Caller, power: Power, table_id: int, forum: int) -> Channel:
    """Open a post for a table to move to. That can take minutes, so the table is not locked."""
    t = await read_table(host, table_id)
    await require_official(t, caller)
    power.require_status(t)
    opening.check_channel(await host.server(t.table.guild), forum, None)
    return Channel(await threads.open_for(host, t, forum, caller, t.table.language), parent=forum)


async def use_power(
    power: Power,
    host: Host,
    caller: Caller,
    reason: str = "",
    table: str = "",
    stamp: int = 0,
    **values: Any,
) -> Reply:
    table_id, reason = await _find_table(host, caller, power, table), read_reason(reason)
    if not reason and not power.routine:
        raise Refused(words.NO_REASON)
    if power is rebuild and await repair.has_stopped(host, table_id):
        await repair.restart(host, caller, table_id, reason, paused=False)
        return aside(words.DONE())
    if (place := values.get("channel")) and host.chat.is_forum(place.id):
        opening.require_permissions(place.missing, place.id)
        values["channel"] = await _post_in(host, caller, power, table_id, place.id)
    if power is not end:
        return await _use(power, host, caller, table_id, reason, values, stamp)
    # A table can always be ended: by its rules if they work, and without them if not.
    with suppress(Broken):
        stopped = await repair.has_stopped(host, table_id)
        if not stopped or await repair.restart(host, caller, table_id, reason, paused=True):
            return await _use(power, host, caller, table_id, reason, values, stamp)
    await repair.close(host, caller, table_id, reason)
    return aside(words.DONE())


async def _use(
    power: Power, host: Host, caller: Caller, table_id: int, reason: str, values: Values, stamp: int
) -> Reply:
    proposal = None
    try:
        async with edit_table(host, table_id, caller) as t:
            await require_official(t, caller)
            power.require_status(t)
            require_unchanged(t, power, stamp)
            use = await votes.use_by(t, caller.person, reason, caller.interaction)
            values = await _resolve(host, t, power, values)
            voted = votes.needs_consent(use, power, values)
            if power.confirm or voted:
                proposal = await votes.propose(use, power, values)
            else:
                await power.carry_out(use, values)
    except Conflict:
        raise Refused(words.CHANNEL_JUST_TAKEN) from None
    if proposal and power.confirm:
        sure = controls.Confirm(proposal.number, t.table.restored)
        warning, terms = power.confirm(t), power.words.shown(proposal.terms)
        screen = voting.confirmation(t.pack, retold(power.words.about), warning, terms, sure, voted)
        return Reply(screen, t.address)
    if proposal:
        return asked(t, proposal)
    if power.shows:
        return Reply(power.shows(t, values), placing=Placing.ASIDE)
    return sent_to(t, caller, words.DONE()) if "channel" in values else aside(words.DONE())


@on(controls.UsePower)
async def press_power(host: Host, caller: Caller, press: Press[controls.UsePower]) -> Reply:
    power = powers_of(host.titles.values()).get(press.control.name)
    if power is None or not power.routine or any(param.required for param in power.params):
        raise Refused(words.USE_THE_COMMAND)
    table, _, stamp, _ = press.address
    return await use_power(power, host, caller, table=f"{table:x}", stamp=stamp)


async def _suggest(power: Power, param: Param, host: Host, caller: Caller) -> Iterable[Choice]:
    t = await read_table(host, await _find_table(host, caller, power, ""))
    if param.kind is Kind.SEAT:
        records = conduct(scene_of(t)) if t.table.status is Status.OVER else [""] * len(t.names.raw)
        removed = await history.removed_seats(t) if t.started else set()
        seats = [
            (seat.name, ", ".join(filter(None, [remarks(seat.merits, seat.demerits), records[n]])))
            for n, seat in enumerate(t.table.seats)
            if n not in removed and (param is not ANYONE_DUE or n in t.match.due)
        ]
        return [Choice(f"{name} ({said})" if said else name, name) for name, said in seats]
    if power.suggest:
        return await power.suggest(t)
    own = any(verb.name == power.name for verb in t.presenter.rulings)
    return param.suggest(t.view(None)) if param.suggest and own else ()


async def _suggest_tables(host: Host, caller: Caller) -> list[Choice]:
    choices = []
    for table_id in await host.store.open_tables_in(caller.guild or 0):
        t = await read_without_game(host, table_id, await read_row(host, table_id))
        if await is_official(t, caller):
            label = words.LOST_TABLE_CHOICE if t.table.paused.bounce else words.TABLE_CHOICE
            players = ", ".join(map(isolated, t.names.raw))
            choices.append(Choice(label(game=t.presenter.title, players=players), t.table.label))
    return sorted(choices)


@slash_commands
def _commands(titles: Sequence[Title]) -> list[Command]:
    found = []
    for power in powers_of(titles).values():
        why = Param("reason", words.REASON(), required=not power.routine)
        suggesters: dict[str, Suggester] = {
            param.name: partial(_suggest, power, param)
            for param in power.params
            if param.suggest or param.kind is Kind.SEAT or power.suggest
        }
        params = (*power.params, why)
        if power.from_elsewhere:
            params += (Param("table", words.OTHER_TABLE(), required=False),)
            suggesters["table"] = _suggest_tables
        run = partial(use_power, power)
        found.append(
            Command(
                f"minister {power.name}",
                power.words.about,
                run,
                params,
                suggesters,
                takes_stamp=True,
            )
        )
    return found

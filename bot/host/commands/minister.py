"""The /minister commands: finding the table, checking authority and using a power."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from bot.host.commands import base, disputes
from bot.host.commands.base import Channel, Command, Press, PressHandler, Suggester, table_here
from bot.host.commands.opening import check_channel
from bot.host.commands.playing import with_seats
from bot.host.edit_table import Broken, edit_table, read_row, read_table
from bot.host.host import Host
from bot.host.messages import Placing, Reply, aside
from bot.host.minister import repair, votes
from bot.host.minister.authority import has_stake, is_official, read_reason, require_official
from bot.host.minister.powers.catalogue import END, INSPECT, REBUILD, REWIND, powers_of
from bot.host.minister.powers.rulings import turn_starts
from bot.host.minister.powers.seats import answer_invitation
from bot.host.minister.powers.use import Power, Use, Values, carry_out
from bot.host.people import Caller, Person
from bot.host.tables import results
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.recovery import salvage
from bot.host.title import Title
from bot.store.writer import Conflict
from render.screen import Screen
from render.verbs import Choice, Kind, Param, Refused


async def _find_table(host: Host, caller: Caller, power: Power, label: str) -> int:
    if label:
        return base.read_label(label)
    with suppress(Refused):
        return await table_here(host, caller, power.statuses)
    return await table_here(host, caller)


async def _resolve(s: LoadedTable, power: Power, values: Values) -> Values:
    values = with_seats(s, power.params, values)
    for name, value in values.items():
        if isinstance(value, Channel):
            check_channel(await s.host.server(s.table.guild), value.id, value.parent)
            base.require_permissions(value.missing, f"in <#{value.id}>")
            values[name] = value.id
    return await power.pin(s, values) if power.pin else values


async def use_power(
    power: Power, host: Host, caller: Caller, reason: str = "", table: str = "", **values: Any
) -> Reply:
    table_id, reason = await _find_table(host, caller, power, table), read_reason(reason)
    if not reason and not power.alone:
        raise Refused("Give a `reason` in words. The table will see it.")
    if power is REBUILD and await repair.has_stopped(host, table_id):
        await repair.restart(host, caller, table_id, reason, paused=False)
        return aside(votes.DONE)
    if power is not END:
        return await _use(power, host, caller, table_id, reason, values)
    # A table can always be ended: by its rules if they work, and without them if not.
    with suppress(Broken):
        stopped = await repair.has_stopped(host, table_id)
        if not stopped or await repair.restart(host, caller, table_id, reason, paused=True):
            return await _use(power, host, caller, table_id, reason, values)
    await repair.close(host, caller, table_id, reason)
    return aside(votes.DONE)


async def _use(
    power: Power, host: Host, caller: Caller, table_id: int, reason: str, values: Values
) -> Reply:
    try:
        async with edit_table(host, table_id, caller) as s:
            await require_official(s, caller)
            power.require_status(s)
            if power is INSPECT and has_stake(s.table, caller.user):
                raise Refused("You have played in this game, so you may never see another hand.")
            use = Use(s, Person(caller.user, caller.person.name), reason)
            values = await _resolve(s, power, values)
            if power.confirm or votes.needs_consent(s, power, caller.user):
                return await votes.propose(use, power, values)
            shown = await carry_out(use, power, values)
    except Conflict:
        raise Refused("A game has just opened in that channel. Pick another.") from None
    return Reply(shown or Screen(votes.DONE), placing=Placing.ASIDE)


async def press_power(host: Host, caller: Caller, press: Press) -> Reply:
    power = powers_of(host.titles.values()).get(press.argument)
    if power is None or not power.alone or any(param.required for param in power.params):
        raise Refused("Use `/minister` for that.")
    return await use_power(power, host, caller, table=f"{press.address.table:x}")


async def _suggest(power: Power, param: Param, host: Host, caller: Caller) -> Iterable[Choice]:
    s = await read_table(host, await _find_table(host, caller, power, ""))
    if param.kind is Kind.SEAT:
        seats = [(seat.name, results.conduct(seat)) for seat in s.table.seats]
        return [Choice(f"{name} ({said})" if said else name, name) for name, said in seats]
    if power is REWIND:
        return await turn_starts(s)
    own = any(verb.name == power.name for verb in s.presenter.rulings)
    return param.suggest(s.view(None)) if param.suggest and own else ()


async def _suggest_tables(host: Host, caller: Caller) -> list[Choice]:
    choices = []
    for table_id in await host.store.open_tables_in(caller.guild or 0):
        s = await salvage(host, table_id, await read_row(host, table_id, None), None)
        if await is_official(host, s.table, caller):
            trouble = "Lost its channel: " if s.table.trouble else ""
            label = f"{trouble}{s.presenter.title} with {', '.join(s.names.raw)}"
            choices.append(Choice(label, s.table.label))
    return sorted(choices)


def commands(titles: Iterable[Title]) -> list[Command]:
    found = []
    for power in powers_of(titles).values():
        why = Param("reason", "Why. The table sees it", required=not power.alone)
        suggesters: dict[str, Suggester] = {
            param.name: partial(_suggest, power, param)
            for param in power.params
            if param.suggest or param.kind is Kind.SEAT or power is REWIND
        }
        params = (*power.params, why)
        if power.from_elsewhere:
            params += (Param("table", "A table in another channel", required=False),)
            suggesters["table"] = _suggest_tables
        run = partial(use_power, power)
        found.append(Command(f"minister {power.name}", power.description, run, params, suggesters))
    return [*found, disputes.COMMAND]


PRESSES: dict[str, PressHandler] = {
    **votes.PRESSES,
    "seat": answer_invitation,
    "power": press_power,
    "dispute": disputes.press_dispute,
}

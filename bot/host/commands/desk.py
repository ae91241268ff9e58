"""The Minister's desk."""

from contextlib import suppress

from bot.host.commands.base import Command, Press, Presses, table_here
from bot.host.edit_table import Broken, read_table
from bot.host.host import Host
from bot.host.messages import Address, Reply
from bot.host.minister.authority import is_official, require_official
from bot.host.minister.powers.catalogue import INSPECT, powers_of
from bot.host.people import Caller
from bot.host.screens.scene import ballots, scene_of
from bot.host.tables.decrees import open_decrees
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.stakes import has_stake
from bot.host.tables.table import Status
from render.host import controls
from render.host import desk as words
from render.host.notices.decrees import offer
from render.host.result import headline
from render.host.scene import Pause
from render.screen import Screen
from render.verbs import Refused


def _report(t: LoadedTable, n: int) -> words.SeatReport:
    seat = t.table.seats[n]
    away = t.prefs_of(seat.user).away_at(t.now)
    return words.SeatReport(
        due_since=seat.wait.began if seat.wait else None,
        computer=seat.user is None,
        on_autopilot=t.is_absent(n),
        away_until=away.until if away else None,
        misses=seat.misses,
        remarks=(seat.merits, seat.demerits),
    )


def _this_table(t: LoadedTable, user: int) -> Screen:
    seats = [_report(t, n) for n in range(len(t.table.seats))]
    over, scene, staked = t.table.status is Status.OVER, scene_of(t), has_stake(t.table, user)
    ending = headline(t.names, t.match.winners, bool(t.match.verdict)) if over else ""
    pauses = t.table.pauses
    idle = [INSPECT.name] * staked + ["answer"] * (Pause.DISPUTE not in pauses)
    idle += ["pause"] * (Pause.MINISTER in pauses) + ["resume"] * (not pauses)
    powers = [
        (power.name, power.description)
        for power in powers_of([t.title]).values()
        if t.table.status in power.statuses and power.name not in idle
    ]
    dealt = () if staked else open_decrees(t)
    decrees = offer(scene, dealt) if dealt else None
    return words.this_table(scene, seats, ballots(t, t.table.votes), ending, powers, decrees)


async def _across_the_server(host: Host, caller: Caller, moderates: bool) -> list[str]:
    found = []
    for table_id in await host.store.open_tables_in(caller.guild or 0):
        try:
            t = await read_table(host, table_id)
        except Broken:
            if moderates:
                found.append((0.0, words.stopped_line(f"{table_id:x}")))
            continue
        if await is_official(t, caller):
            waits = (seat.wait.began for seat in t.table.seats if seat.wait)
            since = min(waits, default=0.0) if t.started else t.now
            found.append((since, words.table_line(scene_of(t), since)))
    return [line for _, line in sorted(found)]


async def desk(host: Host, caller: Caller) -> Reply:
    table_id = 0
    with suppress(Refused):
        table_id = await table_here(host, caller, guided=False)
    return await desk_at(host, caller, table_id)


async def press_desk(host: Host, caller: Caller, press: Press[controls.Desk]) -> Reply:
    return await desk_at(host, caller, press.address.table)


async def desk_at(host: Host, caller: Caller, table_id: int) -> Reply:
    here, address = Screen(), Address()
    with suppress(Refused):
        t = await read_table(host, table_id)
        await require_official(t, caller)
        here, address = _this_table(t, caller.user), t.address
    moderates = (await host.server(caller.guild)).moderates(caller.person)
    others = await _across_the_server(host, caller, moderates)
    if not (others or here.notes or moderates):
        raise Refused(words.NOT_YOURS())
    return Reply(words.desk_screen(here, others), address)


COMMANDS = [Command("minister desk", words.DESK(), desk)]
PRESSES: Presses = {controls.Desk: press_desk}

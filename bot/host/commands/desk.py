"""The Minister's desk."""

from contextlib import suppress

from bot.host.commands.base import Press, on, slash, table_here
from bot.host.host import Host
from bot.host.messages import Address, Reply
from bot.host.minister.authority import is_official, require_official
from bot.host.minister.powers.catalogue import powers_of
from bot.host.minister.stamps import stamp_of
from bot.host.minister.votes import use_by
from bot.host.people.person import Caller, Person
from bot.host.screens.briefing import briefing_for, record_for
from bot.host.screens.scene import scene_of
from bot.host.screens.telling import ballots
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from bot.host.tables.transaction import Broken, read_table
from render.host import controls
from render.host.minister import desk as words
from render.host.tables.result import headline
from render.screen import Screen
from render.verbs import Refused


def _report(t: LoadedTable, n: int, removed: bool) -> words.SeatReport:
    seat, away = t.table.seats[n], t.away(n)
    offered = next((i for i in t.table.invitations if i.seat == n), None)
    return words.SeatReport(
        due_since=seat.wait.began if seat.wait else None,
        removed=removed,
        computer=seat.user is None,
        on_autopilot=t.is_absent(n),
        away_until=away.until if away else None,
        misses=seat.misses,
        remarks=(seat.merits, seat.demerits),
        offered=(offered.name, offered.expires) if offered else None,
    )


async def _this_table(t: LoadedTable, person: Person) -> Screen:
    removed = await history.removed_seats(t) if t.started else set()
    seats = [_report(t, n, n in removed) for n in range(len(t.table.seats))]
    over, scene, use = t.table.status is Status.OVER, scene_of(t), await use_by(t, person)
    ending = headline(t.names, t.match.winners, bool(t.match.verdict)) if over else ""
    powers = {
        power.name: power.words.about
        for power in powers_of([t.title]).values()
        if t.table.status in power.statuses and (power.offered is None or power.offered(use))
    }
    papers = await briefing_for(t, person.user) or await record_for(t, person.user)
    votes = ballots(t, t.table.votes, person.user)
    return words.this_table(scene, seats, votes, ending, powers, papers)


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


@slash("minister desk", words.DESK)
async def desk(host: Host, caller: Caller) -> Reply:
    table_id = 0
    with suppress(Refused):
        table_id = await table_here(host, caller, guided=False)
    return await desk_at(host, caller, table_id)


@on(controls.Desk)
async def press_desk(host: Host, caller: Caller, press: Press[controls.Desk]) -> Reply:
    return await desk_at(host, caller, press.address.table)


async def desk_at(host: Host, caller: Caller, table_id: int) -> Reply:
    here, address = Screen(), Address()
    with suppress(Refused):
        t = await read_table(host, table_id)
        await require_official(t, caller)
        here, address = await _this_table(t, caller.person), Address(table_id, prompt=stamp_of(t))
    moderates = (await host.server(caller.guild)).moderates(caller.person)
    others = await _across_the_server(host, caller, moderates)
    if not (others or here.notes or moderates):
        raise Refused(words.NOT_YOURS)
    return Reply(words.desk_screen(here, others), address)

"""The list of a person's tables and of open lobbies, their notices, and taking a seat back."""

from contextlib import suppress

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import DAY
from bot.host.commands.base import Press, on, own_seat, read_label, slash
from bot.host.commands.playing import open_panel
from bot.host.commands.prefs import LONGEST_AUTOPILOT, absence_of
from bot.host.host import Host
from bot.host.lobbies import finding, held_seats, seating, turn_times
from bot.host.messages import Address, Placing, Reply
from bot.host.people.person import Caller
from bot.host.people.presence import as_member
from bot.host.screens.scene import scene_of
from bot.host.screens.telling import said
from bot.host.tables import pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Pause
from bot.host.tables.table import Status
from bot.host.tables.transaction import Broken, edit_table, read_table
from bot.host.tables.waiting import urgency, waiting_for
from engine.notes import Noted
from render.host import buttons, controls
from render.host.people import games as words
from render.host.people.games import Listed, Situation
from render.host.tables.review import Finished, review_menu
from render.verbs import Refused

ENDED_LISTED = 10
JUST_ENDED = DAY
NOTICES_SHOWN = 8


async def _tables_of(host: Host, user: int) -> tuple[list[LoadedTable], list[int]]:
    """Return the open and lately ended tables that name somebody, and those that have stopped."""
    ended = await host.store.ended_tables_of(user, host.clock.now() - LONGEST_AUTOPILOT)
    found, stopped = [], []
    for table_id in [*await host.store.open_tables_naming(user), *ended[:ENDED_LISTED]]:
        try:
            found.append(await read_table(host, table_id))
        except Broken:
            stopped.append(table_id)
    return found, stopped


def _standing(t: LoadedTable, user: int) -> Situation | None:
    """Say how a table stands for somebody, or return None to leave it off their list."""
    table, n = t.table, t.table.seat_of(user)
    if table.status is Status.LOBBY and held_seats.held_for(table, user):
        return Situation.INVITED if n is None else Situation.CONFIRM
    if table.status is Status.PLAYING and held_seats.held_for(table, user):
        return Situation.SEAT_OFFERED
    if n is None and not table.is_minister(user):
        return None
    if table.status is Status.OVER:
        unseen = n is not None and table.seats[n].seen < t.match.length
        recent = not table.terms.guided and t.now - (table.ending.at or 0) < JUST_ENDED
        return Situation.OVER if unseen or recent else None
    if t.started and not table.pauses and n in t.match.due:
        return Situation.YOUR_TURN
    if t.started and not table.pauses and n in t.game.asked(t.match.state):
        return Situation.ASKED
    if n is not None and any(user != v.by.user and user not in v.votes for v in table.votes):
        return Situation.VOTE
    if not t.started:
        ready = seating.is_ready(t) and table.starter == user
        return Situation.START if ready else Situation.LOBBY
    if table.ministry.decrees and table.is_minister(user):
        return Situation.DECREE
    if Pause.CHANNEL in table.pauses:
        return Situation.MEND
    if n is not None and Pause.ABSENT in table.pauses:
        return Situation.TAKE_SEAT_BACK
    if Pause.DISPUTE in table.pauses and table.is_minister(user):
        return Situation.RULE
    if table.pauses:
        return Situation.PAUSED
    return Situation.AUTOPILOT if n is not None and t.is_absent(n) else Situation.WAITING


@on(controls.Games)
async def list_games(host: Host, caller: Caller, press: Press[controls.Games]) -> Reply:
    user, listed = caller.user, []
    tables, stopped = await _tables_of(host, user)
    for t in sorted(tables, key=lambda t: urgency(t.table, user)):
        if (standing := _standing(t, user)) is not None:
            n = t.table.seat_of(user)
            deadline = None if n is None else turn_clocks.deadline(t.table.seats[n])
            has_panel = n is not None or (t.started and t.table.is_minister(user))
            winners = t.match.winners if standing is Situation.OVER else ()
            server = host.chat.server_name(t.table.guild or 0)
            listed.append(
                Listed(scene_of(t), standing, t.table.label, has_panel, deadline, winners, server)
            )
    listed.sort(key=lambda table: table.standing.value)
    own = {table.label for table in listed}
    listed += [
        Listed(
            scene_of(t),
            Situation.OPEN,
            t.table.label,
            room=seating.room(t),
            pace=await turn_times.pace(t),
        )
        for t in await finding.open_lobbies(host, caller)
        if t.table.label not in own and finding.has_room_for(t, user)
    ]
    has_notices = any(kept.user == user for t in tables for kept in t.table.told.kept)
    own_stopped = set(stopped) & set(await host.store.open_tables_of(user))
    absence, page = await absence_of(host, user), press.control.page
    screen = words.games_screen(listed, page, len(own_stopped), has_notices, absence)
    finished = (
        Finished(t.table.label, t.table.name or t.presenter.title, t.table.ending.at, t.names.raw)
        for t in tables
        if t.table.status is Status.OVER and t.table.ending.at
    )
    screen.rows += review_menu(finished, (await host.prefs(user)).zone)
    return Reply(screen)


@slash("games", words.GAMES)
async def games(host: Host, caller: Caller) -> Reply:
    return await list_games(host, caller, Press(Address(), controls.Games()))


@on(controls.Notices)
async def notices(host: Host, caller: Caller, press: Press[controls.Notices]) -> Reply:
    """List what somebody was told at one table, or with no table at all of theirs."""
    if press.address.table:
        tables = [await read_table(host, press.address.table)]
    else:
        tables, _ = await _tables_of(host, caller.user)
    own = [(kept, t) for t in tables for kept in t.table.told.kept if kept.user == caller.user]
    own.sort(key=lambda pair: pair[0].at)
    told = []
    for kept, t in reversed(own[-NOTICES_SHOWN:]):
        told.append((kept.at, t.table.channel, (await said(t, kept.notice, scene_of(t))).words))
    back = [buttons.back()] if press.address.table else []
    return Reply(words.notices_screen(told, back), press.address)


@on(controls.Open)
async def open_listed(host: Host, caller: Caller, press: Press[controls.Open]) -> Reply:
    table_id = read_label(press.control.table)
    caller = await as_member(host, caller, table_id)
    return await open_panel(host, caller, Press(Address(table_id), controls.Hand()))


@on(controls.NextTable)
async def next_table(host: Host, caller: Caller, press: Press[controls.NextTable]) -> Reply:
    for table in await waiting_for(host, caller.user):
        with suppress(Refused):  # they have left its server, or it has stopped
            return await open_listed(host, caller, Press(Address(), controls.Open(table.label)))
    return Reply(words.all_done())


@on(controls.TakeBack)
async def take_back(host: Host, caller: Caller, press: Press[controls.TakeBack]) -> Reply:
    async with edit_table(host, press.address.table, caller) as t:
        n = own_seat(t, caller)
        t.require_playing()
        seat = t.table.seats[n]
        if t.is_absent(n):
            t.note(Noted.BACK, n)
        seat.autopilot, seat.misses, seat.covered_round = False, 0, None
        if t.is_absent(n):
            seat.back_from = t.away(n)
    return await open_panel(host, caller, press)


@on(controls.Retry)
async def retry(host: Host, caller: Caller, press: Press[controls.Retry]) -> Reply:
    async with edit_table(host, press.address.table, caller) as t:
        if not t.table.is_minister(caller.user):
            own_seat(t, caller)
        pauses.lift(t, Pause.CHANNEL)
    return Reply(words.trying(scene_of(t)), placing=Placing.ASIDE)

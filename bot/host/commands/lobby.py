"""The controls of a lobby's post, and their twins in pings, which must have the post redrawn."""

from bot.host.commands.base import Press, on
from bot.host.commands.lobby_settings import as_opener
from bot.host.host import Host
from bot.host.lobbies import held_seats, seating
from bot.host.lobbies.lapses import LOBBY_LIFE
from bot.host.messages import Placing, Reply, aside
from bot.host.notices.kinds.seats import Lobby, LobbyChanged
from bot.host.people.person import Caller
from bot.host.screens.directions import has_started, sent_to
from bot.host.screens.lobby import lobby_for_all
from bot.host.tables import seats
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.transaction import edit_table
from render.host import controls
from render.host.layout import channel_link
from render.host.lobbies import lobby as words
from render.host.lobbies import lobby_controls
from render.verbs import Refused
from render.wording import duration


@on(controls.Join)
async def join(host: Host, caller: Caller, press: Press[controls.Join]) -> Reply:
    async with edit_table(host, press.address.table, caller) as t:
        await seating.join(t, caller)
    return await lobby_for_all(t)


@on(controls.Part)
async def part(host: Host, caller: Caller, press: Press[controls.Part]) -> Reply:
    async with edit_table(host, press.address.table, caller) as t:
        await _give_up(t, caller)
    return await lobby_for_all(t)


async def _give_up(t: LoadedTable, caller: Caller) -> None:
    table = seating.keep_open(t)
    if held := held_seats.held_for(table, caller.user):
        await held_seats.decline(t, held)
    elif table.seat_of(caller.user) is None:
        raise Refused(words.NOT_SEATED)
    else:
        await seats.depart(t, caller.user)


@on(lobby_controls.GiveUpSeat)
async def give_up(host: Host, caller: Caller, press: Press[lobby_controls.GiveUpSeat]) -> Reply:
    async with edit_table(host, press.address.table, caller) as t:
        if not held_seats.held_for(seating.keep_open(t), caller.user):
            raise Refused(words.NOT_ASKED)
        await _give_up(t, caller)
        t.tell(LobbyChanged())
    return aside(words.GIVEN_UP())


@on(controls.Computer)
async def computer(host: Host, caller: Caller, press: Press[controls.Computer]) -> Reply:
    async with as_opener(host, caller, press.address.table) as t:
        seating.change_computers(t, press.control.level)
        await seating.start_if_full(t, caller)
    return await lobby_for_all(t)


@on(controls.Start)
async def start(host: Host, caller: Caller, press: Press[controls.Start]) -> Reply:
    async with as_opener(host, caller, press.address.table) as t:
        await seating.start_by_hand(t, caller)
    return await lobby_for_all(t)


@on(lobby_controls.StartLobby)
async def start_from_afar(
    host: Host, caller: Caller, press: Press[lobby_controls.StartLobby]
) -> Reply:
    async with as_opener(host, caller, press.address.table) as t:
        await seating.start_by_hand(t, caller)
        t.tell(LobbyChanged())
    if t.started:
        return has_started(t, caller, Placing.ASIDE)
    return sent_to(t, caller, words.STARTS_WHEN_CONFIRMED())


@on(controls.Keep)
async def keep(host: Host, caller: Caller, press: Press[controls.Keep]) -> Reply:
    async with edit_table(host, press.address.table, caller) as t:
        seating.keep_open(t)
        if not held_seats.held_for(t.table, caller.user):
            held_seats.is_here(t, caller.user)
    return sent_to(t, caller, words.KEPT_OPEN(time=duration(LOBBY_LIFE)))


@on(controls.Repost)
async def repost(host: Host, caller: Caller, press: Press[controls.Repost]) -> Reply:
    async with edit_table(host, press.address.table, caller) as t:
        seating.keep_open(t)
        t.tell(Lobby())
    return sent_to(
        t, caller, words.REPOSTED(channel=channel_link(t.table.channel)), Placing.PRIVATE
    )

"""From the end of the guided game to a table with people, wherever it was played."""

from contextlib import suppress
from dataclasses import replace

from bot.host.commands.base import Press, on
from bot.host.commands.finding import find_a_seat
from bot.host.commands.new_tables import new
from bot.host.host import Host
from bot.host.lobbies import finding, seating, turn_times
from bot.host.messages import Placing, Reply, Unreachable, aside
from bot.host.notices.kinds.seats import Lobby
from bot.host.people.person import Caller
from bot.host.screens.scene import scene_of
from bot.host.tables.table import OPEN
from bot.host.tables.transaction import edit_table, read_table
from bot.host.title import Title
from render.host import controls
from render.host.layout import channel_link
from render.host.lobbies import real_table as words
from render.host.lobbies.lobby import NOT_OFFERED, OPEN_IN
from render.verbs import Refused

SERVERS_ASKED = 5
"""Each costs a request, since the chat does not list somebody's servers."""
TABLES_RECALLED = 20


@on(controls.NewTable)
async def after_guided(host: Host, caller: Caller, press: Press[controls.NewTable]) -> Reply:
    if (title := host.titles.get(press.control.game)) is None:
        raise Refused(NOT_OFFERED)
    if caller.guild is None:
        return await _elsewhere(host, caller, title, words.BY_DM())
    try:
        if await host.store.latest_table(caller.channel, OPEN):
            return await find_a_seat(host, caller, title)
        return await _open_here(host, caller, title)
    except Refused as why:
        return await _elsewhere(host, caller, title, str(why))


async def _open_here(host: Host, caller: Caller, title: Title) -> Reply:
    """A lobby cannot take the place of the private message that was pressed, so it is posted."""
    opened = await new(title, host, caller)
    if not opened.keep_as:
        return opened._replace(placing=Placing.ASIDE)
    async with edit_table(host, opened.address.table) as t:
        t.tell(Lobby())
    return aside(OPEN_IN(game=title.presenter.title, channel=channel_link(caller.channel)))


async def _elsewhere(host: Host, caller: Caller, title: Title, why: str) -> Reply:
    """Offer the lobbies that they can join, and the way to where tables open."""
    played_in = await _played_in(host, caller.user)
    members = [caller] if caller.guild else await _memberships(host, caller, [*played_in])
    found, places = [], []
    for member in members:
        guild = member.guild or 0
        server, name = await host.server(guild), host.chat.server_name(guild)
        found += [
            (t, name)
            for t in await finding.open_lobbies(host, member)
            if finding.takes_strangers(t, server) and finding.has_room_for(t, caller.user)
        ]
        channels = (
            channel
            for channel in server.channels or played_in.get(guild, ())
            if channel != caller.channel and host.chat.can_see(guild, channel, member.person)
        )
        if (channel := next(channels, None)) or not caller.guild:
            places.append(words.Place(name, guild, channel))
    found.sort(key=lambda each: each[0].title is not title)
    lobbies = [
        words.Offer(
            scene_of(t).whereabouts,
            "" if caller.guild else name,
            t.table.label,
            seating.free_seats(t),
            await turn_times.pace(t),
        )
        for t, name in found[: words.LOBBIES_SHOWN]
    ]
    if caller.guild:
        screen = words.in_this_server(why, title.name, lobbies, places)
    else:
        screen = words.in_a_server(why, title.name, lobbies, places, host.chat.invite_link())
    return Reply(screen, placing=Placing.ASIDE)


async def _played_in(host: Host, user: int) -> dict[int, list[int]]:
    """Return the channels of somebody's tables, by server."""
    channels: dict[int, list[int]] = {}
    for table_id in (await host.store.all_tables_of(user))[:TABLES_RECALLED]:
        with suppress(Refused):  # it has stopped
            table = (await read_table(host, table_id)).table
            if table.guild and table.channel:
                channels.setdefault(table.guild, []).append(table.thread.parent or table.channel)
    return channels


async def _memberships(host: Host, caller: Caller, likely: list[int]) -> list[Caller]:
    """Return somebody as each server knows them. A bot with few servers can ask them all."""
    every = await host.store.servers_not_marked_for_erasure()
    members = []
    for guild in every if len(every) <= SERVERS_ASKED else likely[:SERVERS_ASKED]:
        with suppress(Unreachable):
            if person := await host.chat.member(guild, caller.user):
                members.append(replace(caller, person=person, guild=guild))
    return members

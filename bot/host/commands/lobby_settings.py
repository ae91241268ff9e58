"""What a lobby's opener can change: its options, its pace, its players and its name."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from msgspec.structs import replace

from bot.host.commands.base import Press, on, read_here, slash, table_here
from bot.host.host import Host
from bot.host.lobbies import finding, held_seats, opening, presets, seating, turn_times
from bot.host.messages import Placing, Reply, Unreachable, aside
from bot.host.notices.kinds.seats import LobbyChanged
from bot.host.people.person import Caller, Person
from bot.host.screens.directions import has_started
from bot.host.screens.lobby import facts_of
from bot.host.screens.scene import scene_of
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from bot.host.tables.transaction import edit_table, read_table
from render.escaping import plain, tidy
from render.fitting import length
from render.host.lobbies import lobby as lobby_words
from render.host.lobbies import lobby_controls as controls
from render.host.lobbies import settings as words
from render.host.lobbies.lobby_controls import Page
from render.host.refusals import DEAD_BUTTON
from render.language import language_for
from render.screen import Screen
from render.verbs import Param, Refused

NAME_LENGTH = 50


@asynccontextmanager
async def as_opener(host: Host, caller: Caller, table_id: int) -> AsyncIterator[LoadedTable]:
    async with edit_table(host, table_id, caller) as t:
        await seating.require_opener(host, seating.keep_open(t), caller)
        yield t


@asynccontextmanager
async def changing(host: Host, caller: Caller, table_id: int) -> AsyncIterator[LoadedTable]:
    """Change a lobby from its settings, and have the channel's copy redrawn."""
    async with as_opener(host, caller, table_id) as t:
        yield t
        if t.table.status is Status.LOBBY:
            await seating.start_if_full(t, caller)
        t.tell(LobbyChanged())


async def page_of(host: Host, caller: Caller, t: LoadedTable, page: Page = Page.MAIN) -> Reply:
    table = t.table
    if t.started:
        return has_started(t, caller, Placing.PRIVATE)
    if table.status is not Status.LOBBY:
        return Reply(Screen(lobby_words.CLOSED()))
    if page is Page.OPTIONS:
        screen = words.options_page(t.presenter, t.options, seating.has_suggestions(table))
        return Reply(screen, t.address)
    scene, facts = scene_of(t), await facts_of(t)
    if page is Page.MAIN:
        return Reply(words.main_page(scene, facts, table.language), t.address)
    names, present = table.known_names(), [*table.people, *(i.user for i in table.invitations)]
    others = {user: names[user] for user in present if user != caller.user}
    role = (await host.server(table.guild)).players_role
    can_call = bool(role) and not table.lobby.players_called and seating.free_seats(t) > 0
    return Reply(
        words.players_page(scene, facts, t.game.seats(t.pack), others, can_call), t.address
    )


@on(controls.LobbySettings)
async def show(host: Host, caller: Caller, press: Press[controls.LobbySettings]) -> Reply:
    t = await read_table(host, press.address.table)
    await seating.require_opener(host, t.table, caller)
    return await page_of(host, caller, t, press.control.page)


def _set_options(t: LoadedTable, values: Mapping[str, Any]) -> None:
    t.table.setup = replace(t.table.setup, options=opening.game_options(t.title, t.pack, values))


@on(controls.LobbyPreset)
async def use_preset(host: Host, caller: Caller, press: Press[controls.LobbyPreset]) -> Reply:
    async with changing(host, caller, press.address.table) as t:
        named = {preset.name: preset for preset in t.presenter.presets}
        if (preset := named.get(press.control.name)) is None:
            raise Refused(DEAD_BUTTON)
        await presets.use(host, t, preset)
    return await page_of(host, caller, t)


@on(controls.LobbyPace)
async def set_pace(host: Host, caller: Caller, press: Press[controls.LobbyPace]) -> Reply:
    async with changing(host, caller, press.address.table) as t:
        if press.control.pace not in turn_times.PACES:
            raise Refused(DEAD_BUTTON)
        opening.set_pace(t.table.terms, {"pace": press.control.pace})
        turn_times.set_overlap(t)
    return await page_of(host, caller, t)


@on(controls.LobbyLanguage)
async def set_language(host: Host, caller: Caller, press: Press[controls.LobbyLanguage]) -> Reply:
    async with changing(host, caller, press.address.table) as t:
        t.table.language = language_for(press.control.language)
    return await page_of(host, caller, t)


@on(controls.LobbyOption)
async def switch(host: Host, caller: Caller, press: Press[controls.LobbyOption]) -> Reply:
    name, on = press.control.name, bool(press.control.on)
    async with changing(host, caller, press.address.table) as t:
        if name == words.SUGGESTIONS:
            opening.set_suggestions(t.table.terms, on)
        elif name in (param.name for param in words.flags_of(t.presenter)):
            _set_options(t, t.table.setup.options | {name: on})
        else:
            raise Refused(DEAD_BUTTON)
        if name == t.game.overlap_option:
            turn_times.set_overlap(t, on)
    return await page_of(host, caller, t, Page.OPTIONS)


@on(controls.LobbySeats)
async def set_seats(host: Host, caller: Caller, press: Press[controls.LobbySeats]) -> Reply:
    async with changing(host, caller, press.address.table) as t:
        table = t.table
        if seats := press.control.seats:
            opening.check_seats(t.title, t.pack, {"seats": seats}, people=0)
        else:
            table.invitations = held_seats.invited(table)  # nobody need confirm any more
        table.terms.seats = seats or None
        if seating.free_seats(t) < 0:
            raise Refused(words.TOO_FEW_SEATS)
    return await page_of(host, caller, t, Page.PLAYERS)


@on(controls.LobbyComputer)
async def computer(host: Host, caller: Caller, press: Press[controls.LobbyComputer]) -> Reply:
    async with changing(host, caller, press.address.table) as t:
        seating.change_computers(t, press.control.level)
    return await page_of(host, caller, t, Page.PLAYERS)


async def _members(host: Host, guild: int, ids: str) -> list[Person]:
    try:
        found = [await host.chat.member(guild, int(n)) for n in ids.split() if n.isdecimal()]
    except Unreachable:
        raise Refused(words.TRY_AGAIN) from None
    if not found or None in found:
        raise Refused(words.PICK_PEOPLE)
    return [*filter(None, found)]


@on(controls.LobbyInvite)
async def invite(host: Host, caller: Caller, press: Press[controls.LobbyInvite]) -> Reply:
    guild = caller.guild or 0
    guests = await _members(host, guild, press.control.users)
    async with changing(host, caller, press.address.table) as t:
        for guest in guests:
            if not seating.can_come(host, t.table, guest):
                raise Refused(words.CANNOT_SEE, name=plain(guest.name))
            await seating.invite(t, guest, caller.person)
    return await page_of(host, caller, t, Page.PLAYERS)


@on(controls.LobbyRemove)
async def remove(host: Host, caller: Caller, press: Press[controls.LobbyRemove]) -> Reply:
    user = press.control.user
    async with changing(host, caller, press.address.table) as t:
        presides = user == t.table.opener or t.table.is_minister(user)
        if presides and not (await host.server(t.table.guild)).moderates(caller.person):
            raise Refused(words.ONLY_A_MODERATOR_REMOVES)
        await seating.remove_person(t, user, caller.person)
    return await page_of(host, caller, t, Page.PLAYERS)


@on(controls.CallPlayers)
async def call_players(host: Host, caller: Caller, press: Press[controls.CallPlayers]) -> Reply:
    async with host.lock(caller.guild or 0), changing(host, caller, press.address.table) as t:
        finding.call_players(host, t, await host.server(t.table.guild), await turn_times.pace(t))
    return await page_of(host, caller, t, Page.PLAYERS)


async def _present_name(host: Host, caller: Caller) -> dict[str, str]:
    return {"name": (await read_here(host, caller)).table.name}


@slash("lobby name", words.NAME_COMMAND, Param("name", words.NAME()), present=_present_name)
async def set_name(host: Host, caller: Caller, name: str) -> Reply:
    if not 0 < length(name := tidy(name)) <= NAME_LENGTH:
        raise Refused(words.BAD_NAME, most=NAME_LENGTH)
    async with changing(host, caller, await table_here(host, caller)) as t:
        before, t.table.name = t.table.name, name
    if name != before and t.table.thread.own and t.table.channel:
        host.tasks.spawn(host.chat.rename_thread(t.table.channel, name))
    return aside(words.NAMED(name=plain(name)))

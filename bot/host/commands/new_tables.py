"""Opening a table: by /new, as a rematch, or as a guided game."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.host.clocks.clock import DAY, MINUTE
from bot.host.commands.base import Command, Press, on, slash_commands
from bot.host.commands.finding import seated
from bot.host.host import Host
from bot.host.lobbies import opening, seating, threads, turn_times
from bot.host.messages import Placing, Reply
from bot.host.notices.kinds.seats import Lobby, LobbyChanged, RematchOpen
from bot.host.people.person import Caller
from bot.host.screens.directions import sent_to
from bot.host.screens.lobby import lobby_for_all
from bot.host.screens.panel import panel_for
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Terms
from bot.host.tables.stakes import has_stake
from bot.host.tables.table import Status
from bot.host.tables.transaction import edit_table, read_table
from bot.host.title import Title
from config.pack_loader import STANDARD
from engine.game import LEVELS
from render.host import controls
from render.host.layout import channel_link
from render.host.lobbies import lobby as words
from render.host.tables.panel import ONLY_YOURS
from render.language import speaking, spoken
from render.verbs import Choice, Kind, Param, Refused

TABLE_OPTIONS = (
    Param("seats", words.SEATS(), Kind.NUMBER, False, least=2, most=8),
    Param("computers", words.COMPUTERS(), Kind.NUMBER, False, most=8),
    Param("level", words.LEVEL(), required=False, choices=LEVELS),
    Param("turn_time", words.TURN_TIME(), Kind.DURATION, False, least=MINUTE, most=14 * DAY),
    Param("pace", words.PACE(), required=False, choices=tuple(turn_times.PACES)),
    Param("suggestions", words.SUGGESTIONS(), Kind.FLAG, False),
    Param("thread", words.THREAD(), Kind.FLAG, False),
    Param("pack", words.PACK(), required=False),
)
PLAY = Param("play", words.PLAY(), Kind.FLAG, False)


async def new(title: Title, host: Host, caller: Caller, play: bool = True, **given: Any) -> Reply:
    server = await host.server(caller.guild)
    values: dict[str, Any] = dict(server.defaults.get(title.name, {}))
    if "pace" in given or "turn_time" in given:
        values = {name: v for name, v in values.items() if name not in ("pace", "turn_time")}
    if caller.parent is not None:
        values.pop("thread", None)
    values |= given
    thread = bool(values.get("thread"))
    if thread and threads.in_plain_thread(host, caller):
        raise Refused(words.THREAD_IN_THREAD)
    await opening.check_room(host, caller, server, thread)
    if not play and not server.moderates(caller.person):
        raise Refused(words.MUST_PLAY)
    t = await opening.draft(host, caller, title, values, play)
    if thread:
        await opening.move_to_thread(host, t, caller)
    # A game that starts at once posts its lobby first, so the commitment precedes the dice.
    posted = thread or len(t.table.seats) == t.table.terms.seats
    if posted:
        t.tell(Lobby())
    await opening.open_table(host, t, caller)
    if not posted:
        return await lobby_for_all(t)
    with speaking(t.table.language if thread else spoken()):
        where = words.OPEN_IN(game=title.presenter.title, channel=channel_link(t.table.channel))
        return sent_to(t, caller, where, Placing.PUBLIC if thread else Placing.ASIDE)


@on(controls.Rematch)
async def rematch(host: Host, caller: Caller, press: Press[controls.Rematch]) -> Reply:
    """The first press opens it, and the others join it."""
    old = await read_table(host, press.address.table)
    was, server = old.table, await host.server(old.table.guild)
    guild, channel = was.guild or 0, was.channel or 0
    if (presser := caller).channel != channel:
        missing = tuple(host.chat.missing_permissions(guild, channel))
        caller = replace(caller, channel=channel, parent=was.thread.parent, missing=missing)
    presides = server.moderates(caller.person) or was.is_minister(caller.user)
    plays = has_stake(was, caller.user) or not presides
    async with host.lock(channel):
        waiting = await host.store.latest_table(channel, [Status.LOBBY])
        if not waiting or (await read_table(host, waiting)).table.lobby.rematch_of != was.id:
            await opening.check_room(host, caller, server, thread=False)
            await _open_rematch(host, caller, old, plays)
        elif plays:
            async with edit_table(host, waiting, caller) as t:
                if not (already := caller.user in t.table.people):
                    await seating.join(t, caller)
                t.tell(LobbyChanged())
            return await seated(t, caller.user, already)
    return sent_to(old, presser, words.REMATCH_OPEN(channel=channel_link(channel)))


async def _open_rematch(host: Host, caller: Caller, old: LoadedTable, plays: bool) -> None:
    was = old.table
    terms = Terms(was.terms.turn_time, seats=was.terms.seats, overlap_chosen=True)
    terms.pack = was.terms.pack
    terms.expected = max(2, len(was.people) + len(was.terms.computers))
    opening.set_suggestions(terms, was.terms.suggestions if was.terms.suggestions_chosen else None)
    edition = await host.packs.stored(old.title, was.pack)
    t = opening.new_table(host, caller, old.title, edition, was.setup.options, terms)
    t.table.lobby.rematch_of, t.table.language = was.id, was.language
    t.table.thread.own, t.table.thread.calls_in = was.thread.own, was.thread.calls_in
    if plays:
        await seating.seat_person(t, caller.person)
    for level in was.terms.computers[: len(was.seats) - 1]:
        seating.seat_computer(t, level)
    t.tell(Lobby())
    invited = [user for user in was.people if user != caller.user]
    if invited and len(t.table.seats) != terms.seats:
        for user in invited:
            await t.involve(user)
        t.tell(RematchOpen(caller.person.name), *invited)
    await opening.open_table(host, t, caller)


@on(controls.Guided)
async def guided(host: Host, caller: Caller, press: Press[controls.Guided]) -> Reply:
    """Start a short solo game that lives on the caller's panel and needs no channel."""
    if (title := host.titles.get(press.control.game)) is None:
        raise Refused(words.NOT_OFFERED)
    for table_id in await host.store.open_tables_of(caller.user):
        with suppress(Refused):
            if (await read_table(host, table_id)).table.terms.guided:
                async with edit_table(host, table_id) as earlier:
                    earlier.table.status = Status.CLOSED
    edition = await host.packs.choose(title, None, STANDARD)
    options = opening.game_options(title, edition.pack, title.presenter.guided_options)
    t = opening.new_table(host, caller, title, edition, options, Terms(0, seats=2, guided=True))
    turn_times.set_overlap(t)
    await seating.seat_person(t, caller.person)
    seating.seat_computer(t)
    await opening.open_table(host, t, caller)
    # What the computer has done already is left for the second panel, since this one is full.
    return await panel_for(host, await read_table(host, t.table.id), 0, remark=ONLY_YOURS())


async def suggest_packs(title: Title, host: Host, caller: Caller) -> list[Choice]:
    return [Choice(name, name) for name in await host.packs.names(title, caller.guild)]


@slash_commands
def _commands(titles: Sequence[Title]) -> list[Command]:
    return [
        Command(
            f"new {title.name}",
            title.presenter.blurb,
            partial(new, title),
            (*TABLE_OPTIONS, *title.presenter.options, PLAY),
            {"pack": partial(suggest_packs, title)},
            answers_in_public=True,
        )
        for title in titles
    ]

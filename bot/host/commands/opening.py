"""Opening a table: by /new, as a rematch, or as a guided game."""

import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from bot.host.clocks.clock import DAY, MINUTE
from bot.host.clocks.timers import LOBBY_LIFE
from bot.host.commands import panel
from bot.host.commands.base import OPEN, Command, Press, PressHandler, require_permissions
from bot.host.commands.lobby import start_if_full, terms_of
from bot.host.commands.lobby_screen import PACES, lobby
from bot.host.edit_table import edit_table, read_table, save, settle
from bot.host.host import Host
from bot.host.messages import Message, Placing, Reply, Undeliverable, aside
from bot.host.packs import Edition, edition_of
from bot.host.people import Caller, Person, ServerSettings
from bot.host.tables import seats
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Seat, Status, Table, Terms
from bot.host.title import Title
from bot.store.writer import Conflict
from config.pack_loader import STANDARD
from engine.dice import Dice
from engine.game import LEVELS, IllegalAction
from engine.match import Setup
from render.text import listed, plain
from render.verbs import Choice, Kind, Param, Refused

TABLES_A_SERVER = 500
TAKEN = "There is already a game in this channel. Use `/board` to see it, or `/new` with `thread`."
TABLE_OPTIONS = (
    Param("seats", "Start by itself with this many players", Kind.NUMBER, False, least=2, most=8),
    Param("computers", "Seats for computer players", Kind.NUMBER, False, most=8),
    Param("level", "How well the computers play", required=False, choices=LEVELS),
    Param(
        "turn_time",
        "Time for each turn, such as 5m, 36h or off (24h by default)",
        Kind.DURATION,
        required=False,
        least=MINUTE,
        most=14 * DAY,
    ),
    Param("pace", "A preset in place of turn_time", required=False, choices=tuple(PACES)),
    Param("thread", "Open it in a new thread", Kind.FLAG, False),
    Param("pack", "The map and cards", required=False),
)
PLAY = Param("play", "Moderators: False opens it without taking a seat", Kind.FLAG, False)


def game_options(title: Title, pack: Any, values: Mapping[str, Any]) -> dict[str, Any]:
    """Check the game's own options against its rules and a pack."""
    params = [param for param in title.presenter.options if param.name in values]
    given = {
        p.name: values[p.name] for p in params if p.kind is not Kind.DURATION or values[p.name]
    }
    game = title.game
    try:
        options = msgspec.convert(given, game.options_type)
        game.setup(pack, options, game.seats(pack).start, game.rules_version, Dice(b"a trial"))
    except msgspec.ValidationError as error:
        raise Refused(f"Those options do not work: {plain(str(error))}.") from None
    except IllegalAction as error:
        raise Refused(title.presenter.refusal(None, error)) from None
    checked: dict[str, Any] = msgspec.to_builtins(options)
    return checked


def check_seats(title: Title, pack: Any, values: Mapping[str, Any], people: int) -> None:
    allowed = title.game.seats(pack)
    seats = values.get("seats", allowed[-1])
    if seats not in allowed:
        raise Refused(
            f"`seats` must be from {allowed.start} to {allowed[-1]} for this game and pack."
        )
    if values.get("computers", 0) > seats - people:
        raise Refused(f"There is room for {seats - people} computers at the most.")
    if "pace" in values and "turn_time" in values:
        raise Refused("`pace` is a preset for `turn_time`. Give one of them.")


def _new_sitting(
    host: Host,
    caller: Caller,
    title: Title,
    edition: Edition,
    options: dict[str, Any],
    terms: Terms,
) -> LoadedTable:
    setup = Setup(title.name, title.game.rules_version, 0, options, secrets.token_hex(32), ())
    guild, channel = (None, None) if terms.guided else (caller.guild, caller.channel)
    table_id = secrets.randbits(47) | 1 << 47
    now = host.clock.now()
    table = Table(
        table_id, guild, channel, now, edition.digest, setup, terms, host.sleeper.downtime
    )
    table.opener, table.lobby_expires = caller.user, now + LOBBY_LIFE
    s = LoadedTable(host, table, edition.pack, None, {}, caller)
    s.change.keep_pack(edition.digest, edition.body)
    if guild is not None:
        s.change.know_server(guild)
    return s


def check_channel(server: ServerSettings, channel: int, parent: int | None) -> None:
    if server.channels and channel not in server.channels and parent not in server.channels:
        allowed = listed([f"<#{allowed}>" for allowed in server.channels], "or")
        raise Refused(f"This server plays its games in {allowed}.")


async def _check_room(host: Host, caller: Caller, server: ServerSettings, thread: bool) -> None:
    if caller.guild is None:
        raise Refused("Tables open in a server's channel. `/help` has a solo game for DMs.")
    check_channel(server, caller.channel, caller.parent)
    if not thread:
        require_permissions(caller.missing)
        if await host.store.latest_table(caller.channel, OPEN) is not None:
            raise Refused(TAKEN)
    if len(await host.store.open_tables_in(caller.guild)) >= TABLES_A_SERVER:
        raise Refused(
            f"This server has {TABLES_A_SERVER} open tables, the limit. One must end first."
        )


async def _open(s: LoadedTable, server: ServerSettings, opener: Person, announced: bool) -> None:
    if server.may_hold_office(opener):
        s.table.minister = Person(opener.user, opener.name)
    start_if_full(s)
    if announced:
        s.post(Message(lobby(s).screen, s.address))
    await settle(s)
    try:
        await save(s)
    except Conflict:
        raise Refused(TAKEN) from None


async def new(title: Title, host: Host, caller: Caller, play: bool = True, **given: Any) -> Reply:
    server = await host.server(caller.guild)
    values = dict(server.defaults.get(title.name, {}))
    if "pace" in given or "turn_time" in given:
        values = {name: v for name, v in values.items() if name not in ("pace", "turn_time")}
    if caller.parent is not None:
        values.pop("thread", None)
    values |= given
    thread = bool(values.get("thread"))
    if thread and caller.parent is not None:
        raise Refused("A thread cannot hold another. Leave out `thread`, or use its channel.")
    await _check_room(host, caller, server, thread)
    if not play and not server.moderates(caller.person):
        raise Refused("Only a moderator can open a table without playing. Leave out `play`.")
    edition = await host.packs.choose(title, caller.guild, str(values.get("pack", STANDARD)))
    check_seats(title, edition.pack, values, people=play)
    options = game_options(title, edition.pack, values)
    s = _new_sitting(host, caller, title, edition, options, terms_of(values))
    if play:
        s.table.seats.append(await seats.seat_for(s, caller.person))
    for _ in range(int(values.get("computers", 0))):
        s.table.seats.append(
            Seat(s.table.computer_name(), level=str(values.get("level", "steady")))
        )
    if thread:
        try:
            name = f"{title.presenter.title} with {caller.person.name}"
            s.table.channel = await host.chat.open_thread(caller.channel, name)
        except Undeliverable as why:
            raise Refused(f"I could not open a thread. {why}") from None
    # A game that starts at once posts its lobby first, so the commitment precedes the dice.
    at_once = len(s.table.seats) == s.table.terms.seats
    await _open(s, server, caller.person, announced=thread or at_once)
    if thread or at_once:
        where = f"{title.presenter.title} is open in <#{s.table.channel}>."
        return aside(where)._replace(placing=Placing.PUBLIC if thread else Placing.ASIDE)
    return lobby(s)


async def rematch(host: Host, caller: Caller, press: Press) -> Reply:
    old = await read_table(host, press.address.table)
    if caller.channel != old.table.channel:
        raise Refused(f"Press **Rematch** in <#{old.table.channel}>, where the table was.")
    server = await host.server(caller.guild)
    await _check_room(host, caller, server, thread=False)
    terms = Terms(old.table.terms.turn_time, seats=old.table.terms.seats)
    edition = edition_of(old.title, old.pack)
    s = _new_sitting(host, caller, old.title, edition, old.table.setup.options, terms)
    s.table.seats.append(await seats.seat_for(s, caller.person))
    for level in old.table.terms.computers[: len(old.table.seats) - 1]:
        s.table.seats.append(Seat(s.table.computer_name(), level=level))
    await _open(s, server, caller.person, announced=True)
    return aside("The rematch is open below, with the same settings.")


async def guided(host: Host, caller: Caller, press: Press) -> Reply:
    """Start a short solo game that lives on the caller's panel and needs no channel."""
    if (title := host.titles.get(press.argument)) is None:
        raise Refused("That game is not offered any more. `/help` lists those that are.")
    for table_id in await host.store.open_tables_of(caller.user):
        with suppress(Refused):
            if (await read_table(host, table_id)).table.terms.guided:
                async with edit_table(host, table_id) as earlier:
                    earlier.table.status = Status.CLOSED
    edition = await host.packs.choose(title, None, STANDARD)
    options = game_options(title, edition.pack, title.presenter.guided_options)
    s = _new_sitting(host, caller, title, edition, options, Terms(0, seats=2, guided=True))
    s.table.seats.append(await seats.seat_for(s, caller.person))
    s.table.seats.append(Seat(s.table.computer_name()))
    start_if_full(s)
    s.reader = 0
    await settle(s)
    await save(s)
    return await panel.panel(s, 0, notice="-# Only you see this game. `/games` reopens it.")


async def suggest_packs(title: Title, host: Host, caller: Caller) -> list[Choice]:
    return [Choice(name, name) for name in await host.packs.names(title, caller.guild)]


def commands(titles: Iterable[Title]) -> list[Command]:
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


PRESSES: dict[str, PressHandler] = {"rematch": rematch, "guided": guided}

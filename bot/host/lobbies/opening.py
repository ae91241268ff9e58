"""Opening a table: where it may, and with what options."""

import secrets
from collections.abc import Mapping
from typing import Any

import msgspec

from bot.host.clocks.clock import DAY
from bot.host.host import Host
from bot.host.lobbies import threads, turn_times
from bot.host.lobbies.lapses import LOBBY_LIFE
from bot.host.lobbies.seating import seat_computer, seat_person, start_if_full
from bot.host.notices.announcer import Before
from bot.host.packs import Edition
from bot.host.people.person import Caller, Person
from bot.host.people.settings import ServerSettings
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Terms
from bot.host.tables.table import OPEN, Table
from bot.host.tables.transaction import conclude, save
from bot.host.title import Title
from bot.store.writer import Conflict
from config.pack_loader import STANDARD
from engine.dice import Dice
from engine.game import IllegalAction
from engine.match import Setup
from render.escaping import plain
from render.host import refusals
from render.host.layout import channel_link
from render.host.lobbies import lobby as words
from render.language import language_for
from render.verbs import Kind, Refused
from render.wording import listed

TABLES_A_SERVER = 500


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
        raise Refused(words.BAD_OPTIONS, why=plain(str(error))) from None
    except IllegalAction as error:
        raise Refused(title.presenter.refusal, None, error) from None
    checked: dict[str, Any] = msgspec.to_builtins(options)
    return checked


def check_seats(title: Title, pack: Any, values: Mapping[str, Any], people: int) -> None:
    allowed = title.game.seats(pack)
    wanted = values.get("seats", allowed[-1])
    if wanted not in allowed:
        raise Refused(words.BAD_SEATS, least=allowed.start, most=allowed[-1])
    if values.get("computers", 0) > wanted - people:
        raise Refused(words.TOO_MANY_COMPUTERS, most=wanted - people)
    if "pace" in values and "turn_time" in values:
        raise Refused(words.PACE_AND_TURN_TIME)


def check_channel(server: ServerSettings, channel: int, parent: int | None) -> None:
    if server.channels and channel not in server.channels and parent not in server.channels:
        allowed = listed([*map(channel_link, server.channels)], "or")
        raise Refused(words.OTHER_CHANNELS, channels=allowed)


def require_permissions(missing: tuple[str, ...], channel: int | None = None) -> None:
    if missing:
        needed = listed([f"**{name}**" for name in missing])
        if channel is None:
            raise Refused(refusals.NEED_HERE, permissions=needed)
        raise Refused(refusals.NEED_THERE, permissions=needed, channel=channel_link(channel))


async def check_room(host: Host, caller: Caller, server: ServerSettings, thread: bool) -> None:
    if caller.guild is None:
        raise Refused(words.NOT_BY_DM)
    check_channel(server, threads.home_of(caller) if thread else caller.channel, caller.parent)
    if not thread:
        require_permissions(caller.missing, caller.channel if caller.from_afar else None)
        if await host.store.latest_table(caller.channel, OPEN) is not None:
            raise Refused(words.TAKEN)
    if len(await host.store.open_tables_in(caller.guild)) >= TABLES_A_SERVER:
        raise Refused(words.SERVER_FULL, most=TABLES_A_SERVER)


def set_pace(terms: Terms, values: Mapping[str, Any]) -> Terms:
    preset = values.get("pace")
    terms.turn_time = turn_times.PACES[preset] if preset else values.get("turn_time", DAY)
    terms.about_a_week = preset == "week"
    return terms


def set_suggestions(terms: Terms, on: bool | None) -> None:
    terms.suggestions, terms.suggestions_chosen = on, on is not None


def new_table(
    host: Host,
    caller: Caller,
    title: Title,
    edition: Edition,
    options: dict[str, Any],
    terms: Terms,
) -> LoadedTable:
    """Return an empty lobby, which `open_table` saves."""
    setup = Setup(title.name, title.game.rules_version, 0, options, secrets.token_hex(32), ())
    guild, channel = (None, None) if terms.guided else (caller.guild, caller.channel)
    table_id, now = secrets.randbits(47) | 1 << 47, host.clock.now()
    downtime = host.sleeper.downtime
    table = Table(table_id, guild, channel, now, edition.digest, setup, terms, downtime)
    table.opener, table.lobby.expires = caller.user, now + LOBBY_LIFE
    table.thread.parent, table.restored = caller.parent, host.restored
    t = LoadedTable(host.store, title, table, edition.pack, None, {}, now)
    t.change.keep_pack(edition.digest, edition.body)
    if guild is not None:
        t.change.know_server(guild)
    return t


async def language_of(host: Host, caller: Caller) -> str:
    """Return the language of a server's new tables."""
    return (await host.server(caller.guild)).language or language_for(caller.server_locale)


async def draft(
    host: Host, caller: Caller, title: Title, values: Mapping[str, Any], play: bool = True
) -> LoadedTable:
    """Return a lobby made from the options of /new, which `open_table` saves."""
    pack = values.get("pack", STANDARD)
    edition = await host.packs.choose(title, caller.guild, pack)
    check_seats(title, edition.pack, values, people=play)
    options = game_options(title, edition.pack, {**title.game.table_defaults, **values})
    terms = set_pace(Terms(seats=values.get("seats"), pack=pack), values)
    set_suggestions(terms, values.get("suggestions"))
    t = new_table(host, caller, title, edition, options, terms)
    turn_times.set_overlap(t, values.get(title.game.overlap_option or ""))
    if play:
        await seat_person(t, caller.person)
    for _ in range(values.get("computers", 0)):
        seat_computer(t, values.get("level", "steady"))
    return t


async def move_to_thread(host: Host, t: LoadedTable, caller: Caller) -> None:
    table, home = t.table, threads.home_of(caller)
    table.channel = await threads.open_for(host, t, home, caller, await language_of(host, caller))
    table.thread.parent, table.thread.own = home, True
    if threads.forum_of(host, caller):
        has_a_game = await host.store.latest_table(caller.channel, OPEN)
        table.thread.calls_in = table.channel if has_a_game else caller.channel
    t.now = host.clock.now()  # Discord can take minutes over it


async def open_table(host: Host, t: LoadedTable, caller: Caller) -> None:
    table = t.table
    if table.guild is not None and (await host.server(table.guild)).may_hold_office(caller.person):
        table.minister = Person(caller.user, caller.person.name)
    table.language = table.language if table.lobby.rematch_of else await language_of(host, caller)
    before = Before(table.channel)
    await start_if_full(t, caller)
    try:
        await save(host, t, await conclude(host, t, before), caller)
    except Conflict:
        raise Refused(words.TAKEN) from None

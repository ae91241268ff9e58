"""Opening a table, filling its seats and starting its game."""

import secrets
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.host.clocks.clock import DAY, Countdown
from bot.host.clocks.timers import LOBBY_LIFE
from bot.host.community import held_seats, pace
from bot.host.edit_table import conclude, save
from bot.host.host import Host
from bot.host.messages import Undeliverable
from bot.host.notices.announcer import Before
from bot.host.packs import Edition
from bot.host.people import Caller, Person, ServerSettings
from bot.host.tables import seats
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import OPEN, Seat, Status, Table, Terms
from bot.host.title import Title
from bot.store.writer import Conflict
from config.pack_loader import STANDARD
from engine.dice import Dice
from engine.game import IllegalAction
from engine.match import Match, Setup
from render.host import lobby as words
from render.host import refusals
from render.host.layout import channel_link
from render.host.notices.seats import LobbyReady, RemovedFromLobby
from render.host.story import Logged
from render.language import language_for
from render.text import listed, plain
from render.verbs import Kind, Refused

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
        raise Refused(words.BAD_OPTIONS(why=plain(str(error)))) from None
    except IllegalAction as error:
        raise Refused(title.presenter.refusal(None, error)) from None
    checked: dict[str, Any] = msgspec.to_builtins(options)
    return checked


def check_seats(title: Title, pack: Any, values: Mapping[str, Any], people: int) -> None:
    allowed = title.game.seats(pack)
    wanted = values.get("seats", allowed[-1])
    if wanted not in allowed:
        raise Refused(words.BAD_SEATS(least=allowed.start, most=allowed[-1]))
    if values.get("computers", 0) > wanted - people:
        raise Refused(words.TOO_MANY_COMPUTERS(most=wanted - people))
    if "pace" in values and "turn_time" in values:
        raise Refused(words.PACE_AND_TURN_TIME())


def check_channel(server: ServerSettings, channel: int, parent: int | None) -> None:
    if server.channels and channel not in server.channels and parent not in server.channels:
        allowed = listed([*map(channel_link, server.channels)], "or")
        raise Refused(words.OTHER_CHANNELS(channels=allowed))


def require_permissions(missing: tuple[str, ...], channel: int | None = None) -> None:
    if missing:
        needed = listed([f"**{name}**" for name in missing])
        if channel is None:
            raise Refused(refusals.NEED_HERE(permissions=needed))
        raise Refused(refusals.NEED_THERE(permissions=needed, channel=channel_link(channel)))


async def check_room(host: Host, caller: Caller, server: ServerSettings, thread: bool) -> None:
    if caller.guild is None:
        raise Refused(words.NOT_BY_DM())
    check_channel(server, caller.channel, caller.parent)
    if not thread:
        require_permissions(caller.missing, caller.channel if caller.from_afar else None)
        if await host.store.latest_table(caller.channel, OPEN) is not None:
            raise Refused(words.TAKEN())
    if len(await host.store.open_tables_in(caller.guild)) >= TABLES_A_SERVER:
        raise Refused(words.SERVER_FULL(most=TABLES_A_SERVER))


def set_pace(terms: Terms, values: Mapping[str, Any]) -> Terms:
    preset = values.get("pace")
    terms.turn_time = pace.PACES[preset] if preset else values.get("turn_time", DAY)
    terms.about_a_week = preset == "week"
    return terms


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
    table.opener, table.lobby_expires = caller.user, now + LOBBY_LIFE
    table.parent, table.restored = caller.parent, host.restored
    table.told, table.ministry_totals = 0, (0, 0)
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
    edition = await host.packs.choose(title, caller.guild, values.get("pack", STANDARD))
    check_seats(title, edition.pack, values, people=play)
    options = game_options(title, edition.pack, values)
    terms = set_pace(Terms(seats=values.get("seats")), values)
    t = new_table(host, caller, title, edition, options, terms)
    pace.set_overlap(t, values.get("overlap"))
    if play:
        await seat_person(t, caller.person)
    for _ in range(values.get("computers", 0)):
        seat_computer(t, values.get("level", "steady"))
    return t


async def move_to_thread(host: Host, t: LoadedTable, caller: Caller) -> None:
    name = words.THREAD_NAME(game=t.presenter.title, name=caller.person.name)
    try:
        t.table.channel = await host.chat.open_thread(caller.channel, name)
    except Undeliverable as why:
        raise Refused(words.NO_THREAD(why=why)) from None
    t.table.parent, t.table.own_thread = caller.channel, True
    t.now = host.clock.now()  # Discord can take minutes over it


async def open_table(host: Host, t: LoadedTable, caller: Caller) -> None:
    table = t.table
    if table.guild is not None and (await host.server(table.guild)).may_hold_office(caller.person):
        table.minister = Person(caller.user, caller.person.name)
    table.language = table.language if table.rematch_of else await language_of(host, caller)
    before = Before(table.channel, True, (), frozenset())
    await start_if_full(t, caller)
    try:
        await save(host, t, await conclude(host, t, before), caller)
    except Conflict:
        raise Refused(words.TAKEN()) from None


def keep_open(t: LoadedTable) -> Table:
    if t.table.status is not Status.LOBBY:
        raise Refused(words.CLOSED())
    t.table.lobby_expires, t.table.lobby_warned = t.now + LOBBY_LIFE, False
    return t.table


async def require_opener(host: Host, table: Table, caller: Caller) -> None:
    if caller.user == table.opener or table.is_minister(caller.user):
        return
    if caller.guild != table.guild or not (await host.server(table.guild)).moderates(caller.person):
        name = table.known_names().get(table.opener or 0)
        raise Refused(words.OPENER_ONLY(name=plain(name)) if name else words.MODERATOR_ONLY())


def starter(table: Table) -> int | None:
    """Return whose part it is to press Start."""
    return table.opener or (table.minister.user if table.minister else None)


def can_come(host: Host, table: Table, person: Person) -> bool:
    """Say whether somebody can see a table. A ping adds them to a private thread."""
    return host.chat.can_see(table.guild or 0, table.parent or table.channel or 0, person)


def is_ready(t: LoadedTable) -> bool:
    """Say whether a lobby that does not start by itself has everybody that it waits for."""
    terms = t.table.terms
    return not terms.seats and len(t.table.seats) >= (terms.expected or room(t))


def room(t: LoadedTable) -> int:
    return t.table.terms.seats or t.game.seats(t.pack)[-1]


def free_seats(t: LoadedTable) -> int:
    return room(t) - len(t.table.seats) - len(held_seats.invited(t.table))


def require_free_seat(t: LoadedTable) -> None:
    if free_seats(t) <= 0:
        raise Refused(words.HELD() if held_seats.invited(t.table) else words.FULL())


async def seat_person(t: LoadedTable, person: Person) -> None:
    table = t.table
    if table.seat_of(person.user) is not None:
        raise Refused(words.SEATED())
    if person.user in table.barred:
        raise Refused(words.BARRED())
    held_seats.release(table, person.user)
    require_free_seat(t)
    table.seats.append(await seats.seat_for(t, person))
    table.seats[-1].here_at = t.now


async def join(t: LoadedTable, caller: Caller) -> None:
    """Seat somebody, or hear that they still want their seat, and start if that was all."""
    table = keep_open(t)
    if table.seat_of(caller.user) is None or not held_seats.held_for(table, caller.user):
        await seat_person(t, caller.person)
    await start_if_full(t, caller)


async def invite(t: LoadedTable, person: Person, by: Person) -> None:
    table = t.table
    if table.seat_of(person.user) is not None or held_seats.held_for(table, person.user):
        raise Refused(words.HAS_A_SEAT(name=plain(person.name)))
    require_free_seat(t)
    table.barred = [user for user in table.barred if user != person.user]
    await held_seats.invite(t, person, by)


async def remove_person(t: LoadedTable, user: int, by: Person) -> None:
    """Take back somebody's invitation, or remove them until they are invited."""
    table, name = t.table, t.table.known_names().get(user, "")
    if table.seat_of(user) is None:
        seats.withdraw(t, [held for held in table.invitations if held.user == user])
        return
    await t.involve(user)
    await seats.depart(t, user)
    table.barred.append(user)
    t.tell(RemovedFromLobby(name, by.name), user)


def remove_computer(table: Table) -> None:
    if computers := [seat for seat in table.seats if seat.user is None]:
        table.seats.remove(computers[-1])


def seat_computer(t: LoadedTable, level: str = "steady") -> None:
    require_free_seat(t)
    t.table.seats.append(Seat(t.table.computer_name(), level=level))


def _stir(t: LoadedTable, caller: Caller) -> None:
    """Mix the caller's interaction, which the host could not choose, into the dice."""
    setup = t.table.setup
    t.table.setup = replace(setup, entropy=(*setup.entropy[-31:], str(caller.interaction)))


async def start_if_full(t: LoadedTable, caller: Caller) -> None:
    """Start a full table, once those who have waited for days have said that they still play."""
    held_seats.is_here(t, caller.user)
    full = len(t.table.seats) == t.table.terms.seats
    if full:
        held_seats.ask_the_long_waiting(t)
    if full and not t.table.invitations:
        await start(t, caller)
        return
    _stir(t, caller)
    if is_ready(t) and not t.table.ready_told and starter(t.table) != caller.user:
        t.table.ready_told = True
        t.tell(LobbyReady(), starter(t.table))


def _require_enough(t: LoadedTable) -> None:
    if len(t.table.seats) < (least := t.game.seats(t.pack).start):
        raise Refused(words.TOO_FEW(least=least))


async def start_by_hand(t: LoadedTable, caller: Caller) -> None:
    """Start with those who are seated. Where strangers meet, the long waiting are asked first."""
    table = t.table
    _require_enough(t)
    held_seats.is_here(t, caller.user)
    if table.terms.seats:
        held_seats.ask_the_long_waiting(t)
    seats.withdraw(t, held_seats.invited(table))
    if table.invitations and table.terms.seats:
        table.terms.seats = len(table.seats)  # so the last answer starts it
    else:
        await start(t, caller)


async def start(t: LoadedTable, caller: Caller) -> None:
    table = t.table
    _require_enough(t)
    _stir(t, caller)
    seats.withdraw(t, table.invitations)
    table.barred = []
    for seat in table.seats:
        seat.here_at = None
    table.terms.turn_time, table.terms.about_a_week = await pace.turn_time(t), False
    table.terms.computers = [seat.level for seat in table.seats if seat.user is None]
    table.setup = replace(table.setup, seats=len(table.seats), rules_version=t.game.rules_version)
    table.status, table.lobby_expires, table.ministry_totals = Status.PLAYING, None, (0, 0)
    if limit := t.game.time_limit(t.options):
        table.time_limit = Countdown(limit, t.now)
    t.match, first = Match.begin(t.game, t.pack, table.setup)
    t.record(Logged(first, t.now, None))
    table.race_told = t.game.race(t.match.state) if hasattr(t.game, "race") else ()

"""A server's settings and packs."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.host.commands import opening
from bot.host.commands.base import Channel, Command
from bot.host.community import lobbies
from bot.host.host import Host
from bot.host.messages import Letter, Message, Reply, Undeliverable, new_nonce
from bot.host.people import Caller, ServerSettings
from bot.host.title import Title
from bot.store.change import Change
from config.pack_loader import LARGEST_PACK, STANDARD, PackError, read_pack
from engine.match import encode
from render.host import languages
from render.host import server as words
from render.host.finding import standing_notice
from render.host.stats import results_channel_line
from render.host.typed import PACK
from render.language import speaking
from render.screen import Attachment, Screen
from render.text import clip, plain
from render.verbs import Choice, Kind, Param, Refused, called, pick

PACKS_A_SERVER = 20
ALLOWED_CHANNELS = 50


class Upload(NamedTuple):
    """A file given as an option. It is fetched only if it is wanted."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


async def moderated(host: Host, caller: Caller) -> tuple[int, ServerSettings]:
    server = await host.server(caller.guild)
    if caller.guild is None or not server.moderates(caller.person):
        raise Refused(words.NOT_A_MODERATOR())
    return caller.guild, server


async def change_settings(
    host: Host, caller: Caller, edit: Callable[[ServerSettings], ServerSettings]
) -> Reply:
    async with host.lock(caller.guild or 0):
        guild, server = await moderated(host, caller)
        server = edit(server)
        await host.store.commit(Change().set_server(guild, encode(server)))
    return await _describe(host, caller, guild, server, words.SAVED())


async def _describe(
    host: Host, caller: Caller, guild: int, server: ServerSettings, heading: str
) -> Reply:
    defaults = [
        words.defaults_line(
            title.presenter.title,
            (*opening.TABLE_OPTIONS, *title.presenter.options),
            server.defaults.get(title.name, {}),
        )
        for title in host.titles.values()
    ]
    defaults.append(languages.server_line(await lobbies.language_of(host, caller)))
    channels = {caller.channel, *server.channels, *await host.store.channels_in_use(guild)}
    missing = {where: host.chat.missing_permissions(guild, where) for where in sorted(channels)}
    role, only = server.minister_role, server.moderators_only
    notifies = host.chat.moderators(guild, server.players_role).role is not None
    others = [words.players_role_line(server.players_role, notifies), *defaults]
    others.append(results_channel_line(server.results_channel))
    return Reply(words.settings_screen(heading, role, only, server.channels, others, missing))


async def show(host: Host, caller: Caller) -> Reply:
    return await _describe(host, caller, *await moderated(host, caller), "")


async def set_role(host: Host, caller: Caller, role: int | None = None) -> Reply:
    if role is not None and role == caller.guild:
        raise Refused(words.EVERYBODY())
    return await change_settings(host, caller, lambda server: replace(server, minister_role=role))


async def set_players_role(host: Host, caller: Caller, role: int | None = None) -> Reply:
    if role is not None and role == caller.guild:
        raise Refused(words.PINGS_EVERYBODY())
    return await change_settings(host, caller, lambda server: replace(server, players_role=role))


async def post_notice(host: Host, caller: Caller) -> Reply:
    """Post the standing notice. Its buttons hold all that it needs, so nothing is saved."""
    _, server = await moderated(host, caller)
    if caller.parent is not None:
        raise Refused(words.NOTICE_IN_THREAD())
    lobbies.check_channel(server, caller.channel, None)
    lobbies.require_permissions(caller.missing)
    if trouble := host.chat.thread_trouble(caller.channel):
        raise Refused(words.NOTICE_NEEDS_THREADS(why=trouble))
    with speaking(await lobbies.language_of(host, caller)):
        notice = standing_notice({name: title.presenter for name, title in host.titles.items()})
    try:
        await host.chat.send(Letter(new_nonce(), 0, Message(notice), caller.channel))
    except Undeliverable as why:
        raise Refused(words.NOTICE_REFUSED(why=why)) from None
    except Exception:  # the chat's way of saying that it may work later
        raise Refused(words.NOTICE_NOT_NOW()) from None
    return Reply(Screen(words.NOTICE_POSTED()))


async def set_office(host: Host, caller: Caller, moderators_only: bool) -> Reply:
    return await change_settings(
        host, caller, lambda s: replace(s, moderators_only=moderators_only)
    )


async def set_language(host: Host, caller: Caller, language: str) -> Reply:
    chosen = "" if language == languages.AUTOMATIC else language
    return await change_settings(host, caller, lambda server: replace(server, language=chosen))


async def set_channels(
    host: Host, caller: Caller, channel: Channel | None = None, allowed: bool = True
) -> Reply:
    def edit(server: ServerSettings) -> ServerSettings:
        if channel is None:
            return replace(server, channels=())
        others = tuple(other for other in server.channels if other != channel.id)
        if not allowed and not server.channels:
            raise Refused(words.NONE_LISTED())
        if allowed and len(others) >= ALLOWED_CHANNELS:
            raise Refused(words.LIST_FULL(most=ALLOWED_CHANNELS))
        return replace(server, channels=(*others, channel.id) if allowed else others)

    return await change_settings(host, caller, edit)


async def set_defaults(title: Title, host: Host, caller: Caller, **values: Any) -> Reply:
    await moderated(host, caller)
    if "pack" in values:
        names = await host.packs.names(title, caller.guild)
        values["pack"] = pick(values["pack"], {name: name for name in names}, PACK())
    edition = await host.packs.choose(title, caller.guild, values.get("pack", STANDARD))
    lobbies.check_seats(title, edition.pack, values, people=1)
    lobbies.game_options(title, edition.pack, values)
    return await change_settings(
        host, caller, lambda s: replace(s, defaults=s.defaults | {title.name: values})
    )


def _built_in(host: Host) -> dict[str, tuple[Title, str]]:
    titles = host.titles.values()
    return {f"{t.name}-{name}": (t, name) for t in titles for name in t.packs.built_in}


async def upload(host: Host, caller: Caller, file: Upload, name: str = "") -> Reply:
    guild, _ = await moderated(host, caller)
    if file.size > LARGEST_PACK:
        raise Refused(words.TOO_LARGE(most=LARGEST_PACK // 1024))
    name = "-".join(re.findall(r"[^\W_]+", (name or file.name.rsplit(".", 1)[0]).lower()))
    reserved = {*_built_in(host), *(short for _, short in _built_in(host).values())}
    reserved -= set(await host.store.server_packs(guild))
    if not 0 < len(name) <= 32 or name in reserved:
        raise Refused(words.BAD_NAME())
    source, formats = await file.read(), [title.packs for title in host.titles.values()]
    try:
        form, _, _ = await asyncio.to_thread(read_pack, source, formats)
    except PackError as error:
        raise Refused(words.BAD_PACK(why=plain(clip(str(error), 600)))) from None
    async with host.lock(guild):
        own = await host.store.server_packs(guild)
        if own.get(name, form.game) != form.game:
            raise Refused(words.OTHER_GAME(name=name))
        if len({*own, name}) > PACKS_A_SERVER:
            raise Refused(words.TOO_MANY_PACKS(most=PACKS_A_SERVER))
        change = Change().know_server(guild).add_server_pack(guild, name, form.game, source)
        await host.store.commit(change)
    saved = words.PACK_REPLACED if name in own else words.PACK_SAVED
    return Reply(Screen(saved(game=form.game, name=name)))


async def download(host: Host, caller: Caller, name: str) -> Reply:
    guild, _ = await moderated(host, caller)
    built_in = _built_in(host)
    own = await host.store.server_packs(guild)
    # A game's name means its standard pack, and a short name the only pack that has it.
    shorts = [short for _, short in built_in.values()]
    known = {short: full for full, (_, short) in built_in.items() if shorts.count(short) == 1}
    known |= {game: f"{game}-{STANDARD}" for game in host.titles}
    name = pick(name, known | {n: n for n in (*built_in, *own)}, PACK())
    if name not in own:
        title, short = built_in[name]
        source = title.packs.source(short).encode()
    else:
        source = await host.store.server_pack(guild, name)
    text = words.EDIT_IT()
    return Reply(Screen(text, attachment=Attachment(f"{name}.toml", source)))


async def list_packs(host: Host, caller: Caller) -> Reply:
    await moderated(host, caller)
    titles = host.titles.values()
    packs = {t.presenter.title: await host.packs.names(t, caller.guild) for t in titles}
    return Reply(words.packs_screen(packs))


async def remove(host: Host, caller: Caller, name: str) -> Reply:
    guild, server = await moderated(host, caller)
    own = await host.store.server_packs(guild)
    if len(found := called(name, own)) != 1:
        raise Refused(words.no_such_pack(own))
    [wanted] = found
    if server.defaults.get(own[wanted], {}).get("pack") == wanted:
        raise Refused(words.IN_USE())
    await host.store.commit(Change().remove_server_pack(guild, wanted))
    return Reply(Screen(words.PACK_REMOVED(name=wanted)))


async def _suggest_packs(built_in: bool, host: Host, caller: Caller) -> list[Choice]:
    guild, _ = await moderated(host, caller)
    names = [*await host.store.server_packs(guild), *(_built_in(host) if built_in else ())]
    return [Choice(name, name) for name in names]


def commands(titles: Iterable[Title]) -> list[Command]:
    name = Param("name", words.WHICH_PACK())
    language = Param("language", languages.LANGUAGE(), choices=languages.LANGUAGES)
    role = Param("role", words.ROLE(), Kind.ROLE, required=False)
    only = Param("moderators_only", words.ONLY_MODERATORS(), Kind.FLAG)
    channels = (
        Param("channel", words.CHANNEL(), Kind.CHANNEL, required=False),
        Param("allowed", words.ALLOWED(), Kind.FLAG, required=False),
    )
    file = (
        Param("file", words.FILE(), Kind.FILE),
        Param("name", words.FILE_NAME(), required=False),
    )
    defaults = [
        Command(
            f"server defaults {title.name}",
            words.SET_DEFAULTS(),
            partial(set_defaults, title),
            (*opening.TABLE_OPTIONS, *title.presenter.options),
            {"pack": partial(opening.suggest_packs, title)},
        )
        for title in titles
    ]
    any_pack, own_pack = ({"name": partial(_suggest_packs, built_in)} for built_in in (True, False))
    return [
        Command("server show", words.SHOW(), show),
        Command("server role", words.SET_ROLE(), set_role, (role,)),
        Command("server ping", words.SET_PLAYERS_ROLE(), set_players_role, (role,)),
        Command("server notice", words.POST_NOTICE(), post_notice),
        Command("server language", languages.FOR_SERVER(), set_language, (language,)),
        Command("server office", words.SET_OFFICE(), set_office, (only,)),
        Command("server channels", words.SET_CHANNELS(), set_channels, channels),
        *defaults,
        Command("server pack upload", words.UPLOAD(), upload, file),
        Command("server pack download", words.DOWNLOAD(), download, (name,), any_pack),
        Command("server pack list", words.LIST(), list_packs),
        Command("server pack remove", words.REMOVE(), remove, (name,), own_pack),
    ]

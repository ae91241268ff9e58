"""A server's settings and packs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.host.commands import new_tables
from bot.host.commands.base import Channel, Command, slash, slash_commands
from bot.host.host import Host
from bot.host.lobbies import finding, threads
from bot.host.lobbies import opening as lobbies
from bot.host.messages import Letter, Message, Reply, Undeliverable, new_nonce
from bot.host.people.person import Caller
from bot.host.people.settings import ServerSettings
from bot.host.title import Title
from bot.store.change import Change
from config.pack_loader import STANDARD
from engine.match import encode
from render.host import languages
from render.host.lobbies.finding import finder
from render.host.people import server as words
from render.host.people.stats import results_channel_line
from render.host.typed import PACK
from render.language import speaking
from render.screen import Screen
from render.verbs import Kind, Param, Refused, pick

ALLOWED_CHANNELS = 50


async def moderated(host: Host, caller: Caller) -> tuple[int, ServerSettings]:
    server = await host.server(caller.guild)
    if caller.guild is None or not server.moderates(caller.person):
        raise Refused(words.NOT_A_MODERATOR)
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
            (*new_tables.TABLE_OPTIONS, *title.presenter.options),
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


@slash("server show", words.SHOW)
async def show(host: Host, caller: Caller) -> Reply:
    return await _describe(host, caller, *await moderated(host, caller), "")


async def set_role(host: Host, caller: Caller, role: int | None = None) -> Reply:
    if role is not None and role == caller.guild:
        raise Refused(words.EVERYBODY)
    return await change_settings(host, caller, lambda server: replace(server, minister_role=role))


async def set_players_role(host: Host, caller: Caller, role: int | None = None) -> Reply:
    if role is not None and role == caller.guild:
        raise Refused(words.PINGS_EVERYBODY)
    return await change_settings(host, caller, lambda server: replace(server, players_role=role))


@slash("server notice", words.POST_NOTICE)
async def post_notice(host: Host, caller: Caller) -> Reply:
    """Post the standing notice. Its buttons hold all that it needs, so nothing is saved."""
    _, server = await moderated(host, caller)
    if threads.in_plain_thread(host, caller):
        raise Refused(words.NOTICE_IN_THREAD)
    home = threads.home_of(caller)
    lobbies.check_channel(server, home, None)
    lobbies.require_permissions(caller.missing)
    if trouble := host.chat.thread_trouble(home):
        raise Refused(words.NOTICE_NEEDS_THREADS, why=trouble)
    games = {
        name: (title.presenter, await finding.usual_pace(host, caller, title))
        for name, title in host.titles.items()
    }
    with speaking(await lobbies.language_of(host, caller)):
        notice = finder(games)
    try:
        await host.chat.send(Letter(new_nonce(), 0, Message(notice), caller.channel))
    except Undeliverable as why:
        raise Refused(words.NOTICE_REFUSED, why=why) from None
    except Exception:  # the chat's way of saying that it may work later
        raise Refused(words.NOTICE_NOT_NOW) from None
    return Reply(Screen(words.NOTICE_POSTED_IN_FORUM() if caller.parent else words.NOTICE_POSTED()))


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
            raise Refused(words.NONE_LISTED)
        if allowed and len(others) >= ALLOWED_CHANNELS:
            raise Refused(words.LIST_FULL, most=ALLOWED_CHANNELS)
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


@slash_commands
def _commands(titles: Sequence[Title]) -> list[Command]:
    language = Param("language", languages.LANGUAGE(), choices=languages.LANGUAGES)
    role = Param("role", words.ROLE(), Kind.ROLE, required=False)
    only = Param("moderators_only", words.ONLY_MODERATORS(), Kind.FLAG)
    channels = (
        Param("channel", words.CHANNEL(), Kind.CHANNEL, required=False),
        Param("allowed", words.ALLOWED(), Kind.FLAG, required=False),
    )
    defaults = [
        Command(
            f"server defaults {title.name}",
            words.SET_DEFAULTS(),
            partial(set_defaults, title),
            (*new_tables.TABLE_OPTIONS, *title.presenter.options),
            {"pack": partial(new_tables.suggest_packs, title)},
        )
        for title in titles
    ]
    return [
        Command("server role", words.SET_ROLE(), set_role, (role,)),
        Command("server ping", words.SET_PLAYERS_ROLE(), set_players_role, (role,)),
        Command("server language", languages.FOR_SERVER(), set_language, (language,)),
        Command("server office", words.SET_OFFICE(), set_office, (only,)),
        Command("server channels", words.SET_CHANNELS(), set_channels, channels),
        *defaults,
    ]

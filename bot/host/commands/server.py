"""A server's settings and packs."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.host.commands import opening
from bot.host.commands.base import Channel, Command
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.people import Caller, ServerSettings, Value
from bot.host.title import Title
from bot.store.change import Change
from config.pack_loader import LARGEST_PACK, STANDARD, PackError, read_pack
from engine.match import encode
from render.screen import Attachment, Note, Screen
from render.text import clip, duration, latest, lines, listed, plain
from render.verbs import Choice, Kind, Param, Refused, pick

PACKS_A_SERVER = 20
ALLOWED_CHANNELS = 50


class Upload(NamedTuple):
    """A file given as an option. It is fetched only if it is wanted."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


async def _settings(host: Host, caller: Caller) -> tuple[int, ServerSettings]:
    server = await host.server(caller.guild)
    if caller.guild is None or not server.moderates(caller.person):
        raise Refused("Only a moderator can see or change a server's settings.")
    return caller.guild, server


async def _change(
    host: Host, caller: Caller, edit: Callable[[ServerSettings], ServerSettings]
) -> Reply:
    async with host.lock(caller.guild or 0):
        guild, server = await _settings(host, caller)
        server = edit(server)
        await host.store.commit(Change().set_server(guild, encode(server)))
    return await _describe(host, caller, guild, server, "**Saved.**")


def _defaults(title: Title, server: ServerSettings) -> str:
    params = (*opening.TABLE_OPTIONS, *title.presenter.options)
    kinds = {param.name: param.kind for param in params}

    def said(name: str, value: Value) -> str:
        if kinds.get(name) is Kind.DURATION:
            return duration(int(value)) if value else "off"
        return ("yes" if value else "no") if isinstance(value, bool) else plain(str(value))

    defaults = server.defaults.get(title.name, {})
    listing = ", ".join(f"`{name}` {said(name, value)}" for name, value in defaults.items())
    return f"**{title.presenter.title} defaults:** {listing or 'none'}"


async def _describe(
    host: Host, caller: Caller, guild: int, server: ServerSettings, heading: str
) -> Reply:
    role = f"<@&{server.minister_role}>" if server.minister_role else "none"
    settings = lines(
        f"**Minister role:** {role}",
        f"**Who may be Minister:** {'moderators' if server.moderators_only else 'anyone'}",
        f"**Channels:** {listed([f'<#{channel}>' for channel in server.channels]) or 'all'}",
        *(_defaults(title, server) for title in host.titles.values()),
    )
    channels = {caller.channel, *server.channels, *await host.store.channels_in_use(guild)}
    gaps = [
        f"- <#{channel}>: {listed(missing)}"
        for channel in sorted(channels)
        if (missing := host.chat.missing_permissions(guild, channel))
    ]
    lacking = latest(gaps, 2500, "-# And more.") or "None, here or wherever a table is open."
    return Reply(
        Screen(heading, [Note("Settings", settings), Note("Missing permissions", lacking)])
    )


async def show(host: Host, caller: Caller) -> Reply:
    return await _describe(host, caller, *await _settings(host, caller), "")


async def set_role(host: Host, caller: Caller, role: int | None = None) -> Reply:
    if role is not None and role == caller.guild:
        raise Refused("That would make everybody a moderator. Pick a narrower role.")
    return await _change(host, caller, lambda server: replace(server, minister_role=role))


async def set_office(host: Host, caller: Caller, moderators_only: bool) -> Reply:
    return await _change(host, caller, lambda s: replace(s, moderators_only=moderators_only))


async def set_channels(
    host: Host, caller: Caller, channel: Channel | None = None, allowed: bool = True
) -> Reply:
    def edit(server: ServerSettings) -> ServerSettings:
        if channel is None:
            return replace(server, channels=())
        others = tuple(other for other in server.channels if other != channel.id)
        if not allowed and not server.channels:
            raise Refused("Every channel is allowed until you list some. Allow the ones you want.")
        if allowed and len(others) >= ALLOWED_CHANNELS:
            raise Refused(f"The list holds {ALLOWED_CHANNELS} channels. Take one off first.")
        return replace(server, channels=(*others, channel.id) if allowed else others)

    return await _change(host, caller, edit)


async def set_defaults(title: Title, host: Host, caller: Caller, **values: Any) -> Reply:
    await _settings(host, caller)
    if "pack" in values:
        names = await host.packs.names(title, caller.guild)
        values["pack"] = pick(values["pack"], {name: name for name in names}, "pack")
    edition = await host.packs.choose(title, caller.guild, values.get("pack", STANDARD))
    opening.check_seats(title, edition.pack, values, people=1)
    opening.game_options(title, edition.pack, values)
    return await _change(
        host, caller, lambda s: replace(s, defaults=s.defaults | {title.name: values})
    )


def _built_in(host: Host) -> dict[str, tuple[Title, str]]:
    titles = host.titles.values()
    return {f"{t.name}-{name}": (t, name) for t in titles for name in t.packs.built_in}


async def upload(host: Host, caller: Caller, file: Upload, name: str = "") -> Reply:
    guild, _ = await _settings(host, caller)
    if file.size > LARGEST_PACK:
        raise Refused(f"A pack can be {LARGEST_PACK // 1024} KiB at most, and that file is larger.")
    name = "-".join(re.findall(r"[^\W_]+", (name or file.name.rsplit(".", 1)[0]).lower()))
    reserved = {*_built_in(host), *(short for _, short in _built_in(host).values())}
    if not 0 < len(name) <= 32 or name in reserved:
        raise Refused("Give the pack a `name` of its own, of up to 32 letters and digits.")
    source, formats = await file.read(), [title.packs for title in host.titles.values()]
    try:
        form, _ = await asyncio.to_thread(read_pack, source, formats)
    except PackError as error:
        raise Refused(f"That pack was not saved. {plain(clip(str(error), 600))}") from None
    async with host.lock(guild):
        own = await host.store.server_packs(guild)
        if own.get(name, form.game) != form.game:
            raise Refused(f"`{name}` is a pack for another game. Give this one another `name`.")
        if len({*own, name}) > PACKS_A_SERVER:
            raise Refused(f"A server can keep {PACKS_A_SERVER} packs. Remove one first.")
        change = Change().know_server(guild).add_server_pack(guild, name, form.game, source)
        await host.store.commit(change)
    saved = "Replaced. Open tables keep the old one." if name in own else "Saved."
    return Reply(Screen(f"{saved} Play it with `/new {form.game} pack: {name}`."))


async def download(host: Host, caller: Caller, name: str) -> Reply:
    guild, _ = await _settings(host, caller)
    built_in = _built_in(host)
    name = pick(name, {n: n for n in (*built_in, *await host.store.server_packs(guild))}, "pack")
    if name in built_in:
        title, short = built_in[name]
        source = title.packs.source(short).encode()
    else:
        source = await host.store.server_pack(guild, name)
    text = "Edit it in any text editor, then use `/server pack upload`."
    return Reply(Screen(text, attachment=Attachment(f"{name}.toml", source)))


async def list_packs(host: Host, caller: Caller) -> Reply:
    await _settings(host, caller)
    listing = [
        f"**{title.presenter.title}:** "
        + ", ".join(f"`{name}`" for name in await host.packs.names(title, caller.guild))
        for title in host.titles.values()
    ]
    return Reply(Screen(lines(*listing, "-# `/server pack download` gives you one to start from.")))


async def remove(host: Host, caller: Caller, name: str) -> Reply:
    guild, server = await _settings(host, caller)
    own = await host.store.server_packs(guild)
    wanted = name.strip().lower()
    if wanted not in own:
        names = listed([f"`{name}`" for name in own]) or "none"
        raise Refused(f"Give the exact name of one of this server's own packs: {names}.")
    if server.defaults.get(own[wanted], {}).get("pack") == wanted:
        raise Refused("New tables use that pack by default. Change `/server defaults` first.")
    await host.store.commit(Change().remove_server_pack(guild, wanted))
    return Reply(Screen(f"`{wanted}` is removed. Games that began with it keep their copy."))


async def _suggest_packs(built_in: bool, host: Host, caller: Caller) -> list[Choice]:
    guild, _ = await _settings(host, caller)
    names = [*await host.store.server_packs(guild), *(_built_in(host) if built_in else ())]
    return [Choice(name, name) for name in names]


def commands(titles: Iterable[Title]) -> list[Command]:
    name = Param("name", "Which pack")
    role = Param("role", "None, if left out", Kind.ROLE, required=False)
    only = Param("moderators_only", "Whether a Minister must be a moderator", Kind.FLAG)
    channels = (
        Param("channel", "Leave out to allow every channel again", Kind.CHANNEL, required=False),
        Param("allowed", "False takes it off the list", Kind.FLAG, required=False),
    )
    file = (
        Param("file", "A TOML file", Kind.FILE),
        Param("name", "The file's name, if left out", required=False),
    )
    defaults = [
        Command(
            f"server defaults {title.name}",
            "Replace the defaults for new tables. No options clears them",
            partial(set_defaults, title),
            (*opening.TABLE_OPTIONS, *title.presenter.options),
            {"pack": partial(opening.suggest_packs, title)},
        )
        for title in titles
    ]
    any_pack, own_pack = ({"name": partial(_suggest_packs, built_in)} for built_in in (True, False))
    return [
        Command("server show", "This server's settings, and any permission that I lack", show),
        Command("server role", "Set the role that counts as a moderator", set_role, (role,)),
        Command("server office", "Set who may be Minister", set_office, (only,)),
        Command(
            "server channels", "List the channels where tables may open", set_channels, channels
        ),
        *defaults,
        Command("server pack upload", "Add or replace a pack", upload, file),
        Command("server pack download", "Get a pack as a file", download, (name,), any_pack),
        Command("server pack list", "List the packs", list_packs),
        Command("server pack remove", "Remove a pack", remove, (name,), own_pack),
    ]

"""`/server pack`: a server's own maps and cards."""

import asyncio
import re
from functools import partial

from bot.host.commands.base import Upload, slash
from bot.host.commands.server import moderated
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.people.person import Caller
from bot.host.title import Title
from bot.store.change import Change
from config.pack_loader import LARGEST_PACK, STANDARD, PackError, read_pack
from render.escaping import plain
from render.fitting import clip
from render.host.people import server as words
from render.host.typed import PACK
from render.screen import Attachment, Screen
from render.verbs import Choice, Kind, Param, Refused, called, pick

PACKS_A_SERVER = 20


def _built_in(host: Host) -> dict[str, tuple[Title, str]]:
    titles = host.titles.values()
    return {f"{t.name}-{name}": (t, name) for t in titles for name in t.packs.built_in}


async def _suggest_packs(built_in: bool, host: Host, caller: Caller) -> list[Choice]:
    guild, _ = await moderated(host, caller)
    names = [*await host.store.server_packs(guild), *(_built_in(host) if built_in else ())]
    return [Choice(name, name) for name in names]


WHICH = Param("name", words.WHICH_PACK())


@slash(
    "server pack upload",
    words.UPLOAD,
    Param("file", words.FILE(), Kind.FILE),
    Param("name", words.FILE_NAME(), required=False),
)
async def upload(host: Host, caller: Caller, file: Upload, name: str = "") -> Reply:
    guild, _ = await moderated(host, caller)
    if file.size > LARGEST_PACK:
        raise Refused(words.TOO_LARGE, most=LARGEST_PACK // 1024)
    name = "-".join(re.findall(r"[^\W_]+", (name or file.name.rsplit(".", 1)[0]).lower()))
    reserved = {*_built_in(host), *(short for _, short in _built_in(host).values())}
    reserved -= set(await host.store.server_packs(guild))
    if not 0 < len(name) <= 32 or name in reserved:
        raise Refused(words.BAD_NAME)
    source, formats = await file.read(), [title.packs for title in host.titles.values()]
    try:
        form, _ = await asyncio.to_thread(read_pack, source, formats)
    except PackError as error:
        raise Refused(words.BAD_PACK, why=plain(clip(str(error), 600))) from None
    async with host.lock(guild):
        own = await host.store.server_packs(guild)
        if own.get(name, form.game) != form.game:
            raise Refused(words.OTHER_GAME, name=name)
        if len({*own, name}) > PACKS_A_SERVER:
            raise Refused(words.TOO_MANY_PACKS, most=PACKS_A_SERVER)
        change = Change().know_server(guild).add_server_pack(guild, name, form.game, source)
        await host.store.commit(change)
    saved = words.PACK_REPLACED if name in own else words.PACK_SAVED
    return Reply(Screen(saved(game=form.game, name=name)))


@slash(
    "server pack download",
    words.DOWNLOAD,
    WHICH,
    suggesters={"name": partial(_suggest_packs, True)},
)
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


@slash("server pack list", words.LIST)
async def list_packs(host: Host, caller: Caller) -> Reply:
    await moderated(host, caller)
    titles = host.titles.values()
    packs = {t.presenter.title: await host.packs.names(t, caller.guild) for t in titles}
    return Reply(words.packs_screen(packs))


@slash(
    "server pack remove", words.REMOVE, WHICH, suggesters={"name": partial(_suggest_packs, False)}
)
async def remove(host: Host, caller: Caller, name: str) -> Reply:
    guild, server = await moderated(host, caller)
    own = await host.store.server_packs(guild)
    if len(found := called(name, own)) != 1:
        raise Refused(words.no_such_pack, own)
    [wanted] = found
    if server.defaults.get(own[wanted], {}).get("pack") == wanted:
        raise Refused(words.IN_USE)
    await host.store.commit(Change().remove_server_pack(guild, wanted))
    return Reply(Screen(words.PACK_REMOVED(name=wanted)))

"""Looking things up: the board, the log, the rules and the export."""

import asyncio
from collections.abc import Sequence

from bot.host.commands import base
from bot.host.commands.base import Command, Press, on, slash, slash_commands, table_here
from bot.host.host import Host
from bot.host.messages import Address, Placing, Reply
from bot.host.minister import disputes
from bot.host.minister.authority import is_official
from bot.host.people.person import Caller
from bot.host.screens.lobby import lobby_for_one
from bot.host.screens.result import result_of
from bot.host.screens.scene import scene_of
from bot.host.screens.telling import story_of
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import STARTED
from bot.host.tables.transaction import read_table
from bot.host.title import Title
from config.pack_loader import STANDARD
from engine.export import export as export_game
from render.host import buttons, controls
from render.host.tables import lookup as words
from render.host.tables.result import result_screen
from render.screen import Attachment, BoardStyle, Button, Screen
from render.verbs import Kind, Param, Refused

LOG_PAGE = 60
"""In public numbers."""
PAGE = Param("page", words.PAGE(), Kind.NUMBER, required=False, least=1)


def _way_back(t: LoadedTable, caller: Caller) -> list[Button]:
    return [buttons.my_panel()] if t.started and t.table.seat_of(caller.user) is not None else []


@on(controls.Board)
async def show_board(host: Host, caller: Caller, press: Press[controls.Board]) -> Reply:
    t = await read_table(host, press.address.table)
    if not t.started:
        return await lobby_for_one(t)
    known = press.control.style in tuple(BoardStyle)
    style = BoardStyle(press.control.style) if known else (await host.prefs(caller.user)).style
    scene = scene_of(t)
    result = result_screen(scene, await result_of(t), whole=True) if t.match.outcome else None
    return Reply(words.board_screen(scene, style, _way_back(t, caller), result), t.address)


async def board(host: Host, caller: Caller, style: str = "") -> Reply:
    address = Address(await table_here(host, caller))
    return await show_board(host, caller, Press(address, controls.Board(style)))


@on(controls.Log)
async def show_log(host: Host, caller: Caller, press: Press[controls.Log]) -> Reply:
    t = await read_table(host, press.address.table)
    seat = t.table.seat_of(caller.user)
    numbers = await history.numbering(t)
    page, pages, entries = await history.page(t, numbers, press.control.page, LOG_PAGE)
    told = story_of(t, numbers).lines(entries, seat, await history.undone_entries(t))
    others = _way_back(t, caller)
    if seat is None and await is_official(t, caller):
        others.append(buttons.desk())
    if seat is not None and disputes.may_call(t, seat):
        others.append(buttons.call_minister())
    at = controls.Log(page, press.control.part)
    return Reply(words.log_screen(told, numbers, at, pages, others), t.address)


@slash("log", words.LOG, PAGE)
async def log(host: Host, caller: Caller, page: int = 0) -> Reply:
    address = Address(await table_here(host, caller, STARTED))
    return await show_log(host, caller, Press(address, controls.Log(page, int(bool(page)))))


@on(controls.Rules)
async def show_rules(host: Host, caller: Caller, press: Press[controls.Rules]) -> Reply:
    back = []
    if press.address.table:
        t = await read_table(host, press.address.table)
        title, pack, back = t.title, t.pack, _way_back(t, caller)
    elif press.control.game in host.titles:
        title = host.titles[press.control.game]
        pack = (await host.packs.choose(title, None, STANDARD)).pack
    else:
        return Reply(words.which_rules({n: each.presenter for n, each in host.titles.items()}))
    pages = title.presenter.rules(pack)
    screen = words.rules_screen(title.name, title.presenter.title, pages, press.control.page, back)
    return Reply(screen, press.address)


async def rules(host: Host, caller: Caller, game: str = "") -> Reply:
    try:
        t = await base.read_here(host, caller)
        address = t.address if game in ("", t.title.name) else Address()
    except Refused:
        address = Address()
    return await show_rules(host, caller, Press(address, controls.Rules(game)))


@on(controls.Export)
async def send_export(host: Host, caller: Caller, press: Press[controls.Export]) -> Reply:
    t = await read_table(host, press.address.table)
    entries = [logged.entry async for logged in history.scan(t)]
    data = await asyncio.to_thread(export_game, t.match, t.table.setup, t.names.raw, entries)
    name = f"{t.title.name}-{t.table.label}.json"
    text = words.WHOLE_GAME(file=name) if t.match.outcome else words.SO_FAR()
    return Reply(Screen(text, attachment=Attachment(name, data)), placing=Placing.ASIDE)


@slash("export", words.EXPORT)
async def export(host: Host, caller: Caller) -> Reply:
    address = Address(await table_here(host, caller, STARTED))
    return await send_export(host, caller, Press(address, controls.Export()))


@slash_commands
def _commands(titles: Sequence[Title]) -> list[Command]:
    style = Param("style", words.STYLE(), required=False, choices=tuple(BoardStyle))
    game = Param("game", words.GAME(), required=False, choices=tuple(t.name for t in titles))
    return [
        Command("board", words.BOARD(), board, (style,)),
        Command("rules", words.RULES(), rules, (game,)),
    ]

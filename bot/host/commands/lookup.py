"""Looking things up: the board, the log, the rules, help and the export."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.host.commands import base
from bot.host.commands.base import STARTED, Command, Press, PressHandler, table_here
from bot.host.commands.lobby_screen import lobby_for_one
from bot.host.edit_table import read_table
from bot.host.host import Host
from bot.host.messages import Address, Placing, Reply
from bot.host.notices import announcer
from bot.host.people import Caller
from bot.host.tables import results
from bot.host.tables.history import Line
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from bot.host.title import Title
from config.pack_loader import STANDARD
from engine.export import export as export_game
from engine.match import undone
from render.screen import Attachment, BoardStyle, Button, Look, Note, Screen, button, menu, option
from render.text import clip, length, lines
from render.verbs import Kind, Param, Refused

T = TypeVar("T")

PAGE_LENGTH = 2500
PAGE_LINES = 20
HELP = """## starhost
Board games for friends, played a turn at a time.
{games}

**To play:** `/new` opens a lobby. After that, press **My panel** when you are pinged. \
The highlighted button there is always a sound move."""
MORE_HELP = """`/hand` your private panel
`/board` `/log` `/rules` look things up
`/orders` let routine turns play themselves
`/games` every table that you are at
`/prefs` board style, pings and quiet hours
`/away` hold your clock for a holiday
`/undo` `/leave` change your mind
`/call-minister` dispute something
`/stats` results and ratings
`/export` a file that proves the dice
`/minister` run a table
`/forget-me` erase your data"""


def page_number(argument: str, pages: int, default: int) -> int:
    number = int(argument) if argument.isdecimal() and len(argument) < 10 else default
    return min(max(number, 1), pages)


def in_pages(items: list[T], size: int) -> list[list[T]]:
    """Split a list into pages: one empty page, if it is empty."""
    return [items[start : start + size] for start in range(0, len(items), size)] or [[]]


def pager(command: str, number: int, pages: int) -> list[Button]:
    earlier = [button("Earlier", f"{command} {number - 1}")] * (number > 1)
    return earlier + [button("Later", f"{command} {number + 1}")] * (number < pages)


def _way_back(s: LoadedTable, caller: Caller) -> list[Button]:
    return [announcer.PANEL] if s.started and s.table.seat_of(caller.user) is not None else []


async def show_board(host: Host, caller: Caller, press: Press) -> Reply:
    s = await read_table(host, press.address.table)
    if not s.started:
        return lobby_for_one(s)
    known = press.argument in tuple(BoardStyle)
    style = BoardStyle(press.argument) if known else (await host.prefs(caller.user)).style
    board = s.presenter.board(s.view(None), s.names, style)
    if s.table.status is Status.PLAYING:
        buttons = [*_way_back(s, caller), button("Log", "/log"), button("Rules", "/rules")]
        screen = announcer.compose(announcer.heading(s, s.match.due), (), board, [buttons])
    else:
        result = await results.result_screen(s)
        screen = announcer.compose(result.text, (), Screen(board.text, result.notes), result.rows)
    others = [other for other in BoardStyle if other is not style]
    screen.rows.append([button(f"As {other}", f"/board {other}") for other in others])
    return Reply(screen, s.address)


async def board(host: Host, caller: Caller, style: str = "") -> Reply:
    return await show_board(host, caller, Press(Address(await table_here(host, caller)), style))


async def log_lines(s: LoadedTable, listener: int | None) -> list[Line]:
    history = await s.history()
    return s.story.lines(history, listener, undone(logged.entry for logged in history))


def _pages(told: Sequence[Line]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    size, last_round = 0, None
    for line in told:
        text = f"`{line.n}` {clip(line.text, 1000)}"
        if size + length(text) > PAGE_LENGTH or len(pages[-1]) >= PAGE_LINES:
            pages.append([])
            size, last_round = 0, None
        if line.round != last_round:
            pages[-1].append(f"**Round {line.round}**" if line.round else "**Set-up**")
        pages[-1].append(text)
        size, last_round = size + length(text), line.round
    return pages


async def show_log(host: Host, caller: Caller, press: Press) -> Reply:
    s = await read_table(host, press.address.table)
    seat = s.table.seat_of(caller.user)
    pages = _pages(await log_lines(s, seat))
    number = page_number(press.argument, len(pages), default=len(pages))
    buttons = [*pager("/log", number, len(pages)), *_way_back(s, caller)]
    if seat is not None and s.table.channel and s.table.status is Status.PLAYING:
        buttons.append(button("Call the Minister", "/dispute"))
    note = Note(f"Log, page {number} of {len(pages)}", lines(*pages[number - 1]) or "Nothing yet.")
    return Reply(Screen(notes=[note], rows=[buttons] if buttons else []), s.address)


async def log(host: Host, caller: Caller, page: int | None = None) -> Reply:
    address = Address(await table_here(host, caller, STARTED))
    return await show_log(host, caller, Press(address, str(page or "")))


async def show_rules(host: Host, caller: Caller, press: Press) -> Reply:
    """The argument is a game's name, a page number, or both."""
    name, _, wanted = press.argument.partition(" ")
    back = []
    if press.address.table:
        s = await read_table(host, press.address.table)
        title, pack, back = s.title, s.pack, _way_back(s, caller)
    elif name in host.titles:
        title = host.titles[name]
        pack = (await host.packs.choose(title, None, STANDARD)).pack
    else:
        buttons = [button(t.presenter.title, f"/rules {t.name}") for t in host.titles.values()]
        return Reply(Screen("The rules of which game?", rows=[buttons]))
    pages = title.presenter.rules(pack)
    number = page_number(wanted, len(pages), default=1)
    command = f"/rules {title.name}"
    contents = (option(page.title, f"{command} {n}") for n, page in enumerate(pages, 1))
    onward = [
        button(f"Next: {page.title}", f"{command} {number + 1}") for page in pages[number:][:1]
    ]
    screen = Screen(
        f"**{title.presenter.title}** rules, {number} of {len(pages)}",
        [pages[number - 1]],
        [*menu("Jump to…", contents), *([[*onward, *back]] if onward or back else [])],
    )
    return Reply(screen, press.address)


async def rules(host: Host, caller: Caller, game: str = "") -> Reply:
    try:
        s = await base.look_here(host, caller)
        address = s.address if game in ("", s.title.name) else Address()
    except Refused:
        address = Address()
    return await show_rules(host, caller, Press(address, game))


async def help_(host: Host, caller: Caller) -> Reply:
    titles = [(title.name, title.presenter) for title in host.titles.values()]
    games = lines(*(f"- **{p.title}** (`/{p.command}`): {p.blurb}" for _, p in titles))
    rows = [
        [
            button(f"Learn {p.title}", f"/guided {name}", Look.GO),
            button(f"{p.title} rules", f"/rules {name}"),
        ]
        for name, p in titles
    ]
    text = HELP.format(games=games) + "\n**To learn:** try a short guided game against a computer."
    return Reply(Screen(text, [Note("When you want more", MORE_HELP)], [*rows]))


async def send_export(host: Host, caller: Caller, press: Press) -> Reply:
    s = await read_table(host, press.address.table)
    entries = [logged.entry for logged in await s.history()]
    data = export_game(s.match, s.table.setup, s.names.raw, entries)
    name = f"{s.title.name}-{s.table.label}.json"
    text = "The game so far. Secrets, the seed and the hashes are left out until it is over."
    if s.match.outcome:
        text = f"The whole game. Check it with `starhost verify {name}`."
    return Reply(Screen(text, attachment=Attachment(name, data)), placing=Placing.ASIDE)


async def export(host: Host, caller: Caller) -> Reply:
    return await send_export(host, caller, Press(Address(await table_here(host, caller, STARTED))))


def commands(titles: Iterable[Title]) -> list[Command]:
    style = Param("style", "Prose suits screen readers", required=False, choices=tuple(BoardStyle))
    page = Param("page", "The latest, if left out", Kind.NUMBER, required=False, least=1)
    game = Param("game", "Which game", required=False, choices=tuple(t.name for t in titles))
    return [
        Command("help", "How to play here, and a guided first game", help_),
        Command("board", "Show this channel's game", board, (style,)),
        Command("log", "What has happened in this game", log, (page,)),
        Command("rules", "Read the rules", rules, (game,)),
        Command("export", "Download this channel's current or latest game", export),
    ]


PRESSES: dict[str, PressHandler] = {
    "board": show_board,
    "log": show_log,
    "rules": show_rules,
    "export": send_export,
}

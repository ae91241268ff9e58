"""The Minister's desk and ledger."""

import csv
import io
from contextlib import suppress
from datetime import UTC, datetime

from bot.host.clocks import turn_clocks
from bot.host.commands.base import STARTED, Command, Press, PressHandler, table_here
from bot.host.commands.lookup import in_pages, page_number, pager
from bot.host.edit_table import Broken, read_table
from bot.host.host import Host
from bot.host.messages import Address, Placing, Reply
from bot.host.minister.authority import is_official, require_official
from bot.host.notices import announcer
from bot.host.people import Caller
from bot.host.tables import pauses, results
from bot.host.tables.history import Logged
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Hold, Status
from engine.game import Transfer
from engine.match import undone
from render.screen import Attachment, Look, Note, Screen, button
from render.text import clip, count, latest, lines, plain, timestamp
from render.verbs import Kind, Param, Refused

DESK_TABLES = 12
LEDGER_LINES = 15
DESK_VOTES = 3
MINISTRY = "Ministry"


def _seat_line(s: LoadedTable, n: int) -> str:
    seat = s.table.seats[n]
    away = s.prefs_of(seat.user).away_at(s.now)
    deadline = None if s.table.holds else turn_clocks.deadline(seat)
    facts = [
        f"**due** since {timestamp(seat.wait.began)}" if seat.wait else "",
        f"time runs out {timestamp(deadline)}" if deadline else "",
        "computer" if seat.user is None else "on autopilot" if s.is_absent(n) else "",
        f"away until {timestamp(away.until, 'd')}" if away else "",
        f"missed {count(seat.misses, 'turn')}" if seat.misses else "",
        results.conduct(seat),
    ]
    return f"- {s.names[n]}: {', '.join(filter(None, facts)) or 'nothing due'}"


async def _across_the_server(host: Host, caller: Caller) -> list[str]:
    found = []
    for table_id in await host.store.open_tables_in(caller.guild or 0):
        try:
            s = await read_table(host, table_id)
        except Broken:
            if (await host.server(caller.guild)).moderates(caller.person):
                found.append((0.0, f"- Table `{table_id:x}` has stopped, and needs rebuilding"))
            continue
        if not await is_official(host, s.table, caller):
            continue
        if not s.started:
            found.append((s.now, f"- <#{s.table.channel}>: in the lobby"))
            continue
        since = min((seat.wait.began for seat in s.table.seats if seat.wait), default=0.0)
        due = s.match.due
        who = s.names.of(due) if len(due) <= 2 else count(len(due), "player")
        state = f"waiting for {who} since {timestamp(since)}"
        if s.table.holds:
            state = "**in dispute**" if Hold.DISPUTE in s.table.holds else "paused"
        found.append((since, f"- <#{s.table.channel}>: {state}"))
    return [line for _, line in sorted(found)]


async def desk(host: Host, caller: Caller) -> Reply:
    screen, address = Screen("**The Minister's desk**"), Address()
    with suppress(Refused):
        s = await read_table(host, await table_here(host, caller, STARTED))
        await require_official(s, caller)
        table, address = s.table, s.address
        seats = [_seat_line(s, n) for n in range(len(table.seats))]
        votes = [p for p in table.proposals if p.confirmed][:DESK_VOTES]
        state = pauses.why_paused(table) if s.match.due else results.headline(s)
        screen.notes.append(Note("This table", lines(state, *seats)))
        asked = [clip(f"**Vote {p.number}:** {p.summary}", 600) for p in votes]
        screen.text = lines(screen.text, *asked)
        screen.rows += map(announcer.ballot, votes)
        buttons = [button("Ledger", "/ledger"), button("Log", "/log")]
        if Hold.DISPUTE in table.holds:
            buttons.insert(0, button("Play on", "/power answer", Look.GO))
        elif table.holds:
            buttons.insert(0, button("Resume", "/power resume", Look.GO))
        elif table.status is Status.PLAYING:
            buttons[:0] = [button("Nudge", "/power nudge"), button("Pause", "/power pause")]
        screen.rows.append(buttons)
    others = await _across_the_server(host, caller)
    if not (others or screen.notes or (await host.server(caller.guild)).moderates(caller.person)):
        raise Refused("The desk is for a table's Minister and for moderators.")
    rest = f"-# And {len(others) - DESK_TABLES} more." if len(others) > DESK_TABLES else ""
    waiting = lines(*others[:DESK_TABLES], rest) or "No game is being played."
    screen.notes.append(Note("Longest waits in this server", waiting))
    return Reply(screen, address)


async def _transfers(s: LoadedTable) -> list[tuple[Logged, Transfer, bool]]:
    history = await s.history()
    gone = undone(logged.entry for logged in history)
    return [
        (logged, event, logged.entry.n in gone)
        for logged in history
        for event in logged.entry.events
        if isinstance(event, Transfer)
    ]


def _party(s: LoadedTable, n: int | None) -> str:
    if n is None:
        return MINISTRY
    name = s.names.raw[n]
    return f"{name} (seat {n + 1})" if name.casefold() == MINISTRY.casefold() else name


def _cell(text: str) -> str:
    """Keep text from being run as a formula by a spreadsheet."""
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@＝＋－＠") else text


def _csv(s: LoadedTable, transfers: list[tuple[Logged, Transfer, bool]]) -> bytes:
    sheet = io.StringIO()
    # Quoting everything keeps a name whole where the separator is taken to be a semicolon.
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["entry", "time", "round", "from", "to", "amount", "for", "reason", "undone"])
    for logged, transfer, gone in transfers:
        entry = logged.entry
        parties = [_party(s, transfer.payer), _party(s, transfer.payee)]
        time = datetime.fromtimestamp(logged.at, UTC).isoformat(timespec="seconds")
        texts = [_cell(transfer.why), _cell(entry.reason), "yes" if gone else "no"]
        writer.writerow([entry.n, time, entry.round, *map(_cell, parties), transfer.amount, *texts])
    return sheet.getvalue().encode("utf-8-sig")


async def show_ledger(host: Host, caller: Caller, press: Press) -> Reply:
    s = await read_table(host, press.address.table)
    await require_official(s, caller)
    transfers = await _transfers(s)
    if press.argument == "csv":
        sheet = Attachment(f"ledger-{s.table.label}.csv", _csv(s, transfers))
        return Reply(Screen("The whole ledger.", attachment=sheet), placing=Placing.ASIDE)
    standing = [(logged.entry.n, transfer) for logged, transfer, gone in transfers if not gone]
    pages = in_pages(standing, LEDGER_LINES)
    number = page_number(press.argument, len(pages), default=len(pages))
    rows = [
        f"`{n}` **{t.amount:,}** {plain(_party(s, t.payer))} to {plain(_party(s, t.payee))}: "
        f"{plain(t.why)}"
        for n, t in pages[number - 1]
    ]
    paid_out = sum(t.amount for _, t in standing if t.payer is None)
    taken_in = sum(t.amount for _, t in standing if t.payee is None)
    screen = Screen(
        f"The Ministry has paid out **{paid_out:,}** and taken in **{taken_in:,}**.",
        [Note(f"Ledger, page {number} of {len(pages)}", latest(rows, 4000) or "Nothing yet.")],
        [[*pager("/ledger", number, len(pages)), button("Download CSV", "/ledger csv")]],
    )
    return Reply(screen, s.address)


async def ledger(host: Host, caller: Caller, page: int | None = None, csv: bool = False) -> Reply:
    address = Address(await table_here(host, caller, STARTED))
    return await show_ledger(host, caller, Press(address, "csv" if csv else str(page or "")))


COMMANDS = [
    Command("minister desk", "See who is holding things up, here and across the server", desk),
    Command(
        "minister ledger",
        "Every credit in and out",
        ledger,
        (
            Param("page", "The latest, if left out", Kind.NUMBER, required=False, least=1),
            Param("csv", "Download all of it", Kind.FLAG, required=False),
        ),
    ),
]
PRESSES: dict[str, PressHandler] = {"ledger": show_ledger}

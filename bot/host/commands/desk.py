"""The Minister's desk and ledger, and the players' way to call on them."""

import csv
import io
from contextlib import suppress
from datetime import UTC, datetime

from bot.host import announce, ending, holds, upkeep, waits
from bot.host.clock import DAY
from bot.host.commands import base
from bot.host.commands.base import STARTED, Command, Press, PressHandler, own_seat, table_here
from bot.host.commands.lookup import log_lines, page_number, pager
from bot.host.commands.minister import is_official, read_reason, require_official
from bot.host.host import Host
from bot.host.messages import Address, Message, Placing, Reply
from bot.host.panel import BACK
from bot.host.people import Caller, Person
from bot.host.sitting import Sitting
from bot.host.story import Logged
from bot.host.table import Hold, Status
from bot.host.visit import Broken, look, visit
from engine.game import Transfer
from engine.match import Note as TableNote
from engine.match import Via, undone
from render.screen import Attachment, Look, Note, Screen, button, menu, option
from render.text import count, latest, lines, plain, timestamp, unformatted
from render.verbs import Choice, Kind, Param, Refused

DESK_TABLES = 12
LEDGER_LINES = 15
DISPUTES_A_PLAYER = 2
DISPUTE_LIFE = DAY
MINISTRY = "Ministry"


def _seat_line(s: Sitting, n: int) -> str:
    seat = s.table.seats[n]
    away = s.prefs_of(seat.user).away_at(s.now)
    deadline = None if s.table.holds else waits.deadline(seat)
    facts = [
        f"**due** since {timestamp(seat.wait.began)}" if seat.wait else "",
        f"time runs out {timestamp(deadline)}" if deadline else "",
        "computer" if seat.user is None else "on autopilot" if s.is_absent(n) else "",
        f"away until {timestamp(away.until, 'd')}" if away else "",
        f"missed {count(seat.misses, 'turn')}" if seat.misses else "",
        ending.conduct(seat),
    ]
    return f"- {s.names[n]}: {', '.join(filter(None, facts)) or 'nothing due'}"


async def _across_the_server(host: Host, caller: Caller) -> list[str]:
    found = []
    for table_id in await host.store.open_tables_in(caller.guild or 0):
        try:
            s = await look(host, table_id)
        except Broken:
            if (await host.server(caller.guild)).moderates(caller.person):
                found.append((0.0, f"- Table `{table_id:x}` has stopped, and needs rebuilding"))
            continue
        if not s.started or not await is_official(host, s.table, caller):
            continue
        since = min((seat.wait.began for seat in s.table.seats if seat.wait), default=0.0)
        state = "paused" if s.table.holds else f"{s.names.of(s.match.due[:2])}, {timestamp(since)}"
        found.append((since, f"- <#{s.table.channel}>: {state}"))
    return [line for _, line in sorted(found)]


async def desk(host: Host, caller: Caller) -> Reply:
    screen, address = Screen("**The Minister's desk**"), Address()
    with suppress(Refused):
        s = await look(host, await table_here(host, caller, STARTED))
        await require_official(s, caller)
        table, address = s.table, s.address
        seats = [_seat_line(s, n) for n in range(len(table.seats))]
        votes = [f"Vote {p.number} is open." for p in table.proposals if p.confirmed]
        state = holds.why_paused(table) if s.match.due else ending.headline(s)
        screen.notes.append(Note("This table", lines(state, *seats, *votes)))
        buttons = [button("Ledger", "/ledger"), button("Log", "/log")]
        if table.holds:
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


async def _transfers(s: Sitting) -> list[tuple[Logged, Transfer, bool]]:
    history = await s.history()
    gone = undone(logged.entry for logged in history)
    return [
        (logged, event, logged.entry.n in gone)
        for logged in history
        for event in logged.entry.events
        if isinstance(event, Transfer)
    ]


def _cell(text: str) -> str:
    """Keep text from being run as a formula by a spreadsheet."""
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@＝＋－＠") else text


def _csv(s: Sitting, transfers: list[tuple[Logged, Transfer, bool]]) -> bytes:
    sheet = io.StringIO()
    # Quoting everything keeps a name whole where the separator is taken to be a semicolon.
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["entry", "time", "round", "from", "to", "amount", "for", "reason", "undone"])
    for (entry, at, _), transfer, gone in transfers:
        parties = [
            MINISTRY if n is None else s.names.raw[n] for n in (transfer.payer, transfer.payee)
        ]
        time = datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")
        texts = [_cell(transfer.why), _cell(entry.reason), "yes" if gone else "no"]
        writer.writerow([entry.n, time, entry.round, *map(_cell, parties), transfer.amount, *texts])
    return sheet.getvalue().encode("utf-8-sig")


async def show_ledger(host: Host, caller: Caller, press: Press) -> Reply:
    s = await look(host, press.address.table)
    await require_official(s, caller)
    transfers = await _transfers(s)
    if press.argument == "csv":
        sheet = Attachment(f"ledger-{s.table.label}.csv", _csv(s, transfers))
        return Reply(Screen("The whole ledger.", attachment=sheet), placing=Placing.ASIDE)
    standing = [(logged.entry.n, transfer) for logged, transfer, gone in transfers if not gone]
    pages = max(1, -(-len(standing) // LEDGER_LINES))
    number = page_number(press.argument, pages, default=pages)

    def party(n: int | None) -> str:
        return MINISTRY if n is None else s.names[n]

    rows = [
        f"`{n}` **{t.amount:,}** {party(t.payer)} to {party(t.payee)}: {plain(t.why)}"
        for n, t in standing[(number - 1) * LEDGER_LINES : number * LEDGER_LINES]
    ]
    paid_out = sum(t.amount for _, t in standing if t.payer is None)
    taken_in = sum(t.amount for _, t in standing if t.payee is None)
    screen = Screen(
        f"The Ministry has paid out **{paid_out:,}** and taken in **{taken_in:,}**.",
        [Note(f"Ledger, page {number} of {pages}", latest(rows, 4000) or "Nothing yet.")],
        [[*pager("/ledger", number, pages), button("Download CSV", "/ledger csv")]],
    )
    return Reply(screen, s.address)


async def ledger(host: Host, caller: Caller, page: int | None = None, csv: bool = False) -> Reply:
    address = Address(await table_here(host, caller, STARTED))
    return await show_ledger(host, caller, Press(address, "csv" if csv else str(page or "")))


async def _recent_entries(s: Sitting) -> list[Choice]:
    told = reversed(await log_lines(s, None))
    return [Choice(f"{line.n}: {unformatted(line.text)}", str(line.n)) for line in told]


async def _suggest_entries(host: Host, caller: Caller) -> list[Choice]:
    return await _recent_entries(await base.look_here(host, caller))


async def _dispute(host: Host, caller: Caller, table_id: int, entry: str, reason: str) -> Reply:
    async with visit(host, table_id, caller) as s:
        table, seat = s.table, s.table.seats[own_seat(s, caller)]
        base.require_playing(s)
        if Hold.DISPUTE in table.holds:
            raise Refused("The Minister has been called already. The table is waiting for them.")
        if seat.disputes >= DISPUTES_A_PLAYER:
            raise Refused(f"You have used your {DISPUTES_A_PLAYER} calls for this game.")
        if not entry:
            choices = (await _recent_entries(s))[:25]
            text = (
                "Which entry do you dispute? The table waits until the Minister answers, for a day "
                f"at most. You have {count(DISPUTES_A_PLAYER - seat.disputes, 'call')} left."
            )
            options = (option(label, f"/dispute {n}") for label, n in choices)
            return Reply(Screen(text, rows=[*menu("Pick an entry…", options), [BACK]]), s.address)
        if not (entry.isdecimal() and len(entry) < 10 and int(entry) < s.match.length):
            raise Refused("Give an entry's number from `/log`, or pick one of the suggestions.")
        seat.disputes += 1
        note = TableNote("dispute", (), int(entry))
        s.play(None, note, Via.PLAYER, Person(caller.user, seat.name), reason)
        holds.hold(s, Hold.DISPUTE)
        table.dispute_expires = s.now + DISPUTE_LIFE
        text = f"you are called about entry {int(entry)} of the log. Use `/minister answer`."
        buttons = [button("Play on", "/power answer", Look.GO), button("Log", "/log")]
        if table.minister:
            announce.call(s, table.minister.user, text, buttons)
        else:
            s.post(Message(Screen(f"Moderators, {text}", rows=[buttons]), s.address))
    host.tasks.spawn(upkeep.check_presence(host, table_id))
    return Reply(Screen("The Minister has been called, and the table waits for their answer."))


async def press_dispute(host: Host, caller: Caller, press: Press) -> Reply:
    return await _dispute(host, caller, press.address.table, press.argument, "")


async def call_minister(host: Host, caller: Caller, entry: str = "", reason: str = "") -> Reply:
    table_id = await table_here(host, caller)
    if reason and not entry:
        entry = str((await log_lines(await look(host, table_id), None))[-1].n)
    return await _dispute(host, caller, table_id, entry.strip(), read_reason(reason))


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
    Command(
        "call-minister",
        "Dispute a log entry. The table waits for the Minister",
        call_minister,
        (
            Param("entry", "Which entry of the log", required=False),
            Param("reason", "What is wrong. The table sees it", required=False),
        ),
        {"entry": _suggest_entries},
    ),
]
PRESSES: dict[str, PressHandler] = {"ledger": show_ledger, "dispute": press_dispute}

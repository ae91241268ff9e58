"""A player's private panel: the host's frame around the game's own screen."""

from msgspec.structs import replace

from bot.host.messages import Reply
from bot.host.notices import announcer
from bot.host.tables import results
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.pauses import why_paused
from bot.host.tables.table import Hold, Mailbox, Status
from engine.notation import Action, write
from render.presenter import ORDERS_PAGE, Sight
from render.screen import Button, Look, Screen, button, page
from render.text import lines, paragraphs

CONFIRMED = "!"
"""Before a move's notation: its warning has been read."""
RECAP_ENTRIES = 150
BACK = button("Back", page())
DMS_CLOSED = (
    "-# I cannot DM you, so your hand will only be here. Nothing else changes. "
    "To get DMs, allow them from this server and use `/prefs`."
)


def catch_up(s: LoadedTable) -> None:
    """Mark everything as read for the seat whose panel is about to show it."""
    if s.reader is None or not s.started:
        return
    seat = s.table.seats[s.reader]
    s.unread_from, s.notices = seat.seen, seat.notice
    if seat.mailbox is Mailbox.CLOSED:
        s.notices, seat.mailbox = lines(s.notices, DMS_CLOSED), Mailbox.TOLD
    seat.seen, seat.notice = s.match.length, ""


async def panel(
    s: LoadedTable,
    n: int,
    name: str = "",
    notice: str = "",
    buttons: list[Button] | None = None,
) -> Reply:
    """Draw a page, with a recap of what is unread, and `buttons` in place of the usual row."""
    table, seat, view = s.table, s.table.seats[n], s.view(n)
    recap = []
    if s.unread_from is not None:
        log = await s.history(max(s.unread_from, s.match.length - RECAP_ENTRIES))
        recap = [line.text for line in s.story.lines(log, n)]
    if table.status is Status.OVER:
        return Reply(await results.result_screen(s, recap, notice), s.address)
    deciding = n in s.match.due and not table.holds
    suggested = s.game.captains["steady"](view, s.host.whim) if deciding else None
    style = s.prefs_of(seat.user).style
    body = s.presenter.panel(Sight(view, s.orders_of(n), s.names, style, suggested), name)
    if not name:
        advice = _advice(s, n, body, suggested) if suggested else _status(s, n)
        body.text = paragraphs(advice, body.text)
    clock = announcer.clock_line(s, [n] if deciding else s.match.due)
    header = f"-# {announcer.whereabouts(s)} · {s.presenter.progress(view)}"
    head = lines(f"{header} · {clock}" if clock else header, notice, s.notices)
    if buttons is None:
        buttons = [BACK] if name else _buttons(s, n, deciding)
    address = s.address_of(n, on_orders_page=name.startswith(ORDERS_PAGE))
    return Reply(announcer.compose(head, recap, body, [buttons]), address)


def _advice(s: LoadedTable, n: int, body: Screen, suggested: Action) -> str:
    view, wait = s.view(n), s.table.seats[n].wait
    said = []
    if s.table.terms.guided and (guide := s.presenter.guide(view)):
        said.append(f"> {guide}")
    elif wait and wait.tip is not None and not wait.acted:
        said.append(f"> **Tip:** {s.presenter.tip(view, wait.tip)}")
    if warning := s.presenter.warning(view, suggested):
        said.append(f"**Careful:** {warning}")
        notation = write(suggested)
        sure = CONFIRMED + notation
        for row in (row for row in body.rows if isinstance(row, list)):
            row[:] = [replace(b, command=sure) if b.command == notation else b for b in row]
    return lines(*said)


def _status(s: LoadedTable, n: int) -> str:
    waiting = why_paused(s.table) or f"**Waiting for {s.names.of(s.match.due)}.**"
    return lines(waiting, "The autopilot is playing your seat." if s.is_absent(n) else "")


def _buttons(s: LoadedTable, n: int, deciding: bool) -> list[Button]:
    buttons = [button("Board", "/board"), button("Orders", page(ORDERS_PAGE))]
    if deciding:
        buttons.append(button("Hint", "/hint"))
    elif Hold.CHANNEL in s.table.holds:
        buttons.append(announcer.TRY_AGAIN)
    if s.is_absent(n):
        buttons.insert(0, announcer.TAKE_BACK)
    voting = any(p.confirmed and p.by.user != s.table.seats[n].user for p in s.table.proposals)
    return [*buttons, button("Vote…", "/more", Look.GO) if voting else button("More…", "/more")]

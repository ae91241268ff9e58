"""What the channel hears, and what goes by DM."""

from collections.abc import Sequence
from zlib import crc32

from msgspec.structs import replace

from bot.host.clocks import turn_clocks
from bot.host.messages import Message
from bot.host.people import mention
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.pauses import why_paused
from bot.host.tables.table import Hold, Mailbox, Proposal, Table
from render.screen import BoardStyle, Button, Look, Row, Screen, button
from render.text import clip, latest, length, lines, paragraphs, timestamp

MESSAGE_LENGTH = 2000
PANEL = button("My panel", "/hand", Look.GO)
TAKE_BACK = button("Take my seat back", "/back", Look.GO)
TRY_AGAIN = button("Try again", "/retry", Look.GO)


def compose(head: str, story: Sequence[str], body: Screen, rows: list[Row]) -> Screen:
    """Put a heading and as much of a story as fits above a screen."""
    room = MESSAGE_LENGTH - length(body.text) - 2
    head = clip(head, room)
    if len(story) > 1:
        story = [line if line.startswith("-# ") else f"- {line}" for line in story]
    text = paragraphs(head, latest(story, room - length(head) - 2), body.text)
    return Screen(text, body.notes, [*body.rows, *rows], body.attachment)


def whereabouts(s: LoadedTable) -> str:
    channel = s.table.channel
    return s.presenter.title + (f" in <#{channel}>" if channel else ", guided")


def clock_line(s: LoadedTable, seats: Sequence[int]) -> str:
    table = s.table
    if table.holds:
        return ""
    moments = [moment for n in seats if (moment := turn_clocks.deadline(table.seats[n]))]
    said = []
    if len(set(moments)) == 1:
        said.append(f"Time runs out {timestamp(moments[0])}")
    elif moments:
        said.append(f"Time runs out {timestamp(min(moments))}, or later for some")
    if table.time_limit and not table.time_called:
        said.append(f"Last round called {timestamp(table.time_limit.reaches())}")
    return " · ".join(said)


def table_buttons(table: Table) -> list[Button]:
    buttons = [PANEL, button("Details", "/board"), button("Log", "/log")]
    if Hold.ABSENT in table.holds:
        buttons.insert(0, TAKE_BACK)
    if Hold.CHANNEL in table.holds:
        buttons.insert(0, TRY_AGAIN)
    return buttons


def ballot(proposal: Proposal) -> list[Button]:
    number = proposal.number
    return [
        button(f"Agree to {number}", f"/agree {number}", Look.GO),
        button(f"Object to {number}", f"/object {number}", Look.DANGER),
    ]


def heading(s: LoadedTable, seats: Sequence[int]) -> str:
    """Say whose turn it is, or why it is nobody's."""
    view = s.view(None)
    if s.table.holds:
        return lines(why_paused(s.table), f"-# {s.presenter.progress(view)}")
    who = " ".join(mention(s.table.seats[n].user or 0) for n in seats)
    clock = clock_line(s, seats)
    return lines(
        f"{who}, {s.presenter.summons(view)}. **{s.presenter.progress(view)}**",
        clock and f"-# {clock}",
    )


def brief_board(s: LoadedTable) -> Screen:
    return s.presenter.board(s.view(None), s.names, BoardStyle.EMOJI, brief=True)


def take_news(s: LoadedTable) -> list[str]:
    news, s.table.news = s.table.news, []
    return news


def announce(s: LoadedTable, fresh: Sequence[int]) -> None:
    """Tell of everything since the last message, in one message."""
    table = s.table
    if table.channel is None:
        return
    summoned = [] if table.holds else list(s.match.due) if s.summon_again else list(fresh)
    pinged = [n for n in summoned if _ping_now(s, n)]
    by_dm = [n for n in pinged if _prefers_dm(s, n)]
    if summoned:
        pings = tuple(table.seats[n].user or 0 for n in pinged if n not in by_dm)
        head, rows = heading(s, s.match.due), [table_buttons(table)]
        screen = compose(head, take_news(s), brief_board(s), [*rows])
        s.post(Message(screen, s.address, pings, silent=not pings))
    elif s.news_is_urgent and s.has_channel and (table.news or table.holds):
        ruled = any(logged.entry.events for logged in s.logged if logged.entry.seat is None)
        body = brief_board(s) if ruled else Screen()
        waiting = why_paused(table) or f"-# Waiting for {s.names.of(s.match.due)}."
        body.text = paragraphs(waiting, body.text)
        screen = compose("", take_news(s), body, [table_buttons(table)])
        s.post(Message(screen, s.address, silent=not (ruled or table.holds)))
    _send_hands(s, by_dm)


def _ping_now(s: LoadedTable, n: int) -> bool:
    seat = s.table.seats[n]
    assert seat.wait is not None
    moment = turn_clocks.pingable_from(s, seat.user or 0)
    seat.wait.ping_at, seat.wait.nudge_at = moment if moment > s.now else None, None
    return moment <= s.now


def _prefers_dm(s: LoadedTable, n: int) -> bool:
    seat = s.table.seats[n]
    return s.prefs_of(seat.user).ping_by_dm and seat.mailbox is Mailbox.OPEN


def _send_hands(s: LoadedTable, ping_by_dm: Sequence[int]) -> None:
    table = s.table
    new_turn, table.hands_turn = table.hands_turn != s.match.turn, s.match.turn
    for n, seat in enumerate(table.seats):
        if seat.user is None or seat.mailbox is not Mailbox.OPEN:
            continue
        wanted = s.prefs_of(seat.user).hands_by_dm
        if not (n in ping_by_dm or (wanted and new_turn)):
            continue
        hand = s.presenter.hand(s.view(n)) if wanted else Screen()
        digest = crc32("".join([hand.text, *(note.text for note in hand.notes)]).encode())
        if n not in ping_by_dm and digest == seat.hand_sent:
            continue
        seat.hand_sent, seat.hand_prompt = digest, seat.prompt
        summons = heading(s, [n]) if n in ping_by_dm else ""
        screen = compose(lines(summons, f"-# {whereabouts(s)}"), (), hand, [[PANEL]])
        otherwise = None
        if summons:
            otherwise = Message(Screen(summons, rows=[[PANEL]]), s.address, (seat.user,))
        s.dm(seat.user, Message(screen, s.address_of(n), silent=not summons), otherwise)


def call(s: LoadedTable, user: int, text: str, buttons: Sequence[Button] = (PANEL,)) -> None:
    """Get one person's attention where they prefer it, and silently in their quiet hours."""
    hushed = turn_clocks.pingable_from(s, user) > s.now
    screen = Screen(f"{mention(user)}, {text}", rows=[list(buttons)] if buttons else [])
    message = Message(screen, s.address, () if hushed else (user,), silent=hushed)
    n = s.table.seat_of(user)
    mailbox_open = n is None or s.table.seats[n].mailbox is Mailbox.OPEN
    if mailbox_open and (s.prefs_of(user).ping_by_dm or not s.has_channel):
        private = replace(screen, text=lines(screen.text, f"-# {whereabouts(s)}"))
        s.dm(user, replace(message, screen=private), otherwise=message)
    else:
        s.post(message)


def call_everyone(s: LoadedTable, screen: Screen, users: Sequence[int]) -> None:
    """Post a screen that mentions several people, and notify each as they prefer."""
    awake = [user for user in users if turn_clocks.pingable_from(s, user) <= s.now]
    seats = {user: s.table.seat_of(user) for user in users}
    by_dm = [u for u in awake if (n := seats[u]) is not None and _prefers_dm(s, n)]
    pings = tuple(user for user in awake if user not in by_dm)
    s.post(Message(screen, s.address, pings, silent=not pings))
    for user in by_dm if s.has_channel else users:
        private = replace(screen, text=lines(clip(screen.text, 1900), f"-# {whereabouts(s)}"))
        s.dm(user, Message(private, s.address, silent=user not in awake))

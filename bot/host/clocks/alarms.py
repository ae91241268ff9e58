"""What a table does when its timers ring."""

import logging

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import DAY
from bot.host.clocks.timers import LOBBY_LIFE, For, Timer, next_timer, stalled_since
from bot.host.host import Host
from bot.host.lobbies import held_seats, seating
from bot.host.minister import votes
from bot.host.minister.powers.catalogue import powers_of
from bot.host.notices.announcer import still_matters
from bot.host.people.presence import check_presence
from bot.host.tables import autoplay, pauses, seats, stakes
from bot.host.tables.loaded_table import Given, LoadedTable
from bot.host.tables.table import OPEN, Status
from bot.host.tables.transaction import Broken, edit_table, stop_table
from engine.game import TimeShort, TimeUp
from engine.match import Via
from engine.notes import Noted
from render.host.notices.office import Stalled, StillPaused, StillWaiting
from render.host.notices.seats import LobbyClosing, LobbyLapsed, SeatOfferLapsed
from render.host.notices.table import ChannelLost
from render.host.notices.turns import Missed, OnAutopilot, Reminder, TimeIsShort, YourTurn
from render.host.tables.scene import Pause
from render.verbs import Refused

log = logging.getLogger(__name__)


async def wake(host: Host, table_id: int) -> None:
    """Ring every timer of a table that is due."""
    silent: set[int | None] = set()
    archive = False
    try:
        async with edit_table(host, table_id) as t:
            t.now += 0.001  # the sleeper's grace
            while (timer := next_timer(t)) and timer.at <= t.now:
                if timer.purpose in (For.DEADLINE, For.REMINDER):
                    silent.add(t.table.seats[timer.which].user)
                if timer.purpose is For.PLAY_ON:
                    break  # autoplay takes it from here
                archive |= timer.purpose is For.ARCHIVE
                turn = t.match.turn if t.started else 0
                await _ring(host, t, timer)
                if t.table.status is Status.PLAYING and (t.match.turn != turn or not t.match.due):
                    break  # the other timers belong to a turn that has ended
    except Broken:
        return
    except Refused:
        # Left as it is, the timer would be due again at once, for ever.
        if row := await host.store.table(table_id):
            log.exception("Table %x has stopped", table_id)
            await stop_table(host, table_id, row)
        return
    if archive and (thread := t.table.channel) and not await host.store.latest_table(thread, OPEN):
        host.tasks.spawn(host.chat.archive_thread(thread))
    if silent:
        host.tasks.spawn(check_presence(host, table_id, filter(None, silent)))


async def _ring(host: Host, t: LoadedTable, timer: Timer) -> None:
    table, which = t.table, timer.which
    match timer.purpose:
        case For.DEFERRED_PING:
            ping = table.deferred.pop(which)
            if still_matters(t, ping):
                t.notices.append(Given(ping.notice, t.log_length, (ping.user,), again=True))
        case For.VOTE_END:
            await votes.close(t, table.proposals[which], powers_of(host.titles.values()))
        case For.INVITATION_END:
            invitation = table.invitations.pop(which)
            t.tell(SeatOfferLapsed(table.seats[invitation.seat].name), invitation.by.user)
        case For.RESULT_FINAL:
            stakes.release_unnamed(table)
        case For.HELD_SEAT_END:
            await held_seats.lapse(t, table.invitations[which])
        case For.LOBBY_WARNING:
            table.lobby_warned = True
            t.tell(LobbyClosing(table.lobby_expires or 0), seating.starter(table))
        case For.LOBBY_END:
            seats.close_lobby(t)
            t.tell(LobbyLapsed(LOBBY_LIFE), *table.people)
        case For.ARCHIVE:
            table.archive_at = None
        case For.PAUSE_END:
            t.note(Noted.PAUSE_OVER)
            pauses.lift(t, Pause.MINISTER)
        case For.DISPUTE_END:
            t.note(Noted.DISPUTE_LAPSED)
            pauses.lift(t, Pause.DISPUTE)
        case For.RETURN:
            pass  # autoplay finds them back
        case For.TIME_SHORT:
            assert table.time_limit is not None
            table.time_warned = True
            t.play(None, TimeShort(), Via.HOST)
            t.tell(TimeIsShort(table.time_limit.reaches()))
        case For.TIME_UP:
            table.time_called = True
            t.play(None, TimeUp(), Via.HOST)
        case For.STALL:
            _call_for_help(t)
        case For.DEADLINE:
            await _deadline(t, which)
        case For.PING | For.REMINDER | For.NUDGE:
            _remind(t, which, timer.purpose)


def _call_for_help(t: LoadedTable) -> None:
    table, waited = t.table, t.now - (stalled_since(t) or t.now)
    table.stall_told_at = t.now
    minister = table.minister.user if table.minister else None
    if Pause.CHANNEL in table.pauses:
        t.tell(ChannelLost(), minister, *table.people)
        return
    if table.pauses:
        t.tell(StillPaused(), *table.people)
        return
    due = [table.seats[n].user for n in t.match.due if not t.away(n)]
    t.tell(StillWaiting(), *due)
    helpers = [minister] if minister is not None and minister not in due else table.people
    told = Stalled(
        tuple(t.match.due), waited // DAY * DAY, minister in helpers and minister not in due
    )
    t.tell(told, *(user for user in helpers if user not in due))


def _remind(t: LoadedTable, n: int, purpose: For) -> None:
    seat = t.table.seats[n]
    wait = seat.wait
    assert wait is not None
    if purpose is For.NUDGE:
        wait.nudge_at = None
    else:
        wait.reminders = [left for left in wait.reminders if wait.clock.reaches(left) > t.now]
    wait.ping_at = None
    t.tell(YourTurn(n) if purpose is For.PING else Reminder(n, purpose is For.NUDGE), seat.user)


async def _deadline(t: LoadedTable, n: int) -> None:
    seat = t.table.seats[n]
    t.note(Noted.MISSED, n)
    t.tell(Missed(t.round_of(n)), seat.user)
    await autoplay.stand_in(t, n)
    seat.misses += 1
    if seat.misses >= turn_clocks.MISSES_TO_AUTOPILOT and t.match.due:
        seat.autopilot = True
        t.note(Noted.AUTOPILOT, n)
        t.tell(OnAutopilot(), seat.user)
    turn_clocks.end(t, seat)

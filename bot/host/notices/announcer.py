"""The one place that decides who hears of a change, where and when. It words nothing."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from msgspec.structs import replace

from bot.host.clocks import turn_clocks
from bot.host.notices.owed import Owed, Retirement, Span
from bot.host.tables.loaded_table import Given, LoadedTable
from bot.host.tables.table import OPEN, Deferred, Kept, Mailbox, Placed, ShiftEnd, Status, Table
from engine.match import Entry, Match, Undo, Via
from engine.public_log import table_action
from render.host.notices import Notice, Reach, decrees, office, seats, votes
from render.host.notices.table import ChannelLost, Moved, News
from render.host.notices.turns import Hand, OnAutopilot, OnYourPanel, Summons
from render.host.tables.scene import Pause
from render.host.tables.story import Logged
from render.language import ENGLISH, speaking

KEPT_A_PERSON = 5
UNTOLD_KEPT = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Before:
    """How a table stood when it was read, so that the announcer can see what has changed."""

    channel: int | None
    could_post: bool
    pauses: tuple[Pause, ...]
    matters: frozenset[str]
    open: bool = True

    @classmethod
    def of(cls, table: Table) -> "Before":
        pauses, is_open = tuple(table.pauses), table.status in OPEN
        return cls(table.channel, can_post(table), pauses, open_matters(table), is_open)


def can_post(table: Table) -> bool:
    lost = Pause.CHANNEL in table.pauses or Pause.SERVER in table.pauses
    return table.channel is not None and not lost


def open_matters(table: Table) -> frozenset[str]:
    """Name what can still be settled by the buttons of a message."""
    matters = {votes.vote(proposal.number) for proposal in table.votes}
    if table.status is not Status.CLOSED:
        matters |= {seats.offer_at(invitation.entry) for invitation in table.invitations}
    matters |= {decrees.choice_of(table.decrees)} if table.decrees else set()
    matters |= {office.DISPUTE} if table.dispute_expires else set()
    return frozenset(matters | (seats.OF_A_LOBBY if table.status is Status.LOBBY else set()))


def still_matters(t: LoadedTable, ping: Deferred) -> bool:
    """Say whether a ping that quiet hours held back is still worth making."""
    table, notice = t.table, ping.notice
    n = table.seat_of(ping.user)
    if isinstance(notice, votes.VoteOpened):
        return any(p.number == notice.number and ping.user not in p.votes for p in table.votes)
    if isinstance(notice, OnAutopilot):
        return n is not None and table.seats[n].autopilot and table.status is Status.PLAYING
    if isinstance(notice, ChannelLost):
        return Pause.CHANNEL in table.pauses
    return not notice.matter or notice.matter in open_matters(table)


class Announcer:
    def __init__(self, t: LoadedTable, before: Before) -> None:
        self._t, self._table, self._before = t, t.table, before
        self.owed: list[Owed | Retirement] = []
        self._news: list[Given] = []
        """Notices of this change that wait for a post to carry them."""

    def announce(self, fresh: Sequence[int], watching: int | None) -> None:
        """Owe what the change calls for.

        `fresh` are the seats that have just become due, and `watching` the one whose panel is open.
        """
        t, table = self._t, self._table
        for ping in table.deferred:  # quiet hours may have changed
            ping.at = min(ping.at, turn_clocks.awake_from(t, ping.user, t.now))
        for notice in {g.notice for g in t.notices if g.notice.reach is Reach.IN_PLACE}:
            if can_post(table):  # first, while its post is still remembered
                self._owe(notice, channel=table.channel, silent=True)
        for matter in sorted(self._before.matters - open_matters(table)):
            self._retire(matter)
        for given in t.notices:
            self._keep(given)
            self._route(given)
        summoned = self._summoned(fresh)
        if summoned:
            self._post_pressing_news(self._rulings())
        else:
            self._post_news(t.log_length, last=True)
        by_dm = self._summon(summoned, watching) if summoned else []
        if table.status is Status.PLAYING and table.channel is not None:
            self._send_hands(by_dm)

    def _keep(self, given: Given) -> None:
        t, notice = self._t, given.notice
        for user in given.concerns if notice.kept and not (given.again or given.bounced) else ():
            own = [kept for kept in t.table.kept if kept.user == user]
            if len(own) >= KEPT_A_PERSON:
                t.table.kept.remove(own[0])
            t.table.kept.append(Kept(user, t.now, given.n, notice, notice.reach is Reach.PANEL))

    def _route(self, given: Given) -> None:
        notice, table = given.notice, self._table
        if table.channel is None or notice.reach in (Reach.PANEL, Reach.IN_PLACE):
            return
        if given.bounced:
            self._call_in_channel(given.concerns[0], notice)
        elif given.again or notice.reach in (Reach.PERSON, Reach.PRIVATE):
            for user in self._awake(given):
                self._call(user, notice)
        elif notice.reach is Reach.NEWS:
            table.untold = [*table.untold[-UNTOLD_KEPT:], Placed(given.n, notice)]
            self._news.append(given)
        elif isinstance(notice, seats.PlayersWanted):
            # A role that is pinged in a thread has its members added to the thread.
            channel = table.parent if table.own_thread else table.channel
            self._owe(notice, channel=channel, role=given.role)
        elif isinstance(notice, Moved):
            if self._before.could_post:
                self._owe(notice, channel=self._before.channel)
        else:
            self._post(given)

    def _awake(self, given: Given) -> list[int]:
        """Return who can be pinged now. The others' pings are put off until they can."""
        t, awake = self._t, []
        for user in given.concerns:
            n = t.table.seat_of(user)
            wait = t.table.seats[n].wait if n is not None else None
            if given.notice.about_the_turn and wait:
                moment = turn_clocks.pingable_from(t, user)
                wait.ping_at = moment if moment > t.now else None
            else:
                moment = turn_clocks.awake_from(t, user, t.now)
                if moment > t.now:
                    t.table.deferred.append(Deferred(user, moment, given.notice))
            if moment <= t.now:
                awake.append(user)
        return awake

    def _takes_dms(self, user: int) -> bool:
        n = self._table.seat_of(user)
        return n is None or self._table.seats[n].mailbox is Mailbox.OPEN

    def _by_dm(self, user: int) -> bool:
        wanted = self._t.prefs_of(user).ping_by_dm or not can_post(self._table)
        return wanted and self._takes_dms(user)

    def _call(self, user: int, notice: Notice) -> None:
        """Get one person's attention, where they prefer it."""
        prefs, private = self._t.prefs_of(user), notice.reach is Reach.PRIVATE
        consents = private and prefs.hands_by_dm and self._takes_dms(user)
        if consents or self._by_dm(user) or isinstance(notice, seats.LobbyLost):
            self._owe(notice, user=user, addressees=(user,), pings=(user,), or_in_channel=True)
        else:
            self._call_in_channel(user, notice)

    def _call_in_channel(self, user: int, notice: Notice) -> None:
        if isinstance(notice, Hand):
            notice = notice.in_channel()
        elif notice.reach is Reach.PRIVATE:
            notice = OnYourPanel()
        if can_post(self._table):
            self._owe(notice, channel=self._table.channel, addressees=(user,), pings=(user,))

    def _post(self, given: Given) -> None:
        """Post a notice in the channel, and notify each whom it concerns as they prefer."""
        notice = given.notice
        moves = [e.entry.n for e in self._untold_entries() if e.entry.seat is not None]
        overtaken = [n for n in self._rulings() if moves and n < moves[-1] < given.n]
        self._post_pressing_news(overtaken, all_of_it=not notice.brings_news)
        if isinstance(notice, seats.Lobby) and seats.LOBBY in self._before.matters:
            self._retire(seats.LOBBY)
        awake = self._awake(given)
        pings = tuple(user for user in awake if not self._by_dm(user))
        if can_post(self._table):
            self._owe(
                notice,
                channel=self._table.channel,
                addressees=given.concerns,
                pings=pings,
                role=given.role,
                silent=not (pings or given.role),
                story=self._take_story(given.n) if notice.brings_news else None,
            )
        for user in (user for user in awake if user not in pings):
            self._call(user, notice)

    def _untold_entries(self) -> list[Logged]:
        told = self._table.told or 0
        return [each for each in self._t.logged if each.entry.n >= told]

    def _rulings(self) -> list[int]:
        return [each.entry.n for each in self._untold_entries() if each.entry.via is Via.MINISTER]

    def _post_pressing_news(self, rulings: list[int], all_of_it: bool = False) -> None:
        """Give rulings, and news that concerns somebody, a post that moves cannot crowd."""
        if rulings or any(all_of_it or given.concerns for given in self._news):
            self._post_news(max([n + 1 for n in rulings] + [given.n for given in self._news]))

    def _is_news(self, entry: Entry[Any]) -> bool:
        """Say whether the channel hears of an entry at once. Moves wait for the next summons."""
        if entry.seat is not None or not entry.n:
            return False
        if isinstance(table_action(entry), Undo):
            return entry.via is Via.PLAYER and not self._t.overlap
        return True

    def _post_news(self, stop: int, last: bool = False) -> None:
        table = self._table
        entries = [e.entry for e in self._untold_entries() if e.entry.n < stop]
        entries = [entry for entry in entries if self._is_news(entry)]
        playing = last and table.status is Status.PLAYING
        paused = playing and tuple(table.pauses) != self._before.pauses
        news, self._news = self._news, []
        pings: dict[int, None] = {}
        direct = []
        for given in news:
            for user in self._awake(given):
                if self._by_dm(user):
                    direct.append((user, given.notice))
                else:
                    pings[user] = None
        if can_post(table) and (news or entries or (paused and not self._has_posted)):
            changed = any(e.events or e.action.startswith(("rewind ", "rekey ")) for e in entries)
            ruled = any(entry.via is Via.MINISTER for entry in entries)
            self._owe(
                News(board=changed and last),
                channel=table.channel,
                addressees=tuple(pings),
                pings=tuple(pings),
                silent=not (pings or changed or ruled or table.pauses),
                story=self._take_story(stop),
            )
        for user, notice in direct:
            self._call(user, notice)

    @property
    def _has_posted(self) -> bool:
        return any(isinstance(o, Owed) and o.story is not None for o in self.owed)

    def _take_story(self, stop: int, opens_shift: bool = False) -> Span:
        """Take what the channel has yet to hear. With overlap, moves are told by whole shifts."""
        table = self._table
        told = [placed for placed in table.untold if placed.n <= stop]
        span = Span(table.told or 0, stop, None, told)
        table.told, table.untold = max(table.told or 0, stop), table.untold[len(told) :]
        self._news = [given for given in self._news if given.n > stop]
        if not self._t.overlap or (table.status is Status.OVER and stop == self._t.log_length):
            return self._with_moves(span, None)
        return self._with_moves(span, table.shift_end) if opens_shift and table.shift_end else span

    def _with_moves(self, span: Span, end: ShiftEnd | None) -> Span:
        t, table = self._t, self._table
        span = replace(span, moves_from=table.moves_told, shift_end=end)
        table.moves_told = max(table.moves_told, end.n if end else span.stop)
        table.shift_end = None
        if not (t.started and (end or span.stop == t.log_length)):
            return span
        match = Match.load(t.game, t.pack, end.snapshot) if end else t.match
        before, table.race_told = table.race_told, t.game.race(match.state)
        leader = _sole_leader(table.race_told)
        return (
            replace(span, new_leader=leader) if before and leader != _sole_leader(before) else span
        )

    def _summoned(self, fresh: Sequence[int]) -> Sequence[int]:
        table, before = self._table, self._before
        waits = not (table.pauses or table.behind_since)
        if table.status is not Status.PLAYING or not waits or table.channel is None:
            return ()
        return self._t.match.due if before.pauses or before.channel != table.channel else fresh

    def _summon(self, summoned: Sequence[int], watching: int | None) -> list[int]:
        """Post the summons, and return the seats whose ping must go by DM."""
        t, table = self._t, self._table
        users = [table.seats[n].user or 0 for n in summoned if n != watching]
        for wait in filter(None, (table.seats[n].wait for n in summoned)):
            wait.nudge_at = None
        notice = Summons(t.match.turn)
        awake = self._awake(Given(notice, t.log_length, tuple(users)))
        pings = tuple(user for user in awake if not self._by_dm(user))
        self._owe(
            notice,
            channel=table.channel,
            addressees=tuple(table.seats[n].user or 0 for n in t.match.due),
            pings=pings,
            silent=not pings,
            story=self._take_story(t.log_length, opens_shift=True),
        )
        return [n for n in summoned if table.seats[n].user in set(awake) - set(pings)]

    def _send_hands(self, ping_by_dm: Sequence[int]) -> None:
        t, table = self._t, self._table
        new_turn, table.hands_turn = table.hands_turn != t.match.turn, t.match.turn
        moved = {each.entry.seat for each in t.logged}
        for n, seat in enumerate(table.seats):
            if seat.user is None or seat.mailbox is not Mailbox.OPEN:
                continue
            # A league seats hundreds at once, and so many DMs would get the bot quarantined.
            arrived = seat.seen > 0 or table.league is None
            wanted, summons = t.prefs_of(seat.user).hands_by_dm and arrived, n in ping_by_dm
            done = self._t.overlap and n in moved and n not in t.match.due
            if not (summons or (wanted and (new_turn or done))):
                continue
            fingerprint = _fingerprint(t, n) if wanted else 0
            if summons or fingerprint != seat.hand_sent:
                seat.hand_sent, seat.hand_prompt = fingerprint, seat.prompt
                self.owed.append(
                    Owed(
                        address=t.address_of(n),
                        notice=Hand(n, wanted, summons),
                        user=seat.user,
                        addressees=(seat.user,),
                        pings=(seat.user,) * summons,
                        silent=not summons,
                        or_in_channel=summons,
                    )
                )

    def _owe(self, notice: Notice, **how: Any) -> None:
        self.owed.append(Owed(address=self._t.address, notice=notice, **how))

    def _retire(self, matter: str) -> None:
        if self._before.channel is not None:
            retirement = Retirement(
                table=self._table.id, channel=self._before.channel, matter=matter
            )
            self.owed.append(retirement)


def _sole_leader(race: Sequence[int]) -> int | None:
    return race.index(max(race)) if race.count(max(race)) == 1 else None


def _fingerprint(t: LoadedTable, n: int) -> int:
    """Return a number that changes when a seat's hand would look different."""
    try:
        with speaking(ENGLISH):  # whoever made the move
            hand = t.presenter.hand(t.view(n))
    except Exception:  # a slip in drawing it must not stop the table
        log.exception("Table %x: a hand could not be drawn", t.table.id)
        return t.table.seats[n].hand_sent
    return crc32(hand.text.encode())

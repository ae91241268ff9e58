"""The one place that decides where and when a change is heard of. It words nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import Timer
from bot.host.notices.hands import hands_owed
from bot.host.notices.kinds.seats import LOBBY
from bot.host.notices.kinds.table import News
from bot.host.notices.kinds.turns import YourTurn
from bot.host.notices.matters import causes, open_matters
from bot.host.notices.notice import Notice, Reach
from bot.host.notices.owed import Delivery, Owed, Retirement, Span
from bot.host.tables.loaded_table import Given, LoadedTable
from bot.host.tables.parts import Deferred, Kept, Pause, Placed, ShiftEnd
from bot.host.tables.seat import Mailbox
from bot.host.tables.table import OPEN, Status, Table
from engine.game import Decree
from engine.match import Match, Rekey, Rewind, Undo, Via
from render.host.tables.story import Logged

KEPT_A_PERSON = 5
UNTOLD_KEPT = 30
PERSONAL = (Reach.PERSON, Reach.PRIVATE, Reach.DM)


@dataclass(frozen=True)
class Before:
    """How a table stood when it was read, so that the announcer can see what has changed."""

    channel: int | None
    could_post: bool = True
    pauses: tuple[Pause, ...] = ()
    matters: frozenset[str] = frozenset()
    open: bool = True

    @classmethod
    def of(cls, table: Table) -> "Before":
        pauses, is_open = tuple(table.pauses), table.status in OPEN
        return cls(table.channel, can_post(table), pauses, open_matters(table), is_open)


def can_post(table: Table) -> bool:
    lost = Pause.CHANNEL in table.pauses or Pause.SERVER in table.pauses
    return table.channel is not None and not lost


def timers(t: LoadedTable) -> Iterator[Timer]:
    return (Timer(ping.at, partial(_ping_now, t, ping)) for ping in t.table.told.deferred)


def _is_old_news(table: Table, ping: Deferred) -> bool:
    if not ping.notice.in_the_recap or (n := table.seat_of(ping.user)) is None:
        return False
    ended_since = table.status is not Status.PLAYING and ping.notice.reach is Reach.PRIVATE
    return ended_since or (ping.n is not None and table.seats[n].seen >= ping.n)


def _ping_now(t: LoadedTable, ping: Deferred) -> None:
    t.table.told.deferred.remove(ping)
    if ping.notice.cause in causes(t.table, ping.user) and not _is_old_news(t.table, ping):
        t.notices.append(Given(ping.notice, t.log_length, (ping.user,), again=True))


class Announcer:
    def __init__(self, t: LoadedTable, before: Before) -> None:
        self._t, self._table, self._told, self._before = t, t.table, t.table.told, before
        self._owed: list[Delivery] = []
        self._news: list[Given] = []
        """Notices of this change that wait for a post to carry them."""
        self._has_told = False
        self._summoned_by_dm: list[int] = []

    def announce(self, summons: Given | None) -> list[Delivery]:
        """Return what the change leaves owed. A summons comes last, with the story so far."""
        t, table = self._t, self._table
        for ping in self._told.deferred:  # quiet hours may have changed
            ping.at = min(ping.at, turn_clocks.awake_from(t, ping.user, t.now))
        for notice in {g.notice for g in t.notices if g.notice.reach is Reach.IN_PLACE}:
            if can_post(table):  # first, while its post is still remembered
                self._owe(notice, channel=table.channel, silent=True)
        for matter in sorted(self._before.matters - open_matters(table)):
            self._retire(matter)
        for given in t.notices:
            self._keep(given)
            if table.channel is not None:
                self._route(given, table.channel)
        if summons:
            self._post_pressing_news(self._rulings())
            self._summon(summons)
        else:
            self._post_news(t.log_length, last=True)
        if table.status is Status.PLAYING and table.channel is not None:
            self._owed += hands_owed(t, summons, self._summoned_by_dm)
        return self._owed

    def _keep(self, given: Given) -> None:
        kept, notice = self._told.kept, given.notice
        for user in given.concerns if notice.kept and not (given.again or given.bounced) else ():
            own = [each for each in kept if each.user == user]
            if len(own) >= KEPT_A_PERSON:
                kept.remove(own[0])
            kept.append(Kept(user, self._t.now, given.n, notice, notice.reach is Reach.PANEL))

    def _route(self, given: Given, channel: int) -> None:
        notice, reach, thread = given.notice, given.notice.reach, self._table.thread
        if given.bounced:
            self._call_in_channel(given.concerns[0], notice)
        elif given.again or reach in PERSONAL:
            for user in self._awake(given):
                self._call(user, notice)
        elif reach is Reach.NEWS:
            self._told.untold = [*self._told.untold[-UNTOLD_KEPT:], Placed(given.n, notice)]
            self._news.append(given)
        elif reach is Reach.PARENT:
            outside = thread.calls_in or thread.parent
            self._owe(notice, channel=outside if thread.own else channel, role=given.role)
        elif reach is Reach.OLD_CHANNEL and self._before.could_post:
            self._owe(notice, channel=self._before.channel)
        elif reach in (Reach.POST, Reach.STORY):
            self._post(given)

    def _awake(self, given: Given) -> list[int]:
        """Return who can be pinged now. The others' pings are put off, here or by their clocks."""
        t, awake = self._t, []
        for user in given.concerns:
            if given.notice.about_the_turn and turn_clocks.wait_of(t, user):
                moment = turn_clocks.pingable_from(t, user)
            elif (moment := turn_clocks.awake_from(t, user, t.now)) > t.now:
                self._told.deferred.append(Deferred(user, moment, given.notice, given.n))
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
        private = notice.reach is Reach.PRIVATE and self._t.prefs_of(user).hands_by_dm
        if self._by_dm(user) and isinstance(notice, YourTurn):
            self._summoned_by_dm.append(user)
        elif self._by_dm(user) or ((private or notice.reach is Reach.DM) and self._takes_dms(user)):
            self._owe(notice, user=user, addressees=(user,), pings=(user,), or_in_channel=True)
        else:
            self._call_in_channel(user, notice)

    def _call_in_channel(self, user: int, notice: Notice) -> None:
        if can_post(self._table) and notice.reach is not Reach.DM:
            channel = self._table.channel
            self._owe(notice.in_channel(), channel=channel, addressees=(user,), pings=(user,))

    def _post(self, given: Given) -> None:
        """Post a notice in the channel, and notify each whom it concerns as they prefer."""
        notice, tells_story = given.notice, given.notice.reach is Reach.STORY
        moves = [e.entry.n for e in self._untold_entries() if e.entry.seat is not None]
        overtaken = [n for n in self._rulings() if moves and n < moves[-1] < given.n]
        self._post_pressing_news(overtaken, all_of_it=not tells_story)
        if notice.matter == LOBBY and LOBBY in self._before.matters:
            self._retire(LOBBY)  # one copy of a lobby has buttons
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
                story=self._take_story(given.n) if tells_story else None,
            )
        for user in (user for user in awake if user not in pings):
            self._call(user, notice)

    def _untold_entries(self) -> list[Logged]:
        return [each for each in self._t.logged if each.entry.n >= self._told.log]

    def _rulings(self) -> list[int]:
        return [each.entry.n for each in self._untold_entries() if each.entry.via is Via.MINISTER]

    def _post_pressing_news(self, rulings: list[int], all_of_it: bool = False) -> None:
        """Give rulings, and news that concerns somebody, a post that moves cannot crowd."""
        if rulings or any(all_of_it or given.concerns for given in self._news):
            self._post_news(max([n + 1 for n in rulings] + [given.n for given in self._news]))

    def _is_news(self, logged: Logged) -> bool:
        """Say whether the channel hears of an entry at once. Moves wait for the next summons."""
        if isinstance(logged.deed, Undo):
            return logged.entry.via is Via.PLAYER and not self._t.overlap
        return logged.entry.seat is None and logged.entry.n > 0

    def _post_news(self, stop: int, last: bool = False) -> None:
        table = self._table
        deeds = [e for e in self._untold_entries() if e.entry.n < stop and self._is_news(e)]
        playing = last and table.status is Status.PLAYING
        paused = playing and tuple(table.pauses) != self._before.pauses
        news, self._news = self._news, []
        called = [(user, given.notice) for given in news for user in self._awake(given)]
        pings = tuple({user: None for user, _ in called if not self._by_dm(user)})
        if can_post(table) and (news or deeds or (paused and not self._has_told)):
            moved = (e for e in deeds if not isinstance(e.deed, Decree))
            changed = any(e.entry.events or isinstance(e.deed, Rewind | Rekey) for e in moved)
            ruled = any(each.entry.via is Via.MINISTER for each in deeds)
            self._owe(
                News(board=changed and last),
                channel=table.channel,
                addressees=pings,
                pings=pings,
                silent=not (pings or changed or ruled or table.pauses),
                story=self._take_story(stop),
            )
        for user, notice in called:
            if user not in pings:
                self._call(user, notice)

    def _take_story(self, stop: int, opens_shift: bool = False) -> Span:
        """Take what the channel has yet to hear. With overlap, moves are told by whole shifts."""
        told, over = self._told, self._table.status is Status.OVER
        notices = [placed for placed in told.untold if placed.n <= stop]
        span = Span(told.log, stop, None, notices)
        told.log, told.untold = max(told.log, stop), told.untold[len(notices) :]
        self._news, self._has_told = [given for given in self._news if given.n > stop], True
        if not self._t.overlap or (over and stop == self._t.log_length):
            return self._with_moves(span, None)
        return self._with_moves(span, told.shift_end) if opens_shift and told.shift_end else span

    def _with_moves(self, span: Span, end: ShiftEnd | None) -> Span:
        t, told = self._t, self._told
        span = replace(span, moves_from=told.moves, shift_end=end)
        told.moves, told.shift_end = max(told.moves, end.n if end else span.stop), None
        if not (t.started and (end or span.stop == t.log_length)):
            return span
        match = Match.load(t.game, t.pack, end.snapshot) if end else t.match
        before, told.race = told.race, t.game.race(match.state)
        if before and (leader := _sole_leader(told.race)) != _sole_leader(before):
            return replace(span, new_leader=leader)
        return span

    def _summon(self, summons: Given) -> None:
        t, table, awake = self._t, self._table, self._awake(summons)
        pings = tuple(user for user in awake if not self._by_dm(user))
        self._owe(
            summons.notice,
            channel=table.channel,
            addressees=tuple(table.seats[n].user or 0 for n in t.match.due),
            pings=pings,
            silent=not pings,
            story=self._take_story(t.log_length, opens_shift=True),
        )
        self._summoned_by_dm += [user for user in awake if user not in pings]

    def _owe(self, notice: Notice, **how: Any) -> None:
        self._owed.append(Owed(address=self._t.address, notice=notice, **how))

    def _retire(self, matter: str) -> None:
        if (channel := self._before.channel) is not None:
            self._owed.append(Retirement(table=self._table.id, channel=channel, matter=matter))


def _sole_leader(race: tuple[int, ...]) -> int | None:
    return race.index(max(race)) if race and race.count(max(race)) == 1 else None

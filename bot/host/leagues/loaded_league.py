"""A league in memory, with what its change has come to owe."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.host.leagues.jobs import AlignTable, Errand, LeaguePost, SeatRound, Topic
from bot.host.leagues.league import LOOKS_EVERY, League, Pairing, Stage
from bot.host.tables.parts import Pause
from bot.store.change import Change


@dataclass
class LoadedLeague:
    league: League
    now: float
    change: Change = field(default_factory=Change)
    owed: list[Errand] = field(default_factory=list)
    news_read: int = 0

    def post(self, topic: Topic, calls: Iterable[int] = (), again: bool = False) -> None:
        league = self.league
        rounds = len(league.rounds) - bool(league.current and topic is not Topic.ROUND)
        self.owed.append(
            LeaguePost(league=league.id, topic=topic, rounds=rounds, calls=(*calls,), again=again)
        )

    def align(self, pairing: Pairing, warn: bool = False) -> None:
        self.owed.append(AlignTable(league=self.league.id, table=pairing.table, warn=warn))

    def align_all(self) -> None:
        """Have each unfinished table brought into line, or else the next round seated."""
        self.league.looks_at = self.now + LOOKS_EVERY
        if current := self.league.current:
            for pairing in current.unfinished:
                self.align(pairing)
        elif self.league.stage is Stage.RUNNING:
            self.owed.append(SeatRound(league=self.league.id))

    def set_pause(self, why: Pause, on: bool) -> None:
        league = self.league
        if (why in league.pauses) == on:
            return
        was_running = not league.pauses
        league.pauses = [*league.pauses, why] if on else [p for p in league.pauses if p is not why]
        for pairing in league.current.unfinished if league.current else ():
            if was_running:
                pairing.limit.stop(self.now)
            elif not league.pauses:
                pairing.limit.start(self.now)
            if not pairing.time_called:
                pairing.deserted_until = 0
        self.align_all()

    def resume(self) -> None:
        self.post(Topic.RESUMED)
        self.set_pause(Pause.LEAGUE, False)

    def end(self, stage: Stage, topic: Topic) -> None:
        self.league.stage, self.league.agree_to_cancel = stage, None
        self.post(topic, self.league.playing)
        self.align_all()

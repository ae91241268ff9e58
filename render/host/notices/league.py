"""Notices at a table that belongs to a league."""

from render.host.notices.notice import Notice, Reach, Telling
from render.language import tr
from render.wording import timestamp


class LeagueTable(Notice, frozen=True):
    ends: float
    reach = Reach.CHANNEL

    def words(self, telling: Telling) -> str:
        return tr(
            "This is your league table. Unless the league is paused, the round ends by {when}. "
            "Leaving the table forfeits the game and drops you from the league.",
            when=timestamp(self.ends, "f"),
        )


class NewThread(Notice, frozen=True):
    def words(self, telling: Telling) -> str:
        return tr("I could not post in this table's thread, so the game goes on here.")


class RoundTimeUp(Notice, frozen=True):
    def words(self, telling: Telling) -> str:
        return tr("**The league's round is out of time.** The host played the last turns.")


class Deserted(Notice, frozen=True):
    ends: float
    reach = Reach.CHANNEL

    def words(self, telling: Telling) -> str:
        return tr(
            "Nobody is playing here, and the league is waiting. Unless somebody opens `/hand` and "
            "plays on by {when}, the game ends as it stands.",
            when=timestamp(self.ends, "f"),
        )


class DesertedTooLong(Notice, frozen=True):
    def words(self, telling: Telling) -> str:
        return tr("**Nobody came back.** The host played the last turns.")


class LeagueCancelled(Notice, frozen=True):
    def words(self, telling: Telling) -> str:
        return tr("**The league was cancelled.**")

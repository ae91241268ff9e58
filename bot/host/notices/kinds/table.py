"""Notices about what becomes of a table."""

from bot.host.notices.notice import Notice, Reach
from render.host.notices import table as words

LOST_CHANNEL = "lost channel"


class News(Notice, frozen=True, tag="news"):
    """A post that tells the news and summons nobody."""

    board: bool = False

    reach, kept = Reach.STORY, False


class Affected(Notice, frozen=True, tag="affected"):
    """Somebody is the subject of a log entry. The news tells the entry, so this adds no line."""

    entry: int

    wording, in_the_recap = words.quoted, True

    @property
    def quotes(self) -> int:
        return self.entry


class Verbatim(Notice, frozen=True, tag="verbatim"):
    """What an earlier release had worded, and not yet shown. Only a migration makes one."""

    text: str
    buttons: tuple[tuple[str, str, str], ...] = ()
    """The label, command and look of each."""
    otherwise: str = ""

    wording = words.verbatim

    def in_channel(self) -> Notice:
        return Verbatim(self.otherwise, self.buttons) if self.otherwise else self


class OrdersCleared(Notice, frozen=True, tag="orders-cleared"):
    wording = words.orders_cleared


class LogFull(Notice, frozen=True, tag="log-full"):
    wording = words.log_full


class Moved(Notice, frozen=True, tag="moved"):
    entry: int
    to: int

    wording, reach, kept = words.moved, Reach.OLD_CHANNEL, False

    @property
    def quotes(self) -> int:
        return self.entry


class ChannelLost(Notice, frozen=True, tag="channel-lost"):
    wording, reach = words.channel_lost, Reach.DM
    kept, cause = False, LOST_CHANNEL


class Restored(Notice, frozen=True, tag="restored"):
    wording = words.restored


class Stopped(Notice, frozen=True, tag="stopped"):
    """Worded without the table, which may not be readable."""

    reach = Reach.POST


class Abandoned(Notice, frozen=True, tag="abandoned"):
    by: str
    reason: str

    wording = words.abandoned


class GameOver(Notice, frozen=True, tag="game-over"):
    """Its post is the result screen. `overruled` marks the one that follows a verdict."""

    overruled: bool = False

    wording, reach = words.game_over, Reach.STORY


class Report(Notice, frozen=True, tag="report"):
    """The result in brief, for the server's results channel."""

    overruled: bool = False

    reach = Reach.POST

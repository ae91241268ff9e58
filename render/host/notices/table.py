"""Notices about what becomes of a table."""

from render.escaping import plain
from render.host import buttons
from render.host.layout import channel_link
from render.host.notices.notice import Notice, Reach, Telling
from render.host.tables.story import reason_given, sentences
from render.language import Phrase, tr
from render.screen import Button
from render.wording import lines

STOPPED = Phrase(
    "This table has stopped because of a fault, and its data is kept. The Minister or a moderator "
    "can try `/minister table rebuild`, or use `/minister end`."
)


class News(Notice, frozen=True):
    """A post that tells the news and summons nobody."""

    board: bool = False
    reach, kept, brings_news = Reach.CHANNEL, False, True


class Affected(Notice, frozen=True):
    """Somebody is the subject of a log entry. The news tells the entry, so this adds no line."""

    entry: int

    @property
    def about(self) -> int:
        return self.entry

    def words(self, telling: Telling) -> str:
        return telling.quoted


class Verbatim(Notice, frozen=True):
    """What the first release had worded, and not yet shown."""

    text: str
    names_people = True

    def words(self, telling: Telling) -> str:
        return self.text


class OrdersCleared(Notice, frozen=True):
    def words(self, telling: Telling) -> str:
        return tr("-# Standing orders were cleared.")


class LogFull(Notice, frozen=True):
    def words(self, telling: Telling) -> str:
        return tr("This game's log is full, so it ends as it stands.")


class Moved(Notice, frozen=True):
    """Posted in the channel that the table has left."""

    entry: int
    to: int
    reach, kept = Reach.CHANNEL, False

    @property
    def about(self) -> int:
        return self.entry

    def words(self, telling: Telling) -> str:
        onward = tr("The game goes on in {channel}.", channel=channel_link(self.to))
        return lines(telling.quoted, onward)


class ChannelLost(Notice, frozen=True):
    reach, kept = Reach.PERSON, False

    def call(self, telling: Telling) -> str:
        needed = tr("{who}, your table needs you.", who=telling.who)
        return sentences(needed, telling.scene.why_paused)

    def buttons(self) -> list[Button]:
        return [buttons.try_again()]


class Restored(Notice, frozen=True):
    def words(self, telling: Telling) -> str:
        return tr(
            "**The bot was restored from a backup.** Anything done here since that backup is "
            "lost, and this is how things now stand. Older buttons no longer make moves or votes."
        )


class Stopped(Notice, frozen=True):
    """Worded without the table, which may not be readable."""

    reach = Reach.CHANNEL


class Abandoned(Notice, frozen=True):
    by: str
    reason: str
    names_people = True

    def words(self, telling: Telling) -> str:
        closed = tr("**Game over**, with no result. {who} closed it.", who=plain(self.by))
        return sentences(closed, reason_given(self.reason))


class GameOver(Notice, frozen=True):
    """Its post is the result screen. `overruled` marks the one that follows a verdict."""

    overruled: bool = False
    reach, brings_news = Reach.CHANNEL, True

    def words(self, telling: Telling) -> str:
        if self.overruled:
            return tr("The Minister has changed the result. `/board` shows it.")
        return tr("The game has ended. `/board` shows the result.")

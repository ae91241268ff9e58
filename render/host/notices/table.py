"""Notices about what becomes of a table."""

from render.escaping import plain
from render.host import buttons
from render.host.layout import channel_link
from render.host.notices.telling import Said, Telling, saying
from render.host.tables.story import reason_given
from render.language import Phrase, tr
from render.screen import Button, Look
from render.wording import lines, sentences

STOPPED = Phrase(
    "This table has stopped because of a fault, and its data is kept. The Minister or a moderator "
    "can try `/minister table rebuild`, or use `/minister end`."
)
orders_cleared = saying(Phrase("-# Standing orders were cleared."))
log_full = saying(Phrase("This game's log is full, so it ends as it stands."))
restored = saying(
    Phrase(
        "**The bot was restored from a backup.** Anything done here since that backup is "
        "lost, and this is how things now stand. Older buttons no longer make moves or votes."
    )
)


def quoted(to: Telling, entry: int) -> Said:
    return Said(to.quoted)


def verbatim(to: Telling, text: str, row: tuple[tuple[str, str, str], ...], otherwise: str) -> Said:
    return Said(text, [Button(label, does, Look(look)) for label, does, look in row], text)


def moved(to: Telling, entry: int, channel: int) -> Said:
    onward = tr("The game goes on in {channel}.", channel=channel_link(channel))
    return Said(lines(to.quoted, onward))


def channel_lost(to: Telling) -> Said:
    call = sentences(tr("{who}, your table needs you.", who=to.who), to.scene.why_paused)
    return Said("", [buttons.try_again()], call)


def abandoned(to: Telling, by: str, reason: str) -> Said:
    closed = tr("**Game over**, with no result. {who} closed it.", who=plain(by))
    return Said(sentences(closed, reason_given(reason)))


def game_over(to: Telling, overruled: bool) -> Said:
    if overruled:
        return Said(tr("The Minister has changed the result. `/board` shows it."))
    return Said(tr("The game has ended. `/board` shows the result."))

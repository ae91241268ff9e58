"""Notices about the Minister's office, and for whoever holds it."""

from render.escaping import plain
from render.fitting import clip
from render.host import buttons
from render.host.notices.telling import Said, Telling, saying
from render.host.tables.story import reason_given
from render.language import Phrase, tr
from render.wording import duration, lines, sentences, timestamp

office_vacant = saying(
    Phrase("The Minister's office is vacant: any moderator may act, or take it.")
)
resigned = saying(Phrase("{name} resigned as Minister."), "name")
all_away = saying(Phrase("The table has paused itself, because nobody is left to play."))
_UNTIL_A_MODERATOR = Phrase(
    "**The game is paused** until a moderator who is not playing presses **Play on**, "
    "or the other players agree. It goes on by itself {when}."
)
_UNTIL_YOU = Phrase(
    "**The game is paused** until you press **Play on** or use `/minister answer`. "
    "It goes on by itself {when}."
)
_A_MODERATOR_ENDS_IT = Phrase(
    "**Play on** ends only the dispute. It takes a moderator who is not playing, "
    "or the other players' agreement."
)
_YOU_END_IT = Phrase("**Play on** ends only the dispute.")
_STALLED = Phrase(
    "Your table has waited {time} for {players}. `/minister desk` shows what you can do."
)
_STALLED_WITHOUT_MINISTER = Phrase(
    "Your table has waited {time} for {players}. A moderator can play that turn, "
    "and `/call-minister` calls one."
)


def office_given(to: Telling, name: str, by: str, reason: str) -> Said:
    changed = tr("**{who}** changed the Minister.", who=plain(by)) if by else ""
    now = tr("**{name}** is now the Minister.", name=plain(name))
    return Said(sentences(changed, reason_given(reason), now))


def disputed(to: Telling, entry: int, for_moderators: bool) -> Said:
    if len(to.scene.pauses) > 1:
        paused = lines(
            to.scene.why_paused, (_A_MODERATOR_ENDS_IT if for_moderators else _YOU_END_IT)()
        )
    else:
        until = _UNTIL_A_MODERATOR if for_moderators else _UNTIL_YOU
        paused = until(when=timestamp(to.scene.dispute_lapses))
    call = lines(
        tr("{who}, the table needs a ruling.", who=to.who)
        if to.who
        else tr("Moderators, the table needs a ruling."),
        f"> {clip(to.quoted, 600)}\n",
        paused,
    )
    words = tr("A player disputed this: {deeds}", deeds=clip(to.quoted, 300))
    return Said(words, [buttons.play_on(), buttons.log()], call)


def stalled(to: Telling, seats: tuple[int, ...], waited: float, for_minister: bool) -> Said:
    phrase = _STALLED if for_minister else _STALLED_WITHOUT_MINISTER
    return Said(phrase(time=duration(waited), players=to.scene.names.of(seats)))


def still_waiting(to: Telling) -> Said:
    return Said(tr("Your table has been waiting for you for days."), [buttons.my_panel()])


def on_your_desk(to: Telling) -> Said:
    call = tr("{who}, there is something to read on your desk.", who=to.who)
    return Said("", [buttons.desk()], call)


def still_paused(to: Telling) -> Said:
    return Said(to.scene.why_paused, [buttons.take_back()])

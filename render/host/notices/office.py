"""Notices about the Minister's office, and for whoever holds it."""

from render.escaping import plain
from render.fitting import clip
from render.host import buttons
from render.host.notices.notice import Notice, Reach, Telling
from render.host.tables.story import reason_given, sentences
from render.language import tr
from render.screen import Button
from render.wording import duration, lines, timestamp

DISPUTE = "dispute"


class OfficeGiven(Notice, frozen=True):
    """`by` is only for a lobby, which has no log to say who gave it and why."""

    to: str
    by: str = ""
    reason: str = ""
    names_people = True

    def words(self, telling: Telling) -> str:
        return sentences(
            tr("**{who}** changed the Minister.", who=plain(self.by)) if self.by else "",
            reason_given(self.reason),
            tr("**{name}** is now the Minister.", name=plain(self.to)),
        )


class OfficeVacant(Notice, frozen=True):
    def words(self, telling: Telling) -> str:
        return tr("The Minister's office is vacant: any moderator may act, or take it.")


class Resigned(Notice, frozen=True):
    name: str
    names_people = True

    def words(self, telling: Telling) -> str:
        return tr("{name} resigned as Minister.", name=plain(self.name))


class Disputed(Notice, frozen=True):
    entry: int
    for_moderators: bool
    """The Minister has a stake, or there is none."""
    reach, brings_news = Reach.CHANNEL, True

    @property
    def about(self) -> int:
        return self.entry

    @property
    def matter(self) -> str:
        return DISPUTE

    def words(self, telling: Telling) -> str:
        return tr("A player disputed this: {deeds}", deeds=clip(telling.quoted, 300))

    def call(self, telling: Telling) -> str:
        lapses = timestamp(telling.scene.dispute_lapses)
        return lines(
            tr("{who}, the table needs a ruling.", who=telling.who)
            if telling.who
            else tr("Moderators, the table needs a ruling."),
            f"> {clip(telling.quoted, 600)}\n",
            tr(
                "**The game is paused** until a moderator who is not playing presses **Play on**, "
                "or the other players agree. It goes on by itself {when}.",
                when=lapses,
            )
            if self.for_moderators
            else tr(
                "**The game is paused** until you press **Play on** or use `/minister answer`. "
                "It goes on by itself {when}.",
                when=lapses,
            ),
        )

    def buttons(self) -> list[Button]:
        return [buttons.play_on(), buttons.log()]


class Stalled(Notice, frozen=True):
    seats: tuple[int, ...]
    waited: float
    for_minister: bool = True

    reach = Reach.PERSON

    def words(self, telling: Telling) -> str:
        facts = {"time": duration(self.waited), "players": telling.scene.names.of(self.seats)}
        if self.for_minister:
            return tr(
                "Your table has waited {time} for {players}. "
                "`/minister desk` shows what you can do.",
                **facts,
            )
        return tr(
            "Your table has waited {time} for {players}. A moderator can play that turn, "
            "and `/call-minister` calls one.",
            **facts,
        )


class StillWaiting(Notice, frozen=True):
    reach, kept = Reach.PERSON, False

    def words(self, telling: Telling) -> str:
        return tr("Your table has been waiting for you for days.")

    def buttons(self) -> list[Button]:
        return [buttons.my_panel()]


class StillPaused(Notice, frozen=True):
    reach, kept = Reach.PERSON, False

    def words(self, telling: Telling) -> str:
        return telling.scene.why_paused

    def buttons(self) -> list[Button]:
        return [buttons.take_back()]


class AllAway(Notice, frozen=True):
    def words(self, telling: Telling) -> str:
        return tr("The table has paused itself, because nobody is left to play.")

"""Notices about votes."""

from enum import StrEnum, auto

from render.escaping import plain
from render.host import buttons
from render.host.layout import small
from render.host.minister.requests import Request
from render.host.notices.notice import Notice, Reach, Telling
from render.language import Phrase, tr, trn
from render.screen import Button
from render.wording import lines, timestamp


def vote(number: int) -> str:
    return f"vote {number}"


def vote_line(number: int, request: Request, telling: Telling) -> str:
    asked = request.words(telling.scene.presenter)
    return tr("**Vote {number}:** {request}", number=number, request=asked)


class VoteOpened(Notice, frozen=True):
    number: int
    era: int
    request: Request
    needed: int
    expires: float
    on_silence: bool = False
    reach, names_people = Reach.CHANNEL, True

    @property
    def matter(self) -> str:
        return vote(self.number)

    def words(self, telling: Telling) -> str:
        return vote_line(self.number, self.request, telling)

    def call(self, telling: Telling) -> str:
        needs = trn(
            "It needs {n} other player to agree, or a moderator who is not playing. "
            "Voting ends {when}.",
            "It needs {n} other players to agree, or a moderator who is not playing. "
            "Voting ends {when}.",
            self.needed,
            when=timestamp(self.expires),
        )
        silence = tr("Anyone who has long been absent, and says nothing by then, has agreed.")
        return lines(
            telling.who, self.words(telling), small(needs), small(silence) * self.on_silence
        )

    def buttons(self) -> list[Button]:
        return buttons.ballot(self.number, self.era)


class VoteCarried(Notice, frozen=True):
    """With no `by`, it was the players' vote. `silent` of them agreed by saying nothing."""

    number: int
    ayes: int
    voters: int
    by: str = ""
    silent: int = 0
    names_people = True

    def words(self, telling: Telling) -> str:
        number = self.number
        if self.by:
            return tr("**Vote {number}** was carried by {who}.", number=number, who=plain(self.by))
        if self.silent:
            return tr("**Vote {number}** was carried: no absent player objected.", number=number)
        return trn(
            "**Vote {number}** was carried by {ayes} of {n} other player.",
            "**Vote {number}** was carried by {ayes} of {n} other players.",
            self.voters,
            number=number,
            ayes=self.ayes,
        )


class Fate(StrEnum):
    WITHDRAWN = auto()
    REFUSED = auto()
    VETOED = auto()
    LAPSED = auto()
    IMPOSSIBLE = auto()
    SEAT_CHANGED = auto()
    LOBBY_CHANGED = auto()
    DATA_ERASED = auto()
    REWOUND = auto()
    RESTORED = auto()
    DISPUTE_OVER = auto()
    PAUSE_OVER = auto()


_FATES = {
    Fate.WITHDRAWN: Phrase("**Vote {number}** was withdrawn."),
    Fate.REFUSED: Phrase("**Vote {number}** was refused by the players."),
    Fate.VETOED: Phrase("**Vote {number}** was refused by {who}."),
    Fate.LAPSED: Phrase("Too few players agreed in time, so **vote {number}** was dropped."),
    Fate.IMPOSSIBLE: Phrase("**Vote {number}** was carried, but it can no longer be done. {why}"),
    Fate.SEAT_CHANGED: Phrase("A seat has changed hands, so vote {number} is dropped."),
    Fate.LOBBY_CHANGED: Phrase("Somebody has left the lobby, so vote {number} is dropped."),
    Fate.DATA_ERASED: Phrase("Somebody has erased their data, so vote {number} is dropped."),
    Fate.REWOUND: Phrase("The game is being rewound, so vote {number} is dropped."),
    Fate.RESTORED: Phrase("Vote {number} was open in the backup, and is dropped."),
    Fate.PAUSE_OVER: Phrase("The pause is over, so vote {number} is dropped."),
    Fate.DISPUTE_OVER: Phrase("The dispute is over, so vote {number} is dropped."),
}


class VoteDropped(Notice, frozen=True):
    number: int
    fate: Fate
    request: Request | None = None
    by: str = ""
    why: str = ""
    """The refusal that it met, as its last voter read it."""
    names_people = True

    def words(self, telling: Telling) -> str:
        fate = _FATES[self.fate](number=self.number, who=plain(self.by), why=self.why)
        asked = self.request.words(telling.scene.presenter) if self.request else ""
        return lines(fate, small(asked))

"""Notices about votes."""

from enum import StrEnum

from bot.host.notices.notice import Notice, Reach, Request
from bot.host.people.person import Person, Value
from render.host.notices import votes as words


def vote(number: int) -> str:
    return f"vote {number}"


class VoteOpened(Notice, frozen=True, tag="vote-opened"):
    number: int
    era: int
    request: Request
    needed: int
    expires: float
    on_silence: bool = False

    wording, reach = words.vote_opened, Reach.POST

    @property
    def quotes(self) -> Request:
        return self.request

    @property
    def matter(self) -> str:
        return vote(self.number)


class VoteCarried(Notice, frozen=True, tag="vote-carried"):
    """With no `by`, it was the players' vote. `silent` of them agreed by saying nothing."""

    number: int
    ayes: int
    voters: int
    by: str = ""
    silent: int = 0

    wording = words.vote_carried


class Fate(StrEnum):
    """Why a vote was dropped."""

    WITHDRAWN = "withdrawn"
    REFUSED = "refused"
    VETOED = "vetoed"
    LAPSED = "lapsed"
    IMPOSSIBLE = "impossible"
    SEAT_CHANGED = "seat_changed"
    LOBBY_CHANGED = "lobby_changed"
    DATA_ERASED = "data_erased"
    REWOUND = "rewound"
    RESTORED = "restored"
    DISPUTE_OVER = "dispute_over"
    PAUSE_OVER = "pause_over"


class VoteDropped(Notice, frozen=True, tag="vote-dropped"):
    number: int
    fate: Fate
    request: Request | None = None
    by: str = ""
    values: dict[str, Value | Person] | None = None
    """Of one that could not be done. It is tried again when it is told, to say why."""

    wording = words.vote_dropped

    @property
    def quotes(self) -> Request | None:
        return self.request

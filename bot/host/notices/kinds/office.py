"""Notices about the Minister's office, and for whoever holds it."""

from bot.host.notices.notice import Notice, Reach
from render.host.notices import office as words

DISPUTE = "dispute"


def choice_of(deal: str) -> str:
    return f"decrees {deal}"


class OfficeGiven(Notice, frozen=True, tag="office-given"):
    """`by` is only for a lobby, which has no log to say who gave it and why."""

    to: str
    by: str = ""
    reason: str = ""

    wording = words.office_given


class OfficeVacant(Notice, frozen=True, tag="office-vacant"):
    wording = words.office_vacant


class Resigned(Notice, frozen=True, tag="resigned"):
    name: str

    wording = words.resigned


class Disputed(Notice, frozen=True, tag="disputed"):
    entry: int
    for_moderators: bool
    """The Minister has a stake, or there is none."""

    wording, reach, matter = words.disputed, Reach.STORY, DISPUTE

    @property
    def quotes(self) -> int:
        return self.entry


class Briefing(Notice, frozen=True, tag="briefing"):
    deal: str = ""
    """Empty in a shift that has no decree to pick."""

    reach, kept, names_people = Reach.PRIVATE, False, False

    @property
    def matter(self) -> str:
        return self.deal and choice_of(self.deal)

    def in_channel(self) -> Notice:
        return OnYourDesk()


class Record(Notice, frozen=True, tag="record"):
    reach, kept = Reach.PRIVATE, False

    def in_channel(self) -> Notice:
        return OnYourDesk()


class OnYourDesk(Notice, frozen=True, tag="on-your-desk"):
    wording, reach, kept = words.on_your_desk, Reach.PERSON, False


class Stalled(Notice, frozen=True, tag="stalled"):
    seats: tuple[int, ...]
    waited: float
    for_minister: bool = True

    wording, reach = words.stalled, Reach.PERSON


class StillWaiting(Notice, frozen=True, tag="still-waiting"):
    wording, reach, kept = words.still_waiting, Reach.PERSON, False


class StillPaused(Notice, frozen=True, tag="still-paused"):
    wording, reach, kept = words.still_paused, Reach.PERSON, False


class AllAway(Notice, frozen=True, tag="all-away"):
    wording = words.all_away

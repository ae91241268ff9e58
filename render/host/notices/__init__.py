"""Everything that the host can tell people: each notice is data, and knows its own words."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from render.host.notices import decrees, league, office, seats, table, turns, votes
from render.host.notices.notice import Notice, Reach, Telling

__all__ = [
    "AnyNotice",
    "Notice",
    "Reach",
    "Telling",
    "decrees",
    "league",
    "office",
    "seats",
    "table",
    "turns",
    "votes",
]

if TYPE_CHECKING:
    AnyNotice = Notice
else:
    AnyNotice = reduce(or_, Notice.__subclasses__())  # so that a stored notice keeps its type

"""Everything that the host can tell people, as data. render/host/notices has the words."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from bot.host.notices.kinds import league, office, seats, table, turns, votes  # noqa: F401
from bot.host.notices.notice import Notice

if TYPE_CHECKING:
    AnyNotice = Notice
else:
    AnyNotice = reduce(or_, Notice.__subclasses__())  # so that a stored notice keeps its type

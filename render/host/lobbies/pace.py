"""What a game asks of somebody's time, said before they sit down."""

from typing import NamedTuple

from render.language import tr
from render.wording import duration

MINUTE, HOUR, DAY = 60, 3600, 86400


class Pace(NamedTuple):
    takes: int
    between_visits: int


def _roughly(seconds: int) -> str:
    unit = next((unit for unit in (DAY, HOUR) if seconds >= 1.5 * unit), MINUTE)
    return duration(max(1, round(seconds / unit)) * unit)


def pace_line(pace: Pace) -> str:
    time, gap = _roughly(pace.takes), pace.between_visits
    if gap == DAY:
        return tr("Takes about {time}. Look in once a day.", time=time)
    if gap == DAY // 2:
        return tr("Takes about {time}. Look in twice a day.", time=time)
    if gap == HOUR:
        return tr("Takes about {time}. Look in every hour.", time=time)
    if gap <= 5 * MINUTE:
        return tr("Takes about {time}, in one sitting.", time=time)
    return tr("Takes about {time}. Look in every {gap}.", time=time, gap=duration(gap))

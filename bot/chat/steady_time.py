"""The time of day, kept right while the system's clock is wrong."""

import logging
from collections.abc import Callable

JUMP = 2
"""The system's clock has been set, if it gains or loses this many seconds between readings."""
AGREEMENT = 30

log = logging.getLogger(__name__)


class SteadyTime:
    """Follows the system's clock, but believes neither its start nor a jump until Discord does."""

    def __init__(self, system: Callable[[], float], monotonic: Callable[[], float]) -> None:
        self._system = system
        self._monotonic = monotonic
        self._gap: float | None = None
        self._error = 0.0
        self._doubted = True

    def now(self) -> float:
        system = self._system()
        gap = system - self._monotonic()
        if self._gap is not None and abs(gap - self._gap) > JUMP:
            self._error += gap - self._gap
            self._doubted = True
        self._gap = gap
        return system - self._error

    @property
    def doubted(self) -> bool:
        self.now()
        return self._doubted

    def check(self, by_discord: float) -> float:
        """Settle any doubt by Discord's time. Return the seconds that `now` has gained."""
        now, before = self.now(), self._error
        if not self._doubted:
            return 0
        if abs(now + before - by_discord) <= AGREEMENT:
            self._error, self._doubted = 0, False
        elif abs(now - by_discord) > AGREEMENT:
            self._error += now - by_discord
            log.warning("The system's clock is %+d s from Discord's, which is used", self._error)
        return before - self._error

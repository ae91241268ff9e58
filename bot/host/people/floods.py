"""Telling a person's quick presses from a program's."""

import time

BURST = 600
PER_SECOND = 10
"""A person may send BURST commands and presses at once, and then this many a second."""


class FloodGuard:
    def __init__(self) -> None:
        self._busy_until: dict[int, float] = {}

    def refuses(self, user: int) -> bool:
        now = time.perf_counter()  # real time, whatever clock the games are on
        busy_until = max(self._busy_until.get(user, now), now) + 1 / PER_SECOND
        if busy_until - now > BURST / PER_SECOND:
            return True
        if len(self._busy_until) > 10_000:
            self._busy_until = {u: t for u, t in self._busy_until.items() if t > now}
        self._busy_until[user] = busy_until
        return False

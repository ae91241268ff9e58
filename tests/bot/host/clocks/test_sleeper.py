"""The sleeper alone, with one timer and a chat that can fail."""

import pytest

from bot.host.clocks.clock import DAY, HOUR
from bot.host.clocks.sleeper import RETRY, SLOWEST_BEAT, Sleeper
from bot.host.tasks import Tasks
from tests.bot.store.hand_clock import HandClock


class OneTimer:
    """Stands in for the store, the tables and the chat."""

    def __init__(self, due_in, **meta):
        self.clock, self.tasks = HandClock(), Tasks()
        self.began = self.clock.time
        self._meta = {key: self.began + value for key, value in meta.items()}
        self._wake_at = self.began + due_in
        self.chat_works, self.rang_after, self.chores = True, None, 0
        self.sleeper = Sleeper(self, self.clock, self.tasks, self._wake, self._do_chores)

    async def start(self):
        await self.sleeper.start()
        await self.sleeper.online(self._chat_answers)
        return self

    async def run(self, seconds):
        await self.clock.run(seconds, self.tasks)

    async def meta(self):
        return self._meta

    async def commit(self, change):
        pass

    async def next_wake(self):
        return self._wake_at

    async def due(self, by, most):
        return [1] if self._wake_at <= by else []

    async def _wake(self, table):
        self._wake_at, self.rang_after = None, self.clock.time - self.began

    async def _do_chores(self):
        self.chores += 1

    async def _chat_answers(self):
        return self.chat_works


@pytest.mark.parametrize(
    ("begins", "lasts"), [(HOUR, 2 * HOUR), (HOUR, 2 * DAY), (6 * HOUR - 1, HOUR)]
)
async def test_clocks_stand_still_while_the_chat_fails_though_nothing_is_owed(begins, lasts):
    timer = await OneTimer(6 * HOUR).start()
    await timer.run(begins)
    timer.chat_works = False
    await timer.run(lasts)
    assert timer.rang_after is None
    timer.chat_works = True
    await timer.run(DAY)
    assert 0 <= timer.rang_after - (6 * HOUR + lasts) <= SLOWEST_BEAT + RETRY


async def test_backups_go_on_while_the_chat_fails():
    timer = await OneTimer(HOUR).start()
    timer.chat_works = False
    await timer.run(2 * DAY + HOUR)
    assert timer.chores == 2


async def test_a_clock_put_forward_after_a_sleep_costs_a_timer_nothing():
    timer = await OneTimer(6 * HOUR).start()
    await timer.run(HOUR)
    timer.clock.time += DAY
    timer.sleeper.skip(DAY)
    assert timer.sleeper.downtime == DAY  # at once, for the table that is loaded next
    await timer.run(DAY)
    assert timer.rang_after == pytest.approx(6 * HOUR + DAY)


async def test_a_backup_that_a_wrong_clock_once_put_off_comes_within_a_day():
    timer = await OneTimer(HOUR, chores=365 * DAY).start()
    await timer.run(DAY + HOUR)
    assert timer.chores == 1

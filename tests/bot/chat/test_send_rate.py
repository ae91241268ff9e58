"""The bot keeps under Discord's limit, and pings go first."""

import asyncio
from unittest import mock

from bot.chat import send_rate
from bot.chat.send_rate import SendRate


async def test_a_burst_of_requests_is_spread_over_the_seconds():
    rate = SendRate(3)
    with (
        mock.patch.object(send_rate, "time", monotonic=lambda: 100.0),
        mock.patch.object(send_rate, "asyncio", sleep=mock.AsyncMock()) as waits,
    ):
        for _ in range(8):
            await rate.wait()
    assert [call.args[0] for call in waits.sleep.await_args_list] == [1, 1, 1, 2, 2]


async def test_a_ping_does_not_queue_behind_what_can_wait():
    rate, order = SendRate(20), []

    async def request(name, urgent):
        await rate.wait(urgent)
        order.append(name)

    backlog = [asyncio.create_task(request(n, urgent=False)) for n in range(200)]
    await asyncio.create_task(request("ping", urgent=True))
    for task in backlog:
        task.cancel()
    assert 0 < order.index("ping") <= 20

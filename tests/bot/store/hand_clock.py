"""A clock that moves only when told, and a tap on the SQL that runs meanwhile."""

import time
from dataclasses import dataclass

from bot.host.clocks.clock import Clock


@dataclass(eq=False)
class _Call:
    at: float
    callback: object
    pending: list

    def cancel(self):
        if self in self.pending:
            self.pending.remove(self)


class HandClock(Clock):
    def __init__(self):
        super().__init__(lambda: self.time)
        self.time = time.time()
        self._pending = []

    def call_later(self, delay, callback):
        self._pending.append(call := _Call(self.time + delay, callback, self._pending))
        return call

    async def run(self, seconds, tasks):
        end = self.time + seconds
        await tasks.idle()
        while (call := min(self._pending, key=lambda c: c.at, default=None)) and call.at <= end:
            call.cancel()
            self.time = max(self.time, call.at)
            call.callback()
            await tasks.idle()
        self.time = end


async def statements_of(store):
    """Return a list that grows with every statement that a store runs."""
    statements = []
    for connection in (store._reader, store._writer._db):
        await connection.set_trace_callback(statements.append)
    return statements

import asyncio
from time import perf_counter, process_time

LONGEST_STALL = 50


async def longest_stall(work):
    """Return the longest gap in ms between the event loop's turns while `work` is awaited.

    A gap counts only as far as this process used a processor, so other programs do not add to it.
    """
    task, longest = asyncio.ensure_future(work), 0
    while not task.done():
        wall, used = perf_counter(), process_time()
        await asyncio.sleep(0.001)
        longest = max(longest, min(perf_counter() - wall, process_time() - used))
    task.result()
    return longest * 1000

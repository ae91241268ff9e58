"""More seeds than the suite runs: python -m tests.bot.host.monkey FIRST LAST [STEPS]"""

import asyncio
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tests.bot.host.monkey.monkey import run


def main(first, last, steps=400):
    tally, failed = Counter(), []
    for seed in range(first, last + 1):
        print(f"Seed {seed}", end="\r", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            try:
                tally += asyncio.run(run(Path(folder), seed, steps))
            except Exception:
                traceback.print_exc(-3)
                failed.append(seed)
    print(", ".join(f"{what} {n:,}" for what, n in tally.most_common()))
    print(f"Seeds that failed: {failed or 'none'}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

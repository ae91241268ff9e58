"""Every speed figure beside its baseline: python -m tests.bench [PART ...]"""

import asyncio
import gc
import sys
import tempfile
import time
from pathlib import Path

from rich.console import Console
from rich.table import Table

from tests.bench import (
    busy,
    computers,
    crowd,
    idle,
    league,
    long_game,
    playouts,
    size,
    traffic,
    whole_games,
)

PARTS = {
    "playouts": playouts.measure,
    "long-game": long_game.measure,
    "computers": computers.measure,
    "size": size.figures,
    "traffic": traffic.measure,
    "whole-games": whole_games.figures,
    "idle": idle.measure,
    "crowd": crowd.measure,
    "busy": busy.measure,
    "league": league.measure,
}


async def main(names):
    table, passed = Table("Figure", "starhost", "Baseline", "Ratio", "Target", ""), True
    for name in names:
        print(f"Measuring {name}...", file=sys.stderr)
        began = time.monotonic()
        gc.enable()
        gc.collect()  # or this part would pay for the last one's garbage
        # Beside the checkout, since /tmp may be memory, where a flush to disk costs nothing.
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
            async for figure in PARTS[name](Path(folder)):
                table.add_row(*figure.cells())
                print(" ", *figure.cells(), file=sys.stderr)
                passed &= figure.passes
        print(f"  That took {time.monotonic() - began:.0f} s.", file=sys.stderr)
    Console(width=130, markup=False).print(table)
    return passed


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}. Choose from {', '.join(PARTS)}.")
    sys.exit(not asyncio.run(main(sys.argv[1:] or PARTS)))

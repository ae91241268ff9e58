"""Every speed figure beside its baseline: python -m tests.bench [PART ...]"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor

from rich.console import Console
from rich.table import Table

from tests.bench.parts import PARTS, measure


def main(names):
    table, passed = Table("Figure", "starhost", "Baseline", "Ratio", "Target", ""), True
    for name in names:
        print(f"Measuring {name}...", file=sys.stderr)
        began = time.monotonic()
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as process:
            for cells, passes in process.submit(measure, name).result():
                table.add_row(*cells)
                passed &= passes
        print(f"  That took {time.monotonic() - began:.0f} s.", file=sys.stderr)
    Console(width=130, markup=False).print(table)
    return passed


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}. Choose from {', '.join(PARTS)}.")
    sys.exit(not main(sys.argv[1:] or PARTS))

"""The benchmark's parts. Each runs in a new process, so none pays for another's heap."""

import asyncio
import gc
import sys
import tempfile
from importlib import import_module
from pathlib import Path

PARTS = (
    "playouts",
    "long-game",
    "computers",
    "deadline",
    "size",
    "review",
    "traffic",
    "whole-games",
    "idle",
    "crowd",
    "busy",
    "league",
)


def measure(name):
    """Return each figure's cells, and whether it passes."""
    part = import_module(f"tests.bench.{name.replace('-', '_')}")
    gc.freeze()  # as `starhost run` does

    async def rows(folder):
        found = []
        async for figure in part.measure(folder):
            print(" ", *figure.cells(), file=sys.stderr)
            found.append((figure.cells(), figure.passes))
        return found

    # Beside the checkout, since /tmp may be memory, where a flush to disk costs nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
        return asyncio.run(rows(Path(folder)))

"""The process that works out one review. It prints its progress, a line at a time, and then it."""

import os
import pickle
import sys

from engine.match import encode, entry_decoder
from engine.review import review


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)
    game, pack, setup, stored = pickle.load(sys.stdin.buffer)
    log = [entry_decoder(game).decode(entry) for entry in stored]
    told = ""

    def tell(share: float) -> None:
        nonlocal told
        if told != (told := f"{share:.2f}\n"):
            write(told.encode())

    write(encode(review(game, pack, setup, log, tell)))


def write(line: bytes) -> None:
    sys.stdout.buffer.write(line)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()

"""The seeded stream that every roll and shuffle comes from."""

from collections.abc import Iterable
from hashlib import sha256
from struct import Struct
from typing import Any

_SPAN = 1 << 64
_EIGHT = Struct(">Q")


class Dice:
    """Draw number n is the first eight bytes of SHA-256(key, n), both big-endian."""

    __slots__ = ("draws", "key", "rolls")

    def __init__(self, key: bytes, draws: int = 0) -> None:
        self.key = key
        self.draws = draws
        self.rolls: list[int] = []

    def below(self, limit: int) -> int:
        """Return a fair number from 0 to limit - 1."""
        fair = _SPAN - _SPAN % limit  # anything above would favour the low numbers
        while True:
            number: int = _EIGHT.unpack_from(sha256(self.key + _EIGHT.pack(self.draws)).digest())[0]
            self.draws += 1
            if number < fair:
                return number % limit

    def roll(self) -> int:
        """Roll one six-sided die, and note it for the log."""
        face = self.below(6) + 1
        self.rolls.append(face)
        return face

    def shuffle(self, cards: list[Any]) -> None:
        for last in range(len(cards) - 1, 0, -1):
            other = self.below(last + 1)
            cards[last], cards[other] = cards[other], cards[last]


def commitment(seed: bytes) -> str:
    """Return the hash that is published before play, to bind the host to its seed."""
    return sha256(seed).hexdigest()


def mix(key: bytes, values: Iterable[str]) -> bytes:
    """Return a new key that depends on values which the host could not choose."""
    return sha256(key + ",".join(values).encode()).digest()

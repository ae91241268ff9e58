"""The star field: squares, sectors and exact-count movement."""

from collections.abc import Iterable
from functools import cache

COLUMNS = "ABCDEFGHIJKL"


class Board:
    """Squares are numbered row by row. A set of squares is an int with one bit for each."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.names = [f"{COLUMNS[c]}{r + 1}" for r in range(height) for c in range(width)]
        self.squares = {name: square for square, name in enumerate(self.names)}
        self._all = (1 << width * height) - 1
        first_column = sum(1 << r * width for r in range(height))
        self._can_go_left = self._all & ~first_column
        self._can_go_right = self._all & ~(first_column << width - 1)

    def sector(self, square: int) -> int:
        """Return 0 to 3: top left, top right, bottom left, bottom right."""
        row, column = divmod(square, self.width)
        return 2 * (row >= self.height // 2) + (column >= self.width // 2)

    def distance(self, one: int, other: int) -> int:
        """Count the steps between two squares on an empty board."""
        width = self.width
        return abs(one // width - other // width) + abs(one % width - other % width)

    def reachable(self, start: int, roll: int, blocked: Iterable[int]) -> list[int]:
        """Return where exactly `roll` steps can end, going round the blocked squares."""
        free = self._all & ~sum(1 << square for square in blocked)
        front = 1 << start
        for _ in range(roll):
            front = free & (
                (front & self._can_go_left) >> 1
                | (front & self._can_go_right) << 1
                | front >> self.width
                | front << self.width
            )
        return [square for square, bit in enumerate(bin(front)[:1:-1]) if bit == "1"]


@cache
def board_of(width: int, height: int) -> Board:
    return Board(width, height)

"""The star field: squares, sectors and exact-count movement."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress
from typing import TypeVar

T = TypeVar("T")

COLUMNS = "ABCDEFGHIJKL"
_BITS = bytes.maketrans(b"01", b"\0\1")


def select(squares: int, by_square: Sequence[T]) -> list[T]:
    """Return the items that belong to a set of squares."""
    return list(compress(by_square, bin(squares)[:1:-1].encode().translate(_BITS)))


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
        self.neighbours = [frozenset(self.reachable(s, 1, ())) for s in range(width * height)]

    def sector(self, square: int) -> int:
        """Return 0 to 3: top left, top right, bottom left, bottom right."""
        row, column = divmod(square, self.width)
        return 2 * (row >= self.height // 2) + (column >= self.width // 2)

    def distance(self, one: int, other: int) -> int:
        """Count the steps between two squares on an empty board."""
        width = self.width
        return abs(one // width - other // width) + abs(one % width - other % width)

    def reach(self, start: int, roll: int, blocked: Iterable[int]) -> int:
        """Return the set where exactly `roll` steps can end, going round the blocked squares."""
        free, left, right, width = self._all, self._can_go_left, self._can_go_right, self.width
        for square in blocked:
            free &= ~(1 << square)
        front = 1 << start
        for _ in range(roll):
            across = (front & left) >> 1 | (front & right) << 1
            front = free & (across | front >> width | front << width)
        return front

    def reachable(self, start: int, roll: int, blocked: Iterable[int]) -> list[int]:
        return select(self.reach(start, roll, blocked), range(len(self.names)))


@cache
def within(board: Board, centre: int, steps: int) -> tuple[int, ...]:
    """Return, in order, the squares that are no further than this from one."""
    return tuple(s for s in range(len(board.names)) if board.distance(centre, s) <= steps)


@cache
def board_of(width: int, height: int) -> Board:
    return Board(width, height)

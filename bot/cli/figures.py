"""What a study found. Every interval is 95%, and takes a whole game as one observation."""

from typing import Any

from msgspec import Struct


class Share(Struct):
    share: float
    low: float
    high: float


class Mean(Struct):
    mean: float
    margin: float | None
    """Half the width of the interval, or None after a single game."""


class GroupFigures(Struct):
    """How the seats with something in common fared."""

    seats: int
    wins: Share
    """Of all the wins."""
    fair: float
    """Their share of all the seats, which is what they would win if it made no difference."""
    edge: Mean
    """Their share of the wins less the fair share."""
    win_rate: float
    """How often one such seat won."""
    score: Mean


class Spread(Mean):
    histogram: dict[int, int]


class Figures(Struct):
    """What `simulate --json` prints. Shares and means are over the games that finished."""

    game: str
    pack: str
    players: int
    captains: list[str]
    orders: list[str]
    timing: list[str]
    options: dict[str, Any]
    seed: str
    games: int
    finished: int
    actions: int
    seconds: float
    rounds_mean: float
    stops_per_game: float
    wins_by_seat: list[float]
    wins_by_captain: dict[str, float]
    by_seat: list[GroupFigures]
    by_captain: dict[str, GroupFigures]
    by_trait: dict[str, dict[str, GroupFigures]]
    endings: dict[str, Share]
    flags: dict[str, Share]
    rounds: Spread
    stops: Spread
    counts: dict[str, Spread]
    visits_per_day: int | None = None
    """Like the rest, None unless the games were played by visits."""
    days: Mean | None = None
    visits: Spread | None = None
    decisions_per_visit: Spread | None = None

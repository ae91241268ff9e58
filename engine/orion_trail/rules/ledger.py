"""The keys that say why money moved. They are hashed into the log, so none may ever change."""

from engine.game import Transfer
from engine.orion_trail.pack import Station
from engine.orion_trail.stock import Resource

START = "starting money"
DIFFICULTY = "change of difficulty"
RESTART = "fresh start"
RULING = "Ministry ruling"
RULING_MOVED = "ruling moved"
REWIND = "rewound roll"
LEFT = "left the game"


def transfer(seat: int, change: int, why: str) -> Transfer:
    """Return the line for a change in a ship's money."""
    return Transfer(None, seat, change, why) if change > 0 else Transfer(seat, None, -change, why)


def purchase(good: Resource, station: Station) -> str:
    return f"{good} at {station.name}"

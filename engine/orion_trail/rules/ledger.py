"""The keys that say why money moved. They are hashed into the log, so none may ever change."""

from engine.orion_trail.pack import Station
from engine.orion_trail.stock import Resource

START = "starting money"
DIFFICULTY = "change of difficulty"
RESTART = "fresh start"
RULING = "Ministry ruling"
LEFT = "left the game"


def purchase(good: Resource, station: Station) -> str:
    return f"{good} at {station.name}"

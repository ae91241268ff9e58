"""Why money moved, for the Minister's ledger."""

from engine.orion_trail.pack import Pack
from engine.orion_trail.rules import ledger
from engine.orion_trail.stock import Resource
from render.language import Phrase, local

REASONS = {
    ledger.START: Phrase("starting money"),
    ledger.DIFFICULTY: Phrase("change of difficulty"),
    ledger.RESTART: Phrase("fresh start"),
    ledger.RULING: Phrase("Ministry ruling"),
    ledger.RULING_MOVED: Phrase("a ruling, charged again at its place in the flight"),
    ledger.REWIND: Phrase("a roll taken back by a rewind"),
    ledger.LEFT: Phrase("left the game"),
}
PURCHASES = {
    Resource.SETTLERS: Phrase("settlers at {station}"),
    Resource.FUEL: Phrase("fuel at {station}"),
    Resource.SUPPLIES: Phrase("supplies at {station}"),
}


def ledger_reason(pack: Pack, why: str) -> str:
    """Word a transfer's key. Any other key is the pack's name for an event."""
    if why in REASONS:
        return REASONS[why]()
    for station in (pack.start, *pack.stations):
        for good, phrase in PURCHASES.items():
            if why == ledger.purchase(good, station):
                return phrase(station=local(pack, station.name))
    return local(pack, why)

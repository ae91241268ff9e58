"""The ledger's reasons. The rules give each as a key, which is hashed and so never changes."""

from engine.star_truck.pack import CardKind, Pack
from render.language import Phrase

REASONS: dict[str, Phrase] = {
    "starting credits": Phrase("starting credits"),
    "permit bought": Phrase("permit bought"),
    "permit sold": Phrase("permit sold"),
    "dock charge": Phrase("dock charge"),
    "delivery fee": Phrase("delivery fee"),
    "late penalty": Phrase("late penalty"),
    "contraband fine": Phrase("contraband fine"),
    "union membership": Phrase("union membership"),
    "union dues": Phrase("union dues"),
    CardKind.FINE: Phrase("fine"),
    CardKind.LOTTERY: Phrase("lottery"),
    CardKind.REPAIR: Phrase("repair"),
    CardKind.INCIDENT: Phrase("incident"),
    CardKind.ENCOUNTER: Phrase("encounter"),
    CardKind.SUBSPACE: Phrase("subspace call"),
    "Ministry grant": Phrase("Ministry grant"),
    "Ministry fine": Phrase("Ministry fine"),
    "left the game": Phrase("left the game"),
    "deal": Phrase("deal"),
    "fitting bought": Phrase("fitting bought"),
    "roll nudged": Phrase("roll nudged"),
    "pirate toll": Phrase("pirate toll"),
    "bounty": Phrase("bounty"),
    "stake bought": Phrase("stake bought"),
    "stake sold": Phrase("stake sold"),
    "dividend": Phrase("dividend"),
    "contract fee": Phrase("contract fee"),
    "charter penalty": Phrase("charter penalty"),
    "subsidy": Phrase("subsidy"),
    "audit": Phrase("audit"),
    "relief": Phrase("relief"),
    "boom": Phrase("boom"),
    "embargo": Phrase("embargo"),
    "hold inspection": Phrase("hold inspection"),
}


def ledger_reason(pack: Pack, why: str) -> str:
    return REASONS[why]() if why in REASONS else why

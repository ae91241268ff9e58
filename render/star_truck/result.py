"""The end of a game: why it came, each score, and each captain's record."""

from collections import Counter
from collections.abc import Sequence

from engine.game import Event
from engine.star_truck.events import CallOpened
from engine.star_truck.expansions.contracts.rules import ContractClosed
from engine.star_truck.pack import Pack
from engine.star_truck.state import PERMIT_REFUND, Ending
from engine.star_truck.view import Truck, View
from render.escaping import Names
from render.language import Phrase, number, tr, trn
from render.pack_words import pack_texts
from render.star_truck.cards import choice_made
from render.wording import listed, sentences

MOST_DEEDS = 3
ENDINGS = {
    Ending.WEALTH: Phrase("A captain's wealth reached {wealth}, so that round was the last."),
    Ending.DECK: Phrase("The Job deck ran out, so that round was the last."),
    Ending.TIME: Phrase("The time limit was reached, so that round was the last."),
    Ending.LAST_SEAT: Phrase("Only one captain was left."),
    Ending.CLOSED: Phrase("The game was ended early, and scored as it stood."),
}


def ending(view: View, names: Names) -> str:
    if view.ending in ENDINGS:
        return ENDINGS[view.ending](wealth=number(view.options.wealth or 0))
    return trn("The {n} round was played.", "All {n} rounds were played.", view.round)


def scores(view: View) -> list[str]:
    return [tr("left the game") if truck.removed else _score(truck) for truck in view.trucks]


def _score(truck: Truck) -> str:
    permits = PERMIT_REFUND * len(truck.permits)
    stakes = truck.wealth - truck.credits - permits
    parts = [
        trn("{n} credit", "{n} credits", truck.credits),
        tr("{worth} in permits", worth=number(permits)) if permits else "",
        tr("{worth} in stakes", worth=number(stakes)) if stakes else "",
    ]
    return f"**{number(truck.wealth)}**\n-# {' + '.join(filter(None, parts))}"


def conduct(view: View) -> list[str]:
    """Word each captain's ethical record, by seat. A blank one has nothing on it."""
    return [_record(view.pack, truck) for truck in view.trucks]


def dealings(view: View, events: Sequence[Event], names: Names) -> list[str]:
    """Word how each captain has treated the others, and kept their word to the Ministry."""
    return [_dealings(events, names, seat) for seat in range(len(view.trucks))]


def _dealings(events: Sequence[Event], names: Names, seat: int) -> str:
    calls = [event for event in events if isinstance(event, CallOpened) and event.seat == seat]
    closed = (event.contract for event in events if isinstance(event, ContractClosed))
    failed = sum(charter.holder == seat and not charter.completed for charter in closed)
    hindered, helped = Counter[int](), Counter[int]()
    for call in (call for call in calls if call.theirs):
        (helped if call.theirs > 0 else hindered)[call.rival] += abs(call.theirs)

    def rivals(sums: Counter[int]) -> str:
        return listed([f"{names[rival]} ({number(sum_)})" for rival, sum_ in sums.most_common()])

    return sentences(
        tr("Hindered {rivals}.", rivals=rivals(hindered)) if hindered else "",
        tr("Helped {rivals}.", rivals=rivals(helped)) if helped else "",
        trn("Failed {n} charter.", "Failed {n} charters.", failed) if failed else "",
    )


def _record(pack: Pack, truck: Truck) -> str:
    made = [choice_made(pack, card, choice) for card, choice in truck.deeds]
    good = list(dict.fromkeys(c.good_deed for c in made if c.good_deed))[-MOST_DEEDS:]
    bad = list(dict.fromkeys(c.bad_deed for c in made if c.bad_deed))[-MOST_DEEDS:]
    smuggling = trn("Smuggled {n} cargo.", "Smuggled {n} cargoes.", truck.smuggled)
    return sentences(
        tr("Thanked for {deeds}.", deeds=pack_texts(pack, good)) if good else "",
        tr("Blamed for {deeds}.", deeds=pack_texts(pack, bad)) if bad else "",
        smuggling if truck.smuggled else "",
    )

"""The end of a game: why it came, each score, and each captain's record."""

from engine.star_truck.expansions.investments.rules import stakes_of
from engine.star_truck.pack import Pack
from engine.star_truck.state import PERMIT_REFUND, Ending
from engine.star_truck.view import Truck, View
from render.language import Phrase, number, tr, trn
from render.star_truck.cards import choice_made
from render.star_truck.narration import sentences
from render.star_truck.words import dotted, pack_texts
from render.text import Names

MOST_DEEDS = 3
ENDINGS = {
    Ending.WEALTH: Phrase("A captain's wealth reached {wealth}, so that round was the last."),
    Ending.DECK: Phrase("The Job deck ran out, so that round was the last."),
    Ending.TIME: Phrase("Time ran out, so that round was the last."),
    Ending.LAST_SEAT: Phrase("Only one captain was left."),
    Ending.CLOSED: Phrase("The game was ended early, and scored as it stood."),
}


def ending(view: View, names: Names) -> str:
    if view.ending in ENDINGS:
        return ENDINGS[view.ending](wealth=number(view.options.wealth or 0))
    return trn(
        "After {n} round, the richest captain wins.",
        "After {n} rounds, the richest captain wins.",
        view.round,
    )


def scores(view: View) -> list[str]:
    return [
        tr("left the game") if truck.removed else _score(view, seat)
        for seat, truck in enumerate(view.trucks)
    ]


def _score(view: View, seat: int) -> str:
    truck = view.trucks[seat]
    parts = [trn("{n} credit", "{n} credits", truck.credits)]
    permits = PERMIT_REFUND * len(truck.permits)
    if permits:
        parts.append(tr("{worth} in permits", worth=number(permits)))
    if view.extras and stakes_of(view.extras.stakes, seat):
        parts.append(tr("{worth} in stakes", worth=number(truck.wealth - truck.credits - permits)))
    deliveries = trn("{n} delivery", "{n} deliveries", truck.deliveries)
    return f"**{number(truck.wealth)}**\n-# {dotted(' + '.join(parts), deliveries)}"


def conduct(view: View) -> list[str]:
    """Word each captain's ethical record, by seat. A blank one has nothing on it."""
    return [_record(view.pack, truck) for truck in view.trucks]


def _record(pack: Pack, truck: Truck) -> str:
    made = [choice_made(pack, card, choice) for card, choice in truck.deeds]
    good = list(dict.fromkeys(c.good_deed for c in made if c.good_deed))[-MOST_DEEDS:]
    bad = list(dict.fromkeys(c.bad_deed for c in made if c.bad_deed))[-MOST_DEEDS:]
    smuggling = trn("Smuggled {n} cargo.", "Smuggled {n} cargoes.", truck.smuggled)
    return sentences(
        tr("Thanked for {deeds}.", deeds=pack_texts(good)) if good else "",
        tr("Blamed for {deeds}.", deeds=pack_texts(bad)) if bad else "",
        smuggling if truck.smuggled else "",
    )

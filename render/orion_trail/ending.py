"""Why a game ended, and what each score is made of."""

from engine.orion_trail.state import Ending, Ship
from engine.orion_trail.stock import Resource
from engine.orion_trail.view import View
from render.escaping import Names
from render.language import Phrase, tr, trn
from render.orion_trail import words
from render.wording import ordinal

ENDINGS = {
    Ending.ARRIVED: Phrase("Every ship has reached Orion."),
    Ending.STRAGGLERS: Phrase("The last round ended with ships still on the trail."),
    Ending.ROUNDS: Phrase("Nobody reached Orion in time, so the furthest ship wins."),
    Ending.LAST_SEAT: Phrase("Only one ship was left in the race."),
    Ending.CLOSED: Phrase("The game was ended early, and scored as it stood."),
}


def ending(view: View, names: Names) -> str:
    if view.ending is not Ending.ARRIVED:
        return ENDINGS[view.ending]() if view.ending else ""
    points = [ship.score(view.round).total for ship in view.ships]
    first = next((seat for seat, ship in enumerate(view.ships) if ship.arrival == 1), None)
    if first is None or view.ships[first].removed:
        return ENDINGS[view.ending]()
    if points[first] < max(points):
        return tr("Every ship is in: {name} was first, but brought too little.", name=names[first])
    if points.count(points[first]) > 1:
        return tr("Every ship is in, and the tie goes to the earlier arrival.")
    return tr("Every ship is in, and {name} was first.", name=names[first])


def scores(view: View) -> list[str]:
    return [_score(view, ship) for ship in view.ships]


def _score(view: View, ship: Ship) -> str:
    if ship.removed:
        return tr("Left the game")
    score = ship.score(view.round)
    total = trn("**{n} point**", "**{n} points**", score.total)
    if not ship.arrival:
        where = tr("Still at step {step} of {orion}", step=ship.position, orion=view.options.orion)
        return f"{total}\n-# {where}"
    parts = [
        tr("{points} for arriving {place}", points=score.arrival, place=ordinal(ship.arrival)),
        trn("{n} round early", "{n} rounds early", score.early) if score.early else "",
        words.amount(score.supplies, Resource.SUPPLIES) if score.supplies else "",
        words.amount(score.settlers, Resource.SETTLERS),
    ]
    return f"{total}\n-# {' + '.join(filter(None, parts))}"

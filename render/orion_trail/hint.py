"""The expert's move, and its reason."""

from engine.notation import Action
from engine.orion_trail.actions import Buy, Choose, Fly, Rank, Take
from engine.orion_trail.computers import expert
from engine.orion_trail.stock import Resource
from engine.orion_trail.view import View
from render.escaping import plain
from render.language import Phrase, tr
from render.orion_trail.words import label

PURPOSES = {
    Resource.SETTLERS: Phrase("A settler scores a point, and stands between you and a restart."),
    Resource.FUEL: Phrase("Fuel pays for boosts and rerolls on the way ahead."),
    Resource.SUPPLIES: Phrase(
        "A supply scores a point, or covers a loss that would cost a settler."
    ),
}
CLOSE = 0.2
"""The expert's values that differ by less are within its own error."""


def hint(view: View) -> tuple[Action, str, str]:
    values = expert.weigh(view)
    best, *others = sorted(values, key=lambda action: -values[action])
    return best, label(view, best), _reason(view, best, others, values)


def _reason(view: View, best: Action, others: list[Action], values: dict[Action, float]) -> str:
    if isinstance(best, Buy):
        return PURPOSES[best.good]()
    if isinstance(best, Rank) and best.cards:
        return tr("This suits the steps ahead best, by speed, symbol and planning.")
    if not others:
        if isinstance(best, Fly) and not view.market:
            return tr("You are close enough to Orion to need no boost.")
        return tr("Nothing more here is worth its price.")
    other = plain(label(view, others[0]))
    if values[best] - values[others[0]] < CLOSE:
        return tr("It is close: “{other}” is nearly as good.", other=other)
    move = plain(label(view, best))
    if isinstance(best, Choose | Take):
        return tr(
            "For the steps ahead and the round after, “{move}” beats “{other}”.",
            move=move,
            other=other,
        )
    return tr(
        "Over every roll, and with the race as it is, “{move}” beats “{other}”.",
        move=move,
        other=other,
    )

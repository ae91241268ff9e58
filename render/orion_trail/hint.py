"""The expert's move, and its reason."""

from engine.notation import Action
from engine.orion_trail.actions import Buy, Choose, Fly, Rank, Take
from engine.orion_trail.computers import expert
from engine.orion_trail.pack import EventCard
from engine.orion_trail.state import LEG
from engine.orion_trail.stock import Resource
from engine.orion_trail.view import View
from render.language import tr
from render.orion_trail.words import label
from render.text import count, plain

PURPOSES = {
    Resource.SETTLERS: "A settler scores a point, and stands between you and a restart.",
    Resource.FUEL: "Fuel pays for boosts and rerolls on the way ahead.",
    Resource.SUPPLIES: "Each supply scores a point, and covers a loss that would kill a settler.",
}


def hint(view: View) -> tuple[Action, str, str]:
    values = expert.weigh(view)
    best, *others = sorted(values, key=lambda action: -values[action])
    return best, label(view, best), _reason(view, best, others, values)


def _reason(view: View, best: Action, others: list[Action], values: dict[Action, float]) -> str:
    if isinstance(best, Buy):
        last = view.me.position >= view.options.orion - LEG
        return PURPOSES[best.good] + (" This is the last station." if last else "")
    if isinstance(best, Rank) and best.cards:
        return tr("This suits the steps ahead best, by speed, symbol and planning.")
    if not others:
        if isinstance(best, Fly) and not view.market:
            return "You can reach Orion without a boost."
        return "Nothing more here is worth its price."
    margin = values[best] - values[others[0]]
    rival = f"“{plain(label(view, others[0]))}”"
    verdict = f"about {margin:.1f} points better than" if margin >= 0.05 else "as good as"
    if isinstance(best, Choose | Take):
        crew = view.pack.crew_card[best.card]
        ahead = view.ahead(crew.speed)
        helps = sum(isinstance(s, EventCard) and s.symbol == crew.symbol for s in ahead)
        matches = count(helps, "event") if helps else "no event"
        return f"With speed {crew.speed} and {matches} matched, it is {verdict} {rival}."
    return f"Over every roll of this move, and with the race as it is, this is {verdict} {rival}."

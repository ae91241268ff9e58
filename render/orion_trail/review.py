"""Orion Trail's part of a review: a question's answers, and what one has over another."""

from collections.abc import Mapping

from engine.notation import Action
from engine.orion_trail import actions as a
from engine.orion_trail.pack import Station
from engine.orion_trail.review.account import Pace
from engine.orion_trail.state import Step
from engine.orion_trail.view import View
from render.language import Phrase, tr
from render.orion_trail import forecast, words
from render.orion_trail.controls import TrailSight
from render.orion_trail.hint import PURPOSES
from render.pack_words import pack_text
from render.wording import signed_figure

POINTS = {
    "arrival": Phrase("Arriving"),
    "early": Phrase("Rounds before the last ship"),
    "supplies": Phrase("Supplies"),
    "settlers": Phrase("Settlers"),
}
ROUNDS: dict[str, Phrase] = {
    Pace.CARDS: Phrase("The speed of the crew cards"),
    Pace.BOOSTS: Phrase("Boosts"),
    Pace.EVENTS: Phrase("Events"),
    Pace.STOPS: Phrase("Stopping short"),
    Pace.RESTARTS: Phrase("Starting again"),
}


def account(parts: Mapping[str, float]) -> list[str]:
    def listing(names: Mapping[str, Phrase]) -> list[str]:
        return [
            f"- {name()} **{signed_figure(parts[k])}**" for k, name in names.items() if parts[k]
        ]

    points = listing(POINTS) or [tr("A ship that does not reach Orion scores nothing.")]
    rounds = listing(ROUNDS)
    heading = tr("**Rounds gained and lost**, against an average card flown in full")
    return [*points, *([f"\n{heading}", *rounds] if rounds else [])]


def answer(sight: TrailSight, action: Action) -> str:
    return words.label(sight.view, action)


def _card(action: Action) -> int:
    match action:
        case a.Choose(card) | a.Take(card) | a.Rank((card, *_)):
            return card
    return 0


def why(sight: TrailSight, better: Action, worse: Action) -> str:
    view = sight.view
    if _card(better) and _card(worse):
        return _cards(view, _card(better), _card(worse))
    match better, worse:
        case a.Buy(good), _:
            return PURPOSES[good]()
        case _, a.Buy():
            return tr("That money had better uses, here or at a later station.")
        case a.Boost(), _:
            return tr("The extra speed was worth its fuel: {odds}.", odds=_boosted(view))
        case _, a.Boost():
            return tr(
                "A boost burns fuel, and makes bad rolls likelier: {odds}.", odds=_boosted(view)
            )
        case a.Reroll(), _ if cost := forecast.cost_of_keeping(view):
            return tr("One fuel bought a fair chance to avoid this: {cost}.", cost=cost)
        case a.Reroll(), _:
            return tr("A better roll was likely enough, and gave enough, to be worth one fuel.")
        case a.Keep(), _:
            return tr("A reroll had too little chance of doing better to be worth the fuel.")
        case a.Trade(), _:
            return tr("What it gives was worth more at Orion than what it takes.")
        case a.Decline(), _:
            return tr("What it takes was worth more at Orion than what it gives.")
        case a.Stop(), _:
            return _stopping(view)
    if view.step is Step.UNDER_WAY and not forecast.at_risk(view, a.Fly()):
        return tr("The next step risked nothing, and every round on the trail costs a point.")
    return tr("The steps were worth their risk: every round on the trail costs a point.")


def _boosted(view: View) -> str:
    return forecast.flight(view, view.crew, boost=True)


def _cards(view: View, better: int, worse: int) -> str:
    first, second = (view.pack.crew_card[card] for card in (better, worse))
    return tr(
        "From there, {better}: {odds}. {worse}: {other_odds}.",
        better=words.crew_text(view.pack, better),
        odds=forecast.flight(view, first),
        worse=words.crew_text(view.pack, worse),
        other_odds=forecast.flight(view, second),
    )


def _stopping(view: View) -> str:
    here = view.space(view.me.position)
    if isinstance(here, Station) and view.me.stock.money:
        return tr(
            "Flying on passed the shop at {station}.", station=pack_text(view.pack, here.name)
        )
    if risk := forecast.at_risk(view, a.Fly()):
        return tr("The next roll could take {goods}, and a later card might do better.", goods=risk)
    return tr("From here, the next card had the better run.")

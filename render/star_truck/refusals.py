"""Why the rules said no, and what can be done instead."""

from enum import StrEnum

from engine.game import IllegalAction
from engine.star_truck.actions import Refusal
from engine.star_truck.computers import navigation
from engine.star_truck.state import MINISTRY_CARD_LIMIT, Step
from engine.star_truck.view import View
from render.language import tr
from render.star_truck.expansions import faces
from render.star_truck.expansions.deal_words import facts_of
from render.star_truck.words import MARKERS, place
from render.text import listed, plain

NEXT = {
    Step.SETUP: "pick a planet with `/truck launch`",
    Step.OFFER: "`/truck accept` or `/truck reject` the job",
    Step.UNION: "answer the union with `/truck union`",
    Step.BILL: "`/truck sell` a permit to pay your bill",
    Step.HELM: "`/truck roll` or `/truck stay`",
    Step.MOVE: "end your move with `/truck move` or `/truck head`",
    Step.DOCK: "`/truck sell` a permit to pay the dock charge, or `/truck forfeit`",
}
FIXED: dict[StrEnum, str] = {
    Refusal.GAME_OVER: "The game is over. `/new` starts another.",
    Refusal.NOT_YOUR_TURN: "It is not your turn. `/orders` can get it ready while you wait.",
    Refusal.NO_SUCH_NAME: "This game has nothing called {name}. Pick from the suggestions.",
    Refusal.SEAT_REMOVED: "That captain is out of the game.",
    Refusal.ALREADY_LAUNCHED: "You have already launched, so your truck and planet are settled.",
    Refusal.MINISTRY_CARDS_FULL: f"Nobody may hold more than {MINISTRY_CARD_LIMIT} Ministry cards, "
    "the union card included. A permit must go first.",
    Refusal.PERMIT_HELD: "The {permit} permit is already held, and nobody needs two. Pick another.",
    Refusal.PERMIT_NOT_HELD: "The {permit} permit is not held. The board shows who holds what.",
    Refusal.TOO_POOR: "That costs {price} and you have {credits}. Deliver or sell something first.",
    Refusal.NOT_ABOARD: "That cargo is not in your hold. `/hand` shows what is.",
    Refusal.NOT_DOCKED: "That needs a planet, and you are in open space. `/truck roll` to fly on.",
    Refusal.MUST_DRAW: "You are docked, so you must `/truck draw` a Job card first.",
    Refusal.NO_UNION: "This table plays without the union, so there is nothing to decide.",
    Refusal.BOXED_IN: "Other trucks have you boxed in. You can only `/truck stay`.",
    Refusal.MUST_LEAVE: "You have reached this table's dock limit, and must fly to another square.",
    Refusal.BAD_AMOUNT: "The amount must be from 1 to {most}.",
    Refusal.BAD_WORK_ORDER: "A work order needs a cargo of up to {length} characters, and a fee "
    "of up to {fee} that is more than its dock charge.",
    Refusal.CANNOT_TOW: "A truck cannot be towed during set-up, or while its captain has a card "
    "or a charge to settle. Try again after that.",
}


def refusal(view: View, error: IllegalAction) -> str:
    facts = error.facts
    match error.refusal:
        case Refusal.SHIFT_PLAYED:
            return tr(
                "You have played all your turns of this shift. The next opens when everyone has. "
                "`/orders` can get it ready while you wait."
            )
        case Refusal.WAY_BLOCKED:
            return tr(
                "Another truck is in the way to {place}. Your roll stands: pick another square.",
                place=_square(view, facts),
            )
        case Refusal.WRONG_STEP if view.interrupted:
            return tr("Not now: a raider has stopped you. `/truck raid pay`, `run` or `fight`.")
        case Refusal.WRONG_STEP:
            start = "buy or sell permits, then " + (
                "`/truck draw`" if view.planet else NEXT[Step.HELM]
            )
            return (
                "Not now: a turn goes permits, Job card, move, dock, in that order. "
                f"You can {NEXT.get(view.step, start)}."
            )
        case Refusal.MARKER_TAKEN:
            taken = {truck.marker for truck in view.trucks}
            free = [name for marker, (_, name) in MARKERS.items() if marker not in taken]
            return f"That truck is taken. Try the {listed(free, 'or') or 'one you have'}."
        case Refusal.OUTSIDE_SECTOR:
            sector = view.me.sector
            planets = [place(view.pack, square) for square in view.pack.planets_in(sector)]
            return f"You start in {plain(view.pack.sectors[sector])}: {listed(planets, 'or')}."
        case Refusal.SQUARE_TAKEN:
            return f"Another truck is at {_square(view, facts)}. Pick a free square."
        case Refusal.OUT_OF_REACH:
            reach = navigation.reachable(view)
            docks = [s for s in reach if s in view.pack.planet_at]
            options = listed([place(view.pack, square) for square in (docks or reach)[:6]], "or")
            return (
                f"{_square(view, facts)} cannot be reached in exactly {view.roll} steps. "
                f"Try {options}, or `/truck head` toward a planet."
            )
    return faces.refusal(view, error) or FIXED[error.refusal].format(**facts_of(error))


def _square(view: View, facts: dict[str, object]) -> str:
    square = facts["square"]
    assert isinstance(square, int)
    return place(view.pack, square)

"""Why the rules said no, and what can be done instead."""

from enum import StrEnum

from engine.game import IllegalAction
from engine.star_truck.actions import Refusal
from engine.star_truck.computers import navigation
from engine.star_truck.state import Step
from engine.star_truck.view import View
from render.language import Phrase, tr
from render.pack_words import pack_text
from render.star_truck.expansions import expanded
from render.star_truck.expansions.deal_words import facts_of
from render.star_truck.words import MARKERS, place
from render.wording import listed

NEXT = {
    Step.SETUP: Phrase("Pick a planet with `/truck launch`."),
    Step.MINISTRY: Phrase("You can buy or sell permits, then `/truck draw`."),
    Step.OFFER: Phrase("You can `/truck accept` or `/truck reject` the job."),
    Step.UNION: Phrase("Answer the union with `/truck union`."),
    Step.CHOICE: Phrase("Answer the card with `/truck choose`."),
    Step.CALL: Phrase("Name a captain with `/truck call`."),
    Step.BILL: Phrase("You must `/truck sell` a permit to pay your bill."),
    Step.HELM: Phrase("You can `/truck roll` or `/truck stay`."),
    Step.MOVE: Phrase("End your move with `/truck move` or `/truck head`."),
    Step.DOCK: Phrase(
        "You can `/truck sell` a permit to pay the dock charge, or `/truck forfeit`."
    ),
}
FIXED: dict[StrEnum, Phrase] = {
    Refusal.GAME_OVER: Phrase("The game is over. `/new` starts another."),
    Refusal.NOT_YOUR_TURN: Phrase(
        "It is not your turn. `/orders` can get it ready while you wait."
    ),
    Refusal.NO_SUCH_NAME: Phrase("This game has nothing called {name}. Pick from the suggestions."),
    Refusal.SEAT_REMOVED: Phrase("That captain is out of the game."),
    Refusal.ALREADY_LAUNCHED: Phrase(
        "You have already launched, so your truck and planet are settled."
    ),
    Refusal.MINISTRY_CARDS_FULL: Phrase(
        "Nobody may hold more than 6 Ministry cards, the union card included. "
        "A permit must go first."
    ),
    Refusal.PERMIT_HELD: Phrase(
        "The {permit} permit is already held, and nobody needs two. Pick another."
    ),
    Refusal.PERMIT_NOT_HELD: Phrase(
        "The {permit} permit is not held. The board shows who holds what."
    ),
    Refusal.TOO_POOR: Phrase(
        "That costs {price} and you have {credits}. Deliver or sell something first."
    ),
    Refusal.NOT_ABOARD: Phrase("That cargo is not in your hold. `/hand` shows what is."),
    Refusal.PROMISED: Phrase(
        "A rush job cannot be abandoned. Deliver it in time, or pay for being late."
    ),
    Refusal.CHOICE_CLOSED: Phrase("That answer is not open to you. `/hand` shows those that are."),
    Refusal.CANNOT_CALL: Phrase("You cannot name that captain. `/hand` shows whom you can."),
    Refusal.NOT_DOCKED: Phrase(
        "That needs a planet, and you are in open space. `/truck roll` to fly on."
    ),
    Refusal.MUST_DRAW: Phrase("You are docked, so you must `/truck draw` a Job card first."),
    Refusal.NO_UNION: Phrase("This table plays without the union, so there is nothing to decide."),
    Refusal.BOXED_IN: Phrase("Other trucks have you boxed in. You can only `/truck stay`."),
    Refusal.MUST_LEAVE: Phrase(
        "You have reached this table's dock limit, and must fly to another square."
    ),
    Refusal.BAD_AMOUNT: Phrase("The amount must be from 1 to {most}."),
    Refusal.BAD_WORK_ORDER: Phrase(
        "A work order needs a cargo of up to {length} characters, and a fee "
        "of up to {fee} that is more than its dock charge."
    ),
    Refusal.CANNOT_TOW: Phrase(
        "A truck cannot be towed before it has launched, or while its captain has a card "
        "or a charge to settle. Try again after that."
    ),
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
            order = tr("Not now: a turn goes permits, Job card, move, dock, in that order.")
            adrift = view.step is Step.MINISTRY and not view.planet
            return f"{order} {NEXT[Step.HELM if adrift or view.step not in NEXT else view.step]()}"
        case Refusal.MARKER_TAKEN:
            taken = {truck.marker for truck in view.trucks}
            if free := [name() for marker, (_, name) in MARKERS.items() if marker not in taken]:
                return tr("That truck is taken. Try {trucks}.", trucks=listed(free, "or"))
            return tr("That truck is taken, and so are all the others. Keep the one that you have.")
        case Refusal.OUTSIDE_SECTOR:
            sector = view.me.sector
            planets = [place(view.pack, square) for square in view.pack.planets_in(sector)]
            return tr(
                "You start in {sector}: {planets}.",
                sector=pack_text(view.pack, view.pack.sectors[sector]),
                planets=listed(planets, "or"),
            )
        case Refusal.PLANET_PICKED:
            return tr(
                "Another captain picked {place} first. Pick another planet.",
                place=_square(view, facts),
            )
        case Refusal.SQUARE_TAKEN:
            return tr(
                "Another truck is at {place}. Pick a free square.", place=_square(view, facts)
            )
        case Refusal.OUT_OF_REACH:
            reach = navigation.reachable(view)
            docks = [s for s in reach if s in view.pack.planet_at]
            return tr(
                "{place} cannot be reached in exactly {roll} steps. "
                "Try {places}, or `/truck head` toward a planet.",
                place=_square(view, facts),
                roll=view.roll,
                places=listed([place(view.pack, square) for square in (docks or reach)[:6]], "or"),
            )
    return expanded.refusal(view, error) or FIXED[error.refusal](**facts_of(view.pack, error))


def _square(view: View, facts: dict[str, object]) -> str:
    square = facts["square"]
    assert isinstance(square, int)
    return place(view.pack, square)

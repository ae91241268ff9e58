"""The Hint button, at a table with or without expansions."""

from msgspec.structs import replace

from engine.game import NO_WHIM
from engine.notation import Action
from engine.star_truck.actions import Accept, Choose, Move
from engine.star_truck.computers import navigation
from engine.star_truck.computers.expanded import CAPTAINS
from engine.star_truck.expansions.contracts.tactics import as_paid
from engine.star_truck.expansions.deals.actions import Propose
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.pirates.tactics import steer_clear
from engine.star_truck.state import Step
from engine.star_truck.view import View
from render.language import number, tr
from render.star_truck import hint as printed
from render.star_truck.expansions import expanded
from render.star_truck.words import next_odds, percent


def highlighted(view: View, suggested: Action) -> Action:
    """Return the steady move, short of selling a cargo: that is always for less than it pays."""
    if not isinstance(suggested, Propose):
        return suggested
    no_offers = replace(view, extras=replace(present(view.extras), offers_left=0))
    return CAPTAINS["steady"](no_offers, NO_WHIM)


def hint(view: View) -> tuple[Action, str, str]:
    action, label, reason = _experts(view)
    usual = highlighted(view, CAPTAINS["steady"](view, NO_WHIM))
    if action != usual and view.step is not Step.SETUP:
        reason = f"{reason} {_advantage(view, action, usual)}"
    return action, label, reason


def _advantage(view: View, action: Action, usual: Action) -> str:
    """Say what the expert's move has over the highlighted one."""
    if isinstance(action, Accept | Choose):
        return tr("The highlighted move is more cautious, and gives that up.")
    if isinstance(action, Move) and isinstance(usual, Move):
        paid, planet_at = as_paid(view), view.pack.planet_at
        ours, theirs = (view.pack.board.squares[move.square] for move in (action, usual))
        pays = navigation.payable(paid)
        more = pays.get(planet_at.get(ours, ""), 0) - pays.get(planet_at.get(theirs, ""), 0)
        if more > 0:
            return tr("The highlighted move pays {amount} less.", amount=number(more))
        if next_odds(paid, ours) > (odds := next_odds(paid, theirs)):
            return tr(
                "The highlighted move has {odds} odds of a delivery next turn.", odds=percent(odds)
            )
        if ours in planet_at and theirs not in planet_at and view.rounds_left > 1:
            return tr("The highlighted move earns no Job card.")
    return tr("Counting the turns to come, it should earn more than the highlighted move.")


def _experts(view: View) -> tuple[Action, str, str]:
    if view.extras is None:
        return printed.hint(view)
    action = CAPTAINS["expert"](view, NO_WHIM)
    reason = expanded.reason(view, action)
    if not reason:
        usual, _, reason = printed.hint(steer_clear(view) if view.step is Step.MOVE else view)
        reason = reason if usual == action else expanded.reason_to_differ(view, action)
    return action, expanded.label(view, action), reason

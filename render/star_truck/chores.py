"""The draw and the roll, joined to the choice before them while they are no choice themselves."""

from contextlib import suppress

from msgspec.structs import replace

from engine.notation import JOIN, Action, MalformedAction, split_moves, write_all
from engine.star_truck.actions import (
    Accept,
    Buy,
    Call,
    Choose,
    Draw,
    Move,
    Reject,
    Roll,
    Stay,
    Union,
)
from engine.star_truck.computers import navigation
from engine.star_truck.expansions.contracts.decrees import Vote
from engine.star_truck.expansions.contracts.tactics import as_paid, calls_from
from engine.star_truck.expansions.contracts.tender import Bid
from engine.star_truck.expansions.deals.tactics import inbox
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.investments.rules import Invest
from engine.star_truck.expansions.upgrades.rules import Fit
from engine.star_truck.game import StarTruck
from engine.star_truck.state import Step
from engine.star_truck.view import View
from render.language import tr
from render.screen import Button, Screen, button, page
from render.star_truck import advice
from render.star_truck.expansions.presenter import TruckSight

PAGE = "steps"
"""The same question, with answers that carry no chores."""
SHOPPING_ROUNDS = 10
"""With no more than these left, a fee is no reason to stop at the counter."""


def _after(view: View, move: Action) -> tuple[Action, ...]:
    """Return the chores that may follow a move, as far as the end of the shift."""
    plays_on = view.round < view.end_of_shift
    match move:
        case Move(name) if plays_on:
            docks = view.pack.board.squares[name] in view.pack.planet_at
            return (Draw(), Roll()) if docks else (Roll(),)
        case Stay() if plays_on and view.planet:
            return (Draw(),)
        case Draw() | Choose() | Union() | Call():
            return (Roll(),)
        case Bid() if present(view.extras).ballot:
            return ()  # the vote comes next
        case Bid() | Vote() if view.step is Step.MINISTRY:
            return (Draw(), Roll()) if view.planet else (Roll(),)
    return ()


def join(view: View, screen: Screen) -> bool:
    """Add its chores to each button of a question, and say whether any has some."""
    joined = False
    for row in (row for row in screen.rows if isinstance(row, list)):
        for n, each in enumerate(row):
            with suppress(MalformedAction):  # it opens a page
                if chores := _after(view, StarTruck.moves.read(split_moves(each.command)[-1])):
                    row[n] = replace(each, command=each.command + JOIN + write_all(chores))
                    joined = True
    return joined


def step_by_step() -> Button:
    return button(tr("Step by step…"), page(PAGE))


def is_chore(sight: TruckSight, after: Action, move: Action) -> bool:
    view = sight.view
    if isinstance(after, Accept | Reject):  # the button named both
        return True
    if view.step is Step.MINISTRY and _has_business(view):
        return False
    if sight.suggestions:
        return move == advice.highlighted(view, present(sight.suggested))
    return isinstance(move, Draw) or _has_only_to_fly(view)


def _has_business(view: View) -> bool:
    """Say whether there are new credits to spend, an offer to answer or a cargo to see to."""
    can_shop = any(isinstance(move, Buy | Fit | Invest) for move in view.legal)
    in_funds = view.round == 1 or view.me.just_delivered
    if in_funds and can_shop and navigation.rounds_ahead(view) > SHOPPING_ROUNDS:
        return True
    stuck = any(view.unmet(job) or job.dock > view.me.credits for job in view.cargo.values())
    full = view.free_bays < 1 and view.planet is not None
    return stuck or full or bool(view.options.deals and inbox(view))


def _has_only_to_fly(view: View) -> bool:
    """Say whether there is nothing to stay for, or else a delivery that the roll could make."""
    if calls_from(view, present(view.me.square)):
        return False
    if view.planet is None:
        return True
    if view.me.parked > 1:  # they chose to stay last turn, and may again
        return False
    smuggling = any(job.fine for job in view.cargo.values())
    return not smuggling and navigation.can_dock(view, navigation.payable(as_paid(view)))

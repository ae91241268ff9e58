"""The expansions together, as the rest of the renderer uses them."""

from dataclasses import replace
from functools import lru_cache

from msgspec.structs import replace as replace_fields

from engine.game import IllegalAction
from engine.notation import Action
from engine.star_truck.actions import Accept, Move, Refusal, Roll, Stay
from engine.star_truck.computers import navigation
from engine.star_truck.expansions.contracts.tactics import as_paid
from engine.star_truck.expansions.deals.actions import DealRefusal
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.pirates.tactics import in_danger
from engine.star_truck.state import Options
from engine.star_truck.view import View
from render.escaping import plain
from render.language import Phrase, tr
from render.screen import BoardStyle, Button
from render.star_truck import words
from render.star_truck.expansions import (
    contracts,
    deal_words,
    deals,
    investments,
    pirates,
    upgrades,
)
from render.star_truck.expansions.presenter import ExpansionPresenter, Question, TruckSight
from render.verbs import Param, Refused, Verb

EXPANSIONS = (
    deals.PRESENTER,
    upgrades.PRESENTER,
    pirates.PRESENTER,
    investments.PRESENTER,
    contracts.PRESENTER,
)
NOT_IN_PLAY = Phrase(
    "This table plays without `{expansion}`. `/new` can open one with `{expansion}: True`."
)
NOT_IN_PACK = Phrase(
    "This pack has no `[{expansion}]` table. Leave `{expansion}` off, or pick another pack."
)
REFUSALS = {
    Refusal.NOT_IN_PLAY: NOT_IN_PLAY,
    **{refusal: said for expansion in EXPANSIONS for refusal, said in expansion.refusals.items()},
}


@lru_cache(maxsize=256)
def in_play(options: Options) -> tuple[ExpansionPresenter, ...]:
    return tuple(expansion for expansion in EXPANSIONS if getattr(options, expansion.name))


def label(view: View, action: Action) -> str:
    """Name any move, for its button."""
    labels = (expansion.label(view, action) for expansion in in_play(view.options))
    said = next(filter(None, labels), "")
    if not isinstance(action, Move | Roll | Stay):
        return said or words.label(view, action)
    said = said or words.label(as_paid(view), action)
    end = view.pack.board.squares[action.square] if isinstance(action, Move) else view.me.square
    raided = not isinstance(action, Roll) and in_danger(view, present(end))
    return tr("{move} (raid!)", move=said) if raided else said


def label_of_both(view: View, answer: Action, helm: Action) -> str:
    """Name an answer to the job on offer together with the roll or the stay that follows it."""
    job, accepts = present(view.offer), isinstance(answer, Accept)
    catches = words.catches(view, job) if accepts else []
    if accepts:
        kept = {c: held for c, held in view.cargo.items() if c not in view.left_behind(job)}
        view = replace_fields(view, cargo=kept | {max(view.cargo, default=0) + 1: job})
    if isinstance(helm, Roll):
        said = tr("Accept and roll") if accepts else tr("Reject and roll")
        odds = navigation.odds_of_docking(view, navigation.payable(as_paid(view)))
        chance = tr("{odds} to deliver", odds=words.percent(odds)) if odds else ""
        return words.dotted(said, *catches) if any(catches) else words.dotted(said, chance)
    said = tr("Accept and stay") if accepts else tr("Reject and stay")
    said = words.dotted(said, words.lateness(view, None) or words.dotted(*catches))
    return tr("{move} (raid!)", move=said) if in_danger(view, present(view.me.square)) else said


def reason(view: View, action: Action) -> str:
    """Say why a captain would make one of the expansions' moves, or return ""."""
    return "".join(expansion.reason(view, action) for expansion in in_play(view.options))


def reason_to_differ(view: View, action: Action) -> str:
    """Say why a move of the printed game is better here than the usual one."""
    if isinstance(action, Roll) and in_danger(view, present(view.me.square)):
        return tr("Staying here would bring a raid.")
    return tr("With the contracts and the decree counted in, this is worth the most.")


def refusal(view: View, error: IllegalAction) -> str:
    """Word a refusal that comes from an expansion, or return ""."""
    if isinstance(error.refusal, DealRefusal):
        return deal_words.why_not(view, error)
    if error.refusal is Refusal.NOT_IN_PACK:  # refused at set-up, so there is no view
        return NOT_IN_PACK(expansion=plain(str(error.facts["expansion"])))
    said = REFUSALS.get(error.refusal)
    return said(**deal_words.facts_of(view.pack, error)) if said else ""


def question(sight: TruckSight) -> Question | None:
    """Return the panel's front if it is an expansion's: a raid, an offer or a purchase."""
    return next(
        filter(None, (expansion.question(sight) for expansion in in_play(sight.view.options))), None
    )


def more(sight: TruckSight) -> list[Button]:
    """Return the buttons for every other move of the expansions: at most one row."""
    return [each for expansion in in_play(sight.view.options) for each in expansion.buttons(sight)]


def reminders(view: View, style: BoardStyle) -> list[str]:
    return [
        line for expansion in in_play(view.options) for line in expansion.reminders(view, style)
    ]


def holdings(view: View, seat: int) -> list[str]:
    return [said for expansion in in_play(view.options) if (said := expansion.holdings(view, seat))]


def _only_in_play(expansion: ExpansionPresenter, verb: Verb[View]) -> Verb[View]:
    """Every table offers the verb, but only some have its expansion."""

    def read(view: View, **options: object) -> Action:
        if expansion not in in_play(view.options):
            raise Refused(NOT_IN_PLAY(expansion=expansion.name))
        return verb.read(view, **options)

    def guarded(param: Param) -> Param:
        if (suggest := param.suggest) is None:
            return param
        return replace(
            param,
            suggest=lambda view: (
                suggest(view)
                if view.seat is not None and expansion in in_play(view.options)
                else []
            ),
        )

    return replace(verb, read=read, params=tuple(map(guarded, verb.params)))


VERBS = [_only_in_play(expansion, verb) for expansion in EXPANSIONS for verb in expansion.verbs]

"""The printed game with a table's expansions laid over it."""

from functools import lru_cache

from msgspec.structs import replace

from engine.game import IllegalAction
from engine.notation import Action
from engine.star_truck.actions import Refusal
from engine.star_truck.expansions.deals.rules import DEALS
from engine.star_truck.expansions.expansion import Expansion, present
from engine.star_truck.expansions.investments.rules import INVESTMENTS
from engine.star_truck.expansions.pirates.rules import PIRATES
from engine.star_truck.expansions.saved import Extras, ExtrasView
from engine.star_truck.expansions.upgrades.rules import UPGRADES
from engine.star_truck.pack import Pack
from engine.star_truck.rules import choices, turns
from engine.star_truck.rules.play import Play, work_order
from engine.star_truck.state import Options, State, Step
from engine.star_truck.view import View

EXPANSIONS = (DEALS, UPGRADES, PIRATES, INVESTMENTS)
MOVES = {kind: expansion for expansion in EXPANSIONS for kind in expansion.moves}
EVENTS = tuple(event for expansion in EXPANSIONS for event in expansion.events)


@lru_cache(maxsize=256)
def in_play(options: Options) -> tuple[Expansion, ...]:
    return tuple(expansion for expansion in EXPANSIONS if getattr(options, expansion.name))


def extras_for(pack: Pack, options: Options) -> Extras | None:
    """Return the expansions' part of a new game, or None if it has none."""
    for expansion in in_play(options):
        if getattr(pack, expansion.name) is None:
            raise IllegalAction(Refusal.NOT_IN_PACK, expansion=expansion.name)
    return Extras() if in_play(options) else None


def take(play: Play, seat: int, action: Action) -> None:
    """Apply one of the expansions' moves."""
    expansion = MOVES[type(action)]
    if not getattr(play.state.options, expansion.name):
        raise IllegalAction(Refusal.NOT_IN_PLAY, expansion=expansion.name)
    expansion.moves[type(action)](play, seat, action)


def advance(play: Play) -> None:
    """Play on as the printed game does, with the expansions heard between steps."""
    state, expansions, heard = play.state, in_play(play.state.options), 0
    while True:
        while heard < len(play.events):
            for expansion in expansions:
                expansion.react(play, play.events[heard])
            heard += 1
        if state.step is Step.OVER:
            present(state.extras).offers.clear()
            return
        for expansion in expansions:
            expansion.settle(play)
        turns.watch_limits(play)
        if _choices(play.pack, state) or not turns.skip(play):
            return


def _choices(pack: Pack, state: State) -> list[Action]:
    return [action for one in in_play(state.options) for action in one.choices(pack, state)]


def legal(pack: Pack, state: State, seat: int) -> list[Action]:
    printed = choices.legal(pack, state, seat)
    return printed + _choices(pack, state) if seat == state.current else printed


def widen(view: View, state: State) -> View:
    """Add the expansions to a view of the printed game."""
    pack, seat, extras = view.pack, view.seat, present(state.extras)
    offers = [offer for offer in extras.offers if seat in (offer.maker, offer.to)]
    named = [card for offer in offers for card in offer.gives.cargo + offer.asks.cargo]
    approached = [to for maker, to in extras.approaches if maker == seat]
    seen = ExtrasView(
        offers=offers,
        shown={card: work_order(pack, state, card) for card in named},
        offers_left=pack.deals.offers_a_round - len(approached)
        if view.options.deals and pack.deals
        else 0,
        approached=approached,
        fittings=dict(extras.fittings),
        raider_at=extras.raider_at,
        raiders_beaten=extras.raiders_beaten,
        landing=extras.landing,
        stakes=dict(extras.stakes),
    )
    if seat is None:
        return replace(view, extras=seen)
    charged = state.captains[seat].charged
    return replace(
        view,
        cargo={card: charged(job) for card, job in view.cargo.items()},
        offer=view.offer and charged(view.offer),
        legal=[*view.legal, *_choices(pack, state)] if seat == state.current else view.legal,
        extras=seen,
    )

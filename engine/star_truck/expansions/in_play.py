"""The expansions together, and which of them a table plays with."""

from functools import lru_cache

from engine.game import IllegalAction
from engine.notation import Action
from engine.star_truck.actions import Refusal
from engine.star_truck.expansions.contracts.rules import CONTRACTS
from engine.star_truck.expansions.deals.rules import DEALS
from engine.star_truck.expansions.expansion import Expansion
from engine.star_truck.expansions.investments.rules import INVESTMENTS
from engine.star_truck.expansions.pirates.rules import PIRATES
from engine.star_truck.expansions.saved import Extras
from engine.star_truck.expansions.upgrades.rules import UPGRADES
from engine.star_truck.pack import Pack
from engine.star_truck.state import Options, State

EXPANSIONS = (DEALS, UPGRADES, PIRATES, INVESTMENTS, CONTRACTS)
EFFECTS = {kind: effect for one in EXPANSIONS for kind, effect in one.effects.items()}
AT_ANY_TIME = {kind: move for one in EXPANSIONS for kind, move in one.at_any_time.items()}
OWNERS = {kind: one for one in EXPANSIONS for kind in (*one.effects, *one.at_any_time)}
"""The expansion that each move belongs to."""
EVENTS = tuple(event for expansion in EXPANSIONS for event in expansion.events)


@lru_cache(maxsize=256)
def in_play(options: Options) -> tuple[Expansion, ...]:
    return tuple(expansion for expansion in EXPANSIONS if getattr(options, expansion.name))


def extras_for(pack: Pack, options: Options) -> Extras | None:
    """Return the expansions' part of a new game, or None if it has none."""
    for expansion in in_play(options):
        if expansion.needs_table and getattr(pack, expansion.name) is None:
            raise IllegalAction(Refusal.NOT_IN_PACK, expansion=expansion.name)
    return Extras() if in_play(options) else None


def choices(pack: Pack, state: State, seat: int) -> list[Action]:
    return [action for one in in_play(state.options) for action in one.choices(pack, state, seat)]

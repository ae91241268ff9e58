"""What a finished game adds to the balance report."""

from engine.game import Facts
from engine.star_truck.pack import Pack
from engine.star_truck.state import Captain, State


def facts_of(pack: Pack, state: State) -> Facts:
    captains = state.captains
    return Facts(
        turn_order=state.order,
        traits=[_traits(pack, captain, state.options.union) for captain in captains],
        counts={
            "deliveries": [captain.deliveries for captain in captains],
            "permits at the end": [len(captain.permits) for captain in captains],
        },
        flags={
            f"somebody ends with {permit}": any(permit in captain.permits for captain in captains)
            for permit in pack.permits
        },
    )


def _traits(pack: Pack, captain: Captain, union: bool) -> dict[str, str]:
    traits = {"starting sector": pack.sectors[captain.sector]}
    if union:
        traits["union"] = "in" if captain.member else "out"
    return traits

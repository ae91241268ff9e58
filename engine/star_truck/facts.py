"""What a finished game adds to the balance report."""

from engine.game import Facts
from engine.star_truck.pack import Pack
from engine.star_truck.state import State


def facts_of(pack: Pack, state: State) -> Facts:
    return Facts(
        turn_order=state.order,
        traits=[
            {"starting sector": pack.sectors[c.sector], "union": "in" if c.member else "out"}
            for c in state.captains
        ],
        counts={"deliveries": [captain.deliveries for captain in state.captains]},
        flags={},
    )

"""The result of a game, and what it adds to the balance report."""

from engine.game import Facts, Outcome, places
from engine.orion_trail.pack import Pack
from engine.orion_trail.state import State, Step


def outcome_of(pack: Pack, state: State) -> Outcome | None:
    """Rank by score, then by the earlier arrival, and ships under way by how far they got."""
    if state.step is not Step.OVER:
        return None
    scores = tuple(ship.score(state.round).total for ship in state.ships)
    merits = [
        () if ship.removed else (score, -ship.arrival, ship.position)
        for ship, score in zip(state.ships, scores, strict=True)
    ]
    return Outcome(scores, places(merits), str(state.ending))


def facts_of(pack: Pack, state: State) -> Facts:
    ships, outcome = state.ships, outcome_of(pack, state)
    ranks = outcome.places if outcome else ()
    return Facts(
        turn_order=range(len(ships)),
        traits=[{"ship": str(ship.hull), "difficulty": str(ship.difficulty)} for ship in ships],
        counts={"supplies at the end": [ship.stock.supplies for ship in ships]},
        flags={
            "a restart": any(ship.restarts for ship in ships),
            "first arrival wins": any(
                ship.arrival == place == 1 for ship, place in zip(ships, ranks, strict=False)
            ),
        },
    )

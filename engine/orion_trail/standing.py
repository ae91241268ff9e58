"""Who can still win, from what everybody sees."""

from engine.orion_trail.state import LATER_ARRIVAL_POINTS, Ship
from engine.orion_trail.view import View


def front_runner(view: View) -> int | None:
    """Return the best-placed seat at Orion. All of them gain alike, so their order is final."""
    home = [seat for seat, ship in enumerate(view.ships) if ship.arrival and not ship.removed]
    merits = {s: (view.ships[s].score(view.round).total, -view.ships[s].arrival) for s in home}
    return max(home, key=merits.__getitem__, default=None)


def cannot_win(view: View, ship: Ship) -> bool:
    """Say whether a ship under way would lose even by arriving this round with a full hold."""
    if not ship.racing or (leader := front_runner(view)) is None:
        return False
    most = LATER_ARRIVAL_POINTS + ship.capacity.settlers + ship.capacity.supplies
    return most <= view.ships[leader].score(view.round).total  # the earlier arrival wins a tie


def sure_winner(view: View) -> int | None:
    """Return the seat that no ship still under way can beat, until the game is over."""
    racing = [ship for ship in view.ships if ship.racing]
    settled = not view.ending and all(cannot_win(view, ship) for ship in racing)
    return front_runner(view) if settled else None

"""Set-up: the deal, and each captain's choice of marker and planet."""

from engine.dice import Dice
from engine.game import IllegalAction
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Dealt, Launched
from engine.star_truck.pack import CardKind, EventCard, Pack
from engine.star_truck.rules.play import InTurn, Play, trucks_besides
from engine.star_truck.state import MARKERS, STARTING_CREDITS, Captain, Options, State, Step


def deal(pack: Pack, options: Options, seats: int, rules_version: int, dice: Dice) -> Play:
    order = list(range(seats))
    dice.shuffle(order)
    # Dealing planets deals sector permits, with never more captains to a sector than it can hold.
    homes = list(pack.planet_at)
    dice.shuffle(homes)
    captains = [Captain(pack.board.sector(home), home) for home in homes[:seats]]
    deck = [
        number
        for number, card in enumerate(pack.cards)
        if options.union or not (isinstance(card, EventCard) and card.kind is CardKind.UNION)
    ]
    dice.shuffle(deck)
    play = Play(pack, State(rules_version, options, captains, tuple(order), deck), dice, [])
    for seat, captain in enumerate(captains):
        captain.permits = (pack.sectors[captain.sector],)
        play.pay(None, seat, STARTING_CREDITS, "starting credits")
    if not options.overlap:
        play.tell(Dealt(tuple(order)))
    return play


def free_markers(state: State) -> list[str]:
    taken = {captain.marker for captain in state.captains}
    return [marker for marker in MARKERS if marker not in taken]


def free_planets(pack: Pack, state: State, seat: int) -> list[int]:
    """Return where a captain may start, the planet on offer first.

    Only an earlier pick takes a planet. A rival who has merely flown there must share it.
    """
    captain, parked = state.captains[seat], trucks_besides(state, seat)
    picked = [c.home for c in state.captains if c.square is not None] if state.round else parked
    free = [square for square in pack.planets_in(captain.sector) if square not in picked]
    return sorted(free, key=lambda square: (square in parked, square != captain.home))


def pick_marker(play: Play, seat: int, marker: str) -> None:
    captain = play.state.captains[seat]
    if captain.square is not None:
        raise IllegalAction(Refusal.ALREADY_LAUNCHED)
    if marker not in MARKERS:
        raise IllegalAction(Refusal.NO_SUCH_NAME, name=marker)
    if marker != captain.marker and marker not in free_markers(play.state):
        raise IllegalAction(Refusal.MARKER_TAKEN, free=free_markers(play.state))
    captain.marker = marker


def launch(play: InTurn, planet: str) -> None:
    captain, seat = play.captain, play.seat
    if captain.marker is None:
        free = free_markers(play.state)
        captain.marker = MARKERS[seat] if MARKERS[seat] in free else free[-1]
    captain.square, play.turn.step = play.pack.square_of[planet], Step.DONE
    if play.state.round:
        captain.home, play.turn.step = captain.square, Step.MINISTRY
    play.tell(Launched(seat, planet))

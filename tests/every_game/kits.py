"""What the shared suite needs to know about each game. A new game adds one Kit."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from random import Random

from bot.games import TITLES
from engine.match import Match, Setup, Via
from engine.orion_trail import state as orion
from engine.star_truck import state as truck


@dataclass
class Kit:
    endings: dict[str, dict]
    """Options under which a game can end in each way."""
    all_endings: list[str]
    short: dict
    variants: list[dict]
    disturb: Callable
    """Changes, in place, the secrets that one seat (or with None the public) must not know."""


def swap_cargo(pack, state, seat):
    jobs = [card for card in state.deck if card < len(pack.work_orders)]

    def swapped(card):
        if not jobs:
            return card
        other = jobs.pop()
        state.deck[state.deck.index(other)] = card
        return other

    for n, captain in enumerate(state.captains):
        if n != seat:
            captain.pays_dues = not captain.pays_dues
            if not state.options.deals:  # an offer shows its cargo to the other side
                captain.cargo = tuple(map(swapped, captain.cargo))
    for n, turn in state.turns.items():
        if n != seat and turn.offer is not None:
            turn.offer = swapped(turn.offer)
    state.deck.reverse()
    state.calls = [call for call in state.calls if call.seat == seat]
    if extras := state.extras:
        extras.bids = {n: fee for n, fee in extras.bids.items() if n == seat}
        extras.votes = {n: vote for n, vote in extras.votes.items() if n == seat}


def swap_crew(pack, state, seat):
    hidden = [n for n, ship in enumerate(state.ships) if n != seat and not ship.played]
    hidden = [n for n in hidden if state.ships[n].racing]
    hands = [state.hands[n] for n in hidden]
    for n, hand in zip(hidden, reversed(hands), strict=True):
        if state.chosen[n]:
            state.chosen[n] = next(card for card in hand if card != state.chosen[n])
        state.hands[n] = hand
    state.deck.reverse()
    state.stations.reverse()


EXPANSIONS = ("deals", "upgrades", "pirates", "investments")
KITS = {
    "star-truck": Kit(
        endings={
            "rounds": {"rounds": 6},
            "wealth": {"wealth": 2600},
            "deck": {"deck_passes": 1},
            "time": {"time_limit": 600},
            "last-seat": {},
            "closed": dict.fromkeys(EXPANSIONS, True),
        },
        all_endings=list(truck.Ending),
        short={"rounds": 5},
        variants=[
            *(dict(zip(EXPANSIONS, on, strict=True)) for on in product((False, True), repeat=4)),
            {"contracts": True},
            dict.fromkeys((*EXPANSIONS, "contracts"), True),
            {"union": False, "dock_limit": 1},
        ],
        disturb=swap_cargo,
    ),
    "orion-trail": Kit(
        endings={
            "arrived": {"legs": 2},
            "stragglers": {"harsh": True, "legs": 2},
            "rounds": {"harsh": True, "difficulty": "hard"},
            "last-seat": {},
            "closed": {},
        },
        all_endings=list(orion.Ending),
        short={"legs": 2},
        variants=[{}, {"harsh": True}, {"ship": "cruiser", "difficulty": "hard"}],
        disturb=swap_crew,
    ),
}


def overlaps(name):
    return "overlap" in TITLES[name].game.options_type.__struct_fields__


def variants(name):
    """A kit's variants and, if the game has `overlap`, the first and the last two with it on."""
    own = KITS[name].variants
    return own + [options | {"overlap": True} for options in (own[0], *own[-2:]) if overlaps(name)]


def begin(name, pack, options, seats, seed):
    game = TITLES[name].game
    setup = Setup(name, game.rules_version, seats, options, f"{seed:064x}", ("1", "2"))
    match, first = Match.begin(game, pack, setup)
    return setup, match, [first]


def steps(match, log, seed, whimsy=0.3):
    """Play steady and random moves, by whichever due seat comes up, pausing before each."""
    whim = Random(seed)
    while match.due:
        seat = whim.choice(list(match.due))
        captain = match.game.captains["random" if whim.random() < whimsy else "steady"]
        action = captain(match.view(seat), whim)
        yield seat, action
        log.append(match.play(seat, action, Via.COMPUTER))

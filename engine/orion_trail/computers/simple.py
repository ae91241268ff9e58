"""The simple captain: the expert, bound by one rule, which is to play the fastest card."""

from collections.abc import Sequence

from engine.notation import Action
from engine.orion_trail.computers import expert
from engine.orion_trail.computers.search import Aim
from engine.orion_trail.pack import Pack
from engine.orion_trail.view import View


def _fastest(pack: Pack, hand: Sequence[int]) -> Sequence[int]:
    cards = pack.crew_card
    speed = max(cards[card].speed for card in hand)
    return [card for card in hand if cards[card].speed == speed]


def decide(view: View) -> Action:
    return expert.decide(view, Aim(playable=_fastest))

"""Orion Trail as the host shows it."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.orion_trail.pack import Pack
from engine.orion_trail.state import LEGS, MOST_ROUNDS, Options, Ship, Step
from engine.orion_trail.stock import Resource
from engine.orion_trail.view import View
from render.language import Phrase, tr
from render.orion_trail import (
    board,
    digest,
    forecast,
    hint,
    ledger,
    narration,
    panel,
    refusals,
    teaching,
    verbs,
    words,
)
from render.text import count, ordinal, plain
from render.verbs import Param, Verb

ROUNDS_A_LEG = 2.8
UNSEALED = 0.5
"""A guess at the share of turns that people fly themselves."""
OVERLAP = Phrase(
    "**Overlap:** everyone flies at once, in secret; crew cards are shown after the flights"
)
CARD_ORDER = Phrase("**Overlap:** off, so ships fly one after another, in card order")


class OrionTrailPresenter:
    title = "Orion Trail"
    command = "trail"
    blurb = "Race your settlers to Orion, and try not to die of space dysentery."
    best_seats = 3
    options: Sequence[Param] = verbs.OPTIONS
    verbs: Sequence[Verb[View]]
    rulings: Sequence[Verb[View]]
    guided_options: Mapping[str, Any]

    def __init__(self) -> None:
        self.verbs, self.rulings = verbs.VERBS, verbs.RULINGS
        self.guided_options = {"legs": 2}

    board = staticmethod(board.board)
    hand = staticmethod(panel.hand)
    warning = staticmethod(forecast.warning)
    panel = staticmethod(panel.panel)
    narrate = staticmethod(narration.narrate)
    digest = staticmethod(digest.digest)
    ledger_reason = staticmethod(ledger.ledger_reason)
    refusal = staticmethod(refusals.refusal)
    hint = staticmethod(hint.hint)
    guide = staticmethod(teaching.guide)
    rules = staticmethod(teaching.rules)

    def settings(self, pack: Pack, options: Options) -> list[str]:
        short = "" if options.legs == LEGS else " (shortened)"
        return [
            f"**Trail:** {plain(pack.name)}, {options.orion} steps{short}",
            f"**Ship:** {options.ship or 'each player picks'}",
            f"**Difficulty:** {options.difficulty or 'each player picks'}",
            f"**Rolls:** {'harsh' if options.harsh else 'standard'}",
            OVERLAP() if options.overlap else CARD_ORDER(),
        ]

    def waits(self, options: Options, people: int) -> int:
        turns = 0 if options.overlap or people == 1 else people * UNSEALED
        return round(ROUNDS_A_LEG * options.legs * (1 + turns))

    def progress(self, view: View) -> str:
        capped = view.last_round < MOST_ROUNDS or view.round > MOST_ROUNDS - 10
        limit = f" of at most {view.last_round}" if capped and view.step is not Step.OVER else ""
        return f"Round {view.round}{limit}"

    def summons(self, view: View) -> str:
        if view.options.overlap:
            # The same for every view, since the channel must not learn who has set off.
            if view.round == 1 and not view.options.ship:
                return tr("pick a ship and a crew card, and fly")
            return tr("choose a crew card and fly")
        if view.setting_up and not view.options.ship:
            return "pick a ship and a crew card"
        return "choose a crew card" if view.step is Step.CHOOSE else "it's your turn"

    def tip(self, view: View, number: int) -> str:
        return teaching.tip(view, number)

    def scores(self, view: View) -> list[str]:
        return [_score(view, ship) for ship in view.ships]


def _score(view: View, ship: Ship) -> str:
    if ship.removed:
        return "left the game"
    if not ship.arrival:
        return f"**0**\n-# still under way, at step {ship.position} of {view.options.orion}"
    score = ship.score(view.round)
    parts = [
        f"{score.arrival} for arriving {ordinal(ship.arrival)}",
        f"{count(score.early, 'round')} early",
        words.amount(score.supplies, Resource.SUPPLIES),
        words.amount(score.settlers, Resource.SETTLERS),
    ]
    return f"**{score.total}**\n-# {' + '.join(parts)}"

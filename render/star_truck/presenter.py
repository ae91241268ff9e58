"""Star Truck as the host shows it."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from engine.star_truck.expansions.investments.rules import stakes_of
from engine.star_truck.pack import Pack
from engine.star_truck.state import DEFAULT_ROUNDS, MOST_ROUNDS, Options, Step
from engine.star_truck.view import View
from render.language import tr, trn
from render.star_truck import (
    advice,
    board,
    digest,
    ledger,
    narration,
    panel,
    refusals,
    teaching,
    verbs,
    warnings,
)
from render.star_truck.expansions import decrees
from render.star_truck.expansions.faces import in_play
from render.text import count, duration, listed, plain
from render.verbs import Param, Verb

MEANT_FOR = 6
WAITS_A_TURN = 0.65
"""The share of turns that need their player once courses are in use."""


class StarTruckPresenter:
    title = "Star Truck"
    command = "truck"
    blurb = "Haul freight between the planets, and get rich."
    best_seats = 4
    options: Sequence[Param] = verbs.OPTIONS
    verbs: Sequence[Verb[View]]
    rulings: Sequence[Verb[View]]
    guided_options: Mapping[str, Any]

    def __init__(self) -> None:
        self.verbs, self.rulings = verbs.VERBS, verbs.RULINGS
        self.guided_options = {"rounds": 16}  # in a shorter game no permit earns its price

    board = staticmethod(board.board)
    hand = staticmethod(panel.hand)
    warning = staticmethod(warnings.warning)
    panel = staticmethod(panel.panel)
    narrate = staticmethod(narration.narrate)
    digest = staticmethod(digest.digest)
    decree = staticmethod(decrees.choice)
    ledger_reason = staticmethod(ledger.ledger_reason)
    refusal = staticmethod(refusals.refusal)
    hint = staticmethod(advice.hint)
    guide = staticmethod(teaching.guide)
    rules = staticmethod(teaching.rules)

    def settings(self, pack: Pack, options: Options) -> list[str]:
        ends = []
        if options.rounds or options.last_round != MOST_ROUNDS:
            ends.append(f"after {count(options.last_round, 'round')}")
        if options.wealth:
            ends.append(f"at a wealth of {options.wealth:,}")
        if options.deck_passes:
            ends.append(f"after {count(options.deck_passes, 'time')} through the deck")
        if options.time_limit:
            ends.append(f"after {duration(options.time_limit)}")
        crowd = f", meant for up to {MEANT_FOR}" if pack.most_seats > MEANT_FOR else ""
        said = [
            f"**Map:** {plain(pack.name)}{crowd}",
            f"**Ends:** {listed(ends, 'or')}",
            _order_of_play(options),
            f"**Union:** {'on' if options.union else 'off'}",
        ]
        if options.dock_limit:
            said.append(f"**Dock limit:** {count(options.dock_limit, 'turn')}")
        if expansions := [face.name for face in in_play(options)]:
            said.append(f"**Expansions:** {listed(expansions)}")
        return said

    def waits(self, options: Options, people: int) -> int:
        rounds = options.rounds or DEFAULT_ROUNDS
        if options.overlap:
            return 1 + ceil(rounds / options.shift)
        return round(1 + rounds * people * WAITS_A_TURN)

    def progress(self, view: View) -> str:
        options = view.options
        if view.step is Step.SETUP:
            return "Set-up"
        if options.turns_a_shift > 1 and view.step is not Step.OVER:
            return _shift_progress(view)
        if options.rounds or options.last_round != MOST_ROUNDS:
            last = view.round if view.ending and view.step is not Step.OVER else options.last_round
            return f"Round {view.round} of {last}"
        if view.ending:
            return f"Round {view.round}, the last"
        goal = f", playing to {options.wealth:,}" if options.wealth else ""
        deck = f", deck {view.passes + 1} of {options.deck_passes}" if options.deck_passes else ""
        return f"Round {view.round}{goal}{deck}"

    def summons(self, view: View) -> str:
        if view.step is Step.SETUP:
            return tr("pick a truck and a planet")
        if not view.options.overlap:
            return tr("it's your turn")
        return trn(
            "play your turn when you like",
            "play your shift of {n} turns when you like",
            len(_shift(view)),
        )

    def tip(self, view: View, number: int) -> str:
        return teaching.TIPS[number]

    def scores(self, view: View) -> list[str]:
        return [
            "left the game"
            if truck.removed
            else f"**{truck.wealth:,}**\n-# {truck.credits:,} credits + "
            f"{count(len(truck.permits), 'permit')}{_stakes(view, seat)} · "
            f"{count(truck.deliveries, 'delivery', 'deliveries')}"
            for seat, truck in enumerate(view.trucks)
        ]


def _order_of_play(options: Options) -> str:
    if not options.overlap:
        return tr("**Order of play:** round the table, one turn at a time")
    return trn(
        "**Overlap:** everyone plays each turn when they like, in any order",
        "**Overlap:** everyone plays {n} turns at a time, when they like and in any order",
        options.shift,
    )


def _shift(view: View) -> range:
    """Return the rounds of the shift under way."""
    return range(view.round - (view.round - 1) % view.options.shift, view.end_of_shift + 1)


def _shift_progress(view: View) -> str:
    options, shift = view.options, _shift(view)
    known = view.ending or options.rounds or options.last_round != MOST_ROUNDS
    facts = {"round": view.round, "first": shift[0], "end": shift[-1], "last": view.last_round}
    if len(shift) == 1:  # only the last can be so short
        return tr("Round {round} of {last}", **facts)
    if view.seat in view.due:
        facts |= {"turn": shift.index(view.round) + 1, "turns": len(shift)}
        if known:
            return tr("Round {round} of {last}, turn {turn} of your {turns}", **facts)
        now = tr("Round {round}, turn {turn} of your {turns}", **facts)
    elif known:
        return tr("Rounds {first} to {end} of {last}", **facts)
    else:
        now = tr("Rounds {first} to {end}", **facts)
    limits = [
        options.wealth and tr("playing to {wealth:,}", wealth=options.wealth),
        options.deck_passes
        and tr("deck {n} of {last}", n=view.passes + 1, last=options.deck_passes),
    ]
    return " · ".join([now, *(limit for limit in limits if isinstance(limit, str))])


def _stakes(view: View, seat: int) -> str:
    held = stakes_of(view.extras.stakes, seat) if view.extras else []
    return f" + {count(len(held), 'stake')}" if held else ""

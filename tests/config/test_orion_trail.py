"""The checks on Orion Trail packs."""

from collections import Counter

import pytest
from msgspec.structs import replace

from config.orion_trail import FORMAT, check
from config.pack_loader import Fault
from engine.orion_trail.pack import Effect
from engine.orion_trail.state import Options
from engine.orion_trail.stock import Stock
from engine.playout import play_out
from tests.engine.orion_trail.table import GAME, PACK


def edited(table, n, **changes):
    cards = list(getattr(PACK, table))
    cards[n] = replace(cards[n], **changes)
    return replace(PACK, **{table: tuple(cards)})


def test_the_standard_crew_has_three_of_each_symbol_and_faster_cards_plan_worse():
    crew = sorted(FORMAT.load().crew, key=lambda card: card.speed)
    assert set(Counter(card.symbol for card in crew).values()) == {3}
    assert {card.speed for card in crew} == {1, 2, 3, 4}
    assert [card.planning for card in crew] == sorted((c.planning for c in crew), reverse=True)


def test_references_forgive_case():
    assert check(edited("crew", 0, symbol=" CAPTAIN")) == PACK
    assert check(edited("events", 1, kind="Nebula")) == PACK


@pytest.mark.parametrize(
    ("table", "n", "changes"),
    [
        ("crew", 1, {"number": 1}),
        ("crew", 1, {"name": "crew a"}),
        ("crew", 1, {"name": "7"}),
        ("crew", 1, {"name": "***"}),
        ("crew", 1, {"symbol": "cook"}),
        ("crew", 3, {"symbol": "captain"}),
        ("events", 1, {"kind": "asteroids"}),
        ("events", 1, {"kind": "comet"}),
        ("stations", 2, {"name": "Alpha"}),
        ("events", 1, {"bad": Effect(lose=Stock(fuel=10))}),
        ("events", 1, {"bad": Effect(lose=Stock(fuel=1, money=1))}),
        ("events", 1, {"good": Effect(gain=Stock(1, 1, 1))}),
        ("events", 1, {"good": Effect(pay=Stock(fuel=1))}),
        ("events", 1, {"good": Effect(pay=Stock(settlers=1), gain=Stock(fuel=1))}),
        ("events", 1, {"good": Effect(pay=Stock(fuel=1), gain=Stock(fuel=2))}),
        ("events", 1, {"good": Effect("", Stock(fuel=1), Stock(money=1), Stock(1))}),
    ],
)
def test_a_fault_leads_to_its_key(table, n, changes):
    with pytest.raises(Fault) as caught:
        check(edited(table, n, **changes))
    assert caught.value.path[:3] == (table, n, *changes)


@pytest.mark.parametrize(
    "effect", [Effect(lose=Stock(settlers=9)), Effect(gain=Stock(fuel=9, money=9))]
)
def test_the_most_extreme_packs_play_to_the_end(effect):
    events = tuple(replace(e, bad=effect, neutral=effect, good=effect) for e in PACK.events)
    pack = check(replace(PACK, events=events))
    assert play_out(GAME, pack, Options(), ["random", "steady", "expert"], "x").outcome

"""The checks on Orion Trail packs."""

import json
from collections import Counter
from itertools import product
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from config.orion_trail import FORMAT, check
from config.schema import Fault
from engine.orion_trail.pack import Effect, Pack, Result
from engine.orion_trail.rules.odds import after
from engine.orion_trail.state import Options
from engine.orion_trail.stock import CAPACITY, Hull, Stock
from tests.engine.orion_trail.table import GAME, PACK
from tests.every_game.playing import play_out


def edited(table, n, **changes):
    cards = list(getattr(PACK, table))
    cards[n] = replace(cards[n], **changes)
    return replace(PACK, **{table: tuple(cards)})


def test_the_standard_crew_has_three_of_each_symbol_and_faster_cards_plan_worse():
    crew = sorted(FORMAT.load().crew, key=lambda card: card.speed)
    assert set(Counter(card.symbol for card in crew).values()) == {3}
    assert {card.speed for card in crew} == {1, 2, 3, 4}
    assert [card.planning for card in crew] == sorted((c.planning for c in crew), reverse=True)


def test_no_two_standard_crew_cards_share_a_symbol_and_a_speed():
    assert len({(card.symbol, card.speed) for card in FORMAT.load().crew}) == 12


def test_no_standard_loss_leaves_fewer_points_for_holding_more():
    room = CAPACITY[Hull.FREIGHTER]
    for event, result, supplies in product(FORMAT.load().events, Result, range(room.supplies)):
        less, more = (after(Stock(3, 0, supplies + n), event.effect(result), room) for n in (0, 1))
        assert more.settlers + more.supplies >= less.settlers + less.supplies


def test_the_classic_pack_is_the_one_that_stored_games_were_played_with():
    stored = Path(__file__).parents[1] / "every_game/golden/orion-trail-v2-arrived.json"
    assert msgspec.convert(json.loads(stored.read_bytes())["pack"], Pack) == FORMAT.load("classic")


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
        ("events", 1, {"good": Effect(steps=1, stop=True)}),
        ("events", 1, {"good": Effect(pay=Stock(fuel=1), gain=Stock(1), steps=1)}),
        ("events", 1, {"good": Effect(pay=Stock(fuel=1), gain=Stock(1), stop=True)}),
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
    "effect",
    [
        Effect(lose=Stock(settlers=9)),
        Effect(gain=Stock(fuel=9, money=9)),
        Effect(steps=2),
        Effect(stop=True),
    ],
)
def test_the_most_extreme_packs_play_to_the_end(effect):
    events = tuple(replace(e, bad=effect, neutral=effect, good=effect) for e in PACK.events)
    pack = check(replace(PACK, events=events))
    for options in (Options(), Options(overlap=True)):
        assert play_out(GAME, pack, options, ["random", "steady", "expert"], "x").outcome

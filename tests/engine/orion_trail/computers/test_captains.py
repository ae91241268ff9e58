"""The computer captains."""

from random import Random

import pytest
from msgspec.structs import replace

from config.orion_trail import FORMAT
from engine.dice import Dice
from engine.orion_trail.actions import Fly, Keep, Reroll, Stop
from engine.orion_trail.pack import Effect, EventCard
from engine.orion_trail.state import Options
from engine.orion_trail.stock import Stock
from tests.engine.orion_trail.figures import measure
from tests.engine.orion_trail.table import FLU, GAME, ROCKS, Table

PACK = FORMAT.load()


@pytest.mark.parametrize("name", GAME.captains)
@pytest.mark.parametrize("overlap", [False, True])
def test_every_captain_plays_legal_moves_to_the_end(name, overlap):
    whim, dice = Random(0), Dice(name.encode())
    state, _ = GAME.setup(PACK, Options(legs=2, overlap=overlap), 2, GAME.rules_version, dice)
    while due := GAME.due(state):
        view = GAME.view(PACK, state, due[0])
        action = GAME.captains[name](view, whim)
        assert action in view.legal
        GAME.apply(PACK, state, due[0], action, dice)
    assert state.ships[0].difficulty == (name.partition("-")[2] or "easy")


@pytest.mark.parametrize("name", ["steady", "expert"])
def test_captains_look_after_their_last_settler(name):
    def move(table):
        return GAME.captains[name](table.view(), Random(0))

    assert move(Table({22: FLU}, 21, (1, 2, 1, 0), [1]).reveal(7).do(Fly())) == Reroll()
    assert move(Table({22: FLU}, 21, (1, 1, 1, 0), [4]).reveal(7).do(Fly())) == Keep()
    table = Table({24: ROCKS}, 22, (1, 0, 1, 0), hands=((1, 4), (11, 12)))
    assert move(table.reveal(4)) == Stop()


def test_simple_never_plays_the_slower_card_and_the_expert_often_does():
    found = measure(PACK, ["expert", "simple"], 60)
    assert found["the slower card played: simple"] == 0
    assert found["the slower card played: expert"] > 0.25
    assert found["good results that give nothing"] < 0.1
    assert found["units bought: fuel"] < 0.75


def test_a_suggested_move_is_seldom_one_to_regret():
    found = measure(PACK, ["steady", "steady"], 8)
    assert found["regret: suggested moves that lose over a point"] < 0.08


def test_spare_fuel_is_spent_on_a_chance_to_reach_orion_this_round():
    loss = Effect(lose=Stock(supplies=1), stop=True)
    rocks = EventCard("asteroids", "Rocks", loss, Effect(stop=True), Effect())
    pack = replace(PACK, events=(rocks, *PACK.events[1:]))
    table = Table({27: ROCKS}, 26, (3, 3, 4, 0), [5], ((4, 7), (11, 12)), pack=pack)
    assert GAME.stand_in(table.reveal(4).do(Fly()).view()) == Reroll()

"""Standing orders fly a sealed turn, and stop when they no longer fit."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from config.orion_trail import FORMAT
from engine.dice import Dice
from engine.game import IllegalAction
from engine.orion_trail.actions import (
    Boost,
    Buy,
    Choose,
    Fly,
    Keep,
    Rank,
    Reroll,
    Stop,
    Take,
    Trade,
)
from engine.orion_trail.orders.instructions import (
    AskForCards,
    EveryTurn,
    OrderBoost,
    OrderCrew,
    OrderReroll,
    Orders,
    OrderShopping,
    OrderSteps,
    OrderTrades,
    Policy,
    Rerolls,
    Seal,
    Snag,
    Unseal,
)
from engine.orion_trail.state import Options
from engine.orion_trail.stock import Resource, Stock
from tests.engine.orion_trail.table import FLU, FOG, GAME, PACK, ROCKS, STALL, Table, lose

NO_BOOST, FULL_SPEED = OrderBoost(Policy.NEVER), OrderSteps(5, False)


def order(table, *instructions):
    for instruction in instructions:
        table.orders = GAME.amend(table.view(), table.orders, instruction)
    return table


def fly(table):
    """Follow seat 0's orders as the host would, and return its moves and any snag."""
    moves = []
    while 0 in table.due:
        action, table.orders, stopped = GAME.follow(table.view(), table.orders)
        if action is None:
            return moves, stopped and stopped.snag
        moves.append(action)
        table.do(action)
        if isinstance(action, Choose) and not table.state.options.overlap:
            table.reveal()
    return moves, None


def test_a_sealed_turn_is_flown_from_the_card_to_the_new_card():
    table = Table(
        {1: ROCKS, 2: STALL}, at=0, stock=(3, 1, 1, 4), rolls=[1, 4, 4, 1], hands=((6, 7), (11, 12))
    )
    order(table, OrderShopping(0, 3, 0), OrderBoost(Policy.ALWAYS), OrderSteps(2, False))
    order(
        table, OrderReroll(Rerolls.BAD), OrderTrades(Policy.ALWAYS), OrderCrew((9, 2, 1)), Seal(6)
    )
    bought, at_the_stall = Buy(Resource.FUEL, 2), [Fly(), Trade(), Stop()]
    assert fly(table) == (
        [Choose(6), bought, Boost(), Fly(), Reroll(), Keep(), *at_the_stall, Take(2)],
        None,
    )


def test_orders_do_nothing_until_sealed_and_a_seal_lasts_one_turn():
    table = order(Table(), FULL_SPEED)
    assert fly(table) == ([], None)
    assert fly(order(table, Seal(7))) == ([Choose(7), Fly(), Fly()], None)
    assert fly(table.do(Stop(), seat=1)) == ([], None)


def test_the_next_turn_can_be_sealed_while_others_still_fly():
    table = order(Table().reveal(7).do(Stop()), Seal(2))
    assert fly(table.do(Stop(), seat=1))[0][0] == Choose(2)


def test_orders_that_ask_for_cards_need_only_the_card_and_can_be_taken_back():
    assert fly(order(Table(), AskForCards())) == ([], None)
    assert fly(order(Table(), AskForCards()).reveal(7)) == ([Fly(), Fly()], None)
    assert fly(order(Table(), AskForCards(), Unseal()).reveal(7)) == ([], None)


def test_an_order_stored_before_autoplay_chose_cards_still_asks_for_them():
    stored = msgspec.json.decode(b'{"every_turn":true}', type=Orders)
    assert stored == order(Table(), AskForCards()).orders


@pytest.mark.parametrize("overlap", [False, True])
def test_autoplay_leaves_a_round_that_was_taken_back_and_plays_a_sealed_card(overlap):
    assert fly(order(Table(overlap=overlap), EveryTurn(True), Unseal())) == ([], None)
    for card in (2, 7):
        table = order(Table(overlap=overlap), EveryTurn(True), Seal(card))
        assert fly(table)[0][0] == Choose(card)


@pytest.mark.parametrize("overlap", [False, True])
def test_autoplay_plays_every_turn_whatever_the_other_orders_say(overlap):
    pack = FORMAT.load()
    for seed in range(12):
        whim, dice = Random(seed), Dice(bytes([seed]))
        state, _ = GAME.setup(pack, Options(overlap=overlap, legs=2), 2, GAME.rules_version, dice)
        orders = Orders(
            boost=whim.choice(list(Policy)),
            steps=whim.randrange(6),
            reroll=whim.choice(list(Rerolls)),
            shopping=whim.choice([None, Stock()]),
            ranking=(whim.randint(1, 12),),
        )
        orders = GAME.amend(GAME.view(pack, state, 0), orders, EveryTurn(True))
        while due := GAME.due(state):
            view = GAME.view(pack, state, due[0])
            action, orders, stopped = GAME.follow(view, orders)
            assert (action in view.legal, stopped) == (True, None)
            GAME.apply(pack, state, due[0], action, dice)


def test_a_distance_can_be_cut_short_at_a_station():
    table = order(Table(at=5), OrderSteps(5, True), Seal(7))
    assert fly(table) == ([Choose(7), Fly(), Stop()], None)


def test_orders_sealed_with_another_card_stop():
    table = order(Table(), Seal(7)).reveal(2)
    assert fly(table) == ([], Snag.OTHER_CARD)
    assert fly(table) == ([], None)


def test_a_boost_without_fuel_stops_the_rest_of_the_turn():
    table = order(Table(), OrderBoost(Policy.ALWAYS), AskForCards()).reveal(7)
    assert fly(table) == ([], Snag.NO_FUEL)
    assert fly(table) == ([], None)


def test_a_ranking_out_of_reach_leaves_the_pick_to_the_player():
    table = order(Table(), OrderCrew((10,)), Seal(2))
    assert fly(table) == ([Choose(2), Fly()], Snag.CREW_GONE)


@pytest.mark.parametrize(
    ("cards", "fuel", "instructions", "moves"),
    [
        ({3: FLU}, 0, [FULL_SPEED], []),
        ({2: FLU}, 1, [OrderBoost(Policy.ALWAYS)], []),
        ({2: FLU}, 1, [NO_BOOST, OrderReroll(Rerolls.NEVER)], [Fly()]),
    ],
    ids=["a further step", "a boost", "keeping the roll"],
)
def test_orders_never_risk_the_last_settler_unasked(cards, fuel, instructions, moves):
    table = order(Table(cards, stock=(1, fuel, 1, 0), rolls=[1]), *instructions, Seal(7))
    assert fly(table) == ([Choose(7), *moves], Snag.LAST_SETTLER)
    assert table.ship.stock.settlers == 1


@pytest.mark.parametrize(
    "instruction",
    [Seal(3), Seal(7), OrderSteps(6, False), OrderShopping(0, 6, 0), OrderCrew((13,))],
)
def test_orders_that_could_never_be_followed_are_refused(instruction):
    with pytest.raises(IllegalAction):
        order(Table().do(Choose(2)), instruction)


def test_a_fuel_is_not_burnt_to_avoid_losing_one():
    table = Table({2: FOG}, stock=(3, 2, 1, 0), rolls=[1])
    order(table, NO_BOOST, OrderReroll(Rerolls.BAD), OrderSteps(2, False), Seal(7))
    table.put(1, position=5)
    assert fly(table)[0][:3] == [Choose(7), Fly(), Keep()]


def test_orders_do_not_reroll_when_that_would_put_the_last_settler_at_risk():
    table = Table({2: FOG}, stock=(1, 2, 1, 0), rolls=[1])
    thirsty = replace(PACK.events[1], bad=lose(fuel=2))
    pack = replace(PACK, events=(PACK.events[0], thirsty, *PACK.events[2:]))
    order(table, OrderReroll(Rerolls.BAD), Seal(7)).reveal(7).do(Fly())
    view = GAME.view(pack, table.state, 0)
    assert GAME.follow(view, table.orders).stopped.snag is Snag.LAST_SETTLER


def test_with_overlap_the_orders_rank_their_cards_first_and_the_rest_as_suggested():
    table = Table(hands=((6, 7), (2, 3), (11, 12)), overlap=True)
    order(table, OrderCrew((10, 1)), OrderSteps(1, False), Seal(6))
    assert fly(table) == ([Choose(6), Stop(), Rank((1, 4, 8))], None)


def test_with_overlap_the_kept_card_can_be_sealed_while_others_fly():
    table = Table(overlap=True).do(Choose(7), Stop())
    with pytest.raises(IllegalAction):
        order(table, Seal(7))
    order(table, Seal(2)).do(Choose(12), Stop(), seat=1)
    assert (fly(table)[0][0], table.due) == (Choose(2), [1])

"""A rewind to the start of a turn redoes its first roll."""

from engine.dice import Dice
from engine.game import Transfer
from engine.orion_trail.actions import Boost, Fly, Stop, Take
from engine.orion_trail.stock import Stock
from tests.engine.orion_trail.table import BANG, FLU, GAME, Table


def rewound(table):
    GAME.reshuffle(table.state, Dice(b"new"))
    table.events.clear()
    return table


def test_a_first_roll_made_with_an_empty_tank_is_rolled_again():
    table = Table({2: FLU}, rolls=[1, 4]).reveal(7)
    assert table.ship.stock.settlers == 2
    assert (rewound(table).ship.position, table.ship.stock.settlers, table.due) == (1, 3, [0])
    assert table.do(GAME.stand_in(table.view())).dice.faces == []
    assert (table.ship.position, table.ship.stock.settlers) == (2, 3)


def test_the_ledger_gets_back_what_the_roll_cost_even_after_two_rewinds():
    table = Table({6: BANG}, rolls=[1, 5]).put(1, position=5, stock=Stock(3, 0, 1, 2))
    table.reveal(2).do(Stop(), Take(1))
    assert table.told(Transfer) == [Transfer(1, None, 2, "Bang")]
    rewound(rewound(table)).do(Fly(), seat=1)
    assert table.told(Transfer) == [Transfer(None, 1, 2, "rewound roll")]
    assert table.state.ships[1].stock.money == 2


def test_a_roll_that_belongs_to_an_earlier_turn_or_follows_a_move_stands():
    earlier = Table({2: FLU}, stock=(3, 0, 1, 0), rolls=[1], hands=((3, 7), (11, 12)))
    earlier.put(1, position=9).reveal(3).do(Stop())
    assert rewound(earlier).ship.stock.settlers == 2
    boosted = Table({2: FLU}, stock=(3, 1, 1, 0), rolls=[1]).reveal(7).do(Boost())
    assert rewound(boosted).ship.stock.settlers == 2


def test_version_1_rewinds_as_it_did():
    table = Table({2: FLU}, rolls=[1])
    table.state.rules_version = 1
    assert rewound(table.reveal(7)).ship.stock.settlers == 2

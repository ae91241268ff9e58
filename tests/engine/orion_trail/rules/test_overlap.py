"""Flying at once, from literal positions."""

import pytest

from engine.dice import Dice
from engine.game import Close, Outcome, Remove, Transfer
from engine.orion_trail import events as e
from engine.orion_trail.actions import (
    Adjust,
    Buy,
    Choose,
    Fly,
    PickDifficulty,
    Rank,
    Refusal,
    Stop,
    Take,
)
from engine.orion_trail.state import Options, Step
from engine.orion_trail.stock import Difficulty, Resource, Stock
from tests.engine.orion_trail.table import BANG, BETA, CLEAR, FLU, GAME, GAMMA, PACK, Table, refused

SETTLERS, FUEL, SUPPLIES, MONEY = Resource
THREE = ((2, 7), (1, 4), (11, 12))
"""Hands that leave the line 3, 5, 6, 8, 9, 10."""


def at_once(*cards, **more):
    return Table(*cards, overlap=True, **more)


def public(table):
    return [event for event in table.events if event.audience is None]


def rival_flies(table, seat=1):
    return table.do(Choose(12), Stop(), seat=seat)


def at_the_end_of_the_first_leg(**more):
    table = at_once(at=6, **more)
    state = table.state
    state.trail, state.deck, state.stations = state.trail[:8], [CLEAR] * 15, [GAMMA, BETA]
    return table


def test_a_card_is_final_and_flown_at_once_and_only_being_done_is_public():
    table = at_once().do(Choose(7))
    assert (table.view().me.position, table.view(1).ships[0].position) == (2, 1)
    assert refused(table, Choose(2)) is Refusal.CARD_IS_FINAL
    assert refused(table, Fly(), seat=1) is Refusal.WRONG_STEP
    assert (public(table), table.due) == ([], [0, 1])
    table.do(Stop())
    assert (public(table), table.due, table.state.turn) == ([e.HasFlown(0)], [1], 0)
    assert refused(table, Fly()) is Refusal.FLOWN


def test_the_round_settles_in_card_order_whoever_flew_first():
    table = rival_flies(at_once())
    table.events.clear()
    table.do(Choose(7), Stop())
    assert public(table)[:-1] == [
        *(e.Flew(0, 7), e.Entered(0, 2, CLEAR), e.Stopped(0, 2), e.Took(0, 1)),
        *(e.Flew(1, 12), e.Entered(1, 2, CLEAR), e.Stopped(1, 2), e.Took(1, 1)),
    ]
    assert (table.state.round, table.state.turn, table.due) == (3, 1, [0, 1])
    assert (table.state.hands, table.state.line[-2:]) == ([(1, 2), (3, 11)], (7, 12))


def test_a_ship_and_difficulty_can_be_picked_until_ones_own_first_card():
    table = Table()
    table.dice = Dice(b"picks")
    table.state, _ = GAME.setup(PACK, Options(overlap=True), 2, 2, table.dice)
    table.do(Choose(table.state.hands[0][0]))
    assert refused(table, PickDifficulty(Difficulty.HARD)) is Refusal.SET_UP_OVER
    assert table.do(PickDifficulty(Difficulty.HARD), seat=1).state.ships[1].stock.money == 4


@pytest.mark.parametrize(
    ("taken", "ranking", "got"),
    [(3, (6, 3), 6), (6, (6, 5), 5), (5, (6, 3), 6), (6, (6,), 3), (3, (), 5)],
)
def test_each_player_gets_their_highest_ranked_card_within_their_planning(taken, ranking, got):
    table = at_once(hands=THREE).do(Choose(2), Stop())
    assert (table.view().reach, table.view().places) == ((3, 5, 6), 2)
    table.do(Rank(ranking)).do(Choose(1), Rank((taken,)), seat=1)
    assert rival_flies(table, 2).state.hands[:2] == [
        tuple(sorted(h)) for h in ((got, 7), (taken, 4))
    ]


def test_a_favourite_that_no_rival_brings_within_reach_is_passed_over():
    table = at_once(hands=THREE).do(Choose(2), Stop(), Rank((6, 5))).do(Choose(4), Stop(), seat=1)
    assert rival_flies(table, 2).state.hands[0] == (5, 7)


def test_only_cards_that_could_come_within_reach_are_ranked():
    table = at_once(hands=THREE).do(Choose(2), Stop())
    assert refused(table, Rank((3, 8))) is Refusal.CANNOT_RANK
    assert refused(table, Take(3)) is Refusal.WRONG_STEP
    lowest = table.do(Choose(1), seat=1).view(1)
    assert lowest.legal == [Rank((3,)), Rank((5,)), Rank((6,))]


def test_planning_1_asks_nothing_except_to_leave_a_shop():
    assert at_once().do(Choose(7), Stop()).view().step is Step.FLOWN
    table = at_once(at=6, stock=(3, 0, 1, 1)).do(Choose(7), Stop())
    assert table.view().legal == [Rank(()), Buy(SUPPLIES)]


def test_a_new_leg_is_secret_until_the_round_settles_and_is_laid_once():
    table = at_the_end_of_the_first_leg().put(1, position=6).do(Choose(7), Fly(), Stop())
    assert [len(table.view(seat).trail) for seat in (0, 1, None)] == [15, 8, 8]
    assert [event.audience for event in table.events if event.reveals] == [0]
    seen = table.view().trail
    assert (rival_flies(table).state.trail, len(table.state.deck)) == (seen, 9)
    assert table.told(e.Charted) == [e.Charted(2, (*[CLEAR] * 6, BETA))]


def test_the_lower_card_arrives_first_although_it_flew_last():
    table = at_once(at=27).put(1, position=27).do(Choose(12), seat=1)
    assert (table.view(1).me.arrival, table.view().last_round) == (0, 40)
    assert table.do(Choose(2)).outcome == Outcome((7, 5), (1, 2), "arrived")


def test_a_ship_left_alone_flies_on_without_waiting():
    table = rival_flies(at_once(at=27).do(Choose(2)))
    table.do(Choose(11), Stop(), seat=1)
    assert (table.state.round, table.due, table.view(None).ships[1].position) == (4, [1], 3)


def test_a_removed_seats_flight_is_dropped_with_the_leg_that_it_saw():
    table = at_the_end_of_the_first_leg(hands=THREE, stock=(3, 0, 1, 5))
    table.do(Choose(7), Stop(), Buy(FUEL)).do(Choose(4), Stop(), seat=1)
    rival_flies(table, 2).do(Remove(0), seat=None)
    assert [event.seat for event in table.told(e.Flew)] == [1, 2]
    assert table.told(Transfer) == [Transfer(0, None, 5, "left the game")]
    assert (table.state.round, len(table.state.trail), table.ship.position) == (3, 8, 6)


@pytest.mark.parametrize(("ruling", "ending"), [(Close(), "closed"), (Remove(1), "last-seat")])
def test_a_game_that_ends_mid_round_keeps_what_was_flown(ruling, ending):
    table = at_once(at=27).do(Choose(2)).do(Choose(12), seat=1).do(ruling, seat=None)
    assert table.outcome == Outcome((7, 0), (1, 2), ending)
    assert table.state.ships[1].position == (2 if ending == "closed" else 1)


def test_a_ruling_shows_at_once_and_reaches_a_secret_flight():
    table = at_once().do(Choose(7), Stop()).do(Adjust(0, SUPPLIES, 2), seat=None)
    assert [table.view(seat).ships[0].stock.supplies for seat in (0, 1)] == [3, 3]
    assert rival_flies(table).ship.stock.supplies == 3


def test_a_ruling_is_judged_by_the_public_ship_and_capped_in_secret():
    table = at_once({2: FLU}, rolls=[1, 6]).do(Choose(7))
    assert refused(table, Adjust(0, SETTLERS, 1), None) is Refusal.OUT_OF_RANGE
    table.do(Adjust(0, SETTLERS, -2), seat=None)
    assert public(table) == [e.Adjusted(0, SETTLERS, -2)]
    assert rival_flies(table.do(Stop())).told(e.Capped) == [e.Capped(0, SETTLERS, -1)]
    assert table.ship.stock.settlers == 1


def test_a_charge_on_money_already_spent_leaves_the_ledger_whole():
    table = at_once({2: BANG}, stock=(3, 0, 1, 3), rolls=[1, 6], hands=((2, 4), (11, 12)))
    table.do(Choose(4)).do(Adjust(0, MONEY, -3), seat=None).do(Stop())
    changes = [t.amount if t.payee == 0 else -t.amount for t in rival_flies(table).told(Transfer)]
    assert (changes, table.ship.stock) == ([-3, 3, -2, -1], Stock(3, 0, 1, 0))

"""Each rule of Orion Trail, from a literal position."""

from collections import Counter

import pytest

from engine.dice import Dice
from engine.game import Close, Outcome, Remove, Transfer
from engine.orion_trail import events as e
from engine.orion_trail.actions import (
    Adjust,
    Boost,
    Buy,
    Choose,
    Decline,
    Fly,
    Keep,
    PickDifficulty,
    PickShip,
    Refusal,
    Reroll,
    Stop,
    Take,
    Trade,
)
from engine.orion_trail.pack import EVENT_DECK
from engine.orion_trail.state import Options, Step
from engine.orion_trail.stock import Difficulty, Hull, Resource, Stock
from tests.engine.orion_trail.table import (
    ALPHA,
    BANG,
    BETA,
    CLEAR,
    FLU,
    FOG,
    GAME,
    GAMMA,
    HOME,
    ORION,
    PACK,
    ROCKS,
    STALL,
    Table,
    refused,
)

SETTLERS, FUEL, SUPPLIES, MONEY = Resource


def fresh(seats=2, **options):
    table = Table()
    table.dice = Dice(b"fresh")
    table.state, table.events = GAME.setup(
        PACK, Options(**options), seats, GAME.rules_version, table.dice
    )
    return table


def test_the_components_are_as_printed():
    deck = Counter(PACK.cards[card] and PACK.cards[card].symbol for card in EVENT_DECK)
    assert deck == {"captain": 6, "medic": 6, "engineer": 6, "comm": 6, None: 3}
    assert len(PACK.cards) + len(PACK.crew) + GAME.seats(PACK)[-1] == 47
    assert list(GAME.seats(PACK)) == [2, 3]


@pytest.mark.parametrize(("seats", "line"), [(2, 8), (3, 6)])
def test_set_up_deals_two_cards_each_and_one_leg(seats, line):
    table = fresh(seats)
    state = table.state
    assert [len(hand) for hand in state.hands] == [2] * seats
    assert len(state.line) == line
    assert (state.trail[0], len(state.trail)) == (HOME, 8)
    assert state.trail[7] in (ALPHA, BETA, GAMMA)
    assert {ship.stock for ship in state.ships} == {Stock(3, 1, 1, 10)}
    assert {ship.hull for ship in state.ships} == set(Hull)
    assert table.due == list(range(seats))


def test_ship_and_difficulty_are_picked_in_the_wait_for_the_first_card():
    table = fresh().put(0, hull=Hull.FREIGHTER)
    table.do(PickShip(Hull.CRUISER), PickDifficulty(Difficulty.HARD))
    table.do(PickDifficulty(Difficulty.MEDIUM), seat=1)
    assert [ship.stock.money for ship in table.state.ships] == [4, 7]
    assert (table.ship.hull, table.state.turn, table.due) == (Hull.CRUISER, 0, [0, 1])
    assert refused(table.reveal(), PickShip(Hull.FREIGHTER)) is Refusal.SET_UP_OVER


def test_options_fix_ship_and_difficulty_for_everyone():
    table = fresh(ship=Hull.CRUISER, difficulty=Difficulty.HARD)
    assert {(s.hull, s.stock.money) for s in table.state.ships} == {(Hull.CRUISER, 4)}
    assert refused(table, PickShip(Hull.FREIGHTER)) is Refusal.FIXED_BY_TABLE
    assert refused(table, PickDifficulty(Difficulty.EASY)) is Refusal.FIXED_BY_TABLE


def test_a_choice_is_secret_and_can_be_changed_until_the_last_one():
    table = Table(hands=((2, 12), (3, 11), (4, 7))).do(Choose(2), Choose(12))
    assert [event for event in table.events if event.audience is None] == [e.HasChosen(0)]
    assert (table.view(1).ready, table.view(1).chosen) == ((True, False, False), 0)
    assert refused(table, Choose(3)) is Refusal.NOT_IN_HAND
    table.do(Choose(11), seat=1).do(Choose(4), seat=2)
    assert table.told(e.Revealed) == [e.Revealed((2, 1, 0), (4, 11, 12))]
    assert table.due == [2]
    assert refused(table, Choose(2)) is Refusal.CARD_IN_PLAY
    assert refused(table, Fly()) is Refusal.NOT_YOUR_TURN


def test_the_next_card_can_be_chosen_as_soon_as_the_turn_ends():
    table = Table().reveal(2).do(Stop(), Take(1), Choose(1))
    table.do(Stop(), seat=1)
    assert (table.state.round, table.due, table.view().chosen) == (3, [1], 1)


def test_one_step_is_forced_and_the_rest_are_optional_up_to_the_speed():
    table = Table().reveal(2)
    assert (table.ship.position, table.view().legal) == (2, (Fly(), Stop()))
    assert refused(table.do(Fly()), Fly()) is Refusal.WRONG_STEP
    assert (table.ship.position, table.told(e.Rolled)) == (3, [])
    assert refused(Table(stock=(3, 1, 1, 0)).reveal(2), Stop()) is Refusal.WRONG_STEP


def test_one_boost_before_moving_adds_a_step_and_raises_the_speed_of_rolls():
    table = Table({2: ROCKS}, stock=(3, 2, 2, 0), rolls=[2, 5]).reveal(7)
    assert table.do(Boost()).ship.stock.fuel == 1
    assert table.view().speed == 4
    assert refused(table, Boost()) is Refusal.ONE_BOOST
    assert table.do(Keep(), Fly(), Fly(), Fly()).ship.position == 5
    late = Table(stock=(3, 2, 1, 0)).reveal(7).do(Fly())
    assert refused(late, Boost()) is Refusal.ONE_BOOST


# One string for each speed from 1 to 5, and one letter for each face.
TABLES = {
    (False, False): ("nnnnng", "bnnnng", "bbnnng", "bbbnng", "bbbbng"),
    (False, True): ("gggggg", "nggggg", "nngggg", "nnnggg", "nnnngg"),
    (True, False): ("bnnnng", "bbnnng", "bbbnng", "bbbbng", "bbbbbg"),
    (True, True): ("nggggg", "nngggg", "nnnggg", "nnnngg", "nnnnng"),
}


@pytest.mark.parametrize(("harsh", "matched"), TABLES)
@pytest.mark.parametrize("speed", range(1, 6))
def test_every_cell_of_the_roll_table(harsh, matched, speed):
    card = min(speed, 4)  # cards 1 to 4 have those speeds; only 4 is a medic
    event = FLU if (card == 4) == matched else ROCKS
    results = ""
    for face in range(1, 7):
        table = Table(
            {2: event}, stock=(3, 3, 3, 0), rolls=[face], hands=((card, 7), (11, 12)), harsh=harsh
        )
        table.reveal(card).do(Boost() if speed == 5 else Fly())
        results += table.told(e.Rolled)[0].result[0]
    assert results == TABLES[harsh, matched][speed - 1]


def test_rerolls_repeat_at_a_fuel_each_and_the_last_roll_stands():
    table = Table({2: ROCKS}, stock=(3, 2, 3, 0), rolls=[3, 4, 1]).reveal(7)
    assert table.do(Fly(), Reroll(), Reroll()).ship.stock == Stock(3, 0, 1, 0)


def test_a_roll_that_no_other_could_better_is_kept_without_asking():
    table = Table({2: ROCKS}, stock=(3, 2, 1, 0), rolls=[6]).reveal(7).do(Fly())
    assert table.ship.stock == Stock(3, 2, 1, 9)
    assert table.told(Transfer) == [Transfer(None, 0, 9, "Rocks")]


def test_an_event_stays_for_other_ships_which_may_share_its_space():
    table = Table({2: FLU}, rolls=[1, 1]).reveal(7).do(Stop())
    assert [(s.position, s.stock.settlers) for s in table.state.ships] == [(2, 2), (2, 2)]


@pytest.mark.parametrize(
    ("event", "before", "after"),
    [
        (ROCKS, (3, 0, 2, 0), (3, 0, 0, 0)),
        (ROCKS, (3, 0, 1, 0), (2, 0, 1, 0)),
        (FOG, (3, 0, 1, 5), (2, 0, 1, 5)),
        (BANG, (3, 0, 1, 2), (3, 0, 1, 0)),
        (BANG, (3, 0, 1, 1), (2, 0, 1, 1)),
    ],
)
def test_a_loss_is_forced_and_one_that_cannot_be_covered_takes_a_settler(event, before, after):
    table = Table({2: event}, stock=before, rolls=[1], hands=((4, 7), (11, 12))).reveal(4)
    assert table.ship.stock == Stock(*after)


@pytest.mark.parametrize(
    ("hull", "full"), [(Hull.FREIGHTER, (3, 5, 5, 0)), (Hull.CRUISER, (3, 6, 4, 0))]
)
def test_what_does_not_fit_is_lost(hull, full):
    table = Table({2: FLU, 3: FOG}, stock=(2, 0, 1, 0), rolls=[6, 6]).put(0, hull=hull)
    assert table.reveal(7).do(Fly()).ship.stock == Stock(*full)


@pytest.mark.parametrize(("answer", "stock"), [(Trade(), (3, 0, 2, 3)), (Decline(), (3, 0, 1, 5))])
def test_a_trade_is_optional_and_happens_once(answer, stock):
    table = Table({2: STALL}, stock=(3, 0, 1, 5), rolls=[4]).reveal(7).do(answer)
    assert table.ship.stock == Stock(*stock)
    assert refused(table, Trade()) is Refusal.WRONG_STEP


@pytest.mark.parametrize("stock", [(3, 0, 1, 1), (3, 0, 5, 9)])
def test_a_trade_beyond_the_means_or_the_room_is_not_asked_and_costs_nothing(stock):
    table = Table({2: STALL}, stock=stock, rolls=[4]).reveal(7)
    assert (table.state.step, table.ship.stock) == (Step.UNDER_WAY, Stock(*stock))


def test_the_last_settler_dying_restarts_the_ship_which_still_takes_a_card():
    table = Table({10: FLU}, at=9, stock=(1, 0, 4, 0), rolls=[1])
    trail = table.state.trail
    table.put(0, difficulty=Difficulty.MEDIUM).reveal(2)
    assert (table.ship.position, table.ship.stock) == (0, Stock(3, 1, 1, 7))
    assert table.view().legal == [Take(1), Take(3)]
    assert (table.do(Take(3)).state.hands[0], table.state.trail) == ((3, 7), trail)


def test_a_ship_buys_where_its_move_begins_as_often_as_it_likes():
    table = Table(at=0, stock=(2, 1, 1, 10)).reveal(7)
    table.do(Buy(FUEL, 2), Buy(SETTLERS), Buy(FUEL))
    assert table.ship.stock == Stock(3, 4, 1, 4)
    assert refused(table, Buy(FUEL, 2)) is Refusal.NO_ROOM
    assert refused(table, Buy(SUPPLIES, 3)) is Refusal.NO_MONEY
    assert refused(table, Buy(FUEL, -1)) is Refusal.NOT_FOR_SALE
    assert refused(table, Buy(MONEY)) is Refusal.NOT_FOR_SALE


def test_a_ship_buys_where_it_stops_but_not_in_passing():
    table = Table(at=6, stock=(3, 0, 1, 3)).reveal(7)
    assert refused(table, Buy(FUEL)) is Refusal.NOT_AT_STATION
    assert Fly() in table.view().legal
    assert table.do(Stop(), Buy(FUEL)).ship.stock == Stock(3, 1, 1, 1)


def test_the_first_ship_at_a_station_reveals_the_next_leg():
    table = Table(at=6).put(1, position=6)
    state = table.state
    state.trail, state.deck, state.stations = state.trail[:8], [CLEAR] * 15, [GAMMA, BETA]
    table.reveal(7).do(Fly(), Stop())
    assert [ship.position for ship in state.ships] == [8, 7]
    assert table.told(e.Charted) == [e.Charted(2, (*[CLEAR] * 6, BETA))]


def test_a_short_trail_ends_at_orion():
    assert fresh(legs=1).state.trail[7] == ORION


def test_planning_limits_the_new_card_and_the_played_one_joins_the_back():
    table = Table().reveal(2).do(Stop())
    assert refused(table, Take(4)) is Refusal.BEYOND_PLANNING
    assert refused(table, Take(2)) is Refusal.BEYOND_PLANNING
    assert table.do(Take(3)).state.line == (1, 4, 5, 6, 8, 9, 10, 2)
    assert Table().reveal(7).do(Stop()).state.hands[0] == (1, 2)
    slow = Table(hands=((1, 7), (11, 12))).reveal(1)
    assert slow.view().legal == [Take(2), Take(3), Take(4)]


def test_card_order_decides_the_first_arrival_and_the_earlier_one_wins_a_tie():
    table = Table(at=27, stock=(3, 0, 3, 9), hands=((2, 12), (3, 11))).put(1, position=27)
    assert table.reveal(12, 3).outcome == Outcome((7, 7), (2, 1), "arrived")


def test_later_rounds_score_and_a_later_ship_can_still_win():
    table = Table(at=27, stock=(1, 0, 0, 9)).put(1, position=26, stock=Stock(3, 0, 5, 0))
    table.reveal(2).do(Stop(), seat=1)
    assert (table.due, table.view().legal) == ([1], ())
    assert refused(table, Choose(7)) is Refusal.ARRIVED
    assert table.reveal().outcome == Outcome((3 + 1 + 1, 1 + 8), (2, 1), "arrived")


def test_the_game_ends_ten_rounds_after_the_first_arrival():
    table = Table(at=27).reveal(2)
    while table.due:
        table.do(Stop() if Stop() in (legal := table.view(1).legal) else legal[0], seat=1)
    assert (table.state.round, table.outcome) == (12, Outcome((17, 0), (1, 2), "stragglers"))
    assert [event.rounds_left for event in table.told(e.EndNears)] == [3, 2, 1]


@pytest.mark.parametrize(("at", "places"), [(1, (1, 1)), (3, (1, 2))])
def test_after_round_forty_the_furthest_wins_and_a_tie_is_shared(at, places):
    table = Table(at=at)
    table.state.round = 40
    assert table.reveal(7).do(Stop()).do(Stop(), seat=1).outcome == Outcome(
        (0, 0), places, "rounds"
    )


def test_the_ministry_adjusts_resources_within_the_limits():
    table = Table().do(Adjust(0, FUEL, 5), Adjust(0, MONEY, 7), Adjust(0, SETTLERS, -2), seat=None)
    assert table.ship.stock == Stock(1, 5, 1, 7)
    assert table.told(Transfer) == [Transfer(None, 0, 7, "Ministry ruling")]
    for resource, change in ((FUEL, 1), (SETTLERS, -1), (MONEY, -8), (MONEY, 101)):
        assert refused(table, Adjust(0, resource, change), None) is Refusal.OUT_OF_RANGE
    assert refused(table, Adjust(5, FUEL, 1), None) is Refusal.SEAT_REMOVED


def test_taking_the_fuel_for_a_reroll_lets_the_roll_stand():
    table = Table({2: FLU}, stock=(3, 1, 1, 0), rolls=[1]).reveal(7).do(Fly())
    assert table.do(Adjust(0, FUEL, -1), seat=None).ship.stock.settlers == 2


def test_removing_seats_passes_the_turn_and_the_last_one_wins():
    table = Table(hands=((2, 7), (3, 4), (11, 12))).reveal().do(Remove(0), seat=None)
    assert (table.due, table.state.discards) == ([1], (2, 7))
    assert table.do(Remove(1), seat=None).outcome == Outcome((0, 0, 0), (2, 2, 1), "last-seat")


def test_removing_the_last_to_choose_reveals_the_round():
    table = Table(hands=((2, 7), (3, 4), (11, 12))).do(Choose(2)).do(Choose(3), seat=1)
    assert table.do(Remove(2), seat=None).state.queue == (0, 1)


def test_a_closed_game_is_scored_as_it_stands():
    table = Table(at=5).do(Close(), seat=None)
    assert table.outcome == Outcome((0, 0), (1, 2), "closed")
    assert refused(table, Choose(2)) is Refusal.GAME_OVER

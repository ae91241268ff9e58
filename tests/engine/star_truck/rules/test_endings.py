import pytest

from engine.game import Outcome, RoundBegan
from engine.star_truck.actions import Refusal
from engine.star_truck.events import EndNears
from engine.star_truck.state import Ending, Options
from tests.engine.star_truck.table import CARDS, GAME, Table


@pytest.mark.parametrize(
    ("options", "last"),
    [
        ({}, 20),
        ({"rounds": 5, "wealth": 9000}, 5),
        ({"wealth": 9000}, 200),
        ({"deck_passes": 2}, 200),
        ({"time_limit": 3600}, 200),
    ],
)
def test_the_last_round(options, last):
    table = Table(**options)
    table.idle(2 * last - 1)
    assert table.outcome is None
    table.idle()
    assert (table.outcome.ending, table.state.round, GAME.due(table.state)) == ("rounds", last, [])
    assert table.refusal(0, "draw") is table.refusal(None, "grant 0 5") is Refusal.GAME_OVER


def test_turns_follow_the_dealt_order():
    table = Table(3)
    table.state.order = (0, 2, 1)
    seats = []
    for _ in range(4):
        table.idle()
        seats.append((table.current, table.state.round, GAME.turn(table.state)))
    assert seats == [(2, 1, 2), (1, 1, 3), (0, 2, 4), (2, 2, 5)]


def test_the_last_three_rounds_are_announced():
    events = Table(rounds=5).idle(10)
    assert [e.rounds_left for e in events if isinstance(e, EndNears)] == [3, 2, 1]
    assert events.index(RoundBegan(3, (2250, 2250))) + 1 == events.index(EndNears(Ending.ROUNDS, 3))


def test_wealth_is_credits_and_permits_and_ties_share_a_place():
    table = Table(3, rounds=1).lay(0, member=True, cargo=["Gold"])
    table.lay(1, credits=1750, permits=("NW", "NE")).lay(2, credits=1999)
    table.idle(3)
    assert table.outcome == Outcome((2250, 2250, 2249), (1, 1, 3), "rounds")


def test_the_wealth_limit_ends_the_round_even_if_the_wealth_is_lost_again():
    table = Table(wealth=2500).lay(0, cargo=["Bricks"])
    table.fly("C2", 1, 2)
    assert (table.told(EndNears), table.outcome) == ([EndNears(Ending.WEALTH, 1)], None)
    table.rule("fine 0 1000")
    table.idle()
    assert (table.outcome.ending, table.outcome.places) == ("wealth", (2, 1))


def test_the_deck_limit_ends_the_round_of_the_reshuffle():
    table = Table(deck_passes=1)
    table.state.deck, table.state.discards = [], [CARDS["Duchess"]]
    table.play(0, "draw")
    table.idle()
    assert table.outcome is None
    table.idle()
    assert table.outcome.ending == "deck"


def test_the_first_limit_reached_names_the_ending():
    table = Table(time_limit=60, wealth=3000)
    assert table.rule("time-up") == [EndNears(Ending.TIME, 1)]
    table.rule("grant 0 5000")
    table.idle(2)
    assert (table.outcome.ending, GAME.time_limit(Options(time_limit=60))) == ("time", 60)


def test_each_limit_gives_one_early_warning():
    table = Table(wealth=2500, deck_passes=1)
    table.rule("grant 0 212")
    assert table.told(EndNears) == []
    table.rule("grant 0 1")
    assert table.told(EndNears) == [EndNears(Ending.WEALTH)]
    del table.state.deck[4:]
    table.rule("grant 0 1")
    assert table.told(EndNears) == [EndNears(Ending.DECK)]
    table.rule("grant 0 1")
    assert table.told(EndNears) == []

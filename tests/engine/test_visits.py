from collections import Counter, defaultdict
from types import SimpleNamespace

import pytest
from msgspec import Struct

from bot.games import TITLES
from engine import playout
from engine.game import Followed, Game, Habit, Outcome
from engine.playout import Simulation, Timing
from engine.visits import play_by_visits, typical_visits
from tests.every_game.playing import play_out

SHORT = {"star-truck": {"rounds": 12}, "orion-trail": {"legs": 2}}


class Presses(Game):
    """A game in which each turn lists the seats that must press twice."""

    rules_version = 1
    orders_type = tuple
    captains = {"steady": lambda view, whim: "press"}  # noqa: RUF012

    def __init__(self, turns):
        self.turns, self.games = turns, 0

    def overlaps(self, options):
        return False

    def setup(self, *_):
        self.games += 1
        return [list(seats) * 2 for seats in self.turns], []

    def due(self, state):
        return sorted(set(state[0])) if state else []

    def apply(self, pack, state, seat, action, dice):
        state[0].remove(seat)
        if not state[0]:
            del state[0]

    def turn(self, state):
        return len(self.turns) - len(state)

    round = turn

    def view(self, pack, state, seat):
        return state[0].count(seat)

    def follow(self, view, orders):
        """Make the first press of the two."""
        return Followed("press" if view == 2 else None, orders)

    def plan(self, *_):
        return ()

    def outcome(self, pack, state):
        return None if state else Outcome((), (), "done")

    def facts(self, pack, state):
        return None


def presses(turns, seats, habits=(), orders=None):
    simulation = Simulation(Presses(turns), None, Struct(), ["steady"] * seats, "1", habits)
    if orders:
        simulation.random_order = lambda: orders
    return simulation


@pytest.mark.parametrize(("order", "visits"), [([0, 1, 2], 2), ([2, 1, 0], 5), ([1, 0, 2], 4)])
def test_a_seat_that_has_looked_in_waits_for_its_next_visit(order, visits):
    played = play_by_visits(presses([[0], [1], [2]] * 2, 3, orders=order))
    assert played == (visits, [2] * 6)


def test_whoever_ends_a_shift_plays_the_next_in_the_same_visit():
    assert play_by_visits(presses([[0, 1]] * 3, 2, orders=[0, 1])) == (2, [2, 4, 4, 2])


def test_every_visit_has_a_fresh_order():
    # Two seats take turns. The due seat always plays, and half the time the other comes after it.
    played = play_by_visits(presses([[0], [1]] * 1500, 2))
    assert played.each == pytest.approx(3000 / 1.5, rel=0.03)


def test_computers_and_standing_orders_wait_for_no_visit():
    turns, order = [[0], [1], [2]] * 2, [2, 1, 0]
    assert play_by_visits(presses(turns, 3, orders=order), {1, 2}) == (1, [4])
    assert play_by_visits(presses(turns, 3, [Habit.FULL] * 3, order)) == (5, [1] * 6)


def test_a_game_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr(playout, "MOST_ACTIONS", 7)
    simulation = presses([[0, 1]] * 9, 2)
    assert sum(play_by_visits(simulation).decisions) == 7
    assert simulation.playout().outcome is None


def test_the_estimate_takes_fewer_games_when_they_are_long():
    short, long = Presses([[0, 1]]), Presses([[0, 1]] * 600)
    assert [typical_visits(short, None, Struct(), 2, people) for people in (0, 2)] == [0, 1]
    assert typical_visits(long, None, Struct(), 2, 1) == 1
    assert (short.games, long.games) == (24, 1)


def short_game(name, overlap):
    title = TITLES[name]
    options = title.game.options_type(**SHORT[name], overlap=overlap)
    return title.game, title.packs.load("standard"), options


@pytest.mark.parametrize("name", SHORT)
def test_overlap_and_computers_shorten_the_estimate(name):
    in_turn = typical_visits(*short_game(name, False), 3, 3)
    assert typical_visits(*short_game(name, False), 3, 3) == in_turn
    assert 1 < typical_visits(*short_game(name, False), 3, 2) < in_turn
    assert 1 < typical_visits(*short_game(name, True), 3, 3) < in_turn / 2


@pytest.mark.parametrize("overlap", [False, True])
@pytest.mark.parametrize("name", SHORT)
def test_standing_orders_leave_fewer_decisions(name, overlap):
    def decisions(habit):
        simulation = Simulation(*short_game(name, overlap), ["steady"] * 3, "1", [habit] * 3)
        played = play_by_visits(simulation)
        assert simulation.playout().outcome
        return sum(played.decisions)

    assert decisions(Habit.FULL) < decisions(Habit.NONE)


def watched(game):
    """Return the game, and who moved in each turn that began with three seats due."""
    moves = defaultdict(list)

    def apply(pack, state, seat, action, dice):
        if len(game.due(state)) == 3 or game.turn(state) in moves:
            moves[game.turn(state)].append(seat)
        return game.apply(pack, state, seat, action, dice)

    members = {name: getattr(game, name) for name in dir(game) if not name.startswith("_")}
    return SimpleNamespace(**members | {"apply": apply}), moves


@pytest.mark.parametrize("name", SHORT)
def test_with_overlap_any_seat_may_go_first_and_the_order_changes_within_a_game(name):
    rules, pack, options = short_game(name, True)
    firsts, changed = Counter(), 0
    for seed in range(10):
        game, moves = watched(rules)
        play_out(game, pack, options, ["steady"] * 3, str(seed))
        opened = [seats[0] for seats in moves.values()]
        firsts.update(opened)
        changed += len(set(opened)) > 1
    assert min(firsts[seat] for seat in range(3)) > firsts.total() / 8
    assert changed > 5


@pytest.mark.parametrize("play", [Simulation.play_through, play_by_visits])
@pytest.mark.parametrize("habit", [Habit.NONE, Habit.FULL])
@pytest.mark.parametrize("name", SHORT)
def test_timing_fixes_who_plays_first_and_last(name, habit, play):
    rules, pack, options = short_game(name, True)
    game, moves = watched(rules)
    timings = [Timing.LAST, Timing.FIRST, Timing.ANY]
    play(Simulation(game, pack, options, ["steady"] * 3, "1", [habit] * 3, timings))
    assert {tuple(dict.fromkeys(seats)) for seats in moves.values()} == {(1, 2, 0)}

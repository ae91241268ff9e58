"""Play with `overlap`: everyone has a turn of their own under way, on the one board."""

from random import Random

import pytest

from config.star_truck import FORMAT
from engine.dice import Dice
from engine.game import RoundBegan
from engine.match import Rewind, Via
from engine.star_truck.actions import Refusal
from engine.star_truck.events import EndNears, Obstacle, Offered, Stayed
from engine.star_truck.state import Ending, Options, Step
from tests.engine.star_truck.table import CARDS, COMBINATIONS, GAME, Table
from tests.every_game.kits import begin, steps
from tests.every_game.playing import replay


def shifts(seats=2, **options):
    return Table(seats, overlap=True, **options)


def clock(table):
    state = table.state
    rounds = [GAME.own_round(state, seat) for seat in range(len(state.captains))]
    return GAME.turn(state), GAME.round(state), rounds, GAME.due(state)


def test_the_next_shift_opens_when_the_last_captain_has_finished():
    table = shifts()
    table.idle(4, seat=1)
    assert clock(table) == (1, 1, [1, 4], [0])
    assert table.refusal(1, "draw") is Refusal.SHIFT_PLAYED
    table.idle(3, seat=0)
    assert clock(table) == (1, 4, [4, 4], [0])
    table.idle(seat=0)
    assert clock(table) == (2, 5, [5, 5], [0, 1])
    assert table.told(RoundBegan) == [RoundBegan(5, (2250, 2250))]


def test_the_last_shift_may_be_short():
    table = shifts(rounds=6)
    table.idle(8)
    assert table.told(EndNears) == [EndNears(Ending.ROUNDS, 1, in_shifts=True)]
    assert table.view(0).rounds_left == 2
    table.idle(4)
    assert (table.outcome.ending, clock(table)) == ("rounds", (3, 6, [6, 6], []))


@pytest.mark.parametrize(
    ("limit", "ruling", "ending"),
    [({"wealth": 2500}, "grant 0 300", "wealth"), ({"time_limit": 60}, "time-up", "time")],
)
def test_a_limit_makes_the_shift_the_last_and_everyone_plays_all_of_it(limit, ruling, ending):
    table = shifts(**limit)
    table.idle(seat=0)
    assert table.rule(ruling)[-1] == EndNears(ending, 1, in_shifts=True)
    assert [table.view(seat).rounds_left for seat in (0, 1)] == [3, 4]
    table.idle(6)
    assert table.outcome is None
    table.idle()
    assert (table.outcome.ending, table.state.round) == (ending, 4)


def test_each_captain_has_their_own_card_bill_and_roll():
    table = shifts(4).lay(1, credits=100, permits=("NW", "NE"))
    table.draw("Gold", seat=0)
    table.draw("Ticket", seat=1)
    table.roll(2, 1, 2)
    table.idle(4, seat=3)
    seen = [(v.step, bool(v.offer), bool(v.bill), v.roll) for v in map(table.view, (0, 1, 2, 3))]
    assert seen == [
        (Step.OFFER, True, False, 0),
        (Step.BILL, False, True, 0),
        (Step.MOVE, False, False, 3),
        (Step.WAITING, False, False, 0),
    ]


def test_a_move_is_judged_when_it_arrives_and_a_refused_one_keeps_the_roll():
    table = shifts().lay(1, at="C3")
    table.roll(0, 1, 2)
    assert {"move C2", "move D1"} <= set(table.legal(0))
    table.fly("C2", 1, 2, seat=1)
    assert table.refusal(0, "move C2") is Refusal.SQUARE_TAKEN
    table.fly("B1", 1, 1, seat=1)
    assert table.refusal(0, "move D1") is Refusal.WAY_BLOCKED
    table.play(0, "move C2")
    assert table.where(0) == "C2"


def test_a_truck_shut_in_after_its_roll_loses_the_move_and_does_not_dock():
    table = shifts(3, shift=1, upgrades=True).lay(0, cargo=["Socks"]).lay(1, "B1").lay(2, "A4")
    table.play(0, "fit Jets")
    table.roll(0, 1, 1)
    table.fly("A2", 1, 1, seat=2)
    assert table.told(Stayed) == [Stayed(0, 0, boxed_in=True)]
    assert (table.hold(0), GAME.due(table.state)) == (["Socks"], [1])


def test_dues_called_by_a_rival_can_cost_the_job_on_offer():
    table = shifts().lay(0, member=True, pays_dues=False)
    table.draw("Tea", seat=0)
    table.draw("Union", seat=1)
    assert [(e.seat, e.obstacle) for e in table.told(Offered)] == [(0, Obstacle.MEMBERS_ONLY)]
    assert (table.view(0).step, table.view(1).step) == (Step.HELM, Step.UNION)


def test_a_rivals_card_can_take_the_means_to_join_or_to_buy():
    table = shifts(3).lay(0, credits=100).lay(2, credits=520)
    table.draw("Union", seat=0)
    table.draw("Birthday", seat=1)
    assert (table[0].member, table.view(0).step) == (False, Step.HELM)
    assert table.refusal(2, "buy Cold") is Refusal.TOO_POOR


def test_a_rivals_card_can_cover_an_open_bill():
    table = shifts().lay(0, credits=200, permits=("NW", "NE"))
    table.draw("Ticket", seat=0)
    table.draw("Drinks", seat=1)
    assert (table[0].credits, len(table[0].permits), table.view(0).step) == (50, 2, Step.HELM)


def test_removing_the_last_captain_due_discards_their_card_and_opens_the_next_shift():
    table = shifts(3)
    table.draw("Gold", seat=2)
    table.idle(8)
    table.rule("remove 2")
    assert (table.state.discards, GAME.due(table.state)) == ([CARDS["Gold"]], [0, 1])
    assert (GAME.turn(table.state), GAME.round(table.state)) == (2, 5)


def test_closing_discards_every_open_card():
    table = shifts()
    table.draw("Gold", seat=0)
    table.draw("Mail", seat=1)
    table.rule("close")
    assert table.state.discards == [CARDS["Gold"], CARDS["Mail"]]
    assert (table.outcome.ending, GAME.due(table.state)) == ("closed", [])


def test_rulings_reach_a_captain_in_mid_turn():
    table = shifts(3).lay(2, permits=("NW", "Cold"))
    table.draw("Ice", seat=2)
    assert table.refusal(None, "tow 2 C3") is Refusal.CANNOT_TOW
    table.rule("tow 1 C3")
    table.rule("revoke 2 Cold")
    assert (table.where(1), table.view(2).step) == ("C3", Step.HELM)


def test_a_rewind_to_the_start_of_a_shift_deals_anew_with_everyone_due():
    setup, match, log = begin("star-truck", FORMAT.load(), {"overlap": True, "rounds": 12}, 3, 1)
    for _ in steps(match, log, 1, whimsy=0):
        if match.turn == 3:
            break
    start = next(entry.n for entry in log if entry.turn == 2) - 1
    then, rewound = (
        replay(GAME, match.pack, setup, part, start) for part in (log[: start + 1], log)
    )
    rewound.play(None, Rewind(start, "key"), Via.MINISTER)
    assert (rewound.turn, rewound.state.round, sorted(rewound.due)) == (2, 5, [0, 1, 2])
    assert rewound.state.captains == then.state.captains
    assert rewound.state.deck != then.state.deck
    assert sorted(rewound.state.deck) == sorted(then.state.deck)


@pytest.mark.parametrize("seed", range(6))
def test_computers_and_stand_ins_play_legally_in_any_order(seed):
    pack, whim, dice = FORMAT.load(), Random(seed), Dice(bytes([seed]))
    options = Options(rounds=9, overlap=True, shift=2 + seed, **COMBINATIONS[-1])
    state, _ = GAME.setup(pack, options, 5, GAME.rules_version, dice)
    computers = [GAME.captains[name] for name in ("steady", "steady", "expert", "random")]
    computers.append(lambda view, _: GAME.stand_in(view))
    while due := GAME.due(state):
        seat = whim.choice(due)
        GAME.apply(pack, state, seat, computers[seat](GAME.view(pack, state, seat), whim), dice)
    assert (GAME.outcome(pack, state).ending, state.round) == ("rounds", 9)

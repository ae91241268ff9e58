"""Standing orders: what they play, and when they stop."""

from random import Random

import pytest

from config.star_truck import FORMAT
from engine.dice import Dice
from engine.game import Habit, IllegalAction
from engine.notation import write
from engine.star_truck.actions import Abandon, Buy, Forfeit, Refusal, Sell
from engine.star_truck.computers import steady
from engine.star_truck.events import Delivered, Lost, Obstacle
from engine.star_truck.orders.instructions import Answer, JobRule, Orders, OrderStopped, Snag
from engine.star_truck.state import Options, Step
from tests.engine.star_truck.table import GAME, PACK, PLANETS, Table
from tests.every_game.playing import play_out

DELIVER = Orders(deliver=True)
JOIN = Orders(union=Answer.YES)


def follow(table, orders, step=None, roll=0):
    """Return the move as text, the orders that remain, and why any stopped."""
    if step:
        table.turn.step, table.turn.roll = step, roll
    view = table.view(0)
    action, left, stopped = GAME.follow(view, orders)
    assert action is None or action in view.legal
    return action and write(action), left, stopped


def stop(left, snag, about=""):
    return None, left, OrderStopped(0, snag, about)


def amend(table, *texts):
    orders = Orders()
    for text in texts:
        orders = GAME.amend(table.view(0), orders, GAME.instructions.read(text))
    return orders


def test_instructions_add_up_and_can_be_taken_back():
    given = ["head Fir", "take-jobs 200 3,1", "want-permit Cold true", "join-union yes"]
    assert amend(Table(), *given) == Orders("Fir", False, JobRule(200, (1, 3)), ("Cold",), "yes")
    undone = ["cancel-course", "ask-jobs", "want-permit Cold false", "join-union ask"]
    assert amend(Table(), *given, *undone) == amend(Table(), *given, "clear-orders") == Orders()


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("head Oak", Refusal.NO_SUCH_NAME),
        ("take-jobs 0 4", Refusal.NO_SUCH_NAME),
        ("want-permit Gold true", Refusal.NO_SUCH_NAME),
        ("want-permit NW true", Refusal.PERMIT_HELD),
        ("join-union yes", Refusal.NO_UNION),
    ],
)
def test_an_instruction_that_makes_no_sense_is_refused(text, refusal):
    with pytest.raises(IllegalAction) as caught:
        amend(Table(union=False), text)
    assert caught.value.refusal is refusal


@pytest.mark.parametrize("step", [Step.MINISTRY, Step.UNION, Step.HELM, Step.MOVE])
def test_without_orders_the_captain_is_asked(step):
    assert follow(Table(), Orders(), step, 3) == (None, Orders(), None)


def test_a_course_draws_rolls_and_ends_on_arrival():
    course = Orders("Birch")
    assert follow(Table(), course) == ("draw", course, None)
    assert follow(Table().lay(0, "B1"), course) == ("roll", course, None)
    assert follow(Table(), course, Step.HELM) == ("roll", course, None)
    assert follow(Table(), course, Step.MOVE, 4)[1:] == (course, None)
    arrived = OrderStopped(0, Snag.ARRIVED, "Birch")
    assert follow(Table(), course, Step.MOVE, 3) == ("move C2", Orders(), arrived)
    assert follow(Table(), Orders("Birch", True), Step.MOVE, 3) == ("move C2", DELIVER, None)


def test_a_course_to_where_the_truck_is_ends_unless_a_cargo_needs_another_landing():
    assert follow(Table(), Orders("Ash")) == (None, Orders(), None)
    assert follow(Table().lay(0, cargo=["Socks"]), Orders("Ash")) == ("draw", Orders("Ash"), None)


def test_a_course_passes_up_a_fee_except_in_the_last_round():
    table = Table().lay(0, cargo=["Mail"])
    assert follow(table, Orders("Fir"), Step.MOVE, 7)[0] == "move F3"
    table.skip_to(20)
    assert follow(table, Orders("Fir"), Step.MOVE, 7)[0] == "move C2"


@pytest.mark.parametrize("step", [Step.MINISTRY, Step.HELM, Step.MOVE])
@pytest.mark.parametrize("doomed", ["Gold", "Ice", "Tea"])
@pytest.mark.parametrize("course", ["Birch", None])
def test_a_course_stops_before_it_loses_a_cargo_and_other_orders_stand(step, doomed, course):
    table = Table().lay(0, cargo=[doomed], credits=100)
    orders = Orders(course, True, union=Answer.YES)
    assert follow(table, orders, step, 3) == stop(JOIN, Snag.WOULD_LOSE_CARGO, "Birch")


def test_deliveries_go_on_around_a_cargo_that_would_be_lost():
    table = Table().lay(0, cargo=["Ice", "Crate 3"])
    assert follow(table, DELIVER, Step.MOVE, 7) == ("move F3", DELIVER, None)
    assert follow(table, DELIVER, Step.MOVE, 3)[0] != "move C2"


@pytest.mark.parametrize("orders", [Orders("Hazel"), DELIVER])
def test_a_course_stops_when_a_rival_will_not_leave_its_planet(orders):
    table = Table().lay(0, cargo=["Crate 7"]).lay(1, parked=5)
    assert follow(table, orders) == ("draw", orders, None)
    assert follow(table.lay(1, parked=6), orders) == stop(Orders(), Snag.PLANET_TAKEN, "Hazel")


def test_an_empty_truck_waits_for_work_and_reports_every_six_turns():
    assert follow(Table(), DELIVER, Step.HELM) == ("stay", DELIVER, None)
    stops = [n for n in range(14) if follow(Table().lay(0, parked=n), DELIVER)[2]]
    assert stops == [6, 12]
    assert follow(Table().lay(0, parked=6), DELIVER) == stop(Orders(), Snag.NO_WORK, "Ash")


def test_after_a_delivery_the_orders_say_once_that_they_wait_and_then_carry_on():
    table = Table().lay(0, cargo=["Mail"], just_delivered=True)
    waiting = Orders(deliver=True, waiting=Snag.DELIVERED)
    assert follow(table, DELIVER) == stop(waiting, Snag.DELIVERED)
    assert follow(table, waiting) == (None, waiting, None)
    assert follow(table, waiting, Step.HELM) == ("roll", DELIVER, None)


@pytest.mark.parametrize(
    ("now", "given"), [(1, {"jobs": JobRule(0, ())}), (1, {"permits": ("Cold",)}), (17, {})]
)
def test_nobody_is_waited_for_after_a_delivery_who_has_no_permit_to_choose(now, given):
    table = Table().lay(0, cargo=["Gold"], credits=600, just_delivered=True)
    table.skip_to(now)
    orders = Orders(deliver=True, **given)
    assert follow(table, orders) == ("draw", orders, None)


@pytest.mark.parametrize("overlap", [False, True])
def test_a_course_to_an_occupied_planet_makes_another_delivery_meanwhile(overlap):
    table = Table(overlap=overlap).lay(0, cargo=["Gold", "Crate 3"]).lay(1, at="C2")
    assert follow(table, Orders("Birch"), Step.MOVE, 7) == ("move F3", Orders("Birch"), None)


@pytest.mark.parametrize(
    ("options", "now", "parked", "elsewhere"),
    [
        ({}, 1, 2, False),
        ({}, 1, 3, True),
        ({"overlap": True}, 3, 0, True),
        ({"overlap": True}, 4, 0, False),
    ],
)
def test_nobody_circles_a_planet_that_will_still_be_taken(options, now, parked, elsewhere):
    table = Table(**options).lay(0, cargo=["Gold"]).lay(1, at="C2", parked=parked)
    table.skip_to(now)
    moves = [follow(table.lay(0, "B1"), o, Step.MOVE, 3)[0] for o in (Orders("Birch"), DELIVER)]
    moves += [write(GAME.captains[name](table.view(0), Random(0))) for name in ("steady", "expert")]
    docked = [move.removeprefix("move ") in PLANETS.values() for move in moves]
    # Otherwise a course waits within reach, where a computer may still call for work.
    assert all(docked) if elsewhere else not docked[0]


@pytest.mark.parametrize(
    ("rule", "answer"),
    [
        (None, None),
        (JobRule(250, ()), "accept"),
        (JobRule(251, ()), "reject"),
        (JobRule(0, (0, 2)), "accept"),
        (JobRule(0, (1,)), "reject"),
    ],
)
def test_a_job_rule_goes_by_the_pay_on_the_card_and_by_sector(rule, answer):
    table = Table()
    table.draw("Bricks")
    assert follow(table, Orders(jobs=rule))[0] == answer


def test_permits_are_bought_in_order_and_one_already_held_is_skipped():
    orders = Orders(permits=("NW", "Live", "Cold"))
    assert follow(Table(), orders) == ("buy Live", Orders(permits=("Cold",)), None)


@pytest.mark.parametrize(
    ("position", "price"), [({}, 500), ({"cargo": ["Gold"]}, 800), ({"member": True}, 520)]
)
def test_a_permit_waits_until_dock_charges_and_dues_are_covered_too(position, price):
    orders = Orders("Fir", permits=("Cold",))
    assert follow(Table().lay(0, credits=price, **position), orders)[0] == "buy Cold"
    assert follow(Table().lay(0, credits=price - 1, **position), orders) == ("draw", orders, None)


@pytest.mark.parametrize("limit", [{"rounds": 4}, {"wealth": 2500}, {"deck_passes": 1}])
def test_no_ministry_card_is_bought_near_any_end_of_the_game(limit):
    table = Table(**limit)
    del table.state.deck[3:]
    shopping = Orders("Fir", permits=("Cold", "Live"))
    assert follow(table, shopping) == stop(Orders("Fir"), Snag.TOO_LATE_TO_BUY, "Cold")
    assert follow(table, JOIN, Step.UNION) == stop(Orders(), Snag.TOO_LATE_TO_JOIN)


def test_a_shopping_list_stops_at_six_ministry_cards():
    table = Table().lay(0, permits=("NW", "NE", "SW", "SE", "Live"), member=True)
    assert follow(table, Orders(permits=("Cold",))) == stop(Orders(), Snag.NO_FREE_SLOT, "Cold")


def test_the_union_gets_the_standing_answer():
    assert follow(Table(), JOIN, Step.UNION) == ("union true", JOIN, None)
    assert follow(Table(), Orders(union=Answer.NO), Step.UNION)[0] == "union false"


@pytest.mark.parametrize(("cargo", "credits"), [("Robots", 2000), ("Bricks", 129)])
def test_joining_stops_if_it_would_cost_a_cargo(cargo, credits):
    table = Table().lay(0, cargo=[cargo], credits=credits)
    assert follow(table, JOIN, Step.UNION) == stop(Orders(), Snag.WOULD_LOSE_CARGO, "Birch")


def test_no_permit_is_sold_unasked():
    table = Table().lay(0, credits=100, permits=("NW", "Cold"))
    table.draw("Ticket")
    assert table.waiting == (0, Step.BILL)
    assert follow(table, DELIVER) == (None, DELIVER, None)


@pytest.mark.parametrize("seed", range(30))
def test_whatever_the_orders_and_the_position_they_play_legally_and_lose_nothing(seed):
    whim, dice = Random(seed), Dice(bytes([seed]))
    state, _ = GAME.setup(PACK, Options(dock_limit=seed % 3 or None), 3, GAME.rules_version, dice)
    while due := GAME.due(state):
        view = GAME.view(PACK, state, due[0])
        orders = Orders(
            whim.choice([None, whim.choice(list(PLANETS))]),
            whim.random() < 0.7,
            JobRule(0, ()),
            tuple(whim.sample(PACK.permits, whim.randrange(2))),
            whim.choice(list(Answer)),
        )
        action, left, stopped = GAME.follow(view, orders)
        assert not stopped or ((action is None) != (stopped.snag is Snag.ARRIVED))
        assert not stopped or left != orders
        events = GAME.apply(PACK, state, due[0], action or whim.choice(view.legal), dice)
        if action:
            assert not isinstance(action, Sell | Abandon | Forfeit)
            assert all(turn.step is not Step.DOCK for turn in state.turns.values())
            assert {e.obstacle for e in events if isinstance(e, Lost)} <= {Obstacle.SPOILT}


@pytest.mark.parametrize(
    ("habit", "steps"),
    [(Habit.COURSE, {Step.OFFER, Step.UNION, Step.CHOICE, Step.CALL}), (Habit.FULL, set())],
)
@pytest.mark.parametrize("seed", range(10))
def test_a_habit_asks_where_it_should_and_nowhere_else(habit, steps, seed):
    pack, dice = FORMAT.load(), Dice(bytes([seed]))
    state, _ = GAME.setup(pack, Options(), 4, GAME.rules_version, dice)
    orders, delivered = [Orders()] * 4, set()
    while due := GAME.due(state):
        seat, before = due[0], orders[due[0]]
        view = GAME.view(pack, state, seat)
        action, orders[seat], stopped = GAME.follow(view, before)
        assert not stopped or stopped.snag is not Snag.DELIVERED or seat in delivered
        if before.deliver and not stopped and view.step not in (Step.BILL, Step.DOCK):
            after_delivery = seat in delivered and any(isinstance(a, Buy) for a in view.legal)
            shops = habit is Habit.COURSE and after_delivery and view.rounds_left > 4
            assert (action is None) == (view.step in steps or shops)
        elif not before.deliver:
            assert state.round <= 1
        if action is None:
            action = steady.decide(view)
            for instruction in GAME.plan(view, orders[seat], habit, action):
                orders[seat] = GAME.amend(view, orders[seat], instruction)
        turn = GAME.turn(state)
        events = GAME.apply(pack, state, seat, action, dice)
        if GAME.turn(state) != turn:
            delivered.discard(seat)
        delivered |= {event.seat for event in events if isinstance(event, Delivered)}


@pytest.mark.parametrize(
    ("name", "habit", "share"),
    [
        ("classic", Habit.COURSE, 0.65),
        ("classic", Habit.FULL, 0.45),
        ("standard", Habit.FULL, 0.45),
    ],
)
def test_orders_cut_the_stops_and_keep_the_score(name, habit, share):
    pack = FORMAT.load(name)

    def totals(habit):
        games = [
            play_out(GAME, pack, Options(), ["steady"] * 4, str(n), [habit] * 4) for n in range(15)
        ]
        return sum(g.stops for g in games), sum(sum(g.outcome.scores) for g in games)

    (stops, score), (all_stops, full_score) = totals(habit), totals(Habit.NONE)
    assert stops <= share * all_stops
    assert score >= 0.9 * full_score

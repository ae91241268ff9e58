"""Rush jobs, bulky loads, contraband, perks and cards that offer a choice."""

import pytest

from engine.star_truck import events as e
from engine.star_truck.actions import Accept, Choose, Refusal, Reject
from engine.star_truck.orders.instructions import Answer, CardPlan, JobRule, Orders
from engine.star_truck.state import Step
from tests.engine.star_truck.table import GAME, SPECIAL_PACK, Table


def table_of(**options):
    return Table(pack=SPECIAL_PACK, **options)


def loaded(name, **options):
    table = table_of(**options)
    table.draw(name)
    table.play(0, "accept")
    return table


def lost(table):
    return [(event.job.cargo, event.obstacle) for event in table.told(e.Lost)]


def test_a_rush_job_counts_its_captains_turns_and_then_costs_its_penalty():
    table = loaded("Cake")
    table.idle(2)
    assert [job.rush for job in table.view(0).cargo.values()] == [1]
    assert table.refusal(0, f"abandon {table.cards['Cake']}") is Refusal.PROMISED
    table.idle()
    assert (lost(table), table[0].credits) == ([("Cake", e.Obstacle.LATE)], 1700)
    assert (table.waiting, table.state.clocks) == ((1, Step.MINISTRY), {})


def test_a_rush_job_delivered_in_its_last_turn_is_paid():
    table = loaded("Pizza")
    table.fly("C2", 1, 2)
    assert (lost(table), table[0].credits, table.state.clocks) == ([], 2600, {})


def test_a_rush_job_cannot_outlast_the_last_round():
    table = loaded("Cake", rounds=1)
    assert [job.rush for job in table.view(0).cargo.values()] == [1]
    table.idle()
    assert table[0].credits == 1700


def test_a_penalty_is_a_bill_after_which_the_turn_ends():
    table = loaded("Pizza").lay(0, credits=200, permits=("NW", "SE"))
    table.idle()
    assert table.waiting == (0, Step.BILL)
    table.play(0, "sell SE")
    assert (table[0].credits, table.waiting) == (50, (1, Step.MINISTRY))


def test_a_bulky_load_leaves_behind_what_pays_least():
    table = table_of().lay(0, cargo=["Gold", "Mail", "Bricks", "Socks"])
    table.draw("Piano")
    table.play(0, "accept")
    assert (table.hold(0), table.view(0).free_bays) == (["Gold", "Bricks", "Piano"], 0)
    assert [cargo for cargo, _ in lost(table)] == ["Mail", "Socks"]


@pytest.mark.parametrize(("aboard", "drawn"), [("Whale", "Mail"), ("Cake", "Whale")])
def test_a_small_job_pushes_nothing_out_and_nothing_pushes_out_a_rush_job(aboard, drawn):
    table = loaded(aboard)
    table.idle(2)
    table.draw(drawn)
    assert [offer.obstacle for offer in table.told(e.Offered)] == [e.Obstacle.HOLD_FULL]
    assert table.hold(0) == [aboard]


@pytest.mark.parametrize(
    ("search", "permits", "credits"), [(0, (), 1800), (0, ("Hazmat",), 1950), (1, (), 2800)]
)
def test_contraband_is_searched_for_before_the_other_cargo_docks(search, permits, credits):
    table = table_of().lay(0, cargo=["Gum", "Mail"], permits=permits)
    table.dice.below = lambda limit: search
    table.fly("C2", 1, 2)
    assert (table[0].credits, table[0].smuggled, table.hold(0)) == (credits, 1, [])


def test_contraband_is_safe_in_open_space_and_on_a_truck_that_stays():
    table = table_of().lay(0, cargo=["Gum"])
    table.dice.below = lambda limit: 0
    table.idle(2)
    table.fly("B2", 1, 1)
    assert (table.hold(0), table[0].smuggled) == (["Gum"], 0)


@pytest.mark.parametrize(
    ("permit", "pays"),
    [
        ("SW", [250, 500, 330, 290]),
        ("Cold", [250, 600, 330, 220]),
        ("Live", [250, 500, 370, 220]),
        ("Luxury", [300, 500, 350, 240]),
    ],
)
def test_a_perk_changes_only_its_own_kind_of_job(permit, pays):
    table = table_of().lay(0, cargo=["Bricks", "Cake", "Piano", "Crate 4"], permits=(permit,))
    assert [job.pay for job in table.view(0).cargo.values()] == pays


def test_a_choice_takes_effect_and_goes_on_the_record():
    table = table_of()
    table.draw("Distress")
    assert table.legal(0) == ["choose 1", "choose 2"]
    assert table.refusal(0, "choose 3") is Refusal.CHOICE_CLOSED
    table.play(0, "choose 1")
    assert (table[0].credits, table.waiting) == (2050, (1, Step.MINISTRY))
    assert table[0].deeds == ((table.cards["Distress"], 1),)


def test_an_answer_that_was_the_only_one_is_neither_asked_for_nor_recorded():
    table = table_of()
    table.draw("Appeal")
    assert (table[0].credits, table[0].deeds, table.waiting) == (1990, (), (0, Step.HELM))


@pytest.mark.parametrize("captain", ["steady", "expert"])
@pytest.mark.parametrize(
    ("name", "at", "aboard", "answer"),
    [
        ("Cake", "A1", [], Accept()),
        ("Pizza", "A6", ["Socks"], Reject()),
        ("Whale", "A1", [], Accept()),
        ("Whale", "A1", ["Gold", "Bricks"], Reject()),
    ],
)
def test_captains_weigh_the_distance_and_the_hold(captain, name, at, aboard, answer):
    table = table_of().lay(0, at=at, cargo=aboard).lay(1, at="F6" if at == "A1" else "C2")
    table.draw(name)
    assert GAME.captains[captain](table.view(0), None) == answer
    assert GAME.captains["simple"](table.view(0), None) == Accept()


@pytest.mark.parametrize(
    ("name", "played", "safe"),
    [
        ("Cake", Accept(), Reject()),
        ("Pizza", Accept(), Reject()),
        ("Gum", Accept(), Reject()),
        ("Distress", Choose(2), Choose(1)),
    ],
)
def test_an_absent_captain_takes_no_risk_and_does_no_bad_deed(name, played, safe):
    table = table_of()
    table.draw(name)
    view = table.view(0)
    assert (GAME.captains["expert"](view, None), GAME.stand_in(view)) == (played, safe)
    assert GAME.captains["steady"](view, None) == (played if name == "Cake" else safe)


@pytest.mark.parametrize(
    ("name", "orders", "action"),
    [
        ("Mail", Orders(jobs=JobRule(0, ())), Accept()),
        ("Mail", Orders(rush=Answer.YES), None),
        *((name, Orders(jobs=JobRule(0, ())), None) for name in ("Cake", "Piano", "Gum")),
        ("Cake", Orders(rush=Answer.YES), Accept()),
        ("Cake", Orders(jobs=JobRule(900, ()), rush=Answer.YES), Reject()),
        ("Piano", Orders(bulky=Answer.YES), Accept()),
        ("Gum", Orders(contraband=Answer.NO), Reject()),
        ("Distress", Orders(), None),
        ("Distress", Orders(cards=CardPlan.KIND), Choose(1)),
        ("Distress", Orders(cards=CardPlan.BEST), Choose(2)),
    ],
)
def test_standing_orders_answer_only_the_kinds_of_card_that_they_name(name, orders, action):
    table = table_of()
    table.draw(name)
    assert GAME.follow(table.view(0), orders).action == action


def test_the_suggested_move_makes_no_idle_landing_with_contraband():
    ends = []
    for cargo in ("Gum", "Gold"):
        table = table_of().lay(0, cargo=[cargo])
        table.roll(0, 2, 2)
        ends.append(SPECIAL_PACK.board.squares[GAME.captains["steady"](table.view(0), None).square])
    assert [square in SPECIAL_PACK.planet_at for square in ends] == [False, True]


def test_a_course_gives_way_to_a_rush_job_in_reach():
    table = loaded("Pizza")
    table.roll(0, 1, 2)
    assert GAME.follow(table.view(0), Orders("Gum")).action == GAME.moves.read("move C2")

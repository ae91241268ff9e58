"""Set-up, captains, stand-ins and standing orders with the expansions."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.dice import Dice
from engine.game import Habit, IllegalAction
from engine.notation import write
from engine.star_truck.actions import Draw, Refusal
from engine.star_truck.expansions.upgrades.table import Fitting, Upgrades
from engine.star_truck.orders.instructions import Orders, Snag
from engine.star_truck.state import Options, Step
from tests.engine.star_truck.table import CARDS, COMBINATIONS, FULL_PACK, GAME, PACK, TABLES, Table
from tests.every_game.playing import play_out

GOLD = CARDS["Gold"]


def decides(table, captain="steady"):
    return write(GAME.captains[captain](table.view(table.current), Random(0)))


def follows(table, *instructions):
    view, orders = table.view(table.current), Orders()
    for instruction in instructions:
        orders = GAME.amend(view, orders, GAME.instructions.read(instruction))
    action, _, stopped = GAME.follow(view, orders)
    return write(action) if action else stopped and stopped.snag


def rolled(table, *faces):
    table.turn.step = Step.HELM
    table.play(0, "roll", *faces)
    return table


def haunted(at, **fields):
    table = Table(pirates=True).lay(0, **fields)
    table.haunt(at)
    return table


def raided(**fields):
    table = haunted("C3", **fields)
    table.fly("C2", 1, 2)
    return table


def offered_gold(price, **options):
    table = Table(deals=True, **options).lay(1, cargo=["Gold"])
    table.play(1, f"propose 0 {-price} {GOLD} '' '' '' '' 0")
    return table


@pytest.mark.parametrize("name", TABLES)
def test_an_expansion_needs_its_table_in_the_pack(name):
    with pytest.raises(IllegalAction) as caught:
        GAME.setup(PACK, Options(**{name: True}), 2, 1, Dice(b""))
    assert (caught.value.refusal, caught.value.facts) == (Refusal.NOT_IN_PACK, {"expansion": name})


@pytest.mark.parametrize("move", ["accept-offer 1", "fit Jets", "fight", "invest Ash"])
def test_an_expansion_that_is_off_takes_no_moves(move):
    assert Table().refusal(0, move) is Refusal.NOT_IN_PLAY


def test_an_expansion_that_is_off_takes_no_orders():
    with pytest.raises(IllegalAction):
        follows(Table(deals=True), "answer-raids fight")


def test_the_printed_game_saves_nothing_of_the_expansions():
    saved = msgspec.to_builtins(Table().state)
    assert (saved["options"], "extras" in saved) == ({}, False)
    assert set(saved["captains"][0]) == {"sector", "home", "credits", "permits", "square", "marker"}
    assert set(TABLES).isdisjoint(msgspec.to_builtins(PACK))


@pytest.mark.parametrize("expansions", COMBINATIONS, ids=lambda on: "+".join(on))
def test_every_captain_and_habit_plays_every_combination_to_the_end(expansions):
    captains = ["steady", "expert", "random", *(f"ignores-{name}" for name in TABLES)]
    habits = [Habit.FULL, Habit.NONE, Habit.NONE, *[Habit.COURSE] * 4]
    options = Options(rounds=8, **expansions)
    played = play_out(GAME, FULL_PACK, options, captains, str(expansions), habits)
    assert (played.outcome.ending, played.rounds) == ("rounds", 8)


@pytest.mark.parametrize(("price", "answer"), [(300, "accept-offer 1"), (700, "decline-offer 1")])
def test_a_cargo_is_bought_only_for_less_than_it_pays(price, answer):
    table = offered_gold(price).lay(0, permits=PACK.permits[:6])
    assert decides(table) == follows(table, "answer-offers yes") == answer
    assert decides(table, "ignores-deals") == write(GAME.stand_in(table.view(0))) == "draw"


@pytest.mark.parametrize(("options", "last"), [({}, 2), ({"overlap": True}, 8), ({"rounds": 1}, 1)])
def test_orders_wait_on_the_last_turn_that_an_offer_can_be_answered(options, last):
    table = offered_gold(300, **options)
    table.skip_to(last - 1 or 1)
    assert last == 1 or follows(table, "head Gum") == "draw"
    table.skip_to(last)
    action, left, stopped = GAME.follow(table.view(0), Orders("Gum"))
    assert (action, left.course, stopped.snag, stopped.about) == (
        None,
        "Gum",
        "offer_expiring",
        "1",
    )
    assert GAME.follow(table.view(0), left) == (None, left, None)
    table.play(0, "decline-offer 1")
    assert GAME.follow(table.view(0), left) == (Draw(), Orders("Gum"), None)


def test_an_offer_with_time_left_does_not_stop_a_course():
    assert follows(offered_gold(300), "head Gum") == "draw"
    assert follows(offered_gold(300), "answer-offers no") == "decline-offer 1"


def test_a_last_cargo_is_offered_once_to_a_rival_who_has_a_turn_left():
    table = Table(deals=True, rounds=1).lay(0, cargo=["Gold"]).lay(1, at="D2")
    table.draw("Duchess")
    assert decides(table).startswith("propose 1 -")
    table.play(0, decides(table))
    table.play(1, "decline-offer 1")
    assert decides(table) == "roll"


def test_a_cargo_that_was_bought_is_not_offered_back():
    table = offered_gold(300, rounds=1).lay(1, at="D2")
    table.play(0, "accept-offer 1")
    table.draw("Duchess")
    assert decides(table) == "roll"


def test_a_roll_is_nudged_for_a_delivery_unless_the_orders_forbid_it():
    table = Table(upgrades=True).lay(0, cargo=["Gold"])
    table.play(0, "fit Jets")
    rolled(table, 1, 1)
    assert decides(table) == follows(table, "deliver") == follows(table, "head Birch") == "nudge 1"
    assert follows(table, "deliver", "nudge-rolls false").startswith("move")
    assert follows(table.lay(0, credits=329), "deliver").startswith("move")  # the dock charge


def test_the_last_slot_is_kept_for_the_best_fitting():
    fittings = (Fitting("Lesser", 1, dock_discount=10), Fitting("Best", 100, dock_discount=100))
    table = Table(pack=replace(FULL_PACK, upgrades=Upgrades(1, fittings)), upgrades=True)
    assert decides(table.lay(0, credits=200)) == "draw"
    assert decides(table.lay(0, credits=250)) == "fit Best"


def test_a_stake_is_bought_where_the_hold_is_bound():
    table = Table(investments=True).lay(0, cargo=["Gold"], permits=PACK.permits[:6])
    assert (decides(table), decides(table, "ignores-investments")) == ("invest Birch", "draw")


@pytest.mark.parametrize(
    ("order", "purchase"),
    [("want-fitting Jets true", "fit Jets"), ("want-stake Gum true", "invest Gum")],
)
def test_orders_buy_when_they_can_but_never_ruinously(order, purchase):
    both = {"upgrades": True, "investments": True}
    assert follows(Table(**both), order) == purchase
    assert follows(Table(**both).lay(0, credits=499, cargo=["Gold"]), order) is None
    assert follows(Table(**both, rounds=3), order) is Snag.TOO_LATE_TO_BUY


def test_an_order_for_a_stake_that_a_rival_took_stops():
    table = Table(investments=True)
    table.state.extras.stakes["Gum"] = 1
    assert follows(table, "want-stake Gum true") is Snag.NOT_ON_SALE


def test_a_course_keeps_out_of_the_raiders_reach_on_the_way():
    table = rolled(haunted("C2", cargo=["Crate 7"]), 1, 1)
    assert follows(table, "head Birch") in ("move A1", "move A3")  # B2 and C1 are nearer
    assert write(GAME.stand_in(table.view(0))) == decides(table) in ("move A3", "move A1")


def test_a_raid_is_answered_only_by_an_order_for_it():
    table = raided(cargo=["Gold"])
    assert follows(table, "deliver") is None
    assert follows(table, "answer-raids fight") == "fight"
    assert follows(table, "answer-raids pay") == follows(table, "answer-raids best") == "pay-toll"


def test_no_order_or_stand_in_pays_a_toll_that_would_lose_the_cargo():
    table = raided(cargo=["Gold"], credits=339)
    assert follows(table, "answer-raids pay") == write(GAME.stand_in(table.view(0))) == "run"


def test_a_stand_in_never_fights_even_when_it_would_pay():
    table = raided(cargo=["Mail"])
    assert decides(table) == "fight"
    assert write(GAME.stand_in(table.view(0))) != "fight"

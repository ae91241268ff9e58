"""The computer captains and the hint, from literal positions and in whole games."""

from random import Random

import pytest
from msgspec.structs import replace

from config.star_truck import FORMAT
from engine.dice import Dice
from engine.notation import write
from engine.star_truck.computers import expert, navigation, steady
from engine.star_truck.computers.printed import CAPTAINS
from engine.star_truck.pack import Seal, WorkOrder
from engine.star_truck.state import Ending, Options, Step
from render.star_truck.hint import hint
from tests.engine.star_truck.table import GAME, PACK, Table
from tests.every_game.playing import play_out

both = pytest.mark.parametrize("name", ["steady", "expert"])


def with_jobs(*needs, fee=600, seal=Seal.NONE):
    """Return the test pack with its event cards swapped for a job for each tuple of permits."""
    jobs = [WorkOrder("Extra", "Gum", fee, 0, permits, seal) for permits in needs]
    # Ice keeps its place, so that card numbers stay the same, but no longer asks for permits.
    usual = [replace(job, permits=()) for job in PACK.work_orders]
    return replace(PACK, work_orders=(*usual, *jobs), events=())


LUXURY = with_jobs(("Luxury",), ("Luxury",))


def choice(name, table):
    view = table.view(0)
    action = CAPTAINS[name](view, Random(0))
    assert action in view.legal
    return write(action)


def at(table, step, roll=0, now=1):
    table.turn.step, table.turn.roll = step, roll
    table.skip_to(now)
    return table


@both
def test_a_permit_is_bought_while_it_can_earn_its_price(name):
    assert choice(name, Table(pack=LUXURY)) == "buy Luxury"
    assert choice(name, Table(pack=with_jobs(("Luxury",), fee=100))) == "draw"


@both
@pytest.mark.parametrize("limit", [{"rounds": 2}, {"wealth": 2500}, {"deck_passes": 1}])
def test_no_permit_is_bought_near_any_end_of_the_game(name, limit):
    table = Table(pack=LUXURY, **limit).lay(1, credits=2200)
    del table.state.deck[3:]
    assert choice(name, table) == "draw"


@both
def test_no_permit_is_bought_with_the_credits_that_a_dock_charge_needs(name):
    assert choice(name, Table(pack=LUXURY).lay(0, cargo=["Gold"], credits=799)) == "draw"
    assert choice(name, Table(pack=LUXURY).lay(0, cargo=["Gold"], credits=800)) == "buy Luxury"


def test_the_expert_buys_two_permits_that_only_pay_together():
    table = Table(pack=with_jobs(("Live", "Cold"), ("Live", "Cold")))
    assert choice("steady", table) == "draw"
    for _ in range(2):
        table.play(0, choice("expert", table))
    assert table[0].permits == ("NW", "Cold", "Live")
    assert choice("expert", table) == "draw"


@both
def test_a_captain_with_no_credits_sells_a_spare_permit_to_deliver(name):
    table = Table().lay(0, cargo=["Ice"], credits=0, permits=("NW", "SE", "Cold"))
    assert choice(name, table) == "sell SE"
    table.play(0, "sell SE")
    assert choice(name, table) == "draw"


@both
def test_hopeless_cargo_is_abandoned_only_when_it_is_in_the_way(name):
    assert choice(name, Table().lay(0, cargo=["Tea"], credits=100)) == "draw"
    assert choice(name, Table().lay(0, cargo=["Tea", "Mail"], credits=100)) == "abandon 4"
    full = ["Tea", "Socks", "Crate 2", "Crate 3", "Crate 4", "Crate 5"]
    assert choice(name, Table().lay(0, cargo=full, credits=100)) == "abandon 4"


@both
def test_a_bill_is_paid_with_the_permit_that_no_cargo_needs(name):
    table = Table().lay(0, cargo=["Ice"], credits=100, permits=("NW", "SE", "Cold"))
    table.draw("Ticket")
    assert choice(name, table) == "sell SE"


@both
def test_a_dock_charge_is_raised_with_a_permit_that_the_job_does_not_need(name):
    table = Table().lay(0, cargo=["Ice"], credits=0, permits=("NW", "SE", "Cold"))
    table.fly("C2", 1, 2)
    assert choice(name, table) == "sell SE"


@both
def test_the_union_is_joined_when_it_pays_and_costs_no_cargo(name):
    def answer(now=1, **position):
        table = Table(pack=with_jobs((), (), seal=Seal.UNION)).lay(0, **position)
        return choice(name, at(table, Step.UNION, now=now))

    assert answer() == "union true"
    assert answer(now=20) == "union false"
    assert answer(cargo=["Robots"]) == "union false"
    assert answer(cargo=["Bricks"], credits=100) == "union false"


@both
def test_a_truck_waits_for_work_and_flies_with_cargo(name):
    assert choice(name, at(Table(), Step.HELM)) == "stay"
    assert choice(name, at(Table().lay(0, cargo=["Mail"]), Step.HELM)) == "roll"
    assert choice(name, at(Table().lay(0, "B1"), Step.HELM)) == "roll"


@both
def test_a_delivery_in_reach_is_made_and_a_ruinous_landing_is_not(name):
    assert choice(name, at(Table().lay(0, cargo=["Mail"]), Step.MOVE, 3)) == "move C2"
    assert choice(name, at(Table().lay(0, cargo=["Ice"]), Step.MOVE, 3)) != "move C2"


def test_the_expert_calls_at_planets_for_work_until_only_the_fees_aboard_matter():
    table = Table().lay(0, cargo=["Gold", "Crate 5"])
    early, late = (choice("expert", at(table, Step.MOVE, 4, n)).split()[1] for n in (5, 19))
    squares = PACK.board.squares
    assert squares[early] in PACK.planet_at
    odds = navigation.odds_of_docking
    assert odds(table.view(0), ["Birch"], squares[late]) == pytest.approx(1 / 2)


def test_the_expert_keeps_its_berth_when_trucks_wall_off_the_way():
    table = Table(4).lay(0, cargo=["Crate 7"]).lay(1, parked=5).lay(2, "A3").lay(3, "B2")
    assert choice("expert", at(table, Step.HELM)) == "stay"


def test_the_expert_launches_from_the_planet_with_the_best_odds():
    table = at(Table(), Step.SETUP)
    table[0].square = None
    assert choice("expert", table) == "launch Birch"


def test_study_captains_keep_to_their_idea():
    assert choice("buys-7", Table(pack=LUXURY)) == "buy Live"
    assert choice("shuns-8", Table(pack=LUXURY)) == "draw"
    assert choice("shuns-7", Table(pack=LUXURY)) == "buy Luxury"
    assert choice("buys-10", Table(pack=LUXURY)) == "buy Luxury"  # this pack has eight
    assert choice("joiner", at(Table(), Step.UNION, now=20)) == "union true"
    assert choice("loner", at(Table().lay(0, cargo=["Tea"]), Step.UNION)) == "union false"
    five = Table(pack=LUXURY).lay(0, permits=("NW", "NE", "SW", "SE", "Cold"))
    assert (choice("joiner", five), choice("loner", five)) == ("draw", "buy Luxury")


@pytest.mark.parametrize(("card", "answer"), [("Socks", "accept"), ("Gold", "reject")])
def test_the_parker_takes_only_jobs_for_its_own_planet(card, answer):
    table = Table()
    table.draw(card)
    assert choice("parker", table) == answer


ENDINGS = [
    ({}, Ending.ROUNDS),
    ({"wealth": 3500}, Ending.WEALTH),
    ({"deck_passes": 1, "union": False}, Ending.DECK),
    ({"rounds": 12, "dock_limit": 1, "time_limit": 60}, Ending.ROUNDS),
]


@pytest.mark.parametrize("pack", ["standard", "small"])
@pytest.mark.parametrize(("options", "ending"), ENDINGS)
def test_games_reach_their_ending(pack, options, ending):
    captains = ["expert", "steady", "joiner"]
    outcome = play_out(GAME, FORMAT.load(pack), Options(**options), captains, "0").outcome
    assert outcome.ending == ending


@pytest.mark.parametrize("seed", range(12))
def test_captains_and_hints_are_sound_wherever_random_play_leads(seed):
    whim, dice = Random(seed), Dice(bytes([seed]))
    options = Options(rounds=25, union=seed % 3 > 0, dock_limit=seed % 4 or None)
    state, _ = GAME.setup(PACK, options, 2 + seed % 2, GAME.rules_version, dice)
    while due := GAME.due(state):
        view = GAME.view(PACK, state, due[0])
        action, label, reason = hint(view)
        assert action == expert.decide(view)
        assert {action, steady.decide(view), CAPTAINS["parker"](view, whim)} <= set(view.legal)
        assert 0 < len(label) <= 80
        assert reason.endswith(".")
        assert len(reason) <= 120
        GAME.apply(PACK, state, due[0], whim.choice([action, whim.choice(view.legal)]), dice)


@pytest.mark.parametrize(
    ("name", "better", "worse", "games", "lead"),
    [
        ("standard", "expert", "simple", 40, 400),
        ("standard", "steady", "simple", 40, 200),
        ("standard", "steady", "random", 10, 1500),
        ("classic", "expert", "steady", 80, 50),
        ("classic", "steady", "parker", 10, 1500),
    ],
)
def test_better_captains_earn_more(name, better, worse, games, lead):
    pack = FORMAT.load(name)
    played = [play_out(GAME, pack, Options(), [better, worse], str(n)) for n in range(games)]
    assert sum(p.outcome.scores[0] - p.outcome.scores[1] for p in played) / games > lead


@pytest.mark.parametrize("name", FORMAT.built_in)
def test_shipped_decks_are_mostly_work_and_have_every_kind_of_card(name):
    pack = FORMAT.load(name)
    assert len(pack.cards) >= 60
    assert 0.67 <= len(pack.work_orders) / len(pack.cards) <= 0.73
    assert len({card.kind for card in pack.events}) == 7
    assert len({job.seal for job in pack.work_orders}) == 3
    assert {job.to for job in pack.work_orders} == set(pack.square_of)
    assert all(card.flavour for card in pack.cards)


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (Table(pack=LUXURY), "Opens 2 jobs. It has about 20 rounds to earn its price."),
        (Table(pack=LUXURY, wealth=9000), "about 50 rounds"),
        (Table().lay(0, cargo=["Ice"]), "A cargo aboard needs it."),
        (Table().lay(0, credits=520), "You cannot buy a permit and still cover dock charges"),
        (Table().lay(0, cargo=["Tea", "Mail"], credits=0), "you cannot deliver it"),
        (at(Table().lay(0, cargo=["Mail"]), Step.HELM), "50% odds of a delivery"),
        (at(Table().lay(0, cargo=["Mail", "Socks"]), Step.HELM), "100% odds of a delivery"),
        (at(Table().lay(0, cargo=["Bricks"]), Step.MOVE, 3), "Docking there pays 250 now."),
        (at(Table(), Step.MOVE, 3, 20), "This is your last turn"),
        (at(Table().lay(0, cargo=["Robots"]), Step.UNION), "put a cargo at risk: Robots"),
    ],
)
def test_the_hint_gives_the_facts_behind_its_move(table, reason):
    assert reason in hint(table.view(0))[2]

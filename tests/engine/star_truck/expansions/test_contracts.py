"""Contracts and decrees, from literal positions and in whole games."""

from hashlib import sha256

import msgspec
import pytest

from config.star_truck import FORMAT
from engine.dice import Dice
from engine.game import Habit, Transfer
from engine.notation import write
from engine.star_truck.actions import Decree, Refusal
from engine.star_truck.expansions.contracts.decrees import Decreed, DecreeRefusal, HoldInspected
from engine.star_truck.expansions.contracts.rules import ContractClosed, ContractOpened
from engine.star_truck.expansions.contracts.terms import terms
from engine.star_truck.expansions.saved import Contract
from engine.star_truck.pack import Pack
from engine.star_truck.state import Options, Step
from tests.engine.star_truck.expansions.test_play import decides, follows, rolled
from tests.engine.star_truck.table import DATA, GAME, PACK, TABLES, Table
from tests.every_game.playing import play_out

BOOM, EMBARGO, INSPECTION, EXTRA = range(4)
CONTRACTS = {
    "open": 1,
    "rounds_open": 3,
    "decree_rounds": 2,
    "freight": [{"cargo": "Piano", "fee": 700, "flavour": "Mind the lid."}],
    "decrees": [
        {"kind": "boom", "amount": 200, "flavour": "Custard!"},
        {"kind": "embargo", "amount": 150},
        {"kind": "inspection", "amount": 60},
        {"kind": "contract", "amount": 900},
    ],
}
WITH_CONTRACTS = msgspec.convert(DATA | TABLES | {"contracts": CONTRACTS}, Pack)
AT = PACK.board.squares


class SeededDice(Dice):
    """Real dice, with room for the faces that a table queues."""


def racing(seats=2, decree=None, **options):
    """A piano from Birch (C2) to Gum (D5), and perhaps a decree about Birch's sector."""
    race = {key: options.pop(key, ()) for key in ("carriers", "completed")}
    table = Table(seats, WITH_CONTRACTS, contracts=True, **options)
    table.state.extras.contracts = [Contract(0, AT["C2"], AT["D5"], 700, 3, **race)]
    table.state.extras.decree = None if decree is None else Decree(1, decree, 0, 0)
    return table


def piano(table):
    return table.state.extras.contracts[0]


def launched(pack=WITH_CONTRACTS, seed=b"", **options):
    table = Table(2, pack)
    table.dice = SeededDice(seed)
    table.state, _ = GAME.setup(pack, Options(contracts=True, **options), 2, 2, table.dice)
    while not table.state.round:
        apply(table, table.current, GAME.legal(pack, table.state, table.current)[0])
    return table


def apply(table, seat, action):
    table.events = GAME.apply(table.pack, table.state, seat, action, table.dice)
    return table.events


def play_to(table, round_number):
    events = []
    while GAME.due(table.state) and table.state.round < round_number:
        events += apply(table, table.current, GAME.stand_in(table.view(table.current)))
    return events


def dealt(table):
    return GAME.decrees(table.pack, table.state)


def test_freight_is_collected_at_the_first_planet_and_takes_no_room():
    table = racing()
    table.fly("C2", 1, 2)
    assert (piano(table).carriers, table[0].cargo) == ((0,), ())


def test_the_second_planet_is_no_use_without_the_freight():
    table = racing()
    table.fly("D5", 3, 4)
    assert (piano(table).carriers, piano(table).completed) == ((), ())


@pytest.mark.parametrize("options", [{}, {"overlap": True, "shift": 1}])
def test_all_who_complete_one_before_it_settles_are_paid_in_full(options):
    table = racing(3, carriers=(0, 1, 2), **options)
    table.fly("D5", 3, 4)
    table.fly("E5", 1, 1)  # beside the rival who is parked there
    assert (piano(table).completed, table[0].credits) == ((0, 1), 2000)
    events = table.idle()
    assert [captain.credits for captain in table.state.captains] == [2700, 2700, 2000]
    kinds = [type(event) for event in events]
    assert kinds.index(ContractClosed) < kinds.index(ContractOpened)
    assert piano(table).carriers == ()


def test_a_square_beside_a_free_planet_is_no_call():
    table = racing()
    table.fly("B2", 1, 1)
    assert piano(table).carriers == ()


def test_a_contract_that_nobody_completes_runs_out():
    table = racing(carriers=(0,))
    table.idle(5)
    assert piano(table).carriers == (0,)
    (closed,) = (event for event in table.idle() if isinstance(event, ContractClosed))
    assert (closed.contract.completed, table[0].credits) == ((), 2000)


@pytest.mark.parametrize(("answer", "carriers"), [("pay-toll", (0,)), ("run", ())])
def test_a_raid_comes_before_the_call(answer, carriers):
    table = racing(pirates=True).lay(0, cargo=["Socks"])
    table.haunt("C3")
    table.fly("C2", 1, 2)
    assert piano(table).carriers == ()
    table.play(0, answer)
    assert piano(table).carriers == carriers


def test_freight_alone_draws_no_raid():
    table = racing(pirates=True, carriers=(0,))
    table.haunt("D4")
    assert decides(rolled(table, 3, 4)) == "move D5"
    table.play(0, "move D5")
    assert piano(table).completed == (0,)


def test_a_game_that_is_closed_pays_what_was_completed():
    table = racing(completed=(1,))
    table.rule("close")
    assert table.outcome.scores == (2250, 2950)


def test_a_fee_that_reaches_the_wealth_limit_ends_the_game_with_its_shift():
    table = racing(completed=(1,), wealth=2900, overlap=True, shift=1)
    table.idle(2)
    assert table.outcome.ending == "wealth"


def test_a_removed_captain_closes_no_contract():
    table = racing(3, completed=(2,))
    table.rule("remove 2")
    table.idle(2)
    assert (piano(table).to, table[2].credits) == (AT["D5"], 0)


@pytest.mark.parametrize(
    ("decree", "cargo", "square", "gain"),
    [(BOOM, "Bricks", "C2", 450), (EMBARGO, "Bricks", "C2", 100), (EMBARGO, "Mail", "C2", 0),
     (BOOM, "Crate 6", "D5", 240), (INSPECTION, "Bricks", "C2", 250)],
)  # fmt: skip
def test_a_boom_or_an_embargo_changes_the_fees_of_its_sector(decree, cargo, square, gain):
    table = racing(decree=decree).lay(0, cargo=[cargo])
    table.fly(square, 3, 4)
    assert table[0].credits == 2000 + gain


def test_an_inspection_charges_once_when_its_decree_ends():
    table = (
        racing(decree=INSPECTION).lay(0, cargo=["Gold", "Mail"]).lay(1, cargo=["Tea"], credits=9)
    )
    assert not any(isinstance(event, Transfer) for event in table.idle(3))
    inspected = [event for event in table.idle(3) if isinstance(event, HoldInspected)]
    assert inspected == [HoldInspected(0, 2, 120), HoldInspected(1, 1, 9)]


@pytest.mark.parametrize(("options", "start"), [({}, 3), ({"overlap": True}, 5)])
def test_a_pick_is_announced_at_once_and_holds_from_the_next_shift(options, start):
    table = launched(**options)
    first, second, third = dealt(table)
    assert len({first.card, second.card, third.card}) == 3
    assert all(decree in GAME.rulings and len(write(decree)) < 30 for decree in dealt(table))
    wait = GAME.turn(table.state), GAME.due(table.state)
    assert apply(table, None, second) == [Decreed(second, 2 * start - 2)]
    assert (GAME.turn(table.state), GAME.due(table.state)) == wait
    assert (dealt(table), table.view(None).extras.decree) == ((), None)
    assert table.refusal(None, write(first)) is DecreeRefusal.DECREE_PICKED
    assert not any(isinstance(event, Decreed) for event in play_to(table, start))
    assert table.view(None).extras.decree == second
    assert {decree.start for decree in dealt(table)} == {2 * start - 1}
    assert table.refusal(None, write(first)) is DecreeRefusal.DECREE_NOT_DEALT


def test_the_dice_pick_when_nobody_has():
    table = launched(overlap=True)
    on_offer = dealt(table)
    (decreed,) = (event for event in play_to(table, 5) if isinstance(event, Decreed))
    assert decreed.by_dice
    assert table.view(None).extras.decree == decreed.decree in on_offer


def test_a_contract_by_decree_opens_on_the_route_that_was_announced():
    table = racing()
    table.state.extras.next_decree = Decree(2, EXTRA, AT["E1"], AT["B4"])
    table.idle(2)
    assert table.state.extras.contracts[1] == Contract(None, AT["E1"], AT["B4"], 900, 4)


def test_no_decree_is_offered_that_could_never_apply():
    assert dealt(Table()) == dealt(launched(overlap=True, rounds=4)) == ()
    assert Table().refusal(None, "decree 5 0 0 0") is Refusal.NOT_IN_PLAY
    table = launched(overlap=True)
    stale = dealt(table)[0]
    table.rule("time-up")
    assert dealt(table) == ()
    assert table.refusal(None, write(stale)) is DecreeRefusal.DECREE_NOT_DEALT


def test_a_pack_without_the_table_is_priced_from_its_work_orders_and_saved_as_before():
    assert [freight.fee for freight in terms(PACK).freight] == [190]
    assert [card.amount for card in terms(PACK).decrees] == [110, 80, 30, 270]
    assert len(launched(PACK).state.extras.contracts) == 2
    assert "contracts" not in msgspec.to_builtins(PACK)


@pytest.mark.parametrize("name", FORMAT.built_in)
def test_a_route_crosses_sectors_and_begins_where_nobody_is(name):
    pack = FORMAT.load(name)
    for seed in range(20):
        table = launched(pack, bytes([seed]))
        for contract in table.state.extras.contracts:
            assert pack.board.sector(contract.origin) != pack.board.sector(contract.to)
            assert contract.origin not in (table[0].square, table[1].square)


@pytest.mark.parametrize(("carriers", "faces", "move"), [((), (1, 2), "C2"), ((0,), (3, 4), "D5")])
def test_captains_orders_and_stand_ins_make_the_next_call(carriers, faces, move):
    table = rolled(racing(carriers=carriers, overlap=True), *faces)
    moves = {decides(table), decides(table, "expert"), follows(table, "deliver")}
    assert moves == {write(GAME.stand_in(table.view(0)))} == {f"move {move}"}


def test_they_call_beside_a_rival_who_is_parked_on_the_planet():
    table = rolled(racing(carriers=(0,)).lay(1, at="D5"), 3, 3)
    for move in (decides(table), decides(table, "expert"), follows(table, "deliver")):
        assert move in ("move D4", "move C5")


def test_a_course_is_not_left_for_a_contract():
    assert follows(rolled(racing(carriers=(0,)), 3, 4), "head Fir") == "move F3"


@pytest.mark.parametrize(("decree", "move"), [(BOOM, "move C2"), (EMBARGO, "move F3")])
def test_captains_weigh_a_decree(decree, move):
    table = rolled(racing(decree=decree, completed=(0,)).lay(0, cargo=["Bricks", "Crate 3"]), 3, 4)
    assert decides(table) == decides(table, "expert") == move


def test_a_cheap_job_is_refused_just_before_a_last_inspection():
    for cargo, answer in (("Mail", "reject"), ("Gold", "accept")):
        table = racing(decree=INSPECTION, rounds=1)
        table.draw(cargo)
        assert (table.turn.step, decides(table)) == (Step.OFFER, answer)


@pytest.mark.parametrize("overlap", [False, True])
@pytest.mark.parametrize("pack", [PACK, WITH_CONTRACTS], ids=["bare", "every expansion"])
def test_every_captain_and_habit_plays_to_the_end(pack, overlap):
    captains = ["steady", "expert", "random", "ignores-contracts", "steady"]
    habits = [Habit.FULL, Habit.NONE, Habit.NONE, Habit.NONE, Habit.COURSE]
    others = dict.fromkeys(TABLES, pack is not PACK)
    options = Options(rounds=14, contracts=True, overlap=overlap, **others)
    played = play_out(GAME, pack, options, captains, "contracts", habits)
    assert (played.outcome.ending, played.rounds) == ("rounds", 14)


def test_the_classic_pack_has_the_hash_that_it_was_released_with():
    saved = msgspec.json.encode(FORMAT.load("classic"), order="sorted")
    assert sha256(saved).hexdigest().startswith("93ab643ea727e4a1")

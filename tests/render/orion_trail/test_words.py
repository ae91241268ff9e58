"""What the screens say, from literal positions."""

import msgspec
import pytest

from engine.game import IllegalAction, Transfer
from engine.orion_trail.actions import Adjust, Boost, Buy, Choose, Fly, Keep, Reroll, Stop
from engine.orion_trail.orders.instructions import OrderCrew, Orders
from engine.orion_trail.state import Options
from engine.orion_trail.stock import Resource, Stock
from render.escaping import Names
from render.orion_trail.presenter import OrionTrailPresenter
from render.presenter import Sight
from render.screen import BoardStyle
from render.verbs import Refused
from tests.engine.orion_trail.table import FLU, GAME, PACK, ROCKS, Table
from tests.support.limits import controls

SHOW, NAMES = OrionTrailPresenter(), Names(["Ann", "Bo"])
VERBS = {verb.name: verb.read for verb in SHOW.verbs}


def screen(table, style=BoardStyle.TEXT):
    view = table.view()
    return SHOW.panel(Sight(view, Orders(), NAMES, style, GAME.stand_in(view)), "")


def panel(table):
    return screen(table).text


def test_the_choice_of_crew_names_the_steps_ahead_and_what_each_card_risks():
    table = Table({2: ROCKS, 4: FLU}, stock=(3, 0, 2, 0))
    assert "` 2` Rocks · captain\n` 3` Clear space\n` 4` Flu · medic" in panel(table)
    assert "captain, speed 2, planning 2\n-# ~2.0 steps\n" in panel(table)
    assert "engineer, speed 3, planning 1\n-# ~3.0 steps, −0.7 goods, death 33%" in panel(table)
    assert "` 2` Rocks, for the captain" in screen(table, BoardStyle.PROSE).text


def test_the_odds_are_shown_with_and_without_a_boost_and_before_a_reroll():
    table = Table({2: ROCKS}, stock=(3, 1, 2, 0), rolls=[1]).reveal(7)
    labels = [control.label for control in controls(screen(table))]
    assert labels == ["Fly, risking 2 supplies", "Boost for 1 fuel, risking 2 supplies"]
    assert "~3.0 steps, −0.7 goods\n-# Boosted to 4: ~4.0 steps, −1.0 goods" in panel(table)
    assert (
        "**Keep it:** −2 supplies\n**Reroll:**\n- 17%: +9 money\n- 50%: no harm\n- 33%: −2 supplies"
    ) in panel(table.do(Fly()))


def test_a_loss_that_a_settler_would_pay_for_is_not_counted_as_goods():
    assert "planning 1\n-# ~3.0 steps, death 33%" in panel(Table({2: ROCKS}))


def test_a_further_step_says_when_a_settler_would_pay():
    assert "33%: −1 settler (you lack 2 supplies)" in panel(Table({3: ROCKS}).reveal(7))


def test_the_odds_promise_only_what_fits_and_merge_results_that_come_to_the_same():
    assert "- 67%: no harm\n- 33%: −1 settler" in panel(Table({3: FLU}).reveal(7))


def test_only_an_avoidable_risk_to_the_last_settler_is_confirmed():
    step = Table({3: FLU}, stock=(1, 0, 1, 0)).reveal(7).view()
    assert "2 in 6 rolls at Flu" in SHOW.warning(step, Fly())
    assert not SHOW.warning(step, Stop())
    assert not SHOW.warning(Table({3: FLU}).reveal(7).view(), Fly())
    table = Table({2: FLU}, stock=(1, 1, 1, 0), rolls=[1]).reveal(7)
    assert "3 in 6" in SHOW.warning(table.view(), Boost())
    assert not SHOW.warning(table.view(), Fly())
    assert "at risk: 2 in 6" in panel(table)
    assert "kills your last settler" in SHOW.warning(table.do(Fly()).view(), Keep())
    assert not SHOW.warning(table.view(), Reroll())


@pytest.mark.parametrize("style", BoardStyle)
def test_the_board_shows_who_has_chosen_and_never_what(style):
    boards = [SHOW.board(Table().do(Choose(card)).view(None), NAMES, style) for card in (2, 7)]
    assert boards[0] == boards[1]
    assert boards[0].text.count("has chosen") == 1


def test_the_board_puts_the_leader_first_on_a_lane_with_its_stations():
    view = Table().put(1, position=16).view(None)
    assert SHOW.board(view, NAMES, BoardStyle.TEXT).text.splitlines() == [
        "**Bo** · step 16 of 28",
        "`================>----+------|`",
        "-# 3 settlers, 0 fuel, 1 supply, 0 money",
        "**Ann** · step 1 of 28",
        "`=>-----+------+------+------|`",
        "-# 3 settlers, 0 fuel, 1 supply, 0 money",
    ]


@pytest.mark.parametrize("legs", [1, 2, 4])
def test_the_emoji_lane_has_one_cell_a_step(legs):
    lane = SHOW.board(Table(at=5, legs=legs).view(None), NAMES, BoardStyle.EMOJI).text.split("\n")[
        1
    ]
    assert (lane.index("🔴"), lane.index("🏁")) == (5, 7 * legs)


def test_a_shop_shows_the_room_in_the_hold():
    said = panel(Table(at=0, stock=(3, 1, 2, 9)).reveal(7)).replace("\u00a0", " ")
    assert said.endswith("settlers 3/3, fuel 1/5, supplies 2/5, money 9")


def test_a_new_card_is_announced_to_its_owner_and_named_in_the_log():
    table = Table({3: ROCKS}, version=3).reveal(7).do(Stop())
    assert "Crew A joined your crew." in SHOW.recap(PACK, table.events, NAMES, 0)
    assert "Ann hired Crew A." in [SHOW.narrate(PACK, event, NAMES) for event in table.events]


def test_the_guide_teaches_scoring_and_cover_on_the_first_steps_without_repeating():
    said = [SHOW.guide(Table(at=at).reveal(7).view()) for at in range(5)]
    assert len(set(said)) == len(said)
    assert "each supply and settler" in said[1]
    assert "cannot cover kills a settler" in said[2]


def test_the_hand_changes_only_when_a_card_is_taken():
    table = Table()
    dealt = SHOW.hand(table.view())
    assert SHOW.hand(table.reveal(7).view()).text == dealt.text
    assert not SHOW.hand(table.view()).rows
    assert SHOW.hand(table.do(Stop()).view()).text != dealt.text


@pytest.mark.parametrize("overlap", [False, True])
def test_a_card_is_chosen_from_the_hand_with_the_trail_in_sight(overlap):
    hand = SHOW.hand(Table({2: ROCKS}, overlap=overlap).view())
    assert [each.label for each in controls(hand)] == [
        "Play Crew B",
        "Play Crew G, risking 1 settler",
    ]
    assert hand.notes[0].text.startswith("` 2` Rocks · captain\n")
    assert hand.notes[0].text.endswith("final." if overlap else "once everyone has chosen.")


def test_the_panel_says_when_a_card_is_final_and_asks_before_staking_the_last_settler_on_it():
    def doomed(**options):
        return Table({2: ROCKS}, stock=(1, 0, 0, 0), **options)

    for table in (doomed(overlap=True), doomed().do(Choose(12), seat=1)):
        assert "(final)" in panel(table)
        assert "2 in 6 rolls at Rocks" in SHOW.warning(table.view(), Choose(7))
        assert not SHOW.warning(table.view(), Choose(2))
    assert "final" not in panel(doomed())
    assert not SHOW.warning(doomed().view(), Choose(7))


def test_the_full_board_names_a_ship_on_the_row_of_its_step():
    board = SHOW.board(Table({3: ROCKS}, at=3).view(None), NAMES, BoardStyle.TEXT)
    assert board.notes[0].text.splitlines()[:3] == [
        "` 1` Clear space: **Bo**",
        "` 2` Clear space",
        "` 3` Rocks · captain: **Ann**",
    ]


def test_scores_are_broken_down():
    table = Table(at=27, stock=(2, 0, 4, 0)).reveal(2).do(Stop(), seat=1)
    assert SHOW.scores(table.view(None)) == [
        "**10 points**\n-# 3 for arriving 1st + 1 round early + 4 supplies + 2 settlers",
        "**0 points**\n-# Still at step 2 of 28",
    ]


@pytest.mark.parametrize(
    ("supplies", "said"),
    [
        (1, "and Ann was first."),
        (3, "the tie goes to the earlier arrival."),
        (4, "Ann was first, but brought too little."),
    ],
)
def test_the_ending_says_whether_arriving_first_was_enough(supplies, said):
    table = Table(at=27).put(1, position=27, stock=Stock(3, 0, supplies)).reveal()
    assert SHOW.ending(table.view(None), NAMES).endswith(said)


def test_every_preset_is_a_set_of_options():
    games = {msgspec.convert(preset.options, Options) for preset in SHOW.presets}
    assert len(games) == len(SHOW.presets)
    assert Options() in games


def test_a_death_is_told_with_its_cause():
    told = [SHOW.narrate(PACK, e, NAMES) for e in Table({2: ROCKS}, rolls=[1]).reveal(7).events]
    assert told[-2:] == [
        "Ann rolled 1 at Rocks.",
        "Ann at Rocks, lacking 2 supplies: −1 settler.",
    ]


def test_cards_are_read_by_name_or_number():
    view = Table().view()
    assert {VERBS["play"](view, typed) for typed in ("7", " #7", "crew G")} == {Choose(7)}
    for typed in ("7 2 #9", "crew g, 2,9,"):
        assert VERBS["orders crew"](view, typed) == OrderCrew((7, 2, 9))
    for typed in ("13", "9" * 5000, "nobody"):
        with pytest.raises(Refused):
            VERBS["play"](view, typed)


def test_the_ledger_words_each_key_and_leaves_an_events_name():
    table = Table({1: ROCKS}, at=0, stock=(3, 0, 1, 1), rolls=[6]).reveal(7).do(Buy(Resource.FUEL))
    table.do(Fly()).do(Adjust(0, Resource.MONEY, 1), seat=None)
    reasons = [SHOW.ledger_reason(PACK, transfer.why) for transfer in table.told(Transfer)]
    assert reasons == ["fuel at Home", "Rocks", "Ministry ruling"]


def test_a_number_out_of_range_is_named():
    table = Table()
    with pytest.raises(IllegalAction) as caught:
        table.do(Adjust(0, Resource.FUEL, 6), seat=None)
    assert SHOW.refusal(table.view(None), caught.value) == "The change in fuel must be from 0 to 5."


@pytest.mark.parametrize(("harsh", "said"), [(False, "below your"), (True, "your speed or below")])
def test_the_guide_explains_the_roll_by_the_tables_own_rule(harsh, said):
    table = Table({2: ROCKS}, stock=(3, 1, 2, 0), rolls=[1], harsh=harsh).reveal(7).do(Fly())
    assert said in SHOW.guide(table.view())

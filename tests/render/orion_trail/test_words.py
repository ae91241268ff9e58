"""What the screens say, from literal positions."""

import pytest

from engine.game import IllegalAction, Transfer
from engine.orion_trail.actions import Adjust, Boost, Buy, Choose, Fly, Keep, Reroll, Stop
from engine.orion_trail.orders.instructions import OrderCrew, Orders
from engine.orion_trail.stock import Resource
from render.orion_trail.presenter import OrionTrailPresenter
from render.presenter import Sight
from render.screen import BoardStyle
from render.text import Names
from render.verbs import Refused
from tests.engine.orion_trail.table import FLU, GAME, PACK, ROCKS, Table

SHOW, NAMES = OrionTrailPresenter(), Names(["Ann", "Bo"])
VERBS = {verb.name: verb.read for verb in SHOW.verbs}


def panel(table):
    view = table.view()
    return SHOW.panel(Sight(view, Orders(), NAMES, BoardStyle.TEXT, GAME.stand_in(view)), "").text


def test_the_odds_are_shown_with_and_without_a_boost_and_before_a_reroll():
    table = Table({2: ROCKS}, stock=(3, 1, 2, 0), rolls=[1]).reveal(7)
    plain, boosted = panel(table).split("**Boost**")
    assert "33% bad: lose 2 supplies\n- 50% neutral: no harm\n- 17% good: gain 9 money" in plain
    assert "50% bad: lose 2 supplies\n- 33% neutral" in boosted
    assert "Keep it: lose 2 supplies.\nOr reroll for 1 of your 1 fuel:\n- 33% bad" in panel(
        table.do(Fly())
    )


def test_a_further_step_says_when_a_settler_would_pay():
    text = panel(Table({3: ROCKS}).reveal(7))
    assert "33% bad: **lose a settler**, for want of 2 supplies" in text


def test_only_an_avoidable_risk_to_the_last_settler_is_confirmed():
    step = Table({3: FLU}, stock=(1, 0, 1, 0)).reveal(7).view()
    assert "2 in 6 rolls at Flu" in SHOW.warning(step, Fly())
    assert not SHOW.warning(step, Stop())
    assert not SHOW.warning(Table({3: FLU}).reveal(7).view(), Fly())
    table = Table({2: FLU}, stock=(1, 1, 1, 0), rolls=[1]).reveal(7)
    assert "3 in 6" in SHOW.warning(table.view(), Boost())
    assert not SHOW.warning(table.view(), Fly())
    assert "Warning: 2 in 6" in panel(table)
    assert "kills your last settler" in SHOW.warning(table.do(Fly()).view(), Keep())
    assert not SHOW.warning(table.view(), Reroll())


@pytest.mark.parametrize("style", BoardStyle)
def test_the_board_shows_who_has_chosen_and_never_what(style):
    boards = [SHOW.board(Table().do(Choose(card)).view(None), NAMES, style) for card in (2, 7)]
    assert boards[0] == boards[1]
    assert boards[0].notes[0].text.lower().count("has chosen") == 1


def test_ships_stand_under_their_spaces():
    view = Table({2: ROCKS}, at=2, legs=1).view(None)
    assert SHOW.board(view, NAMES, BoardStyle.TEXT).text.splitlines()[1:3] == [
        "[] -- AS -- -- -- -- OR  7",
        "   b  a",
    ]


def test_the_hand_changes_only_when_a_card_is_taken():
    table = Table()
    dealt = SHOW.hand(table.view())
    assert SHOW.hand(table.reveal(7).view()).text == dealt.text
    assert not SHOW.hand(table.view()).rows
    assert SHOW.hand(table.do(Stop()).view()).text != dealt.text


def test_scores_are_broken_down():
    table = Table(at=27, stock=(2, 0, 4, 0)).reveal(2).do(Stop(), seat=1)
    assert SHOW.scores(table.view(None)) == [
        "**10**\n-# 3 for arriving 1st + 1 round early + 4 supplies + 2 settlers",
        "**0**\n-# still under way, at step 2 of 28",
    ]


def test_a_death_is_told_with_its_cause():
    told = [SHOW.narrate(PACK, e, NAMES) for e in Table({2: ROCKS}, rolls=[1]).reveal(7).events]
    assert told[-2:] == [
        "Ann rolled 1 at **Rocks**.",
        "Ann lost a settler for want of 2 supplies.",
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

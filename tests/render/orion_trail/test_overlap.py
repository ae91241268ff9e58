"""The ranking and the other words of flying at once."""

import pytest

from engine.game import IllegalAction
from engine.orion_trail.actions import Choose, Rank, Stop, Take
from engine.orion_trail.orders.instructions import Orders
from engine.orion_trail.state import Options
from render.escaping import Names
from render.orion_trail.presenter import OrionTrailPresenter
from render.presenter import Sight
from render.screen import BoardStyle, Screen
from tests.engine.orion_trail.table import GAME, PACK, Table
from tests.support.limits import controls, suggested

SHOW, NAMES = OrionTrailPresenter(), Names(["Ann", "Bo", "Cy"])
VERBS = {verb.name: verb for verb in SHOW.verbs}


def ranking():
    """Seat 0 has planning 2, two rivals may take first, and the line begins 1, 4, 5, 8."""
    return Table(hands=((6, 7), (2, 3), (11, 12)), overlap=True).do(Choose(6), Stop())


def panel(table, page=""):
    view = table.view()
    return SHOW.panel(Sight(view, Orders(), NAMES, BoardStyle.TEXT, GAME.stand_in(view)), page)


def press(table, screen, label):
    (command,) = (control.command for control in controls(screen) if control.label == label)
    return panel(table, command.removeprefix("/panel ")) if command[0] == "/" else command


def test_one_press_ranks_any_card_first_and_three_make_any_ranking():
    table = ranking()
    moves = {control.label: control.command for control in controls(panel(table))}
    (best,) = suggested(panel(table))
    assert (best.label, best.command) == ("Crew D, speed 4, planning 1", "rank 4,8,1")
    assert moves["Crew A, speed 1, planning 3"] == "rank 1,4,8"
    assert len(moves) == 4
    more = Screen(rows=SHOW.more(Sight(table.view(), Orders(), NAMES, BoardStyle.TEXT, None)))
    second = press(table, more, "Crew A")
    assert "if you cannot have Crew A?" in second.text
    assert press(table, press(table, second, "Crew H"), "Crew E") == "rank 1,8,5"


@pytest.mark.parametrize("page", ["rank", "rank-9", "rank-x", "rank-1-4-5"])
def test_a_ranking_page_that_no_longer_fits_shows_the_panel(page):
    assert panel(ranking(), page) == panel(ranking())


def test_a_typed_ranking_is_completed_as_suggested_and_take_means_first_choice():
    view = ranking().view()
    assert VERBS["rank"].read(view) == Rank((4, 8, 1))
    assert VERBS["rank"].read(view, "crew a, 5") == Rank((1, 5, 4))
    assert VERBS["take"].read(view, "5") == Rank((5, 4, 8))
    for choice in VERBS["rank"].params[0].suggest(view):
        assert VERBS["rank"].read(view, choice.label) == VERBS["rank"].read(view, choice.value)
    assert VERBS["rank"].read(Table().reveal(2).do(Stop()).view(), "9 3") == Take(3)


def test_a_card_that_cannot_come_within_reach_is_refused_by_name():
    table = ranking()
    with pytest.raises(IllegalAction) as caught:
        table.do(VERBS["rank"].read(table.view(), "4, 10"))
    assert "Rank Crew A, Crew D, Crew E and Crew H." in SHOW.refusal(table.view(), caught.value)


def test_the_board_says_who_has_flown_and_the_lobby_what_overlap_changes():
    table = Table(overlap=True).do(Choose(7), Stop()).do(Choose(12), seat=1)
    ships = SHOW.board(table.view(None), NAMES, BoardStyle.TEXT).text
    assert "**Ann** · step 1 of 28 · has flown" in ships
    assert "**Bo** · step 1 of 28\n" in ships
    assert "shown after the flights" in SHOW.settings(PACK, Options(overlap=True))[-1]
    assert "in card order" in SHOW.settings(PACK, Options())[-1]

"""One press makes a decision and its chores, and without suggestions no panel has a favourite."""

import copy
from random import Random

import pytest

from engine.notation import split_moves
from engine.orion_trail import actions as a
from engine.orion_trail import foresight
from engine.orion_trail.pack import Station
from engine.orion_trail.state import Options, Step
from render.screen import Look, Menu
from tests.engine.orion_trail.table import FLU, ROCKS, STALL, Loaded, Table
from tests.render.orion_trail.games import CLASSIC, GAME, PACK, SHOW, Played, pages, sight
from tests.render.orion_trail.presses import HOME, Sitting, any_primary, count
from tests.support.limits import assert_fits_its_share, controls, suggested

GAMES = pytest.mark.parametrize(
    ("pack", "overlap", "version"),
    [(PACK, False, 3), (PACK, True, 3), (CLASSIC, True, 2), (CLASSIC, False, 1)],
    ids=["card order", "overlap", "classic", "version 1"],
)


def offers(table):
    panel = SHOW.panel(sight(table.view())._replace(suggestions=False), "")
    return {button.label: button.command for button in suggested(panel)}


def test_a_kept_roll_is_joined_to_the_next_question_whose_odds_are_shown():
    table = Table({2: FLU, 3: ROCKS, 4: ROCKS}, stock=(3, 1, 2, 0), rolls=[1]).reveal(7).do(a.Fly())
    assert offers(table) == {
        "−1 settler, fly on, risking 2 supplies": "keep + fly",
        "−1 settler, stop here": "keep + stop",
        "Reroll for 1 fuel, risking 1 settler": "reroll",
    }
    assert "Rocks**\n- 17%: +9 money" in SHOW.panel(sight(table.view()), "").text


def test_a_kept_offer_is_answered_in_the_same_press():
    table = Table({2: STALL, 3: ROCKS}, stock=(3, 1, 1, 2), rolls=[4], version=1)
    assert [*offers(table.reveal(7).do(a.Fly())).values()][:2] == ["keep + trade", "keep + decline"]


@pytest.mark.parametrize(
    ("at", "commands"),
    [
        (1, ["choose 7 + fly", "choose 8 + fly", "choose 7 + boost", "choose 8 + boost"]),
        (7, ["choose 7", "choose 8"]),
    ],
)
def test_a_card_sets_off_unless_the_ship_could_shop_first(at, commands):
    table = Table(dict.fromkeys(range(2, 7), ROCKS), at=at, stock=(3, 1, 1, 5), overlap=True)
    table.state.hands[0] = (7, 8)
    assert [*offers(table).values()] == commands


@GAMES
def test_the_suggested_buttons_make_the_moves_that_steady_makes_one_by_one(pack, overlap, version):
    for seed in range(2):
        options = Options(overlap=overlap)
        pressed = Sitting(pack, seed, True, options, version).play(any_primary(Random(0)))
        moved = Sitting(pack, seed, True, options, version)
        while due := GAME.due(moved.state):
            moved.move(due[0], GAME.stand_in(moved.view(due[0])))
        assert pressed.log == moved.log
        assert pressed.presses.total() < 0.85 * len(moved.log)


@GAMES
def test_any_primary_button_plays_a_game_whose_panels_ignore_the_suggestion(pack, overlap, version):
    whim = Random(1)

    def pick(seen, panel):
        assert_fits_its_share(panel)
        if whim.random() < 0.3:
            other = seen._replace(suggested=whim.choice(seen.view.legal))
            assert [*pages(other)] == [*pages(seen)]
        for button in (b for row in panel.rows if not isinstance(row, Menu) for b in row):
            assert (button.look is Look.SUGGESTED) == ("seal" not in button.command)
        return whim.choice(suggested(panel)).command

    assert (
        Sitting(pack, 1, False, Options(overlap=overlap, legs=2), version).play(pick).state.ending
    )


def losses(game, state, seat, face):
    """Return what the next step takes, on a copy of the game, if this face is kept."""
    state, dice = copy.deepcopy(state), Loaded([face] * 9)
    before = GAME.view(game.pack, state, seat).me.stock
    for move in (a.Fly(), a.Keep()):
        if move in GAME.legal(game.pack, state, seat):
            GAME.apply(game.pack, state, seat, move, dice)
    return before.less(GAME.view(game.pack, state, seat).me.stock)


@GAMES
def test_a_step_that_no_label_names_costs_nothing_and_passes_no_shop(pack, overlap, version):
    unasked = 0
    for seed in range(3):
        game = Played(seed, Options(overlap=overlap), pack, version)
        for seat, _ in game.moves():
            for control in controls(SHOW.panel(sight(game.view(seat)), "")):
                if not control.command.endswith("+ fly") or control.command == HOME:
                    continue
                moves = [*map(GAME.moves.read, split_moves(control.command))]
                sets_off = isinstance(moves[0], a.Choose) and game.view(seat).me.stock.fuel
                named = 1 + bool(sets_off or isinstance(moves[0], a.Keep))
                state = copy.deepcopy(game.state)
                dice = Loaded(game.whim.choices(range(1, 7), k=9))
                for n, move in enumerate(moves):
                    view = GAME.view(pack, state, seat)
                    if move not in view.legal:
                        break
                    if n >= named:
                        unasked += 1
                        here = view.space(view.me.position)
                        assert not (isinstance(here, Station) and view.me.stock.money)
                        assert not any(losses(game, state, seat, face) for face in range(1, 7))
                    GAME.apply(pack, state, seat, move, dice)
    assert unasked > 5


@GAMES
def test_what_is_foreseen_is_what_the_rules_then_ask(pack, overlap, version):
    game, foreseen = Played(4, Options(overlap=overlap), pack, version), 0
    for seat, _ in game.moves():
        view = game.view(seat)
        for move in view.legal if view.moving and view.step is not Step.STOPPED else ():
            if (then := foresight.certain(view, move)) and then.step is not Step.STOPPED:
                state = copy.deepcopy(game.state)
                GAME.apply(pack, state, seat, move, Loaded([]))
                real = GAME.view(pack, state, seat)
                assert (then.me, then.legal, then.steps_left) == (
                    real.me,
                    real.legal,
                    real.steps_left,
                )
                foreseen += 1
    assert foreseen > 20


def test_a_player_makes_few_presses():
    found = count(PACK, 4)
    assert sum(found["suggestions on"].values()) < 40
    assert sum(found["off, choosing as steady does"].values()) < 42

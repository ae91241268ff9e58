"""Who can still win, the flight home, and who took whose card."""

import pytest

from bot.host.tables import history
from engine.match import Via
from engine.orion_trail.actions import Choose, Rank, Stop
from engine.orion_trail.standing import cannot_win, sure_winner
from engine.orion_trail.state import Options
from engine.orion_trail.stock import Stock
from render.screen import BoardStyle
from tests.engine.orion_trail.table import Table
from tests.render.orion_trail.games import CLASSIC, GAME, NAMES, PACK, SHOW, Played, sight
from tests.support.limits import controls, suggested

THREE_HANDS = ((6, 7), (2, 3), (11, 12))


def post(table):
    return SHOW.board(table.view(None), NAMES, BoardStyle.EMOJI, brief=True).text


@pytest.mark.parametrize("overlap", [False, True])
def test_no_simulated_game_overturns_what_was_called_settled(overlap):
    called = 0
    for seed in range(30):
        game = Played(seed, Options(overlap=overlap, legs=1 + seed % 2), (PACK, CLASSIC)[seed > 19])
        winners, losers = set(), set()
        for _ in game.moves():
            view = game.view(None)
            winners |= {sure_winner(view)} - {None}
            losers |= {seat for seat, ship in enumerate(view.ships) if cannot_win(view, ship)}
        places = GAME.outcome(game.pack, game.state).places
        assert all(places[seat] == 1 for seat in winners)
        assert all(places[seat] > 1 for seat in losers)
        called += len(winners)
    assert called > 15


@pytest.mark.parametrize(("supplies", "settled"), [(1, False), (2, True)])
def test_first_place_is_settled_just_when_a_full_hold_could_only_tie(supplies, settled):
    table = Table(at=27, stock=(3, 0, 5, 0), overlap=True)
    table.put(1, position=28, arrival=1, arrival_round=1, stock=Stock(3, 0, supplies))
    panel = SHOW.panel(sight(table.view()), "")
    assert ("nobody can catch Bo" in post(table)) == settled
    assert ("could still beat Bo" in post(table)) != settled
    assert ("out of your reach" in panel.text) == settled
    assert (suggested(panel)[0].label == "Fly me home") == settled
    assert ("Nobody can catch you" in SHOW.panel(sight(table.view(1)), "").text) == settled
    assert table.do(Choose(7)).outcome.places == ((2, 1) if settled else (1, 2))


def test_a_ship_that_races_for_second_place_is_offered_the_flight_home_but_not_urged():
    table = Table(hands=THREE_HANDS, overlap=True)
    table.put(1, position=28, arrival=1, arrival_round=1, stock=Stock(3, 0, 5))
    panel = SHOW.panel(sight(table.view()), "")
    assert "Fly me home" in [control.label for control in controls(panel)]
    assert suggested(panel)[0].label != "Fly me home"


@pytest.mark.parametrize("overlap", [False, True])
async def test_one_press_flies_a_ship_home_by_logged_moves(bare, overlap):
    await bare.open("orion-trail", bare.ann, bare.bob, overlap=overlap)
    while True:
        t = await bare.table()
        seat = t.match.due[0]
        who = (bare.ann, bare.bob)[seat]
        panel = await bare.command(who, "hand")
        commands = {control.label: control.command for control in controls(panel.screen)}
        if "Fly me home" in commands:
            break
        dawdles = seat == 1 and Stop() in t.view(seat).legal
        await bare.press(
            who, panel.address, "stop" if dawdles else suggested(panel.screen)[0].command
        )
    await bare.choose(who, panel, "Fly me home")
    over = await bare.table()
    assert over.match.outcome
    log = await history.read(over, t.match.length)
    assert {each.entry.via for each in log if each.entry.seat == seat} == {Via.ORDERS}


@pytest.mark.parametrize(("wanted", "snatched"), [(4, True), (1, False)])
def test_a_player_and_the_table_learn_who_took_a_first_choice(wanted, snatched):
    table = Table(hands=THREE_HANDS, overlap=True)
    table.do(Choose(6), Stop(), Rank((wanted, 5, 8))).do(Choose(2), Stop(), Rank((4, 1)), seat=1)
    assert "snatched" not in post(table)
    table.do(Choose(12), Stop(), seat=2)
    assert ("Bo snatched Crew D from Ann." in post(table)) == snatched
    assert ("Bo snatched Crew D from you" in SHOW.panel(sight(table.view()), "").text) == snatched
    assert "snatched" not in SHOW.panel(sight(table.view(2)), "").text
    for seat in range(3):
        while table.state.round == 3 and seat in table.due:
            view = table.view(seat)
            table.do(view.legal[-1] if seat or view.moving else Choose(7), seat=seat)
    assert "Crew D from Ann" not in post(table)

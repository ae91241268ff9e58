"""On every page of many games, each control does something, and names what it can cost."""

import copy
import re

import pytest
from msgspec.structs import replace

from engine.notation import MalformedAction, split_moves
from engine.orion_trail import actions as a
from engine.orion_trail.events import Befell, Boosted, Bought, Rolled, Traded
from engine.orion_trail.orders.instructions import Orders, Seal
from engine.orion_trail.state import Options, Step
from engine.orion_trail.stock import Resource
from render.orion_trail import words
from render.screen import Screen
from tests.engine.orion_trail.table import FOG, ROCKS, Loaded, Table
from tests.render.orion_trail.games import CLASSIC, GAME, PACK, SHOW, Played, pages, sight
from tests.support.limits import controls, words_of

GAMES = pytest.mark.parametrize(
    ("pack", "overlap", "version"),
    [(PACK, False, 3), (PACK, True, 3), (CLASSIC, True, 3), (CLASSIC, False, 1)],
    ids=["card order", "overlap", "classic", "version 1"],
)
VERBS = {verb.name: verb for verb in SHOW.verbs}


def read(command):
    try:
        return GAME.moves.read(split_moves(command)[0])
    except MalformedAction:
        return GAME.instructions.read(command)


def tried(game, seat, move, face):
    """Return the events of a move on a copy of the game, with a roll of this face that is kept."""
    state, dice = copy.deepcopy(game.state), Loaded([face] * 9)
    flight = state.flights.get(seat, state)
    events = GAME.apply(game.pack, state, seat, move, dice)
    if flight.step is Step.ROLLED and GAME.view(game.pack, state, seat).moving:
        events += GAME.apply(game.pack, state, seat, a.Keep(), dice)
    if flight is not state:
        events = flight.events[len(game.state.flights[seat].events) :]
    return [event for event in events if getattr(event, "seat", None) == seat]


@GAMES
def test_nothing_on_offer_is_refused_or_changes_nothing(pack, overlap, version):
    for seed in range(3):
        game, orders = Played(seed, Options(overlap=overlap, legs=2), pack, version), Orders()
        game.state.last_round = 4 + seed  # so that some games run out of rounds
        for _ in game.moves():
            view, amended = game.view(game.whim.randrange(3)), [Orders()]
            orders = replace(orders, card=0, sealed=0)
            for screen in pages(sight(view, orders)):
                for action in (read(c.command) for c in controls(screen) if c.command[0] != "/"):
                    if action in GAME.moves:
                        assert action in view.legal
                    else:
                        amended.append(GAME.amend(view, orders, action))
                        assert amended[-1] != orders
                        assert amended[-1].sealed <= view.last_round
                    if isinstance(action, a.Choose):
                        assert view.round < view.last_round or view.step is Step.CHOOSE
                    unchosen = view.step is Step.FLOWN or not (view.chosen or view.me.played)
                    if isinstance(action, a.Choose | Seal) and unchosen:
                        assert f"`{view.me.position + 1:>2}` " in words_of(screen)
            orders = game.whim.choice(amended)
            for name in ("play", "buy", "take", "rank", "orders seal"):
                for choice in VERBS[name].params[0].suggest(view):
                    action = VERBS[name].read(view, choice.value)
                    assert action in view.legal or GAME.amend(view, orders, action)


@GAMES
def test_a_reroll_is_offered_only_if_its_odds_show_a_gain(pack, overlap, version):
    offered = 0
    for seed in range(12):
        game = Played(seed, Options(overlap=overlap), pack, version)
        for seat, _ in game.moves():
            view = game.view(seat)
            panel = SHOW.panel(sight(view), "") if view.step is Step.ROLLED else Screen()
            if not any(read(control.command) == a.Reroll() for control in controls(panel)):
                continue
            offered += 1
            kept = re.search(r"Keep it:\*\* (.+)", panel.text)[1]
            others = set(re.findall(r"%: (.+)", panel.text)) - {kept}
            if kept == "no harm":  # the fuel that a reroll burns is no gain
                assert any(re.search(r"\+|may trade", o) and o != "+1 fuel" for o in others)
            assert others
    assert offered > 50


@pytest.mark.parametrize(("at", "offered"), [(1, True), (26, False)])
def test_a_reroll_for_fuel_is_not_offered_at_the_door_of_orion(at, offered):
    table = Table({at + 1: FOG}, at=at, stock=(3, 1, 5, 0), rolls=[4]).reveal(7).do(a.Fly())
    assert a.Reroll() in table.view().legal
    moves = {read(control.command) for control in controls(SHOW.panel(sight(table.view()), ""))}
    assert moves == {*[a.Keep(), a.Reroll()][: 1 + offered]}


@pytest.mark.parametrize(
    ("fuel", "label"), [(0, "Play Crew G, risking 1 settler"), (1, "Play Crew G")]
)
def test_a_card_names_the_risk_of_a_first_roll_that_it_makes_at_once(fuel, label):
    table = Table({2: ROCKS}, stock=(3, fuel, 1, 0), rolls=[1], overlap=True)
    assert label in [control.label for control in controls(SHOW.panel(sight(table.view()), ""))]
    assert table.do(a.Choose(7)).view().me.stock.settlers == 3 - ("risking" in label)


@GAMES
def test_every_button_names_the_most_that_it_can_cost(pack, overlap, version):
    named = 0
    game = Played(5, Options(overlap=overlap, difficulty="hard", legs=2), pack, version)
    for seat, _ in game.moves():
        view = game.view(seat)
        for control in controls(SHOW.panel(sight(view), "")) if view.moving else ():
            move, worst = read(control.command), dict.fromkeys(Resource, 0)
            rolls = isinstance(move, a.Fly | a.Boost | a.Reroll)
            if isinstance(move, a.Boost) and version < 3:
                rolls = False  # it is followed by a question
            for face in range(1, 7) if rolls else [6]:
                events = tried(game, seat, move, face)
                match events:
                    case [Bought(), *_]:
                        buys = map(read, split_moves(control.command))
                        cost = sum(buy.amount * view.market.price(buy.good) for buy in buys)
                        assert control.label.endswith(f"for {cost}")
                    case [Traded(paid=paid, gained=gained), *_]:
                        assert words.amounts(paid) in control.label
                        assert control.label.endswith(words.amounts(gained))
                    case [Boosted() | Rolled(again=True), *_]:
                        assert "for 1 fuel" in control.label
                befell = next((event for event in events if isinstance(event, Befell)), None)
                if befell and (rolls or isinstance(move, a.Keep)):
                    worst = {each: max(n, befell.lost[each]) for each, n in worst.items()}
            if worst["settlers"] == view.me.stock.settlers:
                assert "your last settler" in control.label
                continue
            for resource in (each for each in Resource if worst[each]):
                assert words.amount(worst[resource], resource) in control.label
                named += 1
            if rolls and not any(worst.values()):
                assert "risking" not in control.label
    assert named

"""A review's sums and its honesty, on short games. The statistics are in tests/bench."""

import gzip
from functools import cache
from pathlib import Path

import msgspec
import pytest

from bot.games import TITLES
from bot.host.screens.review import review_page
from engine import export
from engine import review as method
from engine.futures import Position
from engine.game import Close, Remove
from engine.match import Match, Undo, Via, encode, read_action, replay_steps
from engine.orion_trail.actions import Adjust
from engine.orion_trail.stock import Resource
from engine.review import review
from engine.star_truck.actions import Fine, Grant, Issue
from engine.star_truck.expansions.contracts.tender import Bid, fees
from render.escaping import Names
from render.host.controls import read_control
from render.host.tables.review import Reading, Reviewing
from render.language import languages, speaking
from render.screen import BoardStyle
from tests.every_game.reviewing import logged, with_blunder
from tests.support import limits

SHORT = {"star-truck": {"rounds": 6}, "orion-trail": {"legs": 1}}
EVERYTHING = dict.fromkeys(["deals", "upgrades", "pirates", "investments"], True)
GOLDEN = sorted((Path(__file__).parent / "golden").iterdir())
GAMES = {name: title.game for name, title in TITLES.items()}


@pytest.fixture
def hasty(monkeypatch):
    """Few futures and a sample of the moves, for tests of anything but the figures."""
    monkeypatch.setattr(method, "FULL_EFFORT", 1)
    monkeypatch.setattr(method, "MOST_MOVES", 25)
    monkeypatch.setattr(method, "NAMING", (2, 2))


@cache
def reviewed(name):
    game = logged(name, ["random", "steady"], "pages", **SHORT[name])
    return game, review(*game)


def every_page(title, pack, found, names, style=BoardStyle.EMOJI):
    """Follow every control from the first page."""
    pages, todo = {}, [Reviewing(0)]
    while todo:
        if (asked := todo.pop()) not in pages:
            reading = Reading(title.presenter, Names(names), found, asked.seat, asked.seat == 0)
            pages[asked] = screen = review_page(title, pack, reading, style, asked)
            limits.assert_fits_discord(screen, command=70)
            assert not limits.suggested(screen)
            todo += [read_control(control.command) for control in limits.controls(screen)]
    return pages


def again(game, pack, setup, log, change):
    """Play a log's moves once more. `change(match, entry)` may make others first, or be final."""
    match, first = Match.begin(game, pack, setup)
    fresh = [first]
    for entry in log[1:]:
        if not match.due:
            break
        fresh += change(match, entry) or ()
        if match.due:
            fresh.append(match.play(entry.seat, read_action(game, entry), entry.via))
    return game, pack, setup, fresh


@pytest.mark.parametrize("name", TITLES)
def test_the_same_log_gives_the_same_review_and_random_play_costs_most(name):
    game, found = reviewed(name)
    assert msgspec.json.encode(review(*game)) == msgspec.json.encode(found)
    wild, steady = found.seats
    assert wild.lost > steady.lost >= 0
    assert wild.mistakes
    for seat in found.seats:
        gains = [mistake.others[0].gain for mistake in seat.mistakes]
        assert gains == sorted(gains, reverse=True)[:3]
        assert sum(gains) <= seat.lost + 1e-9
        for best in (mistake.others[0] for mistake in seat.mistakes):
            assert best.gain >= max(found.grain, 2 * best.error)


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", TITLES)
def test_every_page_fits_and_shows_names_as_text(name, language):
    (_, pack, *_), found = reviewed(name)
    with speaking(language):
        for style in BoardStyle:
            pages = every_page(TITLES[name], pack, found, ["Ann", "*@everyone*"], style)
            assert {asked.page for asked in pages} == {"verdict", "score", "decision", "try"}
            assert not any("*@everyone*" in limits.words_of(page) for page in pages.values())


@pytest.mark.parametrize("name", TITLES)
def test_a_planted_blunder_is_named_first(name):
    *game, seat, entry = with_blunder(name, "planted/1")
    assert review(*game, only=seat).seats[seat].mistakes[0].entry == entry


@pytest.mark.parametrize("seed", range(6))
def test_star_trucks_account_adds_up_to_the_wealth(seed):
    game = logged("star-truck", ["random", "expert", "steady"], str(seed), rounds=10, **EVERYTHING)
    rules, pack, setup, log = game
    *_, (match, _) = replay_steps(rules, pack, setup, log)
    events = [event for entry in log for event in entry.events]
    for seat, wealth in enumerate(match.outcome.scores):
        assert sum(rules.account(pack, match.state, events, seat).values()) == wealth


@pytest.mark.parametrize("overlap", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_orion_trails_account_has_the_points_and_the_rounds(seed, overlap):
    rules, pack, setup, log = logged(
        "orion-trail", ["random", "steady"], str(seed), overlap=overlap
    )
    *_, (match, _) = replay_steps(rules, pack, setup, log)
    events = [event for entry in log for event in entry.events]
    for seat, ship in enumerate(match.state.ships):
        parts = rules.account(pack, match.state, events, seat)
        points = sum(parts[key] for key in ("arrival", "early", "supplies", "settlers"))
        assert points == match.outcome.scores[seat]
        assert (parts["restarts"] < 0) == (ship.restarts > 0)
        assert parts["stops"] <= 0 <= parts["boosts"]


@pytest.mark.usefixtures("hasty")
@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.name)
def test_every_stored_game_can_be_reviewed(path):
    data = path.read_bytes()
    record, result = export.verify(gzip.decompress(data) if path.suffix == ".gz" else data, GAMES)
    title = TITLES[record.game]
    pack = msgspec.convert(record.pack, title.game.pack_type)
    found = review(title.game, pack, export.setup_of(record), record.log)
    assert tuple(seat.score for seat in found.seats) == result.outcome.scores
    if record.game == "star-truck":
        assert all(sum(seat.account.values()) == seat.score for seat in found.seats)
    every_page(title, pack, found, record.players)


@pytest.mark.usefixtures("hasty")
@pytest.mark.parametrize(
    ("name", "rulings", "worth"),
    [
        ("star-truck", [Grant(1, 700), Fine(1, 200)], 500),
        ("orion-trail", [Adjust(1, Resource.MONEY, -10)], -4),
    ],
)
def test_a_ministers_rulings_are_their_own_line(name, rulings, worth):
    def rule(match, entry):
        return [match.play(None, ruling, Via.MINISTER) for ruling in (*rulings, Close())]

    other, favoured = review(*again(*reviewed(name)[0], rule)).seats
    assert favoured.rulings == pytest.approx(worth, rel=0.5)
    assert abs(other.rulings) < abs(worth) / 10


@pytest.mark.usefixtures("hasty")
def test_a_removed_captains_account_and_a_permit_by_ruling_add_up():
    def rule(match, entry):
        if entry.n == 9:
            permit = match.pack.cargo_permits[-1]
            return [match.play(None, r, Via.MINISTER) for r in (Issue(1, permit), Remove(0))]
        return None

    gone, last = review(*again(*reviewed("star-truck")[0], rule)).seats
    assert (sum(gone.account.values()), sum(last.account.values())) == (0, last.score)
    assert last.account["rulings"] == 250


def test_moves_that_were_taken_back_or_replaced_do_not_count():
    plain = logged("star-truck", ["expert"] * 2, "undone", rounds=4)
    worst = []

    def dither(match, entry):
        view, before = match.view(entry.seat), match.save()
        if entry.action.startswith("bid"):
            tender = view.extras.tender
            return [
                match.play(
                    entry.seat,
                    Bid(tender.closes, fees(match.pack, tender, entry.seat)[-1]),
                    Via.PLAYER,
                )
            ]
        sales = [move for move in view.legal if type(move).__name__ == "Sell"]
        if not sales:
            return None
        sold = match.play(entry.seat, sales[0], Via.PLAYER)
        match.recall(sold.n - 1, before)
        worst.append(sold.n)
        return [sold, match.play(None, Undo(sold.n - 1), Via.PLAYER)]

    for clean, undone in zip(
        review(*plain).seats, review(*again(*plain, dither)).seats, strict=True
    ):
        assert undone.account == clean.account
        assert undone.lost == pytest.approx(clean.lost)
    assert len(worst) > 4


def test_moves_by_orders_are_marked():
    game, pack, setup, log = reviewed("star-truck")[0]
    log = [msgspec.structs.replace(entry, via=Via.ORDERS) for entry in log]
    found = review(game, pack, setup, log, only=0)
    assert found.seats[0].lost_unattended == pytest.approx(found.seats[0].lost, rel=0.3)
    pages = every_page(TITLES["star-truck"], pack, found, ["Ann", "Bob"])
    assert "Moves made by orders" in pages[Reviewing(0)].text
    assert "Standing orders chose" in pages[Reviewing(0, "decision")].text


def test_a_card_chosen_before_its_round_is_judged_too():
    game, pack, setup, log = logged("orion-trail", ["steady"] * 3, "early", overlap=False, legs=2)
    gaps = []
    for match, _ in replay_steps(game, pack, setup, log):
        for seat in range(3):
            if match.state.queue and seat not in match.due and (cards := match.view(seat).legal):
                asked = game.question(pack, match.state, seat, cards[0])
                assert asked.key[1] == match.state.round + 1
                position = Position(game, pack, encode(match.state), seat, 1)
                one, other = (position.mean_glance(seat, card, 6) for card in asked.answers)
                gaps.append(abs(one - other))
    assert max(gaps) > 0.5

from collections import Counter

import pytest

from bot.games import TITLES
from engine.futures import BATCH, Position, Sampled, figure
from engine.match import encode, read_action, replay_steps
from tests.every_game.reviewing import logged

ALL = dict.fromkeys(["deals", "upgrades", "pirates", "investments"], True)


def test_six_futures_show_each_face_once_for_every_die():
    dice = [Sampled(7, place) for place in range(BATCH)]
    for _ in range(5):
        assert sorted(each.roll() for each in dice) == [1, 2, 3, 4, 5, 6]


def test_a_shuffle_is_even_and_forgets_the_true_order():
    tops = Counter()
    for seed in range(300):
        one, other = [*range(10)], [*range(9, -1, -1)]
        Sampled(seed // BATCH, seed % BATCH).shuffle(one)
        Sampled(seed // BATCH, seed % BATCH).shuffle(other)
        assert one == other
        tops[one[-1]] += 1
    assert len(tops) == 10
    assert max(tops.values()) < 45


def test_the_error_is_that_of_the_batches():
    assert figure([1, 2, 3, 4, 5, 6] * 2) == (3.5, 0)
    assert figure([0] * 6 + [2] * 6) == (1, pytest.approx(1))


def hide_otherwise_in_star_truck(state, seat):
    """Change all that a seat cannot see, and nothing that it can."""
    state.deck.reverse()
    if state.discards and state.deck:
        state.discards[0], state.deck[0] = state.deck[0], state.discards[0]
    for rival, captain in enumerate(state.captains):
        if rival != seat:
            state.extras.bids.pop(rival, None)
            state.extras.votes.pop(rival, None)
            if captain.cargo and state.deck:
                state.clocks.pop(captain.cargo[0], None)
                captain.cargo, state.deck[-1] = (
                    (state.deck[-1], *captain.cargo[1:]),
                    captain.cargo[0],
                )
    state.calls = [call for call in state.calls if call.seat == seat]


def hide_otherwise_in_orion_trail(state, seat):
    if len(state.flights.get(seat, state).trail) == len(state.trail):
        state.deck.reverse()
        state.stations.reverse()
    state.flights = {own: flight for own, flight in state.flights.items() if own == seat}
    state.chosen = [card * (own == seat) for own, card in enumerate(state.chosen)]


@pytest.mark.parametrize("overlap", [True, False])
@pytest.mark.parametrize(
    ("name", "hide", "options"),
    [
        ("star-truck", hide_otherwise_in_star_truck, {"rounds": 8}),
        ("orion-trail", hide_otherwise_in_orion_trail, {"legs": 2}),
    ],
)
def test_an_answer_is_judged_by_what_its_player_could_know(name, hide, options, overlap):
    game, pack, setup, log = logged(name, ["steady"] * 3, "secrets", overlap=overlap, **options)
    changed = 0
    for (match, _), then in zip(replay_steps(game, pack, setup, log), log[1:], strict=False):
        if then.n % 5:
            continue
        real = Position(game, pack, encode(match.state), then.seat, 1)
        state = real.state()
        hide(state, then.seat)
        other = Position(game, pack, encode(state), then.seat, 1)
        changed += other.saved != real.saved
        tried = [p.look_ahead(then.seat, read_action(game, then), range(3)) for p in (real, other)]
        assert tried[0] == tried[1], then
    assert changed > 5


@pytest.mark.parametrize("overlap", [True, False])
def test_every_answer_of_any_captain_can_be_tried_with_every_expansion(overlap):
    captains = ["random", "expert", "random"]
    game, pack, setup, log = logged("star-truck", captains, "all", rounds=9, overlap=overlap, **ALL)
    kinds = set()
    for (match, _), then in zip(replay_steps(game, pack, setup, log), log[1:], strict=False):
        position = Position(game, pack, encode(match.state), then.seat, then.n)
        played = read_action(game, then)
        for answer in game.question(pack, match.state, then.seat, played).answers[:3]:
            kinds.add(type(answer).__name__)
            [wealth] = position.look_ahead(then.seat, answer, [0])
            assert -3000 < wealth < 10_000
    assert {"Bid", "Vote", "Move", "Draw", "Accept"} <= kinds


def test_each_game_names_a_grain():
    grains = [title.game.grain(title.packs.load()) for title in TITLES.values()]
    assert grains == [100, 1]

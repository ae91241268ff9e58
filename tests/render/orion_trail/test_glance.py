"""Over whole default games, panels and posts stay short enough to read at a glance."""

import math
import re
from statistics import median

import pytest

from engine.dice import Dice
from engine.orion_trail.orders.instructions import Orders
from engine.orion_trail.state import Options
from render.presenter import Sight
from render.screen import BoardStyle, Menu
from tests.render.orion_trail.games import GAME, NAMES, PACK, SHOW, Ears
from tests.support.limits import words_of


def labels(screen):
    return [
        label
        for row in screen.rows
        for label in ([row.prompt] if isinstance(row, Menu) else [each.label for each in row])
    ]


def word_count(story, screen):
    """Count what is read as words, labels too. Figures and emoji are not."""
    said = " ".join([*story, words_of(screen), *labels(screen)])
    return sum(bool(re.search(r"[^\W\d_]{2}", word)) for word in said.split())


def percentile_95(values):
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def screens(options, style, seed):
    """Yield each panel that asks for a decision and each post, with the news above it."""
    dice = Dice(bytes([seed]))
    state, _ = GAME.setup(PACK, options, 3, GAME.rules_version, dice)
    ears = [Ears(listener) for listener in (None, 0, 1, 2)]
    unread = {each.seat: [] for each in ears}
    while due := GAME.due(state):
        seat, turn = due[0], state.turn
        view = GAME.view(PACK, state, seat)
        move = GAME.stand_in(view)
        panel = SHOW.panel(Sight(view, Orders(), NAMES, style, move), "")
        yield "panel", SHOW.recap(PACK, unread[seat], NAMES, seat), panel
        unread[seat] = []
        events = GAME.apply(PACK, state, seat, move, dice)
        for each in ears:
            unread[each.seat] += each.hear(events)
        if state.turn != turn:
            board = SHOW.board(GAME.view(PACK, state, None), NAMES, BoardStyle.EMOJI, brief=True)
            yield "post", SHOW.digest(PACK, unread[None], NAMES, None), board
            unread[None] = []


@pytest.mark.parametrize("overlap", [True, False])
@pytest.mark.parametrize("style", BoardStyle)
def test_panels_and_posts_leave_the_host_its_share_of_words_and_controls(style, overlap):
    shown = [each for seed in range(4) for each in screens(Options(overlap=overlap), style, seed)]
    panels = [(recap, screen) for kind, recap, screen in shown if kind == "panel"]
    words = [word_count(*panel) for panel in panels]
    assert median(words) <= 36
    assert percentile_95(words) <= 80
    assert all(2 <= len(labels(screen)) <= 6 for _, screen in panels)
    assert percentile_95([word_count(*post) for kind, *post in shown if kind == "post"]) <= 70

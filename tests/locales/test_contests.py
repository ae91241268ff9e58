"""The bids, votes, calls and shift posts that a short game of chance presses seldom reaches."""

import pytest
from msgspec.structs import replace

from engine.star_truck.state import Step
from render.escaping import Names
from render.language import speaking
from render.screen import Screen
from render.star_truck.expansions import decrees, tenders
from render.wording import lines
from tests.engine.star_truck.table import GAME
from tests.locales.pseudo import PSEUDO, assert_no_english, only_in
from tests.locales.test_catalogues import TRANSLATED
from tests.render.star_truck.games import PACK, game
from tests.render.star_truck.scenes import PRESENTER, sight_of
from tests.render.star_truck.test_shift_stories import post, shifts
from tests.support.limits import assert_fits_discord

NAMES = Names(["Ann", "Bob", "Cat", "Dee"])


def views():
    for moment in (moment for seed in range(2) for moment in game(seed)):
        for seat in GAME.due(moment.state):
            yield GAME.view(PACK, moment.state, seat)


def questions():
    """Yield every call card, and each bid and vote before and after it is answered."""
    asked = {}
    for view in views():
        extras = view.extras
        if view.step is Step.CALL:
            for card in (card for card in PACK.events if card.call):
                asked[card.title, view.options.overlap] = replace(view, question=card), ""
        if extras.tender:
            asked[extras.tender, view.seat, extras.bid] = view, tenders.PAGE
        if extras.ballot:
            asked[extras.ballot, extras.vote] = view, decrees.PAGE
    assert {page for _, page in asked.values()} == {"", tenders.PAGE, decrees.PAGE}
    for view, page in asked.values():
        for governed in (False, True):
            yield PRESENTER.panel(sight_of(view, NAMES)._replace(governed=governed), page)


def posts():
    for view, events, new_leader in (shift for seed in range(6) for shift in shifts(seed)):
        yield post(view, events, new_leader, NAMES)
        yield Screen(lines(*PRESENTER.dealings(view, events, NAMES)))


def test_no_sentence_bypasses_the_catalogues(pseudo_locales):
    with only_in(pseudo_locales), speaking(PSEUDO):
        assert_no_english([*questions(), *posts()])


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_screen_fits(language):
    with speaking(language):
        for screen in (*questions(), *posts()):
            assert_fits_discord(screen)

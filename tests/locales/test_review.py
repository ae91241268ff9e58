"""A review's decisions, which the games of chance presses do not work out."""

import pytest

from bot.games import TITLES
from render.language import speaking
from render.screen import BoardStyle
from tests.every_game.test_review import every_page, reviewed
from tests.locales.pseudo import PSEUDO, assert_no_english, only_in


@pytest.mark.parametrize("name", TITLES)
def test_no_sentence_bypasses_the_catalogues(name, pseudo_locales):
    (_, pack, *_), found = reviewed(name)
    with only_in(pseudo_locales), speaking(PSEUDO):
        pages = every_page(TITLES[name], pack, found, ["Ann", "Bob"], BoardStyle.EMOJI)
        assert {asked.page for asked in pages} == {"verdict", "score", "decision", "try"}
        assert_no_english(pages.values())

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from render.text import clip, duration, latest, length, plain, run_on, tidy, unformatted
from render.verbs import Refused, pick

seeded = settings(derandomize=True, deadline=None, max_examples=150)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë O'Neil", "Zoë O'Neil"),
        ("**x**", r"\*\*x\*\*"),
        ("@here", "@\u200bhere"),
        ("<#1>", "<\u200b#1>"),
        ("http://a.io", "http:\u200b//a.\u200bio"),
        ("-# small", r"\-# small"),
        ("1. first", "1.\u200b first"),
        ("a\n> b\u202e", "a > b"),
    ],
)
def test_text_stays_text(name, shown):
    assert plain(name) == shown


@seeded
@given(st.text())
def test_escaping_hides_nothing_that_can_be_read(name):
    assert unformatted(plain(name)) == tidy(name)


@seeded
@given(st.lists(st.text(min_size=1), min_size=1), st.integers(2, 200))
def test_clipping_fits_the_room(lines, room):
    assert length(clip(lines[0], room)) <= room
    assert length(latest(lines, room)) <= room


def test_the_latest_lines_are_the_ones_kept():
    assert latest(["first line", "second", "third"], 18, more="…") == "…\nsecond\nthird"


@pytest.mark.parametrize(
    ("line", "sentence", "joined"),
    [
        ("", "Ann paid.", "Ann paid."),
        ("Ann paid.", "Ann stayed.", "Ann paid and stayed."),
        ("Ann paid.", "Ann rolled and flew.", "Ann paid, rolled and flew."),
        ("Ann rolled and flew.", "Ann paid.", "Ann rolled and flew, then paid."),
        ("Ann a and b, then c.", "Ann paid.", "Ann a and b, then c. Ann paid."),
        ("Ann rolled.", "Ann paid. *Up and away.*", "Ann rolled and paid. *Up and away.*"),
        ("Bob paid Ann back.", "Ann stayed.", "Bob paid Ann back. Ann stayed."),
        ("Ann drew X. *Ha.*", "Ann paid.", "Ann drew X. *Ha.* Ann paid."),
    ],
)
def test_one_players_deeds_run_on(line, sentence, joined):
    assert run_on(line, sentence, "Ann") == joined


def test_durations_use_two_units():
    assert [duration(s) for s in (60, 5400, 129600, 270000)] == [
        "1 minute",
        "1 hour 30 minutes",
        "36 hours",
        "3 days 3 hours",
    ]


def test_picking_a_name_is_forgiving_but_never_guesses():
    known = {"Port Pomp": 1, "Port Émile": 2}
    assert pick("portemile", known, "planet") == 2
    assert pick("POMP", known, "planet") == 1
    with pytest.raises(Refused, match="could be Port Pomp or Port Émile"):
        pick("port", known, "planet")

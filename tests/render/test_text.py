import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from render.escaping import Names, name_key, plain, tidy, unformatted
from render.fitting import clip, latest, length
from render.verbs import Choice, Refused, matching, pick, value_meant
from render.wording import duration, listed, ordinal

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
    assert unformatted(plain(name)).strip("\u2068\u2069") == tidy(name)


@pytest.mark.parametrize(
    "blank", "\u3164\u115f\u1160\uffa0\u2800\u034f\u17b5\u200c\ufe00\U000e0100\u2060"
)
def test_what_cannot_be_seen_makes_neither_a_name_nor_a_twin(blank):
    assert tidy(blank * 3) == ""
    assert tidy(f"{blank}Ann{blank}") == "Ann"


@pytest.mark.parametrize("name", ["علی\u200cرضا", "ශ්\u200dරී", "हिन्दी", "민준", "Zoë", "น้ำ"])
def test_spelling_is_kept(name):
    assert tidy(name) == tidy(f"\u200c{name}\u200c") == name


@seeded
@given(st.text("Ae \u0308\u200c\u200d\u3164\u2068\u0645\u05d0\ufe0f"))
def test_tidying_twice_changes_nothing(name):
    assert tidy(tidy(name)) == tidy(name)


def test_names_that_read_alike_share_a_key():
    assert tidy("Zoe\u0308") == "Zoë"
    assert name_key("Ann") == name_key("ＡＮＮ") == name_key("A\u200dnn") != name_key("Änn")
    assert name_key("را\u200cد") == name_key("راد")


def test_only_right_to_left_names_are_isolated():
    names = Names(["אבי", "Ann", "علی_2", "Зоя"])
    assert names.of(range(4)) == "\u2068אבי\u2069, Ann, \u2068علی\\_2\u2069 and Зоя"


@seeded
@given(st.lists(st.text(min_size=1), min_size=1), st.integers(2, 200))
def test_clipping_fits_the_room(lines, room):
    assert length(clip(lines[0], room)) <= room
    assert length(latest(lines, room)) <= room


def test_the_latest_lines_are_the_ones_kept():
    assert latest(["first line", "second", "third"], 18, more="…") == "…\nsecond\nthird"


def test_durations_use_two_units():
    assert [duration(s) for s in (60, 5400, 129600, 270000)] == [
        "1 minute",
        "1 hour 30 minutes",
        "36 hours",
        "3 days 3 hours",
    ]


def test_lists_ordinals_and_the_ends_of_durations():
    assert [listed("abc"[:n], "or") for n in range(4)] == ["", "a", "a or b", "a, b or c"]
    assert listed(["{0}", "{1}", "{x}"]) == "{0}, {1} and {x}"
    assert listed("abc", "and then") == "a, b and then c"
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21, 112))) == (
        "1st 2nd 3rd 4th 11th 12th 13th 21st 112th"
    )
    assert (duration(0), duration(1000 * 86400 + 1)) == ("0 seconds", "1,000 days 1 second")


def test_every_label_leads_back_to_its_value_even_when_clipped_or_repeated():
    labels = ["Earth II (B2)", "a  b ", "same", "same", "x" * 120 + "1", "x" * 120 + "2", "y" * 120]
    choices = [Choice(label, str(n)) for n, label in enumerate(labels)]
    shown = matching("", choices)
    assert max(length(choice.label) for choice in shown) == 100
    assert [value_meant(choice.label, choices) for choice in shown] == list("0123456")
    assert [value_meant(said, choices) for said in ("same", "earth")] == ["same", "earth"]


def test_a_value_comes_before_a_label_that_looks_like_it():
    assert (
        value_meant("Ann (1)", [Choice("Ann (1)", "Ann"), Choice("Ann (1) (2)", "Ann (1)")])
        == "Ann (1)"
    )


def test_picking_a_name_is_forgiving_but_never_guesses():
    known = {"Port Pomp": 1, "Port Émile": 2}
    assert pick("portemile", known, "planet") == 2
    assert pick("POMP", known, "planet") == 1
    with pytest.raises(Refused, match="could be Port Pomp or Port Émile"):
        pick("port", known, "planet")

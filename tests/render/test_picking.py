import pytest

from engine.names import fold
from render.verbs import Choice, Refused, matching, pick

PERMITS = {"Luxus": 1, "Luxury": 1, "Lebendfracht": 2, "Livestock": 2}


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("zzz", "Try Luxus or Lebendfracht."),
        ("l", "could be Luxus or Lebendfracht."),
        ("Livestok", "Did you mean Lebendfracht?"),
    ],
)
def test_a_thing_with_two_names_is_offered_once_by_the_readers(typed, advice):
    with pytest.raises(Refused) as refusal:
        pick(typed, PERMITS, "permit")
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "ways"),
    [
        ("Irmak", "ırmak IRMAK ırm"),
        ("Işık", "isik IŞIK"),
        ("İpek", "ipek ıpek"),
        ("Søren", "soren soeren SØREN"),
        ("Łukasz", "lukasz luk"),
        ("Strauß", "strauss STRAUẞ"),
        ("Jürgen", "jurgen juergen juer"),
        ("Mueller", "müller"),
        ("Æsa", "aesa"),
        ("Þór", "thor"),
        ("Đorđe", "dorde djordje"),
        ("𝐁𝐨𝐥𝐝", "bold"),
    ],
)
def test_a_name_is_found_whatever_the_keyboard(name, ways):
    for typed in ways.split():
        assert pick(typed, {"Zed": 0, name: 1}, "player") == 1
        assert matching(typed, [Choice("Zed", "0"), Choice(name, "1")]) == [Choice(name, "1")]


def test_names_that_a_pack_may_hold_side_by_side_are_each_found():
    known = {"Møn": 1, "Mon": 2, "Moen": 3}
    assert len(set(map(fold, known))) == 3
    assert [pick(typed, known, "planet") for typed in ("møn", "mon", "moen")] == [1, 2, 3]

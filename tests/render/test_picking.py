import pytest

from render.verbs import Refused, pick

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

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.notation import Action, MalformedAction, Notation, write


class SendParcel(Action, frozen=True):
    to: str
    seats: tuple[int, ...]
    insured: bool


NOTATION = Notation(SendParcel)


def test_an_action_reads_like_a_command():
    assert write(SendParcel("Port Pomp", (1, 2), True)) == "send-parcel 'Port Pomp' 1,2 true"


@settings(derandomize=True, deadline=None)
@given(st.text(), st.lists(st.integers(-9, 9)).map(tuple), st.booleans())
def test_every_action_survives_its_notation(to, seats, insured):
    action = SendParcel(to, seats, insured)
    assert NOTATION.read(write(action)) == action


@pytest.mark.parametrize(
    "text", ["", "fly", "send-parcel x 1", "send-parcel x a true", "send-parcel 'x 1 true"]
)
def test_anything_else_is_malformed(text):
    with pytest.raises(MalformedAction):
        NOTATION.read(text)

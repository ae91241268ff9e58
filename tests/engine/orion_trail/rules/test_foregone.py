"""The questions that rules version 3 skips, and their neighbours that it still asks."""

import pytest

from engine.orion_trail.actions import Boost, Buy, Fly, Stop
from engine.orion_trail.events import Took
from engine.orion_trail.stock import Resource
from tests.engine.orion_trail.table import ROCKS, STALL, Table

pytestmark = pytest.mark.parametrize("overlap", [False, True])


def flown(card, overlap, version=3, **position):
    return Table(version=version, overlap=overlap, **position).reveal(card)


@pytest.mark.parametrize(
    ("position", "asked_at"),
    [
        ({"cards": {4: ROCKS}}, 3),
        ({"cards": {4: ROCKS}, "version": 2}, 2),
        ({"stock": (1, 0, 1, 0)}, 2),
        ({"at": 6, "stock": (3, 0, 1, 5)}, 7),
    ],
    ids=["an event", "version 2", "the last settler", "a shop"],
)
def test_clear_space_is_crossed_until_there_is_a_reason_to_stop(position, asked_at, overlap):
    view = flown(7, overlap, **position).view()
    assert (view.me.position, view.legal) == (asked_at, (Fly(), Stop()))


def test_even_the_last_settler_flies_on_to_orion(overlap):
    assert flown(7, overlap, at=26, stock=(1, 0, 1, 0)).view().me.position == 28


@pytest.mark.parametrize(
    ("at", "event", "asked"), [(25, ROCKS, False), (24, ROCKS, True), (25, STALL, True)]
)
def test_a_boost_is_offered_only_if_it_could_gain_something(at, event, asked, overlap):
    table = flown(7, overlap, cards={27: event}, at=at, stock=(3, 1, 1, 5))
    assert (Boost() in table.view().legal) == asked


@pytest.mark.parametrize(("version", "position"), [(2, 0), (3, 1)])
def test_a_boost_ends_the_shopping_and_sets_off(version, position, overlap):
    table = flown(7, overlap, version, cards={2: ROCKS}, at=0, rolls=[6], stock=(3, 0, 1, 9))
    assert table.do(Buy(Resource.FUEL), Boost()).view().me.position == position


@pytest.mark.parametrize(
    ("kept", "cards", "alone", "asked"),
    [
        (1, {}, False, False),
        (7, {}, False, True),
        (7, {}, True, False),
        (7, {27: ROCKS}, True, True),
    ],
    ids=["lowest number", "a lower one could be first", "no rival", "an event on the way"],
)
def test_a_ship_that_is_sure_to_arrive_is_not_asked_to_hire(kept, cards, alone, asked, overlap):
    hands = ((kept, 9), (11, 12))  # card 9 has speed 1 and planning 3
    table = Table(cards, at=25 if cards else 26, hands=hands, version=3, overlap=overlap)
    table.put(1, arrival=int(alone))
    assert bool(table.reveal(9).view().reach) == asked


@pytest.mark.parametrize(("version", "card"), [(2, 0), (3, 1)])
def test_the_card_that_was_taken_is_named_to_everyone(version, card, overlap):
    table = flown(7, overlap, version, cards={3: ROCKS})
    while table.state.round == 2:
        table.do(table.view(table.due[0]).legal[-1], seat=table.due[0])
    assert table.told(Took)[0] == Took(0, 1, card)

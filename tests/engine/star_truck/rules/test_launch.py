from collections import Counter

from engine.dice import Dice
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Launched
from engine.star_truck.state import MARKERS, Options, Step
from tests.engine.star_truck.table import CARDS, GAME, PACK, Table


def dealt(seats, seed=0, **options):
    return GAME.setup(PACK, Options(**options), seats, 1, Dice(bytes([seed])))[0]


def setting_up(*homes):
    table = Table()
    table.state = dealt(len(homes))
    for seat, home in enumerate(homes):
        square = PACK.square_of[home]
        table.lay(seat, home=square, sector=PACK.board.sector(square))
    return table


def test_two_to_eight_may_play():
    assert list(GAME.seats(PACK)) == [2, 3, 4, 5, 6, 7, 8]


def test_each_captain_gets_2000_credits_and_the_permit_of_their_sector():
    for captain in dealt(4).captains:
        assert (captain.credits, captain.permits) == (2000, (PACK.sectors[captain.sector],))


def test_turn_order_sector_and_deck_are_random():
    games = [dealt(3, seed) for seed in range(60)]
    assert len({game.order for game in games}) == 6
    assert {game.captains[0].sector for game in games} == {0, 1, 2, 3}
    assert len({tuple(game.deck) for game in games}) == 60


def test_no_sector_gets_more_captains_than_planets():
    for seed in range(20):
        assert set(Counter(c.sector for c in dealt(8, seed).captains).values()) == {2}


def test_the_union_card_leaves_the_deck_with_the_union_off():
    assert set(dealt(2).deck) - set(dealt(2, union=False).deck) == {CARDS["Union"]}


def test_everyone_picks_at_once_in_one_wait():
    table = setting_up("Birch", "Gum", "Elm")
    assert GAME.due(table.state) == [0, 1, 2]
    assert table.legal(0)[:2] == ["launch Birch", "launch Ash"]
    table.play(2, "launch Fir")
    table.play(0, "launch Ash")
    assert (GAME.due(table.state), GAME.turn(table.state)) == ([1], 0)
    table.play(1, "launch Gum")
    assert table.waiting == (table.state.order[0], Step.MINISTRY)
    assert [table.where(seat) for seat in range(3)] == ["A1", "D5", "F3"]
    assert (GAME.round(table.state), GAME.turn(table.state)) == (1, 1)


def test_the_planet_must_be_free_and_in_the_sector():
    table = setting_up("Ash", "Birch")
    table.play(0, "launch Birch")
    assert table.refusal(1, "launch Birch") is Refusal.SQUARE_TAKEN
    assert table.refusal(1, "launch Gum") is Refusal.OUTSIDE_SECTOR
    assert table.refusal(1, "launch Oak") is Refusal.NO_SUCH_NAME
    assert table.refusal(1, "draw") is Refusal.WRONG_STEP
    assert table.refusal(0, "launch Ash") is Refusal.ALREADY_LAUNCHED


def test_markers_are_picked_or_given_and_never_shared():
    table = setting_up("Ash", "Gum")
    table.play(1, "marker red")
    assert table.refusal(0, "marker red") is Refusal.MARKER_TAKEN
    assert table.refusal(0, "marker plaid") is Refusal.NO_SUCH_NAME
    table.play(0, "launch Ash")
    assert table[0].marker in set(MARKERS) - {"red"}


def test_the_last_planet_and_marker_are_not_asked_about():
    table = setting_up(*PACK.square_of)
    for seat, planet in enumerate(list(PACK.square_of)[:7]):
        table.play(seat, f"launch {planet}")
    assert table.told(Launched) == [Launched(6, "Gum"), Launched(7, "Hazel")]
    assert {captain.marker for captain in table.state.captains} == set(MARKERS)


def test_removing_the_last_to_pick_starts_the_game():
    table = setting_up("Ash", "Gum", "Elm")
    table.play(0, "launch Ash")
    table.play(1, "launch Gum")
    assert table.refusal(None, "tow 0 B1") is Refusal.CANNOT_TOW
    table.rule("remove 2")
    assert table.waiting in ((0, Step.MINISTRY), (1, Step.MINISTRY))

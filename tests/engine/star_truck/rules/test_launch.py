from collections import Counter

from bot.games import TITLES
from engine.dice import Dice
from engine.notation import write
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Launched
from engine.star_truck.expansions.deals.actions import DealRefusal, Propose
from engine.star_truck.state import MARKERS, Options, Step
from tests.engine.star_truck.table import CARDS, GAME, PACK, Table


def dealt(seats, seed=0, **options):
    return GAME.setup(PACK, Options(**options), seats, GAME.rules_version, Dice(bytes([seed])))[0]


def setting_up(*homes, **options):
    table = Table(pack=PACK)
    table.state = dealt(len(homes), **options)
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


def test_round_the_table_everyone_picks_at_once_in_one_wait():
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
    assert table.refusal(1, "launch Birch") is Refusal.PLANET_PICKED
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


def test_with_overlap_a_captain_plays_their_shift_before_the_others_have_picked():
    table = setting_up("Ash", "Gum", overlap=True)
    table.play(0, "launch Birch")
    assert table.legal(0)[0] == "draw"
    table.idle(4, seat=0)
    assert (GAME.due(table.state), table.view(1).step) == ([1], Step.SETUP)
    assert table.refusal(None, "tow 1 B1") is Refusal.CANNOT_TOW
    table.play(1, "launch Gum")
    table.idle(4, seat=1)
    assert (GAME.round(table.state), GAME.turn(table.state)) == (5, 2)


def test_an_earlier_pick_keeps_a_planet_though_its_truck_has_left():
    table = setting_up("Ash", "Birch", overlap=True)
    table.play(0, "launch Birch")
    table.fly("C4", 1, 1, seat=0)
    assert table.refusal(1, "launch Birch") is Refusal.PLANET_PICKED


def test_a_rival_who_flew_to_a_planet_shares_it_with_whoever_picks_it():
    table = setting_up("Elm", "Birch", overlap=True)
    table.play(0, "launch Elm")
    table.fly("C2", 1, 2, seat=0)
    assert table.legal(1)[:2] == ["launch Ash", "launch Birch"], "an empty one is on offer first"
    table.play(1, "launch Birch")
    assert [table.where(seat) for seat in (0, 1)] == ["C2", "C2"]
    assert table.legal(0)[0] == table.legal(1)[0] == "draw"
    table.roll(1, 1, 1)
    assert table.refusal(1, "move C2") is Refusal.SQUARE_TAKEN


def test_removing_a_captain_who_never_picked_ends_the_first_shift():
    table = setting_up("Ash", "Gum", "Elm", overlap=True, shift=1)
    for seat, planet in enumerate(("Ash", "Gum")):
        table.play(seat, f"launch {planet}")
        table.idle(seat=seat)
    table.rule("remove 2")
    assert (sorted(GAME.due(table.state)), GAME.round(table.state)) == ([0, 1], 2)


def test_a_deal_waits_until_both_captains_have_launched():
    table = Table(overlap=True, deals=True).lay(1, square=None)
    table.state.turns[1].step = Step.SETUP
    for seat in (0, 1):
        offer = write(Propose(1 - seat, -100, permits=(0,)))
        assert table.refusal(seat, offer) is DealRefusal.TOO_EARLY


def test_the_first_tender_and_calls_count_from_the_dealt_planets():
    pack = TITLES["star-truck"].packs.load()
    state, _ = GAME.setup(pack, Options(overlap=True, contracts=True), 4, 4, Dice(b"first"))
    tender, homes = state.extras.tender, [captain.home for captain in state.captains]
    assert list(tender.costs) == [100 * pack.board.distance(home, tender.to) for home in homes]
    assert [opening.square for opening in state.opening] == homes


def test_a_game_of_version_3_still_waits_for_every_pick():
    table = Table(pack=PACK)
    table.state, _ = GAME.setup(PACK, Options(overlap=True), 2, 3, table.dice)
    table.play(0, table.legal(0)[0])
    assert (GAME.due(table.state), GAME.round(table.state)) == ([1], 0)

"""What the screens say of a game in shifts."""

import pytest

from engine.game import IllegalAction, Transfer
from engine.star_truck import events as e
from engine.star_truck.orders.instructions import Orders
from engine.star_truck.state import Ending, Options
from render.screen import BoardStyle
from tests.engine.star_truck.table import CARDS, GAME, PACK, Table
from tests.render.star_truck.scenes import NAMES, PRESENTER, panel, sight_of
from tests.support.limits import suggested, words_of


def refusal(table, seat, move):
    with pytest.raises(IllegalAction) as caught:
        table.play(seat, move)
    return PRESENTER.refusal(table.view(seat), caught.value)


@pytest.mark.parametrize(
    ("options", "public", "own"),
    [
        ({}, "Rounds 5 to 8 of 20", "Round 6 of 20, turn 2 of your 4"),
        ({"rounds": 7}, "Rounds 5 to 7 of 7", "Round 6 of 7, turn 2 of your 3"),
        (
            {"wealth": 9000},
            "Rounds 5 to 8 · playing to 9,000",
            "Round 6, turn 2 of your 4 · playing to 9,000",
        ),
    ],
)
def test_progress_gives_the_shift_in_public_and_a_captains_own_turn(options, public, own):
    table = Table(overlap=True, **options)
    table.skip_to(5)
    table.idle(seat=0)
    assert [PRESENTER.progress(table.view(seat)) for seat in (None, 0)] == [public, own]


@pytest.mark.parametrize(
    ("options", "summons", "setting"),
    [
        ({}, "it's your turn", "round the table"),
        ({"overlap": True, "shift": 3}, "play your shift of 3 turns when you like", "3 turns at a"),
        ({"overlap": True, "shift": 1}, "play your turn when you like", "each turn when they like"),
    ],
)
def test_the_lobby_and_the_ping_say_how_play_goes(options, summons, setting):
    assert PRESENTER.summons(Table(**options).view(None)) == summons
    assert setting in "\n".join(PRESENTER.settings(PACK, Options(**options)))


def test_a_captain_who_is_done_is_told_so_and_the_board_names_who_is_not():
    table = Table(3, overlap=True).lay(2, credits=2500)
    table.idle(4, seat=1)
    assert "You have played this shift" in panel(table, 1).text
    assert not suggested(panel(table, 1))
    assert "played all your turns of this shift" in refusal(table, 1, "draw")
    board = PRESENTER.board(table.view(None), NAMES, BoardStyle.TEXT, True)
    assert board.text.splitlines()[-4:] == [
        "`3` Cy **2,750** · A6",
        "`1` Ann **2,250** · A1",
        "`2` Bob **2,250** · F6",
        "-# Still to finish this shift: Ann and Cy",
    ]


def test_a_spoiled_move_is_refused_with_its_cause():
    table = Table(overlap=True).lay(1, at="C3")
    table.roll(0, 1, 2)
    table.fly("B1", 1, 2, seat=1)
    assert refusal(table, 0, "move B1").startswith("Another truck is at B1")
    assert refusal(table, 0, "move D1").startswith("Another truck is in the way to D1")


def test_orders_that_wait_or_go_elsewhere_say_so_on_the_panel():
    view = Table(overlap=True).lay(0, just_delivered=True).view(0)
    _, waiting, stopped = GAME.follow(view, Orders(deliver=True))
    assert "waiting after a delivery" in PRESENTER.narrate(PACK, stopped, NAMES)
    for orders, said in ((waiting, "Waiting after a delivery"), (Orders("Hazel"), "is taken")):
        assert said in words_of(PRESENTER.panel(sight_of(view, orders=orders), ""))


def test_the_story_of_a_shift_gives_up_its_best_tale_to_make_room_for_the_tables_news():
    mail, gold = (PACK.cards[CARDS[name]] for name in ("Mail", "Gold"))
    events = [
        e.Drew(0, CARDS["Ticket"]), e.PaidBill(0, 300), e.Loaded(0), e.Moved(1, 8, 3),
        Transfer(None, 1, 1000, "delivery fee"), Transfer(1, None, 300, "dock charge"),
        e.Delivered(1, mail), e.Delivered(1, gold), e.Drew(1, CARDS["Lotto"]), e.Gained(1, 40),
        Transfer(None, 1, 40, "lottery"),
        e.Stayed(2, 30), e.Removed(3), e.EndNears(Ending.WEALTH, 1, in_shifts=True),
    ]  # fmt: skip
    assert PRESENTER.digest(PACK, events, NAMES) == [
        "**Bob** earned **740**.",
        "Di is out of the game.",
        "**The wealth limit has been reached: this is the last shift.**",
    ]

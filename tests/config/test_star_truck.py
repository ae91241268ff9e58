import json
import re
from pathlib import Path
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import TITLES
from config import star_truck
from engine.game import Habit
from engine.match import Match, Setup, Via
from engine.star_truck.game import StarTruck
from engine.star_truck.state import Options
from render.escaping import Names, plain
from render.fitting import length
from render.order_styles import ALL_ORDERS_PAGE
from render.presenter import COMMAND_ROOM, ORDERS_PAGE, Sight
from render.screen import BoardStyle, Screen
from tests.config.tiny import FILLER, TINY, edited, load, refusal
from tests.every_game.playing import play_out
from tests.support.limits import assert_fits_discord, assert_fits_its_share


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ('"D4"', '"E9"', "Line 12, planets #4, square", "from A1 to D4, and the nearest is D4"),
        ('"D4"', '"C0"', "Line 12, planets #4, square", "the nearest is C1"),
        ('"D4"', '"4D"', "Line 12, planets #4, square", "not a column letter and a row number"),
        ('"D4"', '"D-4"', "Line 12, planets #4, square", "not a column letter and a row number"),
        ('"D4"', '"a1"', "Line 12, planets #4, square", '"Café" is already on A1'),
        ('"D4"', '"D2"', "Line 12, planets #4, square", 'next to "Brine" on D1'),
        ('"D4"', '"B2"', "Line 8, planets", 'bottom right sector, "South", has no planet'),
        ('"Cog"', '"cafe"', "Line 11, planets #3, name", 'already a planet called "Café"'),
        ('"Cog"', '"b 2"', "Line 11, planets #3, name", "the name of a square"),
        ('"Cog"', '"🚀"', "Line 11, planets #3, name", "needs a letter or a digit"),
        ('"Cog"', '"\u3164"', "Line 11, planets #3, name", "needs a letter or a digit"),
        ('"Cog"', f'''"O{"'" * 13}"''', "Line 11, planets #3, name", "too long for a button"),
        ('"East"', f'''"E{"'" * 10}"''', "Line 6, sectors #2", "too long for a button"),
        ('["Crème"]', '["WEST"]', "Line 7, cargo_permits #1", 'already a permit called "West"'),
        ('"Cog"', f'"C{"*" * 12}"', "Line 11, planets #3, name", "too long for the board"),
        ('"Tiny"', '"--"', "Line 2, name", "needs a letter or a digit"),
        ('"Socks"', '"***"', "Line 29, work_orders #1, cargo", "needs a letter or a digit"),
        ('"Raffle"', '"?"', "Line 21, events #2, title", "needs a letter or a digit"),
        ("most_seats = 2", "most_seats = 5", "Line 5, most_seats", "there are only 4"),
        ("most_seats = 2", "most_seats = 3", "Line 5, most_seats", "could run dry"),
        ('to = "Brine"', 'to = "Brian"', "Line 30, work_orders #1, to", 'nearest is "Brine"'),
        ("dock = 20", "dock = 300", "Line 36, work_orders #2, fee", "dock charge of 300"),
        ('", "Crème"]', '", "Cream"]', "Line 38, work_orders #2, permits #2", 'is "Crème"'),
        ('", "Crème"]', '", "north"]', "Line 38, work_orders #2, permits #2", "listed twice"),
        ('unless = "North"', 'unless = "Nort"', "Line 26, events #2, unless", 'is "North"'),
        ("0, 0, 0, ", "", "Line 25, events #2, prizes", "needs 6 prizes"),
        ('"Meeting"', '"Meeting"\ncredits = 5', "Line 18, events #1, credits", "a union card"),
        ('"Meeting"', '"Meeting"\nunless = "East"', "Line 18, events #1, unless", "a union card"),
        ("fee = 100", "fee = 100\ndock = 1", "Line 28, work_orders", "a ruined captain"),
        ("fee = 100", 'fee = 100\nseal = "union"', "Line 28, work_orders", "a ruined captain"),
        ("fee = 100", 'fee = 9\npermits = ["East"]', "Line 28, work_orders", "a ruined captain"),
    ],
    ids=lambda value: value[:24],
)
def test_an_unplayable_pack_is_refused(old, new, place, cause):
    message = refusal(edited(old, new))
    assert message.startswith(f"{place}: ")
    assert cause in message


ASKS = '\n[[events]]\nkind = "fine"\ntitle = "Ask"\nchoices = [{{ label = "Yes"{} }}{}]\n{}'
NO = ', { label = "No" }'
PERK = '\n[[perks]]\npermit = "East"\n'


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (edited("dock = 20", "rush = 2"), "rush: a rush job needs both"),
        (edited("dock = 20", "late = 200"), "late: a rush job needs both"),
        (edited("dock = 20", "rush = 1\nlate = 5\nfine = 5"), "both a rush job and contraband"),
        (edited("dock = 20", "bays = 7"), "from 1 to 6"),
        (edited("fee = 100", "fee = 100\nfine = 5"), "a ruined captain"),
        (TINY + ASKS.format("", "", ""), "two or three choices"),
        (TINY + ASKS.format("", NO, "credits = 5"), "has its effects in them"),
        (TINY + ASKS.format("", ', { label = "YES" }', ""), "already a choice"),
        (TINY + ASKS.format(", prizes = [1]", NO, ""), "needs 6 prizes"),
        (TINY + ASKS.format(', good_deed = "a", bad_deed = "b"', NO, ""), "both a good deed"),
        (
            TINY
            + ASKS.format(", spoils_cargo = true", NO.replace(" }", ", spoils_cargo = true }"), ""),
            "an empty hold",
        ),
        (TINY + PERK, "a perk must do something"),
        (TINY + (PERK + "bonus = 5\n") * 2, "already has a perk"),
        (TINY + PERK.replace("East", "Eats") + "bonus = 5", 'the nearest is "East"'),
        *(
            (edited('"A1"', f'"A1", emoji = "{e}"'), "one simple emoji")
            for e in ("x", "🌍🌍", "木")
        ),
        (edited('"A1"', '"A1", emoji = "🚀"'), "for something else"),
        (TINY.replace('1" }', '1", emoji = "🌍" }'), "already has that emoji"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_faulty_special_card_perk_or_emoji_is_refused(source, cause):
    assert cause in refusal(source)


def test_the_classic_map_and_deck_are_stored_as_the_first_release_stored_them():
    golden = Path(__file__).parents[1] / "every_game" / "golden" / "star-truck-rounds.json"
    stored = json.loads(golden.read_bytes())["pack"]
    classic = json.loads(msgspec.json.encode(star_truck.FORMAT.load("classic")))
    for key in ("name", "sectors", "cargo_permits", "planets", "work_orders", "events"):
        assert classic[key] == stored[key]
    assert "perks" not in classic


def test_union_cards_do_not_keep_a_deck_from_running_dry():
    assert "take 12 cards, and it has 12 besides the union's" in refusal(TINY.removesuffix(FILLER))


def test_extra_holds_count_toward_running_dry():
    rack = '[upgrades]\nslots = 1\nfittings = [{ name = "Rack", price = 80, holds = 1 }]\n'
    assert "2 full holds take 14 cards" in refusal(TINY + rack)


def test_the_expansions_are_checked_too():
    stakes = "[investments]\nprice = 100\nworth = 200\ndividend = 100\nmost = 3\n"
    assert "investments, worth: " in refusal(TINY + stakes)


def test_planets_at_the_two_ends_of_a_row_break_are_not_side_by_side():
    assert load(edited('"A1"', '"A2"')).planets[0].square == "A2"


def test_names_are_measured_against_the_room_that_buttons_have():
    assert star_truck.COMMAND_ROOM == COMMAND_ROOM


@given(st.text("a1 \\*_~|`[]@<>:.#+-()\U00020000"))
@settings(derandomize=True, max_examples=100, deadline=None)
def test_escaping_never_makes_a_name_longer_than_the_check_allows_for(name):
    name = " ".join(name.split())
    assert length(plain(name)) <= len(name) + len(star_truck.TAKES_TWO.findall(name))


def odd_pack(whim):
    """Return a pack near the limits: cramped, with wild sums and as few cards as will pass."""
    width, height = whim.choice([4, 4, 6, 12]), whim.choice([4, 4, 12])
    corners = [(0, 0), (width - 2, 0), (1, height - 1), (width - 1, height - 1)]
    spare = [(c, r) for c in range(width) for r in range(height) if (c + r) % 2 == 0]
    squares = list(dict.fromkeys(corners + whim.sample(spare, whim.choice([0, 8]))))
    planets = [f"World's {n}" for n in range(len(squares))]
    sectors, cargo_permits = ["N, W", 'N "E"', "S\\W", "Süd"], list("abcdef")[: whim.randint(0, 6)]
    permits, seats = sectors + cargo_permits, whim.randint(2, min(8, len(squares)))

    def amount():
        return whim.choice([-9999, -300, 0, 0, 1, 9999])

    def job():
        dock = whim.choice([0, 0, 300, 9998])
        return {
            "cargo": "Ore",
            "to": whim.choice(planets[: whim.choice([1, 16])]),
            "fee": whim.choice([dock + 1, 9999]),
            "dock": dock,
            "permits": whim.sample(permits, whim.choice([0, 0, 1, 3])),
            "seal": whim.choice(["none", "none", "union", "denied"]),
        }

    def event():
        if whim.random() < 0.3:
            return {"kind": "union", "title": "Dues"}
        sums = {key: amount() for key in ("credits", "per_cargo", "from_each_rival")}
        flags = {key: whim.random() < 0.3 for key in ("grounds", "spoils_cargo")}
        return {"kind": "incident", "title": "Oops", **sums, **flags}

    def inline(tables):
        rows = (", ".join(f"{k} = {json.dumps(v)}" for k, v in table.items()) for table in tables)
        return "[" + ", ".join(f"{{{row}}}" for row in rows) + "]"

    places = [
        {"name": name, "square": f"{chr(65 + column)}{row + 1}"}
        for name, (column, row) in zip(planets, squares, strict=True)
    ]
    jobs = [{"cargo": "Ore", "to": planets[0], "fee": 1}, *(job() for _ in range(6 * seats))]
    return f"""
        game = "star-truck"
        name = "Odd"
        width = {width}
        height = {height}
        most_seats = {seats}
        sectors = {json.dumps(sectors)}
        cargo_permits = {json.dumps(cargo_permits)}
        planets = {inline(places)}
        work_orders = {inline(jobs)}
        events = {inline(event() for _ in range(whim.choice([0, 3, 40])))}
    """


@pytest.mark.parametrize("seed", range(30))
def test_a_pack_that_passes_is_played_to_the_end_by_every_captain(seed):
    whim, game = Random(seed), StarTruck()
    pack = load(odd_pack(whim))
    names = sorted(game.captains)
    captains = [names[(seed + seat) % len(names)] for seat in range(pack.most_seats)]
    habits = [whim.choice(list(Habit)) for _ in captains]
    options = Options(rounds=15, union=whim.random() < 0.5, dock_limit=whim.choice([None, 1]))
    playout = play_out(game, pack, options, captains, str(seed), habits)
    assert playout.outcome.ending == "rounds"


def wordiest_pack(letter):
    """Return the standard pack with every name and text as long as it may be."""
    source = star_truck.FORMAT.source().replace("cargo_permits = [", 'cargo_permits = ["X", "Y", ')
    pack = load(source)
    for n, name in enumerate([*pack.permits, *pack.square_of]):
        source = source.replace(f'"{name}"', f'"{chr(97 + n) * 16}{letter * 4}"')
    for keys, most in (("cargo|title", 32), ("flavour", 100)):
        source = re.sub(f'(?m)^({keys}) = ".*"', rf'\1 = "{"a":{letter}<{most}}"', source)
    return load(source)


@pytest.mark.parametrize("letter", ["w", "*", "\U00020000"], ids=["plain", "markdown", "wide"])
def test_the_wordiest_pack_that_passes_fits_discord(letter):
    title, pack = TITLES["star-truck"], wordiest_pack(letter)
    game, presenter, names = title.game, title.presenter, Names(["N" * 32] * 8)
    for page in presenter.rules(pack):
        assert_fits_discord(Screen(notes=[page]))
    match, _ = Match.begin(game, pack, Setup(game.name, 1, 8, {"rounds": 6}, "00", ()))
    for seat, captain in enumerate(match.state.captains):
        captain.permits = pack.permits[seat % 5 :][:6]
        captain.cargo = tuple(range(seat * 6, seat * 6 + 6 - seat % 2))
    while match.due:
        seat = match.due[0]
        view, style = match.view(seat), list(BoardStyle)[match.length % len(BoardStyle)]
        move = game.stand_in(view)
        sight = Sight(view, game.orders_type(), names, style, move)
        assert_fits_its_share(presenter.board(match.view(None), names, style))
        assert_fits_its_share(presenter.hand(view))
        assert_fits_its_share(presenter.panel(sight, ""))
        assert_fits_its_share(presenter.panel(sight, ORDERS_PAGE))
        assert_fits_its_share(presenter.panel(sight, ALL_ORDERS_PAGE))
        match.play(seat, move, Via.PLAYER)

"""Panels and posts stay short over whole games, and say what each choice is worth."""

import math
import re
from random import Random
from statistics import median

import pytest

from config.star_truck import FORMAT
from engine.dice import Dice
from engine.game import Transfer
from engine.star_truck.actions import Accept
from engine.star_truck.events import Gained, Joined, PaidBill
from engine.star_truck.state import MEMBERSHIP_FEE, Options
from render.screen import BoardStyle, Menu, Screen
from render.star_truck.words import planet_emoji
from render.wording import lines
from tests.engine.star_truck.table import GAME, SPECIAL_PACK, Table
from tests.render.star_truck.scenes import NAMES, PRESENTER, panel, sight_of
from tests.render.star_truck.test_screens import NAMES as LONG_NAMES
from tests.support.limits import EMOJI, assert_fits_its_share, controls, suggested, words_of

PACK = FORMAT.load()


def words(screen):
    """Count words and figures, on labels too, but not the map's."""
    labels = [
        r.prompt if isinstance(r, Menu) else " ".join(b.label for b in r) for r in screen.rows
    ]
    prose = [line for line in words_of(screen).splitlines() if len(EMOJI.findall(line)) < 12]
    return sum(bool(re.search(r"\w", word)) for word in " ".join(prose + labels).split())


def most(values):
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def whole_game(options, seats, seed, names=NAMES, style=BoardStyle.EMOJI):
    """Play by the suggested move, and return each panel under its recap, and each post."""
    dice, whim = Dice(bytes([seed])), Random(seed)
    state, events = GAME.setup(PACK, options, seats, GAME.rules_version, dice)
    panels, posts, read, posted = [], [], [0] * seats, 0
    while due := GAME.due(state):
        seat, shift = whim.choice(due), GAME.turn(state)
        while seat in GAME.due(state) and GAME.turn(state) == shift:
            sight = sight_of(GAME.view(PACK, state, seat), names, style)
            screen = PRESENTER.panel(sight, "")
            assert_fits_its_share(screen)
            assert len(suggested(screen)) == 1
            unread = [event for event in events[read[seat] :] if event.audience in (None, seat)]
            screen.text = lines(*PRESENTER.recap(PACK, unread, names, seat), screen.text)
            panels.append(screen)
            read[seat] = len(events)
            events += GAME.apply(PACK, state, seat, sight.suggested, dice)
        if GAME.turn(state) != shift:
            board = PRESENTER.board(GAME.view(PACK, state, None), names, style, brief=True)
            assert_fits_its_share(board)
            news = [event for event in events[posted:] if event.audience is None]
            posts.append(
                Screen(lines(*PRESENTER.digest(PACK, news, names), board.text), board.notes)
            )
            posted = len(events)
    return panels, posts


@pytest.mark.parametrize("seed", range(3))
def test_a_default_game_keeps_to_its_share_of_words_and_controls(seed):
    panels, posts = whole_game(Options(overlap=True), 4, seed)
    counts = [words(screen) for screen in panels]
    assert median(counts) <= 36
    assert most(counts) <= 80
    assert max(sum(1 if isinstance(r, Menu) else len(r) for r in p.rows) for p in panels) <= 6
    assert max(map(words, posts)) <= 70


@pytest.mark.parametrize("style", BoardStyle)
def test_eight_seats_with_every_option_stay_within_discords_limits(style):
    flags = dict.fromkeys(PRESENTER.presets[-1].options, True)
    options = Options(rounds=8, overlap=True, dock_limit=2, **flags)
    panels, posts = whole_game(options, 8, 1, LONG_NAMES, style)
    assert max(len(EMOJI.findall(words_of(screen))) for screen in panels + posts) <= 190


def test_a_plain_turn_is_three_presses_and_leads_into_the_next():
    table = Table(overlap=True).lay(0, cargo=["Mail"], credits=100)
    table.draw("Duchess")
    table.play(0, suggested(panel(table, 0))[0].command, 1, 2)
    assert [c.label for c in controls(panel(table, 0))] == ["Deliver at Birch · +100", "Elsewhere…"]
    table.play(0, "move C2")
    assert [c.label for c in controls(panel(table, 0))] == [
        "Draw a Job card",
        "Permits…",
        "Step by step…",
    ]


def test_the_map_shows_a_docked_truck_on_its_planet_and_points_out_only_your_destinations():
    table = Table().lay(0, cargo=["Mail"])
    table.roll(0, 1, 2)
    own, public = panel(table, 0).text, PRESENTER.board(table.view(None), NAMES, BoardStyle.EMOJI)
    assert "\n🚒▪️▪️🔹🏢🔹 1\n▪️👉🏦🔹🔹🔹 2\n" in own
    assert "\n🚒▪️▪️🔹🏢🔹 1\n▪️▪️🏦🔹🔹🔹 2\n" in public.text


@pytest.mark.parametrize("name", FORMAT.built_in)
def test_every_planet_has_an_emoji_of_its_own(name):
    pack = FORMAT.load(name)
    assert len(set(planet_emoji(pack).values())) == len(pack.planets)


@pytest.mark.parametrize("style", [BoardStyle.TEXT, BoardStyle.PROSE])
@pytest.mark.parametrize(
    ("card", "said"),
    [
        ("Pizza", "deliver it this turn, or pay 400.\nYour chance: **50%**."),
        ("Whale", "You would leave behind Mail, worth **100**."),
        ("Gum", "1 chance in 3 that you lose it and pay 300."),
        ("Distress", "**Help:** +50, no flight this turn · good deed\n**Loot:** +400 · bad deed"),
        ("Appeal", "**Give:** +200, lose Mail (100)"),
    ],
)
def test_a_card_says_what_it_gains_and_risks_even_without_emoji(card, said, style):
    table = Table(pack=SPECIAL_PACK).lay(0, cargo=["Mail"])
    table.draw(card)
    text = PRESENTER.panel(sight_of(table.view(0), style=style), "").text
    assert said in text
    assert not EMOJI.search(text)


def test_a_destination_that_a_rival_blocks_says_so_on_the_card_and_in_the_hold():
    table = Table().lay(1, at="C2")
    table.draw("Mail")
    assert "A rival is docked there." in panel(table, 0).text
    table.play(0, "accept")
    assert panel(table, 0).text.endswith("100 · a rival is there")
    assert "rival" not in PRESENTER.hand(table.view(0)).text, "or their moves would send DMs"


def test_a_late_job_is_on_the_button_beforehand_and_in_the_recap_afterwards():
    table = Table(pack=SPECIAL_PACK)
    table.draw("Pizza")
    table.play(0, "accept")
    assert controls(panel(table, 0))[-1].label == "Stay for a card · \N{MINUS SIGN}400 late"
    events = table.play(0, "stay")
    assert PRESENTER.recap(table.pack, events, NAMES, 0) == [
        "You stayed at Ash (A1).",
        "**Too late** with Pizza. You paid **400**.",
    ]
    assert PRESENTER.recap(table.pack, events, NAMES, 1) == ["Ann was too late with Pizza."]


def test_a_recap_tells_what_a_rivals_card_took_or_gave():
    taken = [Transfer(0, 2, 40, "encounter"), Transfer(1, 2, 15, "encounter"), Gained(2, 55, True)]
    given = [Transfer(2, 0, 30, "encounter"), PaidBill(2, 30, to_rivals=True)]
    told = [PRESENTER.recap(PACK, taken + given, NAMES, seat) for seat in range(3)]
    assert told[0] == ["**Cy** earned **55**.", "You paid Cy **40**.", "Cy paid you **30**."]
    assert told[1] == ["**Cy** earned **55**.", "You paid Cy **15**."]
    assert told[2] == ["You got **55**. You paid **30**.", "Meanwhile: **Ann** earned **30**."]


def test_a_recap_gives_the_cost_of_joining_the_union():
    assert PRESENTER.recap(PACK, [Joined(0)], NAMES, 0) == [
        f"You joined the union for **{MEMBERSHIP_FEE}**."
    ]


@pytest.mark.parametrize(
    ("held", "card", "label"),
    [
        ([], "Pizza", "Accept and roll · \N{MINUS SIGN}400 if late"),
        ([], "Gum", "Accept and roll · \N{MINUS SIGN}300 if caught"),
        (["Mail", "Gold"], "Whale", "Accept and roll · dumps 700"),
        (["Mail"], "Appeal", "Give · dumps 100"),
        (["Mail"], "Appeal", "Refuse · \N{MINUS SIGN}10"),
        ([], "Distress", "Help · no flight"),
    ],
)
def test_an_answer_to_a_card_has_its_cost_on_its_button(held, card, label):
    table = Table(pack=SPECIAL_PACK).lay(0, cargo=held)
    table.draw(card)
    assert label in [control.label for control in controls(panel(table, 0))]


def test_a_card_that_grounds_a_rush_job_gives_the_penalty_that_is_then_paid():
    table = Table(pack=SPECIAL_PACK).lay(0, cargo=["Cake"])
    table.state.clocks[table.cards["Cake"]] = 1
    table.draw("Distress")
    assert "Help · \N{MINUS SIGN}300 late" in [c.label for c in controls(panel(table, 0))]
    table.play(0, "choose 1")
    assert table.ledger()[-1] == (0, None, 300)


def test_every_way_to_land_with_contraband_gives_the_search():
    table = Table(pack=SPECIAL_PACK).lay(0, cargo=["Gum"])
    table.roll(0, 1, 2)
    for page in ("", "elsewhere", "squares"):
        (landing,) = (c for c in controls(panel(table, 0, page)) if c.command == "move C2")
        assert "33% search, \N{MINUS SIGN}300" in landing.label + getattr(landing, "detail", "")


@pytest.mark.parametrize(
    ("card", "said"), [("Whale", "That throws out Mail and Gold, worth 700."), ("Piano", "")]
)
def test_a_bulky_load_asks_before_it_throws_cargo_out(card, said):
    table = Table(pack=SPECIAL_PACK).lay(0, cargo=["Mail", "Gold"])
    table.draw(card)
    assert PRESENTER.warning(table.view(0), Accept()) == said


def test_a_rush_job_that_a_card_takes_costs_no_penalty_as_the_rules_say():
    table = Table(pack=SPECIAL_PACK).lay(0, cargo=["Cake"])
    table.state.clocks[table.cards["Cake"]] = 1
    table.draw("Mice")
    table.play(0, "stay")
    assert (table.hold(0), table[0].credits) == ([], 2000)
    assert any("to a card, there is no penalty" in n.text for n in PRESENTER.rules(SPECIAL_PACK))


@pytest.mark.parametrize(
    ("credits", "said"),
    [(2500, "2nd, 500 behind Bob"), (2000, "joint first"), (1, "you lead by 1,999")],
)
def test_the_panel_says_where_you_are_where_your_cargo_goes_and_who_leads(credits, said):
    table = Table().lay(0, cargo=["Mail"]).lay(1, credits=credits)
    assert panel(table, 0).text.replace("\N{NO-BREAK SPACE}", " ").splitlines()[-2:] == [
        f"🚒 🌍 A1 · **2,000** credits · {said}",
        "Mail for 🏦 Birch (C2), 100",
    ]


@pytest.mark.parametrize(
    ("style", "row", "key"),
    [
        (BoardStyle.EMOJI, "▪️❌💀❌🔹🏰 3", "🚕 is on the raider's square"),
        (BoardStyle.TEXT, " 3 . ~ X2~ . O", "(C3)"),
    ],
)
def test_a_rivals_truck_never_hides_your_raider(style, row, key):
    table = Table(pirates=True, overlap=True).lay(1, at="C3")
    table.haunt("C3")
    table.roll(0, 1, 2)
    text = PRESENTER.panel(sight_of(table.view(0), style=style), "").text
    assert row.replace("🏰", planet_emoji(table.pack)["Fir"]) in text.splitlines()
    assert key in text


def test_buttons_say_when_the_hold_is_full_and_when_no_card_can_follow():
    full = ["Mail", "Socks", "Crate 2", "Crate 3", "Crate 4", "Crate 5"]
    labels = [c.label for c in controls(panel(Table().lay(0, cargo=full), 0))]
    assert "Draw a Job card · hold full" in labels
    table = Table(rounds=1)
    table.draw("Duchess")
    assert suggested(panel(table, 0))[0].label == "Finish here"


def test_the_standings_say_that_they_count_permits():
    board = PRESENTER.board(Table().view(None), NAMES, BoardStyle.EMOJI, brief=True)
    assert "Wealth, permits included" in board.text


def test_the_guide_explains_permits_once():
    table = Table()
    assert "permits" in PRESENTER.guide(table.view(0))
    table.play(0, "buy Cold")
    assert not PRESENTER.guide(table.view(0))


def test_a_hint_compares_itself_with_the_highlighted_move_only_when_they_differ():
    for card, differs in (("Pizza", True), ("Mail", False)):
        table = Table(pack=SPECIAL_PACK)
        table.draw(card)
        assert ("highlighted" in PRESENTER.hint(table.view(0))[2]) == differs


def test_the_end_explains_each_score_and_gives_the_records_and_the_moments():
    table = Table(3, SPECIAL_PACK, rounds=1).lay(1, at="C3", cargo=["Gum"])
    events = table.draw("Distress") + table.play(0, "choose 1")
    table.dice.below = lambda limit: 1
    events += table.fly("C2", 1, 2) + table.draw("Distress") + table.play(2, "choose 2")
    events += table.idle()
    view = table.view(None)
    assert PRESENTER.ending(view, NAMES) == "The 1 round was played."
    assert PRESENTER.scores(view)[1] == "**2,950**\n-# 2,700 credits + 250 in permits"
    assert PRESENTER.conduct(view) == [
        "Thanked for a rescue.",
        "Smuggled 1 cargo.",
        "Blamed for a looting.",
    ]
    assert PRESENTER.moments(table.pack, events, NAMES) == [
        "**Bob** took Gum to 🏦\N{NO-BREAK SPACE}Birch for **700**.",
        "Distress brought Cy 400.",
        "Cy is blamed for a looting.",
    ]


def test_every_preset_and_flag_has_a_name_and_can_be_played():
    for preset in PRESENTER.presets:
        GAME.setup(PACK, Options(**preset.options), 2, GAME.rules_version, Dice(b""))
        assert len(preset.label()) < len(preset.detail())
    flags = [option.name for option in PRESENTER.options if option.kind.name == "FLAG"]
    assert len({PRESENTER.option_label(flag) for flag in flags}) == len(flags)

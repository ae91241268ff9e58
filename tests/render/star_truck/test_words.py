"""What the screens say, from literal positions."""

from collections import Counter

import pytest

from engine.dice import Dice
from engine.game import IllegalAction
from engine.notation import write
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Obstacle
from engine.star_truck.expansions.deals.actions import DealRefusal
from engine.star_truck.expansions.investments.rules import StakeRefusal
from engine.star_truck.expansions.pirates.rules import RaidRefusal
from engine.star_truck.expansions.upgrades.rules import UpgradeRefusal
from engine.star_truck.orders.instructions import OrderStopped, Snag
from engine.star_truck.state import Options, Step
from render.screen import BoardStyle
from render.star_truck.narration import LOSSES, UNTAKEN
from render.star_truck.words import unlocks
from render.verbs import Refused
from tests.engine.star_truck.expansions.test_contests import tendering
from tests.engine.star_truck.table import CARDS, COMBINATIONS, FULL_PACK, GAME, PACK, TABLES, Table
from tests.render.star_truck.scenes import NAMES, PRESENTER, VERBS, panel, press
from tests.support.limits import controls, suggested, words_of

GOLD = CARDS["Gold"]
ALL = COMBINATIONS[-1]


def everything():
    table = (
        Table(**ALL).lay(0, cargo=["Mail", "Socks"]).lay(1, cargo=["Gold"], permits=("NW", "SE"))
    )
    table.haunt("C3")
    table.play(1, f"propose 0 -400 {GOLD} '' '' '' '' 0")
    return table


def told(table, seat=None):
    heard = (event for event in table.events if event.audience in (None, seat))
    return " ".join(filter(None, (PRESENTER.narrate(table.pack, e, NAMES) for e in heard)))


TYPED = [
    ("marker", {"truck": "ROCKET"}, "marker rocket"),
    ("launch", {"planet": "c 2"}, "launch Birch"),
    ("buy", {"permit": "cold"}, "buy Cold"),
    ("sell", {"permit": "nw"}, "sell NW"),
    ("abandon", {"cargo": "mail"}, "abandon 0"),
    *((name, {}, name) for name in ("draw", "accept", "reject", "roll", "stay", "forfeit")),
    ("union", {"join": True}, "union true"),
    ("choose", {"answer": "1"}, "choose 1"),
    ("call", {"player": 1}, "call 1"),
    ("contract bid", {"fee": "1,450"}, "bid 2 1450"),
    ("contract vote", {"decree": "audit"}, "vote 3 2"),
    ("orders special-jobs", {"kind": "rush", "answer": "no"}, "answer-jobs rush no"),
    ("orders cards", {"answer": "kind"}, "answer-cards kind"),
    ("dues", {"pay": False}, "dues false"),
    ("move", {"square": " C 4"}, "move C4"),
    ("head", {"planet": "haz"}, "head Hazel"),
    ("orders deliver", {}, "deliver"),
    ("orders cancel-course", {}, "cancel-course"),
    ("orders accept-jobs", {"least_fee": 300, "sectors": "nw, se"}, "take-jobs 300 0,3"),
    ("orders ask-jobs", {}, "ask-jobs"),
    ("orders permit", {"permit": "live"}, "want-permit Live true"),
    ("orders union", {"answer": "no"}, "join-union no"),
    ("orders style", {"name": "hauler"}, "style hauler"),
    ("orders clear", {}, "clear-orders"),
    (
        "deal offer",
        {"player": 1, "pay": 5, "cargo": "mail, socks", "for_permit": "se", "for_cargo_to": "c2"},
        "propose 1 5 0,6 '' '' 3 1 0",
    ),
    ("deal buy", {"player": 1, "pay": 5, "for_cargo_to": "Birch"}, "propose 1 5 '' '' '' '' 1 0"),
    ("deal counter", {"offer": "#1", "pay": 250}, f"propose 1 250 '' '' {GOLD} '' '' 1"),
    ("deal accept", {"offer": "Offer 1"}, "accept-offer 1"),
    ("deal decline", {"offer": "1"}, "decline-offer 1"),
    ("deal withdraw", {"offer": "2"}, "withdraw-offer 2"),
    ("orders offers", {"answer": "yes"}, "answer-offers yes"),
    ("ship fit", {"fitting": "jets"}, "fit Jets"),
    ("ship nudge", {"way": "down"}, "nudge -1"),
    ("orders fitting", {"fitting": "rack", "wanted": False}, "want-fitting Rack false"),
    ("orders nudge", {"allowed": False}, "nudge-rolls false"),
    ("raid pay", {}, "pay-toll"),
    ("raid run", {}, "run"),
    ("raid fight", {}, "fight"),
    ("orders raids", {"answer": "best"}, "answer-raids best"),
    ("stake buy", {"planet": "gum"}, "invest Gum"),
    ("stake sell", {"planet": "d5"}, "divest Gum"),
    ("orders stake", {"planet": "elm"}, "want-stake Elm true"),
]


@pytest.mark.parametrize(("verb", "options", "action"), TYPED)
def test_verbs_forgive_how_things_are_typed(verb, options, action):
    table = tendering() if verb.startswith("contract") else everything()
    assert write(VERBS[verb].read(table.view(0), **options)) == action


def test_every_move_and_instruction_has_a_verb_with_a_tag_of_its_own():
    assert {verb for verb, _, _ in TYPED} == set(VERBS)
    tags = [*GAME.moves._kinds, *GAME.instructions._kinds]
    assert sorted(tags) == sorted({action.split()[0] for _, _, action in TYPED})


def test_the_command_fits_discord():
    heads = Counter(name.split()[0] for name in VERBS)
    assert max(len(heads), *heads.values()) <= 25
    parts = [*PRESENTER.verbs, *(param for verb in PRESENTER.verbs for param in verb.params)]
    assert all(len(part.description) <= 100 for part in [*parts, *PRESENTER.options])
    assert sum(len(part.name + part.description) for part in parts) < 7000
    assert [option.name for option in PRESENTER.options] == list(Options.__struct_fields__)


@pytest.mark.parametrize(
    ("verb", "options", "said"),
    [
        ("deal accept", {"offer": "the first"}, "not an offer's number"),
        ("deal counter", {"offer": "9"}, "Offer 9 is not open"),
        ("deal offer", {"player": 1, "pay": 5, "ask": 5}, "not both"),
        ("ship fit", {"fitting": "Jetz"}, "Did you mean Jets"),
    ],
)
def test_bad_options_are_explained(verb, options, said):
    with pytest.raises(Refused, match=said):
        VERBS[verb].read(everything().view(0), **options)


def test_the_verbs_of_an_expansion_that_is_off_say_so():
    with pytest.raises(Refused, match="plays without `upgrades`"):
        VERBS["ship fit"].read(Table().view(0), fitting="Jets")


@pytest.mark.parametrize(
    "refusal", [*Refusal, *DealRefusal, *UpgradeRefusal, *RaidRefusal, *StakeRefusal], ids=str
)
def test_every_refusal_is_a_sentence(refusal):
    names = "name permit planet fitting cargo expansion"
    numbers = "square price credits most fee length slots number items"
    facts = dict.fromkeys(names.split(), "@x") | dict.fromkeys(numbers.split(), 3)
    said = PRESENTER.refusal(everything().view(0), IllegalAction(refusal, **facts))
    assert said.endswith(".")
    assert "@x" not in said


def test_every_snag_and_obstacle_has_words():
    assert {*LOSSES, *UNTAKEN} == set(Obstacle)
    assert all(PRESENTER.narrate(PACK, OrderStopped(0, snag, "Ash"), NAMES) for snag in Snag)


def test_a_missing_table_is_explained_without_a_view():
    with pytest.raises(IllegalAction) as caught:
        GAME.setup(PACK, Options(pirates=True), 2, 1, Dice(b""))
    assert "no `[pirates]` table" in PRESENTER.refusal(None, caught.value)


def test_the_rules_have_a_page_marked_as_ours_for_each_table_in_the_pack():
    added = PRESENTER.rules(FULL_PACK)[len(PRESENTER.rules(PACK)) - 1 :]
    assert [page.title.lower() for page in added] == [*TABLES, "contracts"]  # which needs none
    assert all(page.text.startswith("**[ours]**") for page in added)


def test_an_offer_is_built_countered_and_accepted_with_controls_alone():
    table = Table(3, deals=True).lay(1, cargo=["Gold"]).lay(2, permits=("NW", "SE"))
    draft = press(table, 1, "Deals", "Cy", "Give Gold")
    assert "must give something" in draft.text
    assert not any(control.label == "Send the offer" for control in controls(draft))
    press(table, 1, "Deals", "Cy", "Give Gold", "Ask for the SE", "Ask for 200", "Send")
    assert told(table, 2) == (
        "**Offer 3 from Bob.** You get: Gold to Birch (pays 600). "
        "You give: the SE permit and 200 credits."
    )
    assert panel(table, 2).text.startswith("**Bob offers you a deal.**")
    press(table, 2, "Counter", "Leave out the SE", "Pay 500", "Send")
    press(table, 1, "Accept")
    assert told(table) == "Cy traded 500 credits to Bob for 1 cargo."
    assert (table.hold(2), table[2].permits) == (["Gold"], ("NW", "SE"))


@pytest.mark.parametrize(
    "page", ["offer:9", "propose:x", "propose:0:0::::::0", "propose:1:99999::::::0", "propose"]
)
def test_a_stale_or_senseless_deal_page_falls_back_to_the_list(page):
    assert panel(everything(), 0, page).text.startswith("**Deals**")


def test_a_draft_shows_no_cargo_that_the_seat_has_not_been_shown():
    table = Table(deals=True).lay(1, cargo=["Gold"])
    assert "Gold" not in words_of(panel(table, 0, f"propose:1:5:{GOLD}::{GOLD}:::0"))


def test_trading_away_a_permit_that_a_cargo_needs_is_warned_of():
    table = Table(deals=True).lay(0, cargo=["Ice"], permits=("NW", "Cold"))
    table.play(1, "propose 0 300 '' '' '' 4 '' 0")
    warning = PRESENTER.warning(table.view(0), GAME.moves.read("accept-offer 1"))
    assert warning == "Without Cold you would lose Ice at the dock, unpaid."


def test_fittings_and_stakes_are_bought_with_controls_and_shown_in_every_style():
    table = everything()
    press(table, 0, "Fittings", "Fit Rack", "Stakes", "Gum")
    assert "**Hold** 2/7" in PRESENTER.hand(table.view(0)).text
    for style in BoardStyle:
        shown = words_of(PRESENTER.board(table.view(None), NAMES, style))
        assert all(word in shown for word in ("Rack", "a stake in Gum", "Pete", "C3"))


def test_the_text_map_marks_the_raider_and_its_reach():
    assert PRESENTER.board(everything().view(None), NAMES, BoardStyle.TEXT).text.splitlines()[
        2:7
    ] == [
        " 1 O1. .|. O .",
        " 2 . . O|. . .",
        " 3 . ~ X|~ . O",
        "   -----+-----",
        " 4 . O ~|. . .",
    ]


def test_a_landing_says_that_it_brings_a_raid_and_the_raid_gives_its_odds():
    table = everything()
    table.turn.step = Step.HELM
    table.play(0, "roll", 1, 2)
    raid = press(table, 0, "Deliver at Birch · +100 (raid!)")
    assert "**Pay** 80, then dock." in raid.text
    assert "50% to win 150, or else lose Socks, which pays 120" in raid.text
    assert [control.label for control in suggested(raid)] == ["Fight (50%) · risks 120"]
    table.play(0, "fight", 1)
    assert "Ann fought Pete, and lost with a roll of 1. Ann lost Socks to the raider." in told(
        table
    )


def test_a_permit_says_how_many_jobs_it_unlocks_now_and_with_other_cards():
    assert unlocks(Table().view(0), "Cold") == "Opens 1 job."
    without = Table().lay(0, permits=()).view(0)
    assert unlocks(without, "Cold") == "Opens 0 jobs, and 1 more with another permit or the union."


def test_a_truck_that_runs_from_a_planet_is_not_said_to_have_docked():
    table = Table(pirates=True).lay(0, cargo=["Mail"])
    table.haunt("C3")
    table.events = table.fly("C2", 1, 2) + table.play(0, "run")
    assert (
        told(table) == "Ann rolled 3 and ended at Birch (C2). **Pete** stopped Ann. Ann ran to C1."
    )


def test_the_rules_claim_only_the_permits_names_and_allow_a_sale_for_a_dock_charge():
    pages = {page.title: page.text for page in PRESENTER.rules(PACK)}
    assert "only their names and perks are **[ours]**" in pages["Permits"]
    assert "you may sell permits to raise it" in pages["Moving and docking"]


def test_the_ledger_words_a_key_and_shows_one_that_it_does_not_know():
    assert [PRESENTER.ledger_reason(PACK, why) for why in ("subspace", "x")] == [
        "subspace call",
        "x",
    ]

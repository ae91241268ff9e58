"""What the expansions put on screen, from literal positions."""

import pytest

from engine.game import IllegalAction
from engine.star_truck.actions import Decree, Move
from engine.star_truck.expansions.contracts.decrees import Decreed, DecreeRefusal
from render.screen import BoardStyle
from tests.engine.star_truck.expansions.test_contracts import (
    AT,
    BOOM,
    EMBARGO,
    EXTRA,
    INSPECTION,
    WITH_CONTRACTS,
    launched,
    racing,
)
from tests.engine.star_truck.expansions.test_play import haunted, offered_gold, rolled
from tests.engine.star_truck.expansions.test_special_cargo import GOLD, sell, with_rush
from tests.engine.star_truck.table import PACK, Table
from tests.render.star_truck.scenes import NAMES, PRESENTER, VERBS, panel, sight_of
from tests.support.limits import controls, suggested, words_of

EVERY_PERMIT = PACK.permits[:6]


def told(table):
    return [said for e in table.events if (said := PRESENTER.narrate(table.pack, e, NAMES))]


def board(table, style=BoardStyle.EMOJI):
    return words_of(PRESENTER.board(table.view(None), NAMES, style, brief=True))


@pytest.mark.parametrize(
    ("decree", "label", "facts"),
    [
        (Decree(3, BOOM, 1, 0), "Boom in NE", ("round 3 to round 4", "NE pays 200 more")),
        (Decree(3, EMBARGO, 2, 0), "Embargo on SW", ("SW pays 150 less",)),
        (Decree(3, INSPECTION, 0, 0), "Inspect every hold", ("After round 4", "60")),
        (Decree(3, EXTRA, AT["F6"], AT["A1"]), "Contract for 900", ("round 3", "Hazel", "Ash")),
    ],
)
def test_a_decree_is_offered_and_announced_in_the_same_words(decree, label, facts):
    button, effect = PRESENTER.decree(racing().view(None), decree)
    assert button == label
    assert all(fact in effect for fact in facts)
    for by_dice in (False, True):
        bulletin = PRESENTER.narrate(WITH_CONTRACTS, Decreed(decree, 4, by_dice), NAMES)
        assert all(fact in bulletin for fact in facts)
        assert ("dice" in bulletin) == by_dice


@pytest.mark.parametrize("refusal", DecreeRefusal)
def test_a_stale_decree_is_refused_in_words(refusal):
    assert "decree" in PRESENTER.refusal(racing().view(None), IllegalAction(refusal))


@pytest.mark.parametrize("style", BoardStyle)
def test_the_board_shows_the_race_and_the_decrees(style):
    table = racing(decree=BOOM, carriers=(1,))
    table.state.extras.next_decree = Decree(3, INSPECTION, 0, 0)
    shown = board(table, style)
    for fact in (
        "**700** from",
        "carried by Bob",
        "by round 3",
        "NW pays 200 more",
        "After round 4",
    ):
        assert fact in shown


def test_a_pack_without_the_table_has_contracts_with_a_name():
    assert any(said.startswith("**New contract:** Sealed crates") for said in told(launched(PACK)))


def test_a_move_says_what_a_contract_and_a_decree_add_to_it():
    table = rolled(racing(decree=BOOM).lay(0, cargo=["Bricks"]), 3, 4)
    assert suggested(panel(table, 0))[0].label.endswith("Birch · +450")
    table = rolled(racing(carriers=(0,)), 3, 4)
    assert suggested(panel(table, 0))[0].label.endswith("Gum · +700 later")
    table.play(0, "move D5")
    assert "Ann completed a contract: Piano." in told(table)
    assert "Done: you get **700** after round 1" in words_of(panel(table, 0))
    table.idle()
    assert "Ann won **700** for a contract: Piano." in told(table)


def test_a_contract_gives_its_fee_and_odds_on_the_button_and_its_deadline_beside_a_card():
    table = racing()
    assert "A contract is a race" in panel(table, 0).text
    table.draw("Mail")
    assert "by round 3" in panel(table, 0).text
    label = suggested(panel(rolled(racing(), 1, 2), 0))[0].label
    assert label == "Collect 700 contract at Birch · 47% next"  # an even roll of 4 or more


def nudging():
    table = Table(upgrades=True).lay(0, cargo=["Gold"])
    table.play(0, "fit Jets")
    return rolled(table, 1, 1)


@pytest.mark.parametrize(
    ("table", "heading", "label"),
    [
        (lambda: offered_gold(300).lay(0, permits=EVERY_PERMIT), "**Bob offers you", "Accept"),
        (lambda: offered_gold(700).lay(0, permits=EVERY_PERMIT), "**Bob offers you", "Decline"),
        (
            lambda: Table(investments=True).lay(0, cargo=["Gold"], permits=EVERY_PERMIT),
            "**Buy the stake in",
            "Buy the stake",
        ),
        (lambda: Table(upgrades=True).lay(0, permits=EVERY_PERMIT), "**Fit ", "Fit "),
        (nudging, "**You rolled 2. Nudge it?", "Nudge to 3"),
    ],
)
def test_the_heading_agrees_with_the_highlighted_move(table, heading, label):
    screen = panel(table(), 0)
    assert screen.text.startswith(heading)
    assert suggested(screen)[0].label.startswith(label)


def test_a_computers_cheap_sale_is_never_the_highlighted_move():
    table = Table(deals=True, rounds=1).lay(0, cargo=["Gold"]).lay(1, at="D2")
    table.draw("Duchess")
    assert -sight_of(table.view(0)).suggested.credits in range(1, 600)
    assert [button.command for button in suggested(panel(table, 0))] == ["roll"]


def test_a_carrier_is_told_when_a_contract_closes_on_their_freight():
    table = rolled(racing(carriers=(0, 1)), 3, 4)
    table.play(0, "move D5")
    events = table.idle()
    assert [seat for event in events for seat in event.concerns] == [1]
    void = "Ann won **700** for a contract: Piano. The freight that Bob carried is void."
    assert void in told(table)
    assert void in PRESENTER.recap(table.pack, events, NAMES, 1)


def test_a_seller_is_warned_off_the_delivery_that_calls_off_an_accepted_deal():
    table = Table(deals=True).lay(0, cargo=["Gold"])
    table.play(0, f"propose 1 -400 {table.cards['Gold']} '' '' '' '' 0")
    table.roll(0, 1, 2)
    assert not PRESENTER.warning(table.view(0), Move("C2"))
    table.play(1, "accept-offer 1")
    assert "calls off offer 1" in PRESENTER.warning(table.view(0), Move("C2"))
    assert not PRESENTER.warning(table.view(0), Move("B1"))


def test_the_forms_for_deals_reach_every_term_between_them():
    commands = [control.command for control in controls(panel(Table(deals=True), 0, "deals"))]
    forms = [VERBS[c.removeprefix("/form truck ")] for c in commands if c.startswith("/form")]
    asked = [{param.name for param in form.params[:5]} for form in forms]
    assert set.union(*asked) == {param.name for param in VERBS["deal offer"].params}
    assert all("player" in names for names in asked)


@pytest.mark.parametrize("style", BoardStyle)
def test_the_planets_within_the_raiders_reach_are_named_under_the_map(style):
    shown = PRESENTER.board(haunted("C3").view(None), NAMES, style, brief=True).text
    (line,) = (line for line in shown.splitlines() if "Pete" in line)
    assert "Birch" in line
    assert "Cedar" not in line


def test_an_offer_warns_of_the_catch_in_its_cargo():
    table = with_rush(deals=True)
    table.idle()
    sell(table, 0, GOLD)
    assert "rush job" in PRESENTER.narrate(table.pack, table.events[-1], NAMES)
    assert "deliver it in 2 turns, or pay 200" in panel(table, 1, "offer:1").text

"""A DM is worth opening."""

from collections import Counter

import pytest

from bot.host.notices.kinds.turns import Hand
from bot.host.notices.owed import Owed
from bot.host.tables.transaction import edit_table
from bot.store.change import Change
from engine.game import Close
from engine.match import Via
from tests.support import limits
from tests.support.world import DAY, HOUR, labels, text

TRUCK, TRAIL = "star-truck", "orion-trail"


def holds_a_hand(message):
    return any(mark in message.screen.text for mark in ("**Ministry cards**", "**Your crew cards"))


@pytest.mark.parametrize("overlap", [True, False])
@pytest.mark.parametrize(("game", "seats", "options"), [(TRUCK, 4, {"rounds": 12}), (TRAIL, 3, {})])
async def test_a_whole_game_sends_a_hand_a_shift_or_round_at_most(
    bare, game, seats, options, overlap
):
    players = [bare.ann, bare.bob, bare.cat, bare.dee][:seats]
    await bare.command(bare.bob, "prefs", ping="dm")
    await bare.open(game, *players, overlap=overlap, **options)
    hands, dms, read = Counter(), Counter(), 0
    while (t := await bare.table()).match.due:
        for letter in (each for each in bare.server.letters[read:] if each.user):
            message, n = letter.message, t.table.seat_of(letter.user)
            hands[n, t.match.turn if overlap else t.round_of(None)] += holds_a_hand(message)
            dms[n, t.match.turn] += 1
            assert n in t.match.due
            assert message.silent == (n != 1)
            assert holds_a_hand(message) or not message.silent
            assert "**Hold:** empty" not in message.screen.text
            assert "My panel" in [control.label for control in limits.controls(message.screen)]
        read = len(bare.server.letters)
        await bare.play(players[t.match.due[t.match.turn % len(t.match.due)]])
    assert max(hands.values()) == max(dms.values()) == 1
    assert not any(holds_a_hand(each.message) for each in bare.server.letters[read:] if each.user)


async def test_a_hand_tells_what_has_changed_but_not_to_whoever_is_looking_at_it(world):
    ann, bob = world.members("Ann", "Bob")
    await world.open(TRAIL, ann, bob, overlap=True)
    (old,) = world.dms(bob)
    await world.take_turn(ann)
    assert len(world.dms(ann)) == 1
    await world.take_turn(bob)
    _, hand = world.dms(ann)
    s = await world.table()
    assert s.presenter.hand(s.view(0)).text in hand.content
    changes = await world.press(ann.user, hand, "Catch up") if "Catch up" in labels(hand) else hand
    assert "You played" in text(changes)

    assert len(world.dms(bob)) == 1
    held = s.presenter.hand(s.view(1)).rows[0]
    kept = next(card.label for card in held if card.label in labels(old))
    assert "out of date" in text(await world.press(bob.user, old, kept))


async def test_a_ping_by_dm_that_quiet_hours_hold_back_brings_its_hand(world, slow_heartbeat):
    ann, bob = world.members("Ann", "Bob")
    await world.slash(bob, "prefs", ping="dm", quiet_hours="0-8")
    await world.open(TRAIL, ann, bob, overlap=True, turn_time="3d")
    await world.wait(7 * HOUR)
    assert not world.dms(bob)
    await world.restart()
    await world.wait(DAY)
    (dm,) = world.dms(bob)
    assert not dm.flags.suppress_notifications
    assert "Your crew cards" in dm.content


async def test_a_hand_that_is_still_owed_is_dropped_once_its_turn_or_its_game_is_over(bare):
    await bare.open(TRAIL, bare.ann, bare.bob, overlap=False)
    t = await bare.table()

    async def delivered(seat):
        who, notice = [bare.ann, bare.bob][seat], Hand(seat, cards=True, summons=False)
        had = len(bare.sent(who))
        owed = [Owed(address=t.address_of(seat), notice=notice, user=who.user, silent=True)]
        await bare.host.store.commit(bare.host.outbox.owe(Change(), owed))
        bare.host.outbox.accept(owed, t)
        await bare.wait()
        return len(bare.sent(who)) - had

    await bare.play(bare.ann)
    assert (await delivered(0), await delivered(1)) == (0, 1)
    async with edit_table(bare.host, t.table.id) as ending:
        ending.play(None, Close(), Via.HOST)
    assert await delivered(1) == 0


async def test_a_crew_cards_flavour_is_told_after_its_flight_and_not_in_the_dm(bare):
    await bare.open(TRAIL, bare.ann, bare.bob, overlap=True)
    *_, flown = await bare.play(bare.ann)
    flavour = (await bare.table()).view(0).crew.flavour
    assert flavour in flown.screen.text
    assert flavour not in bare.sent(bare.ann)[0].screen.text

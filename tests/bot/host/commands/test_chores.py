"""A press that makes a choice and the chores after it."""

import pytest

from bot.host.tables.transaction import edit_table
from engine.notes import Noted
from engine.star_truck.actions import Buy
from engine.star_truck.pack import Seal
from engine.star_truck.state import Step
from tests.support import limits


async def rig(bare, step, *, turn_of_shift=1, cargo=(), top=None, suggestions=False):
    """Put Ann on a planet with a roll of 2, which can bring her back there. Return her panel."""
    options = {"contracts": False, "pack": "classic", "suggestions": suggestions}
    table = await bare.open("star-truck", bare.ann, bare.bob, **options)
    await bare.play(bare.ann)
    await bare.play(bare.bob)
    async with edit_table(bare.host, table.table) as t:
        state, jobs = t.match.state, t.pack.work_orders
        captain, turn = state.captains[0], state.turns[0]
        here = t.pack.planet_at[captain.square]
        free = [n for n, job in enumerate(jobs) if not job.permits and job.seal is not Seal.UNION]
        cards = {
            "job": [n for n in free if jobs[n].to != here],
            "at risk": [n for n, job in enumerate(jobs) if job.permits and job.to != here],
            "windfall": [
                len(jobs) + n
                for n, card in enumerate(t.pack.events)
                if card.credits > 0 and not card.grounds
            ],
        }
        captain.permits = (t.pack.permits[-1],)
        cards["at risk"] = [n for n in cards["at risk"] if jobs[n].permits != captain.permits]
        captain.cargo = tuple(cards[kind].pop() for kind in cargo)
        turn.step, turn.roll, turn.round = step, 2, turn_of_shift
        turn.offer = cards["job"].pop() if step is Step.OFFER else None
        state.deck.append(cards[top or "job"].pop())
        t.note(Noted.RESUME)
    return await bare.command(bare.ann, "hand")


async def where(bare):
    view = (await bare.table()).view(0)
    return view.round, view.step


async def test_an_answer_to_a_job_names_the_roll_or_the_stay_that_it_makes(bare):
    panel = await rig(bare, Step.OFFER)
    answers = [b.label.partition(" · ")[0] for b in limits.suggested(panel.screen)]
    assert answers == ["Accept and roll", "Reject and roll", "Accept and stay", "Reject and stay"]
    said = (await bare.choose(bare.ann, panel, "Accept and roll")).screen.text
    assert "You took" in said
    assert "You rolled" in said
    assert await where(bare) == (1, Step.MOVE)


async def test_staying_draws_the_next_card(bare):
    await bare.choose(bare.ann, await rig(bare, Step.HELM), "Stay")
    assert await where(bare) == (2, Step.OFFER)


async def test_step_by_step_leaves_time_to_buy_a_permit(bare):
    page = await bare.choose(bare.ann, await rig(bare, Step.HELM), "Step by step")
    panel = await bare.choose(bare.ann, page, "Stay")
    buy = next(move for move in (await bare.table()).view(0).legal if isinstance(move, Buy))
    await bare.choose(bare.ann, panel, buy.permit)
    assert buy.permit in (await bare.table()).view(0).me.permits
    assert await where(bare) == (2, Step.MINISTRY)


async def test_a_cargo_at_risk_stops_the_draw(bare):
    await bare.choose(bare.ann, await rig(bare, Step.HELM, cargo=["at risk"]), "Stay")
    assert await where(bare) == (2, Step.MINISTRY)


async def test_a_fee_to_spend_stops_the_draw(bare):
    await rig(bare, Step.MOVE, cargo=["job"])
    async with edit_table(bare.host, (await bare.table()).table.id) as t:
        captain = t.match.state.captains[0]
        captain.square = t.pack.square_of[t.pack.work_orders[captain.cargo[0]].to]
        t.note(Noted.RESUME)
    await bare.choose(bare.ann, await bare.command(bare.ann, "hand"), "Deliver at")
    assert await where(bare) == (2, Step.MINISTRY)


@pytest.mark.parametrize("on", [True, False])
async def test_a_card_that_asks_nothing_is_told_and_the_dice_roll(bare, on):
    panel = await rig(bare, Step.MINISTRY, cargo=["job"] * 3, top="windfall", suggestions=on)
    said = (await bare.choose(bare.ann, panel, "Draw")).screen.text
    assert "You got" in said
    assert await where(bare) == (1, Step.MOVE)


@pytest.mark.parametrize("on", [True, False])
async def test_with_an_empty_hold_the_roll_is_a_choice(bare, on):
    panel = await rig(bare, Step.MINISTRY, top="windfall", suggestions=on)
    await bare.choose(bare.ann, panel, "Draw")
    assert await where(bare) == (1, Step.HELM)


async def test_an_order_to_buy_comes_before_the_draw(bare):
    await rig(bare, Step.HELM)
    permit = (await bare.table()).pack.permits[0]
    await bare.command(bare.ann, "truck orders permit", permit=permit)
    await bare.choose(bare.ann, await bare.command(bare.ann, "hand"), "Stay")
    assert permit in (await bare.table()).view(0).me.permits
    assert await where(bare) == (2, Step.MINISTRY)


async def test_one_undo_takes_back_a_press_that_revealed_nothing(bare):
    panel = await rig(bare, Step.OFFER, turn_of_shift=4)
    await bare.choose(bare.ann, panel, "Accept and stay")
    assert 0 not in (await bare.table()).match.due
    await bare.command(bare.ann, "undo")
    assert await where(bare) == (4, Step.OFFER)


async def test_a_warning_keeps_the_chores_and_a_primary_button_has_given_its_own(bare, monkeypatch):
    panel = await rig(bare, Step.OFFER)
    presenter = (await bare.table()).presenter

    def warning(view, move):
        return "Mind the gap." if type(move).__name__ == "Accept" else ""

    monkeypatch.setattr(presenter, "warning", warning)
    warned = await bare.choose(bare.ann, panel, "Accept and roll")
    assert "**Accept and roll / Accept and stay:** Mind the gap." in warned.screen.text
    assert limits.suggested(warned.screen)[0].command == "!accept + roll"
    await bare.choose(bare.ann, warned, "Do it anyway")
    assert await where(bare) == (1, Step.MOVE)

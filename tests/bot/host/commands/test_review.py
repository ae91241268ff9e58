"""A review through Discord, worked out by the real worker."""

import asyncio

import pytest

from bot.chat import answering
from bot.host.commands import review as handler
from bot.host.messages import Address
from bot.host.reviews import reviews
from render.host.tables.review import Reviewing, ReviewOf
from tests.bot.host.cast import post_with, rows
from tests.bot.host.monkey.server import CHANNELS
from tests.support import limits
from tests.support.world import labels, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")


async def final(reply):
    while reply.then:
        reply = await reply.then()
    return reply


async def finished(bare, at=CHANNELS[0], **options):
    address = await bare.open("star-truck", bare.ann, bare.bob, at=at, **{"rounds": 2} | options)
    while due := (await bare.table(at)).match.due:
        await bare.play((bare.ann, bare.bob)[due[0]], at=at)
    return address


@pytest.mark.parametrize("patience", [1, 0], ids=["at once", "deferred"])
async def test_from_the_result_through_progress_to_trying_again(world, monkeypatch, patience):
    ann, bob, zed = world.members("Ann", "Bob", "Zed")
    await world.under_way("star-truck", ann, bob, rounds=3)
    buyer = (await world.due([ann, bob]))[0]
    permit = (await world.table()).pack.cargo_permits[0]
    await world.slash(buyer, "truck buy", permit=permit)
    await world.play([ann, bob])
    before = rows(world, "SELECT * FROM log")

    monkeypatch.setattr(answering, "PATIENCE", patience)
    world.env.settle_timeout, since = 120, len(world.env.http_requests)
    page = await world.press(buyer, post_with(world, "Review"), "Review")
    shown = next(r for r in world.env.http_requests[since:] if "content" in str(r.json))
    assert "Reviewing the game" in str(shown.json)
    assert shown.method == "POST"
    assert page.ephemeral
    assert "**You " in text(page)
    assert "Ann: luck" in text(page).replace("**", "")

    await world.restart()
    assert "Starting credits" in text(await world.press(buyer, page, "The score"))
    page = await world.press(buyer, post_with(world, "Review"), "Review")
    page = await world.press(buyer, page, labels(page)[0])
    assert "**You chose:** Buy" in text(page)
    page = await world.pick(buyer, await world.press(buyer, page, "Try it"), "Draw")
    assert "as good as any" in text(page)
    page = await world.pick(buyer, await world.press(buyer, page, "Try another"), "Buy")
    assert "behind the best" in text(page)
    assert rows(world, "SELECT * FROM log") == before

    watching = await world.press(zed, post_with(world, "Review"), "Review")
    assert " won by " in text(watching)
    assert "You" not in text(watching)
    for command in ("games", "stats"):
        listed = await world.pick(bob, await world.slash(bob, command), "Star Truck ·")
        assert "**You " in text(listed)
    assert len(rows(world, "SELECT * FROM reviews")) == 1


async def test_a_game_under_way_is_not_reviewed(bare):
    address = await bare.open("star-truck", bare.ann, bare.bob)
    assert "once it is over" in (await bare.press(bare.ann, address, Reviewing())).screen.text


async def test_it_is_worked_out_once_and_a_few_at_a_time(bare, monkeypatch):
    monkeypatch.setattr(handler, "REDRAW", 0.05)
    tables = [await finished(bare, at) for at in (*CHANNELS[:2], CHANNELS[0])]
    running, most, work = [], [], reviews._work

    async def counted(job, request):
        running.append(job)
        most.append(len(running))
        found = await work(job, request)
        running.remove(job)
        return found

    monkeypatch.setattr(reviews, "_work", counted)
    asked = [
        await bare.service.press(bare.server.caller(who, CHANNELS[0]), table, str(Reviewing()))
        for who in (bare.ann, bare.bob)
        for table in tables
    ]
    assert ["Other reviews" in reply.screen.text for reply in asked[:3]] == [False, False, True]
    for reply in await asyncio.gather(*map(final, asked)):
        assert "luck" in reply.screen.text
    assert (len(most), max(most)) == (3, reviews.AT_ONCE)
    assert (await bare.press(bare.ann, tables[0], Reviewing())).then is None


async def test_somebody_who_is_forgotten_meanwhile_stays_nameless(bare):
    address = await finished(bare)
    waiting = await bare.press(bare.ann, address, Reviewing())
    asked = await bare.command(bare.bob, "forget-me")
    await bare.press(bare.bob, asked.address, limits.controls(asked.screen)[0].command)
    screen = (await final(waiting)).screen
    assert "Bob" not in repr(screen)
    assert "former player" in screen.text.lower()
    t = await bare.table()
    kept = await bare.host.store.review(t.table.id, f"{reviews.METHOD}/{t.match.hash}")
    assert kept
    assert b"Ann" not in kept


async def test_it_goes_with_its_server(bare):
    address = await finished(bare)
    await final(await bare.press(bare.ann, address, Reviewing()))
    t, store = await bare.table(), bare.host.store
    key = t.table.id, f"{reviews.METHOD}/{t.match.hash}"
    assert await store.review(*key)
    await store.commit(reviews.Change().erase_server(t.table.guild, [t.table.id]))
    await store.commit(reviews.Change().keep_review(*key, b"late"))
    assert not await store.review(*key)


async def test_only_those_who_can_see_the_table_may_read_it(bare, monkeypatch):
    address = await finished(bare)
    monkeypatch.setattr(bare.server, "can_see", lambda *_: False)
    listed = ReviewOf(f"{address.table:x}")
    refused = await bare.press(bare.cat, Address(), listed, CHANNELS[1])
    assert "cannot see" in refused.screen.text
    assert (await bare.press(bare.bob, Address(), listed, CHANNELS[1])).then


async def test_a_worker_that_dies_spoils_nothing(bare, monkeypatch, errors):
    address = await finished(bare)
    with monkeypatch.context() as patched:
        patched.setattr(reviews.pickle, "dumps", lambda _: b"")
        failed = await final(await bare.press(bare.ann, address, Reviewing()))
    assert "cut short" in failed.screen.text
    assert "its review failed" in errors()[0]
    assert "luck" in (await final(await bare.choose(bare.ann, failed, "Try again"))).screen.text


async def test_a_stop_does_not_wait_for_it(bare):
    waiting = await bare.press(bare.ann, await finished(bare, rounds=8), Reviewing())
    await bare.service.stop()
    assert "cut short" in (await final(waiting)).screen.text

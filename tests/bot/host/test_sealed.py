"""Star Truck's bids and votes as a table meets them."""

from tests.support import limits
from tests.support.world import DAY


async def opened(bare):
    await bare.open("star-truck", bare.ann, bare.bob, bare.cat, suggestions=False)
    for who in (bare.ann, bare.bob, bare.cat):
        await bare.play(who)
    return await bare.command(bare.ann, "hand")


async def seen_by_others(bare):
    replies = [await bare.command(bare.bob, name) for name in ("hand", "board", "log", "games")]
    return [limits.words_of(reply.screen) for reply in replies], len(bare.server.letters)


async def test_a_bid_and_a_vote_are_sealed_until_the_next_post_opens_them(bare):
    panel = await opened(bare)
    await seen_by_others(bare)  # which uses up Bob's recap
    before, bid = await seen_by_others(bare), limits.suggested(panel.screen)[1]
    await bare.press(bare.ann, panel.address, bid.command)
    await bare.command(bare.ann, "truck contract vote", decree="2")
    assert await seen_by_others(bare) == before

    await bare.wait(DAY + 60)
    post = [m for m in bare.sent() if "play your shift" in m.screen.text][-1].screen.text
    assert f"Ann took the charter at **{bid.label.split()[0]}**, with the only bid" in post
    wrong = await bare.command(bare.bob, "truck contract bid", fee="1")
    assert "cannot bid that fee" in wrong.screen.text


async def test_a_captain_whose_shift_was_flown_for_them_is_still_asked(bare):
    await opened(bare)
    await bare.command(bare.mo, "minister play-turn", player="Ann", reason="To be quick")
    assert 0 not in (await bare.table()).match.due
    panel = await bare.command(bare.ann, "hand")
    assert "Sealed tender" in panel.screen.text
    assert (
        "You can still bid"
        in (await bare.press(bare.ann, panel.address, "/panel hand")).screen.text
    )
    assert not limits.suggested(panel.screen), "nobody waits for it"
    panel = await bare.choose(bare.ann, panel, "No bid")
    assert "Vote in secret" in panel.screen.text

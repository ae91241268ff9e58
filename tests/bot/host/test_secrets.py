"""Two games that differ only in what a seat may not know look the same from that seat."""

from random import Random

import pytest

from bot.host.tables import history
from engine.notation import write
from render.host import controls
from tests.support import limits
from tests.support.bare_host import bare_host

LOOK_UPS = ("hand", "board", "log", "orders", "games", "export", "call-minister", "minister desk")
PAGES = ("/log", "/more", "/ledger", "/notices", "/panel", "/board", "/dispute", "/catch-up")


async def fly_in_secret(bare, chance):
    """Bob chooses any card and flies part of the way, with a change of mind or two."""
    for _ in range(chance.randint(1, 9)):
        t = await bare.table()
        trial = t.copy()
        move = chance.choice(t.game.legal(t.pack, t.match.state, 1))
        trial.match.play(1, move, "player")
        if 1 in trial.match.due:  # that he has flown is public
            await bare.press(bare.bob, t.address_of(1), "!" + write(move))
        if chance.random() < 0.3:
            await bare.command(bare.bob, "undo")


async def haggle_in_secret(bare, chance):
    """Bob bids for Cat's permit, and thinks better of it."""
    (permit, *_) = (await bare.table()).match.state.captains[2].permits
    for _ in range(chance.randint(1, 5)):
        bid = {"player": "Cat", "for_permit": permit, "pay": chance.randint(1, 99)}
        await bare.command(bare.bob, "truck deal buy", **bid)
        if chance.random() < 0.3:
            await bare.command(bare.bob, "undo")
        for offer in await bare.suggest(bare.bob, "truck deal withdraw", "offer"):
            await bare.command(bare.bob, "truck deal withdraw", offer=offer.value)


async def all_that_ann_sees(bare):
    """She is the Minister, so this is all that anybody with a seat can ask for."""
    replies = [await bare.command(bare.ann, name) for name in LOOK_UPS]
    replies.append(await bare.command(bare.ann, "minister ledger", csv=True))
    tried = set()
    for reply in replies:
        for control in limits.controls(reply.screen):
            looks = control.command.startswith(PAGES) and not control.command.startswith(
                "/dispute "
            )
            if looks and control.command not in tried and len(tried) < 40:
                tried.add(control.command)
                replies.append(await bare.press(bare.ann, reply.address, control.command))
    suggested = [
        await bare.suggest(bare.ann, command.name, option)
        for command in bare.service.commands.values()
        for option in command.suggesters
        if command.name.split()[0] in ("truck", "trail", "minister", "call-minister")
    ]
    return [replies, suggested, bare.sent(), bare.sent(bare.ann)]


async def twin(database, game, seed, secret_seed):
    async with bare_host(database, seed) as bare:
        options = {"deals": True, "contracts": True} if game == "star-truck" else {}
        address = await bare.open(game, bare.ann, bare.bob, bare.cat, **options)
        for player in [bare.ann, bare.bob, bare.cat] * 3 + [bare.ann]:
            await bare.play(player)
        act = haggle_in_secret if game == "star-truck" else fly_in_secret
        await act(bare, Random(secret_seed))
        bare.server.renumber()
        await bare.command(bare.mo, "minister commend", player="Cat", reason="After the secrets")
        await act(bare, Random(-secret_seed))
        bare.server.renumber(1)
        bare.host.whim.seed(seed)
        seen = await all_that_ann_sees(bare)
        await bare.command(bare.ann, "call-minister", reason="The latest entry")
        latest, *_ = await bare.suggest(bare.ann, "minister rewind", "turn")
        sure = await bare.command(bare.ann, "minister rewind", turn=latest.value, reason="Again")
        await bare.press(bare.ann, address, controls.Confirm(1))
        t = await bare.table()
        log = [logged.entry.action for logged in await history.read(t, 0)]
        return [*seen, sure, *await all_that_ann_sees(bare)], log


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("game", ["star-truck", "orion-trail"])
async def test_what_a_rival_does_in_secret_changes_nothing_that_a_seat_sees(
    tmp_path, errors, game, seed
):
    seen, log = await twin(tmp_path / "one.db", game, seed, seed)
    other_seen, other_log = await twin(tmp_path / "other.db", game, seed, seed + 200)
    assert len(log) != len(other_log)
    for one, other in zip(seen, other_seen, strict=True):
        assert one == other


async def test_a_flight_stands_once_in_its_owners_log_before_and_after_it_settles(bare):
    await bare.open("orion-trail", bare.ann, bare.bob, ship="cruiser", difficulty="easy")

    async def rolls(who):
        return limits.words_of((await bare.command(who, "log")).screen).count("Ann rolled")

    await bare.play(bare.ann)
    rolled = await rolls(bare.ann)
    assert (rolled > 0, await rolls(bare.bob)) == (True, 0)
    await bare.play(bare.bob)
    assert await rolls(bare.ann) == await rolls(bare.bob) == rolled

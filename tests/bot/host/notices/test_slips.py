"""A slip in wording stops no table."""

import pytest

from bot.games import TITLES
from bot.host.notices.notice import Notice
from bot.host.tables.transaction import read_table
from engine.notation import write
from render.presenter import Presenter
from tests.bench.durable import Players, hosting
from tests.bot.host.cast import ask, done, heard, rows, seat_three, skip
from tests.support.world import DAY, text

WORDING = [name for name, how in vars(Presenter).items() if callable(how) and name[0] != "_"]


def slip(*_, **__):
    raise KeyError("a slip")


@pytest.mark.parametrize("overlap", [False, True])
@pytest.mark.parametrize("game", TITLES)
async def test_a_game_is_played_to_its_end_though_nothing_can_be_worded(
    tmp_path, monkeypatch, errors, game, overlap
):
    short = {"rounds": 2} if game == "star-truck" else {"legs": 1}
    async with hosting(tmp_path / "slips.db") as service:
        players = await Players(service).open(game, 2, overlap=overlap, **short)
        table_id = await service.host.store.latest_table(players.channel, ["playing"])
        for name in WORDING:
            monkeypatch.setattr(type(TITLES[game].presenter), name, slip)
        while (t := await read_table(service.host, table_id)).match.due:
            n = t.match.due[0]
            move = write(t.game.captains["steady"](t.view(n), service.host.whim))
            await service.press(players.caller(t.table.seats[n].user), t.address_of(n), move)
            assert (await read_table(service.host, table_id)).match.length > t.match.length
        await service.host.tasks.idle()
        assert not await service.host.store.outbox("messages")
    assert all("a slip" in logged for logged in errors())


@pytest.mark.usefixtures("slow_heartbeat")
async def test_a_notice_that_cannot_be_worded_still_pings(world, monkeypatch, errors):
    cast = await seat_three(world, rounds=20)
    for kind in Notice.__subclasses__():
        monkeypatch.setattr(kind, "wording", slip)
    seen = len(world.pings())
    await ask(world, cast.ann, "commend", player="Bob")
    assert {ping.user for ping in world.pings()[seen:]} == {cast.bob.id, cast.cat.id}
    await world.wait(DAY + 60)
    await skip(world, 1000)
    assert rows(world, "SELECT status, broken FROM tables") == [("over", 0)]
    assert errors()


async def test_a_vote_that_has_become_impossible_is_dropped_though_the_cause_slips(
    world, monkeypatch, errors
):
    cast = await seat_three(world)
    ballot = await ask(world, cast.ann, "permit issue", player="Bob", permit="Hazmat")
    await done(world, cast.mo, "permit issue", player="Bob", permit="Hazmat")
    monkeypatch.setattr(type(TITLES["star-truck"].presenter), "refusal", slip)
    await world.press(cast.mo, ballot, "Agree")
    assert "can no longer be done" in heard(world)
    assert rows(world, "SELECT broken FROM tables") == [(0,)]
    assert errors()


async def test_a_button_of_an_earlier_hand_stops_nothing_when_the_hand_slips(
    world, monkeypatch, errors
):
    cast = await seat_three(world, "orion-trail")
    hand = world.dms(cast.ann)[-1]
    await world.slash(cast.ann, "trail difficulty", level="hard")
    monkeypatch.setattr(type(TITLES["orion-trail"].presenter), "hand", slip)
    reply = await world.press(cast.ann.user, hand, hand.components[0].children[0].label)
    assert "`/hand` shows how the game stands" in text(reply)
    assert rows(world, "SELECT broken FROM tables") == [(0,)]
    assert errors()

"""After `starhost restore`, each table says what happened and goes on with fresh dice."""

import json
import re
from hashlib import sha256

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from tests.bot.host.cast import (
    ask,
    attached,
    behind_fair_dice,
    done,
    heard,
    seat_three,
    skip,
    verified,
)
from tests.support.world import labels, primaries, text


@pytest.fixture
def starhost(world, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STARHOST_DB", str(world.database))

    async def run(command):
        await world.env.settle()
        if command == "restore":
            await world.env.bot.service.stop()
        result = CliRunner().invoke(app, [command, "copy.db"])
        assert result.exit_code == 0, result.output
        if command == "restore":
            await world.restart()
            await world.wait(1)

    return run


@pytest.mark.parametrize("overlap", [False, True])
@pytest.mark.parametrize("game", ["star-truck", "orion-trail"])
async def test_a_game_whose_seed_is_out_goes_on_with_a_secret_key(world, starhost, game, overlap):
    cast = await seat_three(world, game, overlap=overlap)
    await starhost("backup")
    then, due = await world.table(), await world.due(cast.players)
    panel = await world.slash(due[0], "hand")
    await skip(world, 1000)
    assert then.table.setup.seed in await behind_fair_dice(world, cast.bob)
    seen, pinged = len(world.posts()), len(world.pings())

    await starhost("restore")

    said, now = heard(world, seen), await world.table()
    assert said.count("restored from a backup") == 1
    assert sorted(ping.user for ping in world.pings()[pinged:]) == sorted(p.id for p in due)
    assert now.match.dice.key != then.match.dice.key
    stale = await world.press(due[0], panel, primaries(panel)[0]["label"])
    assert "out of date" in text(stale)
    assert (await world.table()).match.length == now.match.length

    (posted,) = re.findall(r"hash begins `([0-9a-f]{32})`", said)
    in_play = attached(world, await world.slash(cast.ann, "export")).decode()
    in_play += said + text(await world.slash(cast.ann, "log"))
    await world.restart()
    await skip(world, 1000)
    log = json.loads(attached(world, await world.slash(cast.ann, "export")))["log"]
    (key,) = [e["action"].split()[1] for e in log if e["action"].startswith("rekey ")]
    assert sha256(bytes.fromhex(key)).hexdigest()[:32] == posted
    assert key not in in_play
    await verified(world, cast.ann)


async def test_an_old_ballot_cannot_carry_a_new_vote_with_its_number(world, starhost):
    cast = await seat_three(world)
    await starhost("backup")
    lost = await ask(world, cast.ann, "commend", player="Bob")
    await starhost("restore")
    fresh = await ask(world, cast.ann, "seat remove", player="Bob")
    assert labels(lost) == labels(fresh)
    assert "has been settled" in text(await world.press(cast.mo, lost, "Agree"))
    assert cast.bob.id in (await world.table()).table.people
    await world.press(cast.mo, fresh, "Agree")
    assert cast.bob.id not in (await world.table()).table.people


async def test_a_paused_table_and_a_lobby_are_told_too(world, starhost):
    cast, next_door = await seat_three(world), world.guild.create_text_channel("next-door")
    ballot = await ask(world, cast.ann, "commend", player="Bob")
    await done(world, cast.mo, "pause")
    await world.open("orion-trail", cast.ann, at=next_door, start=False)
    seed = (await world.table(next_door)).table.setup.seed
    await starhost("backup")
    await starhost("restore")
    assert "restored from a backup" in heard(world)
    assert "paused" in text(world.last_post())
    assert not labels(next(post for post in world.posts() if post.id == ballot.id))
    assert "restored from a backup" in heard(world, at=next_door)
    assert (await world.table(next_door)).table.setup.seed != seed
    assert ["Join" in labels(post) for post in world.posts(next_door)].count(True) == 1

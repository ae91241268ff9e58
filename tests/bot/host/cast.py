"""A table under way with its Minister, two players and a moderator, and ways to look at it."""

import re
import sqlite3
from contextlib import closing
from types import SimpleNamespace

from typer.testing import CliRunner

from bot.cli.main import app
from bot.host.tables.transaction import edit_table
from engine.match import Via
from tests.support.world import labels, text

SHORT = {"star-truck": {"rounds": 3}, "orion-trail": {"legs": 1}}


async def seat_three(world, game="star-truck", at=None, **options):
    """Ann opens the table, and so is its Minister. Mo is a moderator, and Zed is nobody."""
    ann, bob, cat, zed = world.members("Ann", "Bob", "Cat", "Zed")
    mo = world.member("Mo", manage_messages=True)
    players = [ann, bob, cat]
    await begin(world, game, *players, at=at, **options)
    return SimpleNamespace(ann=ann, bob=bob, cat=cat, zed=zed, mo=mo, players=players)


async def begin(world, game, *players, at=None, **options):
    """Open a table and play past its set-up."""
    await world.open(game, *players, at=at, **SHORT[game] | options)
    while not (s := await world.table(at)).game.round(s.match.state):
        await skip(world, at=at)
    if picks_in_turn(s):
        await launch(world, at)


def picks_in_turn(s):
    return s.overlap and s.game.name == "star-truck"


async def launch(world, at=None):
    """Have every captain pick a planet, and stop there."""
    with world.env.time_context():
        async with edit_table(world.host, (await world.table(at)).table.id) as s:
            for n in s.match.due:
                s.play(n, s.game.stand_in(s.view(n)), Via.PLAYER)
        await world.host.tasks.idle()
    await world.env.settle()


async def skip(world, turns=1, at=None):
    """Play turns behind the scenes, which is quicker than pressing buttons. The log replays."""
    with world.env.time_context():
        async with edit_table(world.host, (await world.table(at)).table.id) as s:
            for _ in range(turns):
                turn = s.match.turn
                while s.match.due and s.match.turn == turn:
                    n = s.match.due[0]
                    s.play(n, s.game.captains["steady"](s.view(n), world.host.whim), Via.PLAYER)
        await world.host.tasks.idle()
    await world.env.settle()


async def power(world, who, name, /, at=None, reason="Fair play", **options):
    """Use a power, and confirm it if asked to."""
    reply = await world.slash(who, f"minister {name}", at=at, reason=reason, **options)
    if any(label.startswith("Confirm") for label in labels(reply)):
        return await world.press(who, reply, "Confirm")
    return reply


async def done(world, who, name, /, **options):
    reply = await power(world, who, name, **options)
    assert text(reply).startswith(("Done.", "The hand of")), text(reply)


async def ask(world, who, name, /, at=None, **options):
    """Put a power to the vote, and return the ballot."""
    reply = await power(world, who, name, at=at, **options)
    assert "They have been asked" in text(reply), text(reply)
    return world.last_post(at)


def post_with(world, label, at=None):
    return next(m for m in reversed(world.posts(at)) if label in labels(m))


def heard(world, since=0, at=None):
    return "\n".join(map(text, world.posts(at)[since:]))


def rows(world, sql):
    with closing(sqlite3.connect(world.database)) as db:
        return db.execute(sql).fetchall()


def everything(world):
    """What is stored, and how much has been said, to show that nothing changed."""
    names = ("tables", "log", "members", "results", "servers", "server_packs")
    stored = [rows(world, f"SELECT * FROM {name}") for name in names]
    return re.sub(r"\.0\b", "", repr(stored)), len(world.sent())  # 60 is saved again as 60.0


async def credits(world, seat, at=None):
    return (await world.table(at)).match.state.captains[seat].credits


def attached(world, message):
    (attachment,) = message.attachments
    return world.env.backend.cdn.get(attachment.url)


async def verified(world, who, at=None):
    """Export the game, run `starhost verify` on it and return the posted part of its hashes."""
    path = world.database.with_name("game.json")
    path.write_bytes(attached(world, await world.slash(who, "export", at=at)))
    result = CliRunner().invoke(app, ["verify", str(path)])
    assert result.exit_code == 0, result.output
    return tuple(re.findall(r"\b([0-9a-f]{32})[0-9a-f]{32}\b", result.output))


async def behind_fair_dice(world, who):
    details = await world.press(who, world.last_post(), "Details")
    return text(await world.press(who, details, "Fair dice"))


def published(world, *channels):
    """The first commitment and the last final hash that were posted."""
    said = "\n".join(heard(world, at=channel) for channel in channels or [None])
    commitments = re.findall(r"commitment\W+([0-9a-f]{32})\b", said)
    return commitments[0], re.findall(r"Final hash\W+([0-9a-f]{32})\b", said)[-1]

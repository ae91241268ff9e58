"""A league under way, and quick ways to play it."""

import csv
import io
from types import SimpleNamespace

from bot.host.leagues.transaction import read_league
from bot.host.tables.transaction import edit_table, read_table
from engine.match import Via
from tests.bot.host.cast import SHORT, attached, launch, picks_in_turn, skip
from tests.support.world import components, labels, text


async def settle(world):
    """Let the league hear its tables' news, and run its errands."""
    for _ in range(2):
        await world.wait(0.01)
        await world.host.tasks.idle()


async def open_league(world, people, game="star-truck", rounds=2, start=True, **settings):
    mo = world.member("Mo", manage_guild=True)
    players = world.members(
        *(f"P{n}" for n in range(people)) if isinstance(people, int) else people
    )
    await world.slash(mo, "league open", game=game, name="Cup", rounds=rounds)
    settings = SHORT[game] | {"round_time": "10d"} | settings
    settings = {name.removeprefix("game_"): value for name, value in settings.items()}
    notice = await world.slash(mo, f"league settings {game}", **settings)
    assert "Join" in labels(notice), text(notice)
    for player in players:
        await world.press(player, notice, "Join")
    if start:
        await world.press(mo, notice, "Start")
        await settle(world)
    return SimpleNamespace(mo=mo, players=players, notice=notice, by_id={p.id: p for p in players})


async def saved(world):
    latest, *_ = await world.host.store.leagues.of_server(world.guild.id)
    return await read_league(world.host, latest)


async def threads(world, number=None):
    """Return the threads of a round, or of the latest."""
    rounds, known = (await saved(world)).rounds, {t.id: t for t in world.channel.threads}
    pairings = rounds[number - 1 if number else -1].pairings
    return [known[(await read_table(world.host, p.table)).table.channel] for p in pairings]


async def people_at(world, cast, thread):
    return [cast.by_id[user] for user in (await world.table(thread)).table.people]


async def play_out(world, thread, absent=None):
    """Play behind the scenes to the end, or until only the absent player is due."""
    # As the bot's own work, or simcord's clock would not run the timers that this sets.
    with world.env.time_context(), world.env._bot_scope():
        async with edit_table(world.host, (await world.table(thread)).table.id) as t:
            away = t.table.seat_of(absent.id) if absent else None
            while due := [n for n in t.match.due if n != away]:
                move = t.game.captains["steady"](t.view(due[0]), world.host.whim)
                t.play(due[0], move, Via.PLAYER)
    await settle(world)


async def begin_to_play(world):
    """Have people make the first moves at every table, without which nobody is crowned."""
    for thread in await threads(world):
        await (launch if picks_in_turn(await world.table(thread)) else skip)(world, at=thread)


def now_showing(world, message):
    return next(post for post in world.posts() if post.id == message.id)


async def press_gone(world, who, notice, label):
    """Press a button that the notice has lost, as a phone that lags behind can."""
    assert label not in labels(now_showing(world, notice))
    stored = world.env.backend.get_message(world.channel.id, notice.id)
    address, other = components(notice)[0]["custom_id"].rsplit("league-", 1)
    command = f"{address}league-{label.lower()} {other.split()[1]}"
    button = {"type": 2, "style": 2, "label": label, "custom_id": command}
    stored.components = [{"type": 1, "components": [button]}]
    return await world.press(who, notice, label)


async def rule(world, cast, thread, seat):
    winner = (await world.table(thread)).names.raw[seat]
    reply = await world.slash(cast.mo, "minister verdict", thread, winner=winner, reason="Fair")
    assert text(reply).startswith("Done."), text(reply)
    await settle(world)


async def decide(world, cast, thread):
    """Play a game out, and break its tie if it has one."""
    await play_out(world, thread)
    if len(winners := (await world.table(thread)).match.winners) > 1:
        await rule(world, cast, thread, winners[0])


async def decide_round(world, cast):
    for thread in await threads(world):
        await decide(world, cast, thread)


async def sheet(world, who):
    """Return the rows of the standings' spreadsheet, by name."""
    data = attached(world, await world.slash(who, "league standings")).decode("utf-8-sig")
    return {row["name"]: row for row in csv.DictReader(io.StringIO(data))}

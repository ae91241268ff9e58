"""A league on the real process, which is killed along the way."""

import asyncio

from tests.process.rig import Seated, query


async def open_league(rig, people, game="orion-trail", rounds=2, **settings):
    discord = rig.discord
    channel, owner = discord.channel(rig.guild), discord.owner(rig.guild)
    await discord.slash(owner, channel, "league open", game=game, name="Cup", rounds=rounds).reply()
    notice = await discord.slash(owner, channel, f"league settings {game}", **settings).reply()
    for n in range(people):
        await discord.press(discord.user(f"Player {n}", rig.guild), notice, "Join").reply()
    return channel, owner, notice


def threads(rig):
    return rig.discord.backend.get_guild(rig.guild).thread_ids


def playing(rig):
    return query(rig.database, "SELECT channel FROM tables WHERE status = 'playing'")


async def test_a_league_reaches_its_champion_through_kills_with_no_table_twice(running):
    rig, discord = running, running.discord
    channel, owner, notice = await open_league(rig, 4, legs=1)

    # The thread is made, and the table cannot be saved before the kill.
    refuse = "CREATE TRIGGER refuse BEFORE INSERT ON tables BEGIN SELECT RAISE(ABORT, 'no'); END"
    query(rig.database, refuse)
    await discord.press(owner, notice, "Start").reply()
    await discord.until(lambda: threads(rig))
    await rig.kill()
    query(rig.database, "DROP TRIGGER refuse")
    assert not playing(rig)
    await rig.start()

    for _ in range(2):
        await discord.until(lambda: len(playing(rig)) == 2)
        for (thread,) in playing(rig):
            table = Seated(thread, [])
            await rig.finish(table)
            if len((saved := rig.saved(table)).match.winners) > 1:
                verdict = {"winner": saved.table.seats[0].name, "reason": "A tie"}
                await discord.slash(owner, thread, "minister verdict", **verdict).reply()
            saved.check()
        await asyncio.sleep(0.02)  # into the closing of the round
        await rig.kill()
        await rig.start()

    await discord.until(lambda: "Champion" in discord.messages(channel)[-1].content)
    await rig.delivered()
    assert len(threads(rig)) == len(query(rig.database, "SELECT id FROM tables")) == 4
    posts = [message.content for message in discord.messages(channel)[2:]]
    said = [post for post in posts if not post.startswith("Cup ·")]  # Discord's, of each thread
    expected = ["round 1 of 2**", "after round 1", "round 2 of 2**", "Champion"]
    assert all(part in post for part, post in zip(expected, said, strict=True)), said

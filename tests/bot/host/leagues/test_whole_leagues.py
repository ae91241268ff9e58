"""A league of each game, from its notice to its champion."""

from itertools import combinations

import pytest

from bot.host.clocks.turn_clocks import MISSES_TO_AUTOPILOT
from tests.bot.host.cast import done, heard, verified
from tests.bot.host.leagues.entrants import (
    decide,
    decide_round,
    open_league,
    people_at,
    play_out,
    rule,
    saved,
    settle,
    sheet,
    threads,
)
from tests.support.world import HOUR, text


@pytest.mark.usefixtures("slow_heartbeat")
@pytest.mark.parametrize(
    ("game", "sizes", "length"),
    [
        ("star-truck", [4, 4, 4, 4], {"game_rounds": 4, "shift": 1}),
        ("orion-trail", [3, 3, 3, 3, 2, 2], {}),
    ],
)
async def test_sixteen_people_play_three_rounds_to_a_champion(world, game, sizes, length):
    cast = await open_league(world, 16, game, 3, turn_time="2h", **length)
    deserted, neglected, tied, overruled, *others = first = await threads(world)
    assert [len(await people_at(world, cast, thread)) for thread in first] == sizes
    assert [t.name for t in first] == [f"Cup · round 1 · table {n + 1}" for n in range(len(sizes))]
    assert all(thread.mention in text(world.last_post()) for thread in first)
    assert {ping.user for ping in world.pings()} == set(cast.by_id)

    quitter, *_ = await people_at(world, cast, deserted)
    await world.press(quitter, await world.slash(quitter, "league leave"), "Leave the league")
    await settle(world)
    assert quitter not in await people_at(world, cast, deserted)
    await done(world, cast.mo, "end", at=tied)
    assert len((await world.table(tied)).match.winners) > 1
    for thread in (deserted, *others):
        await decide(world, cast, thread)
    await play_out(world, overruled)
    absentee, *_ = await people_at(world, cast, neglected)
    for _ in range(MISSES_TO_AUTOPILOT + 1):
        await play_out(world, neglected, absentee)
        await world.wait(2 * HOUR)
    assert not (await world.table(neglected)).match.due
    for thread in (neglected, overruled):
        if len((await world.table(thread)).match.winners) > 1:
            await rule(world, cast, thread, (await world.table(thread)).match.winners[0])
    assert "awaits a verdict" in text(await world.slash(quitter, "league standings"))
    assert len((await saved(world)).rounds) == 1
    await rule(world, cast, tied, 1)
    assert "after round 1 of 3" in heard(world)

    second = await threads(world, 2)
    seated = [person for thread in second for person in await people_at(world, cast, thread)]
    assert {p.id for p in seated} == set(cast.by_id) - {quitter.id, absentee.id}
    table, before = await world.table(overruled), await sheet(world, cast.mo)
    lifted = next(n for n in range(len(table.table.seats)) if n not in table.match.winners)
    await rule(world, cast, overruled, lifted)
    assert "corrected the standings" in text(world.last_post())
    name, after = table.names.raw[lifted], await sheet(world, cast.mo)
    assert float(before[name]["points"]) < float(after[name]["points"]) == 12

    await decide_round(world, cast)
    assert "Champion" not in heard(world)
    await decide_round(world, cast)
    rows = await sheet(world, cast.mo)
    champion = next(iter(rows))
    assert f"**{champion}** is the Champion" in text(world.last_post())
    assert float(rows[champion]["points"]) == max(float(row["points"]) for row in rows.values())
    assert {name for name, row in rows.items() if row["out"] == "yes"} == {
        quitter.name,
        absentee.name,
    }
    assert float(rows[quitter.name]["points"]) == 0
    pairings = (await saved(world)).pairings
    met = [pair for p in pairings for pair in combinations(sorted(p.entrants), 2)]
    assert len(met) == len(set(met))
    assert len(world.channel.threads) == len(pairings)
    assert await verified(world, cast.mo, deserted)

"""People's text stays text, and the largest screens fit. The world checks Discord's limits."""

import re

import pytest

from render.escaping import plain
from tests.bot.host.cast import ask, begin, done, heard, post_with, power
from tests.support.world import text

HOSTILE = "@everyone <@&1> **x** [a](http://b.c) ||s|| `c` discord.gg/x :smile: <t:1:R> {who}"
LIVE = re.compile(r"@everyone|<@&1>|\*\*x\*\*|\[a\]|http://|\|\|s|`c`|discord\.gg|:smile:|<t:1:R>")


async def use_everything(world, players, heir, mo, reason):
    """Go through each screen that shows a name or a reason, and return what was shown."""
    minister, other, *_ = players
    await begin(world, "star-truck", *players)
    s, seen = await world.table(), []
    name, planet = s.names.raw[1], s.pack.planets[0].name
    order = {"cargo": reason[:32], "to": planet, "fee": 9999, "dock": 9998}
    ballots = [
        await ask(world, minister, "work-order", reason=reason, **order),
        await ask(world, minister, "seat replace", reason=reason, player=name, person=heir),
        await ask(world, minister, "rewind", reason=reason, turn="1"),
    ]
    seen.append(await world.press(other, await world.slash(other, "hand"), "Vote"))
    for remark in ("commend", "reprimand"):
        await done(world, mo, remark, player=name, reason=reason)
    await world.slash(other, "call-minister", reason=reason)
    seen.append(await world.slash(mo, "minister desk"))
    await done(world, mo, "answer", reason=reason)
    await done(world, mo, "nudge", reason=reason)
    since = len(world.posts())
    await world.press(mo, ballots[0], "Agree")
    assert plain(reason) in heard(world, since)
    await world.press(mo, ballots[2], "Object")
    await world.press(mo, ballots[1], "Agree")
    seen.append(await world.press(heir, post_with(world, "Take the seat"), "Take"))
    seen.append(await world.slash(mo, "minister rewind", turn="1", reason=reason))
    await world.press(mo, seen[-1], "Confirm")
    await done(world, mo, "resume", reason=reason)
    seen.append(await world.slash(mo, "minister desk"))
    for name in ("nudge", "play-turn"):
        await done(world, mo, name, reason=reason)
    seen.append(await power(world, mo, "seat inspect", player=minister.mention, reason=reason))
    seen.append(await power(world, mo, "grant", player=reason, amount=1))
    seen.append(await world.slash(minister, "call-minister"))
    for command, option in (("minister rewind", "turn"), ("call-minister", "entry")):
        assert await world.suggest(minister, command, option)
    await done(world, mo, "end", reason=reason)
    assert "share the win" in text(world.last_post())
    await done(world, mo, "verdict", winner=minister.mention, reason=reason)
    assert plain(reason) in text(world.last_post())
    for command in ("minister ledger", "minister desk", "log", "board", "hand", "stats"):
        seen.append(await world.slash(minister, command))  # noqa: PERF401
    return "\n".join([heard(world), *map(text, seen)])


async def test_hostile_names_and_reasons_stay_text(world):
    *players, heir = world.members("@everyone **x**", "[a](http://b.c) {0}", "<@&1> `c`", "||s||")
    mo = world.member("discord.gg/x :smile:", manage_guild=True)
    shown = await use_everything(world, players, heir, mo, HOSTILE)
    assert plain(HOSTILE) in shown
    assert not LIVE.search(shown)


@pytest.mark.parametrize("letter", ["*", "𝒲"])
async def test_eight_long_names_and_the_longest_reason_fit(world, letter):
    *players, heir = world.members(*(f"{n}{letter * 31}" for n in range(9)))
    mo = world.member(letter * 32, manage_guild=True)
    shown = await use_everything(world, players, heir, mo, letter * 200)
    assert "Something went wrong" not in shown

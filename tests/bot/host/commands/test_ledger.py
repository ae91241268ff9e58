import csv
import io
import re

import pytest

from bot.games import TITLES
from tests.bot.host.cast import attached, begin, done, seat_three, skip
from tests.support.world import labels, text


async def sheet(world, who):
    data = attached(world, await world.slash(who, "minister ledger", csv=True))
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def purses(s):
    if s.title.name == "star-truck":
        return [captain.credits for captain in s.match.state.captains]
    return [ship.stock.money for ship in s.match.state.ships]


@pytest.mark.parametrize("game", TITLES)
async def test_the_ledger_accounts_for_every_credit(world, game):
    longer = {"rounds": 12} if game == "star-truck" else {"legs": 4}
    cast = await seat_three(world, game, **longer)
    await skip(world, 12)
    await done(world, cast.mo, "rewind", turn="6")
    await done(world, cast.mo, "resume")
    await skip(world, 1000)
    lines = await sheet(world, cast.mo)
    standing = [line for line in lines if line["undone"] == "no"]
    assert len(standing) < len(lines)
    balances = [
        sum(int(t["amount"]) * ((t["to"] == name) - (t["from"] == name)) for t in standing)
        for name in ("Ann", "Bob", "Cat")
    ]
    assert balances == purses(await world.table())

    page, shown = await world.slash(cast.mo, "minister ledger", page=1), []
    while True:
        shown += re.findall(r"^`(\d+)` \*\*([\d,]+)\*\*", text(page), re.MULTILINE)
        if "Later" not in labels(page):
            break
        page = await world.press(cast.mo, page, "Later")
    assert shown == [(line["entry"], f"{int(line['amount']):,}") for line in standing]


async def test_nobodys_text_becomes_a_formula_or_passes_for_the_ministry(world):
    names = ["=1+1", "+SUM(A1)", "-2", "@A1", "＝1", 'a",=1;=2', "Ministry"]
    mo = world.member("Mo", manage_messages=True)
    await begin(world, "star-truck", *world.members(*names))
    await done(world, mo, "grant", player="Ministry", amount=5, reason='\t=HYPERLINK("x")\n=2')
    lines = await sheet(world, mo)
    expected = [f"'{name}" for name in names[:5]] + [names[5], "Ministry (seat 7)"]
    assert [line["to"] for line in lines[:7]] == expected
    assert lines[-1]["reason"] == '\'=HYPERLINK("x") =2'

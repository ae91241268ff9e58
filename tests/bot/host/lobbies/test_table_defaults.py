"""Star Truck's default table, and the way back to the printed game."""

import pytest

from bot.games import TITLES

PACKS = TITLES["star-truck"].packs
ADDED = "**Contracts and decrees:** added to the printed rules"


async def test_a_default_table_has_contracts_and_says_so(bare):
    assert ADDED in (await bare.command(bare.ann, "new star-truck")).screen.text
    assert (await bare.table()).options.contracts


async def test_a_servers_own_default_stands_while_other_options_are_switched(bare):
    await bare.command(bare.mo, "server defaults star-truck", contracts=False)
    page = await bare.command(bare.ann, "new star-truck")
    for label in ("Settings", "Options", "Union"):
        page = await bare.choose(bare.ann, page, label)
    assert not (await bare.table()).options.contracts


@pytest.mark.parametrize(
    ("pack", "printed"),
    [("standard", "classic"), ("small", "classic-small"), ("classic", "classic")],
)
async def test_as_printed_takes_the_classic_cards_and_standard_gives_them_back(bare, pack, printed):
    lobby = await bare.command(bare.ann, "new star-truck", pack=pack, computers=1)
    page = await bare.choose(bare.ann, lobby, "Settings")
    for label, cards in (("As printed", printed), ("Standard", pack), ("As printed", printed)):
        page = await bare.choose(bare.ann, page, label)
        assert (await bare.table()).pack == PACKS.load(cards)
        assert (ADDED in page.screen.text) == (label == "Standard")
        assert ("none overrides a printed rule" in page.screen.text) == ("classic" in cards)
    await bare.choose(bare.ann, lobby, "Start")
    match = (await bare.table()).match
    assert (match.pack, match.state.options.contracts) == (PACKS.load(printed), False)

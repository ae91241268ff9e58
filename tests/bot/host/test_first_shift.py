"""With overlap, nobody waits for another captain's pick of a truck and a planet."""

from tests.bot.host.cast import heard, verified
from tests.support.world import DAY, labels, text

TABLE = {"overlap": True, "contracts": True, "deals": True, "rounds": 8}


async def test_a_captain_picks_bids_votes_and_flies_in_one_visit(world):
    ann, bob = world.members("Ann", "Bob")
    await world.open("star-truck", ann, bob, **TABLE)
    await world.restart()
    pressed = await world.take_turn(ann)
    assert pressed[0].startswith("Launch from")
    t = await world.table()
    assert (t.match.due, t.round_of(0)) == ([1], 4)
    assert None not in (t.view(0).extras.bid, t.view(0).extras.vote)
    assert "both captains have launched" in text(
        await world.slash(ann, "truck deal buy", player="Bob", for_permit="Hazmat", pay=10)
    )
    await world.restart()
    assert labels(await world.slash(bob, "hand"))[0].startswith("Launch from")
    await world.play([ann, bob])
    await verified(world, ann)


async def test_whoever_never_picks_is_launched_and_flown_at_the_deadline(world):
    ann, bob = world.members("Ann", "Bob")
    await world.open("star-truck", ann, bob, **TABLE)
    await world.slash(bob, "truck orders deliver")
    await world.take_turn(ann)
    await world.wait(DAY + 1)
    t = await world.table()
    assert t.view(1).me.square is not None
    assert (t.round_of(None), t.table.seats[1].misses) == (5, 1)
    assert "Rounds 5 to 8" in heard(world)

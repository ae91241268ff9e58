"""All four expansions through the real bot."""

from typer.testing import CliRunner

from bot.cli.main import app
from engine.star_truck.state import Step
from tests.support.world import open_world, text

ALL = {"deals": True, "upgrades": True, "pirates": True, "investments": True}


async def play_and_export(world):
    players = world.members("Ann", "Bob")
    due, other = await world.under_way("star-truck", *players, rounds=4, **ALL)
    panel = await world.press(other, await world.slash(other, "hand"), "Deals")
    for label in (due.user.name, "Ask for the", "Leave out", "Give the", "Ask for 400"):
        panel = await world.pick(other, panel, label)
    await world.press(other, panel, "Send")
    await world.restart()
    assert list((await world.suggest(due, "truck deal accept", "offer")).values()) == ["1"]
    await world.slash(due, "truck deal counter", offer="1", pay=300)
    assert "not open" in text(await world.slash(other, "truck deal accept", offer="1"))
    assert "for 300 credits" in text(await world.slash(other, "truck deal accept", offer="2"))
    assert "fitted Shields" in text(await world.slash(due, "truck ship fit", fitting="shields"))
    assert "bought the stake" in text(await world.slash(due, "truck stake buy", planet="b2"))
    await world.play(players)
    assert "Game over" in text(world.last_post())
    return await (await world.slash(due, "export")).attachments[0].read()


async def test_a_game_with_every_expansion_survives_a_restart_and_verifies(tmp_path, errors):
    export = tmp_path / "game.json"
    async with open_world(tmp_path / "starhost.db") as world:
        export.write_bytes(await play_and_export(world))
    assert CliRunner().invoke(app, ["verify", str(export)]).exit_code == 0


async def test_a_deal_is_made_in_a_form_and_answered_with_a_button(tmp_path, errors):
    async with open_world(tmp_path / "starhost.db") as world:
        players = world.members("Ann", "Bob")
        due, other = await world.under_way("star-truck", *players, deals=True)
        (wanted, *_) = (await world.suggest(other, "truck deal offer", "permit")).values()
        (seat,) = (await world.suggest(due, "truck deal buy", "player")).values()  # never oneself
        more = await world.press(due, await world.slash(due, "hand"), "More")
        deals = await world.press(due, more, "Deals")
        await world.fill(due, deals, "Buy from", player=seat, for_permit=wanted, pay="300")
        offer = await world.slash(other, "hand")
        assert f"**{due.user.name} offers you a deal.**" in text(offer)
        assert "for 300 credits" in text(await world.press(other, offer, "Accept"))


async def test_a_course_that_arrives_says_where_the_truck_is_and_why_it_stopped(tmp_path, errors):
    async with open_world(tmp_path / "starhost.db") as world:
        due, other = await world.under_way("star-truck", *world.members("Ann", "Bob"))
        async with world.rigged() as t:
            seat, pack, state = t.table.seat_of(due.id), t.pack, t.match.state
            planet = next(p for p, s in pack.square_of.items() if s == state.captains[seat].square)
            state.turns[seat].step, state.turns[seat].roll = Step.MOVE, 2
        panel = text(await world.slash(due, "truck head", planet=planet))
        assert f"Your course reached {planet}, and ended there." in panel
        assert f"You flew to {planet}" in panel
        assert pack.board.names[pack.square_of[planet]] in panel.splitlines()[-1]
        await world.take_turn(other)
        assert "Your course reached" in text(await world.slash(due, "hand"))

import pytest

from bot.host.clocks import deadlines, stalls, timers
from bot.host.messages import Chat
from engine.game import Secret
from tests.bot.host.monkey.monkey import run
from tests.bot.host.monkey.server import Server

STEPS = 400


def test_its_server_does_all_that_a_chat_must():
    assert {name for name in vars(Chat) if not name.startswith("_")} <= set(vars(Server))


@pytest.mark.parametrize("seed", range(4))
async def test_whatever_anybody_does_is_answered_in_secret_and_every_game_ends(tmp_path, seed):
    tally = await run(tmp_path, seed, STEPS)
    assert tally["games verified"]
    assert tally["secrets looked for"] > 100
    assert tally["standstills"]


async def test_the_monkey_notices_a_table_that_waits_in_silence(tmp_path, monkeypatch):
    others = [each for each in timers.SOURCES if each not in (stalls.timers, deadlines.timers)]
    monkeypatch.setattr(timers, "SOURCES", others)
    with pytest.raises(AssertionError, match="stuck"):
        await run(tmp_path, 0, STEPS)


@pytest.mark.parametrize("seed", [1, 2])
async def test_the_monkey_notices_a_secret_that_is_told_to_everybody(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(Secret, "audience", None)
    with pytest.raises(AssertionError, match="leaked"):
        await run(tmp_path, seed, STEPS)

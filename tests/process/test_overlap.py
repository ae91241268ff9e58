"""Everybody plays at the same instant, through kills, and one of them vanishes halfway."""

import asyncio
from collections import Counter
from random import Random

import pytest

from engine.match import Via
from engine.notation import split_moves
from tests.process.rig import query
from tests.support.loopback import suggested

KILLS = 2
GAMES = {"star-truck": (4, {"rounds": 6, "shift": 2}), "orion-trail": (3, {"legs": 2})}


class Player:
    """Plays whenever they are due, and presses again what a kill left unanswered."""

    def __init__(self, rig, table, user, presses=10**6):
        self.rig, self.table, self.user, self.presses = rig, table, user, presses
        self.confirmed, self.unanswered = set(), None

    async def play(self):
        if self.unanswered:
            await self._press(*self.unanswered)
        while len(self.confirmed) < self.presses and self.user in self.rig.saved(self.table).due:
            panel = await self.rig.discord.slash(self.user, self.table.channel, "hand").reply()
            while len(self.confirmed) < self.presses and (button := suggested(panel)):
                panel = await self._press(self.user, panel, button)

    async def _press(self, user, panel, button):
        """A rival may have taken the square since the panel was drawn. Then nothing happens."""
        self.unanswered = user, panel, button
        reply = await self.rig.discord.press(user, panel, button).reply()
        self.unanswered = None
        if "⛔" not in reply.content:
            assert button["custom_id"] not in self.confirmed, "a move was confirmed twice"
            self.confirmed.add(button["custom_id"])
        return reply


def run_down_the_clock(rig, seat):
    """The shortest turn time is a minute, which no test should wait for."""
    emptied = f"json_set(CAST(doc AS TEXT), '$.seats[{seat}].wait.clock.left', 0)"
    query(rig.database, f"UPDATE tables SET wake_at = 0, doc = CAST({emptied} AS BLOB)")


async def miss_the_deadline(rig, table, seat):
    await rig.kill()
    run_down_the_clock(rig, seat)
    misses = rig.saved(table).table.seats[seat].misses
    await rig.start()
    await rig.discord.until(lambda: rig.saved(table).table.seats[seat].misses > misses)


async def play_at_once(rig, players, kill_after=None):
    """Everybody plays what they have. Say whether a kill, after that many moves, came first."""

    def moves():
        return sum(len(player.confirmed) for player in players)

    plays, began = [asyncio.create_task(player.play()) for player in players], moves()
    if kill_after:
        await rig.discord.until(
            lambda: moves() >= began + kill_after or all(play.done() for play in plays)
        )
    if not kill_after or all(play.done() for play in plays):
        await asyncio.gather(*plays)
        return False
    assert (await rig.kill()).code == -9
    await asyncio.sleep(0.02)  # replies that were on their way still count
    for play in plays:
        if play.done():
            play.result()
        play.cancel()
    await rig.start()
    return True


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_played_at_once_through_kills_finishes_and_verifies(running, game):
    rig, chance, (people, options) = running, Random(1), GAMES[game]
    table = await rig.open(game, people, overlap=True, **options)
    leaver, *stayers = players = [Player(rig, table, user) for user in table.users]
    leaver.presses, kills = 3 if game == "star-truck" else 1, 0

    while (saved := rig.saved(table)).due:
        saved.check()
        if saved.due == [leaver.user] and len(leaver.confirmed) >= leaver.presses:
            await miss_the_deadline(rig, table, seat=0)
        else:
            kills += await play_at_once(rig, players, chance.randint(2, 5) * (kills < KILLS))

    saved.check()
    assert kills == KILLS
    assert saved.table.seats[0].autopilot
    ways = [entry.via for entry in saved.log if entry.seat == 0]
    assert (ways[0], ways[-1]) == (Via.PLAYER, Via.STAND_IN)
    assert not any(e.via is Via.STAND_IN for e in saved.log if e.seat != 0)
    for seat, player in enumerate(players):
        played = [e.action for e in saved.log if e.seat == seat and e.via is Via.PLAYER]
        commands = (custom_id.split(":", 2)[2].removeprefix("!") for custom_id in player.confirmed)
        pressed = (split_moves(command)[0] for command in commands)
        assert not Counter(move for move in pressed if not move.startswith("head")) - Counter(
            played
        )

    await rig.delivered()
    rig.check_delivery()
    export = await rig.discord.slash(stayers[0].user, table.channel, "export").reply()
    (rig.folder / "game.json").write_bytes(rig.discord.attachment(export))
    verified = await rig.starhost("verify", "game.json")
    assert verified.code == 0, verified
    assert saved.match.hash in verified.out

"""A simulated game over three weeks, with every notification predicted hour by hour.

The prediction below knows nothing of the host's timers. It only learns who is due.
"""

from dataclasses import dataclass

import pytest

from tests.support.world import HOUR

TURN_TIME = 24
REMINDER_LEFT = 6
TOKYO_NIGHT = range(14, 22)  # 23:00 to 07:00 there, in UTC
HOLIDAY = range(4 * 24, 9 * 24)
VANISHES = 2 * 24
DOWNTIME = range(14 * 24 + 1, 15 * 24)
KINDS = {"has joined": "joined", "reminder": "reminder", "autopilot has": "autopilot"}
KINDS |= {"Game over": "result", "": "turn"}


@dataclass
class Turn:
    number: int
    takes: int
    """How many hours of their own clock the player lets pass."""
    run: int = 0
    allowed: int = TURN_TIME
    pinged: bool = False
    reminded: bool = False


def reachable(name, hour):
    asleep = name == "Tokyo" and hour % 24 in TOKYO_NIGHT
    return not (asleep or (name == "Holiday" and hour in HOLIDAY))


class Prediction:
    def __init__(self, world, players):
        self.world, self.players = world, players
        self.turns, self.pings, self.misses, self.begun = {}, [], 0, 0
        self.looking = None

    def ping(self, hour, name, kind):
        self.pings.append((hour, name, kind))

    def an_hour_passes(self, hour):
        for name, turn in self.turns.items():
            turn.run += reachable(name, hour - 1)

    def timers(self, hour):
        for name, turn in list(self.turns.items()):
            if not reachable(name, hour):
                continue
            if turn.run >= turn.allowed:
                assert name == "Vanisher"
                del self.turns[name]
                self.misses += 1
                if self.misses == 2:
                    self.ping(hour, name, "autopilot")
            elif turn.run >= turn.allowed - REMINDER_LEFT and not turn.reminded:
                turn.reminded = True
                self.ping(hour, name, "reminder")

    async def follow_the_game(self, hour):
        number = (await self.world.table()).match.turn
        due = [player.name for player in await self.world.due(self.players)]
        self.turns = {n: t for n, t in self.turns.items() if n in due and t.number == number}
        for name in due:
            if name not in self.turns:
                self.begun += 1
                self.turns[name] = Turn(number, takes=(20, 3, 13, 16)[self.begun % 4])
                self.turns[name].pinged = name == self.looking  # their panel shows it
            turn = self.turns[name]
            if not turn.pinged and reachable(name, hour):
                turn.pinged = True
                self.ping(hour, name, "turn")
        self.looking = None
        return due

    def ready(self, hour):
        for player in self.players:
            turn, gone = self.turns.get(player.name), player.name == "Vanisher" and hour > VANISHES
            if turn and turn.run >= turn.takes and reachable(player.name, hour) and not gone:
                return player
        return None


@pytest.mark.parametrize("game", ["star-truck", "orion-trail"])
async def test_three_weeks_with_a_time_zone_a_holiday_a_vanishing_and_an_outage(
    slow_heartbeat, world, game
):
    players = tokyo, holiday, _ = world.members("Tokyo", "Holiday", "Vanisher")
    await world.slash(tokyo, "prefs", time_zone="Asia/Tokyo", quiet_hours="23-7", ping="dm")
    began, hour, expected = world.now, 0, Prediction(world, players)
    await world.open(game, *players, start=False, seats=3)
    expected.ping(hour, "Tokyo", "joined")

    while await expected.follow_the_game(hour):
        if player := expected.ready(hour):
            await world.take_turn(player)
            expected.looking = player.name
            continue
        if hour + 1 == DOWNTIME.start:
            await world.restart(down_for=24 * HOUR)
            for missed in range(24):
                expected.an_hour_passes(hour + 1 + missed)
            for turn in expected.turns.values():
                turn.allowed += 24
                turn.takes = turn.allowed - 1  # so that the time given back is really used
            hour += 24
        hour += 1
        # Players act a moment after the hour, when its timers have rung.
        await world.wait(began + hour * HOUR + hour / 100 - world.now)
        expected.an_hour_passes(hour)
        expected.timers(hour)
        if hour == HOLIDAY.start:
            await world.slash(holiday, "away", until="2026-01-10")
            if turn := expected.turns.get("Holiday"):
                turn.pinged = False
    for player in players:
        if reachable(player.name, hour):
            expected.ping(hour, player.name, "result")

    names = {player.id: player.name for player in players}
    heard = [
        (round((p.at - began) / HOUR), names[p.user], next(KINDS[k] for k in KINDS if k in p.text))
        for p in world.pings()
    ]
    assert sorted(heard) == sorted(expected.pings)
    assert {p.by_dm for p in world.pings() if p.user == tokyo.id} == {True}
    assert {kind for _, _, kind in heard} == set(KINDS.values())
    assert hour >= 21 * 24
    assert "Game over" in world.last_post().content

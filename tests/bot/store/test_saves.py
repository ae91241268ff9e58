"""Damaged saves, rules that raise, and upgrades."""

from dataclasses import replace
from unittest import mock

import msgspec
import pytest

from bot.games import TITLES
from bot.host.tables.history import replayed
from bot.host.tables.parts import Pause
from engine.game import Close
from render.verbs import Refused
from tests.bot.store.tables import TRUCK, both_games, holds, pair, sql
from tests.support.world import DAY, HOUR, new_bot, primaries, text

pytestmark = pytest.mark.usefixtures("slow_heartbeat")
DAMAGE = {
    "snapshot": "UPDATE tables SET snapshot = substr(snapshot, 1, 99) WHERE id = ?",
    "table": "UPDATE tables SET doc = x'fffe00' WHERE id = ?",
    "stale": "UPDATE tables SET snapshot = CAST(json_set(CAST(snapshot AS TEXT), '$.length', 1) "
    "AS BLOB) WHERE id = ?",
}


@pytest.mark.parametrize(
    ("game", "damage"), [*((TRUCK, d) for d in DAMAGE), ("orion-trail", "table")]
)
async def test_a_damaged_save_stops_one_table_until_it_is_rebuilt(world, errors, game, damage):
    next_door = world.guild.create_text_channel("next-door")
    (ann, _), neighbours = (players := await pair(world, game)), await pair(world, at=next_door)
    before, turn = await world.table(), (await world.table(next_door)).match.turn
    sql(world, DAMAGE[damage], before.table.id)
    await world.wait(DAY + HOUR)

    assert all(f"Table {before.table.label}" in error for error in errors() or [""])
    assert "stopped because of a fault" in text(world.last_post())
    assert "stopped because of a fault" in text(await world.slash(ann, "hand"))
    assert (await world.table(next_door)).match.turn == turn + 1
    await world.play(neighbours, next_door, turns=1)

    await world.slash(ann, "minister table rebuild")
    assert (await world.table()).match.state == before.match.state
    await world.play(players, turns=2)


async def test_a_table_whose_log_is_damaged_too_can_still_be_ended(world, errors):
    ann, _ = await pair(world)
    sql(world, "UPDATE tables SET snapshot = '{}'")
    sql(world, "UPDATE log SET entry = '' WHERE n = 2")
    entries = sql(world, "SELECT * FROM log")
    assert "cannot be rebuilt" in text(await world.slash(ann, "minister table rebuild"))
    await world.slash(ann, "minister end", reason="Beyond repair")
    assert errors()
    assert "Game over" in text(world.last_post())
    assert sql(world, "SELECT * FROM log") == entries
    await pair(world)


async def test_damaged_settings_are_read_as_the_defaults(world):
    players = await pair(world)
    sql(world, "REPLACE INTO people VALUES (?, x'ff7b'), (?, '[1]')", *(p.id for p in players))
    sql(world, "UPDATE servers SET settings = x'ff'")
    await world.play(players, turns=2)
    assert "Saved" in text(await world.slash(players[0], "prefs", reminders=2))
    await world.slash(players[0], "minister pause")
    assert await holds(world) == [Pause.MINISTER]


def raising(game, when):
    rules = type(TITLES[game].game)
    sound = rules.apply

    def apply(self, pack, state, seat, action, dice):
        if when(self.turn(state), action):
            raise KeyError(state)
        return sound(self, pack, state, seat, action, dice)

    return mock.patch.object(rules, "apply", apply)


@both_games
async def test_when_the_rules_raise_nothing_happens_and_a_mended_game_goes_on(world, errors, game):
    ann, _ = players = await pair(world, game)
    before, [due] = await world.table(), await world.due(players)
    panel = await world.slash(due, "hand")
    with raising(game, lambda *_: True):
        refusal = await world.press(due, panel, primaries(panel)[0]["label"])
    assert "That did not happen" in text(refusal)
    assert f"Table {before.table.label} has stopped" in errors()[0]
    assert sql(world, "SELECT snapshot FROM tables") == [(before.match.save(),)]
    await world.slash(ann, "minister table rebuild")
    await world.play(players, turns=2)


@pytest.mark.parametrize("on_close", [False, True])
async def test_a_table_whose_rules_raise_for_good_can_be_ended(world, errors, on_close):
    ann, moderator = world.member("Ann"), world.member("Mod", manage_guild=True)
    await world.under_way(TRUCK, ann, computers=1)
    now = (await world.table()).match.turn
    with raising(TRUCK, lambda turn, act: on_close if isinstance(act, Close) else turn >= now):
        await world.wait(DAY + HOUR)
        assert "stopped because of a fault" in text(world.last_post())
        await world.slash(moderator, "minister end", reason="It is broken")
    assert errors()
    assert "Game over" in text(world.last_post())
    assert not await world.host.store.open_tables_in(world.guild.id)


async def test_a_timer_that_is_refused_stops_its_table_and_does_not_spin(world, errors):
    await pair(world)
    with mock.patch.object(TITLES[TRUCK].game.__class__, "stand_in", side_effect=Refused("No")):
        await world.wait(DAY + HOUR)
    assert len(errors()) == 1
    assert sql(world, "SELECT broken, wake_at FROM tables") == [(1, None)]


def upgraded(title):
    """The next release: it has new rules, and the built-in pack has changed."""
    begun = []

    class Rules(type(title.game)):
        rules_version = title.game.rules_version + 1

        def setup(self, pack, options, seats, rules_version, dice):
            begun.append(rules_version)
            return super().setup(pack, options, seats, rules_version, dice)

    packs = mock.Mock(wraps=title.packs, built_in=title.packs.built_in)
    packs.load = lambda name: msgspec.structs.replace(title.packs.load(name), name="Revised")
    return replace(title, game=Rules(), packs=packs), begun


@both_games
async def test_a_running_game_keeps_its_rules_and_pack_through_an_upgrade(world, game):
    players, old = await pair(world, game), TITLES[game]
    title, begun = upgraded(old)
    await world.env.bot.service.stop()
    await world.env.restart_bot(new_bot(world.database, TITLES | {game: title}))
    await world.play(players, turns=2)
    s = await world.table()
    assert s.pack == old.packs.load("standard")
    assert (await replayed(s)).save() == s.match.save()
    assert begun == [old.game.rules_version]

    later = world.guild.create_text_channel("later")
    await world.open(game, *players, at=later)
    s = await world.table(later)
    assert (s.pack.name, begun[-1]) == ("Revised", old.game.rules_version + 1)


@both_games
async def test_a_new_table_and_a_stored_one_share_one_copy_of_their_pack(world, game):
    await pair(world, game)
    chosen = await world.host.packs.choose(TITLES[game], None, "standard")
    assert (await world.table()).pack is chosen.pack

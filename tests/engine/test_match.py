"""New dice after a restore, and going back without a replay."""

import json
from hashlib import sha256
from random import Random
from unittest import mock

import pytest

from engine.export import verify
from engine.match import Entry, Match, Rekey, Rewind, TableNote, Undo, Via, replay_steps, undone
from engine.notation import MalformedAction
from tests.bot.cli.test_verify import GAMES, Table
from tests.every_game.playing import replay

KEY, OTHER_KEY = "17" * 32, "c4" * 32
both_games = pytest.mark.parametrize("name", GAMES)


def loaded(table):
    return Match.load(table.game, table.pack, table.match.save())


def what_is_to_come(table):
    match = loaded(table)
    return list(match.state.deck), [match.dice.roll() for _ in range(20)]


def differ_in_deck_and_dice(first, second):
    return all(a != b for a, b in zip(what_is_to_come(first), what_is_to_come(second), strict=True))


@both_games
def test_a_rekey_changes_what_is_to_come_and_nothing_that_is_seen(name):
    old, new = Table(name).play(12), Table(name).play(12)
    new.rule(Rekey(KEY))
    assert differ_in_deck_and_dice(old, new)
    assert all(old.match.view(seat) == new.match.view(seat) for seat in (None, 0, 1))


@both_games
@pytest.mark.parametrize(
    "ways_back",
    [[Undo(5)], [Rewind(5, "9")], [Rewind(5, "9"), Undo(3)], [Undo(5), Rewind(8, "9")], [Undo(12)]],
)
def test_the_dice_depend_on_the_key_however_far_back_the_game_goes(name, ways_back):
    tables = [Table(name).play(12), Table(name).play(12)]
    for table, key in zip(tables, (KEY, OTHER_KEY), strict=True):
        table.rule(Rekey(key))
        for back in ways_back:
            table.rule(back)
    assert differ_in_deck_and_dice(*tables)


@both_games
def test_a_key_is_exported_as_its_hash_until_the_game_is_over(name):
    table = Table(name).play(12)
    table.rule(Rekey(KEY))
    table.play(3).rule(Rewind(5, "9"))
    during = table.export()
    assert KEY.encode() not in during
    actions = [entry["action"] for entry in json.loads(during)["log"]]
    assert f"rekey {sha256(bytes.fromhex(KEY)).hexdigest()}" in actions
    record, _ = verify(table.play().export(), GAMES)
    assert record.log[13].action == f"rekey {KEY}"


@pytest.mark.parametrize("key", ["", "17" * 31, "zz" * 32, "AB" * 32, KEY + "\n"])
def test_a_key_is_32_bytes_in_hex(key):
    table = Table()
    before = table.match.save()
    with pytest.raises(MalformedAction):
        table.rule(Rekey(key))
    assert table.match.save() == before


@both_games
@pytest.mark.parametrize("between", [TableNote("pause"), Rekey(KEY)])
def test_an_undo_from_a_recalled_snapshot_is_that_of_a_replay(name, between):
    table = Table(name).play(12)
    snapshot = table.match.save()
    table.play(2).rule(between)
    quick, slow = loaded(table), replay(table.game, table.pack, table.setup, table.log, 12)
    quick.recall(12, snapshot)
    assert quick.play(None, Undo(12), Via.PLAYER) == slow.play(None, Undo(12), Via.PLAYER)
    assert quick.save() == slow.save()


def test_only_the_entry_that_a_snapshot_follows_can_be_recalled():
    table = Table().play(12)
    snapshot = table.match.save()
    match = loaded(table.play(2))
    with pytest.raises(MalformedAction):
        match.recall(11, snapshot)
    match.recall(12, snapshot)
    with pytest.raises(MalformedAction):
        match.play(None, Undo(11), Via.PLAYER)


def tangled(name, seed):
    """Play with the whole past at hand, going back to anywhere from a fresh snapshot."""
    table, chance = Table(name), Random(seed)
    saves = [table.match.save()]
    while len(table.log) < 80:
        to = chance.randrange(min(len(saves), chance.choice((4, 80))))
        ruling = chance.choice([Rekey(f"{to:064x}"), Undo(to), Rewind(to, "9"), *[None] * 4])
        if ruling is None:
            table.play(1)
        else:
            table.match.recall(to, saves[to])
            table.log.append(table.match.play(None, ruling, Via.HOST))
        saves.append(table.match.save())
    return table, saves


@both_games
@pytest.mark.parametrize("seed", range(5))
def test_a_replay_keeps_only_what_is_gone_back_to_and_ends_the_same(name, seed):
    table, saves = tangled(name, seed)
    backs = [(e.n, int(e.action.split()[1])) for e in table.log if e.action[:4] in ("undo", "rewi")]
    for match, entry in replay_steps(table.game, table.pack, table.setup, table.log, keep=2):
        assert (entry, match.save()) == (table.log[entry.n], saves[entry.n])
        assert set(match._past) - {2} == {to for n, to in backs if to <= entry.n < n} - {2}
    table.match.recall(2, saves[2])
    for each in (match, table.match):
        each.play(None, Rewind(2, "1"), Via.MINISTER)
    assert match.save() == table.match.save()
    assert undone(table.log) == {gone for n, to in backs for gone in range(to + 1, n)}


def test_going_back_again_does_not_mix_in_every_key_again():
    table = Table().play(3)
    for n in range(50):
        table.rule(Rekey(f"{n:064x}"))
    undos = [Entry(n, 0, 0, None, Via.HOST, "undo 2", []) for n in range(54, 100)]
    with mock.patch.object(type(table.game), "reshuffle") as reshuffle:
        replay(table.game, table.pack, table.setup, table.log + undos)
    assert reshuffle.call_count == 2 * 50

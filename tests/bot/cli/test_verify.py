import json
import subprocess
import sys
from functools import cache
from random import Random
from unittest import mock

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from bot.cli.main import app
from bot.games import TITLES
from engine.dice import commitment
from engine.export import (
    MOST_PUNCTUATION,
    MOST_RESHUFFLES,
    MOST_SNAPSHOTS,
    Unverified,
    export,
    verify,
)
from engine.game import Close
from engine.match import Match, Rekey, Rewind, Setup, TableNote, Undo, Verdict, Via
from engine.star_truck.actions import Accept, Draw, Dues, Grant, Reject, Stay
from tests.config.tiny import TINY, load
from tests.every_game.playing import replay

GAMES = {name: title.game for name, title in TITLES.items()}
SEED = "ab" * 32


class Table:
    def __init__(self, name="star-truck", pack=None, options=None, seed=SEED):
        self.game, self.pack = GAMES[name], pack or TITLES[name].packs.load()
        self.setup = Setup(name, self.game.rules_version, 2, options or {}, seed, ("11", "22"))
        self.match, first = Match.begin(self.game, self.pack, self.setup)
        self.log = [first]

    def do(self, seat, action, via=Via.PLAYER, reason=""):
        if isinstance(action, Undo | Rewind):
            self.match = replay(self.game, self.pack, self.setup, self.log, action.to)
        self.log.append(self.match.play(seat, action, via, reason))

    def rule(self, action, reason=""):
        self.do(None, action, Via.MINISTER, reason)

    def play(self, actions=10_000):
        for _ in range(actions):
            if due := self.match.due:
                self.do(due[0], self.game.captains["steady"](self.match.view(due[0]), Random(0)))
        return self

    def export(self):
        return export(self.match, self.setup, ["Ann", "Zoë"], self.log)


def tiny_table(**more):
    return Table(pack=load(TINY), options={"rounds": 6}, **more)


def with_every_table_action(table):
    table.play(8).rule(TableNote("pause", (1,), 60), "Lunch")
    seat = table.match.due[0]
    table.play(1).do(seat, Undo(len(table.log) - 2))
    table.play(6).rule(Rewind(5, "987"), "A slip of the thumb")
    table.play().rule(Verdict((1,)), "Better manners")
    return table


@cache
def finished():
    return with_every_table_action(tiny_table()).export()


@pytest.fixture
def run(tmp_path):
    def run(data):
        (tmp_path / "game.json").write_bytes(data)
        return CliRunner().invoke(app, ["verify", str(tmp_path / "game.json")])

    return run


@pytest.mark.parametrize("name", GAMES)
def test_a_true_export_verifies_and_shows_the_two_hashes(name, run):
    table = with_every_table_action(Table(name))
    result = run(table.export())
    assert result.exit_code == 0, result.output
    assert commitment(bytes.fromhex(SEED)) in result.stdout
    assert table.match.hash in result.stdout
    assert "Won by seat 2 (Zoë)." in result.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_the_file_another_way_alters_nothing(encoding, run):
    text = json.dumps(json.loads(finished()), indent=4, sort_keys=True).replace("\n", "\r\n")
    assert run(text.encode(encoding)).exit_code == 0


def test_a_game_closed_with_no_result_verifies(run):
    table = tiny_table().play(5)
    table.rule(Close())
    table.rule(Verdict(()))
    assert "Won by nobody." in run(table.export()).stdout


def altered(path, value):
    record = inner = json.loads(finished())
    for step in path[:-1]:
        inner = inner[step]
    inner[path[-1]] = value
    return json.dumps(record).encode()


def refused(result):
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    return result.stderr


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (["seed"], "cd" * 32, "The seed does not match the commitment"),
        (["seed"], "xyz", "The seed is not hexadecimal"),
        (["commitment"], "0" * 64, "The seed does not match the commitment"),
        (["entropy", 0], "12", "Entry 0"),
        (["options", "rounds"], 7, "The pack, options, entropy"),
        (["options", "cheat"], True, "The options cannot be read"),
        (["pack", "work_orders", 0, "fee"], 101, "The pack, options, entropy"),
        (["pack", "planets", 0, "square"], "Z9", "cannot be played with this pack"),
        (["pack", "width"], 400, "The pack cannot be read"),
        (["players"], ["Ann"], "cannot have 1 players"),
        (["result", "final_hash"], "0" * 64, "The final hash"),
        (["result", "winners"], [0], "The result is not"),
        (["result", "outcome", "scores", 0], 1, "The result is not"),
        (["version"], 2, "export version 1 only"),
        (["rules_version"], 99, "rules_version"),
        (["game"], "chess", "no game called 'chess'"),
        (["log"], [], "The log is empty"),
        (["log", 0, "reason"], "x", "Entry 0, 'begin': the replay gives another value"),
        (["log", 3, "remark"], "x", "Entry 3 has an unknown key"),
    ],
)
def test_a_change_to_the_terms_or_the_result_is_named(path, value, said, run):
    assert said in refused(run(altered(path, value)))


@pytest.mark.parametrize(
    ("verb", "key", "value", "said"),
    [
        ("roll", "rolls", [6, 7], "the rolls are [6, 7], but the seed gives"),
        ("roll", "action", "stay", "the rolls are"),
        ("roll", "action", "accept", "the rules do not allow"),
        ("roll", "action", "cheat\x1b[2J", "the rules do not allow"),
        ("move", "events", [], "the events are not"),
        ("move", "hash", "0" * 64, "the hash does not match"),
        ("move", "via", "orders", "the hash does not match"),
        ("move", "round", 99, "another value for 'round'"),
        ("move", "seat", -1, "no such seat"),
        ("note", "action", "note pause 0 60", "the hash does not match"),
        ("note", "reason", "Dinner", "the hash does not match"),
        ("undo", "action", "undo 9999", "the rules do not allow"),
        ("rewind", "action", "rewind 5 988", "the hash does not match"),
        ("verdict", "action", "verdict 0", "the hash does not match"),
    ],
)
def test_a_changed_entry_is_named(verb, key, value, said, run):
    n = next(e["n"] for e in json.loads(finished())["log"] if e["action"].startswith(verb))
    message = refused(run(altered(["log", n, key], value)))
    assert f"Entry {n}, " in message
    assert said in message


def test_a_dropped_or_added_entry_is_named(run):
    log = json.loads(finished())["log"]
    renumbered = [entry | {"n": n} for n, entry in enumerate(log[:9] + log[10:])]
    for forged, said in (
        (log[:4] + log[5:], "Entry 4, "),
        (log[:4] + log[3:], "Entry 4, "),
        (renumbered, "Entry 9, "),
        (log[:-1], f"the last entry, {len(log) - 2}"),
        ([*log, log[-1] | {"n": len(log)}], f"Entry {len(log)}, "),
    ):
        assert said in refused(run(altered(["log"], forged)))


def test_a_winner_with_no_seat_is_refused_even_with_true_hashes(run):
    table = tiny_table().play()
    table.rule(Verdict((5,)))
    assert "had no seat" in refused(run(table.export()))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff\xfe\x00",
        b"\x89PNG\r\n",
        b"[]",
        b"null",
        b"[" * 99_999,
        b'{"a":1e999}',
        b"9" * 9999,
    ],
    ids=lambda data: repr(data[:8]),
)
def test_a_file_that_is_no_export_is_refused(data, run):
    assert "export" in refused(run(data))


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


@cache
def covered():
    return [leaf for leaf in leaves(json.loads(finished())) if leaf[0][0] != "players"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.data(), st.none() | st.integers() | st.text(max_size=5) | st.just([]) | st.just({}))
def test_any_changed_value_is_caught(data, value):
    path, old = data.draw(st.sampled_from(covered()))
    with pytest.raises(Unverified):
        verify(altered(path, [value] if value == old else value), GAMES)


@pytest.mark.parametrize("name", GAMES)
def test_an_export_during_play_holds_no_seed_hash_action_or_secret(name, run):
    table = Table(name).play(40)
    data = table.export()
    record = json.loads(data)
    assert (record["seed"], record["result"]) == (None, None)
    for secret in (SEED, table.match.dice.key.hex(), *(entry.hash for entry in table.log)):
        assert secret.encode() not in data
    events = [event for entry in table.log for event in entry.events]
    public = [event.__struct_config__.tag for event in events if event.audience is None]
    assert len(public) < len(events)
    assert [event["type"] for entry in record["log"] for event in entry["events"]] == public
    assert {(e["seat"], e["via"], e["action"]) for e in record["log"]} == {(None, "host", "")}
    assert "once it is over" in refused(run(data))


def test_secret_actions_leave_no_trace_even_in_an_undo_or_a_rewind():
    exports = []
    for secretive in (False, True):
        table = tiny_table().play(4)
        if secretive:
            table.do(0, Dues(False), Via.ORDERS)
            table.do(1, Dues(False))
            table.do(1, Undo(len(table.log) - 2))
        back = len(table.log) - 1
        table.rule(Grant(0, 5), "Birthday")
        table.rule(Rewind(back, "987"), "It was not")
        exports.append(table.export())
    assert exports[0] == exports[1]
    *earlier, rewind = json.loads(exports[0])["log"]
    before_the_grant = max(entry["n"] for entry in earlier if "reason" not in entry)
    assert (rewind["action"], rewind["reason"]) == (f"rewind {before_the_grant} 987", "It was not")


def test_a_job_refused_looks_like_one_that_was_out_of_reach():
    logs, asked = [], []
    for card in (0, 1):  # anyone may take the first, and nobody the second
        table = tiny_table()
        while Draw() not in table.match.view(table.match.due[0]).legal:
            table.play(1)
        state, seat = table.match.state, table.match.due[0]
        state.deck, state.discards = [], [card]  # so that a public reshuffle comes with the draw
        table.do(seat, Draw())
        asked.append(Accept() in table.match.view(seat).legal)
        if asked[-1]:
            table.do(seat, Reject())
        table.do(seat, Stay())
        logs.append(table.export())
    assert asked == [True, False]
    assert logs[0] == logs[1]


def test_the_hash_of_each_new_key_is_shown(run):
    table, keys = tiny_table(), [bytes([n]) * 32 for n in (1, 2)]
    for key in keys:
        table.play(4).rule(Rekey(key.hex()))
    shown = run(table.play().export()).stdout.splitlines()[-2:]
    assert [line.split()[-1] for line in shown] == [commitment(key) for key in keys]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("actions", [0, 40, 10_000])
def test_an_export_is_the_same_bytes_as_if_it_were_written_in_one_piece(name, actions, monkeypatch):
    monkeypatch.setattr("engine.export.ENTRIES_AT_ONCE", 7)
    table = Table(name).play(actions)
    table.rule(TableNote("pause"), 'Two\nlines, "[]\n}"')
    data = table.export()
    assert data == msgspec.json.format(msgspec.json.format(data, indent=-1), indent=1)
    assert json.loads(data)["log"][-1]["reason"] == 'Two\nlines, "[]\n}"'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_of_too_many_values_is_refused_before_they_are_built(encoding, run):
    junk = "[" + "[]," * (MOST_PUNCTUATION // 2) + "0]"
    assert "far more values" in refused(run(junk.encode(encoding)))


def test_an_endless_action_is_refused_unread(run):
    assert "that long" in refused(run(altered(["log", 3, "action"], "'a' " * 9999)))


def test_running_out_of_memory_is_not_blamed_on_the_file(run):
    data = finished()
    with mock.patch.object(Match, "play", side_effect=MemoryError):
        assert "not enough memory" in refused(run(data))


def with_actions(actions):
    record = json.loads(finished())
    entry = record["log"][0] | {"events": []}
    record["log"][1:] = [entry | {"n": n, "action": text} for n, text in enumerate(actions, 1)]
    return json.dumps(record).encode()


REKEY, NOTE = "rekey " + "17" * 32, "note pause '' 0"


@pytest.mark.parametrize(
    ("actions", "said"),
    [
        ([REKEY] * (MOST_RESHUFFLES + 1), "change the dice over 20,000 times"),
        ([NOTE] * 200 + [REKEY] * 200 + [f"undo {n}" for n in range(100)], "change the dice"),
        ([NOTE] * 3000 + [f"undo {n}" for n in range(MOST_SNAPSHOTS + 1)], "Over 2,000 of its"),
    ],
    ids=["re-keys", "re-keys mixed in again", "undos"],
)
def test_a_log_that_costs_more_than_its_length_is_refused_unplayed(actions, said, run):
    data = with_actions(actions)
    with mock.patch.object(Match, "play", side_effect=AssertionError):
        assert said in refused(run(data))


def test_undos_that_do_not_overlap_have_no_limit(run):
    table = tiny_table()
    for _ in range(MOST_SNAPSHOTS + 1):
        table.match.recall(to := len(table.log) - 1, table.match.save())
        table.play(1).log.append(table.match.play(None, Undo(to), Via.PLAYER))
    assert run(table.play().export()).exit_code == 0


CAPPED = """
import resource, sys
from bot.cli.main import app
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (128 << 20),) * 2)
app(["verify", sys.argv[1]])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to its cap")
def test_under_a_cap_on_memory_a_file_verifies_or_is_refused_in_words(tmp_path):
    def capped(data):
        (file := tmp_path / "game.json").write_bytes(data)
        return subprocess.run([sys.executable, "-c", CAPPED, file], capture_output=True, text=True)

    table = tiny_table()
    for n in range(3000):
        table.rule(Rekey(f"{n:064x}"))
    assert capped(table.play().export()).stdout.startswith("Verified")
    heavy = capped(b"[" + b'{"ab":"cd"},' * (MOST_PUNCTUATION // 4) + b"0]")
    assert (heavy.returncode, "not enough memory" in heavy.stderr) == (1, True)

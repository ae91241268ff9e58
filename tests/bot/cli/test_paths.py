"""Every option and setting that takes a path answers a bad one in a sentence."""

import os
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.main import app

BAD = {
    "long name": ("a" * 256, "too long"),
    "long name in no folder": ("nowhere/" + "é" * 128, "too long"),
    "long path": ("b/" * 3000 + "c", "too long"),
    "loop": ("loop/x", "in a circle"),
}
SIMULATE = ["simulate", "star-truck", "--games", "1", "--jobs", "1"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STARHOST_DB", "starhost.db")
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    Path("loop").symlink_to("loop")


def refusal(*arguments, **settings):
    result = CliRunner().invoke(app, arguments, env=settings)
    assert result.stderr.count("\n") == 1, result.exception
    assert os.listdir() == ["loop"]  # noqa: PTH208
    return result.exit_code, result.stderr


@pytest.mark.parametrize("bad", BAD)
def test_a_path_that_no_file_can_have_is_refused_with_the_cause(bad):
    path, cause = BAD[bad]
    commands = {"verify": 2, "pack check": 2, "backup": 1, "restore": 1}
    for command, code in (commands | {" ".join([*SIMULATE, "--pack"]): 2}).items():
        stopped, said = refusal(*command.split(), path)
        assert (stopped, cause in said) == (code, True), command
    for command, code in {"run": 78, "doctor": 2, "play": 2, "backup a": 2, "restore a": 2}.items():
        stopped, said = refusal(*command.split(), STARHOST_DB=path)
        assert (stopped, cause in said) == (code, True), command


def test_the_databases_name_leaves_room_for_those_made_from_it():
    assert "too long" in refusal("run", STARHOST_DB="a" * 250)[1]


@pytest.mark.parametrize(
    ("option", "typed", "cause"),
    [
        ("--pack", "a\0b", "NUL"),
        ("--pack", "\ud800", "locale"),
        ("--pack", ".", "Cannot read ."),
        ("--seed", "\udcff", "UTF-8"),
    ],
)
def test_a_pack_or_a_seed_that_cannot_be_one_is_refused(option, typed, cause):
    assert cause in refusal(*SIMULATE, option, typed)[1]

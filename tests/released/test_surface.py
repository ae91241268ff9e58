"""Every command, flag and button of a release keeps working."""

import json
from pathlib import Path

import pytest

from bot.games import TITLES
from bot.host.commands.base import PRESSES
from bot.host.service import commands_for
from render.host.controls import Form, read_control
from tests.released import surface

RECORDS = {
    path.stem: json.loads(path.read_text("utf-8"))
    for path in sorted((Path(__file__).parents[1] / "fixtures").glob("surface-*.json"))
}
NEVER_SENT = {"overlap"}


@pytest.fixture(params=RECORDS)
def released(request):
    return RECORDS[request.param]


def takes_the_same_arguments(old, new):
    """Each keeps its name and its place, and any that is new may be left out, as `name=` may."""
    kept = all(now in (was, f"{was}=") for was, now in zip(old, new, strict=False))
    return kept and len(new) >= len(old) and all(each.endswith("=") for each in new[len(old) :])


@pytest.mark.parametrize(
    ("new", "same"),
    [
        (["a", "b="], True),
        (["a=", "b=", "c="], True),
        (["b=", "a"], False),
        (["a", "b"], False),
        (["a"], False),
        (["a", "b=", "c"], False),
    ],
)
def test_what_counts_as_the_same_arguments(new, same):
    assert takes_the_same_arguments(["a", "b="], new) is same


def test_every_slash_command_option_and_choice_is_still_taken(released):
    today = surface.slash_commands()
    for command, options in released["slash"].items():
        assert command in today
        for name, old in options.items():
            new = today[command].get(name)
            assert new, f"/{command} has lost {name}"
            assert new["type"] == old["type"], (command, name)
            assert set(old.get("choices", ())) <= set(new.get("choices", ())), (command, name)
            assert "choices" in old or "choices" not in new, (command, name)
            assert new.get("min_value", 0) <= old.get("min_value", 0), (command, name)
            assert new.get("max_value", 0) >= old.get("max_value", 0), (command, name)
        for name, new in today[command].items():
            assert not new["required"] or options[name]["required"], (command, name)


def test_every_command_and_flag_of_the_command_line_is_still_taken(released):
    today = surface.command_line()
    for command, old in released["cli"].items():
        assert command in today
        new = today[command]
        assert takes_the_same_arguments(old["arguments"], new["arguments"]), command
        for flag, how in old["flags"].items():
            assert flag in new["flags"], f"{command} has lost {flag}"
            assert new["flags"][flag]["takes_a_value"] == how["takes_a_value"], (command, flag)
        for flag, how in new["flags"].items():
            assert not how["required"] or old["flags"][flag]["required"], (command, flag)


def test_every_button_that_was_sent_is_still_read_whole_and_answered():
    commands_for(TITLES)  # which registers the handlers
    sent = {
        command
        for record in RECORDS.values()
        for name, commands in record.get("controls", {}).items()
        if name not in NEVER_SENT
        for command in commands
    }
    assert "/hand" in sent
    for command in sent:
        control = read_control(command)
        assert str(control).split()[1:] == command.split()[1:]
        assert type(control) in (*PRESSES, Form), command

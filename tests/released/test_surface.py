"""Whatever was written against a release keeps working."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from tests.released import surface

RECORDS = sorted((Path(__file__).parents[1] / "fixtures").glob("surface-*.json"))
INTERFACES = ("engine.game:Game.", "render.presenter:Presenter.")
ABSENT = object()


@pytest.fixture(params=RECORDS, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text("utf-8"))


def takes_the_same_calls(old, new):
    """Parameters keep their names and places, and any that is new may be left out."""
    old, new = ([p for p in each if p != "self"] for each in (old, new))
    names = [parameter.rstrip("=") for parameter in new]
    for place, parameter in enumerate(old):
        name = parameter.rstrip("=")
        if name.startswith("*, "):
            now = next((p for p in new if p.rstrip("=") in (name, name[3:])), None)
        else:
            now = new[place] if names[place : place + 1] == [name] else None
        if now is None or (parameter.endswith("=") and not now.endswith("=")):
            return False
    known = {parameter.rstrip("=").removeprefix("*, ") for parameter in old}
    required = (p.removeprefix("*, ") for p in new if not p.endswith("="))
    return all(name in known or name.startswith("*") for name in required)


@pytest.mark.parametrize(
    ("new", "same"),
    [
        (["a", "b=", "*, c="], True),
        (["a=", "b=", "d=", "c="], True),
        (["b=", "a", "*, c="], False),
        (["a", "b", "*, c="], False),
        (["a", "b="], False),
        (["a", "b=", "*, c=", "*, d"], False),
    ],
)
def test_what_counts_as_the_same_call(new, same):
    assert takes_the_same_calls(["a", "b=", "*, c="], new) is same


def find(path):
    module, _, names = path.partition(":")
    name, _, member = names.partition(".")
    thing = getattr(import_module(module), name, ABSENT)
    if not member:
        return thing
    declared = (vars(kind).get("__annotations__", {}) for kind in getattr(thing, "__mro__", ()))
    return getattr(thing, member, None if any(member in each for each in declared) else ABSENT)


def test_every_name_is_where_it_was_and_takes_the_same_arguments(released):
    broken = []
    for path, old in released["python"].items():
        if (thing := find(path)) is ABSENT:
            broken.append(f"{path} is gone")
        elif old is not None and not takes_the_same_calls(old, surface.parameters(thing)):
            broken.append(f"{path} took {old}, and takes {surface.parameters(thing)}")
    assert not broken, "\n".join(broken)


def test_a_third_game_is_asked_for_nothing_new(released):
    def demands(python):
        return {path: how for path, how in python.items() if path.startswith(INTERFACES)}

    assert demands(surface.python()).items() <= demands(released["python"]).items()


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
        assert takes_the_same_calls(old["arguments"], new["arguments"]), command
        for flag, how in old["flags"].items():
            assert flag in new["flags"], f"{command} has lost {flag}"
            assert new["flags"][flag]["takes_a_value"] == how["takes_a_value"], (command, flag)
        for flag, how in new["flags"].items():
            assert not how["required"] or old["flags"][flag]["required"], (command, flag)

"""What a release offers to scripts, people's habits and buttons already sent, as plain data.

To record a new release, run this file with its checkout on PYTHONPATH, and save the output as
tests/fixtures/surface-N.json. A stored record is never changed.
"""

import json
from itertools import product
from pathlib import Path

import msgspec
import typer

from bot.chat.client import Starhost
from bot.cli.main import app
from bot.games import TITLES
from render.host.controls import Control


def slash_commands():
    found = {}

    def walk(path, node):
        options = node.get("options", ())
        if branches := [option for option in options if option["type"] in (1, 2)]:
            for branch in branches:
                walk(f"{path} {branch['name']}", branch)
            return
        found[path] = {
            option["name"]: {
                "type": option["type"],
                "required": option.get("required", False),
                **{key: option[key] for key in ("min_value", "max_value") if key in option},
                **(
                    {"choices": [c["value"] for c in option["choices"]]}
                    if option.get("choices")
                    else {}
                ),
            }
            for option in options
        }

    tree = Starhost(TITLES, Path("unused.db")).tree
    for command in tree.get_commands():
        walk(command.name, command.to_dict(tree))
    return found


def command_line():
    found = {}

    def walk(path, command):
        for name, subcommand in getattr(command, "commands", {}).items():
            walk(f"{path} {name}", subcommand)
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        found[path] = {
            "arguments": [f"{p.name}{'=' * (not p.required)}" for p in arguments],
            "flags": {
                flag: {"required": p.required, "takes_a_value": not p.is_flag}
                for p in command.params
                if p not in arguments
                for flag in (*p.opts, *p.secondary_opts)
            },
        }

    walk("starhost", typer.main.get_command(app))
    return found


def _examples(field):
    return {int: [70], str: [field.name]}.get(field.type) or list(field.type)  # else an enum


def controls():
    """By name: a button's commands, with as few arguments as it may have, and with all."""
    found = {}
    for kind in Control.__subclasses__():
        fields = msgspec.structs.fields(kind)
        required = sum(field.required for field in fields)
        every = product(*map(_examples, fields))
        sent = {str(kind(*values[:n])) for values in every for n in (required, len(fields))}
        found[kind.__struct_config__.tag] = sorted(sent)
    return dict(sorted(found.items()))


if __name__ == "__main__":
    parts = {"slash": slash_commands(), "cli": command_line(), "controls": controls()}
    blocks = (
        f'"{part}": {{\n' + ",\n".join(f' "{k}": {json.dumps(v)}' for k, v in found.items()) + "\n}"
        for part, found in parts.items()
    )
    print("{\n" + ",\n".join(blocks) + "\n}")

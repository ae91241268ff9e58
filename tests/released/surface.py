"""What a release offers to scripts, third games and people's habits, as plain data.

To record a new release, run this file with its checkout on PYTHONPATH, and save the output beside
the others. A stored record is never changed.
"""

import ast
import inspect
import json
from contextlib import suppress
from enum import Enum
from importlib import import_module
from pathlib import Path

import typer

from bot.chat.client import Starhost
from bot.cli.main import app
from bot.games import TITLES

MODULES = (
    *(f"engine.{name}" for name in ("game", "match", "export", "playout", "dice", "notation")),
    *(f"engine.{g}.{name}" for g in ("star_truck", "orion_trail") for name in ("game", "actions")),
    *(f"render.{name}" for name in ("presenter", "screen", "verbs", "text")),
    *(f"config.{name}" for name in ("pack_loader", "star_truck", "orion_trail")),
    "bot.games",
    "bot.host.title",
)


def _defined_in(body):
    """Return the public names that a module or a class defines itself, rather than imports."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names = [node.name]
        else:
            targets = getattr(node, "targets", [getattr(node, "target", None)])
            names = [target.id for target in targets if isinstance(target, ast.Name)]
        yield from ((name, node) for name in names if not name.startswith("_"))


def parameters(thing):
    """Return each as `name`, `name=` if it may be left out, and `*, name` if by keyword only."""
    if inspect.isclass(thing) and issubclass(thing, Enum):
        return None
    with suppress(TypeError, ValueError):
        marks = {
            inspect.Parameter.KEYWORD_ONLY: "*, ",
            inspect.Parameter.VAR_POSITIONAL: "*",
            inspect.Parameter.VAR_KEYWORD: "**",
        }
        return [
            f"{marks.get(p.kind, '')}{p.name}{'=' * (p.default is not p.empty)}"
            for p in inspect.signature(thing).parameters.values()
        ]
    return None


def python():
    """By `module:name` or `module:Class.member`, its parameters, or None if it is not called."""
    found = {}
    for path in MODULES:
        module = import_module(path)
        for name, node in _defined_in(ast.parse(inspect.getsource(module)).body):
            thing = getattr(module, name)
            called = not isinstance(node, ast.Assign | ast.AnnAssign)
            found[f"{path}:{name}"] = parameters(thing) if called else None
            for member, how in _defined_in(node.body) if isinstance(node, ast.ClassDef) else ():
                called = isinstance(how, ast.FunctionDef)
                found[f"{path}:{name}.{member}"] = (
                    parameters(getattr(thing, member)) if called else None
                )
    return found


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


if __name__ == "__main__":
    parts = {"python": python(), "slash": slash_commands(), "cli": command_line()}
    blocks = (
        f'"{part}": {{\n' + ",\n".join(f' "{k}": {json.dumps(v)}' for k, v in found.items()) + "\n}"
        for part, found in parts.items()
    )
    print("{\n" + ",\n".join(blocks) + "\n}")

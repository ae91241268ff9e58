"""Reading and checking the options that somebody gave to a command."""

from collections.abc import Mapping
from typing import Any

from bot.host.commands import typed
from bot.host.commands.base import Command
from bot.host.host import Host
from bot.host.people import Caller
from render.text import listed
from render.verbs import Choice, Kind, Refused, matching

LONGEST_TEXT = 500


async def read_options(
    host: Host, caller: Caller, command: Command, given: Mapping[str, Any]
) -> dict[str, Any]:
    values = {}
    for param in command.params:
        name, value = param.name, given.get(param.name)
        if value is None:
            if param.required:
                raise Refused(f"`/{command.name}` needs `{name}`.")
            continue
        if isinstance(value, str) and len(value) > LONGEST_TEXT:
            raise Refused(f"`{name}` is too long: {LONGEST_TEXT} characters at the most.")
        if param.kind is Kind.DURATION:
            value = typed.read_duration(value, name, param.least, param.most)
        elif param.kind is Kind.NUMBER and not param.least <= value <= param.most:
            raise Refused(f"`{name}` must be from {param.least:,} to {param.most:,}.")
        elif param.choices and value not in param.choices:
            raise Refused(f"`{name}` must be {listed(param.choices, 'or')}.")
        values[name] = value
    return values


async def suggestions(
    host: Host, caller: Caller, command: Command, option: str, so_far: str
) -> list[Choice]:
    return matching(so_far, await command.suggesters[option](host, caller))

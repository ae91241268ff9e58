"""Any slash command as a form, so that a button can ask for its options."""

import re
from collections.abc import Mapping
from typing import Any

from bot.host.commands.base import Command
from bot.host.commands.options import Search
from bot.host.host import Host
from bot.host.people.person import Caller
from render.forms import FIELDS, SHORT_CHOICE, Field, Form
from render.host import refusals
from render.host import typed as words
from render.language import choice, option_title, retold
from render.screen import MENU_OPTIONS
from render.verbs import Choice, Kind, Param, Refused, matching

NOT_ASKED = ("table",)
"""A form knows its table."""


def read_target(commands: Mapping[str, Command], target: str) -> tuple[Command, dict[str, str]]:
    """Split `minister decree decree=...` into its command and the option that is settled."""
    head, equals, value = target.partition("=")
    name, _, option = head.rpartition(" ") if equals else (head, "", "")
    if name not in commands:
        raise Refused(refusals.DEAD_BUTTON)
    return commands[name], {option: value} if option else {}


async def _choices(host: Host, caller: Caller, command: Command, param: Param) -> list[Choice]:
    if param.kind is Kind.FLAG:
        return [Choice(words.YES(), "true"), Choice(words.NO(), "false")]
    if param.choices:
        return [Choice(choice(value), value) for value in param.choices]
    if param.kind is Kind.NUMBER and param.most - param.least < SHORT_CHOICE:
        return [Choice(str(n), str(n)) for n in range(param.least, param.most + 1)]
    suggester = command.suggesters.get(param.name)
    if suggester is None or isinstance(suggester, Search):
        return []
    offered = list({each.value: each for each in await suggester(host, caller)}.values())
    # Of a long list of entries the latest will do, but any one of many names may be wanted.
    numbered = all(each.value.isdecimal() for each in offered)
    return matching("", offered) if len(offered) <= MENU_OPTIONS or numbered else []


async def form_for(
    host: Host, caller: Caller, commands: Mapping[str, Command], target: str
) -> Form:
    command, settled = read_target(commands, target)
    asked = [p for p in command.params if p.name not in (*settled, *NOT_ASKED)]
    spare = [p for p in asked if not p.required][max(0, FIELDS - sum(p.required for p in asked)) :]
    present = await command.present(host, caller) if command.present else {}
    fields = [
        Field(
            param.name,
            option_title(param.name),
            retold(param.description),
            param.kind,
            param.required,
            await _choices(host, caller, command, param),
            present.get(param.name, ""),
        )
        for param in asked
        if param not in spare
    ]
    if not fields:
        raise Refused(refusals.DEAD_BUTTON)
    return Form(f"/{command.name}", target, fields)


def read_answers(command: Command, answers: Mapping[str, Any]) -> dict[str, Any]:
    """A form gives back text where a command would have been given a number or a flag."""
    kinds = {param.name: param.kind for param in command.params}
    values = {name: value for name, value in answers.items() if value != "" and name in kinds}
    for name, value in values.items():
        if kinds[name] is Kind.FLAG:
            values[name] = value == "true"
        elif kinds[name] is Kind.NUMBER:
            values[name] = _whole_number(name, value)
    return values


def _whole_number(name: str, typed: str) -> int:
    found = re.fullmatch(r"([-+−]?)(\d{1,15}|\d{1,3}(?:[,. ]\d{3}){1,4})", typed.strip())
    if found is None:
        raise Refused(words.not_a_number, name, typed)
    return int(re.sub(r"\D", "", found[2])) * (-1 if found[1] in ("-", "−") else 1)

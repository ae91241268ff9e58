"""Reading and checking the options that somebody gave to a command."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.host.clocks.clock import DAY, HOUR, MINUTE
from bot.host.commands import typed
from bot.host.commands.base import Command, Suggester
from bot.host.host import Host
from bot.host.people.person import Caller
from render.host import typed as words
from render.verbs import Choice, Kind, Param, Refused, matching, value_meant
from render.wording import duration

LONGEST_TEXT = 500
USUAL_SPANS = (10 * MINUTE, HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY)


@dataclass(frozen=True)
class Search:
    """A suggester that finds its own matches for what has been typed. A form asks for text."""

    find: Callable[[Host, Caller, str], Awaitable[list[Choice]]]

    async def __call__(self, host: Host, caller: Caller) -> Iterable[Choice]:
        return await self.find(host, caller, "")


def showing_spans(command: Command) -> Command:
    """Have each option that takes a length of time show how it is being read."""
    spans = {p.name: Search(partial(_spans, p)) for p in command.params if p.kind is Kind.DURATION}
    return replace(command, suggesters={**command.suggesters, **spans})


async def _spans(param: Param, host: Host, caller: Caller, so_far: str) -> list[Choice]:
    text = so_far.strip()
    if text.isdecimal() and text != "0":
        tries = [text + unit for unit in "mhd"]
    else:
        tries = [text] if text else [f"{seconds}s" for seconds in USUAL_SPANS]
    labels = []
    for each in tries:
        with suppress(Refused):
            seconds = typed.read_duration(each, param.name, param.least, param.most)
            labels.append(duration(seconds, units=4) if seconds else words.OFF())
    return [Choice(label, label) for label in labels]


async def read_options(
    host: Host, caller: Caller, command: Command, given: Mapping[str, Any]
) -> dict[str, Any]:
    values = {}
    for param in command.params:
        name, value = param.name, given.get(param.name)
        if value is None:
            if param.required:
                raise Refused(words.option_missing, command.name, name)
            continue
        if isinstance(value, str) and len(value) > LONGEST_TEXT:
            raise Refused(words.too_long, name, LONGEST_TEXT)
        if name in command.suggesters:
            value = await _unlabelled(host, caller, command.suggesters[name], value)
        if param.kind is Kind.DURATION:
            value = typed.read_duration(value, name, param.least, param.most)
        elif param.kind is Kind.NUMBER and not param.least <= value <= param.most:
            raise Refused(words.number_out_of_range, name, param.least, param.most)
        elif param.choices and value not in param.choices:
            raise Refused(words.not_a_choice, name, param.choices)
        values[name] = value
    return values


async def _unlabelled(host: Host, caller: Caller, suggester: Suggester, given: Any) -> Any:
    """Discord's clients sometimes send a suggestion's label in place of its value."""
    with suppress(Refused):  # the command itself says why there is nothing to suggest
        return value_meant(given, await suggester(host, caller))
    return given


async def suggestions(
    host: Host, caller: Caller, command: Command, option: str, so_far: str
) -> list[Choice]:
    suggester = command.suggesters[option]
    if isinstance(suggester, Search):
        return await suggester.find(host, caller, so_far[:LONGEST_TEXT])
    return matching(so_far, await suggester(host, caller))

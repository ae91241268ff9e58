"""The options of a slash command, as they are typed in the terminal."""

from collections.abc import Sequence
from typing import Any

from bot.cli.arguments import YES_OR_NO
from bot.host.commands.base import Command
from render.verbs import Kind, Refused


def typed_options(command: Command, words: Sequence[str]) -> dict[str, Any]:
    """Read `name=value` words, and give the others to the command's options in order."""
    params = {param.name: param for param in command.params}
    named = dict(word.split("=", 1) for word in words if "=" in word)
    loose = [word for word in words if "=" not in word]
    free = [name for name in params if name not in named]
    if loose and free:
        keep = len(free) - 1
        named |= dict(
            zip(free, [*loose[:keep], *filter(None, [" ".join(loose[keep:])])], strict=False)
        )
    values: dict[str, Any] = {}
    for typed_name, text in named.items():
        param = params.get(name := typed_name.lower().replace("-", "_"))
        if param is None or param.kind in (Kind.PERSON, Kind.ROLE, Kind.CHANNEL, Kind.FILE):
            raise Refused(f"There is no option `{name}` here. Try {', '.join(params)}.")
        try:
            flag, number = param.kind is Kind.FLAG, param.kind is Kind.NUMBER
            values[name] = YES_OR_NO[text.lower()] if flag else int(text) if number else text
        except (KeyError, ValueError):
            raise Refused(f"`{name}` takes {'yes or no' if flag else 'a whole number'}.") from None
    return values

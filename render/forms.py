"""A command's options as a form to fill in, for a chat to show as it can."""

from typing import NamedTuple

from render.verbs import Choice, Kind

FIELDS = 5
SHORT_CHOICE = 4
"""So many choices are all shown at once. More go in a menu."""


class Field(NamedTuple):
    name: str
    title: str
    description: str
    kind: Kind
    required: bool
    choices: list[Choice]
    """With none, the answer is typed, unless it is a person or a channel."""
    present: str
    """The answer that it opens with, if it changes something that has a value."""


class Form(NamedTuple):
    title: str
    command: str
    """The command's name, and any option that is settled already, as `name=value`."""
    fields: list[Field]

"""Commands that a message names, as mentions that can be tapped."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from render.fitting import length
from render.host.layout import MESSAGE_LENGTH
from render.screen import Note, Screen

NOTE_LENGTH = 4096
NOTES_LENGTH = 6000
_NAMED = re.compile(r"(?<![`\\])`/([a-z -]+)`")


class Mentions:
    def __init__(self, commands: Collection[str]) -> None:
        self._commands = commands
        self.ids: dict[str, int] = {}
        """Of the top-level commands, once Discord has said."""

    def _link(self, text: str, room: int) -> str:
        def mention(found: re.Match[str]) -> str:
            name = found[1]
            known = self.ids.get(name.partition(" ")[0])
            return f"</{name}:{known}>" if known and name in self._commands else found[0]

        linked = _NAMED.sub(mention, text)
        return linked if linked is text or length(linked) <= room else text

    def link(self, screen: Screen) -> Screen:
        """A mention is longer than its name, so one that would not fit is left as it was."""
        notes = [Note(note.title, self._link(note.text, NOTE_LENGTH)) for note in screen.notes]
        if sum(length(note.title + note.text) for note in notes) > NOTES_LENGTH:
            notes = screen.notes
        return replace(screen, text=self._link(screen.text, MESSAGE_LENGTH), notes=notes)

"""Whole messages, marked so that Babel can extract them for gettext."""

import gettext
from pathlib import Path
from typing import NamedTuple

_catalogue = gettext.translation(
    "starhost", Path(__file__).with_name("locales"), ["en"], fallback=True
)


def tr(message: str, /, **facts: object) -> str:
    """Word a message, and fill its `{placeholders}`."""
    return _catalogue.gettext(message).format(**facts)


def trn(one: str, many: str, n: int, /, **facts: object) -> str:
    """Word a message that depends on a number, which fills `{n}`."""
    return _catalogue.ngettext(one, many, n).format(n=f"{n:,}", **facts)


class Phrase(NamedTuple):
    """A message that is declared once, and worded whenever it is called."""

    message: str

    def __call__(self, **facts: object) -> str:
        return _catalogue.gettext(self.message).format(**facts)


def local(text: str) -> str:
    """Word a pack's own text, such as a cargo or a card, which the rules know in one language."""
    return _catalogue.gettext(text) if text else text

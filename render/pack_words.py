"""A pack's own names and flavour, in the reader's language."""

from collections.abc import Iterable

from engine.pack import BasePack
from render.escaping import plain
from render.language import local
from render.wording import listed


def pack_text(pack: BasePack, text: str) -> str:
    """Return a cargo, a card or a permit as markdown."""
    return plain(local(pack, text))


def pack_texts(pack: BasePack, texts: Iterable[str]) -> str:
    return listed([pack_text(pack, text) for text in texts])


def flavour(pack: BasePack, text: str) -> str:
    return f"*{said}*" if (said := pack_text(pack, text)) else ""


def either_language(pack: BasePack, names: Iterable[str]) -> dict[str, str]:
    """Return each name by what may be typed for it: the reader's word first, then the pack's."""
    return {said: name for name in names for said in (local(pack, name), name)}

"""Every message that needs translating: from the source, the commands and the built-in packs."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

import msgspec
from babel.messages import Catalog

from bot.games import TITLES
from bot.host.minister.powers.catalogue import powers_of
from bot.host.service import commands_for
from render.host.discord import GAME_GROUP
from render.language import CHOICE, OPTION, PACK, languages, option_title

ROOT = Path(__file__).parents[2]
MARKS = {"tr": 1, "Phrase": 1, "trn": 2}
"""How many of each one's arguments are messages."""


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


@cache
def marked_calls():
    """Babel's own extractor does not look inside f-strings on Python 3.11."""
    return [
        (path.relative_to(ROOT).as_posix(), node)
        for path in sorted(p for top in ("render", "bot") for p in (ROOT / top).rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in MARKS
    ]


def _texts(value):
    """Yield the plain strings in a pack. An enum is a key, and is worded by a renderer."""
    if type(value) is str:
        yield value
    elif isinstance(value, msgspec.Struct):
        yield from _texts(msgspec.structs.astuple(value))
    elif isinstance(value, dict):
        yield from _texts([*value, *value.values()])
    elif isinstance(value, list | tuple | frozenset):
        for item in value:
            yield from _texts(item)


def pack_texts(title, pack):
    kept = {title.name, *getattr(pack, "square_of", ())}  # planets keep their names
    return [text for text in _texts(pack) if text not in kept and re.search("[A-Za-z]{2}", text)]


def template():
    catalog = Catalog(project="starhost")
    for path, call in marked_calls():
        texts = tuple(ast.literal_eval(each) for each in call.args[: MARKS[call.func.id]])
        catalog.add(texts if len(texts) > 1 else texts[0], locations=[(path, None)])
    described = [GAME_GROUP.format(game=title.presenter.title) for title in TITLES.values()]
    options = list(powers_of(TITLES.values()))
    for command in commands_for(TITLES).values():
        described += [command.description, *(param.description for param in command.params)]
        for param in command.params:
            options.append(param.name)
            for value in (value for value in param.choices if value not in languages()):
                catalog.add(str(value), context=CHOICE)
    for description in described:
        catalog.add(description, auto_comments=["100 characters at most"])
    for name in options:
        catalog.add(option_title(name), context=OPTION)
    for title in TITLES.values():
        for name in title.packs.built_in:
            for text in pack_texts(title, title.packs.load(name)):
                catalog.add(text, context=PACK, locations=[(title.name, None)])
    return catalog

"""Reads the arguments that several commands share, and refuses bad ones in one sentence."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import typer

from bot.games import TITLES
from bot.host.title import Title
from config.pack_loader import LARGEST_PACK, PackError, PackFormat, read_pack
from config.paths import fault_in
from config.settings import Settings, SettingsError, load_settings
from config.spelling import no_such, quote, spelt

GAME_HELP = f"The game: {' or '.join(TITLES)}."
YES_OR_NO = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}


def fail(sentence: str, code: int = 2) -> NoReturn:
    # A file's text may be quoted here, and must not reach the terminal as escape codes.
    typer.echo("".join(c if c.isprintable() else "?" for c in sentence), err=True)
    raise typer.Exit(code)


def settings(code: int = 2) -> Settings:
    try:
        return load_settings()
    except SettingsError as error:
        fail(str(error), code)


def one_of(typed: str, names: list[str], what: str) -> str:
    return spelt(typed, names) or fail(f"Sorry, {no_such(typed, names, what)}.")


def title_named(typed: str) -> Title:
    return TITLES[one_of(typed, list(TITLES), "game")]


def usable(path: Path, code: int = 2) -> Path:
    if fault := fault_in(path):
        fail(f"Cannot use {quote(str(path))} as a file's name: {fault}.", code)
    try:
        with suppress(FileNotFoundError):
            path.stat()
    except OSError as error:
        fail(f"Cannot use {path}: {error.strerror}.", code)
    return path


def read_file(path: Path, most: int) -> bytes:
    """Read one byte more than `most` at the most, so that a huge file is refused quickly."""
    try:
        with usable(path).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        fail(f"Cannot read {path}: {error.strerror}.")


def pack_in(path: Path) -> tuple[PackFormat[Any], Any]:
    try:
        formats = [title.packs for title in TITLES.values()]
        return read_pack(read_file(path, LARGEST_PACK), formats)
    except PackError as error:
        fail(f"{path}: {error}", code=1)


def pack_named(title: Title, typed: str) -> Any:
    """Return a built-in pack, or else the one in the file of that name."""
    names = list(title.packs.built_in)
    if typed in names:
        return title.packs.load(typed)
    if not (typed and usable(Path(typed)).exists()):
        return title.packs.load(one_of(typed, names, "file or built-in pack"))
    form, pack = pack_in(Path(typed))
    if form.game != title.name:
        fail(f"{typed} is a pack for {form.game}, not for {title.name}.")
    return pack

"""Settings, from the environment or a .env file in the working folder."""

import io
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from config.encoding import TextError, decode
from config.paths import fault_in

ROOM_FOR_SUFFIXES = 50
"""The lock, the backups and SQLite's own files take their names from the database's."""


class SettingsError(Exception):
    """One sentence on what is wrong with a setting."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    api_base: str


def load_settings() -> Settings:
    file = Path(".env")
    try:
        data = file.read_bytes() if file.is_file() else b""
        text = decode(data)
    except OSError as error:
        raise SettingsError(f"Cannot read {file.absolute()}: {error.strerror}.") from None
    except TextError as error:
        raise SettingsError(f"Cannot read {file.absolute()}. {error}") from None
    # Backslashes pass as NULs, or the \n of a quoted Windows path would be a line end.
    stored = dotenv_values(stream=io.StringIO(text.replace("\\", "\0")))

    def setting(name: str) -> str:
        if given := os.environ.get(name):
            return given.strip()
        unread = f"Cannot read {name} in {file.absolute()}"
        if b"\0" in data and name.encode() in data:  # UTF-8 added to UTF-16 reads as Chinese
            raise SettingsError(f"{unread}: the file is in two encodings, so save it as UTF-8.")
        mention = rf"^[ \t\"']*(?:export |set |\$env:)?{name}[ \t]*[=:]"
        if stored.get(name) is None and re.search(mention, text, re.MULTILINE):
            raise SettingsError(f"{unread}: write its line as {name}=value, and close any quotes.")
        return (stored.get(name) or "").replace("\0", "\\").strip()

    token = setting("DISCORD_TOKEN").strip("\"'").removeprefix("Bot ")
    if not (token.isascii() and token.isprintable()):
        raise SettingsError("DISCORD_TOKEN holds characters that no token has: copy it again.")
    api_base = setting("STARHOST_API_BASE").rstrip("/")
    if api_base and not api_base.startswith(("http://", "https://")):
        raise SettingsError("STARHOST_API_BASE must start with http:// or https://.")
    database = setting("STARHOST_DB") or user_data_path("starhost", appauthor=False) / "starhost.db"
    try:
        path = Path(database).expanduser()
    except RuntimeError:
        raise SettingsError("STARHOST_DB starts with a home folder that is not known.") from None
    if fault := fault_in(path, ROOM_FOR_SUFFIXES):
        raise SettingsError(f"STARHOST_DB cannot be a file's name: {fault}.")
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where it may not look)
        raise SettingsError(f"STARHOST_DB must name a file, and {path} is a folder.")
    return Settings(token, path, api_base)

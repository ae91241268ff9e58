"""Settings, from the environment or a .env file in the working folder."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_data_path

from config.env_file import EnvFile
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
        stored = EnvFile(file.read_bytes() if file.is_file() else b"")
    except OSError as error:
        raise SettingsError(f"Cannot read {file.resolve()}: {error.strerror}.") from None

    def setting(name: str) -> str:
        if not (given := os.environ.get(name)) and (fault := stored.fault_in(name)):
            raise SettingsError(f"Cannot read {name} in {file.resolve()}: {fault}.")
        return (given or stored.values.get(name) or "").strip()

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

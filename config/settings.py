"""Settings, from the environment or a .env file in the working folder."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path


class SettingsError(Exception):
    """One sentence on what is wrong with a setting."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    api_base: str


def _dotenv() -> dict[str, str | None]:
    file = Path(".env")
    try:
        if not file.is_file():
            return {}
        # PowerShell's > writes UTF-16, and Notepad may add a byte-order mark.
        wide = file.read_bytes().startswith((b"\xff\xfe", b"\xfe\xff"))
        return dotenv_values(file, encoding="utf-16" if wide else "utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise SettingsError(f"Cannot read {file.resolve()}: {type(error).__name__}.") from None


def load_settings() -> Settings:
    stored = _dotenv()

    def setting(name: str) -> str:
        return (os.environ.get(name) or stored.get(name) or "").strip()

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
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where it may not look)
        raise SettingsError(f"STARHOST_DB must name a file, and {path} is a folder.")
    return Settings(token, path, api_base)

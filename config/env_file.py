"""A .env file as editors and shells leave it, on Windows above all."""

import io
import re

from dotenv import dotenv_values

UNREADABLE = "\ufffd"

# PowerShell's > and >> write UTF-16, whatever the rest of the file is in.
_WIDE_LINE = re.compile(rb"((?:\xff\xfe|(?=[^\0]\0))(?:..)*?(?:\n\0|\Z))", re.DOTALL)
_QUOTED = re.compile(
    r"""^([ \t]*(?:export[ \t]+)?\w+[ \t]*=[ \t]*(["']))(.*?)(\2[ \t]*(?:#.*)?)$""", re.MULTILINE
)


def _decoded(data: bytes) -> str:
    if data.startswith(b"\xfe\xff"):
        parts = [data.decode("utf-16", "replace")]
    else:
        parts = [
            part.decode("utf-16-le" if n % 2 else "utf-8", "replace")
            for n, part in enumerate(_WIDE_LINE.split(data))
        ]
    lines = (line for part in parts for line in re.split(r"\r\n?|\n", part))
    return "\n".join(line.lstrip("\ufeff") for line in lines)


def _keep_backslashes(line: re.Match[str]) -> str:
    r"""Escape a quoted path, so that its \b and \n stay. One already escaped is left alone."""
    opening, quote, value, closing = line.groups()
    escape = rf"\\[\\{quote}]"
    if "\\" in re.sub(escape, "", value):
        share = r"\\" if re.match(r"\\\\[^\\]", value) else ""  # as in \\server\folder
        value = share + re.sub(rf"({escape})|\\", lambda found: found[1] or r"\\", value)
    return f"{opening}{value}{closing}"


class EnvFile:
    def __init__(self, data: bytes) -> None:
        self._text = _QUOTED.sub(_keep_backslashes, _decoded(data))
        self.values = dotenv_values(stream=io.StringIO(self._text))

    def fault_in(self, name: str) -> str | None:
        """Say why a setting that the file mentions cannot be trusted, without quoting it."""
        value = self.values.get(name)
        if value and (UNREADABLE in value or "\0" in value):
            return "its value is not UTF-8, so save the file as UTF-8"
        mention = rf"^[ \t\"']*(?:export |set |\$env:)?{name}[ \t]*[=:]"
        if value is None and re.search(mention, self._text, re.MULTILINE):
            return f"write its line as {name}=value, and close any quotes"
        return None

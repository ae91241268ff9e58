"""The text of a file that somebody saved."""

import json
import re


class TextError(Exception):
    """A file that cannot be read. The message says where and why."""


def decode(data: bytes) -> str:
    """Return UTF-8 or UTF-16, with or without a mark, as text with plain line ends."""
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = "a character is not in UTF-8 or UTF-16. Save the file as UTF-8 text"
        raise TextError(f"Line {line}: {cause}.") from None
    if "\0" in text:
        raise TextError("This is not a text file, or it is in two encodings. Save it as UTF-8.")
    # A mark turns up again wherever two files were joined.
    return re.sub(r"\r\r?\n|\r", "\n", text.replace("\ufeff", ""))

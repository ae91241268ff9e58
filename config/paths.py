"""Paths as people type them."""

import errno
import os
from pathlib import Path

LONGEST_NAME = 255


def fault_in(path: Path, spare: int = 0) -> str | None:
    """Say why no file can have this path, or one that is `spare` bytes longer."""
    if "\0" in str(path):
        return "it holds a NUL character"
    try:
        path.stat()
    except UnicodeError:
        return "this system's locale cannot write its letters"
    except OSError as error:
        if error.errno == errno.ELOOP:
            return "its links lead round in a circle"
        if error.errno == errno.ENAMETOOLONG:
            return "it is too long"
    longest = max(len(os.fsencode(part)) for part in (*path.parts, path.name + "x" * spare))
    return "it is too long" if longest > LONGEST_NAME else None

"""Comparing names the way people type them."""

import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Drop case, accents, spaces and punctuation, so that ` C 7` equals `c7`."""
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if c.isalnum())

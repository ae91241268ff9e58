"""Comparing names the way people type them."""

import unicodedata
from functools import lru_cache

# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN = str.maketrans(
    dict(zip("ıøłđðħŧŋə", "iolddhtne", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Drop case, accents, spaces and punctuation, so that ` C 7` equals `c7`.

    A pack's names must differ by this, so folding more here would refuse packs that load today.
    """
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if c.isalnum())


def as_typed(text: str) -> str:
    """Fold what somebody typed, whatever letters their keyboard has."""
    return fold(text).lower().translate(_PLAIN)  # a styled capital has no case until it is folded


@lru_cache(maxsize=4096)
def spellings(name: str) -> frozenset[str]:
    """Return what `as_typed` gives for each way to type a name: `jurgen` and `juergen`."""
    spelt_out = unicodedata.normalize("NFC", name.casefold()).translate(_SPELT_OUT)
    return frozenset((as_typed(name), as_typed(spelt_out)))

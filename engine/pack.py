"""What the packs of every game are made of."""

from collections.abc import Mapping
from functools import cached_property
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

Translations = Mapping[str, Mapping[str, str]]
"""By language, then by the text as the rules know it."""


class Data(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class BasePack(Data, frozen=True, dict=True):
    @cached_property
    def translations(self) -> Translations:
        """The pack's own. They are no field, so nothing hashes, compares or exports them."""
        return {}

    def with_translations(self, translations: Translations) -> Self:
        """Return a copy that shares this pack's cards, and so is quick to compare with it."""
        copy = replace(self)
        vars(copy)["translations"] = translations
        return copy

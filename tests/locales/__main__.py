"""`make locales`: bring every catalogue up to date. `make locales NEW=fr` also starts one."""

import sys
from datetime import UTC, datetime

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from render.language import LOCALES
from tests.locales.messages import template

BEGUN = datetime(2026, 12, 25, tzinfo=UTC)
"""A fixed date, so that a catalogue changes only when its messages do."""


def read(language):
    path = LOCALES / f"{language}.po"
    if not path.exists():
        return Catalog(language)
    with path.open("rb") as file:
        return read_po(file)


def write(language, catalog):
    with (LOCALES / f"{language}.po").open("wb") as file:
        write_po(file, catalog, width=0, include_lineno=False)


def update(language, messages):
    old = read(language)
    new = Catalog(
        language,
        project="starhost",
        version="1",
        header_comment="# Messages of starhost. docs/languages.md says how to work on them.",
        msgid_bugs_address=" ",
        last_translator=old.last_translator if len(old) else "model-translated",
        language_team=language,
        creation_date=BEGUN,
        revision_date=BEGUN,
        fuzzy=False,
    )
    for message in filter(lambda message: message.id, messages):
        known = old.get(message.id, message.context)
        same = known is not None and known.id == message.id
        blank = ("",) * new.num_plurals if message.pluralizable else ""
        added = new.add(
            message.id,
            known.string if same else blank,
            message.locations[:1],
            auto_comments=message.auto_comments,
            context=message.context,
        )
        added.flags.clear()
    write(language, new)
    return sum(not all(m.string) if m.pluralizable else not m.string for m in new)


if __name__ == "__main__":
    current = template()
    for code in sorted({*sys.argv[1:], *(file.stem for file in LOCALES.glob("*.po"))}):
        print(f"{code}: {update(code, current)} to translate")

"""A pack's translation is either used or refused with its line, and never silently dropped."""

import pytest

from config.orion_trail import FORMAT
from config.pack_loader import PackError, read_pack

SOURCE = FORMAT.source().replace("Chimney Rock", "Café Rock")
HEADING = SOURCE.count("\n") + 1


def read(entries, language="de"):
    return read_pack(f"{SOURCE}[translations.{language}]\n{entries}".encode(), [FORMAT])[
        1
    ].translations


@pytest.mark.parametrize("typed", ["Café Rock", "Cafe\u0301 Rock", "cafe rock", " Café  Rock "])
def test_a_text_is_found_however_it_is_spelt(typed):
    assert read(f'"{typed}" = "Caféfels"') == {"de": {"Café Rock": "Caféfels"}}


def test_a_translation_is_one_line_like_any_other_text():
    assert read('"Café Rock" = " Gru\u0308ner\\n Fels"') == {"de": {"Café Rock": "Grüner Fels"}}


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ('"Café Rok" = "Fels"', 'no text called "Café Rok"; the nearest is "Café Rock"'),
        ('"" = "Fels"', "no text called"),
        ('"Café Rock" = "Fels\\u0007"', "control character"),
        ('"Café Rock" = 3', "in quotes"),
        ('"Café Rock" = "Fels"\n"cafe rock" = "Stein"', "translated twice"),
    ],
)
def test_a_faulty_entry_is_refused(entries, cause):
    with pytest.raises(PackError, match=f"^Line ({HEADING + 1}|{HEADING + 2}), .*{cause}"):
        read(entries)


def test_a_language_goes_by_its_code():
    assert list(read('"Café Rock" = "Rocha"', "pt-BR")) == ["pt-BR"]
    with pytest.raises(PackError, match=f"^Line {HEADING}, .*by its code"):
        read('"Café Rock" = "Fels"', "German")

import codecs
import re
import tomllib
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import TITLES
from config.pack_loader import LARGEST_PACK, PackError, read_pack
from config.toml_text import line_of
from tests.config.tiny import TINY, edited, load, refusal

FORMATS = [title.packs for title in TITLES.values()]
BUILT_IN = [pytest.param(f, name, id=f"{f.game}-{name}") for f in FORMATS for name in f.built_in]

SAVED = {
    "byte-order mark": TINY.encode("utf-8-sig"),
    "two byte-order marks": ("\ufeff" + TINY).encode("utf-8-sig"),
    "UTF-16": codecs.BOM_UTF16_LE + TINY.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16, big-endian": codecs.BOM_UTF16_BE + TINY.encode("utf-16-be"),
    "UTF-16 with no mark": TINY.encode("utf-16-le"),
    "UTF-16, big-endian with no mark": TINY.encode("utf-16-be"),
    "UTF-32": TINY.encode("utf-32"),
    "CRLF": TINY.replace("\n", "\r\n"),
    "CRLF twice over": TINY.replace("\n", "\r\r\n"),
    "CR": TINY.replace("\n", "\r"),
    "decomposed accents": unicodedata.normalize("NFD", TINY),
    "hard spaces": TINY.replace("    ", "\xa0" * 4),
    "a planet's case and accent": edited('to = "Café"', 'to = " CAFE"'),
    "a permit's case": edited('["North", "Crème"]', '["north", "CRÈME"]'),
    "a waiver's case": edited('unless = "North"', 'unless = "NORTH"'),
    "a choice's case": edited('seal = "union"', 'seal = "Union"'),
    "the game's case": edited('game = "star-truck"', 'Game = "Star Truck"'),
    "a key's case": edited("most_seats", "Most-Seats"),
    "a square's case": edited('"D4"', '" d 04"'),
    "spaces round a name": edited('name = "Cog"', 'name = " Cog "'),
    "a whole number with a point": edited("fee = 100", "fee = 100.0"),
}


def test_a_pack_is_read_as_written():
    job = load(TINY).work_orders[1]
    assert (job.cargo, job.to, job.permits) == ("Éclairs", "Café", ("North", "Crème"))
    assert (job.fee, job.dock, job.seal, job.flavour) == (300, 20, "union", "They don’t keep.")


@pytest.mark.parametrize("how", SAVED)
def test_a_pack_loads_the_same_however_it_was_saved(how):
    assert load(SAVED[how]) == load(TINY)


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("fee = 100", "fe = 100", "Line 31, work_orders #1, fe", 'the nearest is "fee"'),
        ("fee = 100", "", "Line 28, work_orders #1", 'the key "fee" is missing'),
        ("width = 4", "", "In the pack", 'the key "width" is missing'),
        ("fee = 100", "fee = 100\nFee = 5", "Line 32, work_orders #1, Fee", "given twice"),
        ("fee = 100", "fee = 100\nfee = 5", "Line 32", "given twice"),
        ("fee = 100", "fee = -5", "Line 31, work_orders #1, fee", "from 0 to 9999, not -5"),
        ("fee = 100", "fee = 1.5", "Line 31, work_orders #1, fee", "not 1.5"),
        ("fee = 100", "fee = true", "Line 31, work_orders #1, fee", "not true"),
        ("fee = 100", "fee = nan", "Line 31, work_orders #1, fee", "not nan"),
        ("fee = 100", "fee = 1e300", "Line 31, work_orders #1, fee", "a number that large"),
        ("fee = 100", 'fee = "100"', "Line 31, work_orders #1, fee", "without quotes"),
        ("fee = 100", "fee = 2020-01-01 10:00:00", "Line 31, work_orders #1, fee", "a date"),
        ("fee = 100", "fee = 1,000", "Line 31", "without commas"),
        ("fee = 100", "fee = " + "9" * 50, "Line 31, work_orders #1, fee", "a number that large"),
        ("fee = 100", "fee = " + "9" * 5000, "Line 31", "far too long"),
        ("width = 4", "width = 5", "Line 3, width", "from 4 to 12 in steps of 2"),
        ("width = 4", "width = 14", "Line 3, width", "not 14"),
        ('"lottery"', '"lotery"', "Line 20, events #2, kind", 'the nearest is "lottery"'),
        ('seal = "union"', 'seal = "x"', "Line 39, work_orders #2, seal", '"none", "union"'),
        ('"Socks"', f'"{"s" * 33}"', "Line 29, work_orders #1, cargo", "the most that fit is 32"),
        ('"Socks"', '" "', "Line 29, work_orders #1, cargo", "cannot be empty"),
        ('"Socks"', r'"\u001b[2J"', "Line 29, work_orders #1, cargo", "control character"),
        ('"Socks"', '"' + "\u0301\u0316" * 50_000 + '"', "Line 29", "far too long"),
        ("game =", "```toml\ngame =", "Line 1", "backticks"),
        ('"Socks"', "Socks", "Line 29", "Text goes in quotes"),
        ('"Socks"', "“Socks”", "Line 29", "straight quotes"),
        ('"Socks"', '"Socks', "Line 29", "closing quote"),
        ('"East", ', "", "Line 6, sectors", "exactly 4 entries, and has 3"),
        ('name = "Cog"', "name = 7", "Line 11, planets #3, name", "text in quotes, not 7"),
        ('"star-truck"', '"star-trek"', "Line 1, game", 'the nearest is "star-truck"'),
        ('game = "star-truck"', "", "In the pack, game", 'game = "star-truck"'),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_told_with_its_place_and_cause(old, new, place, cause):
    message = refusal(edited(old, new))
    assert message.startswith(f"{place}: ")
    assert cause in message


@pytest.mark.parametrize(
    "data",
    [
        TINY.encode().replace(b"Socks", b"S\xf6cks"),
        TINY.encode("cp1252").replace(b"Socks", "Носки".encode("cp1251")),
        TINY.encode("cp1252"),
        TINY.encode() + "# more".encode("utf-16-le"),
        TINY.encode("utf-16")[:-1],
        b"PK\x03\x04\x14\x00\x06\x00",
    ],
    ids=[
        "two encodings",
        "another code page",
        "Windows-1252",
        "UTF-16 added",
        "cut short",
        "a word processor's file",
    ],
)
def test_text_that_would_be_garbled_is_refused(data):
    assert "UTF-8" in refusal(data)


def test_the_size_limit_is_exact():
    largest = TINY.encode().ljust(LARGEST_PACK, b"#")
    assert load(largest) == load(TINY)
    assert "256 KiB" in refusal(largest + b"#")


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 100_000, "a = " + "{b=" * 50_000, "a." * 100_000 + "a = 1", "[" + '"a".' * 999],
    ids=["lists", "tables", "dotted keys", "heading"],
)
def test_deep_nesting_is_refused(text):
    assert refusal(text) == "Line 1: this is nested more than 16 levels deep."


def test_the_most_cards_pass_and_a_flood_of_values_is_refused():
    job = "\n[[work_orders]]\n" + TINY.split("[[work_orders]]")[2]
    event = """
        [[events]]
        kind = "fine"
        title = "Everything"
        flavour = "At once."
        credits = -1
        per_cargo = -1
        from_each_rival = -1
        prizes = [1, 2, 3, 4, 5, 6]
        spoils_cargo = true
        grounds = true
        unless = "North"
    """
    assert len(load(TINY + job * 288 + event * 198).cards) == 500
    assert "far more in it" in refusal("a = [" + "1," * 100_000 + "]")


def test_brackets_and_dots_in_text_are_not_nesting():
    busy = "[{." * 20
    pack = load(edited("They don’t keep.", rf"\"{busy}") + f"# {busy}")
    assert pack.work_orders[1].flavour == f'"{busy}'


def test_lines_are_found_under_nested_headings():
    text = "[[a]]\n[[a.b]]\n[[a]]\n[[a.b]]\n[[a.b]]\n[a.b.c]\n'd'.e = [\n1.5,\n[2, {f = 3}]]\n"
    assert tomllib.loads(text)["a"][1]["b"][1]["c"]["d"]["e"][1][1]["f"] == 3
    assert line_of(text, ("a", 1, "b", 0)) == 4
    assert line_of(text, ("a", 1, "b", 1, "c", "missing")) == 6
    assert line_of(text, ("a", 1, "b", 1, "c", "d", "e", 0)) == 8
    assert line_of(text, ("a", 1, "b", 1, "c", "d", "e", 1, 1, "f")) == 9


@pytest.mark.parametrize(("form", "name"), BUILT_IN)
def test_a_built_in_pack_is_recognised_among_all_games(form, name):
    assert read_pack(form.source(name).encode("utf-16"), FORMATS) == (form, form.load(name))


def loads_or_is_refused_clearly(data):
    try:
        read_pack(data, FORMATS)
        return
    except PackError as error:
        message = str(error)
    assert re.match(r"Line \d+[,:] |In the pack|This is not a text file", message)
    assert message.isprintable()
    assert len(message) < 400


VALUES = st.one_of(
    st.integers(-2, 14).map(str),
    st.sampled_from(["[]", "{}", '""', "[[]]", "[{}]", "inf", "1e9", "true", "07:30:00", "0xff"]),
    st.text(max_size=40).map(lambda text: f"'''{text}'''"),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.data())
def test_fuzzed_bytes_never_crash_the_loader(data):
    source = data.draw(st.sampled_from([TINY.encode(), TINY.encode("utf-16"), b""]))
    start = data.draw(st.integers(0, len(source)))
    syntax = st.text("[]{}\"'\\=.,#\n a1", max_size=8).map(str.encode)
    junk, cut = data.draw(st.binary(max_size=8) | syntax), data.draw(st.integers(0, 12))
    loads_or_is_refused_clearly(source[:start] + junk + source[start + cut :])


@pytest.mark.parametrize("form", FORMATS, ids=lambda form: form.game)
@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.randoms(use_true_random=False), VALUES)
def test_fuzzed_values_never_crash_a_games_checks(form, whim, value):
    source = form.source()
    places = {}
    for found in re.finditer(r'(\w+) = ("[^"]*"|[\w-]+|\[[^][{]*\])', source):
        places.setdefault(found[1], []).append(found.span(2))
    start, end = whim.choice(whim.choice(list(places.values())))
    loads_or_is_refused_clearly((source[:start] + value + source[end:]).encode())

"""Lengths of time, such as `36h`, `1h30` or `two weeks`."""

import re

from bot.host.clocks.clock import DAY, HOUR, MINUTE
from bot.host.commands.typed.glossary import in_english, says
from render.host import typed as words
from render.verbs import Refused

_UNITS = {
    word: seconds
    for seconds, names in (
        (1, "s sec secs second seconds"),
        (MINUTE, "m min mins minute minutes"),
        (HOUR, "h hr hrs hour hours"),
        (DAY, "d day days"),
        (7 * DAY, "w wk wks week weeks"),
        (14 * DAY, "fortnight fortnights"),
    )
    for word in names.split()
}
_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {word: n for n, word in enumerate(f"{_ONES}|{_TEENS}".split("|"), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split("|"), 2)
}
_SPELT = re.compile(rf"\b(?:({_TENS})(?:[ -]({_ONES}))?|({_ONES}|{_TEENS}))\b")
_NUMBER = r"\d{1,9}(?:[.,]\d{1,2})?|\.\d{1,2}"
_PART = re.compile(rf"\s*(?:({_NUMBER})\s*|an? )([a-z]+)\s*(?:,|and\b)?")
_BARE_MINUTES = re.compile(r"(\d ?(?:h|hrs?|hours?)) ?([0-5]\d)$")


def in_figures(text: str) -> str:
    """Write `thirty-six` as `36`."""
    return _SPELT.sub(lambda found: str(sum(_VALUES[w] for w in found.groups() if w)), text)


def _and_a_half(found: re.Match[str]) -> str:
    return f"{found[1] or 1}.5 {found[2]}"


def seconds_in(text: str) -> int | None:
    text = re.sub(r"^(?:an? |1 )?half (?:an? )?", "0.5 ", in_figures(text))
    text = re.sub(r"(\d) and (?:a )?half\b", r"\1.5", text)
    text = re.sub(r"^(?:(\d+) ?|an? )?([a-z]+) and (?:a )?half$", _and_a_half, text)
    text = _BARE_MINUTES.sub(r"\1 \2m", text)
    total, at = 0.0, 0
    while (part := _PART.match(text, at)) and part[2] in _UNITS:
        total += float((part[1] or "1").replace(",", ".")) * _UNITS[part[2]]
        at = part.end()
    return round(total) if at and at == len(text) else None


def read_duration(typed: str, name: str, least: int, most: int) -> int:
    """Return seconds, or 0 for `off`."""
    if says(typed, "off"):
        return 0
    texts = [in_figures(text).removeprefix("in ") for text in in_english(typed)]
    if re.fullmatch(_NUMBER, texts[0]):
        raise Refused(words.needs_a_unit, name, texts[0])
    lengths = {seconds for text in texts if (seconds := seconds_in(text)) is not None}
    if len(lengths) != 1:
        raise Refused(words.not_a_duration, name, typed)
    seconds = lengths.pop()
    if not least <= seconds <= most:
        raise Refused(words.duration_out_of_range, name, least, most)
    return seconds

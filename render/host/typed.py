"""Why something that was typed into a command could not be read."""

from collections.abc import Sequence
from datetime import date

from babel.dates import format_date

from render.language import Phrase, locale, number, tr
from render.text import duration, listed, quoted


def option_missing(command: str, name: str) -> str:
    return tr("`/{command}` needs `{name}`.", command=command, name=name)


def too_long(name: str, most: int) -> str:
    return tr("`{name}` is too long: {most} characters at the most.", name=name, most=most)


def number_out_of_range(name: str, least: int, most: int) -> str:
    return _out_of_range(name, number(least), number(most))


def duration_out_of_range(name: str, least: int, most: int) -> str:
    return _out_of_range(name, duration(least), duration(most))


def _out_of_range(name: str, least: str, most: str) -> str:
    return tr("`{name}` must be from {least} to {most}.", name=name, least=least, most=most)


def not_a_choice(name: str, choices: Sequence[str]) -> str:
    return tr("`{name}` must be {choices}.", name=name, choices=listed(choices, "or"))


def needs_a_unit(name: str, number: str) -> str:
    return tr(
        "`{name}`: {number} what? Add a unit, as in `{number}m`, `{number}h` or `{number}d`.",
        name=name,
        number=number,
    )


def not_a_duration(name: str, typed: str) -> str:
    return tr(
        "`{name}`: {typed} is not a length of time. Try `90m`, `36h` or `1d 12h`.",
        name=name,
        typed=quoted(typed),
    )


def not_a_date(typed: str, example: date) -> str:
    return tr(
        "{typed} is not a date that I can be sure of. "
        "Try `5 days`, `friday`, `3 March` or `{example}`.",
        typed=quoted(typed),
        example=example.isoformat(),
    )


def which_date(typed: str, one: date, other: date) -> str:
    return tr(
        "{typed} is not a date that I can be sure of. Do you mean `{one}` or `{other}`?",
        typed=quoted(typed),
        one=format_date(one, "long", locale()),
        other=format_date(other, "long", locale()),
    )


def not_hours(typed: str) -> str:
    return tr(
        "{typed} is not a span of hours. Try `23-7` or `10pm to 6:30am`.", typed=quoted(typed)
    )


def too_many_hours(typed: str, seconds: int) -> str:
    return tr(
        "Quiet hours can be 12 a day at most, and {typed} is {length}. "
        "Use the 24-hour clock, or am and pm.",
        typed=quoted(typed),
        length=duration(seconds),
    )


def not_a_number(name: str, typed: str) -> str:
    return tr("`{name}`: {typed} is not a whole number.", name=name, typed=quoted(typed))


PLAYER = Phrase("player")
PACK = Phrase("pack")
YES = Phrase("yes")
NO = Phrase("no")

# Not shown, but read: each is the list of a language's words for it, with | between them.
TYPED_WORDS = {
    "today": Phrase("typed: today"),
    "tomorrow": Phrase("typed: tomorrow"),
    "back": Phrase("typed: back|now"),
    "off": Phrase("typed: off|none|never"),
    "until": Phrase("typed: until|in|for (before a date or a span)"),
    "and": Phrase("typed: and"),
    "at": Phrase("typed: at (before a time of day)"),
    "": Phrase("typed: next|this|the|of|on|o'clock (words to skip)"),
}
TYPED_HOURS = {
    "to": Phrase("typed: to|until (between two hours)"),
    "from": Phrase("typed: from|between"),
}
TYPED_NUMBERS = Phrase("typed: one|a, two, three, and so on to fifteen")

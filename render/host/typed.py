"""Why something that was typed into a command could not be read."""

from collections.abc import Sequence
from datetime import date, datetime, time

from babel.dates import format_date

from render.escaping import quoted
from render.language import Phrase, locale, number, tr
from render.wording import duration, listed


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


def which_date(typed: str, moments: Sequence[datetime]) -> str:
    def named(moment: datetime) -> str:
        day = format_date(moment, "long", locale())
        return f"`{day}`" if moment.time() == time() else f"`{day} {moment:%H:%M}`"

    return tr(
        "{typed} is not a date that I can be sure of. Do you mean {readings}?",
        typed=quoted(typed),
        readings=listed([named(moment) for moment in moments], "or"),
    )


def moment_label(moment: datetime, zone: str) -> str:
    """Show a moment so that typing the same words gives it again."""
    return f"{format_date(moment, 'full', locale())}, {moment:%H:%M} ({zone})"


def hours_label(span: tuple[int, int]) -> str:
    return "–".join(map(wall_clock, span))


def wall_clock(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def which_hours(typed: str, spans: Sequence[tuple[int, int]]) -> str:
    return tr(
        "Does {typed} mean {readings}? Use the 24-hour clock, or am and pm.",
        typed=quoted(typed),
        readings=listed([f"`{hours_label(span)}`" for span in spans], "or"),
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
OFF = Phrase("turned off")

# Not shown, but read: each is the list of a language's words for it, with | between them.
TYPED_WORDS = {
    "today": Phrase("typed: today"),
    "tomorrow": Phrase("typed: tomorrow"),
    "back": Phrase("typed: back|now"),
    "off": Phrase("typed: off|none|never"),
    "overmorrow": Phrase("typed: the day after tomorrow"),
    "weekend": Phrase("typed: weekend"),
    "end month": Phrase("typed: end of the month"),
    "morning": Phrase("typed: morning"),
    "noon": Phrase("typed: noon"),
    "afternoon": Phrase("typed: afternoon"),
    "evening": Phrase("typed: evening"),
    "night": Phrase("typed: night"),
    "midnight": Phrase("typed: midnight"),
    "oclock": Phrase("typed: o'clock"),
    "half": Phrase("typed: half"),
    "1.5": Phrase("typed: one and a half"),
    "from": Phrase("typed: from|between"),
    "until": Phrase("typed: until"),
    "in": Phrase("typed: in|for (before a span)"),
    "and": Phrase("typed: and"),
    "at": Phrase("typed: at (before a time of day)"),
    "next": Phrase("typed: next"),
    "this": Phrase("typed: this"),
    "the": Phrase("typed: the (before a day of the month)"),
    "": Phrase("typed: of|on (words to skip)"),
}
TYPED_NUMBERS = Phrase("typed: one|a, two, three, and so on to fifteen")

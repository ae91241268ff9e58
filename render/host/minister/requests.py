"""What a vote asks for, in words."""

from collections.abc import Callable
from typing import NamedTuple

from engine.pack import BasePack
from render.escaping import plain
from render.host.layout import channel_link
from render.host.tables.story import reason_given
from render.language import Phrase, choice, local, number, option_title, retold, tr
from render.wording import duration, lines

Terms = dict[str, bool | int | str]

_PEOPLE = ("player", "person", "winner")


class PowerWords(NamedTuple):
    about: str
    """The description of its command, in English."""
    asks: Phrase | Callable[[Terms], Phrase] | None = None
    """What its vote asks, with `who` and each term. A game's own ruling has none."""
    did: Phrase | None = None
    """How the log tells its note, with `who`, `players` and `time`."""
    shown: Callable[[Terms], Terms] = dict
    """Turns its terms into those that people read."""


def request_words(
    power: PowerWords, game: str, pack: BasePack, by: str, terms: Terms, reason: str
) -> str:
    who = f"**{plain(by)}**"
    if power.asks:
        phrase = power.asks if isinstance(power.asks, Phrase) else power.asks(terms)
        asks = phrase(who=who, **{n: _term(n, value) for n, value in power.shown(terms).items()})
    else:
        ruling = retold(power.about).removeprefix(f"{game}: ")
        asks = lines(
            tr("{who} asks for a ruling.", who=who),
            f"**{ruling[0].upper()}{ruling[1:]}**",
            terms_line(pack, terms),
            tr("-# A ruling leaves the game unrated."),
        )
    return lines(asks, reason_given(reason))


def _term(name: str, value: bool | int | str) -> str:
    if isinstance(value, bool):
        return f"**{tr('yes') if value else tr('no')}**"
    if isinstance(value, int) and name == "time":
        return f"**{duration(value)}**"
    if isinstance(value, int):
        return channel_link(value) if name == "channel" else f"**{number(value)}**"
    return f"**{plain(choice(value) if name == 'level' else value)}**"


def terms_line(pack: BasePack, terms: Terms) -> str:
    """Word a ruling's terms, which may name a pack's permits and cards."""
    said = {
        n: local(pack, v) if isinstance(v, str) and n not in _PEOPLE else v
        for n, v in terms.items()
    }
    return " · ".join(f"{option_title(name)}: {_term(name, value)}" for name, value in said.items())

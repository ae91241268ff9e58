"""What a vote asks for, in words."""

from msgspec import Struct

from render.escaping import plain
from render.host.layout import channel_link
from render.host.tables.story import reason_given
from render.language import Phrase, choice, local, number, option_title, retold, tr
from render.presenter import AnyPresenter
from render.wording import duration, lines

Terms = dict[str, bool | int | str]

_PEOPLE = ("player", "person", "winner")
_ASKS = {
    "answer": Phrase("{who} asks to dismiss the dispute and play on."),
    "resume": Phrase("{who} asks to dismiss the dispute and play on."),
    "pause": Phrase("{who} asks to pause the game for {time}."),
    "extend": Phrase("{who} asks to give {player} {time} more."),
    "play-turn": Phrase("{who} asks to have the host play this turn for {player}."),
    "end": Phrase("{who} asks to end the game as it stands."),
    "seat replace": Phrase("{who} asks to give {player}'s seat to a computer."),
    "seat remove": Phrase("{who} asks to take {player} out of the game."),
    "office give": Phrase("{who} asks to make {person} the Minister."),
    "table move": Phrase("{who} asks to move the table to {channel}."),
    "commend": Phrase("{who} asks to commend {player}."),
    "reprimand": Phrase("{who} asks to reprimand {player}."),
    "rewind": Phrase("{who} asks to rewind the game to {turn}."),
    "verdict": Phrase("{who} asks to name {winner} the winner."),
}


class Request(Struct, frozen=True, omit_defaults=True):
    """`terms` are the options as they were understood, so that nobody agrees to half a name."""

    by: str
    power: str
    terms: Terms = {}
    reason: str = ""
    summary: str = ""
    """The first release stored a request in words."""

    def words(self, presenter: AnyPresenter) -> str:
        return self.summary or lines(self._ask(presenter), reason_given(self.reason))

    def _ask(self, presenter: AnyPresenter) -> str:
        who = f"**{plain(self.by)}**"
        terms = {name: _term(name, value) for name, value in self.terms.items()}
        if self.power == "play-turn" and "player" not in terms:
            return tr("{who} asks to have the host play this turn for all who are due.", who=who)
        if self.power == "extend" and "player" not in terms:
            return tr(
                "{who} asks to give all who are due {time} more.", who=who, time=terms["time"]
            )
        if self.power == "pause" and "time" not in terms:
            return tr("{who} asks to pause the game for a day.", who=who)
        if self.terms.get("dispute") is False:
            return tr("{who} asks to end the pause and play on.", who=who)
        if self.power == "end" and self.terms.get("result") is False:
            return tr("{who} asks to end the game with no result.", who=who)
        if self.power == "seat replace" and "person" in terms:
            player, person = terms["player"], terms["person"]
            return tr(
                "{who} asks to offer {player}'s seat to {person}.",
                who=who,
                player=player,
                person=person,
            )
        if self.power == "seat replace" and "level" in terms:
            return tr(
                "{who} asks to give {player}'s seat to a computer at level {level}.",
                who=who,
                player=terms["player"],
                level=terms["level"],
            )
        if self.power in _ASKS:
            return _ASKS[self.power](who=who, **terms)
        verb = next(verb for verb in presenter.rulings if verb.name == self.power)
        ruling = retold(verb.description).removeprefix(f"{presenter.title}: ")
        asks = tr("{who} asks for a ruling.", who=who)
        unrated = tr("-# A ruling leaves the game unrated.")
        return lines(asks, f"**{ruling[0].upper()}{ruling[1:]}**", terms_line(self.terms), unrated)


def _term(name: str, value: bool | int | str) -> str:
    if isinstance(value, bool):
        return f"**{tr('yes') if value else tr('no')}**"
    if isinstance(value, int) and name == "time":
        return f"**{duration(value)}**"
    if isinstance(value, int):
        return channel_link(value) if name == "channel" else f"**{number(value)}**"
    return f"**{plain(choice(value) if name == 'level' else value)}**"


def terms_line(terms: Terms) -> str:
    """Word a ruling's terms, which may name a pack's permits and cards."""
    said = {n: local(v) if isinstance(v, str) and n not in _PEOPLE else v for n, v in terms.items()}
    return " · ".join(f"{option_title(name)}: {_term(name, value)}" for name, value in said.items())

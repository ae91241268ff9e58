"""How a power is described and used."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from bot.host.notices.kinds.table import Affected
from bot.host.people.person import Person
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Authority, Pause
from bot.host.tables.table import Status
from engine.game import IllegalAction
from engine.match import TableNote, Via
from engine.notation import Action
from render.host.minister import powers as words
from render.host.minister.powers import NOT_OVER
from render.host.minister.requests import PowerWords
from render.language import Phrase
from render.screen import Screen
from render.verbs import Choice, Kind, Param, Refused

Values = dict[str, Any]
PLAYER = Param("player", words.PLAYER(), Kind.SEAT)
ANYONE_DUE = Param("player", words.ANYONE_DUE(), Kind.SEAT, required=False)


@dataclass(frozen=True)
class Use:
    """One use of a power: at which table, by whom and why."""

    t: LoadedTable
    by: Person
    reason: str
    note_as: str = ""
    """What the power's notes in the log are called."""
    interaction: int = 0
    """The press or command that set it off, if one did."""
    authority: Authority = Authority.NEUTRAL

    @property
    def neutral(self) -> bool:
        return self.authority is Authority.NEUTRAL

    def log(self, action: Action, *affected: int | None) -> None:
        """Play a ruling, and notify the people at whose cost it was made."""
        try:
            self.t.play(None, action, Via.MINISTER, self.by, self.reason)
        except IllegalAction as error:
            raise self.t.forbidden(None, error) from None
        if others := [user for user in affected if user not in (None, self.by.user)]:
            self.t.tell(Affected(self.t.match.length - 1), *others)

    def note(self, *seats: int, amount: int = 0) -> None:
        self.log(TableNote(self.note_as, seats, amount))

    def note_about(self, *seats: int) -> None:
        """Note something that the seats' holders must hear of."""
        self.log(TableNote(self.note_as, seats), *(self.t.table.seats[n].user for n in seats))


async def _nothing(use: Use) -> None:
    pass


@dataclass(frozen=True)
class Power:
    """Decorates what a power does. Its command, form, vote and log entry all follow from it."""

    name: str
    words: PowerWords
    params: tuple[Param, ...] = ()
    use: Callable[..., Awaitable[None]] = _nothing
    """Takes a Use and the options by name."""
    noted: str = ""
    """What its notes in the log are called, if not by its name. That is hashed, so it is final."""
    statuses: tuple[Status, ...] = (Status.PLAYING,)
    too_late: Phrase | None = None
    """The refusal once the game is over."""
    routine: bool = False
    """It needs no reason, and unless `needs_vote` says so, no consent."""
    needs_vote: Callable[[Use, Values], bool] | None = None
    """Says whether somebody with a stake must ask the table, where that depends on the use."""
    on_silence: bool = False
    """Aimed at somebody long absent, its vote is carried by their saying nothing."""
    lifts: Callable[[LoadedTable], Pause] | None = None
    """The pause that it would end, so that a vote on it ends with the pause."""
    offered: Callable[[Use], bool] | None = None
    """Says whether there is anything for it to do, so that the desk should list it."""
    timely: bool = False
    """What it does depends on whose turn it is, so a form for it is good for one turn only."""
    from_elsewhere: bool = False
    confirm: Callable[[LoadedTable], str] | None = None
    """The warning that its user must confirm."""
    suggest: Callable[[LoadedTable], Awaitable[list[Choice]]] | None = None
    """For its options that are free text."""
    pin: Callable[[LoadedTable, Values], Awaitable[Values]] | None = None
    """Fixes what the options mean now, so that a vote hours later does what was asked."""
    terms: Callable[[LoadedTable, Values], Awaitable[Values]] | None = None
    """What its vote shows, if not its options."""
    shows: Callable[[LoadedTable, Values], Screen] | None = None
    """Its answer to its user, once it is done."""

    def __call__(self, use: Callable[..., Awaitable[None]]) -> "Power":
        return replace(self, use=use)

    @property
    def note(self) -> str:
        return self.noted or self.name

    def require_status(self, t: LoadedTable) -> None:
        if t.table.status in self.statuses:
            return
        if self.too_late and t.table.status is Status.OVER:
            raise Refused(self.too_late)
        t.require_playing()
        raise Refused(NOT_OVER)

    async def carry_out(self, use: Use, values: Values) -> None:
        self.require_status(use.t)
        await self.use(replace(use, note_as=self.note), **values)

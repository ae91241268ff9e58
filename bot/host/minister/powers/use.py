"""How a power is described and used."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from bot.host.people.person import Person
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Authority, Status
from engine.game import IllegalAction
from engine.match import TableNote, Via
from engine.notation import Action
from engine.notes import Noted
from render.host.minister import powers as words
from render.host.notices.table import Affected
from render.language import Phrase
from render.verbs import Param, Refused

Values = dict[str, Any]


@dataclass(frozen=True)
class Use:
    """One use of a power: at which table, by whom and why."""

    t: LoadedTable
    by: Person
    reason: str
    interaction: int = 0
    """The press or command that set it off, if one did."""
    authority: Authority = Authority.NEUTRAL

    def log(self, action: Action, *affected: int | None) -> None:
        """Play a ruling, and notify the people at whose cost it was made."""
        try:
            self.t.play(None, action, Via.MINISTER, self.by, self.reason)
        except IllegalAction as error:
            raise self.t.forbidden(None, error) from None
        if others := [user for user in affected if user not in (None, self.by.user)]:
            self.t.tell(Affected(self.t.match.length - 1), *others)

    def note(self, what: Noted, *seats: int, amount: int = 0) -> None:
        self.log(TableNote(what.value, seats, amount))

    def note_about(self, what: Noted, *seats: int) -> None:
        """Note something that the seats' holders must hear of."""
        self.log(TableNote(what.value, seats), *(self.t.table.seats[n].user for n in seats))


@dataclass(frozen=True)
class Power:
    name: str
    description: str
    use: Callable[..., Awaitable[None]]
    """Takes a Use and the options by name."""
    params: tuple[Param, ...] = ()
    routine: bool = False
    """A reason is optional, and a Minister with a stake needs no consent unless `partial`."""
    partial: Callable[[Use, Values], bool] | None = None
    """Says whether this use of a routine power could serve its user's own game."""
    offered: Callable[[LoadedTable], bool] | None = None
    """Says whether there is anything for it to do, so that the desk should list it."""
    timely: bool = False
    """What it does depends on whose turn it is, so a form for it is good for one turn only."""
    statuses: tuple[Status, ...] = (Status.PLAYING,)
    from_elsewhere: bool = False
    confirm: Phrase | None = None
    pin: Callable[[LoadedTable, Values], Awaitable[Values]] | None = None
    """Fixes what the options mean now, so that a vote hours later does what was asked."""
    too_late: Phrase | None = None
    """The refusal once the game is over."""
    on_silence: bool = False
    """Aimed at somebody long absent, its vote is carried by their saying nothing."""

    def require_status(self, t: LoadedTable) -> None:
        if t.table.status in self.statuses:
            return
        if self.too_late and t.table.status is Status.OVER:
            raise Refused(self.too_late)
        t.require_playing()
        raise Refused(words.NOT_OVER)

    async def carry_out(self, use: Use, values: Values) -> None:
        self.require_status(use.t)
        await self.use(use, **values)

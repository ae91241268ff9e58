"""A table and its game in memory, with what has been done to them since they were read."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from bot.host.messages import Address
from bot.host.notices.kinds.turns import Happened
from bot.host.notices.notice import Notice
from bot.host.people.person import Person
from bot.host.people.settings import Away, Prefs, prefs_of
from bot.host.tables.parts import ShiftEnd
from bot.host.tables.table import Status, Table
from bot.host.title import Title
from bot.store.change import Change
from bot.store.store import Store
from engine.game import AnyGame, IllegalAction, round_of
from engine.match import Match, Rewind, TableNote, Undo, Via, encode
from engine.notation import Action
from engine.notes import Noted
from render.escaping import Names
from render.host import refusals
from render.host.tables.story import Logged
from render.presenter import AnyPresenter
from render.verbs import Refused, Verb

_DEFAULT_PREFS = Prefs()


class Given(NamedTuple):
    """A notice, how long the log was when it was given, and whom it concerns."""

    notice: Notice
    n: int
    concerns: tuple[int, ...]
    role: int | None = None
    again: bool = False
    """It has been given before, and only a ping that quiet hours held back is left."""
    bounced: bool = False
    """It has been given before, and its DM could not be delivered."""


@dataclass(eq=False)
class LoadedTable:
    store: Store
    title: Title
    table: Table
    pack: Any
    _match: Match | None
    prefs: dict[int, Prefs]
    now: float
    change: Change = field(default_factory=Change)
    logged: list[Logged] = field(default_factory=list)
    notices: list[Given] = field(default_factory=list)
    _views: dict[int | None, Any] = field(default_factory=dict)

    @property
    def game(self) -> AnyGame:
        return self.title.game

    @property
    def presenter(self) -> AnyPresenter:
        return self.title.presenter

    @property
    def started(self) -> bool:
        return self._match is not None

    @property
    def match(self) -> Match:
        if self._match is None:
            closed = self.table.status is Status.CLOSED
            raise Refused(refusals.TABLE_CLOSED if closed else refusals.NOT_STARTED)
        return self._match

    @match.setter
    def match(self, match: Match) -> None:
        self._match = match
        self._views.clear()

    @property
    def log_length(self) -> int:
        return self._match.length if self._match else 0

    @property
    def names(self) -> Names:
        return Names([seat.name for seat in self.table.seats])

    @property
    def options(self) -> Any:
        return msgspec.convert(self.table.setup.options, self.game.options_type)

    @property
    def overlap(self) -> bool:
        return self.game.overlaps(self.table.setup.options)

    @property
    def shift_or_round(self) -> int:
        """A number for the stretch of the game in which everybody has one go."""
        return self.match.turn if self.overlap else self.round_of(None)

    @property
    def address(self) -> Address:
        return Address(self.table.id)

    def address_of(self, seat: int, on_orders_page: bool = False) -> Address:
        return Address(self.table.id, seat, self.table.seats[seat].prompt, on_orders_page)

    def view(self, seat: int | None) -> Any:
        if seat not in self._views:
            self._views[seat] = self.match.view(seat)
        return self._views[seat]

    def round_of(self, seat: int | None) -> int:
        return round_of(self.game, self.match.state, seat)

    def prefs_of(self, user: int | None) -> Prefs:
        return self.prefs.get(user or 0, _DEFAULT_PREFS)

    async def involve(self, user: int) -> None:
        """Name somebody new in the table's history, and learn how they like to be told."""
        self.table.remember(user)
        self.prefs[user] = await prefs_of(self.store, user)

    def orders_of(self, seat: int) -> Any:
        return msgspec.convert(self.table.seats[seat].orders, self.game.orders_type)

    def set_orders(self, seat: int, orders: Any) -> None:
        self.table.seats[seat].orders = msgspec.to_builtins(orders)

    def away(self, seat: int) -> Away | None:
        holder = self.table.seats[seat]
        away = self.prefs_of(holder.user).away_at(self.now)
        return None if away == holder.back_from else away

    def is_absent(self, seat: int) -> bool:
        """Say whether a person's seat is on autopilot, by missed turns or by /away."""
        away = self.away(seat)
        return self.table.seats[seat].autopilot or bool(away and away.autopilot)

    def require_playing(self) -> None:
        if self.table.status is Status.LOBBY:
            raise Refused(refusals.NOT_STARTED)
        if self.table.status is not Status.PLAYING:
            raise Refused(refusals.GAME_OVER)

    def forbidden(self, seat: int | None, error: IllegalAction) -> Refused:
        return Refused(self.presenter.refusal, self.view(seat), error)

    def read_verb(self, verb: Verb[Any], seat: int | None, values: dict[str, Any]) -> Action:
        try:
            return verb.read(self.view(seat), **values)
        except IllegalAction as error:
            raise self.forbidden(seat, error) from None

    def copy(self) -> "LoadedTable":
        """Return a table to try something on. Nothing done to it is saved."""
        table = msgspec.json.decode(encode(self.table), type=Table)
        match = self._match and Match.load(self.game, self.pack, self._match.save())
        prefs, logged = dict(self.prefs), list(self.logged)
        return LoadedTable(
            self.store, self.title, table, self.pack, match, prefs, self.now, logged=logged
        )

    def tell(self, notice: Notice, *concerns: int | None, role: int | None = None) -> None:
        """Give a notice. The announcer decides who hears it, where and when."""
        users = tuple(dict.fromkeys(user for user in concerns if user is not None))
        self.notices.append(Given(notice, self.log_length, users, role))

    def play(
        self, seat: int | None, action: Action, via: Via, by: Person | None = None, reason: str = ""
    ) -> None:
        table, match = self.table, self.match
        draws = match.dice.draws
        entry = match.play(seat, action, via, reason)
        self._views.clear()
        if isinstance(action, Undo | Rewind):
            table.told.shift_end = None
        elif self.overlap and match.turn != entry.turn:
            table.told.shift_end = ShiftEnd(match.length, match.save())
        if seat is not None:
            table.seats[seat].prompt += 1
        if table.undo and not isinstance(action, TableNote):
            revealed = match.dice.draws != draws or any(event.reveals for event in entry.events)

            if revealed or seat != table.undo.seat or via is Via.STAND_IN:
                table.undo = None
        deed = action if seat is None else None
        self.record(Logged(entry, self.now, by.name if by else None, deed), by)

    def note(self, what: Noted, *seats: int, by: Person | None = None) -> None:
        """Log something that the host or a player did to the table."""
        self.play(None, TableNote(what.value, seats), Via.PLAYER if by else Via.HOST, by)

    def record(self, logged: Logged, by: Person | None = None) -> None:
        table, entry = self.table, logged.entry
        self.logged.append(logged)
        user = by.user if by else None
        self.change.append_log(table.id, entry.n, self.now, user, logged.by, encode(entry))
        if user is not None:
            table.remember(user)
        mover = entry.seat if entry.via is Via.PLAYER else None  # their panel tells them
        for event in entry.events:
            if others := [table.seats[n].user for n in event.concerns if n != mover]:
                self.tell(Happened(msgspec.to_builtins(event)), *others)

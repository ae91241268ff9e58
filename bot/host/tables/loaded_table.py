"""One table in hand: loaded, changed, and saved whole or not at all."""

from typing import Any

import msgspec

from bot.host.host import Host
from bot.host.messages import Address, Letter, Message, new_nonce
from bot.host.people import Caller, Person, Prefs
from bot.host.tables.history import Logged, Story
from bot.host.tables.table import Hold, Status, Table
from bot.store.change import Change
from engine.match import Match, Note, Via, encode, entry_decoder
from engine.notation import Action
from render.text import Names, run_on
from render.verbs import Refused

NEWS_LINES = 30
_DEFAULT_PREFS = Prefs()


class LoadedTable:
    def __init__(
        self,
        host: Host,
        table: Table,
        pack: Any,
        match: Match | None,
        prefs: dict[int, Prefs],
        caller: Caller | None,
    ) -> None:
        self.host = host
        self.table = table
        self.title = host.titles[table.setup.game]
        self.game = self.title.game
        self.presenter = self.title.presenter
        self.pack = pack
        self.prefs = prefs
        self.caller = caller
        self.now = host.clock.now()
        self.change = Change()
        self.letters: list[Letter] = []
        self.logged: list[Logged] = []
        self.news_is_urgent = False
        """The channel hears the news now, even if the same people are still due."""
        self.summon_again = False
        self.reader: int | None = None
        """The seat whose panel will answer this sitting, and so is caught up by it."""
        self.unread_from: int | None = None
        self.notices = ""
        self._match = match
        self._views: dict[int | None, Any] = {}

    @property
    def started(self) -> bool:
        return self._match is not None

    @property
    def match(self) -> Match:
        if self._match is None:
            if self.table.status is Status.CLOSED:
                raise Refused("That table has closed. `/new` opens another.")
            raise Refused("The game has not started. Press **Start** in the lobby first.")
        return self._match

    @match.setter
    def match(self, match: Match) -> None:
        self._match = match
        self._views.clear()

    @property
    def names(self) -> Names:
        return Names([seat.name for seat in self.table.seats])

    @property
    def story(self) -> Story:
        return Story(self.presenter, self.pack, self.names)

    @property
    def options(self) -> Any:
        return msgspec.convert(self.table.setup.options, self.game.options_type)

    @property
    def address(self) -> Address:
        return Address(self.table.id)

    def address_of(self, seat: int, on_orders_page: bool = False) -> Address:
        return Address(self.table.id, seat, self.table.seats[seat].prompt, on_orders_page)

    def view(self, seat: int | None) -> Any:
        if seat not in self._views:
            self._views[seat] = self.match.view(seat)
        return self._views[seat]

    def prefs_of(self, user: int | None) -> Prefs:
        return self.prefs.get(user or 0, _DEFAULT_PREFS)

    def orders_of(self, seat: int) -> Any:
        return msgspec.convert(self.table.seats[seat].orders, self.game.orders_type)

    def set_orders(self, seat: int, orders: Any) -> None:
        self.table.seats[seat].orders = msgspec.to_builtins(orders)

    def is_absent(self, seat: int) -> bool:
        """Say whether a person's seat is on autopilot, by missed turns or by /away."""
        holder = self.table.seats[seat]
        away = self.prefs_of(holder.user).away_at(self.now)
        return holder.autopilot or bool(away and away.autopilot)

    def play(
        self, seat: int | None, action: Action, via: Via, by: Person | None = None, reason: str = ""
    ) -> None:
        table, match = self.table, self.match
        draws = match.dice.draws
        entry = match.play(seat, action, via, reason)
        self._views.clear()
        if seat is not None:
            table.seats[seat].prompt += 1
        if table.undo and not isinstance(action, Note):
            revealed = match.dice.draws != draws or any(event.reveals for event in entry.events)
            if revealed or seat != table.undo.seat or via is Via.STAND_IN:
                table.undo = None
        self.record(Logged(entry, self.now, by.name if by else None), by)

    def note(self, what: str, *seats: int, by: Person | None = None) -> None:
        """Log something that the host or a player did to the table, and tell the channel."""
        self.play(None, Note(what, seats), Via.PLAYER if by else Via.HOST, by)

    def record(self, logged: Logged, by: Person | None = None) -> None:
        table, entry = self.table, logged.entry
        self.logged.append(logged)
        user = by.user if by else None
        self.change.append_log(table.id, entry.n, self.now, user, logged.by, encode(entry))
        if user is not None:
            table.remember(user)
        if entry.seat is None:
            self.news_is_urgent = True
        if table.channel is not None and (told := self.story.tell(logged, None)):
            if entry.seat is not None and table.news and entry.turn == table.news_turn:
                table.news[-1] = run_on(table.news[-1], told, self.names[entry.seat])
            else:
                self.say(told)
                table.news_turn = -1 if entry.seat is None else entry.turn

    def say(self, line: str) -> None:
        """Add a line to what the channel has yet to hear."""
        self.table.news = [*self.table.news[-NEWS_LINES:], line]
        self.table.news_turn = -1

    async def history(self, start: int = 0) -> list[Logged]:
        """Return the log from an entry on, this sitting's entries included."""
        stored = self.logged[0].entry.n if self.logged else self.match.length
        rows = await self.host.store.log(self.table.id, start, stored) if start < stored else []
        decode = entry_decoder(self.game).decode
        earlier = [Logged(decode(row.entry), row.at, row.by_name) for row in rows]
        return earlier + [logged for logged in self.logged if logged.entry.n >= start]

    @property
    def has_channel(self) -> bool:
        holds = self.table.holds
        return self.table.channel is not None and not (
            Hold.CHANNEL in holds or Hold.SERVER in holds
        )

    def post(self, message: Message) -> None:
        if self.has_channel:
            self._owe(Letter(new_nonce(), self.table.id, message, self.table.channel))

    def dm(self, user: int, message: Message, otherwise: Message | None = None) -> None:
        self._owe(Letter(new_nonce(), self.table.id, message, None, user, otherwise))

    def _owe(self, letter: Letter) -> None:
        self.letters.append(letter)
        self.change.owe(letter.nonce, letter.table, encode(letter))

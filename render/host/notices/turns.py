"""Notices about whose turn it is, and about what was played for them."""

from typing import Any

from render.escaping import plain
from render.host import buttons
from render.host.layout import small
from render.host.notices.notice import Notice, Reach, Telling
from render.language import tr
from render.screen import Button
from render.wording import lines, timestamp


class Summons(Notice, frozen=True):
    """The post that opens a turn or a shift, with the story so far and the board."""

    turn: int
    reach, kept, about_the_turn, brings_news = Reach.CHANNEL, False, True, True


class Hand(Notice, frozen=True):
    """A seat's cards by DM. With `summons`, it is also the turn's ping."""

    seat: int
    cards: bool
    summons: bool
    reach, kept = Reach.PRIVATE, False

    def call(self, telling: Telling) -> str:
        return telling.scene.heading(telling.who, [self.seat]) if self.summons else ""

    def in_channel(self) -> Notice:
        return YourTurn(self.seat)

    def buttons(self) -> list[Button]:
        return [buttons.my_panel()]


class YourTurn(Notice, frozen=True):
    """The turn's ping, for somebody who was asleep or away when it began."""

    seat: int
    reach, kept, about_the_turn = Reach.PERSON, False, True

    def call(self, telling: Telling) -> str:
        return telling.scene.heading(telling.who, [self.seat])

    def buttons(self) -> list[Button]:
        return [buttons.my_panel()]


class Reminder(Notice, frozen=True):
    seat: int
    half_done: bool = False
    reach, kept, about_the_turn = Reach.PERSON, False, True

    def call(self, telling: Telling) -> str:
        who = telling.who
        return lines(
            tr("{who}, your turn is not finished yet.", who=who)
            if self.half_done
            else tr("{who}, a reminder: the table is waiting for you.", who=who),
            small(telling.scene.clock_line([self.seat])),
        )

    def buttons(self) -> list[Button]:
        return [buttons.my_panel()]


class Nudged(Notice, frozen=True):
    seats: tuple[int, ...]
    reach, kept, about_the_turn, brings_news = Reach.CHANNEL, False, True, True

    def call(self, telling: Telling) -> str:
        return lines(
            tr("{who}, the table is waiting for you.", who=telling.who),
            small(telling.scene.clock_line(self.seats)),
        )

    def buttons(self) -> list[Button]:
        return [buttons.my_panel()]


class StillChoosing(Notice, frozen=True):
    """Somebody has made a choice that all make at once. The post says who has not."""


class Reopened(Notice, frozen=True):
    seat: int

    def words(self, telling: Telling) -> str:
        player = telling.scene.names[self.seat]
        return tr("{player} took back their last move, so play goes back to them.", player=player)


class Extended(Notice, frozen=True):
    seats: tuple[int, ...]

    def words(self, telling: Telling) -> str:
        return small(telling.scene.clock_line(self.seats))


class WentAway(Notice, frozen=True):
    name: str
    until: float
    names_people = True

    def words(self, telling: Telling) -> str:
        return tr(
            "{player} is away, so their clock stands still until {when}.",
            player=plain(self.name),
            when=timestamp(self.until, "f"),
        )


class CameBack(Notice, frozen=True):
    name: str
    names_people = True

    def words(self, telling: Telling) -> str:
        return tr("{player} is back.", player=plain(self.name))


class Missed(Notice, frozen=True):
    """The reminder has warned of it, so it pings nobody."""

    round: int
    reach = Reach.PANEL

    def words(self, telling: Telling) -> str:
        if not self.round:
            return tr("Your time ran out during the set-up, so the host chose for you.")
        return tr("Your time ran out in round {n}, so the host played for you.", n=self.round)


class OnAutopilot(Notice, frozen=True):
    reach = Reach.PERSON

    def words(self, telling: Telling) -> str:
        return tr("You missed two turns in a row, so the autopilot took your seat.")

    def call(self, telling: Telling) -> str:
        return tr(
            "{who}, you missed two turns in a row, so the autopilot has your seat.", who=telling.who
        )

    def buttons(self) -> list[Button]:
        return [buttons.take_back()]


class OrderStopped(Notice, frozen=True):
    event: dict[str, Any]
    reach = Reach.PANEL

    def words(self, telling: Telling) -> str:
        return telling.quoted


class Happened(Notice, frozen=True):
    """An event of the game that concerns a seat, such as an offer."""

    event: dict[str, Any]
    reach = Reach.PRIVATE

    def words(self, telling: Telling) -> str:
        return telling.quoted

    def buttons(self) -> list[Button]:
        return [buttons.my_panel()]


class OnYourPanel(Notice, frozen=True):
    """Stands in for a private notice that cannot go by DM."""

    reach, kept = Reach.PERSON, False

    def call(self, telling: Telling) -> str:
        return tr("{who}, there is news for you on your panel.", who=telling.who)

    def buttons(self) -> list[Button]:
        return [buttons.my_panel()]


class TimeIsShort(Notice, frozen=True):
    runs_out: float

    def words(self, telling: Telling) -> str:
        return tr("**The time limit is near:** it runs out {when}.", when=timestamp(self.runs_out))

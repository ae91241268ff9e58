"""A table as anybody may see it, and the lines that say how it stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from render.escaping import Names, plain
from render.host import buttons, controls
from render.host.layout import channel_link, small
from render.language import Phrase, tr
from render.presenter import AnyPresenter
from render.screen import BoardStyle, Button, Screen
from render.wording import lines, timestamp

BY_THE_MINISTER = Phrase(
    "The Minister has paused it. That pause ends {ends}, or with `/minister resume`."
)
BY_A_NEUTRAL = Phrase(
    "Somebody with no stake in it has paused it. That pause ends {ends}, "
    "and only somebody with none can end it sooner."
)
DISPUTED = Phrase(
    "A player has called the Minister. The dispute ends when they answer, or {lapses}."
)
ALL_AWAY = Phrase("Every player is away. It goes on when somebody takes their seat back.")
CHANNEL_LOST = Phrase(
    "I cannot post in its channel. {trouble} Then press **Try again**. "
    "The Minister can also use `/minister table move` or `/minister end` from any channel."
)
SERVER_LOST = Phrase("I cannot reach its server. It goes on when I can.")
BY_THE_LEAGUE = Phrase("A moderator has paused its league. `/league resume` goes on.")


@dataclass(frozen=True)
class Scene:
    presenter: AnyPresenter
    pack: Any
    names: Names
    channel: int | None
    view: Any
    """The public view, or None before the start."""
    due: Sequence[int]
    pauses: Sequence[Phrase]
    """Some of those above."""
    trouble: Callable[[], str]
    dispute_lapses: float
    pause_ends: float
    deadlines: Sequence[float | None]
    last_call: float | None
    """When the time limit calls the last round."""
    name: str = ""
    guild: int | None = None

    @property
    def whereabouts(self) -> str:
        return self._placed(self.presenter.title)

    @property
    def linked_whereabouts(self) -> str:
        """A channel's mention leads nowhere once its thread is archived, but an address does."""
        if not (self.guild and self.channel):
            return self.whereabouts
        url = buttons.channel_url(self.guild, self.channel)
        return self._placed(f"[{self.presenter.title}]({url})")

    def link(self) -> list[Button]:
        if not (self.guild and self.channel):
            return []
        return [buttons.link_to(tr("Table"), self.guild, self.channel)]

    def _placed(self, title: str) -> str:
        if self.channel is None:
            return tr("{game}, guided", game=title)
        channel = channel_link(self.channel)
        if self.name:
            name = plain(self.name)
            return tr("{name} ({game}) in {channel}", name=name, game=title, channel=channel)
        return tr("{game} in {channel}", game=title, channel=channel)

    @property
    def why_paused(self) -> str:
        facts = {"lapses": timestamp(self.dispute_lapses), "ends": timestamp(self.pause_ends)}
        whys = [why(trouble=self.trouble(), **facts) for why in self.pauses]
        if len(whys) > 1:
            return " ".join([tr("**The game is paused** until each of these is over."), *whys])
        return " ".join([tr("**The game is paused.**"), *whys]) if whys else ""

    @property
    def waiting_for(self) -> str:
        return tr("Waiting for {players}.", players=self.names.of(self.due))

    def clock_line(self, seats: Sequence[int]) -> str:
        if self.pauses:
            return ""
        moments = {moment for n in seats if (moment := self.deadlines[n])}
        said = []
        if len(moments) == 1:
            said.append(tr("Time runs out {when}", when=timestamp(min(moments))))
        elif moments:
            said.append(tr("Time runs out {when}, or later for some", when=timestamp(min(moments))))
        if self.last_call:
            said.append(tr("Last round called {when}", when=timestamp(self.last_call)))
        return " · ".join(said)

    def heading(self, who: str, seats: Sequence[int]) -> str:
        """Say whose turn it is, or why it is nobody's."""
        progress = self.presenter.progress(self.view)
        if self.pauses:
            return lines(self.why_paused, small(progress))
        summons = self.presenter.summons(self.view)
        return lines(
            tr("{who}, {summons}. **{progress}**", who=who, summons=summons, progress=progress),
            small(self.clock_line(seats)),
        )

    def brief_board(self) -> Screen:
        return self.presenter.board(self.view, self.names, BoardStyle.EMOJI, brief=True)

    def table_buttons(self) -> list[Button]:
        row = [buttons.my_panel(), controls.Board().button(tr("Details")), buttons.log()]
        if ALL_AWAY in self.pauses:
            row.insert(0, buttons.take_back())
        if CHANNEL_LOST in self.pauses:
            row.insert(0, buttons.try_again())
        return row

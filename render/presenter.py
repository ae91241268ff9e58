"""What every game's renderer offers the host."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from engine.game import Event, IllegalAction
from engine.notation import Action, write
from render.escaping import Names
from render.language import Phrase, option_title
from render.screen import BoardStyle, Note, Row, Screen
from render.verbs import Param, Verb
from render.wording import signed_figure

View = TypeVar("View")
Orders = TypeVar("Orders")
Pack = TypeVar("Pack", contravariant=True)
Options = TypeVar("Options", contravariant=True)

ORDERS_PAGE = "orders"

# A game's share of a message. The host needs the rest for its recap, notices and buttons.
TEXT_ROOM = 1300
NOTES_ROOM = 3800
ROWS_ROOM = 4
COMMAND_ROOM = 70


class Sight(NamedTuple, Generic[View, Orders]):
    """All that a seat's panel is drawn from."""

    view: View
    orders: Orders
    names: Names
    style: BoardStyle
    suggested: Action | None
    """The steady captain's move, or None unless the seat must decide."""
    suggestions: bool = True
    """Without them, nothing on a panel may depend on which move `suggested` is."""
    governed: bool = False
    """A Minister with no stake picks the decrees."""


class Preset(NamedTuple):
    """A named set of a game's options, for the lobby."""

    name: str
    label: Phrase
    detail: Phrase
    options: Mapping[str, Any]
    """Laid over the game's table defaults."""
    packs: Sequence[str] = ()
    """If it needs a built-in pack: the one that seats as many as the lobby's, or else the first."""


class Presenter(Protocol[Pack, Options, View, Orders]):
    """The words and pictures of one game, which overrides the defaults at the end as it needs."""

    title: str
    command: str
    """The slash command that holds the game's verbs."""
    blurb: str
    options: Sequence[Param]
    """The game's own options of /new, named like the fields of its Options."""
    verbs: Sequence[Verb[View]]
    """Every move and every instruction."""
    rulings: Sequence[Verb[View]]
    """Subcommands of /minister. The host adds `reason`. Games may share a name and its options."""
    guided_options: Mapping[str, Any]
    """The options of the short game that /help offers."""
    presets: Sequence[Preset] = ()

    def settings(self, pack: Pack, options: Options) -> list[str]:
        """Return the lobby's lines about this game."""

    def progress(self, view: View) -> str:
        """Say how far along the game is, such as `Round 17 of 20`."""

    def summons(self, view: View) -> str:
        """Say what the seats that are due must do, to follow their names: `it's your turn`."""

    def board(self, view: View, names: Names, style: BoardStyle, brief: bool = False) -> Screen:
        """Draw the table from the public view. A brief one fits a phone's screen, for a ping."""

    def hand(self, view: View) -> Screen:
        """Draw a seat's private cards."""

    def panel(self, sight: Sight[View, Orders], page: str, /) -> Screen:
        """Draw a page of a seat's panel: "" is the choice in front of it, with the suggestion."""

    def narrate(self, pack: Pack, event: Event, names: Names) -> str:
        """Tell an event in plain sentences without emoji, or return "" to pass over it."""

    def refusal(self, view: View, error: IllegalAction) -> str:
        """Say why the rules refused, and what can be done instead."""

    def warning(self, view: View, action: Action) -> str:
        """Say what a legal move would cost that its player may have missed, or return ""."""

    def hint(self, view: View) -> tuple[Action, str, str]:
        """Return the expert's move, a label for its button and a one-line reason."""

    def tip(self, view: View, number: int) -> str:
        """Return a newcomer's tip for their turn number 0, 1 or 2, or "" to save it for later."""

    def guide(self, view: View) -> str:
        """Explain the step in front of a player in the guided game."""

    def scores(self, view: View) -> Sequence[str]:
        """Return each seat's final score with its breakdown, by seat."""

    def rules(self, pack: Pack) -> Sequence[Note]:
        """Return the pages of /rules."""

    def recap(self, pack: Pack, events: Sequence[Event], names: Names, seat: int) -> Sequence[str]:
        """Tell a seat all that has happened to it, in order. It hears each event once."""
        return [line for event in events if (line := self.narrate(pack, event, names))]

    def losses(self, events: Sequence[Event], seat: int) -> str:
        """Total what a seat has lost, for a panel that has no room for its whole recap."""
        return ""

    def digest(
        self, pack: Pack, events: Sequence[Event], names: Names, new_leader: int | None
    ) -> Sequence[str]:
        """Tell the channel of whole shifts, or without overlap of all since its last post."""
        return [line for event in events if (line := self.narrate(pack, event, names))]

    def story(
        self, view: View, events: Sequence[Event], names: Names, new_leader: int | None
    ) -> Sequence[str]:
        """Tell the same with how things now stand, for a summons that then needs no board."""
        return ()

    def is_chore(self, sight: Sight[View, Orders], after: Action, move: Action) -> bool:
        """Say whether a legal move that a press joins to another may still be made unasked."""
        return True

    def page_of_order(self, instruction: Action) -> str:
        """Return the page of standing orders to come back to, after one was given there."""
        return ORDERS_PAGE

    def more(self, sight: Sight[View, Orders]) -> Sequence[Row]:
        """Return the game's own rows of the More page."""
        return ()

    def ending(self, view: View, names: Names) -> str:
        """Say why the game ended."""
        return ""

    def moments(self, pack: Pack, events: Sequence[Event], names: Names) -> Sequence[str]:
        """Return what is worth retelling of a whole game."""
        return ()

    def conduct(self, view: View) -> Sequence[str]:
        """Return how each seat has behaved, in a game that keeps a record of it."""
        return ()

    def decree(self, view: View, decree: Any) -> tuple[str, str]:
        """Return the label of a decree that the game has dealt, and what it does."""
        return write(decree), ""

    def whom(self, view: View, decree: Any, names: Names) -> str:
        """Say whom a dealt decree would help or hurt, from the public view."""
        return ""

    def decrees_voted(self, pack: Pack) -> bool:
        """Say whether the players' votes pick a decree that the Minister does not, or the dice."""
        return False

    def briefing_number(self, view: View) -> int:
        """Count the briefings that a Minister with no stake is due so far. With none, return 0."""
        return 0

    def briefing(self, view: View, names: Names) -> Sequence[str]:
        """Tell that Minister how the race stands, from the public view."""
        return ()

    def dealings(self, view: View, events: Sequence[Event], names: Names) -> Sequence[str]:
        """Return what a whole game's events add to each seat's conduct, for the tie-break."""
        return [""] * len(names.raw)

    def position(self, sight: Sight[View, Orders], played: Action) -> Screen:
        """Draw, for a review, the question that a move answered. Its controls are not used."""
        return self.panel(sight, "")

    def answer(self, sight: Sight[View, Orders], action: Action) -> str:
        """Name one of that question's answers."""
        return write(action)

    def why(self, sight: Sight[View, Orders], better: Action, worse: Action) -> str:
        """Say what one answer has over another."""
        return ""

    def account(self, parts: Mapping[str, float]) -> Sequence[str]:
        """Word the game's account of a score."""
        return [f"{key}: {signed_figure(amount)}" for key, amount in parts.items()]

    def option_label(self, name: str) -> str:
        return option_title(name)

    def ledger_reason(self, pack: Pack, why: str) -> str:
        """Word a Transfer's `why`."""
        return why


AnyPresenter = Presenter[Any, Any, Any, Any]

"""What the renderer needs from each expansion."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.game import Event
from engine.notation import Action
from engine.star_truck.orders.instructions import Orders
from engine.star_truck.pack import Pack
from engine.star_truck.view import View
from render.escaping import Names
from render.language import Phrase
from render.presenter import Sight
from render.screen import BoardStyle, Button, Option, Screen
from render.verbs import Verb

TruckSight = Sight[View, Orders]


class Question(NamedTuple):
    """The front of the panel, when an expansion's move is the decision."""

    text: str
    buttons: Sequence[Button] = ()
    """Its other answers, to follow the suggested one."""


class ExpansionPresenter(NamedTuple):
    """Functions return "" or None for whatever is not their expansion's."""

    name: str
    title: Phrase
    blurb: str
    rules: Callable[[Pack], str]
    narrate: Callable[[Pack, Event, Names], str]
    label: Callable[[View, Action], str]
    reason: Callable[[View, Action], str]
    """Why a captain would make this move, in one line."""
    verbs: Sequence[Verb[View]] = ()
    refusals: Mapping[StrEnum, Phrase] = {}
    order_lines: Callable[[View, Orders], list[str]] = lambda view, orders: []
    order_options: Callable[[View, Orders], list[Option]] = lambda view, orders: []
    buttons: Callable[[TruckSight], list[Button]] = lambda sight: []
    """For the More page."""
    page: Callable[[TruckSight, str], Screen | None] = lambda sight, name: None
    holdings: Callable[[View, int], str] = lambda view, seat: ""
    """What everyone knows that a seat owns."""
    question: Callable[[TruckSight], Question | None] = lambda sight: None
    reminders: Callable[[View, BoardStyle], list[str]] = lambda view, style: []
    """Short lines for the seat's panel, on what it must bear in mind."""

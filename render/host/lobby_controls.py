"""The controls that reach a lobby from elsewhere: its settings, an invitation, a list, a notice."""

from enum import StrEnum, auto

from render.host.controls import Control


class Page(StrEnum):
    MAIN = auto()
    OPTIONS = auto()
    PLAYERS = auto()


class LobbySettings(Control, frozen=True):
    page: Page = Page.MAIN


class LobbyPreset(Control, frozen=True):
    name: str


class LobbyPace(Control, frozen=True):
    pace: str


class LobbyOption(Control, frozen=True):
    name: str
    on: int


class LobbySeats(Control, frozen=True):
    seats: int = 0
    """With none, it is started by hand."""


class LobbyComputer(Control, frozen=True):
    level: str = ""
    """With none, a computer is removed."""


class LobbyInvite(Control, frozen=True):
    users: str = ""
    """Their ids, which the menu adds."""


class LobbyRemove(Control, frozen=True):
    user: int


class CallPlayers(Control, frozen=True):
    pass


class StartLobby(Control, frozen=True):
    pass


class Sit(Control, frozen=True):
    table: str = ""
    """Its label, on a message that is about several."""


class GiveUpSeat(Control, frozen=True):
    pass


class FindGame(Control, frozen=True):
    game: str


class LobbyLanguage(Control, frozen=True):
    language: str

"""The controls that reach a lobby from elsewhere: its settings, an invitation, a list, a notice."""

from enum import StrEnum, auto

from render.host.controls import Control


class Page(StrEnum):
    MAIN = auto()
    OPTIONS = auto()
    PLAYERS = auto()


class LobbySettings(Control, frozen=True, tag="lobby-settings"):
    page: Page = Page.MAIN


class LobbyPreset(Control, frozen=True, tag="lobby-preset"):
    name: str


class LobbyPace(Control, frozen=True, tag="lobby-pace"):
    pace: str


class LobbyOption(Control, frozen=True, tag="lobby-option"):
    name: str
    on: int


class LobbySeats(Control, frozen=True, tag="lobby-seats"):
    seats: int = 0
    """With none, it is started by hand."""


class LobbyComputer(Control, frozen=True, tag="lobby-computer"):
    level: str = ""
    """With none, a computer is removed."""


class LobbyInvite(Control, frozen=True, tag="lobby-invite"):
    users: str = ""
    """Their ids, which the menu adds."""


class LobbyRemove(Control, frozen=True, tag="lobby-remove"):
    user: int


class CallPlayers(Control, frozen=True, tag="call-players"):
    pass


class StartLobby(Control, frozen=True, tag="start-lobby"):
    pass


class Sit(Control, frozen=True, tag="sit"):
    table: str = ""
    """Its label, on a message that is about several."""


class GiveUpSeat(Control, frozen=True, tag="give-up-seat"):
    pass


class FindGame(Control, frozen=True, tag="find-game"):
    game: str


class LobbyLanguage(Control, frozen=True, tag="lobby-language"):
    language: str

"""Notices about lobbies, and about who sits where."""

from bot.host.notices.notice import Notice, Reach
from render.host.notices import seats as words

LOBBY = "lobby"
ABOUT_THE_LOBBY = "about the lobby"
"""Posts that lead to a lobby. They keep their buttons when the lobby itself is posted again."""


def offer_at(entry: int) -> str:
    return f"offer {entry}"


class Lobby(Notice, frozen=True, tag="lobby"):
    """The lobby's own screen, as it stands."""

    reach, kept, matter = Reach.POST, False, LOBBY


class LobbyChanged(Notice, frozen=True, tag="lobby-changed"):
    """The same, for a change that was not made by pressing the lobby's own message."""

    reach, kept, matter = Reach.IN_PLACE, False, LOBBY


class PlayersWanted(Notice, frozen=True, tag="players-wanted"):
    takes: int = 0
    between_visits: int = 0

    wording, reach = words.players_wanted, Reach.PARENT
    kept, matter = False, ABOUT_THE_LOBBY


class NeedNotWait(Notice, frozen=True, tag="need-not-wait"):
    wording, reach = words.need_not_wait, Reach.POST
    kept, matter = False, ABOUT_THE_LOBBY


class Joined(Notice, frozen=True, tag="joined"):
    name: str
    can_start_now: bool

    wording, reach, matter = words.joined, Reach.POST, ABOUT_THE_LOBBY


class StartNowAsked(Notice, frozen=True, tag="start-now-asked"):
    by: str

    wording, reach, matter = words.start_now_asked, Reach.POST, ABOUT_THE_LOBBY


class RatherWait(Notice, frozen=True, tag="rather-wait"):
    name: str

    wording, reach, matter = words.rather_wait, Reach.POST, ABOUT_THE_LOBBY


class SeatHeld(Notice, frozen=True, tag="seat-held"):
    entry: int
    expires: float
    by: str

    wording, reach = words.seat_held, Reach.PERSON

    @property
    def matter(self) -> str:
        return offer_at(self.entry)


class StillPlaying(Notice, frozen=True, tag="still-playing"):
    entry: int
    expires: float

    wording, reach = words.still_playing, Reach.PERSON

    @property
    def matter(self) -> str:
        return offer_at(self.entry)


class SeatFreed(Notice, frozen=True, tag="seat-freed"):
    name: str
    declined: bool = False

    wording = words.seat_freed


class RemovedFromLobby(Notice, frozen=True, tag="removed-from-lobby"):
    name: str
    by: str

    wording = words.removed_from_lobby


class RematchOpen(Notice, frozen=True, tag="rematch-open"):
    by: str

    wording, reach = words.rematch_open, Reach.POST
    kept, matter = False, ABOUT_THE_LOBBY


class InvitationWithdrawn(Notice, frozen=True, tag="invitation-withdrawn"):
    wording, reach = words.invitation_withdrawn, Reach.PERSON


class LobbyIsYours(Notice, frozen=True, tag="lobby-is-yours"):
    wording, reach, matter = words.lobby_is_yours, Reach.PERSON, ABOUT_THE_LOBBY


class LobbyReady(Notice, frozen=True, tag="lobby-ready"):
    wording, reach, matter = words.lobby_ready, Reach.PERSON, ABOUT_THE_LOBBY


class LobbyClosing(Notice, frozen=True, tag="lobby-closing"):
    at: float

    wording, reach = words.lobby_closing, Reach.PERSON
    kept, matter = False, ABOUT_THE_LOBBY


class LobbyLapsed(Notice, frozen=True, tag="lobby-lapsed"):
    after: float

    wording = words.lobby_lapsed


class LobbyClosed(Notice, frozen=True, tag="lobby-closed"):
    by: str
    reason: str

    wording = words.lobby_closed


class LobbyLost(Notice, frozen=True, tag="lobby-lost"):
    wording, reach = words.lobby_lost, Reach.DM


class LeftLobby(Notice, frozen=True, tag="left-lobby"):
    name: str

    wording = words.left_lobby


class SeatOffered(Notice, frozen=True, tag="seat-offered"):
    entry: int
    holder: str
    expires: float

    wording, reach = words.seat_offered, Reach.STORY

    @property
    def matter(self) -> str:
        return offer_at(self.entry)


class SeatDeclined(Notice, frozen=True, tag="seat-declined"):
    by: str
    holder: str

    wording = words.seat_declined


class SeatOfferLapsed(Notice, frozen=True, tag="seat-offer-lapsed"):
    holder: str

    wording = words.seat_offer_lapsed


class SeatReturned(Notice, frozen=True, tag="seat-returned"):
    old: str
    new: str

    wording = words.seat_returned

"""Notices about lobbies, and about who sits where."""

from render.escaping import plain
from render.host import controls
from render.host.lobbies import lobby_controls
from render.host.notices.notice import Notice, Reach, Telling
from render.host.tables.story import reason_given, sentences
from render.language import tr
from render.screen import Button, Look
from render.wording import duration, timestamp

LOBBY = "lobby"
ABOUT_THE_LOBBY = "about the lobby"
"""Posts that lead to a lobby. They keep their buttons when the lobby itself is posted again."""
OF_A_LOBBY = frozenset({LOBBY, ABOUT_THE_LOBBY})


def offer_at(entry: int) -> str:
    return f"offer {entry}"


class Lobby(Notice, frozen=True):
    """The lobby's own screen, as it stands."""

    reach, kept = Reach.CHANNEL, False

    @property
    def matter(self) -> str:
        return LOBBY


class LobbyChanged(Notice, frozen=True):
    """The same, for a change that was not made by pressing the lobby's own message."""

    reach, kept = Reach.IN_PLACE, False

    @property
    def matter(self) -> str:
        return LOBBY


class PlayersWanted(Notice, frozen=True):
    reach, kept = Reach.CHANNEL, False

    @property
    def matter(self) -> str:
        return ABOUT_THE_LOBBY

    def call(self, telling: Telling) -> str:
        table = telling.scene.whereabouts
        return tr("{who}, {table} is looking for players.", who=telling.who, table=table)

    def buttons(self) -> list[Button]:
        return [lobby_controls.Sit().button(tr("Join"), Look.GO)]


class SeatHeld(Notice, frozen=True):
    entry: int
    expires: float
    by: str
    reach, names_people = Reach.PERSON, True

    @property
    def matter(self) -> str:
        return offer_at(self.entry)

    def words(self, telling: Telling) -> str:
        return tr("{player} invited you to play.", player=plain(self.by))

    def call(self, telling: Telling) -> str:
        return tr(
            "{who}, {player} invites you to play {game}. The invitation ends {when}.",
            who=telling.who,
            player=plain(self.by),
            game=telling.scene.presenter.title,
            when=timestamp(self.expires),
        )

    def buttons(self) -> list[Button]:
        return [
            lobby_controls.Sit().button(tr("Take the seat"), Look.GO),
            lobby_controls.GiveUpSeat().button(tr("No thanks")),
        ]


class StillPlaying(Notice, frozen=True):
    entry: int
    expires: float
    reach = Reach.PERSON

    @property
    def matter(self) -> str:
        return offer_at(self.entry)

    def words(self, telling: Telling) -> str:
        return tr("You were asked whether you still want to play.")

    def call(self, telling: Telling) -> str:
        return tr(
            "{who}, do you still want to play {game}? With no answer, your seat is freed {when}.",
            who=telling.who,
            game=telling.scene.presenter.title,
            when=timestamp(self.expires),
        )

    def buttons(self) -> list[Button]:
        return [
            lobby_controls.Sit().button(tr("I will play"), Look.GO),
            lobby_controls.GiveUpSeat().button(tr("No thanks")),
        ]


class SeatFreed(Notice, frozen=True):
    name: str
    declined: bool = False
    names_people = True

    def words(self, telling: Telling) -> str:
        player = plain(self.name)
        if self.declined:
            return tr("{player} will not play, so that seat is free.", player=player)
        return tr("{player} did not answer in time, so that seat is free.", player=player)


class RemovedFromLobby(Notice, frozen=True):
    name: str
    by: str
    names_people = True

    def words(self, telling: Telling) -> str:
        return tr(
            "{who} removed {player} from the lobby.", who=plain(self.by), player=plain(self.name)
        )


class RematchOpen(Notice, frozen=True):
    by: str
    reach, kept, names_people = Reach.CHANNEL, False, True

    @property
    def matter(self) -> str:
        return ABOUT_THE_LOBBY

    def words(self, telling: Telling) -> str:
        return tr("**{player}** has opened a rematch. Will you play?", player=plain(self.by))

    def buttons(self) -> list[Button]:
        return [lobby_controls.Sit().button(tr("Join the rematch"), Look.GO)]


class InvitationWithdrawn(Notice, frozen=True):
    reach = Reach.PERSON

    def words(self, telling: Telling) -> str:
        game = telling.scene.presenter.title
        return tr("The seat that you were offered in {game} is no longer open.", game=game)


class LobbyIsYours(Notice, frozen=True):
    reach = Reach.PERSON

    @property
    def matter(self) -> str:
        return ABOUT_THE_LOBBY

    def words(self, telling: Telling) -> str:
        return tr("Whoever opened this lobby has left, so it is now yours to set up and start.")


class LobbyReady(Notice, frozen=True):
    reach = Reach.PERSON

    @property
    def matter(self) -> str:
        return ABOUT_THE_LOBBY

    def words(self, telling: Telling) -> str:
        return tr("Everybody is here, and the game waits for you to press **Start**.")

    def buttons(self) -> list[Button]:
        return [lobby_controls.StartLobby().button(tr("Start"), Look.GO)]


class LobbyClosing(Notice, frozen=True):
    at: float
    reach, kept = Reach.PERSON, False

    @property
    def matter(self) -> str:
        return ABOUT_THE_LOBBY

    def call(self, telling: Telling) -> str:
        when = timestamp(self.at)
        return tr("{who}, this lobby closes {when} unless it starts.", who=telling.who, when=when)

    def buttons(self) -> list[Button]:
        return [
            lobby_controls.StartLobby().button(tr("Start"), Look.GO),
            controls.Keep().button(tr("Keep it open")),
        ]


class LobbyLapsed(Notice, frozen=True):
    after: float

    def words(self, telling: Telling) -> str:
        return tr(
            "The lobby closed after {time} without a start. `/new` opens another.",
            time=duration(self.after),
        )


class LobbyClosed(Notice, frozen=True):
    by: str
    reason: str
    names_people = True

    def words(self, telling: Telling) -> str:
        closed = tr("**{who}** closed the lobby.", who=plain(self.by))
        return sentences(closed, reason_given(self.reason))


class LobbyLost(Notice, frozen=True):
    reach = Reach.PERSON

    def words(self, telling: Telling) -> str:
        return tr("Your lobby has closed, because its channel was deleted. `/new` opens another.")


class LeftLobby(Notice, frozen=True):
    name: str
    names_people = True

    def words(self, telling: Telling) -> str:
        return tr("{player} left the lobby.", player=plain(self.name))


class SeatOffered(Notice, frozen=True):
    entry: int
    holder: str
    expires: float
    reach, brings_news, names_people = Reach.CHANNEL, True, True

    @property
    def matter(self) -> str:
        return offer_at(self.entry)

    def words(self, telling: Telling) -> str:
        return tr("You were offered {player}'s seat.", player=plain(self.holder))

    def call(self, telling: Telling) -> str:
        return tr(
            "{who}, will you take over {player}'s seat? The offer ends {when}.",
            who=telling.who,
            player=plain(self.holder),
            when=timestamp(self.expires),
        )

    def buttons(self) -> list[Button]:
        return [
            controls.TakeSeat("yes").button(tr("Take the seat"), Look.GO),
            controls.TakeSeat("no").button(tr("No thanks")),
        ]


class SeatDeclined(Notice, frozen=True):
    by: str
    holder: str
    names_people = True

    def words(self, telling: Telling) -> str:
        return tr("{who} declined {player}'s seat.", who=plain(self.by), player=plain(self.holder))


class SeatOfferLapsed(Notice, frozen=True):
    holder: str
    names_people = True

    def words(self, telling: Telling) -> str:
        return tr("The offer of {player}'s seat ended unanswered.", player=plain(self.holder))


class SeatReturned(Notice, frozen=True):
    old: str
    new: str
    names_people = True

    def words(self, telling: Telling) -> str:
        return tr(
            "-# {old}'s seat is back in the game, and {new} plays it.",
            old=plain(self.old),
            new=plain(self.new),
        )

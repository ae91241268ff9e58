"""Notices about lobbies, and about who sits where."""

from render.escaping import plain
from render.host import buttons, controls
from render.host.layout import small
from render.host.lobbies import lobby_controls
from render.host.lobbies.finding import keep_waiting, start_now, would_start
from render.host.lobbies.pace import Pace, pace_line
from render.host.notices.telling import Said, Telling, saying
from render.host.tables.story import reason_given
from render.language import Phrase, tr
from render.screen import Button, Look
from render.wording import duration, lines, sentences, timestamp

removed_from_lobby = saying(Phrase("{who} removed {player} from the lobby."), "player", "who")
lobby_is_yours = saying(
    Phrase("Whoever opened this lobby has left, so it is now yours to set up and start.")
)
lobby_lost = saying(
    Phrase("Your lobby has closed, because its channel was deleted. `/new` opens another.")
)
rather_wait = saying(Phrase("{player} would rather wait for more people."), "player")
left_lobby = saying(Phrase("{player} left the lobby."), "player")
seat_declined = saying(Phrase("{who} declined {player}'s seat."), "who", "player")
seat_offer_lapsed = saying(Phrase("The offer of {player}'s seat ended unanswered."), "player")
seat_returned = saying(
    Phrase("-# {old}'s seat is back in the game, and {new} plays it."), "old", "new"
)


def _sit(label: str) -> Button:
    return lobby_controls.Sit().button(label, Look.GO)


def _no_thanks() -> Button:
    return lobby_controls.GiveUpSeat().button(tr("No thanks"))


def _start() -> Button:
    return lobby_controls.StartLobby().button(tr("Start"), Look.GO)


def need_not_wait(to: Telling) -> Said:
    offer = tr("You need not wait: computers can take the empty seats, if everybody here agrees.")
    return Said(offer, [start_now()])


def joined(to: Telling, name: str, can_start_now: bool) -> Said:
    words = tr("**{player}** has joined your table.", player=plain(name))
    return Said(words, [start_now()] if can_start_now else [])


def start_now_asked(to: Telling, by: str) -> Said:
    return Said(would_start([by]), [start_now(), keep_waiting()])


def players_wanted(to: Telling, takes: int, between_visits: int) -> Said:
    call = tr("{who}, {table} is looking for players.", who=to.who, table=to.scene.whereabouts)
    pace = small(pace_line(Pace(takes, between_visits))) if takes else ""
    return Said("", [_sit(tr("Join"))], lines(call, pace))


def seat_held(to: Telling, entry: int, expires: float, by: str) -> Said:
    facts = {"who": to.who, "game": to.scene.presenter.title, "when": timestamp(expires)}
    facts["player"] = plain(by)
    call = tr("{who}, {player} invites you to play {game}. The invitation ends {when}.", **facts)
    answers = [_sit(tr("Take the seat")), _no_thanks()]
    return Said(tr("{player} invited you to play.", **facts), answers, call)


def still_playing(to: Telling, entry: int, expires: float) -> Said:
    call = tr(
        "{who}, do you still want to play {game}? With no answer, your seat is freed {when}.",
        who=to.who,
        game=to.scene.presenter.title,
        when=timestamp(expires),
    )
    answers = [_sit(tr("I will play")), _no_thanks()]
    return Said(tr("You were asked whether you still want to play."), answers, call)


def seat_freed(to: Telling, name: str, declined: bool) -> Said:
    if declined:
        return Said(tr("{player} will not play, so that seat is free.", player=plain(name)))
    return Said(tr("{player} did not answer in time, so that seat is free.", player=plain(name)))


def rematch_open(to: Telling, by: str) -> Said:
    words = tr("**{player}** has opened a rematch. Will you play?", player=plain(by))
    return Said(words, [_sit(tr("Join the rematch"))])


def invitation_withdrawn(to: Telling) -> Said:
    game = to.scene.presenter.title
    return Said(tr("The seat that you were offered in {game} is no longer open.", game=game))


def lobby_ready(to: Telling) -> Said:
    return Said(tr("Everybody is here, and the game waits for you to press **Start**."), [_start()])


def lobby_closing(to: Telling, at: float) -> Said:
    call = tr("{who}, this lobby closes {when} unless it starts.", who=to.who, when=timestamp(at))
    return Said("", [_start(), controls.Keep().button(tr("Keep it open"))], call)


def lobby_lapsed(to: Telling, after: float) -> Said:
    time = duration(after)
    return Said(
        tr("The lobby closed after {time} without a start. `/new` opens another.", time=time)
    )


def lobby_closed(to: Telling, by: str, reason: str) -> Said:
    return Said(sentences(tr("**{who}** closed the lobby.", who=plain(by)), reason_given(reason)))


def seat_offered(to: Telling, entry: int, holder: str, expires: float) -> Said:
    facts = {"who": to.who, "player": plain(holder), "when": timestamp(expires)}
    call = tr("{who}, will you take over {player}'s seat? The offer ends {when}.", **facts)
    return Said(tr("You were offered {player}'s seat.", **facts), buttons.seat_offer(), call)

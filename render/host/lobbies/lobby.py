"""The lobby as the channel sees it, and the words of opening and filling a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from render.escaping import plain
from render.fitting import length
from render.host import buttons, controls
from render.host.layout import MESSAGE_LENGTH, small
from render.host.lobbies.lobby_controls import LobbySettings
from render.host.tables.dice import fair_dice, posted
from render.host.tables.scene import Scene
from render.language import Phrase, choice, retold, tr, trn
from render.screen import Look, Note, Row, Screen
from render.wording import duration, lines, paragraphs

SEATS = Phrase("Start by itself with this many players")
COMPUTERS = Phrase("Seats for computer players")
LEVEL = Phrase("How well the computers play")
TURN_TIME = Phrase("Time for each turn or shift, such as 5m, 36h or off (24h by default)")
PACE = Phrase("A preset in place of turn_time")
SUGGESTIONS = Phrase("Highlight a sound move, and offer Hint (on by default for one person)")
THREAD = Phrase("Open it in a new thread")
PACK = Phrase("The map and cards")
PLAY = Phrase("Moderators: False opens it without taking a seat")

THREAD_NAME = Phrase("{game} with {name}")
OPEN_IN = Phrase("{game} is open in {channel}.")
REMATCH_OPEN = Phrase("The rematch is open in {channel}, with the same settings.")
KEPT_OPEN = Phrase("The lobby stays open for another {time}.")
REPOSTED = Phrase("The lobby is at the foot of {channel}.")

TAKEN = Phrase(
    "There is already a game in this channel. Use `/board` to see it, or `/new` with `thread`."
)
BAD_OPTIONS = Phrase("Those options do not work: {why}.")
BAD_SEATS = Phrase("`seats` must be from {least} to {most} for this game and pack.")
TOO_MANY_COMPUTERS = Phrase("There is room for {most} computers at the most.")
PACE_AND_TURN_TIME = Phrase("`pace` is a preset for `turn_time`. Give one of them.")
OTHER_CHANNELS = Phrase("This server plays its games in {channels}.")
NOT_BY_DM = Phrase("Tables open in a server's channel. `/help` has a solo game for DMs.")
SERVER_FULL = Phrase("This server has {most} open tables, the limit. One must end first.")
PERSON_FULL = Phrase(
    "{name} is at {most} tables, which is the limit. `/games` lists them, and `/leave` frees one."
)
THREAD_IN_THREAD = Phrase("A thread cannot hold another. Leave out `thread`, or use its channel.")
NO_THREAD = Phrase("I could not open a thread. {why}")
MUST_PLAY = Phrase("Only a moderator can open a table without playing. Leave out `play`.")
NOT_OFFERED = Phrase("That game is not offered any more. `/help` lists those that are.")
PACK_SPOILT = Phrase("That pack needs uploading again: {why}")
CLOSED = Phrase("That lobby has closed. `/board` shows this channel's game.")
FULL = Phrase("Every seat is taken. `/new` with `thread` opens another table.")
OPENER_ONLY = Phrase("Only whoever opened this table, {name}, or a moderator can do that.")
MODERATOR_ONLY = Phrase("Only whoever opened this table or a moderator can do that.")
SEATED = Phrase("You already have a seat. The lobby says when the game starts.")
NOT_SEATED = Phrase("You have no seat to leave. Press **Join** to take one.")
TOO_FEW = Phrase("It takes {least} players. Wait for a friend, or **Add computer**.")
HELD = Phrase("The other seats are held for people who have been invited.")
BARRED = Phrase("You were removed from this lobby, so you need an invitation to come back.")
HAS_A_SEAT = Phrase("{name} already has a seat or an invitation.")
NOT_ASKED = Phrase("That question is not waiting for your answer.")
HANDS_BY_DM = Phrase("If you join, your hand comes by DM. `/prefs` turns that off.")
GIVEN_UP = Phrase("The seat is free for somebody else.")
STARTED = Phrase("The game has started.")
STARTS_WHEN_CONFIRMED = Phrase("It starts when those who joined days ago say that they still play.")


@dataclass(frozen=True)
class Lobby:
    options: Any
    levels: Sequence[str | None]
    """By seat: a computer's level, or None for a person."""
    unconfirmed: Sequence[int]
    """The seats whose holders have been asked whether they still play."""
    invited: Sequence[str]
    least: int
    room: int
    starts_when_full: bool
    turn_time: int
    suggestions: bool | None
    """None while they are on only because nobody else has joined."""
    estimate: float
    minister: str | None
    commitment: str
    waiting: bool


def heading(scene: Scene) -> str:
    if scene.name:
        return tr("{name} ({game})", name=plain(scene.name), game=scene.presenter.title)
    return scene.presenter.title


def turn_time_line(turn_time: int) -> str:
    if turn_time:
        return tr("**Turn time:** {time}", time=duration(turn_time))
    return tr("**Turn time:** off")


def _suggestions(on: bool | None) -> str:
    if on is None:
        return tr("**Suggestions:** on, until a second person joins")
    return tr("**Suggestions:** on") if on else tr("**Suggestions:** off")


def settings(scene: Scene, lobby: Lobby) -> str:
    return lines(
        *scene.presenter.settings(scene.pack, lobby.options),
        _suggestions(lobby.suggestions),
        turn_time_line(lobby.turn_time),
        _should_take(lobby.estimate),
    )


def _player(name: str, level: str | None, unconfirmed: bool) -> str:
    if level:
        return tr("{name}, {level}", name=name, level=choice(level))
    return tr("{name}, yet to confirm", name=name) if unconfirmed else name


def players(scene: Scene, lobby: Lobby) -> str:
    seated = [
        _player(scene.names[n], level, n in lobby.unconfirmed)
        for n, level in enumerate(lobby.levels)
    ]
    invited = [tr("{name}, invited", name=plain(name)) for name in lobby.invited]
    if not lobby.waiting:
        how = STARTED()
    elif lobby.unconfirmed and len(seated) == lobby.room:
        how = STARTS_WHEN_CONFIRMED()
    elif lobby.starts_when_full:
        how = tr("It starts by itself when full.")
    else:
        how = tr("Its opener can start with {least} or more.", least=lobby.least)
    count = tr("**Players: {seated} of {room}**", seated=len(seated), room=lobby.room)
    return lines(count, " · ".join([*seated, *invited]), small(how))


def lobby_screen(scene: Scene, lobby: Lobby) -> Screen:
    top = f"## {heading(scene)}\n{retold(scene.presenter.blurb)}"
    if lobby.minister:
        minister = tr("**Minister:** {name}, who referees", name=plain(lobby.minister))
    else:
        minister = tr("**Minister:** any moderator can referee")
    terms = lines(settings(scene, lobby), minister)
    dice = tr("Dice commitment: {hash}", hash=posted(lobby.commitment))
    foot = lines(players(scene, lobby), small(HANDS_BY_DM()) if lobby.waiting else "", small(dice))
    rows = _controls() if lobby.waiting else []
    if length(text := paragraphs(top, terms, foot)) <= MESSAGE_LENGTH:
        return Screen(text, rows=rows)
    return Screen(paragraphs(top, foot), [Note(tr("Settings"), terms)], rows)


def closed(scene: Scene) -> Screen:
    return Screen(tr("The {game} table has closed.", game=scene.presenter.title))


def for_one(screen: Screen) -> Screen:
    """Show the lobby privately. Its controls stay in the channel, where all see what they do."""
    repost = controls.Repost().button(tr("Post it in the channel"), Look.GO)
    return Screen(screen.text, screen.notes, [[repost]] if screen.rows else [])


def _should_take(seconds: float) -> str:
    if (days := seconds / 86400) >= 1.5:
        return trn("**Should take:** about {n} day", "**Should take:** about {n} days", round(days))
    if (hours := seconds / 3600) >= 1.5:
        return trn(
            "**Should take:** about {n} hour", "**Should take:** about {n} hours", round(hours)
        )
    minutes = max(1, round(seconds / 60))
    return trn("**Should take:** about {n} minute", "**Should take:** about {n} minutes", minutes)


def _controls() -> list[Row]:
    return [
        [
            controls.Join().button(tr("Join"), Look.GO),
            controls.Part().button(tr("Leave")),
            controls.Start().button(tr("Start"), Look.GO),
            buttons.rules(),
        ],
        [
            controls.Computer("steady").button(tr("Add computer")),
            LobbySettings().button(tr("Settings")),
            fair_dice(),
        ],
    ]

"""The lobby as the channel sees it, and the words of opening and filling a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.game import LEVELS
from render.host import buttons, controls
from render.host.scene import Scene
from render.language import Phrase, tr, trn
from render.screen import Look, Note, Row, Screen, menu
from render.text import duration, lines, plain

SEATS = Phrase("Start by itself with this many players")
COMPUTERS = Phrase("Seats for computer players")
LEVEL = Phrase("How well the computers play")
TURN_TIME = Phrase("Time for each turn or shift, such as 5m, 36h or off (24h by default)")
PACE = Phrase("A preset in place of turn_time")
THREAD = Phrase("Open it in a new thread")
PACK = Phrase("The map and cards")
PLAY = Phrase("Moderators: False opens it without taking a seat")

THREAD_NAME = Phrase("{game} with {name}")
OPEN_IN = Phrase("{game} is open in {channel}.")
REMATCH_OPEN = Phrase("The rematch is open in {channel}, with the same settings.")
REMATCH_JOINED = Phrase("You have a seat in the rematch, in {channel}.")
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
SEATED = Phrase("You already have a seat. You will be pinged when the game starts.")
NOT_SEATED = Phrase("You have no seat to leave. Press **Join** to take one.")
TOO_FEW = Phrase("It takes {least} players. Wait for a friend, or **Add computer**.")

_LEVEL_DETAILS = (
    Phrase("Anything legal"),
    Phrase("Sound habits, no long plans"),
    Phrase("Counts the odds"),
)


@dataclass(frozen=True)
class Lobby:
    options: Any
    levels: Sequence[str | None]
    """By seat: a computer's level, or None for a person."""
    least: int
    room: int
    starts_when_full: bool
    turn_time: int
    estimate: float
    overlap: bool | None
    """None in a game that has no such option."""
    minister: str | None
    commitment: str
    waiting: bool


def lobby_screen(scene: Scene, lobby: Lobby) -> Screen:
    presenter = scene.presenter
    players = [
        f"- {scene.names[n]}, {level}" if level else f"- {scene.names[n]}"
        for n, level in enumerate(lobby.levels)
    ]
    if not lobby.waiting:
        how = tr("The game has started.")
    elif lobby.starts_when_full:
        how = tr("It starts by itself when full.")
    else:
        how = tr("Whoever opened it can start with {least} or more.", least=lobby.least)
    dms = tr("-# If you join, your hand comes by DM. `/prefs hands_by_dm: False` turns that off.")
    minister = plain(lobby.minister) if lobby.minister else tr("any moderator")
    settings = lines(
        *presenter.settings(scene.pack, lobby.options),
        tr(
            "**Turn time:** {time}",
            time=duration(lobby.turn_time) if lobby.turn_time else tr("off"),
        ),
        _should_take(lobby.estimate),
        tr("**Minister:** {name}", name=minister),
        tr("**Dice commitment:** `{hash}`", hash=lobby.commitment),
    )
    seated = tr("Players: {seated} of {room}", seated=len(players), room=lobby.room)
    return Screen(
        f"## {presenter.title}\n{presenter.blurb}",
        [
            Note(tr("Settings"), settings),
            Note(seated, lines(*players, f"\n{how}", dms if lobby.waiting else "")),
        ],
        _controls(lobby) if lobby.waiting else [],
    )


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


def _controls(lobby: Lobby) -> list[Row]:
    seating = [
        controls.Join().button(tr("Join"), Look.GO),
        controls.Part().button(tr("Leave")),
        controls.Start().button(tr("Start"), Look.GO),
    ]
    others = [controls.Computer("steady").button(tr("Add computer")), buttons.rules()]
    if lobby.overlap is not None:
        label = tr("Switch overlap off") if lobby.overlap else tr("Switch overlap on")
        others.append(controls.Overlap(int(not lobby.overlap)).button(label))
    computers = [
        controls.Computer(level).option(tr("Add computer: {level}", level=level), detail())
        for level, detail in zip(LEVELS, _LEVEL_DETAILS, strict=True)
    ]
    if any(lobby.levels):
        computers.append(controls.Computer().option(tr("Remove a computer")))
    paces = [
        controls.Pace("live").option(tr("Live"), tr("2 minutes a turn, for one sitting")),
        controls.Pace("week").option(
            tr("About a week"), tr("The turn time is fitted to the players")
        ),
        controls.Pace("long").option(tr("Long"), tr("3 days a turn")),
    ]
    return [seating, others, *menu(tr("Computer levels…"), computers), *menu(tr("Pace…"), paces)]

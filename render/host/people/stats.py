"""`/stats`, seasons and the results channel."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from render.escaping import plain
from render.host.controls import Control
from render.host.layout import channel_link
from render.host.tables.scene import Scene
from render.language import Phrase, tr, trn
from render.screen import Look, Note, Screen
from render.wording import lines, ordinal, timestamp

DESCRIPTION = Phrase("Results, ratings and this server's leaders")
PLAYER = Phrase("You, if left out")
ONLY_IN_A_SERVER = Phrase("Results are kept for each server. Use `/stats` in one.")
SEASON = Phrase("An earlier season's number, for its final table")
NO_SUCH_SEASON = Phrase("This server is in season {latest}, so there is no later one.")

SET_RESULTS = Phrase("Set the channel where every game's result is reported")
RESULTS_CHANNEL = Phrase("None, if left out")
NEW_SEASON = Phrase("Begin a new season, and keep the old one's final table")
SEASON_NAME = Phrase("What to call the new season")
LONG_NAME = Phrase("A season's `name` can have {most} characters at most.")
BEGUN_ALREADY = Phrase("A new season has begun since you asked. `/stats` shows it.")
TOO_MANY_SEASONS = Phrase("A server can have {most} seasons, and this is the last.")


class NewSeason(Control, frozen=True, tag="new-season"):
    after: int
    name: str = ""


class Game(NamedTuple):
    title: str
    place: int | None
    won: bool
    ended_at: float
    channel: int


class Tally(NamedTuple):
    name: str | None
    rating: int | None
    wins: int
    games: int


def _figures(standing: Tally) -> dict[str, object]:
    return {
        "name": plain(standing.name or "") or tr("A former player"),
        "rating": standing.rating,
        "wins": trn("{n} win", "{n} wins", standing.wins),
        "games": trn("{n} game", "{n} games", standing.games),
    }


def _own(standing: Tally) -> str:
    if not standing.games:
        return tr("{name}: no finished game yet", **_figures(standing))
    if standing.rating is None:
        return tr("{name}: unrated · {wins} in {games}", **_figures(standing))
    return tr("{name}: **{rating}** · {wins} in {games}", **_figures(standing))


def game_note(title: str, own: Tally, leaders: Sequence[Tally]) -> Note:
    board = [
        tr("{place}. {name} **{rating}** · {wins} in {games}", place=place, **_figures(leader))
        for place, leader in enumerate(leaders, 1)
    ]
    return Note(title, lines(_own(own), tr("**Leaders**") if board else "", *board))


def rivalry(name: str, ahead: int, behind: int, level: int) -> str:
    return tr(
        "**You against {name}:** {ahead} ahead, {behind} behind, {level} level",
        name=plain(name),
        ahead=ahead,
        behind=behind,
        level=level,
    )


def _game(game: Game) -> str:
    facts = {
        "game": game.title,
        "when": timestamp(game.ended_at),
        "channel": channel_link(game.channel),
    }
    if game.won:
        return tr("**Won** {game} {when} in {channel}", **facts)
    if game.place is None:
        return tr("**Left** {game} {when} in {channel}", **facts)
    return tr("**{place}** at {game} {when} in {channel}", place=ordinal(game.place), **facts)


def history_note(recent: Sequence[Game], against: str, missed: int, timed_games: int) -> Note:
    deadlines = trn(
        "**Deadlines missed:** {missed} in the last timed game",
        "**Deadlines missed:** {missed} in the last {n} timed games",
        timed_games,
        missed=missed,
    )
    return Note(
        tr("Recent games"), lines(*map(_game, recent), against, deadlines * bool(timed_games))
    )


def _season(number: int, name: str) -> str:
    if name:
        return tr("Season {number}: {name}", number=number, name=plain(name))
    return tr("Season {number}", number=number)


def season_heading(number: int, name: str, began_at: float | None, ended_at: float | None) -> str:
    season = _season(number, name)
    if ended_at is not None:
        when = timestamp(ended_at, "D")
        return tr(
            "**{season}** ended on {when}. This is its final table.", season=season, when=when
        )
    if began_at is None:
        return f"**{season}**"
    return tr("**{season}**, since {when}", season=season, when=timestamp(began_at, "D"))


def sure_to_begin(number: int, name: str, next_name: str) -> Screen:
    text = tr(
        "End **{old}** and begin **{new}**? Ratings and wins start afresh, and games under way "
        "count for the new season. This cannot be undone.",
        old=_season(number, name),
        new=_season(number + 1, next_name),
    )
    sure = NewSeason(number, next_name).button(tr("Begin the season"), Look.DANGER)
    return Screen(text, rows=[[sure]])


def begun(number: int, name: str) -> Screen:
    text = tr(
        "**{season}** has begun. `/stats season: {last}` shows the last one's final table.",
        season=_season(number, name),
        last=number - 1,
    )
    return Screen(text)


def results_channel_line(channel: int | None) -> str:
    if channel is None:
        return tr("**Results channel:** none")
    return tr("**Results channel:** {channel}", channel=channel_link(channel))


def report(scene: Scene, winners: Sequence[int], places: Sequence[int], overruled: bool) -> Screen:
    facts = {"who": scene.names.of(winners), "table": scene.whereabouts}
    if overruled:
        head = tr("🏆 By a verdict, **{who}** won {table}.", **facts)
    elif len(winners) > 1:
        head = tr("🏆 **{who}** shared the win at {table}.", **facts)
    else:
        head = tr("🏆 **{who}** won {table}.", **facts)
    others = sorted((n for n in range(len(places)) if n not in winners), key=places.__getitem__)
    behind = tr("-# Ahead of {others}.", others=scene.names.of(others)) if others else ""
    return Screen(lines(head, behind))


def screen(heading: str, games: Iterable[Note]) -> Screen:
    footnote = tr(
        "-# Ratings compare people only. Games of fewer than five rounds are not rated, "
        "nor are those in which the Ministry gave or took."
    )
    return Screen(lines(heading, footnote), list(games))

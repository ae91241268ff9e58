"""A league's notice, its rounds, its standings and its other posts."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from babel.numbers import format_decimal

from render.host import league as controls
from render.host.layout import channel_link, small
from render.host.league import Topic
from render.host.ledger import cell
from render.host.story import FORMER_PLAYER
from render.language import Phrase, locale, tr, trn
from render.screen import Attachment, Look, Note, Row, Screen
from render.text import duration, length, lines, listed, ordinal, plain, timestamp

PLACES_SHOWN = 16
NAMES_SHOWN = 24
CHAMPIONS_NAMED = 8
NOTE_ROOM = 3500

_NEWS = {
    Topic.PAUSED: Phrase(
        "**{league}** is paused. Its tables and clocks wait for `/league resume`."
    ),
    Topic.RESUMED: Phrase("**{league}** goes on."),
    Topic.CANCELLED: Phrase("**{league}** is cancelled. Its unfinished games have no result."),
    Topic.LAPSED: Phrase("Nobody started **{league}**, so it has closed."),
    Topic.NO_THREADS: Phrase(
        "I could not open a thread for every table of **{league}**, and will keep trying. "
        "I need **Create Public Threads** and **Send Messages in Threads** here."
    ),
    Topic.RESTORED: Phrase(
        "**The bot was restored from a backup.** Anything done in **{league}** since that backup "
        "is lost. `/league standings` shows how it now stands."
    ),
}


@dataclass(frozen=True)
class Heading:
    """What every screen of a league knows of it."""

    label: str
    name: str
    game: str
    rounds: int
    takes_entries: bool


class Ranked(NamedTuple):
    place: int
    name: str
    points: float
    wins: int
    opposition: float
    by_round: Mapping[int, float]
    out: bool


class Seated(NamedTuple):
    thread: int | None
    names: Sequence[str]


def _name(name: str) -> str:
    return plain(name) or FORMER_PLAYER()


def _some_of(names: Sequence[str], most: int) -> str:
    more = [trn("{n} more", "{n} more", len(names) - most)] if len(names) > most else []
    return listed([*map(_name, names[:most]), *more])


def _figure(value: float) -> str:
    return format_decimal(round(value, 2), locale=locale())


def _buttons(league: Heading, private: bool = False) -> list[Row]:
    join = [controls.LeagueJoin(league.label).button(tr("Join"))] if league.takes_entries else []
    standings = [] if private else [controls.LeagueStandings(league.label).button(tr("Standings"))]
    return [[*standings, *join, controls.LeagueRules().button(tr("How it works"))]]


def notice(
    league: Heading,
    settings: Sequence[str],
    turn_time: int,
    round_time: int,
    entrants: Sequence[str],
    started: bool,
) -> Screen:
    about = trn(
        "A league of {game}, in {n} round.",
        "A league of {game}, in {n} rounds.",
        league.rounds,
        game=league.game,
    )
    terms = lines(
        *settings,
        tr("**Turn time:** {time}", time=duration(turn_time) if turn_time else tr("off")),
        tr("**Time for a round:** {time}", time=duration(round_time)),
    )
    how = (
        tr("-# It has started. Anybody who joins now is seated in the next round.")
        if started
        else tr("-# A moderator presses Start. Until then, `/league settings` changes the tables.")
    )
    who = Note(
        tr("Players: {count}", count=len(entrants)), lines(_some_of(entrants, NAMES_SHOWN), how)
    )
    row = [
        controls.LeagueJoin(league.label).button(tr("Join"), Look.GO),
        controls.LeagueLeave(league.label).button(tr("Leave")),
        controls.LeagueStandings(league.label).button(tr("Standings"))
        if started
        else controls.LeagueStart(league.label).button(tr("Start"), Look.GO),
    ]
    return Screen(
        f"## {plain(league.name)}\n{about}",
        [Note(tr("Each game"), terms), who],
        [row, [controls.LeagueRules().button(tr("How it works"))]],
    )


def round_opened(league: Heading, number: int, ends: float, tables: Sequence[Seated]) -> Screen:
    head = tr(
        "**{league}: round {round} of {rounds}** has begun, and ends by {when}.",
        league=plain(league.name),
        round=number,
        rounds=league.rounds,
        when=timestamp(ends, "f"),
    )
    links = [channel_link(t.thread) if t.thread else tr("No thread yet") for t in tables]
    listing = lines(
        *(
            f"{link}\n{listed([*map(_name, t.names)])}"
            for link, t in zip(links, tables, strict=True)
        )
    )
    if length(listing) > NOTE_ROOM:
        listing = tr("Each player is called to their own thread. **Standings** links to yours.")
    title = trn("{n} table", "{n} tables", len(tables))
    return Screen(head, [Note(title, listing)], _buttons(league))


def _line(row: Ranked) -> str:
    facts = {"place": ordinal(row.place), "name": _name(row.name), "points": _figure(row.points)}
    if row.out:
        return tr("{place} {name} **{points}** (out)", **facts)
    return tr("{place} {name} **{points}**", **facts)


def _table(ranked: Sequence[Ranked], own: Ranked | None = None) -> Note:
    shown, hidden = ranked[:PLACES_SHOWN], ranked[PLACES_SHOWN:]
    more = trn("-# And {n} more.", "-# And {n} more.", len(hidden)) if hidden else ""
    return Note(
        tr("Standings"),
        lines(
            *map(_line, shown),
            more,
            _line(own) if own and own not in shown else "",
            tr(
                "-# Level points go by wins, then opponents' points, then games against each other."
            ),
        ),
    )


def _champion(league: Heading, ranked: Sequence[Ranked]) -> str:
    first = [row.name for row in ranked if row.place == 1]
    facts = {"league": plain(league.name), "who": _some_of(first, CHAMPIONS_NAMED)}
    if len(first) > 1:
        return tr("🏆 **{who}** share the title of Champion of **{league}**!", **facts)
    return tr("🏆 **{who}** is the Champion of **{league}**!", **facts)


def standings_post(
    league: Heading, rounds: int, ranked: Sequence[Ranked], final: bool, corrected: bool
) -> Screen:
    after = tr(
        "**{league}** after round {round} of {rounds}",
        league=plain(league.name),
        round=rounds,
        rounds=league.rounds,
    )
    head = lines(
        tr("A verdict has corrected the standings.") if corrected else "",
        _champion(league, ranked) if final else after,
    )
    return Screen(head, [_table(ranked)], _buttons(league))


def news(league: Heading, topic: Topic) -> Screen:
    return Screen(_NEWS[topic](league=plain(league.name)))


def progress(
    league: Heading, number: int, unfinished: int, until: float | None, paused: bool
) -> str:
    """Say what a running league is waiting for. `until` is None between two rounds."""
    name = plain(league.name)
    head = tr(
        "**{league}: round {round} of {rounds}**", league=name, round=number, rounds=league.rounds
    )
    if paused:
        return lines(head, tr("-# It is paused."))
    if until is None:
        return lines(head, tr("-# Its tables are being seated."))
    when = timestamp(until, "f")
    if not unfinished:
        return lines(head, tr("-# A tie or a dispute awaits a verdict, until {when}.", when=when))
    playing = trn(
        "{n} table is still playing, until {when}.",
        "{n} tables are still playing, until {when}.",
        unfinished,
        when=when,
    )
    return lines(head, small(playing))


def standings_for_one(
    league: Heading,
    head: str | None,
    ranked: Sequence[Ranked],
    own: Ranked | None,
    thread: int | None,
) -> Screen:
    """With no `head`, the league is over."""
    yours = tr("Your table: {channel}", channel=channel_link(thread)) if thread else ""
    return Screen(
        lines(head or _champion(league, ranked), yours),
        [_table(ranked, own)],
        _buttons(league, private=True),
        Attachment("standings.csv", _spreadsheet(league, ranked)),
    )


def _spreadsheet(league: Heading, ranked: Sequence[Ranked]) -> bytes:
    sheet, rounds = io.StringIO(), range(1, league.rounds + 1)
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    names = ["place", "name", "points", "wins", "opposition", "out"]
    writer.writerow([*names, *(f"round {n}" for n in rounds)])
    for row in ranked:
        figures = [row.points, row.wins, round(row.opposition, 3), "yes" if row.out else "no"]
        scores = [row.by_round.get(n, "") for n in rounds]
        writer.writerow([row.place, cell(row.name or FORMER_PLAYER()), *figures, *scores])
    return sheet.getvalue().encode("utf-8-sig")


def sure_to_leave(league: Heading) -> Screen:
    text = tr(
        "Leave **{league}**? You keep your points, but a game that you are playing scores 0, "
        "and a computer takes your seat.",
        league=plain(league.name),
    )
    sure = controls.LeagueLeave(league.label, 1).button(tr("Leave the league"), Look.DANGER)
    return Screen(text, rows=[[sure]])


def sure_to_cancel(league: Heading) -> Screen:
    text = tr(
        "Cancel **{league}**? Its unfinished games end with no result. This cannot be undone.",
        league=plain(league.name),
    )
    sure = controls.LeagueCancel(league.label).button(tr("Cancel the league"), Look.DANGER)
    return Screen(text, rows=[[sure]])


def rules() -> Screen:
    points = tr(
        "First place scores 12 and last place 0, with even steps between: 12, 8, 4, 0 at a table "
        "of four. Those who tie share their places' points.\n"
        "Level points go by outright wins, then by what your opponents scored a game, then by "
        "games against each other. After that the place is shared."
    )
    rounds = tr(
        "Everybody plays in every round: against new opponents first, then those near in the "
        "standings. The next round opens when all games are over. A tie for first or an unanswered "
        "dispute waits up to a day for a verdict. At the time limit, the host finishes each game's "
        "shift or round and ends it."
    )
    absence = tr(
        "If you leave the league, your table or the server, that game scores 0 and you are out. "
        "If you end a game on autopilot, your place counts and you are out. **Join** enters you, "
        "or brings you back, for the next round. Rounds that you miss score 0."
    )
    return Screen(
        notes=[Note(tr("Points"), points), Note(tr("Rounds"), rounds), Note(tr("Absence"), absence)]
    )

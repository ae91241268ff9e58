"""A league's notice, its rounds, its standings and its other posts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from render.escaping import name_key, plain
from render.fitting import length
from render.host.buttons import link_to
from render.host.layout import channel_link, small
from render.host.leagues import commands as controls
from render.host.lobbies.finding import go_to
from render.host.lobbies.lobby import HANDS_BY_DM
from render.host.spreadsheet import spreadsheet
from render.host.tables.story import FORMER_PLAYER
from render.language import Phrase, tr, trn
from render.screen import Attachment, Look, Note, Row, Screen, button_rows
from render.wording import duration, figure, lines, listed, ordinal, timestamp

PLACES_SHOWN = 16
NAMES_SHOWN = 24
CHAMPIONS_NAMED = 8
NOTE_ROOM = 3500
TABLES_LINKED = 4

_NEWS = {
    "paused": Phrase(
        "**{league}** is paused, with its tables and clocks, until {when} or `/league resume`."
    ),
    "resumed": Phrase("**{league}** goes on."),
    "cancelled": Phrase("**{league}** is cancelled. Its unfinished games have no result."),
    "lapsed": Phrase("Nobody started **{league}**, so it has closed."),
    "no_threads": Phrase(
        "I could not open a thread for every table of **{league}**, and will keep trying. "
        "I need **Create Public Threads** and **Send Messages in Threads** here, or in a forum "
        "**Create Posts**, **Send Messages in Posts** and any tag that it requires."
    ),
    "table_stuck": Phrase(
        "A table of **{league}** has stopped or lost its thread. A moderator can mend or end it "
        "with `/minister`. Otherwise it holds up the round until its time runs out."
    ),
    "seating_stuck": Phrase(
        "I have not been able to seat the next round of **{league}**, and will try every day. "
        "Tell whoever runs the bot, or end it with `/league cancel`."
    ),
    "out_of_seat": Phrase(
        "You no longer hold your seat, so that game scores 0 and you are out of **{league}**."
    ),
    "out_of_room": Phrase(
        "You are at too many tables to be seated, so that game scores 0 and you are out of "
        "**{league}**. Finish or leave another game first."
    ),
    "out_on_autopilot": Phrase(
        "Your game ended with you on autopilot, so you are out of **{league}**. Your place counts."
    ),
    "restored": Phrase(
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
    started: bool
    ended: bool
    has_a_champion: bool
    guild: int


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


def told_apart(names: Mapping[int, str]) -> dict[int, str]:
    """Number those who share a name, in the order in which they entered."""
    known = {entrant: name or FORMER_PLAYER() for entrant, name in names.items()}
    taken, last = set(map(name_key, known.values())), Counter[str]()
    for entrant, name in known.items():
        key = name_key(name)
        last[key] += 1
        if last[key] > 1:
            while name_key(f"{name} ({last[key]})") in taken:
                last[key] += 1
            known[entrant] = f"{name} ({last[key]})"
    return known


def _some_of(names: Sequence[str], most: int) -> str:
    more = [trn("{n} more", "{n} more", len(names) - most)] if len(names) > most else []
    return listed([*map(plain, names[:most]), *more])


def league_points(points: float) -> str:
    return figure(points, 2)


def _buttons(league: Heading, private: bool = False) -> list[Row]:
    join = [controls.LeagueJoin(league.label).button(tr("Join"))] if league.takes_entries else []
    standings = [] if private else [controls.LeagueStandings(league.label).button(tr("Standings"))]
    return [[*standings, *join, controls.LeagueRules().button(tr("How it works"))]]


def sign_up(
    league: Heading,
    settings: Sequence[str],
    turn_time: int,
    round_time: int,
    entrants: Sequence[str],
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
    join = controls.LeagueJoin(league.label).button(tr("Join"), Look.GO)
    leave = controls.LeagueLeave(league.label).button(tr("Leave"))
    standings = controls.LeagueStandings(league.label).button(tr("Standings"))
    if league.ended:
        how, row = tr("-# It has ended."), [standings]
    elif not league.takes_entries:
        how, row = tr("-# The last round has been seated."), [leave, standings]
    elif league.started:
        how = tr("-# It has started. Anybody who joins now is seated in the next round.")
        row = [join, leave, standings]
    else:
        how = tr("-# A moderator presses Start. Until then, `/league settings` changes the tables.")
        row = [join, leave, controls.LeagueStart(league.label).button(tr("Start"), Look.GO)]
    dms = small(HANDS_BY_DM()) if league.takes_entries else ""
    who = Note(
        tr("Players: {count}", count=len(entrants)),
        lines(_some_of(entrants, NAMES_SHOWN), how, dms),
    )
    return Screen(
        f"## {plain(league.name)}\n{about}",
        [Note(tr("Each game"), terms), who],
        [row, [controls.LeagueRules().button(tr("How it works"))]],
    )


def round_opened(league: Heading, number: int, time: int, tables: Sequence[Seated]) -> Screen:
    head = tr(
        "**{league}: round {round} of {rounds}** has begun. Each table has {time} to finish.",
        league=plain(league.name),
        round=number,
        rounds=league.rounds,
        time=duration(time),
    )
    links = [channel_link(t.thread) if t.thread else tr("No thread yet") for t in tables]
    listing = lines(
        *(
            f"{link}\n{listed([*map(plain, t.names)])}"
            for link, t in zip(links, tables, strict=True)
        )
    )
    if length(listing) > NOTE_ROOM:
        listing = tr("Each player is called to their own thread. **Standings** links to yours.")
    title = trn("{n} table", "{n} tables", len(tables))
    ways = [
        link_to(tr("Table {number}", number=number), league.guild, table.thread)
        for number, table in enumerate(tables, 1)
        if table.thread and len(tables) <= TABLES_LINKED
    ]
    return Screen(head, [Note(title, listing)], [*button_rows(ways), *_buttons(league)])


def _line(row: Ranked, own: Ranked | None) -> str:
    name = tr("{name} (you)", name=plain(row.name)) if row == own else plain(row.name)
    facts = {"place": ordinal(row.place), "name": name, "points": league_points(row.points)}
    if row.out:
        return tr("{place} {name} **{points}** (out)", **facts)
    return tr("{place} {name} **{points}**", **facts)


def _table(ranked: Sequence[Ranked], own: Ranked | None = None) -> Note:
    shown, hidden = ranked[:PLACES_SHOWN], ranked[PLACES_SHOWN:]
    more = trn("-# And {n} more.", "-# And {n} more.", len(hidden)) if hidden else ""
    return Note(
        tr("Standings"),
        lines(
            *(_line(row, own) for row in shown),
            more,
            _line(own, own) if own and own not in shown else "",
            tr(
                "-# Level points go by wins, then opponents' points, then games against each other."
            ),
        ),
    )


def _champion(league: Heading, ranked: Sequence[Ranked]) -> str:
    if not league.has_a_champion:
        if all(row.out for row in ranked):
            return tr(
                "Everybody is out of **{league}**, so nobody wins it.", league=plain(league.name)
            )
        return tr(
            "No game of **{league}** was played to a result, so nobody wins it.",
            league=plain(league.name),
        )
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


def new_standings(league: Heading) -> Screen:
    name = plain(league.name)
    text = (
        tr("**{league}** has ended.", league=name)
        if league.ended
        else tr("**{league}** has new standings.", league=name)
    )
    return Screen(text, rows=_buttons(league))


def news(league: Heading, topic: str, resumes_at: float = 0) -> Screen:
    return Screen(_NEWS[topic](league=plain(league.name), when=timestamp(resumes_at, "f")))


def now_out(league: Heading, why: str | None) -> Screen:
    """With no reason, they chose to leave."""
    text = (
        news(league, why).text
        if why
        else tr("You have left **{league}**.", league=plain(league.name))
    )
    if not league.takes_entries:
        return Screen(lines(text, tr("There is no later round to join.")))
    join = controls.LeagueJoin(league.label).button(tr("Join"))
    return Screen(lines(text, tr("**Join** brings you back for the next round.")), rows=[[join]])


def cancel_asked(league: Heading) -> Screen:
    text = tr(
        "A moderator who plays in **{league}** asks to cancel it. It is cancelled if more than "
        "half of its players agree before this round ends.",
        league=plain(league.name),
    )
    agree = controls.LeagueAgree(league.label).button(tr("Agree to cancel"), Look.DANGER)
    return Screen(text, rows=[[agree]])


def agreements_lacking(count: int) -> str:
    return trn(
        "It is cancelled if {n} more player agrees.",
        "It is cancelled if {n} more players agree.",
        count,
    )


def progress(
    league: Heading, number: int, unfinished: int, until: float | None, resumes_at: float | None
) -> str:
    """Say what a running league is waiting for. `until` is None until a table is open."""
    name = plain(league.name)
    head = tr(
        "**{league}: round {round} of {rounds}**", league=name, round=number, rounds=league.rounds
    )
    if resumes_at:
        return lines(head, tr("-# It is paused until {when}.", when=timestamp(resumes_at, "f")))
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
    way = [go_to(league.guild, thread)] if thread else []
    return Screen(
        lines(head or _champion(league, ranked), yours),
        [_table(ranked, own)],
        [*button_rows(way), *_buttons(league, private=True)],
        Attachment("standings.csv", _spreadsheet(league, ranked)),
    )


def _spreadsheet(league: Heading, ranked: Sequence[Ranked]) -> bytes:
    rounds = range(1, league.rounds + 1)
    names = ["place", "name", "points", "wins", "opposition", "out"]
    rows: list[Sequence[str | float]] = [[*names, *(f"round {n}" for n in rounds)]]
    for row in ranked:
        figures = (row.points, row.wins, round(row.opposition, 3), "yes" if row.out else "no")
        rows.append([row.place, row.name, *figures, *(row.by_round.get(n, "") for n in rounds)])
    return spreadsheet(rows)


def sure_to_leave(league: Heading) -> Screen:
    text = tr(
        "Leave **{league}**? You keep your points, but a game that you are playing scores 0, "
        "and a computer takes your seat.",
        league=plain(league.name),
    )
    sure = controls.LeagueLeave(league.label, 1).button(tr("Leave the league"), Look.DANGER)
    return Screen(text, rows=[[sure]])


def sure_to_cancel(league: Heading, must_ask: bool) -> Screen:
    text = tr(
        "Cancel **{league}**? Its unfinished games end with no result. This cannot be undone.",
        league=plain(league.name),
    )
    stake = tr("You have entered it, so more than half of its players must agree.")
    label = tr("Ask the players") if must_ask else tr("Cancel the league")
    sure = controls.LeagueCancel(league.label).button(label, Look.DANGER)
    return Screen(lines(text, stake if must_ask else ""), rows=[[sure]])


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
        "dispute waits up to a day for a verdict. At the time limit, or soon after its last player "
        "has gone, the host finishes a game's shift or round and ends it."
    )
    absence = tr(
        "If you leave the league, your table or the server, that game scores 0 and you are out. "
        "If you end a game on autopilot, your place counts and you are out. **Join** enters you, "
        "or brings you back, for the next round. Rounds that you miss score 0."
    )
    return Screen(
        notes=[Note(tr("Points"), points), Note(tr("Rounds"), rounds), Note(tr("Absence"), absence)]
    )

"""The end of a game: the standings, the chart of the race and the proof of the dice."""

from collections.abc import Sequence

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import DAY
from bot.host.notices import announcer
from bot.host.people import mention
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Seat, Status
from bot.store.change import ResultRow
from engine.game import RoundBegan
from engine.match import undone
from render.screen import Look, Note, Screen, button
from render.text import count, lines, ordinal, timestamp

VERDICT_WINDOW = DAY
BARS = "▁▂▃▄▅▆▇█"
CHART_WIDTH = 16


async def finish(s: LoadedTable) -> None:
    table = s.table
    table.status, table.ended_at = Status.OVER, s.now
    table.verdict_expires = s.now + VERDICT_WINDOW if s.match.winners else None
    table.proposals, table.invitations, table.undo = [], [], None
    table.dispute_expires = None
    for seat in table.seats:
        turn_clocks.end(s, seat)
    record_results(s)
    if table.channel is not None:
        screen = await result_screen(
            s, announcer.take_news(s), " ".join(map(mention, table.people))
        )
        announcer.call_everyone(s, screen, table.people)
    table.holds = []


def record_results(s: LoadedTable) -> None:
    table, outcome, winners = s.table, s.match.outcome, s.match.winners
    if table.guild is None or table.terms.guided or outcome is None:
        return
    places = {
        seat.user: 1 if n in winners else 1 + outcome.places[n]
        for n, seat in enumerate(table.seats)
        if seat.user is not None
    }
    # Leaving a game is no way to dodge a loss.
    places = dict.fromkeys(table.quitters, len(table.seats) + 2) | places
    rated = not table.gifted and len(places) > 1
    rows = [ResultRow(table.id, user, place, rated, s.game.name) for user, place in places.items()]
    s.change.set_results(table.id, table.guild, table.ended_at or s.now, rows if winners else [])


def headline(s: LoadedTable) -> str:
    winners = s.match.winners
    if not winners:
        return "**Game over**, with no result."
    verb = "wins" if len(winners) == 1 else "share the win"
    by_verdict = ", by the Minister's verdict" if s.match.verdict else ""
    return f"**Game over.** 🏆 **{s.names.of(winners)}** {verb}{by_verdict}!"


def conduct(seat: Seat) -> str:
    remarks = [count(seat.merits, "commendation")] * bool(seat.merits)
    return ", ".join(remarks + [count(seat.demerits, "reprimand")] * bool(seat.demerits))


def proof(s: LoadedTable) -> Note:
    return Note(
        "Check the dice",
        lines(
            f"-# Seed `{s.table.setup.seed}`",
            f"-# Final hash `{s.match.hash}`",
            "-# `/export` gives a file for `starhost verify`.",
        ),
    )


async def result_screen(s: LoadedTable, story: Sequence[str] = (), mentions: str = "") -> Screen:
    table, names, outcome = s.table, s.names, s.match.outcome
    assert outcome is not None
    scores = s.presenter.scores(s.view(None))
    ranked = sorted(range(len(table.seats)), key=lambda n: outcome.places[n])
    standings = []
    for n in ranked:
        remarks = conduct(table.seats[n])
        standings += [
            f"{ordinal(outcome.places[n])} **{names[n]}** {scores[n]}",
            remarks and f"-# {remarks}",
        ]
    if table.gifted:
        standings.append("-# The Ministry changed this game, so it is not rated.")
    notes = [Note("Standings", lines(*standings))]
    if chart := await _race(s, ranked):
        notes.append(Note("The race", chart))
    verdict = ""
    if table.channel and table.verdict_expires and table.verdict_expires > s.now:
        deed = "break the tie" if len(s.match.winners) > 1 else "overrule this"
        until = timestamp(table.verdict_expires, "f")
        verdict = f"-# The Minister may {deed} with `/minister verdict` until {until}."
    buttons = [button("Rematch", "/rematch", Look.GO)] if table.channel else []
    buttons += [button("Log", "/log"), button("Export", "/export")]
    body = Screen(verdict, [*notes, proof(s)])
    return announcer.compose(lines(headline(s), mentions), story, body, [buttons])


async def _race(s: LoadedTable, ranked: Sequence[int]) -> str:
    log = [logged.entry for logged in await s.history()]
    gone = undone(log)
    events = (event for entry in log if entry.n not in gone for event in entry.events)
    rounds = [event.race for event in events if isinstance(event, RoundBegan)]
    if len(rounds) < 2:
        return ""
    shown = min(len(rounds), CHART_WIDTH)
    samples = [rounds[round(i * (len(rounds) - 1) / (shown - 1))] for i in range(shown)]
    low = min(map(min, samples))
    span = max(map(max, samples)) - low or 1
    rows = [
        f"`{''.join(BARS[round((race[n] - low) / span * 7)] for race in samples)}` {s.names[n]}"
        for n in ranked
    ]
    return lines(*rows, f"-# At the start of rounds 1 to {len(rounds)}")

"""The end of a game: who won and why, and the race."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from engine.game import Event
from render.escaping import Names
from render.host import buttons, controls
from render.host.layout import compose, small
from render.host.leagues.commands import LeagueStandings
from render.host.leagues.screens import league_points
from render.host.tables import review
from render.host.tables.dice import fair_dice, posted
from render.host.tables.scene import Scene
from render.language import tr, trn
from render.screen import Look, Note, Screen
from render.wording import lines, ordinal, paragraphs, timestamp

BARS = "▁▂▃▄▅▆▇█"
CHART_WIDTH = 8
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
POSTED_LINES = 5
"""Of seats and moments together, so that the post fits a phone."""
LONGEST_STORY = 2
"""With more lines on the last turns, the moments are left to Details, and with two, the sums."""
LONGEST_BODY = 1100


@dataclass(frozen=True)
class Result:
    game: str
    guided: bool
    places: Sequence[int]
    winners: Sequence[int]
    by_verdict: bool
    removed: Container[int]
    remarks: Sequence[tuple[int, int]]
    """Commendations and reprimands, by seat."""
    gifted: bool
    race: Sequence[Sequence[int]]
    """Each seat's standing, from the start to the end."""
    events: Sequence[Event]
    """All that was public."""
    verdict_until: float | None
    final_hash: str
    league: str | None
    league_points: Sequence[float | None]
    """By seat, if the game counts for a league."""


def headline(names: Names, winners: Sequence[int], by_verdict: bool) -> str:
    if not winners:
        return tr("**Game over**, with no result.")
    who = names.of(winners)
    if by_verdict:
        return tr("**Game over.** 🏆 **{who}** wins, by the Minister's verdict!", who=who)
    if len(winners) > 1:
        return tr("**Game over.** 🏆 **{who}** share the win!", who=who)
    return tr("**Game over.** 🏆 **{who}** wins!", who=who)


def remarks(merits: int, demerits: int) -> str:
    said = [
        trn("{n} commendation", "{n} commendations", merits) if merits else "",
        trn("{n} reprimand", "{n} reprimands", demerits) if demerits else "",
    ]
    return ", ".join(filter(None, said))


def conduct(scene: Scene) -> Sequence[str]:
    """Return how each seat has behaved, in a game that keeps a record of it."""
    records = scene.presenter.conduct(scene.view) if scene.view else ()
    return records or [""] * len(scene.names.raw)


def result_screen(
    scene: Scene, result: Result, story: Sequence[str] = (), who: str = "", whole: bool = False
) -> Screen:
    """The post is short. `whole` adds every moment and each seat's conduct."""
    presenter, names = scene.presenter, scene.names
    head = lines(
        headline(names, result.winners, result.by_verdict),
        presenter.ending(scene.view, names),
        who,
    )
    crowded = len(story) > LONGEST_STORY and not whole
    told = () if crowded else presenter.moments(scene.pack, result.events, names)
    tied = len(result.winners) > 1 and result.verdict_until is not None
    with_sums = whole or len(story) <= LONGEST_STORY + 1
    standings = _standings(scene, result, whole or tied, with_sums)
    body = paragraphs(
        lines(standings, _league_points(scene, result)),
        lines(*told[: None if whole else max(1, POSTED_LINES - len(result.places))]),
    )
    if result.guided:
        onward = tr("That is the whole game. `/new` opens a table for you and your friends.")
        real = controls.NewTable(result.game).button(tr("Open a real table"), Look.GO)
        return compose(
            head, story, Screen(onward, [Note("", body)]), [[real, review.button(), buttons.log()]]
        )
    fine_print = lines(
        tr("-# The Ministry changed this game, so it is not rated.") if result.gifted else "",
        _verdict_line(result),
        _final_hash(result),
    )
    if result.league:
        row = [LeagueStandings(result.league).button(tr("Standings"), Look.GO)]
    else:
        row = [controls.Rematch().button(tr("Rematch"), Look.GO)]
    row.append(review.button())
    row += [fair_dice(), buttons.log()] if whole else [controls.Board().button(tr("Details"))]
    screen = compose(head, story, Screen(paragraphs(body, fine_print)), [row])
    # Eight long names and scores would crowd the headline out of a message's text.
    if len(body) > LONGEST_BODY:
        screen = compose(head, story, Screen(fine_print, [Note("", body)]), [row])
    return screen


def _standings(scene: Scene, result: Result, with_conduct: bool, with_sums: bool) -> str:
    scores, records = scene.presenter.scores(scene.view), conduct(scene)
    charts, rows = _charts(result.race, len(result.places)), []
    for n in sorted(range(len(result.places)), key=lambda n: result.places[n]):
        if n in result.removed:
            rows.append(tr("{player} was removed from the game.", player=f"**{scene.names[n]}**"))
            continue
        place = MEDALS.get(result.places[n]) or ordinal(result.places[n])
        total, _, explained = scores[n].partition("\n")
        if not explained:  # all on one line, where it would run into the name
            total, explained = "", total
        rows += [
            " ".join(filter(None, [place, f"**{scene.names[n]}**", charts[n], total])),
            explained if with_sums or not total else "",
            small(records[n]) if with_conduct else "",
            small(remarks(*result.remarks[n])),
        ]
    return lines(*rows)


def _league_points(scene: Scene, result: Result) -> str:
    scored = [(points, n) for n, points in enumerate(result.league_points) if points is not None]
    scored.sort(key=lambda each: -each[0])
    listing = " · ".join(f"{scene.names[n]} **{league_points(points)}**" for points, n in scored)
    return tr("League points: {points}", points=listing) if scored else ""


def verdict_screen(scene: Scene, result: Result, story: Sequence[str], who: str) -> Screen:
    head = lines(headline(scene.names, result.winners, result.by_verdict), who)
    rehashed = tr("-# The verdict is in the log, so there is a new final hash.")
    body = Screen(lines(_league_points(scene, result), rehashed, _final_hash(result)))
    return compose(head, story, body, [[fair_dice(), buttons.log()]])


def _verdict_line(result: Result) -> str:
    if result.verdict_until is None:
        return ""
    until = timestamp(result.verdict_until)
    if len(result.winners) > 1:
        return tr(
            "-# The Minister may break the tie with `/minister verdict`. Final {when}.", when=until
        )
    return tr("-# Final {when}, unless the Minister overrules it.", when=until)


def _final_hash(result: Result) -> str:
    return tr("-# Final hash {hash}", hash=posted(result.final_hash))


def _charts(race: Sequence[Sequence[int]], seats: int) -> list[str]:
    """Draw how each seat fared from the start to the end, all to one scale."""
    if len(race) < 2:
        return [""] * seats
    shown = min(len(race), CHART_WIDTH)
    samples = [race[round(i * (len(race) - 1) / (shown - 1))] for i in range(shown)]
    low = min(map(min, samples))
    span = max(map(max, samples)) - low or 1
    return [
        f"`{''.join(BARS[round((sample[n] - low) / span * 7)] for sample in samples)}`"
        for n in range(seats)
    ]

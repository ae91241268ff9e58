"""The end of a game: the standings, the chart of the race and the proof of the dice."""

from collections.abc import Sequence
from dataclasses import dataclass

from render.host import buttons, controls
from render.host.layout import compose, small
from render.host.scene import Scene
from render.language import tr, trn
from render.screen import Look, Note, Screen
from render.text import Names, lines, ordinal, timestamp

BARS = "▁▂▃▄▅▆▇█"
CHART_WIDTH = 16


@dataclass(frozen=True)
class Result:
    places: Sequence[int]
    winners: Sequence[int]
    by_verdict: bool
    conduct: Sequence[tuple[int, int]]
    """Commendations and reprimands, by seat."""
    gifted: bool
    race: Sequence[Sequence[int]]
    """Each seat's standing, from the start to the end."""
    rounds: int
    verdict_until: float | None
    seed: str
    final_hash: str


def headline(names: Names, winners: Sequence[int], by_verdict: bool) -> str:
    if not winners:
        return tr("**Game over**, with no result.")
    who = names.of(winners)
    if by_verdict:
        return tr("**Game over.** 🏆 **{who}** wins, by the Minister's verdict!", who=who)
    if len(winners) > 1:
        return tr("**Game over.** 🏆 **{who}** share the win!", who=who)
    return tr("**Game over.** 🏆 **{who}** wins!", who=who)


def conduct(merits: int, demerits: int) -> str:
    remarks = [
        trn("{n} commendation", "{n} commendations", merits) if merits else "",
        trn("{n} reprimand", "{n} reprimands", demerits) if demerits else "",
    ]
    return ", ".join(filter(None, remarks))


def result_screen(scene: Scene, result: Result, story: Sequence[str] = (), who: str = "") -> Screen:
    names, scores = scene.names, scene.presenter.scores(scene.view)
    ranked = sorted(range(len(result.places)), key=lambda n: result.places[n])
    standings = []
    for n in ranked:
        standings += [
            f"{ordinal(result.places[n])} **{names[n]}** {scores[n]}",
            small(conduct(*result.conduct[n])),
        ]
    if result.gifted:
        standings.append(tr("-# The Ministry changed this game, so it is not rated."))
    notes = [Note(tr("Standings"), lines(*standings))]
    if len(result.race) > 1:
        notes.append(Note(tr("The race"), _chart(result, names, ranked)))
    row = [controls.Rematch().button(tr("Rematch"), Look.GO)] if scene.channel else []
    body = Screen(_verdict_line(result) if scene.channel else "", [*notes, _proof(result)])
    head = lines(headline(names, result.winners, result.by_verdict), who)
    return compose(head, story, body, [[*row, buttons.log(), buttons.export()]])


def verdict_screen(scene: Scene, result: Result, story: Sequence[str], who: str) -> Screen:
    head = lines(headline(scene.names, result.winners, result.by_verdict), who)
    rehashed = tr("-# The verdict is in the log, so there is a new final hash.")
    return compose(
        head, story, Screen(rehashed, [_proof(result)]), [[buttons.log(), buttons.export()]]
    )


def _verdict_line(result: Result) -> str:
    if result.verdict_until is None:
        return ""
    until = timestamp(result.verdict_until, "f")
    if len(result.winners) > 1:
        return tr(
            "-# The Minister may break the tie with `/minister verdict` until {when}.", when=until
        )
    return tr(
        "-# The Minister may overrule this with `/minister verdict` until {when}.", when=until
    )


def _proof(result: Result) -> Note:
    return Note(
        tr("Check the dice"),
        lines(
            tr("-# Seed `{seed}`", seed=result.seed),
            tr("-# Final hash `{hash}`", hash=result.final_hash),
            tr("-# `/export` gives a file for `starhost verify`."),
        ),
    )


def _chart(result: Result, names: Names, ranked: Sequence[int]) -> str:
    race = result.race
    shown = min(len(race), CHART_WIDTH)
    samples = [race[round(i * (len(race) - 1) / (shown - 1))] for i in range(shown)]
    low = min(map(min, samples))
    span = max(map(max, samples)) - low or 1
    rows = [
        f"`{''.join(BARS[round((sample[n] - low) / span * 7)] for sample in samples)}` {names[n]}"
        for n in ranked
    ]
    return lines(*rows, tr("-# From the start to the end of round {n}", n=result.rounds))

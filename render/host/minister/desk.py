"""The Minister's desk."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from render.escaping import plain
from render.fitting import clip
from render.host import buttons, controls
from render.host.layout import channel_link, small
from render.host.tables.result import conduct, remarks
from render.host.tables.scene import DISPUTED, Scene
from render.language import Phrase, option_title, retold, tr, trn
from render.screen import Button, Look, Note, Screen, form, menu, option
from render.wording import lines, timestamp

DESK = Phrase("See who is holding things up, here and across the server")
NOT_YOURS = Phrase("The desk is for a table's Minister and for moderators.")
DESK_TABLES = 12
ROWS = 5


@dataclass(frozen=True)
class SeatReport:
    due_since: float | None
    removed: bool
    computer: bool
    on_autopilot: bool
    away_until: float | None
    misses: int
    remarks: tuple[int, int]
    offered: tuple[str, float] | None
    """To whom the seat is on offer, and until when."""


def _seat_line(scene: Scene, n: int, seat: SeatReport) -> str:
    if seat.removed:
        return f"- {scene.names[n]}: {tr('removed')}"
    deadline = None if scene.pauses else scene.deadlines[n]
    facts = [
        tr("**due** since {when}", when=timestamp(seat.due_since)) if seat.due_since else "",
        tr("time runs out {when}", when=timestamp(deadline)) if deadline else "",
        tr("computer") if seat.computer else tr("on autopilot") if seat.on_autopilot else "",
        tr("away until {when}", when=timestamp(seat.away_until, "d")) if seat.away_until else "",
        trn("missed {n} turn", "missed {n} turns", seat.misses) if seat.misses else "",
        remarks(*seat.remarks),
    ]
    if seat.offered:
        name, until = seat.offered
        facts.append(tr("offered to {name}, ends {when}", name=plain(name), when=timestamp(until)))
    return f"- {scene.names[n]}: {', '.join(filter(None, facts)) or tr('nothing due')}"


def this_table(
    scene: Scene,
    seats: Sequence[SeatReport],
    votes: Sequence[tuple[str, list[Button]]],
    ending: str,
    powers: Mapping[str, str],
    papers: Screen | None,
) -> Screen:
    """`powers` are the name and description of each that can be used here and now.

    `papers` are the briefing or the record of a Minister with no stake.
    """
    row = [controls.Ledger().button(tr("Ledger")), buttons.log()] if scene.view else []
    if DISPUTED in scene.pauses:
        row.insert(0, buttons.play_on())
    elif "resume" in powers:
        row.insert(0, controls.UsePower("resume").button(tr("Resume"), Look.GO))
    elif "nudge" in powers:
        nudge = controls.UsePower("nudge").button(tr("Nudge"))
        row[:0] = [nudge, controls.UsePower("pause").button(tr("Pause"))]
    records = [""] * len(seats) if ending and papers else conduct(scene)
    report = [lines(_seat_line(scene, n, seat), small(records[n])) for n, seat in enumerate(seats)]
    uses = (
        option(option_title(name), form(f"minister {name}"), retold(description))
        for name, description in powers.items()
    )
    papers = papers or Screen()
    rows = [*papers.rows, *menu(tr("Use a power…"), uses), *([row] if row else [])]
    votes = votes[: ROWS - len(rows)]
    state = "" if ending and papers.text else ending or scene.why_paused
    return Screen(
        lines(*(clip(asked, 400) for asked, _ in votes), papers.text),
        [*papers.notes, Note(tr("This table"), lines(state, *report) or tr("None."))],
        [*(ballot for _, ballot in votes), *rows],
    )


def stopped_line(label: str) -> str:
    return tr("- Table `{label}` has stopped, and needs rebuilding", label=label)


def table_line(scene: Scene, since: float) -> str:
    where, when = channel_link(scene.channel), timestamp(since)
    if scene.view is None:
        return tr("- {channel}: in the lobby", channel=where)
    if DISPUTED in scene.pauses:
        return tr("- {channel}: **in dispute**", channel=where)
    if scene.pauses:
        return tr("- {channel}: paused", channel=where)
    if len(scene.due) <= 2:
        who = scene.names.of(scene.due)
        return tr("- {channel}: waiting for {who} since {when}", channel=where, who=who, when=when)
    return trn(
        "- {channel}: waiting for {n} player since {when}",
        "- {channel}: waiting for {n} players since {when}",
        len(scene.due),
        channel=where,
        when=when,
    )


def desk_screen(here: Screen, others: Sequence[str]) -> Screen:
    unlisted = len(others) - DESK_TABLES
    rest = small(tr("And {more} more.", more=unlisted)) if unlisted > 0 else ""
    waiting = lines(*others[:DESK_TABLES], rest) or tr("No game is being played.")
    notes = [*here.notes, Note(tr("Longest waits in this server"), waiting)]
    return Screen(lines(tr("**The Minister's desk**"), here.text), notes, here.rows)

"""The Minister's ledger, by the page and as a spreadsheet."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from engine.game import Transfer
from render.escaping import name_key, plain
from render.host import buttons, controls
from render.host.layout import in_parts
from render.host.spreadsheet import spreadsheet
from render.host.tables.lookup import PAGE_LENGTH, turning
from render.host.tables.story import Logged, Story
from render.language import Phrase, number, tr
from render.screen import Note, Screen
from render.wording import lines

LEDGER = Phrase("Every credit in and out")
AS_CSV = Phrase("Download all of it")
WHOLE_LEDGER = Phrase("The whole ledger.")
CSV = "csv"


class Booked(NamedTuple):
    number: int
    logged: Logged
    transfer: Transfer
    undone: bool


def _parties(story: Story, booked: Booked) -> list[str]:
    names, ministry = story.names_at(booked.logged.entry.n).raw, tr("Ministry")

    def party(n: int | None) -> str:
        if n is None:
            return ministry
        if name_key(names[n]) == name_key(ministry):
            return tr("{name} (seat {seat})", name=names[n], seat=n + 1)
        return names[n]

    return [party(booked.transfer.payer), party(booked.transfer.payee)]


def _purpose(story: Story, transfer: Transfer) -> str:
    return story.presenter.ledger_reason(story.pack, transfer.why)


def whole_ledger(story: Story, ledger: Iterable[Booked]) -> bytes:
    """The headings and `undone` are the same in every language, since programs read them."""
    rows: list[list[str | float]] = [
        ["entry", "time", "round", "from", "to", "amount", "for", "reason", "undone"]
    ]
    for booked in ledger:
        entry, transfer = booked.logged.entry, booked.transfer
        time = datetime.fromtimestamp(booked.logged.at, UTC).isoformat(timespec="seconds")
        paid: list[str | float] = [
            *_parties(story, booked),
            transfer.amount,
            _purpose(story, transfer),
        ]
        undone = "yes" if booked.undone else "no"
        rows.append([booked.number, time, entry.round, *paid, entry.reason, undone])
    return spreadsheet(rows)


def _row(story: Story, booked: Booked) -> str:
    payer, payee = map(plain, _parties(story, booked))
    return tr(
        "`{entry}` **{amount}** {payer} to {payee}: {purpose}",
        entry=booked.number,
        amount=number(booked.transfer.amount),
        payer=payer,
        payee=payee,
        purpose=plain(_purpose(story, booked.transfer)),
    )


def ledger_screen(
    story: Story,
    ledger: Sequence[Booked],
    totals: tuple[int, int],
    page: int,
    pages: int,
    part: int,
) -> Screen:
    parts = in_parts([_row(story, booked) for booked in ledger if not booked.undone], PAGE_LENGTH)
    part, *turns = turning(page, pages, part, len(parts))
    earlier, later = (to and controls.Ledger(str(to[0]), to[1]) for to in turns)
    title = tr("Ledger, page {page} of {pages}", page=page, pages=pages)
    return Screen(
        tr(
            "The Ministry has paid out **{paid}** and taken in **{taken}**.",
            paid=number(totals[0]),
            taken=number(totals[1]),
        ),
        [Note(title, lines(*parts[part - 1]) or tr("Nothing yet."))],
        [
            [
                *buttons.pager(earlier, later),
                controls.Ledger(CSV).button(tr("Download CSV")),
                buttons.desk(),
            ]
        ],
    )

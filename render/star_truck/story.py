"""A shift as its post tells it: a line for each captain, then the bids, the votes and the tender.

Each haul and charter, and whatever was sealed, is always told. The best of the rest is
added for as long as the post fits a phone.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.game import Event
from engine.star_truck import events as e
from engine.star_truck.expansions.contracts.decrees import (
    Decreed,
    DecreePaid,
    FeeAdjusted,
    HoldInspected,
)
from engine.star_truck.expansions.contracts.rules import ContractClosed
from engine.star_truck.expansions.contracts.tender import BidsOpened, TenderPosted
from engine.star_truck.pack import Pack
from engine.star_truck.view import View
from render.escaping import Names, plain
from render.language import number, tr, trn
from render.pack_words import pack_text
from render.screen import BoardStyle
from render.star_truck import board, digest
from render.star_truck.expansions import contracts, decrees, tenders
from render.star_truck.narration import narrate
from render.star_truck.words import marked, place
from render.wording import sentences

LINES, WORDS = 11, 34
LINES_A_SEAT, WORDS_A_SEAT = 2, 8
"""What the host's heading and buttons leave of a phone's screen, and of a reader's patience."""
OPENED = (BidsOpened, Decreed, e.CallOpened)
STYLE = BoardStyle.EMOJI
"""The channel is everybody's. Its emoji only mark where lines begin."""
LEAD, NEWS = "🥇", "🔔"
AT_A_RIVAL, GAP, CARGO = 1000, 400, 100
"""How these rank among stories that are measured in credits."""


class Part(NamedTuple):
    """A piece of a line, and a fuller way to put it if there is room."""

    brief: str
    full: str = ""
    weight: int = 0


def story(view: View, events: Sequence[Event], names: Names, new_leader: int | None) -> list[str]:
    """Round the table, a turn that opens nothing is left to the digest and the map."""
    if not (view.options.overlap or any(isinstance(event, OPENED) for event in events)):
        return []
    tales = sorted(digest.stories(view.pack, events, names))
    lines = [[_lead(view, names, new_leader)]]
    for seat in board.richest_first(view):
        own = [event for event in events if getattr(event, "seat", None) == seat]
        line = [_haul(view, own, names, seat), *_contests(view.pack, events, names, seat)]
        for kind, tale in {tale.kind: tale for tale in tales if tale.seat == seat}.items():
            line.append(Part("", tale.told, tale.weight + AT_A_RIVAL * (kind == "rivals")))
        lines.append(line)
    table = [[part] for part in _table(view, events, names) if part.brief]
    told = _fitted(lines + table, len(view.seated))
    if table:
        told[-len(table)] = f"\n{told[-len(table)]}"
    return told


def _fitted(lines: Sequence[Sequence[Part]], seats: int) -> list[str]:
    def told(full: set[Part]) -> list[str]:
        said = (sentences(*(p.full if p in full else p.brief for p in line)) for line in lines)
        return [*filter(None, said)]

    full: set[Part] = set()
    for part in sorted((p for line in lines for p in line if p.full), key=lambda p: -p.weight):
        longer = told(full | {part})
        words = sum(bool(re.search(r"[^\W\d]{2}", word)) for word in " ".join(longer).split())
        short = digest.height(longer) <= LINES + LINES_A_SEAT * seats
        if short and words <= WORDS + WORDS_A_SEAT * seats:
            full.add(part)
    return told(full)


def _lead(view: View, names: Names, new_leader: int | None) -> Part:
    if new_leader is not None:
        return Part(
            marked(LEAD, tr("**{captain}** took the lead.", captain=names[new_leader]), STYLE)
        )
    first, *rest = board.richest_first(view)
    gap = rest and view.trucks[first].wealth - view.trucks[rest[0]].wealth
    if not gap:
        return Part("")
    leads = tr("**{captain}** leads by {gap}.", captain=names[first], gap=number(gap))
    return Part("", marked(LEAD, leads, STYLE), GAP)


def _haul(view: View, own: Sequence[Event], names: Names, seat: int) -> Part:
    """Begin a captain's line with their wealth and their day's work."""
    pack, truck = view.pack, view.trucks[seat]
    who = f"**{names[seat]}** ({number(truck.wealth)})"
    if jobs := [event.job for event in own if isinstance(event, e.Delivered)]:
        decreed = sum(event.change for event in own if isinstance(event, FeeAdjusted))
        facts = {"captain": who, "pay": number(sum(job.pay for job in jobs) + decreed)}
        if len(jobs) > 1:
            cargoes = trn(
                "{captain} hauled {n} cargo for {pay}.",
                "{captain} hauled {n} cargoes for {pay}.",
                len(jobs),
                **facts,
            )
        else:
            cargo = pack_text(pack, jobs[0].cargo)
            cargoes = tr("{captain} hauled {cargo} for {pay}.", cargo=cargo, **facts)
        return Part(tr("{captain} hauled in {pay}.", **facts), cargoes, CARGO)
    if loads := sum(isinstance(event, e.Loaded) for event in own):
        return Part(
            trn("{captain} loaded {n} cargo.", "{captain} loaded {n} cargoes.", loads, captain=who)
        )
    if launch := next((event for event in own if isinstance(event, e.Launched)), None):
        return Part(
            tr("{captain} launched from {planet}.", captain=who, planet=plain(launch.planet))
        )
    if truck.square is None or any(isinstance(event, e.Moved | e.Stayed) for event in own):
        return Part(tr("{captain} delivered nothing.", captain=who))
    return Part(tr("{captain} is at {place}.", captain=who, place=place(pack, truck.square)))


def _contests(pack: Pack, events: Sequence[Event], names: Names, seat: int) -> Iterator[Part]:
    """Yield how a captain's charter ended, whom they called, and what the inspectors took."""
    for event in events:
        match event:
            case ContractClosed(charter, paid) if charter.holder == seat:
                if charter.completed:
                    yield Part(tr("The charter paid {fee}.", fee=number(charter.fee)))
                else:
                    yield Part(tr("A failed charter cost {paid}.", paid=number(paid)))
            case e.CallOpened() if event.seat == seat:
                yield _call(pack, event, names)
            case HoldInspected(inspected, _, amount) if inspected == seat:
                yield Part("", tr("The inspectors took {sum}.", sum=number(amount)), amount)


def _call(pack: Pack, call: e.CallOpened, names: Names) -> Part:
    rival = f"**{names[call.rival]}**"
    facts = {
        "card": pack_text(pack, pack.event(call.card).title),
        "rival": rival,
        "own": number(abs(call.gain)),
        "theirs": number(abs(call.theirs)),
    }
    if not (call.gain or call.theirs):
        return Part("", tr("“{card}” got nothing from {rival}.", **facts))
    if call.gain == -call.theirs > 0:
        brief = tr("A call took {own} from {rival}.", **facts)
        said = tr("“{card}” took {own} from {rival}.", **facts)
    elif call.theirs < 0:
        brief = said = tr("“{card}” made {own}, and cost {rival} {theirs}.", **facts)
    elif call.gain < 0:
        brief = tr("A call cost {own}, paying {rival} {theirs}.", **facts)
        said = tr("“{card}” cost {own}, and paid {rival} {theirs}.", **facts)
    else:
        brief = tr("A call made {own}, paying {rival} {theirs}.", **facts)
        said = tr("“{card}” made {own}, and paid {rival} {theirs}.", **facts)
    return Part(brief, said, AT_A_RIVAL)


def _table(view: View, events: Sequence[Event], names: Names) -> Iterator[Part]:
    """Yield the bids, the decree with its votes, what is on offer, and any other news."""
    pack, news, extras = view.pack, digest.news(events), view.extras
    decree = extras.decree if extras else None
    voted, paid, last = "", "", []
    for event in news:
        match event:
            case BidsOpened():
                opened, due = tenders.opened(pack, event, names), narrate(pack, event, names)
                yield Part(marked(tenders.MARK, opened, STYLE), marked(tenders.MARK, due, STYLE))
            case Decreed() if event.decree == decree:
                voted = decrees.carried(pack, event, names)
            case DecreePaid() if event.decree == decree:
                paid = narrate(pack, event, names)
            case ContractClosed(charter) if charter.holder is not None:
                pass
            case e.CallOpened():
                pass
            case _:
                if said := digest.bulletin(pack, event, names):
                    last.append(Part(marked(NEWS, said, STYLE)))
    if extras and view.options.contracts:
        if decree:
            said = paid or f"**{decrees.title(pack, decree)}**"
            yield Part(decrees.in_force(view, STYLE) or marked(decrees.MARK, said, STYLE))
            yield Part(voted and f"-# {voted}")
        for race in (contract for contract in extras.contracts if contract.holder is None):
            yield Part(contracts.listing(view, race, names, STYLE))
        yield _tender(view, events)
    yield from last


def _tender(view: View, events: Sequence[Event]) -> Part:
    pack, tender = view.pack, view.extras and view.extras.tender
    if not tender or TenderPosted(tender) not in events:
        return Part(tenders.on_the_board(view, STYLE))
    facts = {"cargo": tenders.cargo(pack, tender.freight), "to": plain(pack.planet_at[tender.to])}
    return Part(
        marked(tenders.MARK, tr("**New tender** to {to}.", **facts), STYLE),
        marked(tenders.MARK, tr("**New tender:** {cargo}, to {to}.", **facts), STYLE),
        CARGO - 1,
    )

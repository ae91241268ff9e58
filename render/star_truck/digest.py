"""The channel's headlines, and the moments that a finished game is remembered by."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from engine.game import Event, RoundBegan, Transfer
from engine.star_truck import events as e
from engine.star_truck.expansions.contracts.decrees import Decreed
from engine.star_truck.expansions.contracts.rules import ContractClosed
from engine.star_truck.expansions.deals.rules import Traded
from engine.star_truck.expansions.pirates import rules as pirates
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.state import PERMIT_REFUND
from render.language import number, tr
from render.star_truck.cards import choice_made
from render.star_truck.narration import narrate, sentences
from render.star_truck.words import flavour, named, pack_text
from render.text import Names, unformatted

FOR_EVERYONE = (Traded, ContractClosed, Decreed, e.Removed, e.Posted, e.EndNears)
DEED = 250
"""How a deed ranks among stories that are measured in credits."""
MOMENTS = 3
LINES, LINE = 4, 29
"""What a phone can show above the board: so many lines of so many letters."""


class Story(NamedTuple):
    weight: int
    kind: str
    told: str
    flavour: str = ""


def digest(
    pack: Pack, events: Sequence[Event], names: Names, new_leader: int | None = None
) -> list[str]:
    """Return who leads or earned most, the best story, and what concerns everybody."""
    table = [narrate(pack, news, names) for news in events if isinstance(news, FOR_EVERYONE)]
    told = headlines(pack, events, names, LINES - _height(table))
    if not told:
        flights = (event for event in events if isinstance(event, e.Moved | e.Stayed))
        told = [narrate(pack, event, names) for event in flights][-1:]
    return told + table


def _height(told: Sequence[str]) -> int:
    return sum(len(wrap(unformatted(line), LINE)) for line in told)


def headlines(pack: Pack, events: Sequence[Event], names: Names, room: int) -> list[str]:
    """Return the top line, and the best story that fits in so many lines of a phone."""
    jobs: dict[int, list[WorkOrder]] = defaultdict(list)
    for event in events:
        if isinstance(event, e.Delivered):
            jobs[event.seat].append(event.job)
    stories, top = sorted(_stories(pack, events, names), reverse=True), []
    if (leader := _new_leader(events)) is not None:
        top = [tr("**{captain}** took the lead.", captain=names[leader])]
    elif jobs:
        seat = max(jobs, key=lambda seat: sum(job.pay for job in jobs[seat]))
        pay = number(sum(job.pay for job in jobs[seat]))
        top = [tr("**{captain}** earned **{pay}**.", captain=names[seat], pay=pay)]
        if len(jobs[seat]) == 1 and not stories:
            (job,) = jobs[seat]
            top, stories = [], [Story(0, "", _delivery(pack, job, names[seat]), job.flavour)]
    tellings = [sentences(story.told, flavour(story.flavour)) for story in stories[:LINES]]
    tellings += [story.told for story in stories[:1]]
    fitting = [told for told in tellings if _height([*top, told]) <= room]
    return top + fitting[:1] or tellings[-1:]


def _new_leader(events: Sequence[Event]) -> int | None:
    """Return who leads as a round opens, if these events are what put them ahead."""
    opened = [n for n, event in enumerate(events) if isinstance(event, RoundBegan)]
    if not opened:
        return None
    began, gains = events[opened[-1]], Counter[int | None]()
    assert isinstance(began, RoundBegan)
    for event in events[: opened[-1]]:
        match event:
            case Transfer(why="deal" | "stake bought" | "stake sold") | Traded() | e.Ruled():
                return None  # wealth changed by more than the ledger shows
            case Transfer(payer, payee, amount):
                gains[payer] -= amount
                gains[payee] += amount
            case e.Bought(seat) | e.Sold(seat):
                gains[seat] += PERMIT_REFUND if isinstance(event, e.Bought) else -PERMIT_REFUND
    before = [wealth - gains[seat] for seat, wealth in enumerate(began.race)]
    leader = _sole_leader(began.race)
    return None if leader == _sole_leader(before) else leader


def _sole_leader(race: Sequence[int]) -> int | None:
    return race.index(max(race)) if race.count(max(race)) == 1 else None


def _delivery(pack: Pack, job: WorkOrder, captain: str) -> str:
    return tr(
        "**{captain}** took {cargo} to {planet} for **{pay}**.",
        captain=captain,
        cargo=pack_text(job.cargo),
        planet=named(pack, job.to),
        pay=number(job.pay),
    )


def _stories(pack: Pack, events: Sequence[Event], names: Names) -> Iterator[Story]:
    """Yield each stroke of luck, mishap and deed, weighed by the credits at stake."""
    drawn: dict[int, int] = {}
    for event in events:
        match event:
            case e.Drew(seat, card):
                drawn[seat] = card
            case e.Chose(seat, card, choice):
                yield from _deed(pack, card, choice, names[seat])
            case e.Gained(seat, amount) | e.PaidBill(seat, amount) if seat in drawn:
                luck = pack.event(drawn.pop(seat))
                facts = {"captain": names[seat], "card": pack_text(luck.title)}
                if isinstance(event, e.Gained):
                    told = tr("{card} brought {captain} {sum}.", sum=number(amount), **facts)
                else:
                    told = tr("{card} cost {captain} {sum}.", sum=number(amount), **facts)
                yield Story(amount, "luck", told, luck.flavour)
            case e.Lost(seat, job, obstacle) if obstacle is not e.Obstacle.ABANDONED:
                drawn.pop(seat, None)
                weight = job.late + job.fine or job.pay
                yield Story(weight, "mishap", narrate(pack, event, names), job.flavour)
            case pirates.Fought(seat, raider, won=True):
                foe = pirates.raider(pack, raider)
                told = tr(
                    "{captain} beat {raider}.", captain=names[seat], raider=pack_text(foe.name)
                )
                yield Story(foe.bounty, "fight", told, foe.flavour)


def _deed(pack: Pack, card: int, choice: int, captain: str) -> Iterator[Story]:
    made, said = choice_made(pack, card, choice), pack.event(card).flavour
    if made.good_deed:
        told = tr(
            "{captain} is thanked for {deed}.", captain=captain, deed=pack_text(made.good_deed)
        )
        yield Story(DEED, "deed", told, said)
    elif made.bad_deed:
        told = tr("{captain} is blamed for {deed}.", captain=captain, deed=pack_text(made.bad_deed))
        yield Story(DEED + 1, "deed", told, said)


def moments(pack: Pack, events: Sequence[Event], names: Names) -> list[str]:
    """Return the best delivery, and the best stories of other kinds."""
    told = []
    deliveries = (event for event in events if isinstance(event, e.Delivered))
    if best := max(deliveries, key=lambda delivery: delivery.job.pay, default=None):
        told.append(_delivery(pack, best.job, names[best.seat]))
    by_kind = {story.kind: story for story in sorted(_stories(pack, events, names))}
    told += [story.told for story in sorted(by_kind.values(), reverse=True)]
    return told[:MOMENTS]

"""The channel's headlines, and the moments that a finished game is remembered by."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.game import Event, RoundBegan, Transfer
from engine.star_truck import events as e
from engine.star_truck.expansions.contracts.decrees import Decreed
from engine.star_truck.expansions.contracts.rules import ContractClosed
from engine.star_truck.expansions.deals.rules import Traded
from engine.star_truck.expansions.pirates import rules as pirates
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.state import PERMIT_REFUND
from render.language import number, tr, trn
from render.star_truck.cards import choice_made
from render.star_truck.narration import narrate, sentences
from render.star_truck.words import flavour, named, pack_text
from render.text import Names

FOR_EVERYONE = (Traded, ContractClosed, Decreed, e.Removed, e.Posted, e.EndNears)
DEED = 250
"""How a deed ranks among stories that are measured in credits."""
MOMENTS = 3


class Story(NamedTuple):
    weight: int
    kind: str
    told: str
    flavour: str = ""


def digest(pack: Pack, events: Sequence[Event], names: Names) -> list[str]:
    """Return who earned most, any new leader, the best story, and what concerns everybody."""
    told = [*headlines(pack, events, names)]
    if not told:
        flights = (event for event in events if isinstance(event, e.Moved | e.Stayed))
        told = [narrate(pack, event, names) for event in flights][-1:]
    return told + [narrate(pack, news, names) for news in events if isinstance(news, FOR_EVERYONE)]


def headlines(pack: Pack, events: Sequence[Event], names: Names) -> Iterator[str]:
    jobs: dict[int, list[WorkOrder]] = defaultdict(list)
    for event in events:
        if isinstance(event, e.Delivered):
            jobs[event.seat].append(event.job)
    leader = _new_leader(events)
    earner = max(jobs, key=lambda seat: sum(job.pay for job in jobs[seat]), default=None)
    if leader is not None and leader not in jobs:
        yield tr("**{captain}** took the lead.", captain=names[leader])
    elif (seat := earner if leader is None else leader) is not None:
        yield _work(pack, jobs[seat], names[seat], leads=seat == leader)
    if story := max(_stories(pack, events, names), default=None):
        yield sentences(story.told, flavour(story.flavour))
    elif earner is not None and (said := flavour(jobs[earner][0].flavour)) and len(jobs) == 1:
        yield said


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


def _work(pack: Pack, jobs: list[WorkOrder], captain: str, leads: bool) -> str:
    facts = {"captain": captain, "pay": number(sum(job.pay for job in jobs))}
    if len(jobs) == 1:
        facts |= {"cargo": pack_text(jobs[0].cargo), "planet": named(pack, jobs[0].to)}
        if leads:
            return tr("**{captain}** took the lead with {cargo} for {planet}.", **facts)
        return tr("**{captain}** took {cargo} to {planet} for **{pay}**.", **facts)
    if leads:
        return trn(
            "**{captain}** took the lead with {n} delivery.",
            "**{captain}** took the lead with {n} deliveries.",
            len(jobs),
            **facts,
        )
    return trn(
        "**{captain}** made {n} delivery for **{pay}**.",
        "**{captain}** made {n} deliveries for **{pay}**.",
        len(jobs),
        **facts,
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
        told.append(_work(pack, [best.job], names[best.seat], leads=False))
    by_kind = {story.kind: story for story in sorted(_stories(pack, events, names))}
    told += [story.told for story in sorted(by_kind.values(), reverse=True)]
    return told[:MOMENTS]

"""The channel's headlines, and the moments that a finished game is remembered by."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from engine.game import Event, Transfer
from engine.star_truck import events as e
from engine.star_truck.expansions.contracts.decrees import Decreed, DecreePaid
from engine.star_truck.expansions.contracts.rules import ContractClosed
from engine.star_truck.expansions.contracts.tender import BidsOpened
from engine.star_truck.expansions.deals.events import Traded
from engine.star_truck.expansions.pirates import rules as pirates
from engine.star_truck.pack import CardKind, Pack, WorkOrder
from render.escaping import Names, unformatted
from render.language import number, tr
from render.pack_words import flavour, pack_text
from render.star_truck.cards import choice_made
from render.star_truck.expansions.contracts import closing
from render.star_truck.narration import narrate
from render.star_truck.words import named
from render.wording import sentences

FOR_EVERYONE = (
    Traded,
    e.CallOpened,
    BidsOpened,
    DecreePaid,
    ContractClosed,
    Decreed,
    e.Removed,
    e.Posted,
    e.EndNears,
)
INCOME = {"delivery fee", "boom", "contract fee", "dividend", "bounty", *CardKind}
DEDUCTIONS = {"dock charge", "embargo"}
"""What a captain earns is the first less the second. A sale or a deal earns nothing."""
DEED = 250
"""How a deed ranks among stories that are measured in credits."""
MOMENTS = 3
LINES, LINE = 4, 29
"""What a phone can show above the board: so many lines of so many letters."""


class Story(NamedTuple):
    weight: int
    kind: str
    seat: int
    told: str
    flavour: str = ""


def digest(
    pack: Pack, events: Sequence[Event], names: Names, new_leader: int | None = None
) -> list[str]:
    """Return who leads or earned most, the best story, and what concerns everybody."""
    moving = (
        event
        for event in news(events)
        if not isinstance(event, e.CallOpened) or event.gain or event.theirs
    )
    table = [said for event in moving if (said := bulletin(pack, event, names))]
    if height(table) > LINES and new_leader is None:
        return table
    told = headlines(pack, events, names, LINES - height(table), new_leader)
    if not told:
        flights = [event for event in events if isinstance(event, e.Moved | e.Stayed | pirates.Ran)]
        told = [narrate(pack, event, names) for event in flights[-1:]]
    return told + table


def news(events: Sequence[Event]) -> list[Event]:
    """Return what concerns everybody. A later word on the end makes the earlier ones untrue."""
    outdated = [event for event in events if isinstance(event, e.EndNears)][:-1]
    return [event for event in events if isinstance(event, FOR_EVERYONE) and event not in outdated]


def bulletin(pack: Pack, event: Event, names: Names) -> str:
    """Tell the table's news, less the void freight that its carriers are told of themselves."""
    if isinstance(event, ContractClosed):
        return closing(pack, event, names)
    return narrate(pack, event, names)


def height(told: Sequence[str]) -> int:
    return sum(len(wrap(unformatted(line), LINE)) for line in told)


def headlines(
    pack: Pack,
    events: Sequence[Event],
    names: Names,
    room: int,
    new_leader: int | None = None,
    besides: int | None = None,
) -> list[str]:
    """Return the top line, and the best story that fits in so many lines of a phone."""
    earnings = {seat: pay for seat, pay in _earnings(events).items() if seat != besides}
    events = [event for event in events if getattr(event, "seat", besides) != besides]
    best, top = sorted(stories(pack, events, names), reverse=True), []
    if new_leader is not None:
        top = [tr("**{captain}** took the lead.", captain=names[new_leader])]
    elif earnings:
        seat, pay = max(earnings.items(), key=lambda earned: earned[1])
        top = [tr("**{captain}** earned **{pay}**.", captain=names[seat], pay=number(pay))]
        jobs = [done.job for done in events if isinstance(done, e.Delivered) and done.seat == seat]
        if [job.pay for job in jobs] == [pay] and not best:
            story = Story(0, "", seat, _delivery(pack, jobs[0], names[seat]), jobs[0].flavour)
            top, best = [], [story]
    tellings = [sentences(story.told, flavour(pack, story.flavour)) for story in best[:LINES]]
    tellings += [story.told for story in best[:1]]
    fitting = [told for told in tellings if height([*top, told]) <= room]
    return top + fitting[:1] or tellings[-1:]


def _earnings(events: Sequence[Event]) -> Counter[int]:
    earnings = Counter[int]()
    for event in events:
        match event:
            case Transfer(_, int(payee), amount, why) if why in INCOME:
                earnings[payee] += amount
            case Transfer(int(payer), _, amount, why) if why in DEDUCTIONS:
                earnings[payer] -= amount
    return +earnings


def _delivery(pack: Pack, job: WorkOrder, captain: str) -> str:
    return tr(
        "**{captain}** took {cargo} to {planet} for **{pay}**.",
        captain=captain,
        cargo=pack_text(pack, job.cargo),
        planet=named(pack, job.to),
        pay=number(job.pay),
    )


def stories(pack: Pack, events: Sequence[Event], names: Names) -> Iterator[Story]:
    """Yield each stroke of luck, mishap and deed, weighed by the credits at stake."""
    yield from _luck(pack, events, names)
    for event in events:
        match event:
            case e.Chose(seat, card, choice):
                yield from _deed(pack, card, choice, seat, names[seat])
            case e.Lost(seat, job, obstacle) if obstacle is not e.Obstacle.ABANDONED:
                weight = job.late + job.fine or job.pay
                yield Story(weight, "mishap", seat, narrate(pack, event, names), job.flavour)
            case pirates.Fought(seat, raider, won=True):
                foe = pirates.raider(pack, raider)
                told = tr(
                    "{captain} beat {raider}.",
                    captain=names[seat],
                    raider=pack_text(pack, foe.name),
                )
                yield Story(foe.bounty, "fight", seat, told, foe.flavour)


def _luck(pack: Pack, events: Sequence[Event], names: Names) -> Iterator[Story]:
    """Yield what each card brought its captain in all, or cost them."""
    draws: dict[int, tuple[int, int, int]] = {}
    nets, of_rivals = Counter[tuple[int, int, int]](), Counter[tuple[int, int, int]]()
    for n, event in enumerate(events):
        match event:
            case e.Drew(seat, card) | e.Chose(seat, card):
                draws[seat] = n, seat, card
            case e.Gained(seat, amount) | e.PaidBill(seat, amount) if seat in draws:
                nets[draws[seat]] += amount if isinstance(event, e.Gained) else -amount
                if isinstance(event, e.Gained):
                    of_rivals[draws[seat]] += amount * event.from_rivals
                else:
                    of_rivals[draws[seat]] -= amount * event.to_rivals
            case e.Lost(seat, _, e.Obstacle.LATE | e.Obstacle.SEIZED):  # the next bill is theirs
                draws.pop(seat, None)
    for (n, seat, card), net in nets.items():
        luck = pack.event(card)
        facts = {
            "captain": names[seat],
            "card": pack_text(pack, luck.title),
            "sum": number(abs(net)),
        }
        if net and net == of_rivals[n, seat, card]:
            if net > 0:
                told = tr("{card} won {captain} {sum} from the others.", **facts)
            else:
                told = tr("{card} had {captain} pay the others {sum}.", **facts)
            yield Story(abs(net), "rivals", seat, told, luck.flavour)
        elif net > 0:
            told = tr("{card} brought {captain} {sum}.", **facts)
            yield Story(net, "luck", seat, told, luck.flavour)
        elif net:
            told = tr("{card} cost {captain} {sum}.", **facts)
            yield Story(-net, "luck", seat, told, luck.flavour)


def _deed(pack: Pack, card: int, choice: int, seat: int, captain: str) -> Iterator[Story]:
    made, said = choice_made(pack, card, choice), pack.event(card).flavour
    if all(other.spoils_cargo for other in pack.event(card).choices if other is not made):
        return  # an empty hold may have left no choice, and then nothing is on the record
    if made.good_deed:
        told = tr(
            "{captain} is thanked for {deed}.",
            captain=captain,
            deed=pack_text(pack, made.good_deed),
        )
        yield Story(DEED, "deed", seat, told, said)
    elif made.bad_deed:
        told = tr(
            "{captain} is blamed for {deed}.", captain=captain, deed=pack_text(pack, made.bad_deed)
        )
        yield Story(DEED + 1, "deed", seat, told, said)


def moments(pack: Pack, events: Sequence[Event], names: Names) -> list[str]:
    """Return the best delivery, and the best stories of other kinds."""
    told = []
    deliveries = (event for event in events if isinstance(event, e.Delivered))
    if best := max(deliveries, key=lambda delivery: delivery.job.pay, default=None):
        told.append(_delivery(pack, best.job, names[best.seat]))
    by_kind = {story.kind: story for story in sorted(stories(pack, events, names))}
    told += [story.told for story in sorted(by_kind.values(), reverse=True)]
    return told[:MOMENTS]

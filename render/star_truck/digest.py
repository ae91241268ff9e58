"""The story of a shift, in a line for each captain."""

from collections.abc import Iterator, Sequence

from engine.game import Event
from engine.star_truck import events as e
from engine.star_truck.expansions.contracts.decrees import Decreed
from engine.star_truck.expansions.contracts.rules import ContractClosed
from engine.star_truck.expansions.deals.rules import Traded
from engine.star_truck.expansions.pirates import rules as pirates
from engine.star_truck.pack import EventCard, Pack
from render.language import tr, trn
from render.star_truck.narration import narrate
from render.text import Names, plain

NOTABLE = 100
"""Luck that is worth fewer credits than this is left to the log."""
PLAYED = (e.Launched, e.Moved, e.Stayed, e.Drew, e.Loaded, e.Passed)
FOR_EVERYONE = (Traded, ContractClosed, Decreed, e.Removed, e.Posted, e.EndNears)


def digest(pack: Pack, events: Sequence[Event], names: Names) -> list[str]:
    """Return the captains' lines, the best paid first, and then what concerns everybody."""
    deeds: dict[int, list[Event]] = {
        event.seat: [] for event in events if isinstance(event, PLAYED)
    }
    for event in events:
        if (seat := getattr(event, "seat", None)) in deeds:
            deeds[seat].append(event)
    seats = sorted(deeds, key=lambda seat: (-sum(_fees(deeds[seat])), seat))
    told = [_line(pack, deeds[seat], names[seat]) for seat in seats]
    return told + [
        narrate(pack, event, names) for event in events if isinstance(event, FOR_EVERYONE)
    ]


def _fees(deeds: list[Event]) -> list[int]:
    return [event.job.pay for event in deeds if isinstance(event, e.Delivered)]


def _line(pack: Pack, deeds: list[Event], captain: str) -> str:
    worth, luck = max(_luck(pack, deeds), default=(0, ""))
    work = _work(deeds, captain)
    return f"{work} {luck}" if worth >= NOTABLE else work


def _work(deeds: list[Event], captain: str) -> str:
    if fees := _fees(deeds):
        return trn(
            "**{captain}** made {n} delivery for **{pay:,}**.",
            "**{captain}** made {n} deliveries for **{pay:,}**.",
            len(fees),
            captain=captain,
            pay=sum(fees),
        )
    if loaded := sum(isinstance(event, e.Loaded) for event in deeds):
        return trn(
            "**{captain}** loaded {n} cargo, and delivered none.",
            "**{captain}** loaded {n} cargoes, and delivered none.",
            loaded,
            captain=captain,
        )
    if isinstance(first := deeds[0], e.Launched) and len(deeds) == 1:
        return tr(
            "**{captain}** launched from {planet}.", captain=captain, planet=plain(first.planet)
        )
    return tr("**{captain}** made no delivery.", captain=captain)


def _luck(pack: Pack, deeds: list[Event]) -> Iterator[tuple[int, str]]:
    """Yield each stroke of luck, with the credits that it won or cost."""
    title = ""
    for event in deeds:
        match event:
            case e.Drew(_, number) if isinstance(card := pack.cards[number], EventCard):
                title = plain(card.title)
            case e.Gained(_, amount):
                yield amount, tr("*{card}* brought {amount:,}.", card=title, amount=amount)
            case e.PaidBill(_, amount):
                yield amount, tr("*{card}* cost {amount:,}.", card=title, amount=amount)
            case e.Lost(_, job, e.Obstacle.PLUNDERED):
                yield job.pay, tr("A raider took {cargo}.", cargo=plain(job.cargo))
            case e.Lost(_, job, obstacle) if obstacle is not e.Obstacle.ABANDONED:
                yield job.pay, tr("A cargo was lost: {cargo}.", cargo=plain(job.cargo))
            case pirates.PaidToll(_, amount):
                yield amount, tr("A raider's toll cost {amount:,}.", amount=amount)
            case pirates.Fought(raider=raider, won=True):
                bounty = pirates.raider(pack, raider).bounty
                yield bounty, tr("Beating a raider brought {amount:,}.", amount=bounty)

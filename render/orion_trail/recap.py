"""What a seat has not yet been shown: all of its own flights, and its rivals' in brief."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.game import Event
from engine.orion_trail import events as e
from engine.orion_trail.pack import Pack
from engine.orion_trail.stock import NOTHING, Resource
from render.escaping import Names
from render.language import tr, trn
from render.orion_trail import words
from render.orion_trail.headlines import IN_FLIGHT, RULINGS, flown, rounds_left
from render.orion_trail.narration import effect_of, narrate
from render.pack_words import flavour
from render.wording import listed, ordinal

DEEDS = (e.Chose, e.Bought, e.Boosted, e.Traded, e.Stopped, e.Restarted)
LINE = 68
"""Two rows of a phone. The panel shows whole lines, so shorter ones leave less out."""


def recap(pack: Pack, events: Sequence[Event], names: Names, seat: int) -> list[str]:
    said = []
    for own, others in _passages(events, seat):
        said += _flight(pack, own, names)
        said.append(" ".join(flown(pack, others, names, with_card=False)))
        said += [narrate(pack, event, names) for event in others if isinstance(event, RULINGS)]
    return [line for line in (*said, rounds_left(pack, events, names)) if line]


def losses(events: Sequence[Event], seat: int) -> str:
    lost = [event.lost for event in events if isinstance(event, e.Befell) and event.seat == seat]
    totals = {good: sum(each[good] for each in lost) for good in Resource}
    said = []
    if dead := totals.pop(Resource.SETTLERS):
        said.append(trn("**In all, {n} settler died.**", "**In all, {n} settlers died.**", dead))
    if goods := [words.amount(n, good) for good, n in totals.items() if n]:
        said.append(tr("You lost {goods} in all.", goods=listed(goods)))
    return " ".join(said)


def _passages(events: Sequence[Event], seat: int) -> Iterator[tuple[list[Event], list[Event]]]:
    """Yield each of the seat's flights, with what others did before its next.

    A round that settles tells of lower cards in the middle of the flight that settled it.
    """
    own: list[Event] = []
    others: list[Event] = []
    card: list[Event] = []
    flying = False
    for event in events:
        match event:
            case e.Chose():
                card, flying = [event], False
            case e.Revealed(seats, cards) if seat in seats:
                card = [e.Chose(seat, cards[seats.index(seat)])]
            case e.Flew() if event.seat == seat:
                flying = True
            case e.Hired():
                own.append(event)
                flying = False
            case _ if isinstance(event, IN_FLIGHT) and event.seat == seat:
                beaten = isinstance(event, e.Arrived) and any(
                    isinstance(other, e.Arrived) for other in others
                )
                if beaten or not flying:
                    yield own, others
                    own, others = [], []
                own += [*card, event]
                card, flying = [], True
            case _:
                others.append(event)
    yield own, others


def _flight(pack: Pack, events: Sequence[Event], names: Names) -> list[str]:
    """Give what one press can do a single line, and a longer flight a few."""
    results = [event for event in events if isinstance(event, e.Befell)]
    brief = len(results) <= 1 and sum(isinstance(event, DEEDS) for event in events) <= 1
    alone = brief and not any(isinstance(event, e.Chose) for event in events)
    said: list[str] = []
    for sentence in filter(None, _sentences(pack, events, names, with_flavour=alone)):
        if said and (brief or len(said[-1]) + len(sentence) < LINE):
            said[-1] += f" {sentence}"
        else:
            said.append(sentence)
    return said


def _sentences(
    pack: Pack, events: Sequence[Event], names: Names, with_flavour: bool
) -> Iterator[str]:
    step, fuel = "", 0  # told with the result; until then the step is the question on the panel
    offer = ""  # told with what came of it
    for _, run in groupby(events, type):
        alike = list(run)
        match alike[0]:
            case e.Bought():
                yield _purchases([event for event in alike if isinstance(event, e.Bought)])
            case e.Rolled(_, position, card, _, _, again):
                step = "" if again else _step(pack, position, card)
                fuel = len(alike) - (not again)
            case e.Befell() as event:
                # A roll that was asked about has shown its flavour already.
                said = _result(pack, event, step, fuel, with_flavour and bool(step))
                step, fuel = "", 0
                if effect_of(pack, event).pay:
                    offer = said
                else:
                    yield said
            case _:
                for each in alike:
                    yield f"{offer} {_deed(pack, each, names)}".strip()
                    offer = ""
    yield offer
    if fuel:
        yield trn("You rerolled for {n} fuel.", "You rerolled for {n} fuel.", fuel)


def _step(pack: Pack, position: int, card: int) -> str:
    return tr("Step {step}, {place}", step=position, place=words.place(pack, card))


def _purchases(bought: Sequence[e.Bought]) -> str:
    goods = listed([words.amount(each.amount, each.good) for each in bought])
    return tr("You bought {goods} for {cost}.", goods=goods, cost=sum(b.cost for b in bought))


def _result(pack: Pack, event: e.Befell, step: str, fuel: int, with_flavour: bool) -> str:
    effect, place = effect_of(pack, event), step or words.place(pack, event.card)
    if fuel:
        place = trn(
            "{place}, rerolled for {n} fuel", "{place}, rerolled for {n} fuel", fuel, place=place
        )
    if effect.pay:  # what came of the offer follows
        return f"{place}." if step or fuel else ""
    lacking = effect.lose if event.short else NOTHING
    result = words.result(event.lost, event.gained, event.steps, lacking)
    said = tr("{place}: {result}.", place=place, result=result)
    said = f"**{said}**" if event.lost else said
    return f"{said} {flavour(pack, effect.text)}".rstrip() if with_flavour else said


def _deed(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case e.Chose(_, card):
            return tr("You played {card}.", card=words.crew_text(pack, card))
        case e.Entered(_, position, card):
            return f"{_step(pack, position, card)}."
        case e.Boosted():
            return tr("You boosted for 1 fuel.")
        case e.Traded(_, paid, gained):
            pay, gain = words.amounts(paid), words.amounts(gained)
            return tr("You traded {pay} for {gain}.", pay=pay, gain=gain)
        case e.Declined(_, able):
            return tr("You declined the trade.") if able else tr("No harm done.")
        case e.Stopped(_, position):
            return tr("You stopped at step {step}.", step=position)
        case e.Restarted():
            return tr("**Your last settler is gone, so you start again.**")
        case e.Arrived(_, arrival):
            return tr("**You reached Orion {place}!**", place=ordinal(arrival))
        case e.Hired():
            return narrate(pack, event, names)
    return ""

"""Job cards put into words: a work order, the hold, and a card's question."""

from collections.abc import Collection

from engine.star_truck.actions import Choose
from engine.star_truck.computers import navigation, risks
from engine.star_truck.events import Obstacle
from engine.star_truck.pack import Choice, EventCard, Pack, WorkOrder
from engine.star_truck.state import SEARCH_ODDS
from engine.star_truck.view import View
from render.language import Phrase, number, tr, trn
from render.pack_words import flavour, pack_text, pack_texts
from render.screen import BoardStyle
from render.star_truck.words import (
    dotted,
    late_if_grounded,
    located,
    marked,
    named,
    percent,
    signed,
)
from render.wording import lines

RUSH, BULKY, CONTRABAND, GOOD_DEED, BAD_DEED = "⏳", "🐘", "🤫", "😇", "😈"
AT_RISK = {
    Obstacle.PERMIT: Phrase("**needs a permit**"),
    Obstacle.MEMBERS_ONLY: Phrase("**for members only**"),
    Obstacle.MEMBERS_DENIED: Phrase("**denied to members**"),
}


def catches(job: WorkOrder) -> list[tuple[str, str]]:
    """Say what is special about a job, to a captain who does not carry it yet, each with a mark."""
    said = []
    if job.rush == 1:
        said.append(
            (RUSH, tr("**Rush:** deliver it this turn, or pay {late}.", late=number(job.late)))
        )
    elif job.rush:
        rush = trn(
            "**Rush:** deliver it in {n} turn, or pay {late}.",
            "**Rush:** deliver it in {n} turns, or pay {late}.",
            job.rush,
            late=number(job.late),
        )
        said.append((RUSH, rush))
    if job.bays > 1:
        said.append((BULKY, tr("**Bulky:** it takes {bays} bays.", bays=job.bays)))
    if job.fine:
        contraband = tr(
            "**Contraband:** at each landing, 1 chance in {odds} that you lose it and pay {fine}.",
            odds=SEARCH_ODDS,
            fine=number(job.fine),
        )
        said.append((CONTRABAND, contraband))
    return said


def offer(view: View, job: WorkOrder, style: BoardStyle) -> str:
    facts = {"planet": named(view.pack, job.to, style), "pay": number(job.pay)}
    if distance := risks.distance_to(view, job.to):
        trip = trn(
            "Pays **{pay}** at {planet}, {n} square away.",
            "Pays **{pay}** at {planet}, {n} squares away.",
            distance,
            **facts,
        )
    else:
        trip = tr("Pays **{pay}** at {planet}: fly out and land again.", **facts)
    said = [tr("A rival is docked there.")] * (job.to in navigation.occupied(view))
    said += [marked(mark, text, style) for mark, text in catches(job)]
    if job.rush:
        said.append(tr("Your chance: **{odds}**.", odds=percent(risks.odds_on_time(view, job))))
    if dumped := [view.cargo[card] for card in view.left_behind(job)]:
        said.append(
            tr(
                "You would leave behind {cargo}, worth **{pay}**.",
                cargo=pack_texts(view.pack, (held.cargo for held in dumped)),
                pay=number(sum(held.pay for held in dumped)),
            )
        )
    elif job.bays > 1:
        free = view.free_bays - job.bays
        said.append(trn("That leaves {n} free.", "That leaves {n} free.", free))
    if job.dock > view.me.credits:
        said.append(tr("You must first have **{dock}** to dock.", dock=number(job.dock)))
    return lines(
        f"**{pack_text(view.pack, job.cargo)}**", flavour(view.pack, job.flavour), trip, *said
    )


def _tags(view: View, job: WorkOrder, taken: Collection[str]) -> list[str]:
    obstacle = view.unmet(job)
    return [
        trn("**{n} turn left**", "**{n} turns left**", job.rush) if job.rush else "",
        trn("{n} bay", "{n} bays", job.bays) if job.bays > 1 else "",
        tr("**contraband**") if job.fine else "",
        tr("a rival is there") if job.to in taken else "",
        AT_RISK[obstacle]() if obstacle else "",
    ]


def hold(view: View, style: BoardStyle, brief: bool = False, taken: Collection[str] = ()) -> str:
    """List the cargo aboard: a line for each, or with `brief` only where it goes and its pay."""
    entries = []
    for job in view.cargo.values():
        name = named if brief and job.to not in taken else located
        planet, pay = name(view.pack, job.to, style), number(job.pay)
        if brief:
            entries.append(", ".join(filter(None, [f"{planet} {pay}", *_tags(view, job, taken)])))
        else:
            facts = {"cargo": pack_text(view.pack, job.cargo), "planet": planet, "pay": pay}
            entries.append(
                dotted(tr("{cargo} for {planet}, {pay}", **facts), *_tags(view, job, taken))
            )
    return dotted(*entries) if brief else lines(*entries)


def _effects(view: View, choice: Choice) -> list[str]:
    credits = choice.credits + choice.per_cargo * len(view.cargo)
    said = [signed(credits)] if credits and not choice.prizes else []
    if choice.prizes:
        least, most = (number(credits + end(choice.prizes)) for end in (min, max))
        said.append(tr("roll for {least} to {most}", least=least, most=most))
    if choice.from_each_rival > 0:
        said.append(tr("{amount} from each rival", amount=signed(choice.from_each_rival)))
    elif choice.from_each_rival:
        said.append(tr("{amount} to each rival", amount=signed(choice.from_each_rival)))
    if choice.spoils_cargo and (cheapest := view.cheapest):
        facts = {"cargo": pack_text(view.pack, cheapest.cargo), "pay": number(cheapest.pay)}
        said.append(tr("lose {cargo} ({pay})", **facts))
    if choice.grounds:
        said.append(tr("no flight this turn"))
    if late := late_if_grounded(view, choice):
        said.append(late)
    return said or [tr("nothing happens")]


def _answer(view: View, choice: Choice, style: BoardStyle) -> str:
    said = f"**{pack_text(view.pack, choice.label)}:** {', '.join(_effects(view, choice))}"
    if choice.good_deed:
        return marked(GOOD_DEED, dotted(said, tr("good deed")), style)
    return marked(BAD_DEED, dotted(said, tr("bad deed")), style) if choice.bad_deed else said


def question(view: View, card: EventCard, style: BoardStyle) -> str:
    """Set out a card, and the answers that are open to the seat."""
    choices = (card.choices[move.choice - 1] for move in view.legal if isinstance(move, Choose))
    title, said = pack_text(view.pack, card.title), flavour(view.pack, card.flavour)
    return lines(f"**{title}**", said, *(_answer(view, choice, style) for choice in choices))


def choice_made(pack: Pack, card: int, choice: int) -> Choice:
    return pack.event(card).choices[choice - 1]

"""Decrees put into words."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from engine.game import Event
from engine.notation import Action
from engine.star_truck.actions import Decree
from engine.star_truck.expansions.contracts import decrees as d
from engine.star_truck.expansions.contracts.table import DecreeKind
from engine.star_truck.expansions.contracts.terms import terms
from engine.star_truck.expansions.expansion import present
from engine.star_truck.pack import Pack
from engine.star_truck.view import View
from render.escaping import Names
from render.language import Phrase, local, number, tr, trn
from render.pack_words import flavour, pack_text
from render.screen import BoardStyle
from render.star_truck.words import marked, place, signed
from render.verbs import Choice, Param, Verb, pick
from render.wording import listed, sentences

MARK, PAGE = "📣", "vote"
MOST_NAMED = 4
LABELS = {
    DecreeKind.BOOM: Phrase("Boom in {sector}"),
    DecreeKind.EMBARGO: Phrase("Embargo on {sector}"),
    DecreeKind.INSPECTION: Phrase("Inspect every hold"),
    DecreeKind.CONTRACT: Phrase("Contract for {amount}"),
    DecreeKind.SUBSIDY: Phrase("Subsidy for {permit}"),
    DecreeKind.AUDIT: Phrase("Audit every permit"),
    DecreeKind.RELIEF: Phrase("Relief for the poorest"),
}
KINDS = {
    DecreeKind.BOOM: Phrase("boom"),
    DecreeKind.EMBARGO: Phrase("embargo"),
    DecreeKind.INSPECTION: Phrase("inspection"),
    DecreeKind.CONTRACT: Phrase("contract"),
    DecreeKind.SUBSIDY: Phrase("subsidy"),
    DecreeKind.RELIEF: Phrase("relief"),
    DecreeKind.AUDIT: Phrase("audit"),
}
EFFECTS = {
    DecreeKind.BOOM: Phrase(
        "From round {first} to round {last}, each delivery in {sector} pays {amount} more."
    ),
    DecreeKind.EMBARGO: Phrase(
        "From round {first} to round {last}, each delivery in {sector} pays {amount} less."
    ),
    DecreeKind.INSPECTION: Phrase("After round {last}, each cargo still aboard costs {amount}."),
    DecreeKind.CONTRACT: Phrase(
        "In round {first}, a contract for {amount} opens, from {origin} to {to}."
    ),
    DecreeKind.SUBSIDY: Phrase("In round {first}, each holder of {permit} gets {amount}."),
    DecreeKind.AUDIT: Phrase("In round {first}, each permit costs its holder {amount}."),
    DecreeKind.RELIEF: Phrase("In round {first}, the richest pays the poorest up to {amount}."),
}
IN_FORCE = {
    DecreeKind.BOOM: Phrase("**Boom:** {sector} pays {amount} more"),
    DecreeKind.EMBARGO: Phrase("**Embargo:** {sector} pays {amount} less"),
    DecreeKind.INSPECTION: Phrase("**Inspection** after round {last}: {amount} a cargo"),
}
"""The others do all that they do at once."""
REFUSALS: dict[StrEnum, Phrase] = {
    d.DecreeRefusal.DECREE_PICKED: Phrase("The next decree has been picked already."),
    d.DecreeRefusal.DECREE_NOT_DEALT: Phrase("That decree is no longer on offer."),
    d.DecreeRefusal.NO_BALLOT: Phrase("No vote on that decree is open. `/hand` shows any that is."),
}


def _facts(pack: Pack, decree: Decree, last: int) -> tuple[DecreeKind, dict[str, object]]:
    card = terms(pack).decrees[decree.card]
    facts: dict[str, object] = {"amount": number(card.amount), "first": decree.start, "last": last}
    if card.kind is DecreeKind.CONTRACT:
        return card.kind, facts | {"origin": place(pack, decree.at), "to": place(pack, decree.to)}
    if card.kind is DecreeKind.SUBSIDY:
        return card.kind, facts | {"permit": pack_text(pack, pack.permits[decree.at])}
    return card.kind, facts | {"sector": pack_text(pack, pack.sectors[decree.at])}


def _facts_in(view: View, decree: Decree) -> tuple[DecreeKind, dict[str, object]]:
    return _facts(view.pack, decree, d.last_round_of(view.pack, view.options, decree.start))


def _title(pack: Pack, decree: Decree, text_of: Callable[[Pack, str], str]) -> str:
    card = terms(pack).decrees[decree.card]
    name = "" if card.kind is DecreeKind.CONTRACT else text_of(pack, pack.permits[decree.at])
    return LABELS[card.kind](amount=number(card.amount), sector=name, permit=name)


def title(pack: Pack, decree: Decree) -> str:
    return _title(pack, decree, pack_text)


def effect(view: View, decree: Decree) -> str:
    kind, facts = _facts_in(view, decree)
    return EFFECTS[kind](**facts)


def choice(view: View, decree: Decree) -> tuple[str, str]:
    """Return the label of a dealt decree's button, and a sentence on what it does."""
    return _title(view.pack, decree, local), effect(view, decree)


def label(view: View, action: Action) -> str:
    ballot = present(view.extras).ballot
    if not (isinstance(action, d.Vote) and 0 < action.choice <= len(ballot)):
        return ""
    return _title(view.pack, ballot[action.choice - 1], local)


def whom(view: View, decree: Decree, names: Names) -> str:
    """Say whom a decree would touch as things stand, from public facts alone."""
    pack = view.pack
    if terms(pack).decrees[decree.card].kind in (DecreeKind.BOOM, DecreeKind.EMBARGO):
        holders = [n for n in view.seated if pack.sectors[decree.at] in view.trucks[n].permits]
        if not holders:
            return tr("Nobody holds its permit.")
        return tr("Permit holders: {captains}.", captains=names.of(holders))
    effects = d.known_effects(pack, view.trucks, decree).items()
    sums = _changes(sorted(effects, key=lambda each: -abs(each[1]))[:MOST_NAMED], names)
    return tr("As things stand: {sums}.", sums=sums) if sums else ""


def _changes(changes: Iterable[tuple[int, int]], names: Names) -> str:
    return ", ".join(f"{names[seat]} {signed(change)}" for seat, change in changes if change)


def _backers(event: d.Decreed) -> dict[Decree, list[int]]:
    backers: dict[Decree, list[int]] = {}
    for seat, decree in event.votes:
        backers.setdefault(decree, []).append(seat)
    return backers


def votes(pack: Pack, event: d.Decreed, names: Names) -> str:
    """Open the votes or petitions, the most wanted decree first."""
    backers = _backers(event)
    ranked = sorted(backers, key=lambda decree: (decree != event.decree, -len(backers[decree])))
    count = "; ".join(f"{title(pack, each)}: {names.of(backers[each])}" for each in ranked)
    if not count:
        return ""
    return (
        tr("Votes: {votes}.", votes=count)
        if event.by_vote
        else tr("Petitions: {votes}.", votes=count)
    )


def carried(pack: Pack, event: d.Decreed, names: Names) -> str:
    """Open the votes in one short sentence. A decree's kind names it, unless two share one."""
    if not event.by_vote:
        return tr("The dice picked it.") if event.by_dice else ""
    kinds = {decree: terms(pack).decrees[decree.card].kind for _, decree in event.votes}
    distinct = len(set(kinds.values())) == len(kinds)
    backers = _backers(event)
    won = backers.pop(event.decree)
    lost = [
        f"{names.of(seats)} ({KINDS[kinds[decree]]() if distinct else title(pack, decree)})"
        for decree, seats in backers.items()
    ]
    facts = {"captains": names.of(won), "others": listed(lost)}
    if not lost:
        return trn("{captains} voted for it.", "{captains} voted for it.", len(won), **facts)
    if event.by_dice:
        return tr("The dice backed {captains} against {others}.", **facts)
    return trn("{captains} outvoted {others}.", "{captains} outvoted {others}.", len(won), **facts)


def in_force(view: View, style: BoardStyle) -> str:
    if (decree := present(view.extras).decree) is None:
        return ""
    kind, facts = _facts_in(view, decree)
    return marked(MARK, IN_FORCE[kind](**facts), style) if kind in IN_FORCE else ""


def to_come(view: View, style: BoardStyle) -> str:
    decree = present(view.extras).next_decree
    if decree is None or view.ending:
        return ""
    return marked(MARK, effect(view, decree), style)


def narrate(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case d.Decreed(decree, last, by_dice):
            kind, facts = _facts(pack, decree, last)
            does, count = EFFECTS[kind](**facts), votes(pack, event, names)
            if not (by_dice or event.by_vote):  # the Minister adds a line of their own
                return sentences(tr("**Decree from the Minister.** {effect}", effect=does), count)
            if not event.by_vote:
                said = tr("**Decree, picked by the dice.** {effect}", effect=does)
            elif by_dice:
                said = tr("**Decree, by the dice after a tied vote.** {effect}", effect=does)
            else:
                said = tr("**Decree, by the captains' vote.** {effect}", effect=does)
            return sentences(said, count or flavour(pack, terms(pack).decrees[decree.card].flavour))
        case d.VoteSealed(_, decree):
            return tr("You asked for: {decree}.", decree=title(pack, decree))
        case d.DecreePaid(decree, changes) if changes:
            return f"**{title(pack, decree)}:** {_changes(changes, names)}."
        case d.FeeAdjusted(seat, change):
            sums = {"captain": names[seat], "amount": number(abs(change))}
            if change > 0:
                return tr("The boom brought {captain} {amount} more.", **sums)
            return tr("The embargo cost {captain} {amount}.", **sums)
        case d.HoldInspected(seat, cargoes, amount):
            return trn(
                "The inspectors charged {captain} {amount} for {n} cargo.",
                "The inspectors charged {captain} {amount} for {n} cargoes.",
                cargoes,
                captain=names[seat],
                amount=number(amount),
            )
    return ""


def _ballot(view: View) -> list[Choice]:
    ballot = enumerate(present(view.extras).ballot, 1)
    return [Choice(choice(view, decree)[0], str(n)) for n, decree in ballot]


def _vote(view: View, decree: str) -> Action:
    if not (ballot := present(view.extras).ballot):
        return d.Vote(0, 0)  # the rules say why not
    known = {said: int(n) for title, n in _ballot(view) for said in (title, n)}
    return d.Vote(ballot[0].start, pick(decree, known, tr("decree")))


VOTE: Verb[View] = Verb(
    "contract vote",
    tr("Contracts: vote or petition for the next decree"),
    _vote,
    (Param("decree", tr("Which decree"), suggest=_ballot),),
)

"""Decrees put into words."""

from enum import StrEnum

from engine.game import Event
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
from render.star_truck.words import marked, place, sentences

MARK = "📣"
LABELS = {
    DecreeKind.BOOM: Phrase("Boom in {sector}"),
    DecreeKind.EMBARGO: Phrase("Embargo on {sector}"),
    DecreeKind.INSPECTION: Phrase("Inspect every hold"),
    DecreeKind.CONTRACT: Phrase("Contract for {amount}"),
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
}
IN_FORCE = {
    DecreeKind.BOOM: Phrase("**Boom:** {sector} pays {amount} more"),
    DecreeKind.EMBARGO: Phrase("**Embargo:** {sector} pays {amount} less"),
    DecreeKind.INSPECTION: Phrase("**Inspection** after round {last}: {amount} a cargo"),
}
"""A contract by decree is listed with the others."""
REFUSALS: dict[StrEnum, Phrase] = {
    d.DecreeRefusal.DECREE_PICKED: Phrase("The next decree has been picked already."),
    d.DecreeRefusal.DECREE_NOT_DEALT: Phrase("That decree is no longer on offer."),
}


def _facts(pack: Pack, decree: Decree, last: int) -> tuple[DecreeKind, dict[str, object]]:
    card = terms(pack).decrees[decree.card]
    facts: dict[str, object] = {"amount": number(card.amount), "first": decree.start, "last": last}
    if card.kind is DecreeKind.CONTRACT:
        return card.kind, facts | {"origin": place(pack, decree.at), "to": place(pack, decree.to)}
    return card.kind, facts | {"sector": pack_text(pack, pack.sectors[decree.at])}


def _facts_in(view: View, decree: Decree) -> tuple[DecreeKind, dict[str, object]]:
    return _facts(view.pack, decree, d.last_round_of(view.pack, view.options, decree.start))


def choice(view: View, decree: Decree) -> tuple[str, str]:
    """Return the label of a dealt decree's button, and a sentence on what it does."""
    kind, facts = _facts_in(view, decree)
    sector = "" if kind is DecreeKind.CONTRACT else local(view.pack, view.pack.sectors[decree.at])
    return LABELS[kind](amount=facts["amount"], sector=sector), EFFECTS[kind](**facts)


def in_force(view: View, style: BoardStyle) -> str:
    if (decree := present(view.extras).decree) is None:
        return ""
    kind, facts = _facts_in(view, decree)
    return marked(MARK, IN_FORCE[kind](**facts), style) if kind in IN_FORCE else ""


def to_come(view: View, style: BoardStyle) -> str:
    decree = present(view.extras).next_decree
    if decree is None or view.ending:
        return ""
    return marked(MARK, choice(view, decree)[1], style)


def narrate(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case d.Decreed(decree, last, by_dice):
            kind, facts = _facts(pack, decree, last)
            effect = EFFECTS[kind](**facts)
            if not by_dice:  # the Minister adds a line of their own
                return tr("**Decree from the Minister.** {effect}", effect=effect)
            said = tr("**Decree, picked by the dice.** {effect}", effect=effect)
            return sentences(said, flavour(pack, terms(pack).decrees[decree.card].flavour))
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

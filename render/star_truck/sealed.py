"""The questions whose answers are sealed until the shift ends: a bid, a vote and a call."""

from collections.abc import Sequence

from engine.notation import Action
from engine.star_truck.actions import Call
from engine.star_truck.computers import rivals
from engine.star_truck.expansions.contracts.decrees import Vote
from engine.star_truck.expansions.contracts.tender import bids_open_to, table_of
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Tender
from engine.star_truck.pack import CallTerms, Per
from engine.star_truck.rules.calls import LONGEST_LEAD
from engine.star_truck.state import Step
from render.escaping import isolated
from render.fitting import clip
from render.language import Phrase, number, tr
from render.pack_words import flavour, pack_text
from render.presenter import TEXT_ROOM
from render.screen import Look, Screen, button, button_rows
from render.star_truck import board, cards
from render.star_truck.expansions import contracts, deals, decrees, tenders
from render.star_truck.expansions.presenter import TruckSight
from render.star_truck.words import dotted, marked, named, signed
from render.wording import lines, sentences

NAME_ROOM = 20
COUNTED = {
    Per.CARGO: Phrase("Name a captain in secret. For each cargo that they carried:"),
    Per.PERMIT: Phrase("Name a captain in secret. For each permit that they held:"),
    Per.SQUARE: Phrase("Name a captain in secret. For each square between your trucks:"),
    Per.LEAD: Phrase("Name a captain in secret. For each 100 of their lead on you, up to {most}:"),
}


def front(sight: TruckSight, page: str) -> Screen | None:
    """Return the question that waits for the seat, or that it has turned back to."""
    view, extras = sight.view, sight.view.extras
    if extras and not view.me.removed and (page or view.step is not Step.SETUP):
        if extras.tender and (page == tenders.PAGE or (not page and extras.bid is None)):
            return _bid(sight, extras.tender)
        if extras.ballot and (page == decrees.PAGE or (not page and extras.vote is None)):
            return _vote(sight)
    return _call(sight) if view.step is Step.CALL and not page else None


def _asking(sight: TruckSight, text: str, answers: Sequence[tuple[str, Action]]) -> Screen:
    def look(action: Action) -> Look:
        every = sight.suggested is not None and not sight.suggestions
        return Look.SUGGESTED if every or action == sight.suggested else Look.PLAIN

    offers, see_them = deals.also_waiting(sight._replace(suggested=answers[0][1]))
    standing = lines(f"-# {board.lead(sight.view, sight.names)}", offers)
    buttons = [button(label, action, look(action)) for label, action in answers]
    rows = button_rows([*buttons, *filter(None, [see_them])])
    return Screen(clip(lines(text, standing), TEXT_ROOM), rows=rows)


def _bid(sight: TruckSight, tender: Tender) -> Screen:
    view, pack, seat = sight.view, sight.view.pack, present(sight.view.seat)
    table = table_of(pack)
    facts = {"cargo": tenders.cargo(pack, tender.freight), "penalty": number(table.penalty)}
    facts["planet"] = named(pack, pack.planet_at[tender.to], sight.style)
    on_the_way = False
    if tender.last_round and not view.ending:
        on_the_way = any(pack.square_of[job.to] == tender.to for job in view.cargo.values())
        job = tr(
            "The lowest bid must fly it to {planet} in rounds {first} to {last}, or pay {penalty}.",
            first=tender.closes + 1,
            last=tender.last_round,
            **facts,
        )
    else:
        job = tr("The lowest bid is paid as the bids are opened, with no flight to make.")
    costs = (
        tr("**you {costs}**", costs=number(tender.costs[n]))
        if n == seat
        else f"{sight.names[n]} {number(tender.costs[n])}"
        for n in tender.poorest_first
        if n in view.seated
    )
    text = lines(
        marked(tenders.MARK, tr("**Sealed tender:** {cargo}", **facts), sight.style),
        job,
        tr("You have cargo for that planet.") if on_the_way else "",
        tr("Costs: {costs}", costs=dotted(*costs)),
        tr(
            "-# Each may ask {least} to {most} above their costs, and keeps the difference. "
            "The poorer, listed first, wins a tie.",
            least=number(table.margins[0]),
            most=number(table.margins[-1]),
        ),
        tenders.own_bid(present(view.extras).bid),
        *contracts.own_charters(view, sight.style),
    )
    bids = [bid for bid in bids_open_to(pack, tender, seat) if bid.fee != present(view.extras).bid]
    return _asking(sight, text, [(tenders.label(view, bid), bid) for bid in bids])


def _vote(sight: TruckSight) -> Screen:
    view, extras = sight.view, present(sight.view.extras)
    if sight.governed:
        ask = tr("**Petition the Minister** for the next decree. If they pick none, it is a vote.")
    else:
        ask = tr("**Vote in secret** for the next decree. The dice break a tie.")
    offered = (
        f"- {sentences(decrees.effect(view, each), decrees.whom(view, each, sight.names))}"
        for each in extras.ballot
    )
    own = extras.vote and tr("-# You chose: {decree}", decree=decrees.title(view.pack, extras.vote))
    votes = [Vote(each.start, n) for n, each in enumerate(extras.ballot, 1) if each != extras.vote]
    hold = cards.hold(view, sight.style, brief=True)
    text = lines(hold, marked(decrees.MARK, ask, sight.style), own or "", *offered)
    return _asking(sight, text, [(decrees.label(view, vote), vote) for vote in votes])


def _what_a_call_does(terms: CallTerms) -> str:
    sums = {name: number(getattr(terms, name)) for name in ("takes", "earns", "gives", "price")}
    return sentences(
        COUNTED[terms.per](most=number(100 * LONGEST_LEAD)),
        tr("They pay you {takes}.", **sums) if terms.takes else "",
        tr("The Ministry pays you {earns}.", **sums) if terms.earns else "",
        tr("The Ministry pays them {gives}.", **sums) if terms.gives else "",
        tr("You pay them a flat {price}.", **sums) if terms.price else "",
    )


def _call(sight: TruckSight) -> Screen:
    view, card = sight.view, present(sight.view.question)
    terms, calls = present(card.call), [move for move in view.legal if isinstance(move, Call)]
    spared = len(calls) < len(view.seated) - 1
    small_print = sentences(
        tr("It counts things as the shift began, and is paid when it ends.")
        if view.options.overlap
        else tr("It counts things as the round began, and is paid when it ends."),
        tr("Callers who name one captain share what they take.") if terms.takes else "",
        tr("The poorest captain is spared.") if spared else "",
    )
    wealth = (f"{sight.names[c.rival]} {number(view.trucks[c.rival].wealth)}" for c in calls)
    text = lines(
        f"**{pack_text(view.pack, card.title)}**",
        flavour(view.pack, card.flavour),
        _what_a_call_does(terms),
        f"-# {small_print}",
        tr("Wealth: {captains}", captains=dotted(*wealth)),
    )
    return _asking(sight, text, [(call_label(sight, call), call) for call in calls])


def call_label(sight: TruckSight, call: Call) -> str:
    own, theirs = rivals.sums(sight.view, call.rival)
    name = isolated(clip(sight.names.raw[call.rival], NAME_ROOM))
    return tr(
        "{captain} {theirs} · you {own}", captain=name, theirs=signed(theirs), own=signed(own)
    )

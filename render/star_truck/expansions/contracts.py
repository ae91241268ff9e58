"""Contracts on screen."""

from msgspec.structs import replace

from engine.game import Event
from engine.notation import Action
from engine.star_truck.actions import Move, Reject, Stay
from engine.star_truck.computers import navigation
from engine.star_truck.expansions.contracts import rules as c
from engine.star_truck.expansions.contracts.decrees import Vote, inspection_charge
from engine.star_truck.expansions.contracts.table import Contracts
from engine.star_truck.expansions.contracts.tactics import (
    as_decreed,
    as_paid,
    calls_from,
    closes,
    costs_more_than_it_pays,
)
from engine.star_truck.expansions.contracts.tender import Bid
from engine.star_truck.expansions.contracts.terms import terms
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.saved import Contract
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.state import Step
from engine.star_truck.view import View
from render.escaping import Names
from render.language import Phrase, number, tr, trn
from render.pack_words import flavour
from render.screen import BoardStyle, Button, Note, button, page
from render.star_truck.expansions import decrees, tenders
from render.star_truck.expansions.presenter import ExpansionPresenter, TruckSight
from render.star_truck.words import (
    dotted,
    lateness,
    located,
    named,
    next_odds,
    percent,
    perils,
    place,
    planet_emoji,
    signed,
)
from render.wording import lines, paragraphs, sentences

EXPLAINED_UNTIL = 3
"""The last round in which the panel says what a contract is."""
MOST_NAMED = 3
"""More carriers than this are counted, to keep the board short."""


def _facts(pack: Pack, contract: Contract) -> dict[str, str]:
    return {
        "cargo": tenders.cargo(pack, contract.freight),
        "origin": place(pack, contract.origin),
        "to": place(pack, contract.to),
        "fee": number(contract.fee),
    }


def _route(view: View, contract: Contract, style: BoardStyle) -> dict[str, str]:
    pack = view.pack

    def stop(square: int) -> str:
        planet, covered = pack.planet_at[square], any(t.square == square for t in view.trucks)
        if view.step is Step.MOVE and style is BoardStyle.EMOJI:  # the map is just above
            return pack.board.names[square] if covered else planet_emoji(pack)[planet]
        return (located if covered else named)(pack, planet, style)

    return {"origin": stop(contract.origin), "to": stop(contract.to), "fee": number(contract.fee)}


def _race(contract: Contract, names: Names) -> str:
    """Say who leads the race for a contract."""
    seats = contract.completed or contract.carriers
    if len(seats) > MOST_NAMED:
        if contract.completed:
            return trn("completed by {n} captain", "completed by {n} captains", len(seats))
        return trn("carried by {n} captain", "carried by {n} captains", len(seats))
    if contract.completed:
        return tr("completed by {captains}", captains=names.of(seats))
    return tr("carried by {captains}", captains=names.of(seats)) if seats else ""


def _deadline(view: View, contract: Contract) -> str:
    return tr("by round {round}", round=closes(view, contract))


def _entry(style: BoardStyle, *parts: str) -> str:
    said = dotted(*parts)
    return (
        f"{tenders.MARK} {said}"
        if style is BoardStyle.EMOJI
        else tr("Contract: {terms}", terms=said)
    )


def listing(view: View, contract: Contract, names: Names, style: BoardStyle) -> str:
    facts, race = _route(view, contract, style), _race(contract, names)
    if contract.holder is None:
        route = tr("**{fee}** from {origin} to {to}", **facts)
    else:
        route = tr("{captain} to {to} for **{fee}**", captain=names[contract.holder], **facts)
        race = tr("flown") if contract.completed else ""
    return _entry(style, route, race, _deadline(view, contract))


def on_the_board(view: View, names: Names, style: BoardStyle) -> Note | None:
    if not view.options.contracts:
        return None
    text = lines(
        *(listing(view, contract, names, style) for contract in present(view.extras).contracts),
        tenders.on_the_board(view, style),
        decrees.in_force(view, style),
        decrees.to_come(view, style),
    )
    return Note(tr("Contracts"), text) if text else None


def _own_part(view: View, contract: Contract, style: BoardStyle) -> str:
    facts = _route(view, contract, style)
    if view.seat in contract.completed:
        return _entry(
            style, tr("Done: you get **{fee}** after round {last}", last=view.end_of_shift, **facts)
        )
    if view.seat in contract.carriers:
        late = contract.penalty and tr("{amount} if late", amount=signed(-contract.penalty))
        aboard = tr("**{fee}** aboard, for {to}", **facts)
        return _entry(style, aboard, _deadline(view, contract), late or "")
    return _entry(style, tr("**{fee}** from {origin} to {to}", **facts), _deadline(view, contract))


def own_charters(view: View, style: BoardStyle) -> list[str]:
    contracts = present(view.extras).contracts
    return [_own_part(view, charter, style) for charter in contracts if charter.holder == view.seat]


def reminders(view: View, style: BoardStyle) -> list[str]:
    own = [c for c in present(view.extras).contracts if c.holder in (None, view.seat)]
    if view.step in (Step.MOVE, Step.OFFER):  # the map or the card needs the height
        own = [contract for contract in own if view.seat not in contract.completed]
    said = [_own_part(view, contract, style) for contract in own]
    if (
        any(c.holder is None for c in own)
        and view.step is Step.MINISTRY
        and view.round <= EXPLAINED_UNTIL
    ):
        said.append(
            tr("-# A contract is a race open to all: collect at one planet, deliver at the other.")
        )
    # Each delivery's button has the decree's change in its pay.
    if view.step is Step.MOVE and not inspection_charge(view.pack, present(view.extras).decree):
        return said
    return [*said, *filter(None, [decrees.in_force(view, style)])]


def rules(pack: Pack) -> str:
    table = terms(pack)
    picked = (
        tr(
            "A Minister with no stake picks it, and sees the captains' petitions. Otherwise the "
            "captains vote in secret, the dice break a tie, and the votes are then opened."
        )
        if table.decrees_voted
        else tr("If the Minister is playing, or does not pick, the dice pick.")
    )
    decreed = tr(
        "**Decrees.** Every {rounds} rounds, or with `overlap` every shift, {dealt} decrees are "
        "dealt, and one of them then holds for everyone.",
        rounds=table.decree_rounds,
        dealt=table.decrees_dealt,
    )
    return paragraphs(
        tr("**[ours]** The lobby's preset As printed plays without any of this."),
        tenders.rules(pack),
        _rules_of_the_race(table) if table.open else "",
        sentences(decreed, picked),
    )


def _rules_of_the_race(table: Contracts) -> str:
    return paragraphs(
        trn(
            "There is {n} public job at a time, which every captain can race for.",
            "There are {n} public jobs at a time, which every captain can race for.",
            table.open,
        ),
        tr(
            "End a turn on a contract's first planet to collect its freight, and then on the "
            "second to complete it. If a rival is parked on the planet, a square beside it will "
            "do. There is freight for everyone. It needs no permit and takes no room, and it "
            "cannot be traded or stolen."
        ),
        tr(
            "Contracts settle when the round ends, or with `overlap` the shift. Everyone who has "
            "completed one is paid in full, anyone else's freight is void, and a new one takes its "
            "place. One that nobody completes expires after about {rounds} rounds.",
            rounds=table.rounds_open,
        ),
    )


def closing(pack: Pack, closed: c.ContractClosed, names: Names) -> str:
    contract = closed.contract
    if contract.holder is not None:
        facts = _facts(pack, contract) | {"captain": names[contract.holder]}
        if contract.completed:
            return tr("{captain} earned **{fee}** for the charter: {cargo}.", **facts)
        paid = number(closed.penalty_paid)
        return tr("{captain} failed the charter to {to}, and paid **{paid}**.", paid=paid, **facts)
    if not contract.completed:
        return tr("The **{fee}** contract to {to} expired.", **_facts(pack, contract))
    return trn(
        "{captains} won **{fee}** for a contract: {cargo}.",
        "{captains} each won **{fee}** for a contract: {cargo}.",
        len(contract.completed),
        captains=names.of(contract.completed),
        **_facts(pack, contract),
    )


def narrate(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case c.ContractOpened(contract):
            said = tr(
                "**New contract:** {cargo}, from {origin} to {to}, for **{fee}**.",
                **_facts(pack, contract),
            )
            if contract.freight is None:
                return said
            return sentences(said, flavour(pack, terms(pack).freight[contract.freight].flavour))
        case c.FreightCollected(seat, contract):
            return tr(
                "{captain} collected the freight for a contract: {cargo}, bound for {to}.",
                captain=names[seat],
                **_facts(pack, contract),
            )
        case c.ContractCompleted(seat, contract):
            return tr(
                "{captain} completed a contract: {cargo}.",
                captain=names[seat],
                **_facts(pack, contract),
            )
        case c.ContractClosed(contract):
            void = tr(
                "The freight that {captains} carried is void.", captains=names.of(contract.carriers)
            )
            unpaid = contract.carriers and contract.holder is None
            return sentences(closing(pack, event, names), void if unpaid else "")
    return decrees.narrate(pack, event, names) or tenders.narrate(pack, event, names)


def _end_of(view: View, action: Action) -> int | None:
    if isinstance(action, Move):
        return view.pack.board.squares[action.square]
    return view.me.square if isinstance(action, Stay) else None


def _fees(view: View, square: int) -> tuple[int, int]:
    """Return the fees of the contracts that a call here would complete, and would begin."""
    calls = calls_from(view, square)
    completed = sum(contract.fee for contract in calls if view.seat in contract.carriers)
    return completed, sum(contract.fee for contract in calls) - completed


def label(view: View, action: Action) -> str:
    """Name a call for a contract. Its fee comes only when contracts settle."""
    square = _end_of(view, action)
    if square is None or not any(fees := _fees(view, square)):
        return tenders.label(view, action) or decrees.label(view, action)
    planet, (completed, begun) = view.pack.planet_at.get(square), fees
    stop = planet or view.pack.board.names[square]
    later = tr("{pay} later", pay=signed(completed)) if completed else ""
    if isinstance(action, Stay):
        if completed:
            return dotted(tr("Stay for the contract"), later, lateness(view, None))
        stay = tr("Stay to collect {fee} contract", fee=number(begun))
        return dotted(stay, _next(view, square), lateness(view, None))
    if planet and (landing := navigation.landing(as_decreed(view), planet)).delivered:
        said = tr("Deliver at {planet} · {pay}", planet=planet, pay=signed(landing.pay))
    elif completed:
        said = tr("Contract at {place}", place=stop)
    else:
        collect = tr("Collect {fee} contract at {place}", fee=number(begun), place=stop)
        said = dotted(collect, _next(view, square))
    return dotted(said, later, perils(view, square))


def _next(view: View, square: int) -> str:
    """Give the chance of a delivery on the next roll, counting the freight collected here."""
    paid = as_paid(view)
    freight = {
        n: WorkOrder("", view.pack.planet_at[contract.to], contract.fee)
        for n, contract in enumerate(calls_from(view, square), max(paid.cargo, default=0) + 1)
        if closes(view, contract) > view.round
    }
    odds = next_odds(replace(paid, cargo=paid.cargo | freight), square)
    return tr("{odds} next", odds=percent(odds)) if odds else ""


def buttons(sight: TruckSight) -> list[Button]:
    """Offer the way back to a question that has been answered."""
    extras, again = present(sight.view.extras), []
    if extras.tender and extras.bid is not None:
        again.append(button(tr("My bid…"), page(tenders.PAGE)))
    if extras.ballot and extras.vote:
        label = tr("My petition…") if sight.governed else tr("My vote…")
        again.append(button(label, page(decrees.PAGE)))
    return again


def reason(view: View, action: Action) -> str:
    if isinstance(action, Bid):
        return tr("That weighs what it would pay against what each rival can afford to bid.")
    if isinstance(action, Vote):
        return tr("That does the most for you, and the least for those who may beat you.")
    if isinstance(action, Reject) and view.offer and costs_more_than_it_pays(view, view.offer):
        return tr("It is likely to be still aboard at the inspection.")
    square = _end_of(view, action)
    completed, begun = (0, 0) if square is None else _fees(view, square)
    if completed:
        return tr("That completes a contract for {fee}.", fee=number(completed))
    if begun:
        return tr("That collects the freight of a contract for {fee}.", fee=number(begun))
    return ""


PRESENTER = ExpansionPresenter(
    "contracts",
    Phrase("Contracts"),
    tr("Sealed bids for the Ministry's charters, and its decrees"),
    rules,
    narrate,
    label,
    reason,
    verbs=(tenders.BID, decrees.VOTE),
    refusals=decrees.REFUSALS | tenders.REFUSALS,
    buttons=buttons,
    reminders=reminders,
)

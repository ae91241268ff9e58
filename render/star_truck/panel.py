"""A captain's private panel: the choice in front of them, and what they need to make it."""

from msgspec.structs import replace

from engine.notation import Action
from engine.star_truck import actions as a
from engine.star_truck.computers import navigation
from engine.star_truck.computers.expanded import stand_in
from engine.star_truck.expansions.expansion import present
from engine.star_truck.pack import Seal
from engine.star_truck.state import (
    MEMBERSHIP_FEE,
    MINISTRY_CARD_LIMIT,
    PERMIT_PRICE,
    PERMIT_REFUND,
    UNION_DUES,
    Step,
)
from engine.star_truck.view import View
from render.fitting import clip, length
from render.language import local, number, tr, trn
from render.order_styles import ALL_ORDERS_PAGE
from render.pack_words import pack_text
from render.presenter import NOTES_ROOM, ORDERS_PAGE, TEXT_ROOM
from render.screen import (
    BUTTONS_IN_A_ROW,
    BoardStyle,
    Button,
    Look,
    Note,
    Row,
    Screen,
    button,
    button_rows,
    menu,
    option,
    page,
)
from render.star_truck import advice, board, cards, chores, flight_pages, order_pages, sealed, words
from render.star_truck.expansions import deals, decrees, expanded, tenders
from render.star_truck.expansions.presenter import TruckSight
from render.wording import lines, listed, paragraphs

PERMITS_PAGE, HAND_PAGE = "sell", "hand"
"""Buttons already sent know the first by this name."""
ANSWERS = (a.Draw, a.Roll, a.Stay, a.Accept, a.Reject, a.Union, a.Choose, a.Forfeit)


def hand(view: View, style: BoardStyle = BoardStyle.EMOJI) -> Screen:
    me = view.me
    held = tr(
        "**Ministry cards** {held}/{most} (your permits): {cards}",
        held=me.ministry_cards,
        most=MINISTRY_CARD_LIMIT,
        cards=words.papers(view.pack, me),
    )
    load = tr("**Hold** {used}/{bays}", used=me.holds - view.free_bays, bays=me.holds)
    text = lines(held, load if view.cargo else tr("**Hold:** empty"), cards.hold(view, style))
    return Screen(clip(paragraphs(deals.in_hand(view), tenders.in_hand(view), text), TEXT_ROOM))


def panel(sight: TruckSight, name: str) -> Screen:
    view = sight.view
    if sight.suggested is not None:
        # Without suggestions the rules' first move stands in, so that no page can give one away.
        move = advice.highlighted(view, sight.suggested) if sight.suggestions else view.legal[0]
        sight = sight._replace(suggested=move)
    if name in (ORDERS_PAGE, ALL_ORDERS_PAGE):
        return order_pages.orders_page(view, sight.orders, name)
    if asking := sealed.front(sight, "" if name == chores.PAGE else name):
        # No offer is the question here, so each gets a line, as beside any ordinary move.
        offers = _offers(sight._replace(suggested=a.Stay()), _with_chores(view, asking, name))
        asking.text = lines(clip(asking.text, TEXT_ROOM - length(offers) - 1), offers)
        return asking
    if name == HAND_PAGE:
        return _whole_hand(sight)
    if view.legal and view.step is Step.MOVE:
        if name == flight_pages.SQUARES:
            return flight_pages.squares(sight)
        if name == flight_pages.ELSEWHERE:
            return flight_pages.elsewhere(sight)
    for expansion in expanded.in_play(view.options) if name else ():
        if own_page := expansion.page(sight, name):
            return own_page
    if name == PERMITS_PAGE and view.legal and view.step is Step.MINISTRY:
        return _permits(sight)
    if sight.suggested is None:
        screen = _waiting(sight)
    else:
        screen = _with_chores(view, _decision(sight, sight.suggested), name)
    status = lines(_status(sight), _offers(sight, screen))
    if length(screen.text) + length(status) < TEXT_ROOM:
        screen.text = lines(screen.text, status)
    else:
        screen.notes.append(Note(tr("Your truck"), clip(status, NOTES_ROOM - 100)))
    return screen


def _with_chores(view: View, question: Screen, name: str) -> Screen:
    if name == chores.PAGE:
        question.text = lines(tr("-# Each button does only what it says."), question.text)
        for row in (row for row in question.rows if isinstance(row, list)):
            row[:] = [replace(each, look=Look.PLAIN) for each in row]
    elif not name and chores.join(view, question):
        buttons = sum(len(row) for row in question.rows if isinstance(row, list))
        if view.step is not Step.MOVE and buttons < BUTTONS_IN_A_ROW:  # or else More has it
            question.rows.append([chores.step_by_step()])
    return question


def _offers(sight: TruckSight, screen: Screen) -> str:
    """Give a screen the button for the deals that wait, and return their line."""
    said, answer = deals.also_waiting(sight)
    if answer:
        _add_button(screen, answer)
    return said


def _add_button(screen: Screen, added: Button) -> None:
    for row in screen.rows:
        if isinstance(row, list) and len(row) < BUTTONS_IN_A_ROW:
            row.append(added)
            return
    screen.rows.append([added])


def more(sight: TruckSight) -> list[Row]:
    """Return the moves and pages that the panel leaves out."""
    own = [button(tr("My cards…"), page(HAND_PAGE))]
    if sight.suggested is None:
        return button_rows(own)
    return button_rows([*own, chores.step_by_step(), *_extras(sight)])


def _extras(sight: TruckSight) -> list[Button]:
    return [*order_pages.offers(sight.view, sight.orders), *expanded.more(sight)]


def _status(sight: TruckSight) -> str:
    """Say how the seat stands: where it is, its credits, who leads, its cargo and its orders."""
    view, seat = sight.view, present(sight.view.seat)
    if view.me.removed:
        return tr("You are out of the game.")
    if view.step is Step.SETUP:
        return ""
    credits = trn("**{n}** credit", "**{n}** credits", view.me.credits)
    truck = f"{board.badge(view, seat, sight.style)} {board.whereabouts(view, seat, sight.style)}"
    brief = view.step in (Step.MOVE, Step.OFFER)  # the map or the card needs the height
    # A question that turns on neither cargo nor deadlines gets the room.
    asked = view.step is Step.UNION
    asked = asked or (view.step is not Step.MOVE and expanded.question(sight) is not None)
    orders = order_pages.summary(view, sight.orders, whole=sight.suggested is None)
    if view.has_finished:
        orders = []
    reminders = [] if asked else expanded.reminders(view, sight.style)
    if (flying := view.step is Step.MOVE) and view.options.contracts:  # the buttons count it in
        reminders = [line for line in reminders if line != decrees.in_force(view, sight.style)]
    return lines(
        words.dotted(truck.strip(), credits, "" if flying else board.lead(view, sight.names)),
        cards.hold(view, sight.style, brief or asked, navigation.occupied(view)),
        *reminders,
        *(f"-# {line}" for line in orders),
    )


def _whole_hand(sight: TruckSight) -> Screen:
    view, pack = sight.view, sight.view.pack
    perks = (
        f"**{pack_text(pack, permit)}:** {perk}"
        for permit in view.me.permits
        if (perk := words.perk_of(pack, permit))
    )
    owned = listed(expanded.holdings(view, present(view.seat)))
    text = lines(*perks, owned and tr("**You own** {things}", things=owned))
    notes = [Note(tr("What you hold"), clip(text, NOTES_ROOM - 100))] if text else []
    return Screen(hand(view, sight.style).text, notes)


def _waiting(sight: TruckSight) -> Screen:
    view = sight.view
    text, answers = expanded.question(sight) or ("", ())
    if not text and view.options.overlap and view.step is Step.WAITING and not view.me.removed:
        if view.has_finished:
            text = tr("**You have played your last turn.** The game ends when everyone has.")
        else:
            text = tr("**You have played this shift.** The next one opens when everyone has.")
    return Screen(text, rows=button_rows([*answers, *_extras(sight)]))


def _decision(sight: TruckSight, suggested: Action) -> Screen:
    view = sight.view
    if view.step is Step.MOVE:
        return flight_pages.front(sight, suggested)
    text, others = expanded.question(sight) or (_question(sight, suggested), ())
    answers = _answers(sight, suggested)
    buttons = [_button(sight, answer, answer is answers[0]) for answer in answers]
    buttons[1:1] = others
    menus: list[Row] = []
    if view.step is Step.SETUP:
        menus = _launch_menus(sight)
    elif view.step is Step.MINISTRY:
        buttons.append(button(tr("Permits…"), page(PERMITS_PAGE)))
        menus = [] if sight.suggestions else _purchases(view)
    elif view.step in (Step.BILL, Step.DOCK) and sight.suggestions:
        menus = _sales(view)
    return Screen(text, rows=[*button_rows(buttons), *menus])


def _answers(sight: TruckSight, suggested: Action) -> list[tuple[Action, ...]]:
    """Return what each button would do: the suggested one first, or all as the rules list them."""
    view = sight.view
    if view.step is Step.OFFER:
        pairs = [(answer, helm) for helm in _helm(view) for answer in (a.Accept(), a.Reject())]
        if not sight.suggestions:
            return [*pairs]
        return [*dict.fromkeys([(suggested, _then(view, suggested)), *pairs])]
    moves = [move for move in view.legal if isinstance(move, ANSWERS) or view.interrupted]
    if sight.suggestions:
        moves = [suggested, *(move for move in moves if move != suggested)]
    elif view.step is Step.SETUP:
        moves = [move for move in view.legal if isinstance(move, a.Launch)]
    elif view.step in (Step.BILL, Step.DOCK):
        moves = list(view.legal)
    return [(move,) for move in moves]


def _helm(view: View) -> list[Action]:
    limit = view.options.dock_limit
    return [a.Roll()] if limit and view.me.parked >= limit else [a.Roll(), a.Stay()]


def _then(view: View, answer: Action) -> Action:
    """Return the steady captain's move at the helm, once the job on offer is answered."""
    cargo = dict(view.cargo)
    if isinstance(answer, a.Accept):
        cargo[len(cargo) + max(cargo, default=0)] = present(view.offer)
    return stand_in(replace(view, step=Step.HELM, offer=None, cargo=cargo, legal=_helm(view)))


def _button(sight: TruckSight, answer: tuple[Action, ...], first: bool) -> Button:
    view, move = sight.view, answer[0]
    planet = move.planet if isinstance(move, a.Launch) else None
    said = expanded.label(view, move) if len(answer) == 1 else expanded.label_of_both(view, *answer)
    return button(
        planet if planet and not sight.suggestions else said,  # so that two share a row
        answer,
        Look.SUGGESTED if first or not sight.suggestions else Look.PLAIN,
        words.control_emoji(view.pack, planet, sight.style),
    )


def _question(sight: TruckSight, suggested: Action) -> str:
    view, style = sight.view, sight.style
    match view.step:
        case Step.SETUP:
            sector = view.pack.sectors[view.me.sector]
            dealt = tr("**You hold the {sector} permit.**", sector=pack_text(view.pack, sector))
            ask = "" if sight.suggestions else tr("**Launch from which planet?**")
            perk = words.perk_of(view.pack, sector)
            return lines(f"{dealt} {perk}", board.grid(view, style), ask)
        case Step.MINISTRY:
            return _at_the_counter(sight, suggested)
        case Step.OFFER:
            return cards.offer(view, present(view.offer), style)
        case Step.CHOICE:
            return cards.question(view, present(view.question), style)
        case Step.UNION:
            seals = [job.seal for job in view.pack.work_orders]
            return trn(
                "**Join the union for {fee}?** It opens {n} job and closes {closed}. It takes a "
                "permit's slot, and each union card costs you {dues}.",
                "**Join the union for {fee}?** It opens {n} jobs and closes {closed}. It takes a "
                "permit's slot, and each union card costs you {dues}.",
                seals.count(Seal.UNION),
                closed=seals.count(Seal.DENIED),
                fee=MEMBERSHIP_FEE,
                dues=UNION_DUES,
            )
        case Step.BILL:
            owed = number(present(view.bill).total)
            return tr("**You owe {owed}.** Choose a permit to sell.", owed=owed)
        case Step.DOCK:
            charge = min(job.dock for job in view.cargo.values() if job.to == view.planet)
            return tr(
                "**You cannot pay the dock charge of {charge}.** Sell a permit, or give up the "
                "cargo.",
                charge=number(charge),
            )
        case _:
            return tr("**Fly, or stay?**")


def _at_the_counter(sight: TruckSight, suggested: Action) -> str:
    view = sight.view
    match suggested:
        case a.Buy(permit):
            return lines(
                tr("**Buy the {permit} permit?**", permit=pack_text(view.pack, permit)),
                words.unlocks(view, permit),
                tr("-# It counts {refund} at the end.", refund=PERMIT_REFUND),
            )
        case a.Sell(permit):
            said = tr("**Sell the {permit} permit?**", permit=pack_text(view.pack, permit))
            return lines(said, tr("That raises the dock charge for your cargo."))
        case a.Abandon(card):
            said = tr("**Abandon {cargo}?**", cargo=pack_text(view.pack, view.cargo[card].cargo))
            return lines(said, tr("It is in the way, and unlikely to pay."))
    if view.planet:
        planet = words.named(view.pack, view.planet, sight.style)
        return tr("**New turn at {planet}**", planet=planet)
    return tr("**New turn in open space**")


def _launch_menus(sight: TruckSight) -> list[Row]:
    view, emoji = sight.view, sight.style is BoardStyle.EMOJI
    markers = (
        option(
            words.label(view, move), move, emoji=words.MARKERS[move.marker][0] if emoji else None
        )
        for move in view.legal
        if isinstance(move, a.Marker)
    )
    planets = (
        option(
            words.planet_label(view.pack, move.planet),
            move,
            emoji=words.control_emoji(view.pack, move.planet, sight.style),
        )
        for move in view.legal
        if isinstance(move, a.Launch) and sight.suggestions and move != sight.suggested
    )
    picked = view.me.marker and tr("Your truck: {truck}", truck=words.MARKERS[view.me.marker][1]())
    return [
        *menu(tr("Launch from another planet…"), planets),
        *menu(picked or tr("Pick a truck first…"), markers),
    ]


def _purchases(view: View) -> list[Row]:
    buys = (
        option(local(view.pack, move.permit), move, words.unlocks(view, move.permit))
        for move in view.legal
        if isinstance(move, a.Buy)
    )
    return menu(tr("Buy a permit…"), buys)


def _permits(sight: TruckSight) -> Screen:
    view = sight.view
    losses = (
        option(
            words.label(view, move),
            move,
            tr("It would pay {pay}", pay=number(view.cargo[move.card].pay)),
        )
        for move in view.legal
        if isinstance(move, a.Abandon)
    )
    terms = tr(
        "**Permits** cost {price}, and count {refund} at the end. You have {credits}.",
        price=PERMIT_PRICE,
        refund=PERMIT_REFUND,
        credits=number(view.me.credits),
    )
    rows = [
        *(_purchases(view) or order_pages.saving_up(view, sight.orders)),
        *_sales(view),
        *menu(tr("Abandon a cargo…"), losses),
    ]
    return Screen(clip(lines(terms, hand(view, sight.style).text), TEXT_ROOM), rows=rows)


def _sales(view: View) -> list[Row]:
    sales = (
        option(words.label(view, move), move, _at_stake(view, move.permit))
        for move in view.legal
        if isinstance(move, a.Sell)
    )
    return menu(tr("Sell a permit…"), sales)


def _at_stake(view: View, permit: str) -> str:
    cargoes = [local(view.pack, job.cargo) for job in view.cargo.values() if permit in job.permits]
    return (
        tr("Needed for {cargo}", cargo=listed(cargoes)) if cargoes else words.unlocks(view, permit)
    )

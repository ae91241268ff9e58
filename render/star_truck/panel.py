"""A captain's private panel: the hand, and the choice in front of them."""

from functools import lru_cache

from engine.notation import Action
from engine.star_truck.actions import (
    Abandon,
    Accept,
    Buy,
    Draw,
    Forfeit,
    Launch,
    Marker,
    Move,
    Reject,
    Roll,
    Sell,
    Stay,
    Union,
)
from engine.star_truck.computers import navigation
from engine.star_truck.computers.expanded import stand_in
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.pirates.tactics import in_danger
from engine.star_truck.expansions.upgrades.rules import Nudge
from engine.star_truck.orders.expanded import follow
from engine.star_truck.orders.instructions import Head, amend
from engine.star_truck.pack import Pack, Seal
from engine.star_truck.state import (
    MEMBERSHIP_FEE,
    MINISTRY_CARD_LIMIT,
    PERMIT_PRICE,
    PERMIT_REFUND,
    UNION_DUES,
    Step,
)
from engine.star_truck.view import View
from render.language import tr
from render.presenter import NOTES_ROOM, ORDERS_PAGE, TEXT_ROOM
from render.screen import (
    Button,
    Look,
    Note,
    Option,
    Row,
    Screen,
    button,
    button_rows,
    menu,
    option,
    page,
)
from render.star_truck import order_pages, words
from render.star_truck.board import grid, reach_key
from render.star_truck.expansions import deals, faces, pirates
from render.star_truck.expansions.face import TruckSight
from render.text import clip, count, length, lines, listed, paragraphs, plain

DOCK_BUTTONS = 4
PLAIN_MOVES = {Draw, Roll, Stay, Accept, Reject, Union, Forfeit}


def hand(view: View) -> Screen:
    me = view.me
    cards = f"**Ministry cards** {len(me.permits) + me.member}/{MINISTRY_CARD_LIMIT}"
    load = f"**Hold** {len(view.cargo)}/{me.holds}" if view.cargo else "**Hold:** empty"
    text = lines(f"{cards}: {words.papers(me)}", load, words.hold(view))
    offers = deals.in_hand(view)
    return Screen(clip(paragraphs(offers, text), TEXT_ROOM))


def panel(sight: TruckSight, name: str) -> Screen:
    view = sight.view
    if name == ORDERS_PAGE:
        return order_pages.orders_page(view, sight.orders)
    if name == "squares" and view.legal and view.step is Step.MOVE:
        return _squares(sight)
    for face in faces.in_play(view.options) if name else ():
        if own_page := face.page(sight, name):
            return own_page
    if name == "sell" and view.legal and view.step is Step.MINISTRY:
        screen = Screen("**Sell a permit, or abandon a cargo.**", rows=_disposals(view))
    elif sight.suggested is None and (asked := faces.question(sight)):
        screen = Screen(asked.text, rows=button_rows([*asked.buttons, *_extras(sight)]))
    elif sight.suggested is None:
        screen = Screen(_shift_played(sight), rows=button_rows(_extras(sight)))
    else:
        screen = _decision(sight, sight.suggested)
    me = view.me
    where = "" if me.square is None else f" · {words.place_label(view.pack, me.square)}"
    orders = (f"-# {line}" for line in order_pages.summary(view, sight.orders))
    owned = "; ".join(faces.holdings(view, present(view.seat)))
    title = f"{me.credits:,} credits{where}"
    held = lines(owned and f"**You own** {owned}", hand(view).text, *faces.reminders(view))
    text = paragraphs(held, lines(*orders))
    screen.notes.append(Note(title, clip(text, NOTES_ROOM - length(title))))
    return screen


def _shift_played(sight: TruckSight) -> str:
    view = sight.view
    if not view.options.overlap or view.step is not Step.WAITING or view.me.removed:
        return ""
    if view.round == view.last_round:
        return tr("**You have played your last turn.** The game ends when everyone has.")
    return tr("**You have played this shift.** The next one opens when everyone has.")


def _extras(sight: TruckSight) -> list[Button]:
    """Return the buttons that go under the choice itself."""
    return [*order_pages.offers(sight.view, sight.orders), *faces.more(sight)]


def _decision(sight: TruckSight, suggested: Action) -> Screen:
    view, orders = sight.view, sight.orders
    if view.step is Step.MOVE:
        return _after_the_roll(sight, suggested)
    buttons = [button(faces.label(view, suggested), suggested, Look.SUGGESTED)]
    others = (a for a in view.legal if type(a) in PLAIN_MOVES and a != suggested)
    buttons += [button(faces.label(view, action), action) for action in others]
    extras = _extras(sight)
    menus: list[Row] = []
    if view.step is Step.SETUP:
        menus = _launch_menus(view)
    elif view.step is Step.MINISTRY:
        menus = _permits_for_sale(view) or order_pages.saving_up(view, orders)
        if any(isinstance(action, Sell | Abandon) for action in view.legal):
            extras.append(button("Sell or abandon…", page("sell")))
    elif view.step in (Step.BILL, Step.DOCK):
        menus = _disposals(view)
    text, answers = faces.question(sight) or (_question(view, suggested), ())
    buttons[1:1] = answers
    return Screen(text, rows=[buttons, *menus, *button_rows(extras)])


def _question(view: View, suggested: Action) -> str:
    match view.step:
        case Step.SETUP:
            sector = plain(view.pack.sectors[view.me.sector])
            marker = " ".join(words.MARKERS[view.me.marker]) if view.me.marker else ""
            return lines(
                f"**You were dealt the {sector} permit.** Launch from any free planet there.",
                f"Your truck: {marker}" if marker else "Pick a truck first, or be given one.",
            )
        case Step.MINISTRY:
            then = "draw a Job card" if view.planet else "fly on"
            if isinstance(suggested, Buy):
                gain = f"{plain(suggested.permit)} {words.unlocks(view, suggested.permit)}."
                return f"**Buy permits if you like, then {then}.**\n{gain}"
            return "**You are docked: draw a Job card.**" if view.planet else "**Roll to fly on.**"
        case Step.OFFER:
            return _offer(view)
        case Step.UNION:
            seals = [job.seal for job in view.pack.work_orders]
            return (
                f"**Join the Interplanetary Trade Union for {MEMBERSHIP_FEE}?**\n"
                f"It opens {count(seals.count(Seal.UNION), 'job')}, closes "
                f"{seals.count(Seal.DENIED)} and takes a Ministry card slot for good. "
                f"Dues are {UNION_DUES} whenever a union card is drawn."
            )
        case Step.BILL if view.bill:
            return (
                f"**You owe {view.bill.total:,} and have {view.me.credits:,}.** "
                f"Choose a permit to sell for {PERMIT_REFUND}."
            )
        case Step.DOCK:
            charge = min(job.dock for job in view.cargo.values() if job.to == view.planet)
            return (
                f"**The dock charge is {charge:,} and you have {view.me.credits:,}.** "
                "Sell a permit to pay it, or give up the cargo."
            )
        case _:
            return "**Roll to fly, or stay docked** and draw again next turn."


def _offer(view: View) -> str:
    job, here = view.offer, view.me.square
    assert job is not None
    assert here is not None
    distance = view.pack.board.distance(here, view.pack.square_of[job.to])
    trip = f"{count(distance, 'square')} away" if distance else "fly out and land again"
    return lines(
        f"**Work order: {plain(job.cargo)}**",
        f"*{plain(job.flavour)}*" if job.flavour else "",
        f"To **{plain(words.planet_label(view.pack, job.to))}**, {trip}",
        f"Pays **{words.terms(job)}**",
        f"-# It {words.needs(job, view.options.union)}{' at the dock, too' * bool(job.permits)}.",
    )


def _launch_menus(view: View) -> list[Row]:
    markers = [a for a in view.legal if isinstance(a, Marker)]
    planets = [a for a in view.legal if isinstance(a, Launch)]
    return [
        *menu(
            "Pick a truck…",
            (option(faces.label(view, a), a, emoji=words.MARKERS[a.marker][0]) for a in markers),
        ),
        *menu(
            "Launch from another planet…", (option(faces.label(view, a), a) for a in planets[1:])
        ),
    ]


def _permits_for_sale(view: View) -> list[Row]:
    buys = [action for action in view.legal if isinstance(action, Buy)]
    return menu(
        f"Buy a permit for {PERMIT_PRICE}…",
        (option(buy.permit, buy, words.unlocks(view, buy.permit)) for buy in buys),
    )


def _disposals(view: View) -> list[Row]:
    sales = [
        option(faces.label(view, a), a, _at_stake(view, a) or words.unlocks(view, a.permit))
        for a in view.legal
        if isinstance(a, Sell)
    ]
    losses = [
        option(faces.label(view, a), a, f"It would pay {view.cargo[a.card].pay:,}")
        for a in view.legal
        if isinstance(a, Abandon)
    ]
    return [*menu("Sell a permit…", sales), *menu("Abandon a cargo…", losses)]


def _at_stake(view: View, sale: Sell) -> str:
    cargoes = [job.cargo for job in view.cargo.values() if sale.permit in job.permits]
    return f"Needed for {listed(cargoes)}" if cargoes else ""


def _after_the_roll(sight: TruckSight, suggested: Action) -> Screen:
    view, pack = sight.view, sight.view.pack
    reach, pays = navigation.reachable(view), navigation.payable(view)
    docks = sorted(
        (square for square in reach if square in pack.planet_at),
        key=lambda square: -pays.get(pack.planet_at[square], 0),
    )
    moves = [Move(pack.board.names[square]) for square in docks]
    shown: list[Action] = [m for m in moves[:DOCK_BUTTONS] if m != suggested]
    buttons = [_suggested_move(sight, suggested)]
    if not moves and not isinstance(suggested, Move):
        shown = [stand_in(view)]
    buttons += [button(faces.label(view, move), move) for move in shown]
    rest = (option(faces.label(view, m), m) for m in moves[DOCK_BUTTONS:] if m != suggested)
    extras = [button("Exact square…", page("squares")), *_extras(sight)]
    in_reach = listed([words.place(pack, square) for square in docks]) or "no planet"
    asked = faces.question(sight)
    text = lines(
        asked.text if asked else f"**You rolled {view.roll}.** Choose where to end your move.",
        grid(view, sight.style, set(reach)) or f"You can reach {in_reach}.",
        reach_key(view, sight.style),
        pirates.sighting(view, sight.style, rolled=True),
    )
    rows = [buttons, *menu("Dock somewhere else…", rest), *_headings(sight, pays, docks), extras]
    return Screen(text, rows=rows)


def _suggested_move(sight: TruckSight, move: Action) -> Button:
    view = sight.view
    if isinstance(move, Move) and view.pack.board.squares[move.square] not in view.pack.planet_at:
        head = Head(navigation.best_target(view))
        if follow(view, amend(view, sight.orders, head)).action == move:
            return button(f"Head toward {head.planet}", head, Look.SUGGESTED)
    return button(faces.label(view, move), move, Look.SUGGESTED)


def _headings(sight: TruckSight, pays: dict[str, int], docks: list[int]) -> list[Row]:
    view, pack, options = sight.view, sight.view.pack, []
    toward, taken = navigation.toward_each(view), navigation.taken(view)
    occupied = navigation.occupied(view)
    for planet in sorted(pack.square_of, key=lambda name: -pays.get(name, 0)):
        if pack.square_of[planet] in docks:
            continue
        if planet in taken:
            said = tr("Taken: the course flies elsewhere until it is free")
            options.append(option(words.planet_label(pack, planet), Head(planet), said))
            continue
        square, first = toward[planet], None
        # The course may nudge the roll, go round the raider, or make a delivery meanwhile.
        if view.extras or planet in occupied:
            first = follow(view, amend(view, sight.orders, Head(planet))).action
            square = pack.board.squares[first.square] if isinstance(first, Move) else square
        nudged = view.roll + first.by if isinstance(first, Nudge) else None
        options.append(_heading(pack, planet, pays.get(planet), square, nudged))
    return menu("Head toward a planet…", options)


@lru_cache(maxsize=4096)
def _heading(pack: Pack, planet: str, pay: int | None, square: int, nudged: int | None) -> Option:
    odds = navigation.dock_odds(pack.board.distance(square, pack.square_of[planet]))
    detail = f"Fly to {pack.board.names[square]}: {odds:.0%} to dock next turn"
    if nudged is not None:
        detail = f"Nudge to {nudged}, and dock now"
    fee = "" if pay is None else f" +{pay:,}"
    return option(words.planet_label(pack, planet) + fee, Head(planet), detail)


def _squares(sight: TruckSight) -> Screen:
    view = sight.view
    reach = navigation.reachable(view)
    by_column = sorted(reach, key=lambda square: (square % view.pack.width, square))
    names, planet_at = view.pack.board.names, view.pack.planet_at
    options = (
        option(names[s] + " (raid!)" * in_danger(view, s), Move(names[s]), planet_at.get(s, ""))
        for s in by_column
    )
    text = lines(
        f"**You rolled {view.roll}.** Pick any square in reach.",
        grid(view, sight.style, set(reach)),
        reach_key(view, sight.style),
        pirates.sighting(view, sight.style, rolled=True),
    )
    return Screen(text, rows=menu("Square", options))

"""Investments on screen."""

from enum import StrEnum

from engine.game import Event
from engine.notation import Action
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.investments.rules import (
    Divest,
    Divested,
    Dividend,
    Invest,
    Invested,
    StakeRefusal,
    dividend,
    stakes_of,
)
from engine.star_truck.expansions.investments.tactics import stake_worth
from engine.star_truck.orders.expanded import WantStake
from engine.star_truck.orders.instructions import Orders
from engine.star_truck.orders.printed import too_late
from engine.star_truck.pack import Pack
from engine.star_truck.view import View
from render.escaping import Names, plain
from render.language import Phrase, number, tr, trn
from render.presenter import ORDERS_PAGE
from render.screen import Button, Option, Screen, button, menu, option, page
from render.star_truck.expansions.presenter import ExpansionPresenter, Question, TruckSight
from render.star_truck.words import WANTED, named, percent, planet_label, read_planet
from render.verbs import Choice, Param, Verb
from render.wording import lines, listed, paragraphs, sentences

PAGE = "stakes"
WISHES_PAGE = f"{ORDERS_PAGE}-stakes"
MOST_LISTED = 3


def _terms(pack: Pack) -> str:
    table = present(pack.investments)
    return tr(
        "A stake costs {price}, and sells or counts toward wealth at {worth}. Whenever anyone pays "
        "a dock charge on its planet, the Ministry pays you {dividend} of that charge.",
        price=number(table.price),
        worth=number(table.worth),
        dividend=percent(table.dividend / 100),
    )


def rules(pack: Pack) -> str:
    if not pack.investments:
        return ""
    return paragraphs(
        tr(
            "**[ours]** Turn it on in the lobby. At the start of your turn, wherever you are, "
            "you may buy or sell stakes in planets."
        ),
        _terms(pack),
        tr(
            "A planet has one stake, and a captain may hold {most}. Your own deliveries pay you "
            "too, but stakes are public, and rivals may guess where you are bound.",
            most=pack.investments.most,
        ),
        tr(
            "A bill that your credits do not cover sells your stakes, the newest first, before any "
            "permit."
        ),
    )


def narrate(pack: Pack, event: Event, names: Names) -> str:
    if not isinstance(event, Invested | Divested | Dividend):
        return ""
    facts = {"captain": names[event.seat], "planet": plain(event.planet)}
    if isinstance(event, Dividend):
        amount = number(event.amount)
        return tr("The stake in {planet} paid {captain} {amount}.", amount=amount, **facts)
    if isinstance(event, Invested):
        return tr("{captain} bought the stake in {planet}.", **facts)
    return tr("{captain} sold the stake in {planet}.", **facts)


def label(view: View, action: Action) -> str:
    table = present(view.pack.investments)
    match action:
        case Invest():
            return tr("Buy the stake ({price})", price=number(table.price))
        case Divest():
            return tr("Sell the stake (+{worth})", worth=number(table.worth))
    return ""


def _from_own_cargo(view: View, planet: str) -> int:
    return dividend(view.pack, sum(j.dock for j in view.cargo.values() if j.to == planet))


def _facts(view: View, planet: str) -> str:
    bound = sum(job.to == planet for job in view.pack.work_orders)
    said = trn("{n} job in the deck goes there.", "{n} jobs in the deck go there.", bound)
    own = _from_own_cargo(view, planet)
    return sentences(said, tr("Your own cargo would bring {own}.", own=number(own)) if own else "")


def _outlook(view: View, planet: str) -> str:
    aboard = _from_own_cargo(view, planet)
    total = number(int(round(stake_worth(view, planet), -1)))
    if not aboard:
        return tr("It should earn about {total}.", total=total)
    return tr(
        "It should earn about {total}. Your own cargo would bring {own}.",
        total=total,
        own=number(aboard),
    )


def reason(view: View, action: Action) -> str:
    match action:
        case Invest(planet):
            said = tr("The stake in {planet} is worth buying.", planet=plain(planet))
            return f"{said} {_outlook(view, planet)}"
        case Divest(planet):
            return tr(
                "Selling the stake in {planet} raises the dock charge for your cargo.",
                planet=plain(planet),
            )
    return ""


def question(sight: TruckSight) -> Question | None:
    view = sight.view
    match sight.suggested:
        case Invest(planet):
            heading = tr(
                "**Buy the stake in {planet}?**", planet=named(view.pack, planet, sight.style)
            )
            worth = number(present(view.pack.investments).worth)
            detail = lines(
                _outlook(view, planet), tr("-# It also counts {worth} at the end.", worth=worth)
            )
        case Divest(planet):
            heading = tr(
                "**Sell your stake in {planet}?**", planet=named(view.pack, planet, sight.style)
            )
            detail = tr("That raises the dock charge for your cargo.")
        case _:
            return None
    return Question(lines(heading, detail), [button(tr("Other stakes…"), page(PAGE))])


def holdings(view: View, seat: int) -> str:
    held = [plain(planet) for planet in stakes_of(present(view.extras).stakes, seat)]
    if len(held) == 1:
        return tr("a stake in {planet}", planet=held[0])
    return tr("stakes in {planets}", planets=listed(held)) if held else ""


def buttons(sight: TruckSight) -> list[Button]:
    trading = sight.suggested and any(isinstance(a, Invest | Divest) for a in sight.view.legal)
    return [button(tr("Stakes…"), page(PAGE))] if trading else []


def _free(view: View) -> list[str]:
    return [planet for planet in view.pack.square_of if planet not in present(view.extras).stakes]


def _on_sale(sight: TruckSight) -> list[str]:
    free = _free(sight.view)
    return sorted(free, key=lambda p: -stake_worth(sight.view, p)) if sight.suggestions else free


def _held(view: View) -> list[str]:
    return stakes_of(present(view.extras).stakes, view.seat)


def _entry(sight: TruckSight, planet: str, does: Action) -> Option:
    detail = (_outlook if sight.suggestions else _facts)(sight.view, planet)
    return option(planet_label(sight.view.pack, planet), does, detail)


def _may_wish(view: View) -> bool:
    has_room = len(_held(view)) < present(view.pack.investments).most
    return has_room and bool(_free(view)) and not too_late(view)


def _wishes(sight: TruckSight) -> list[Option]:
    wanted = sight.orders.stakes
    wishes = [option(tr("Do not buy {planet}", planet=p), WantStake(p, False)) for p in wanted]
    if not _may_wish(sight.view):
        return wishes
    others = (planet for planet in _on_sale(sight) if planet not in wanted)
    return wishes + [_entry(sight, planet, WantStake(planet, True)) for planet in others]


def order_options(view: View, orders: Orders) -> list[Option]:
    said = tr("Buy a stake when I can afford it…")
    return [option(said, page(WISHES_PAGE))] if orders.stakes or _may_wish(view) else []


def pages(sight: TruckSight, name: str) -> Screen | None:
    view, table = sight.view, present(sight.view.pack.investments)
    if name == WISHES_PAGE:
        wishes = menu(tr("Buy a stake when I can afford it…"), _wishes(sight))
        return Screen(_terms(view.pack), rows=wishes)
    if name != PAGE or not buttons(sight):
        return None

    def trades(kind: type[Invest | Divest], planets: list[str]) -> list[Option]:
        return [_entry(sight, p, kind(p)) for p in planets if kind(p) in view.legal]

    heading = tr(
        "**Stakes:** {held} of {most} · **Credits:** {credits}",
        held=len(_held(view)),
        most=table.most,
        credits=number(view.me.credits),
    )
    buying = tr("Buy a stake for {price}…", price=number(table.price))
    selling = tr("Sell a stake for {worth}…", worth=number(table.worth))
    return Screen(
        lines(heading, _terms(view.pack)),
        rows=[
            *menu(buying, trades(Invest, _on_sale(sight))),
            *menu(selling, trades(Divest, _held(view))),
        ],
    )


def order_lines(view: View, orders: Orders) -> list[str]:
    wanted = [plain(planet) for planet in orders.stakes[:MOST_LISTED]]
    if more := len(orders.stakes) - len(wanted):
        wanted.append(trn("{n} more", "{n} more", more))
    return [tr("Stakes when affordable: {planets}", planets=listed(wanted))] if wanted else []


def _suggestions(view: View, planets: list[str]) -> list[Choice]:
    return [Choice(f"{planet}: {_facts(view, planet)}", planet) for planet in planets]


ON_SALE = Param("planet", tr("Which planet"), suggest=lambda view: _suggestions(view, _free(view)))
HELD = Param("planet", tr("Which planet"), suggest=lambda view: _suggestions(view, _held(view)))
VERBS: list[Verb[View]] = [
    Verb(
        "stake buy",
        tr("Investments: buy the stake in a planet, at the start of your turn"),
        lambda view, planet: Invest(read_planet(view, planet)),
        (ON_SALE,),
    ),
    Verb(
        "stake sell",
        tr("Investments: sell a stake, at the start of your turn"),
        lambda view, planet: Divest(read_planet(view, planet)),
        (HELD,),
    ),
    Verb(
        "orders stake",
        tr("Investments: buy a stake as soon as I can afford it"),
        lambda view, planet, wanted=True: WantStake(read_planet(view, planet), wanted),
        (ON_SALE, WANTED),
    ),
]

REFUSALS: dict[StrEnum, Phrase] = {
    StakeRefusal.STAKE_TAKEN: Phrase("The stake in {planet} is already held. Pick another planet."),
    StakeRefusal.STAKE_NOT_HELD: Phrase("You have no stake in {planet}. `/hand` shows yours."),
    StakeRefusal.TOO_MANY_STAKES: Phrase(
        "Nobody may hold more than {most}. `/truck stake sell` makes room."
    ),
}
PRESENTER = ExpansionPresenter(
    "investments",
    Phrase("Investments"),
    tr("Expansion: buy stakes in planets, and earn from their dock charges"),
    rules,
    narrate,
    label,
    reason,
    VERBS,
    REFUSALS,
    order_lines,
    order_options,
    buttons,
    pages,
    holdings,
    question,
)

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
from engine.star_truck.pack import Pack
from engine.star_truck.view import View
from render.language import Phrase, tr
from render.presenter import ORDERS_PAGE
from render.screen import Button, Note, Option, Screen, button, menu, option, page
from render.star_truck.expansions.face import Face, TruckSight
from render.star_truck.words import planet_label, read_planet
from render.text import Names, count, listed, plain
from render.verbs import Choice, Kind, Param, Verb

PAGE = "stakes"
WISHES_PAGE = f"{ORDERS_PAGE}-stakes"


def _terms(pack: Pack) -> str:
    table = present(pack.investments)
    return (
        f"A stake costs {table.price:,}, and sells or counts toward wealth at {table.worth:,}. "
        f"Whenever anyone pays a dock charge on its planet, the Ministry pays you "
        f"{table.dividend}% of that charge."
    )


def rules(pack: Pack) -> Note | None:
    if not pack.investments:
        return None
    return Note(
        "Investments",
        "**[ours]** On with `investments: True`. At the start of your turn, wherever you are, you "
        f"may buy or sell stakes in planets. {_terms(pack)}\n\n"
        f"A planet has one stake, and a captain may hold {pack.investments.most}. Your own "
        "deliveries pay you too, but stakes are public, and rivals may guess where you are "
        "bound.\n\nA bill that your credits do not cover sells your stakes, the newest first, "
        "before any permit.",
    )


def narrate(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case Invested(seat, planet):
            return f"{names[seat]} bought the stake in {plain(planet)}."
        case Divested(seat, planet):
            return f"{names[seat]} sold the stake in {plain(planet)}."
        case Dividend(seat, planet, amount):
            return f"The stake in {plain(planet)} paid {names[seat]} {amount:,}."
    return ""


def label(view: View, action: Action) -> str:
    table = present(view.pack.investments)
    match action:
        case Invest(planet):
            return f"Buy a stake in {planet} ({table.price:,})"
        case Divest(planet):
            return f"Sell the stake in {planet} ({table.worth:,})"
    return ""


def _outlook(view: View, planet: str) -> str:
    aboard = dividend(view.pack, sum(j.dock for j in view.cargo.values() if j.to == planet))
    own = f"; your own cargo would pay {aboard:,}" if aboard else ""
    return f"about {round(stake_worth(view, planet), -1):,.0f} in dividends to come{own}"


def reason(view: View, action: Action) -> str:
    match action:
        case Invest(planet):
            return f"A stake in {plain(planet)} has {_outlook(view, planet)}."
        case Divest():
            return "Selling a stake raises the dock charge for your cargo."
    return ""


def holdings(view: View, seat: int) -> str:
    held = [plain(planet) for planet in stakes_of(present(view.extras).stakes, seat)]
    return f"{'stakes' if len(held) > 1 else 'a stake'} in {listed(held)}" if held else ""


def buttons(sight: TruckSight) -> list[Button]:
    trading = sight.suggested and any(isinstance(a, Invest | Divest) for a in sight.view.legal)
    return [button("Stakes…", page(PAGE))] if trading else []


def _free(view: View) -> list[str]:
    """Return the planets whose stake is on sale, the most promising first."""
    free = [planet for planet in view.pack.square_of if planet not in present(view.extras).stakes]
    return sorted(free, key=lambda planet: -stake_worth(view, planet))


def _held(view: View) -> list[str]:
    return stakes_of(present(view.extras).stakes, view.seat)


def pages(sight: TruckSight, name: str) -> Screen | None:
    view, wanted = sight.view, sight.orders.stakes
    if name == WISHES_PAGE:
        wishes = [option(f"Do not buy {planet}", WantStake(planet, False)) for planet in wanted]
        wishes += [
            option(planet_label(view.pack, p), WantStake(p, True), _outlook(view, p).capitalize())
            for p in _free(view)
            if p not in wanted
        ]
        return Screen(_terms(view.pack), rows=menu("Buy a stake when I can afford it…", wishes))
    if name != PAGE or not buttons(sight):
        return None

    def trades(actions: list[Invest] | list[Divest]) -> list[Option]:
        legal = [action for action in actions if action in view.legal]
        return [option(label(view, a), a, _outlook(view, a.planet).capitalize()) for a in legal]

    return Screen(
        f"**You have {count(view.me.credits, 'credit')}, and {len(_held(view))} of "
        f"{count(present(view.pack.investments).most, 'stake')}.**\n{_terms(view.pack)}",
        rows=[
            *menu("Buy a stake…", trades([Invest(planet) for planet in _free(view)])),
            *menu("Sell a stake…", trades([Divest(planet) for planet in _held(view)])),
        ],
    )


def orders(view: View, standing: Orders) -> list[str]:
    wanted = listed([plain(planet) for planet in standing.stakes[:3]])
    more = f", then {len(standing.stakes) - 3} more" if len(standing.stakes) > 3 else ""
    return [f"Stakes when affordable: {wanted}{more}"] if wanted else []


def _suggestions(view: View, planets: list[str]) -> list[Choice]:
    return [Choice(f"{planet}: {_outlook(view, planet)}", planet) for planet in planets]


ON_SALE = Param("planet", "Which planet", suggest=lambda view: _suggestions(view, _free(view)))
VERBS: list[Verb[View]] = [
    Verb(
        "stake buy",
        "Investments: buy the stake in a planet, at the start of your turn",
        lambda view, planet: Invest(read_planet(view, planet)),
        (ON_SALE,),
    ),
    Verb(
        "stake sell",
        "Investments: sell a stake, at the start of your turn",
        lambda view, planet: Divest(read_planet(view, planet)),
        (Param("planet", "Which planet", suggest=lambda view: _suggestions(view, _held(view))),),
    ),
    Verb(
        "orders stake",
        "Investments: buy a stake as soon as I can afford it",
        lambda view, planet, wanted=True: WantStake(read_planet(view, planet), wanted),
        (ON_SALE, Param("wanted", "False takes it off the list", Kind.FLAG, required=False)),
    ),
]

REFUSALS: dict[StrEnum, Phrase] = {
    StakeRefusal.STAKE_TAKEN: Phrase("The stake in {planet} is already held. Pick another planet."),
    StakeRefusal.STAKE_NOT_HELD: Phrase("You have no stake in {planet}. `/hand` shows yours."),
    StakeRefusal.TOO_MANY_STAKES: Phrase(
        "Nobody may hold more than {most}. `/truck stake sell` makes room."
    ),
}
FACE = Face(
    "investments",
    Phrase("Investments"),
    tr("Expansion: buy stakes in planets, and earn from their dock charges"),
    rules,
    narrate,
    label,
    reason,
    VERBS,
    REFUSALS,
    orders,
    lambda view, standing: [option(tr("Buy a stake when I can afford it…"), page(WISHES_PAGE))],
    buttons,
    pages,
    holdings,
)

"""Upgrades on screen."""

from enum import StrEnum

from engine.game import Event
from engine.notation import Action
from engine.star_truck.computers import navigation
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.pirates.tactics import in_danger
from engine.star_truck.expansions.upgrades.rules import (
    Fit,
    Fitted,
    Nudge,
    Nudged,
    UpgradeRefusal,
    fittings_named,
    nudge_price,
)
from engine.star_truck.expansions.upgrades.table import Fitting
from engine.star_truck.expansions.upgrades.tactics import fitted, fitting_worth, reach_after
from engine.star_truck.orders.expanded import NudgeRolls, WantFitting
from engine.star_truck.orders.instructions import Orders
from engine.star_truck.pack import Pack
from engine.star_truck.view import View
from render.language import Phrase, tr
from render.screen import Button, Note, Option, Screen, button, menu, option, page
from render.star_truck.expansions.face import Face, TruckSight
from render.text import Names, count, lines, listed, plain
from render.verbs import Choice, Kind, Param, Verb, pick

PAGE = "fittings"


def effects(fitting: Fitting, pirates: bool = True) -> str:
    said = []
    if fitting.nudge is not None:
        said.append(f"changes a roll by one, for {fitting.nudge:,} a time")
    if fitting.holds:
        said.append(f"holds {count(fitting.holds, 'more cargo', 'more cargoes')}")
    if fitting.dock_discount:
        said.append(f"takes {fitting.dock_discount}% off dock charges")
    if fitting.shields:
        said.append(f"stops harmful {listed(fitting.shields)} cards")
    if fitting.firepower and (pirates or not said):
        said.append(f"adds {fitting.firepower} in a fight with pirates")
    return listed(said)


def _catalogue(pack: Pack, pirates: bool) -> list[str]:
    return [
        f"- **{plain(fitting.name)}** ({fitting.price:,}) {effects(fitting, pirates)}."
        + (f" *{plain(fitting.flavour)}*" if fitting.flavour else "")
        for fitting in present(pack.upgrades).fittings
    ]


def rules(pack: Pack) -> Note | None:
    if not pack.upgrades:
        return None
    text = lines(
        "**[ours]** On with `upgrades: True`. While docked, before you draw, you may buy fittings "
        f"for your truck: {pack.upgrades.slots} at most, and one of each. They cannot be sold, and "
        "do not count toward wealth.\n",
        *_catalogue(pack, pirates=True),
        "\nA roll can be nudged once, after you have seen it. One step more or fewer reaches a "
        "wholly different set of squares. A course nudges when that docks it and is worth the "
        "price, unless `/truck orders nudge` forbids it.",
    )
    return Note("Upgrades", text)


def narrate(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case Fitted(seat, fitting):
            return f"{names[seat]} fitted {plain(fitting)}."
        case Nudged(seat, rolled, total):
            return f"{names[seat]} nudged a roll of {rolled} to {total}."
    return ""


def _best_stop(view: View, nudge: Nudge) -> str:
    """Name the best-paying planet that a nudge brings into reach."""
    pays, planet_at = navigation.payable(view), view.pack.planet_at
    planets = [planet_at[square] for square in reach_after(view, nudge) if square in planet_at]
    best = max(planets, key=lambda planet: pays.get(planet, 0), default="")
    if best not in pays:
        return count(len(planets), "planet")
    return f"{best} +{pays[best]:,}" + " (raid!)" * in_danger(view, view.pack.square_of[best])


def label(view: View, action: Action) -> str:
    match action:
        case Fit(name):
            return f"Fit {name} ({fittings_named(view.pack, [name])[0].price:,})"
        case Nudge(by):
            price = nudge_price(view.pack, fitted(view))
            return f"Nudge to {view.roll + by} ({price:,}): {_best_stop(view, action)}"
    return ""


def reason(view: View, action: Action) -> str:
    match action:
        case Fit(name):
            fitting = fittings_named(view.pack, [name])[0]
            return (
                f"{plain(name)} {effects(fitting, view.options.pirates)}: worth about "
                f"{round(fitting_worth(view, fitting), -1):,.0f} from here on."
            )
        case Nudge(by):
            return f"A roll of {view.roll + by} reaches {plain(_best_stop(view, action))}."
    return ""


def holdings(view: View, seat: int) -> str:
    return ", ".join(map(plain, present(view.extras).fittings.get(seat, ())))


def buttons(sight: TruckSight) -> list[Button]:
    view = sight.view
    if sight.suggested is None:
        return []
    if any(isinstance(action, Fit) for action in view.legal):
        return [button("Fittings…", page(PAGE))]
    nudges = [a for a in view.legal if isinstance(a, Nudge) and a != sight.suggested]
    return [button(label(view, nudge), nudge) for nudge in nudges]


def shop(sight: TruckSight, name: str) -> Screen | None:
    view = sight.view
    fits = [action for action in view.legal if isinstance(action, Fit)]
    if name != PAGE or not fits:
        return None
    room = present(view.pack.upgrades).slots - len(fitted(view))
    return Screen(
        f"**You have {count(view.me.credits, 'credit')}, and room for {count(room, 'fitting')}.** "
        "They cannot be sold again.",
        [Note("Fittings", lines(*_catalogue(view.pack, view.options.pirates)))],
        menu("Buy a fitting…", (option(label(view, fit), fit) for fit in fits)),
    )


def _missing(view: View) -> list[Fitting]:
    return [f for f in present(view.pack.upgrades).fittings if f.name not in fitted(view)]


def orders(view: View, standing: Orders) -> list[str]:
    said = [] if standing.nudge else ["Never nudge a roll for me"]
    if standing.fittings:
        said.append(f"Fit when affordable: {listed([plain(name) for name in standing.fittings])}")
    return said


def order_options(view: View, standing: Orders) -> list[Option]:
    options = [
        option(f"Do not fit {f.name}", WantFitting(f.name, False))
        if f.name in standing.fittings
        else option(f"Fit {f.name} when I can ({f.price:,})", WantFitting(f.name, True), effects(f))
        for f in _missing(view)
    ]
    if nudge_price(view.pack, fitted(view)) is not None:
        said = "Never nudge a roll for me" if standing.nudge else "Let my course nudge rolls"
        options.append(option(said, NudgeRolls(not standing.nudge)))
    return options


def _fitting(view: View, typed: str) -> str:
    return pick(typed, {f.name: f.name for f in present(view.pack.upgrades).fittings}, "fitting")


def _on_sale(view: View) -> list[Choice]:
    return [Choice(f"{f.name} ({f.price:,}): {effects(f)}", f.name) for f in _missing(view)]


FITTING = Param("fitting", "Which fitting", suggest=_on_sale)
VERBS: list[Verb[View]] = [
    Verb(
        "ship fit",
        "Upgrades: buy a fitting while docked, before you draw",
        lambda view, fitting: Fit(_fitting(view, fitting)),
        (FITTING,),
    ),
    Verb(
        "ship nudge",
        "Upgrades: change your roll by one",
        lambda _, way: Nudge(1 if way == "up" else -1),
        (Param("way", "One step more, or one fewer", choices=("up", "down")),),
    ),
    Verb(
        "orders fitting",
        "Upgrades: buy a fitting as soon as I can",
        lambda view, fitting, wanted=True: WantFitting(_fitting(view, fitting), wanted),
        (FITTING, Param("wanted", "False takes it off the list", Kind.FLAG, required=False)),
    ),
    Verb(
        "orders nudge",
        "Upgrades: whether a course may pay to nudge a roll",
        lambda _, allowed: NudgeRolls(allowed),
        (Param("allowed", "True unless you say otherwise", Kind.FLAG),),
    ),
]

REFUSALS: dict[StrEnum, Phrase] = {
    UpgradeRefusal.ALREADY_FITTED: Phrase("Your truck already has {fitting}. Pick another."),
    UpgradeRefusal.NO_FREE_MOUNT: Phrase(
        "A truck takes {slots} at most, and yours is fully fitted."
    ),
    UpgradeRefusal.CANNOT_NUDGE: Phrase(
        "Your truck has no fitting that nudges a roll. "
        "`/truck ship fit` buys one while you are docked."
    ),
    UpgradeRefusal.ALREADY_NUDGED: Phrase(
        "A roll can be nudged only once. `/truck move` to end it."
    ),
    UpgradeRefusal.ONLY_BY_ONE: Phrase("A nudge is one step, up or down."),
}
FACE = Face(
    "upgrades",
    Phrase("Upgrades"),
    tr("Expansion: buy fittings for your truck"),
    rules,
    narrate,
    label,
    reason,
    VERBS,
    REFUSALS,
    orders,
    order_options,
    buttons,
    shop,
    holdings,
)

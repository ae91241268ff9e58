"""Upgrades on screen."""

from enum import StrEnum

from engine.game import Event
from engine.notation import Action
from engine.star_truck.computers import navigation, worth
from engine.star_truck.expansions.contracts.tactics import as_cargo, as_paid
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
from engine.star_truck.expansions.upgrades.tactics import fitted, fitting_worth
from engine.star_truck.orders.expanded import NudgeRolls, WantFitting
from engine.star_truck.orders.instructions import Orders
from engine.star_truck.orders.printed import too_late
from engine.star_truck.pack import Pack
from engine.star_truck.view import View
from render.escaping import Names
from render.language import Phrase, local, number, tr, trn
from render.pack_words import either_language, flavour, pack_text
from render.screen import BoardStyle, Button, Note, Option, Screen, button, menu, option, page
from render.star_truck.expansions.presenter import ExpansionPresenter, Question, TruckSight
from render.star_truck.words import WANTED, named, percent
from render.verbs import Choice, Kind, Param, Verb, pick
from render.wording import lines, listed, paragraphs, sentences

PAGE = "fittings"
NUDGE_PAGE = "nudge"
HAZARDS = {
    "fine": Phrase("fines"),
    "repair": Phrase("repairs"),
    "incident": Phrase("incidents"),
    "encounter": Phrase("harmful encounters"),
    "subspace": Phrase("costly subspace calls"),
}


def effects(fitting: Fitting, pirates: bool = True) -> str:
    """Say what a fitting does, in a sentence for each effect."""
    said = []
    if fitting.nudge is not None:
        said.append(tr("Changes a roll by one, for {price} a time.", price=number(fitting.nudge)))
    if fitting.holds:
        said.append(trn("Adds {n} bay to the hold.", "Adds {n} bays to the hold.", fitting.holds))
    if fitting.dock_discount:
        said.append(
            tr("Takes {share} off dock charges.", share=percent(fitting.dock_discount / 100))
        )
    if fitting.shields:
        hazards = listed([HAZARDS[kind]() for kind in fitting.shields])
        said.append(tr("Protects against {hazards}.", hazards=hazards))
    if fitting.firepower and (pirates or not said):
        said.append(tr("Adds {bonus} in a fight with pirates.", bonus=fitting.firepower))
    return " ".join(said)


def _entry(pack: Pack, fitting: Fitting, pirates: bool) -> str:
    name = pack_text(pack, fitting.name)
    return f"- **{name}** ({number(fitting.price)}): {effects(fitting, pirates)}"


def rules(pack: Pack) -> str:
    if not pack.upgrades:
        return ""
    return paragraphs(
        tr(
            "**[ours]** Turn it on in the lobby. While docked, before you draw, you may buy "
            "fittings for your truck: {slots} at most, and one of each. They cannot be sold, and "
            "do not count toward wealth.",
            slots=pack.upgrades.slots,
        ),
        lines(
            *(
                f"{_entry(pack, f, True)} {flavour(pack, f.flavour)}".rstrip()
                for f in pack.upgrades.fittings
            )
        ),
        tr(
            "A roll can be nudged once, after you have seen it. One step more or fewer reaches a "
            "wholly different set of squares. A course nudges when that docks it and is worth the "
            "price, unless `/truck orders nudge` forbids it."
        ),
    )


def narrate(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case Fitted(seat, fitting):
            return tr(
                "{captain} fitted {fitting}.", captain=names[seat], fitting=pack_text(pack, fitting)
            )
        case Nudged(seat, rolled, total):
            return tr(
                "{captain} paid to make a roll of {rolled} count as {total}.",
                captain=names[seat],
                rolled=rolled,
                total=total,
            )
    return ""


def _best_stop(view: View, nudge: Nudge) -> str | None:
    """Return the planet that is most worth reaching among those that a nudge brings into reach."""
    gains = worth.landings(as_cargo(view))
    stops = [s for s in navigation.reach_with(view, view.roll + nudge.by) if s in gains]
    return view.pack.planet_at[max(stops, key=gains.__getitem__)] if stops else None


def _nudge_gain(view: View, nudge: Nudge, style: BoardStyle) -> str:
    """Say what a nudge brings into reach."""
    total, planet = view.roll + nudge.by, _best_stop(view, nudge)
    if planet is None:
        return tr("A roll of {total} reaches no planet.", total=total)
    square = view.pack.square_of[planet]
    facts = {"total": total, "planet": named(view.pack, planet, style)}
    if pay := navigation.payable(as_paid(view)).get(planet):
        said = tr("A roll of {total} reaches {planet}, which pays {pay}.", pay=number(pay), **facts)
    else:
        said = tr("A roll of {total} reaches {planet}.", **facts)
    return sentences(said, tr("The raider is near it.") if in_danger(view, square) else "")


def _nudge_reach(view: View, nudge: Nudge, style: BoardStyle) -> str:
    """Name every planet that a nudge brings into reach, with no pick among them."""
    total, planet_at = view.roll + nudge.by, view.pack.planet_at
    stops = [planet_at[s] for s in navigation.reach_with(view, total) if s in planet_at]
    if not stops:
        return tr("A roll of {total} reaches no planet.", total=total)
    planets = listed([named(view.pack, planet, style) for planet in stops])
    return tr("A roll of {total} reaches {planet}.", total=total, planet=planets)


def label(view: View, action: Action) -> str:
    match action:
        case Fit(name):
            price = fittings_named(view.pack, [name])[0].price
            return tr(
                "Fit {fitting} ({price})", fitting=local(view.pack, name), price=number(price)
            )
        case Nudge(by):
            price = present(nudge_price(view.pack, fitted(view)))
            return tr("Nudge to {total} ({price})", total=view.roll + by, price=number(price))
    return ""


def _outlook(view: View, fitting: Fitting) -> str:
    gain = number(int(round(fitting_worth(view, fitting), -1)))
    worth_said = tr("It should be worth about {gain}.", gain=gain)
    return f"{effects(fitting, view.options.pirates)} {worth_said}"


def reason(view: View, action: Action) -> str:
    match action:
        case Fit(name):
            return _outlook(view, fittings_named(view.pack, [name])[0])
        case Nudge():
            return _nudge_gain(view, action, BoardStyle.TEXT)
    return ""


def question(sight: TruckSight) -> Question | None:
    view = sight.view
    match sight.suggested:
        case Fit(name) as fit:
            heading = tr("**Fit {fitting} to your truck?**", fitting=pack_text(view.pack, name))
            others = button(tr("Other fittings…"), page(PAGE))
            return Question(lines(heading, reason(view, fit)), [others])
        case Nudge() as nudge:
            heading = tr("**You rolled {roll}. Nudge it?**", roll=view.roll)
            return Question(lines(heading, _nudge_gain(view, nudge, sight.style)))
    return None


def holdings(view: View, seat: int) -> str:
    return ", ".join(
        pack_text(view.pack, name) for name in present(view.extras).fittings.get(seat, ())
    )


def buttons(sight: TruckSight) -> list[Button]:
    view = sight.view
    if sight.suggested is None:
        return []
    if any(isinstance(action, Fit) for action in view.legal):
        return [button(tr("Fittings…"), page(PAGE))]
    can_nudge = any(isinstance(action, Nudge) for action in view.legal)
    return [button(tr("Nudge the roll…"), page(NUDGE_PAGE))] if can_nudge else []


def pages(sight: TruckSight, name: str) -> Screen | None:
    view = sight.view
    if name == NUDGE_PAGE and (nudges := [a for a in view.legal if isinstance(a, Nudge)]):
        heading = tr("**You rolled {roll}. Nudge it?**", roll=view.roll)
        gain = _nudge_gain if sight.suggestions else _nudge_reach
        text = lines(heading, *(f"- {gain(view, nudge, sight.style)}" for nudge in nudges))
        return Screen(text, rows=[[button(label(view, nudge), nudge) for nudge in nudges]])
    fits = [action for action in view.legal if isinstance(action, Fit)]
    if name != PAGE or not fits:
        return None
    heading = tr(
        "**Fittings:** {held} of {most} · **Credits:** {credits}",
        held=len(fitted(view)),
        most=present(view.pack.upgrades).slots,
        credits=number(view.me.credits),
    )
    catalogue = lines(
        *(_entry(view.pack, fitting, view.options.pirates) for fitting in _missing(view))
    )
    return Screen(
        heading,
        [Note(tr("Fittings cannot be sold again"), catalogue)],
        menu(tr("Buy a fitting…"), (option(label(view, fit), fit) for fit in fits)),
    )


def _missing(view: View) -> list[Fitting]:
    return [f for f in present(view.pack.upgrades).fittings if f.name not in fitted(view)]


def order_lines(view: View, orders: Orders) -> list[str]:
    said = [] if orders.nudge else [tr("Never nudge a roll for me")]
    if wanted := [pack_text(view.pack, fitting) for fitting in orders.fittings]:
        said.append(tr("Fit when affordable: {fittings}", fittings=listed(wanted)))
    return said


def _wish(pack: Pack, fitting: Fitting, orders: Orders) -> Option:
    name = local(pack, fitting.name)
    if fitting.name in orders.fittings:
        return option(tr("Do not fit {fitting}", fitting=name), WantFitting(fitting.name, False))
    said = tr("Fit {fitting} when I can ({price})", fitting=name, price=number(fitting.price))
    return option(said, WantFitting(fitting.name, True), effects(fitting))


def order_options(view: View, orders: Orders) -> list[Option]:
    can_fit = len(fitted(view)) < present(view.pack.upgrades).slots and not too_late(view)
    options = [
        _wish(view.pack, f, orders) for f in _missing(view) if can_fit or f.name in orders.fittings
    ]
    if nudge_price(view.pack, fitted(view)) is not None:
        said = tr("Never nudge a roll for me") if orders.nudge else tr("Let my course nudge rolls")
        options.append(option(said, NudgeRolls(not orders.nudge)))
    return options


def _fitting(view: View, typed: str) -> str:
    names = [fitting.name for fitting in present(view.pack.upgrades).fittings]
    return pick(typed, either_language(view.pack, names), tr("fitting"))


def _on_sale(view: View) -> list[Choice]:
    return [
        Choice(f"{local(view.pack, f.name)} ({number(f.price)}): {effects(f)}", f.name)
        for f in _missing(view)
    ]


FITTING = Param("fitting", tr("Which fitting"), suggest=_on_sale)
VERBS: list[Verb[View]] = [
    Verb(
        "ship fit",
        tr("Upgrades: buy a fitting while docked, before you draw"),
        lambda view, fitting: Fit(_fitting(view, fitting)),
        (FITTING,),
    ),
    Verb(
        "ship nudge",
        tr("Upgrades: change your roll by one"),
        lambda _, way: Nudge(1 if way == "up" else -1),
        (Param("way", tr("One step more, or one fewer"), choices=("up", "down")),),
    ),
    Verb(
        "orders fitting",
        tr("Upgrades: buy a fitting as soon as I can"),
        lambda view, fitting, wanted=True: WantFitting(_fitting(view, fitting), wanted),
        (FITTING, WANTED),
    ),
    Verb(
        "orders nudge",
        tr("Upgrades: whether a course may pay to nudge a roll"),
        lambda _, allowed: NudgeRolls(allowed),
        (Param("allowed", tr("True unless you say otherwise"), Kind.FLAG),),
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
PRESENTER = ExpansionPresenter(
    "upgrades",
    Phrase("Upgrades"),
    tr("Expansion: buy fittings for your truck"),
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

"""Pirates on screen."""

from collections.abc import Collection

from engine.game import Event
from engine.notation import Action
from engine.star_truck.expansions.expansion import present
from engine.star_truck.expansions.pirates import rules as p
from engine.star_truck.expansions.pirates.tactics import foe, odds, toll, toll_is_safe
from engine.star_truck.orders.expanded import AnswerRaids
from engine.star_truck.orders.instructions import Orders, RaidPlan
from engine.star_truck.pack import Pack
from engine.star_truck.state import Step
from engine.star_truck.view import View
from render.language import Phrase, tr
from render.screen import BoardStyle, Button, Note, Option, button, option
from render.star_truck.expansions.face import Face, TruckSight
from render.star_truck.words import place
from render.text import Names, count, lines, listed, plain
from render.verbs import Param, Verb

SYMBOLS = {BoardStyle.EMOJI: ("💀", "❌", "🔺"), BoardStyle.TEXT: ("X", "~", "!")}
"""The raider, a square that it threatens, and such a square in reach of the roll."""
PLANS = {
    RaidPlan.ASK: "Ask me about raids",
    RaidPlan.BEST: "Answer raids for me",
    RaidPlan.PAY: "Always pay raiders",
    RaidPlan.RUN: "Always run from raiders",
    RaidPlan.FIGHT: "Always fight raiders",
}


def _threatened(view: View) -> list[int]:
    at = view.extras.hunt.at if view.extras else None
    if at is None:
        return []
    return [s for s in range(len(view.pack.board.names)) if p.threatens(view.pack, at, s)]


def marks(view: View, style: BoardStyle, reach: Collection[int]) -> dict[int, str]:
    """Return what the raider adds to a map, by square."""
    raider, near, near_in_reach = SYMBOLS[style]
    marked = {square: near_in_reach if square in reach else near for square in _threatened(view)}
    return marked | {present(present(view.extras).hunt.at): raider} if marked else {}


def sighting(view: View, style: BoardStyle, rolled: bool = False) -> str:
    """Say where the raider is, and which planets it threatens."""
    squares, pack = _threatened(view), view.pack
    if not squares:
        return ""
    name, at = plain(foe(view).name), pack.board.names[present(present(view.extras).hunt.at)]
    reach = count(present(pack.pirates).reach, "square")
    planets = [square for square in squares if square in pack.planet_at]
    if style is BoardStyle.PROSE:
        near = f", which takes in {listed([pack.board.names[s] for s in planets])}" * bool(planets)
        return f"The raider {name} is at {at}, and stops laden trucks within {reach}{near}."
    raider, zone, in_reach = (s if style is BoardStyle.EMOJI else f"`{s}`" for s in SYMBOLS[style])
    said = f"-# {raider} {name}, at {at} · {zone} raided within {reach}"
    return f"{said} · {in_reach} in reach, but raided" if rolled else said


def question(view: View) -> str:
    raider = foe(view)
    prize = max(view.cargo.values(), key=lambda job: job.pay)
    docking = view.planet if view.step is Step.DOCK else None
    then = ", then dock" if docking else ""
    if p.PayToll() not in view.legal:
        paying = f"The toll is {toll(view):,}, and you have only {view.me.credits:,}."
    elif toll_is_safe(view, docking):
        paying = f"**Pay** {toll(view):,}{then}."
    else:
        paying = f"**Pay** {toll(view):,}, which leaves too little for the dock charge."
    return lines(
        f"**{plain(raider.name)} has stopped you.**",
        f"*{plain(raider.flavour)}*" if raider.flavour else "",
        f"- {paying}",
        f"- **Run** to open space{', without docking' if docking else ''}, and lose nothing.",
        f"- **Fight**{then}: {odds(view):.0%} to win {raider.bounty:,}, or else lose "
        f"{plain(prize.cargo)}, which pays {prize.pay:,}.",
    )


def rules(pack: Pack) -> Note | None:
    if not (table := pack.pirates):
        return None
    text = lines(
        "**[ours]** On with `pirates: True`. A raider appears in the middle of the map. As each "
        f"later round begins, it flies up to {count(table.speed, 'square')}, to the empty square "
        "nearest the truck with the most cargoes. Ties go to the richer captain, then to the "
        "earlier in the order of play. It never lands on a planet, and blocks nobody.\n",
        f"Move to or stay on a square within {table.reach} of it with cargo aboard, and you are "
        "raided before you dock. A truck that cannot move is spared. You choose:",
        "- **Pay** the toll for each cargo aboard, and carry on.",
        "- **Run** to the nearest empty square out of its reach. You lose only the landing.",
        "- **Fight:** roll a die against its strength. Match it and you collect the bounty, and "
        "the next raider appears next round. Miss, or roll a 1, and your best-paying cargo is "
        "taken. Either way you then dock.\n",
        tr(
            "With `overlap`, each captain faces a raider of their own, which flies toward them "
            "before each of their turns and stops nobody else.\n"
        ),
        *(
            f"**{plain(r.name)}:** toll {r.toll:,}, strength {r.strength}, bounty {r.bounty:,}"
            for r in table.raiders
        ),
    )
    return Note("Pirates", text)


def narrate(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case p.RaiderMoved(raider, square, prey):
            name, at = plain(p.raider(pack, raider).name), place(pack, square)
            if prey is None:
                return f"The raider **{name}** appeared at {at}."
            return f"{name} prowled to {at}, after {names[prey]}."
        case p.OwnRaiderMoved(_, raider, square, appeared):
            name, at = plain(p.raider(pack, raider).name), place(pack, square)
            if appeared:
                return tr("Your raider, **{raider}**, appeared at {place}.", raider=name, place=at)
            return tr("{raider} prowled to {place}, after you.", raider=name, place=at)
        case p.Raided(seat, raider):
            return f"**{plain(p.raider(pack, raider).name)}** stopped {names[seat]}."
        case p.PaidToll(seat, amount):
            return f"{names[seat]} paid a toll of {amount:,}."
        case p.Ran(seat, square):
            return f"{names[seat]} ran to {place(pack, square)}."
        case p.Fought(seat, raider, die, firepower, won):
            rolled = f"{die} + {firepower}" if firepower else str(die)
            end = f"won a bounty of **{p.raider(pack, raider).bounty:,}**" if won else "was beaten"
            return f"{names[seat]} fought, rolled {rolled} and {end}."
    return ""


def label(view: View, action: Action) -> str:
    match action:
        case p.PayToll():
            return f"Pay the toll ({toll(view):,})"
        case p.Run():
            return "Run"
        case p.Fight():
            return f"Fight ({odds(view):.0%})"
    return ""


def reason(view: View, action: Action) -> str:
    match action:
        case p.PayToll():
            return "The toll costs less than running or the risk of a fight."
        case p.Run():
            return "Running costs less than the toll or the risk of a fight."
        case p.Fight():
            return f"At {odds(view):.0%}, the bounty is worth the risk."
    return ""


def buttons(sight: TruckSight) -> list[Button]:
    raided = sight.suggested is not None and sight.view.interrupted
    return [button(PLANS[RaidPlan.BEST], AnswerRaids(RaidPlan.BEST))] if raided else []


def order_options(view: View, orders: Orders) -> list[Option]:
    return [option(said, AnswerRaids(plan)) for plan, said in PLANS.items() if plan != orders.raids]


VERBS: list[Verb[View]] = [
    Verb("raid pay", "Pirates: pay the raider's toll", lambda _: p.PayToll()),
    Verb("raid run", "Pirates: give up the landing and keep your cargo", lambda _: p.Run()),
    Verb("raid fight", "Pirates: risk your best cargo for the bounty", lambda _: p.Fight()),
    Verb(
        "orders raids",
        "Pirates: say in advance how to answer a raid",
        lambda _, answer: AnswerRaids(RaidPlan(answer)),
        (Param("answer", "With best, each raid is weighed for you", choices=tuple(RaidPlan)),),
    ),
]

FACE = Face(
    "pirates",
    Phrase("Pirates"),
    tr("Expansion: a raider hunts laden trucks"),
    rules,
    narrate,
    label,
    reason,
    VERBS,
    {
        p.RaidRefusal.NO_RAID: Phrase(
            "No raid is under way. `/truck orders raids` answers the next one."
        )
    },
    lambda view, orders: [] if orders.raids is RaidPlan.ASK else [PLANS[orders.raids]],
    order_options,
    buttons,
)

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
from render.escaping import Names
from render.language import Phrase, number, tr, trn
from render.pack_words import flavour, pack_text
from render.screen import BoardStyle, Button, Option, button, option
from render.star_truck.expansions.presenter import ExpansionPresenter, Question, TruckSight
from render.star_truck.words import dotted, late_after, lateness, named, percent, place
from render.verbs import Param, Verb
from render.wording import lines, listed, paragraphs, sentences

SYMBOLS = {BoardStyle.EMOJI: ("💀", "❌", "🔺"), BoardStyle.TEXT: ("X", "~", "!")}
"""The raider, a square that it threatens, and such a square in reach of the roll."""
PLANS = {
    RaidPlan.ASK: Phrase("Ask me about raids"),
    RaidPlan.BEST: Phrase("Answer raids for me"),
    RaidPlan.PAY: Phrase("Always pay raiders"),
    RaidPlan.RUN: Phrase("Always run from raiders"),
    RaidPlan.FIGHT: Phrase("Always fight raiders"),
}


def _threatened(view: View) -> tuple[int, ...]:
    return p.zone(view.pack, view.extras.hunt.at if view.extras else None)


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
    at = pack.board.names[present(present(view.extras).hunt.at)]
    planets = listed(
        [named(pack, pack.planet_at[s], style) for s in squares if s in pack.planet_at]
    )
    if style is BoardStyle.PROSE:
        said = trn(
            "The raider {raider} is at {place}, and stops laden trucks within {n} square.",
            "The raider {raider} is at {place}, and stops laden trucks within {n} squares.",
            present(pack.pirates).reach,
            raider=pack_text(pack, foe(view).name),
            place=at,
        )
        return sentences(said, tr("That takes in {planets}.", planets=planets) if planets else "")
    raider, zone, in_reach = (s if style is BoardStyle.EMOJI else f"`{s}`" for s in SYMBOLS[style])
    key = [
        f"{raider} {pack_text(pack, foe(view).name)} ({at})",
        tr("{mark} raids here and at {planets}", mark=zone, planets=planets)
        if planets
        else tr("{mark} raids here", mark=zone),
    ]
    if rolled:
        key.append(tr("{mark} in reach, but raided", mark=in_reach))
    return f"-# {' · '.join(key)}"


def _paying(view: View, docking: str | None) -> str:
    price = number(toll(view))
    if p.PayToll() not in view.legal:
        return tr("You cannot pay the toll of {toll}.", toll=price)
    if not toll_is_safe(view, docking):
        return tr("**Pay** {toll}, which leaves too little for the dock charge.", toll=price)
    if docking:
        return tr("**Pay** {toll}, then dock.", toll=price)
    return tr("**Pay** {toll}.", toll=price)


def _running(view: View, docking: str | None) -> str:
    if late := sum(job.late for job in late_after(view, None)):
        return tr("**Run**, and pay {late} for a late rush job.", late=number(late))
    return tr("**Run**, and give up this landing.") if docking else tr("**Run**, and lose nothing.")


def question(sight: TruckSight) -> Question | None:
    view = sight.view
    if not view.interrupted or sight.suggested is None:
        return None
    raider, prize = foe(view), max(view.cargo.values(), key=lambda job: job.pay)
    docking = view.planet if view.step is Step.DOCK else None
    answers = (
        _paying(view, docking),
        _running(view, docking),
        tr(
            "**Fight:** {odds} to win {bounty}, or else lose {cargo}, which pays {pay}.",
            odds=percent(odds(view)),
            bounty=number(raider.bounty),
            cargo=pack_text(view.pack, prize.cargo),
            pay=number(prize.pay),
        ),
    )
    text = lines(
        tr("**{raider} has stopped you.**", raider=pack_text(view.pack, raider.name)),
        flavour(view.pack, raider.flavour),
        *answers,
    )
    return Question(text)


def rules(pack: Pack) -> str:
    if not (table := pack.pirates):
        return ""
    raiders = (
        tr(
            "**{raider}:** toll {toll}, strength {strength}, bounty {bounty}",
            raider=pack_text(pack, raider.name),
            toll=number(raider.toll),
            strength=raider.strength,
            bounty=number(raider.bounty),
        )
        for raider in table.raiders
    )
    return paragraphs(
        tr(
            "**[ours]** Turn it on in the lobby. A raider appears in the middle of the map. As "
            "each later round begins, it flies up to {speed} steps, to the empty square nearest "
            "the truck with the most cargoes. Ties go to the richer captain, then to the earlier "
            "in the order of play. It never lands on a planet, and blocks nobody.",
            speed=table.speed,
        ),
        tr(
            "Move to or stay on a square within {reach} of it with cargo aboard, and you are "
            "raided before you dock. A truck that cannot move is spared. You choose:\n"
            "- **Pay** the toll for each cargo aboard, and carry on.\n"
            "- **Run** to the nearest empty square out of its reach. You lose only the landing.\n"
            "- **Fight:** roll a die against its strength. Match it and you collect the bounty, "
            "and the next raider appears next round. Miss, or roll a 1, and your best-paying "
            "cargo is taken. Either way you then dock.",
            reach=table.reach,
        ),
        tr(
            "With `overlap`, each captain faces a raider of their own, which flies toward them "
            "before each of their turns and stops nobody else."
        ),
        lines(*raiders),
    )


def _fight(pack: Pack, fought: p.Fought, names: Names) -> str:
    raider = p.raider(pack, fought.raider)
    roll = f"{fought.die} + {fought.firepower}" if fought.firepower else str(fought.die)
    facts = {"captain": names[fought.seat], "raider": pack_text(pack, raider.name), "roll": roll}
    if not fought.won:
        return tr("{captain} fought {raider}, and lost with a roll of {roll}.", **facts)
    return tr(
        "{captain} beat {raider} with a roll of {roll}, and won a bounty of **{bounty}**.",
        bounty=number(raider.bounty),
        **facts,
    )


def narrate(pack: Pack, event: Event, names: Names) -> str:
    match event:
        case p.RaiderMoved(raider, square, prey):
            facts = {
                "raider": pack_text(pack, p.raider(pack, raider).name),
                "place": place(pack, square),
            }
            if prey is None:
                return tr("The raider **{raider}** appeared at {place}.", **facts)
            return tr("{raider} prowled to {place}, after {captain}.", captain=names[prey], **facts)
        case p.OwnRaiderMoved(_, raider, square, appeared):
            facts = {
                "raider": pack_text(pack, p.raider(pack, raider).name),
                "place": place(pack, square),
            }
            if appeared:
                return tr("Your raider, **{raider}**, appeared at {place}.", **facts)
            return tr("{raider} prowled to {place}, after you.", **facts)
        case p.Raided(seat, raider):
            name = pack_text(pack, p.raider(pack, raider).name)
            return tr("**{raider}** stopped {captain}.", raider=name, captain=names[seat])
        case p.PaidToll(seat, amount):
            return tr("{captain} paid a toll of {toll}.", captain=names[seat], toll=number(amount))
        case p.Ran(seat, square):
            return tr("{captain} ran to {place}.", captain=names[seat], place=place(pack, square))
        case p.Fought():
            return _fight(pack, event, names)
    return ""


def label(view: View, action: Action) -> str:
    match action:
        case p.PayToll():
            return tr("Pay {amount}", amount=number(toll(view)))
        case p.Run():
            return dotted(tr("Run"), lateness(view, None))
        case p.Fight():
            pay = number(max(job.pay for job in view.cargo.values()))
            return tr("Fight ({odds}) · risks {pay}", odds=percent(odds(view)), pay=pay)
    return ""


def reason(view: View, action: Action) -> str:
    match action:
        case p.PayToll():
            return tr("The toll costs less than running or the risk of a fight.")
        case p.Run():
            return tr("Running costs less than the toll or the risk of a fight.")
        case p.Fight():
            return tr("At {odds}, the bounty is worth the risk.", odds=percent(odds(view)))
    return ""


def buttons(sight: TruckSight) -> list[Button]:
    raided = sight.suggested is not None and sight.view.interrupted
    return [button(PLANS[RaidPlan.BEST](), AnswerRaids(RaidPlan.BEST))] if raided else []


def order_options(view: View, orders: Orders) -> list[Option]:
    return [option(said(), AnswerRaids(plan)) for plan, said in PLANS.items()]


ANSWER = Param("answer", tr("With best, each raid is weighed for you"), choices=tuple(RaidPlan))
VERBS: list[Verb[View]] = [
    Verb("raid pay", tr("Pirates: pay the raider's toll"), lambda _: p.PayToll()),
    Verb("raid run", tr("Pirates: give up the landing and keep your cargo"), lambda _: p.Run()),
    Verb("raid fight", tr("Pirates: risk your best cargo for the bounty"), lambda _: p.Fight()),
    Verb(
        "orders raids",
        tr("Pirates: say in advance how to answer a raid"),
        lambda _, answer: AnswerRaids(RaidPlan(answer)),
        (ANSWER,),
    ),
]

PRESENTER = ExpansionPresenter(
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
    lambda view, orders: [] if orders.raids is RaidPlan.ASK else [PLANS[orders.raids]()],
    order_options,
    buttons,
    question=question,
)

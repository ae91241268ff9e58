"""Standing orders on the panel: their own page, and the offers made during play."""

from collections.abc import Iterable

from engine.notation import Action, MalformedAction, write
from engine.star_truck.actions import Dues
from engine.star_truck.computers import navigation
from engine.star_truck.game import StarTruck
from engine.star_truck.orders import instructions as o
from engine.star_truck.orders.expanded import amend, follow
from engine.star_truck.orders.instructions import (
    Answer,
    CardPlan,
    JobKind,
    JobRule,
    Orders,
    Snag,
    StyleName,
)
from engine.star_truck.orders.printed import too_late
from engine.star_truck.state import MINISTRY_CARD_LIMIT, PERMIT_PRICE, UNION_DUES, Step
from engine.star_truck.view import View
from render.escaping import plain
from render.fitting import clip
from render.language import Phrase, local, number, tr
from render.order_styles import ALL_ORDERS_PAGE, OrderStyle, styles_page
from render.pack_words import pack_text, pack_texts
from render.presenter import ORDERS_PAGE, TEXT_ROOM
from render.screen import Button, Option, Row, Screen, button, menu, option
from render.star_truck.expansions.expanded import in_play
from render.star_truck.words import planet_label, unlocks
from render.wording import lines, listed

FEE_STEPS = (0, 400, 500)
STYLES = {
    StyleName.CAPTAIN: (Phrase("Captain"), Phrase("you decide everything.")),
    StyleName.COURIER: (Phrase("Courier"), Phrase("flies and delivers. You pick the jobs.")),
    StyleName.HAULER: (
        Phrase("Hauler"),
        Phrase("picks jobs too, but none that is risky. Joins no union, and buys no permit."),
    ),
    StyleName.SMUGGLER: (
        Phrase("Smuggler"),
        Phrase("a hauler who also takes rush jobs and contraband that should pay."),
    ),
}
WAITS = {
    Snag.DELIVERED: Phrase("Waiting after a delivery, until you draw a Job card"),
    Snag.OFFER_EXPIRING: Phrase("Waiting until you answer the offer or play on"),
}
UNION_ANSWERS = {
    Answer.ASK: Phrase("Ask me about the union"),
    Answer.YES: Phrase("Always join the union"),
    Answer.NO: Phrase("Never join the union"),
}
JOB_ANSWERS = {
    (JobKind.RUSH, Answer.ASK): Phrase("Ask me about rush jobs"),
    (JobKind.RUSH, Answer.YES): Phrase("Take rush jobs that should pay"),
    (JobKind.RUSH, Answer.NO): Phrase("Never take rush jobs"),
    (JobKind.BULKY, Answer.ASK): Phrase("Ask me about bulky loads"),
    (JobKind.BULKY, Answer.YES): Phrase("Take bulky loads that should pay"),
    (JobKind.BULKY, Answer.NO): Phrase("Never take bulky loads"),
    (JobKind.CONTRABAND, Answer.ASK): Phrase("Ask me about contraband"),
    (JobKind.CONTRABAND, Answer.YES): Phrase("Take contraband that should pay"),
    (JobKind.CONTRABAND, Answer.NO): Phrase("Never take contraband"),
}
CARD_PLANS = {
    CardPlan.ASK: Phrase("Ask me when a card offers a choice"),
    CardPlan.KIND: Phrase("Answer cards for me, with no bad deeds"),
    CardPlan.BEST: Phrase("Answer cards for me, for profit"),
}


def _course(view: View, orders: Orders) -> list[str]:
    said = []
    if orders.course:
        said.append(tr("Course: {planet}", planet=plain(planet_label(view.pack, orders.course))))
        if orders.deliver:
            said.append(tr("Then: deliver what I carry"))
    elif orders.deliver:
        said.append(tr("Course: deliver what I carry"))
    if orders.course in navigation.taken(view):
        said.append(tr("That planet is taken, so the course flies elsewhere until it is free"))
    if orders.waiting and view.step is Step.MINISTRY:
        said.append(WAITS[orders.waiting]())
    return said


def _job_rule(view: View, rule: JobRule) -> str:
    where = listed(
        [pack_text(view.pack, view.pack.sectors[sector]) for sector in rule.sectors], "or"
    )
    facts = {"fee": number(rule.least_fee), "sectors": where}
    if rule.least_fee and where:
        return tr("Plain jobs: accept those paying {fee} or more to {sectors}", **facts)
    if rule.least_fee:
        return tr("Plain jobs: accept those paying {fee} or more", **facts)
    if where:
        return tr("Plain jobs: accept all to {sectors}", **facts)
    return tr("Plain jobs: accept all")


def summary(view: View, orders: Orders, whole: bool = True) -> list[str]:
    """Say each order that is set, or without `whole` only the course."""
    said = _course(view, orders)
    if not whole:
        return said
    if orders.jobs:
        said.append(_job_rule(view, orders.jobs))
    answers = ((kind, getattr(orders, kind)) for kind in JobKind)
    said += [JOB_ANSWERS[kind, answer]() for kind, answer in answers if answer is not Answer.ASK]
    if orders.cards is not CardPlan.ASK:
        said.append(CARD_PLANS[orders.cards]())
    if orders.permits:
        said.append(
            tr("Buy when affordable: {permits}", permits=pack_texts(view.pack, orders.permits))
        )
    if orders.union is not Answer.ASK:
        said.append(UNION_ANSWERS[orders.union]())
    if not view.pays_dues:
        said.append(tr("Dues: forfeit membership rather than pay"))
    return said + [
        line for expansion in in_play(view.options) for line in expansion.order_lines(view, orders)
    ]


def _takes_effect(view: View, orders: Orders, command: str) -> bool:
    """Say whether a control would change the orders, and not be dropped at once."""
    try:
        instruction = StarTruck.instructions.read(command)
    except MalformedAction:  # a page, or the choice about dues
        return True
    amended = amend(view, orders, instruction)
    if amended == orders or not view.legal:
        return amended != orders
    return follow(view, amended)[:2] != (None, orders)


def _menu(view: View, orders: Orders, prompt: str, options: Iterable[Option]) -> list[Row]:
    return menu(prompt, (each for each in options if _takes_effect(view, orders, each.command)))


def offers(view: View, orders: Orders) -> list[Button]:
    """Return the orders that would help at this moment."""
    if view.has_finished:
        return []
    buttons = []
    if orders.course or orders.deliver:
        buttons.append(button(tr("Cancel course"), o.CancelCourse()))
    elif view.step in (Step.MINISTRY, Step.HELM, Step.WAITING) and navigation.payable(view):
        buttons.append(button(tr("Deliver what I carry"), o.Deliver()))
    if view.offer and view.offer.plain:
        buttons.append(button(tr("Always accept plain jobs"), o.TakeJobs(0, ())))
    if view.legal and view.step is Step.UNION:
        buttons += [button(UNION_ANSWERS[a](), o.JoinUnion(a)) for a in (Answer.YES, Answer.NO)]
    return [each for each in buttons if _takes_effect(view, orders, each.command)]


def saving_up(view: View, orders: Orders) -> list[Row]:
    """Offer to buy a permit later to a captain who cannot afford one now."""
    return [] if view.me.credits >= PERMIT_PRICE else _permit_menu(view, orders)


def _permit_menu(view: View, orders: Orders) -> list[Row]:
    me = view.me
    can_buy = me.ministry_cards < MINISTRY_CARD_LIMIT and not too_late(view)
    options = (
        option(
            tr("Do not buy {permit}", permit=local(view.pack, permit)), o.WantPermit(permit, False)
        )
        if permit in orders.permits
        else option(local(view.pack, permit), o.WantPermit(permit, True), unlocks(view, permit))
        for permit in view.pack.permits
        if permit not in me.permits and (can_buy or permit in orders.permits)
    )
    return menu(tr("Buy a permit when I can afford it…"), options)


def _job_options(view: View, orders: Orders) -> list[Option]:
    fee, sectors = (orders.jobs.least_fee, orders.jobs.sectors) if orders.jobs else (0, ())
    options = [option(tr("Ask me about each job"), o.AskJobs())]
    for least in FEE_STEPS:
        said = (
            tr("Accept plain jobs paying {fee}+", fee=least)
            if least
            else tr("Accept plain jobs at any pay")
        )
        options.append(option(said, o.TakeJobs(least, sectors)))
    for sector, name in enumerate(local(view.pack, name) for name in view.pack.sectors):
        if sector in sectors:
            said = tr("Drop {sector}", sector=name)
        elif sectors:
            said = tr("Also accept jobs to {sector}", sector=name)
        else:
            said = tr("Only jobs to {sector}", sector=name)
        options.append(option(said, o.TakeJobs(fee, tuple(sorted({*sectors} ^ {sector})))))
    in_deck = {kind for job in view.pack.work_orders for kind in o.kinds_of(job)}
    options += [
        option(words(), o.AnswerJobs(kind, answer))
        for (kind, answer), words in JOB_ANSWERS.items()
        if kind in in_deck
    ]
    if any(card.choices for card in view.pack.events):
        options += [option(said(), o.AnswerCards(plan)) for plan, said in CARD_PLANS.items()]
    return options


def _other_options(view: View, orders: Orders) -> list[Option]:
    options = []
    if view.options.union:
        answers = [a for a in UNION_ANSWERS if a is not Answer.YES or not too_late(view)]
        options = [option(UNION_ANSWERS[answer](), o.JoinUnion(answer)) for answer in answers]
        if view.pays_dues:
            options.append(option(tr("Forfeit rather than pay dues"), Dues(False)))
        else:
            options.append(option(tr("Pay dues ({dues})", dues=UNION_DUES), Dues(True)))
    for expansion in in_play(view.options):
        options += expansion.order_options(view, orders)
    kept = "" if view.pays_dues else tr("Except dues")
    return [*options, option(tr("Clear all orders"), o.ClearOrders(), kept)]


def page_of_order(instruction: Action) -> str:
    return ORDERS_PAGE if isinstance(instruction, o.Style) else ALL_ORDERS_PAGE


def _styles_page(view: View, orders: Orders) -> Screen:
    risks = any(job.risky for job in view.pack.work_orders)
    styles = [
        OrderStyle(
            pick := o.Style(name),
            *said,
            in_force=amend(view, orders, pick) == orders,
            offered=_takes_effect(view, orders, write(pick)),
        )
        for name, said in STYLES.items()
        if risks or name is not StyleName.SMUGGLER
    ]
    if any(style.in_force for style in styles):
        orders = amend(view, orders, o.Style(StyleName.CAPTAIN))  # which leaves what no style sets
    return styles_page(styles, summary(view, orders))


def orders_page(view: View, orders: Orders, name: str) -> Screen:
    if view.has_finished:
        return Screen(tr("You have no turns left for **standing orders** to play."))
    if name == ORDERS_PAGE:
        return _styles_page(view, orders)
    # A course to where the truck stands would end before it began.
    spent = view.step is not Step.MOVE and all(j.to != view.planet for j in view.cargo.values())
    planets = [planet for planet in view.pack.square_of if not (spent and planet == view.planet)]
    courses = [
        option(
            tr("Deliver what I carry"), o.Deliver(), tr("Looks for work when the hold is empty")
        ),
        *(option(planet_label(view.pack, planet), o.Head(planet)) for planet in planets),
        option(tr("No course"), o.CancelCourse()),
    ]
    text = lines(
        tr(
            "**Standing orders** are private. They play for you up to a question that none answers."
        ),
        *(
            f"- {line}"
            for line in summary(view, orders) or [tr("None yet: you are asked each time.")]
        ),
    )
    return Screen(
        clip(text, TEXT_ROOM),
        rows=[
            *_menu(view, orders, tr("Set a course…"), courses),
            *_menu(view, orders, tr("Set a rule for Job cards…"), _job_options(view, orders)),
            *_permit_menu(view, orders),
            *_menu(view, orders, tr("Other orders…"), _other_options(view, orders)),
        ],
    )

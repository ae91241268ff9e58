"""Standing orders on the panel: their own page, and the offers made during play."""

from engine.star_truck.actions import Dues
from engine.star_truck.computers import navigation
from engine.star_truck.orders.instructions import (
    Answer,
    AskJobs,
    CancelCourse,
    ClearOrders,
    Deliver,
    Head,
    JoinUnion,
    Orders,
    Snag,
    TakeJobs,
    WantPermit,
)
from engine.star_truck.orders.printed import LAST_ROUNDS
from engine.star_truck.state import MINISTRY_CARD_LIMIT, PERMIT_PRICE, UNION_DUES, Step
from engine.star_truck.view import View
from render.language import Phrase, tr
from render.presenter import TEXT_ROOM
from render.screen import Button, Option, Row, Screen, button, menu, option
from render.star_truck.expansions.faces import in_play
from render.star_truck.words import planet_label, unlocks
from render.text import clip, lines, listed, plain

FEE_STEPS = (0, 300, 500, 700)
WAITS = {
    Snag.DELIVERED: Phrase("Waiting after a delivery, until you draw a Job card"),
    Snag.OFFER_EXPIRING: Phrase("Waiting until you answer the offer or play on"),
}
UNION_ANSWERS = {
    Answer.ASK: "Ask me about the union",
    Answer.YES: "Always join the union",
    Answer.NO: "Never join the union",
}


def summary(view: View, orders: Orders) -> list[str]:
    """Say each order that is set."""
    said = []
    if orders.course:
        said.append(f"Course: {plain(planet_label(view.pack, orders.course))}")
    if orders.deliver:
        said.append(f"{'Then' if orders.course else 'Course'}: deliver what I carry")
    if orders.course in navigation.taken(view):
        said.append(tr("That planet is taken, so the course flies elsewhere until it is free"))
    if orders.waiting and view.step is Step.MINISTRY:
        said.append(WAITS[orders.waiting]())
    if rule := orders.jobs:
        fee = f"those paying {rule.least_fee:,} or more" if rule.least_fee else "all"
        where = listed([plain(view.pack.sectors[sector]) for sector in rule.sectors], "or")
        said.append(f"Jobs: accept {fee}" + (f" to {where}" if where else ""))
    if orders.permits:
        said.append(f"Buy when affordable: {listed([plain(p) for p in orders.permits])}")
    if orders.union is not Answer.ASK:
        said.append(UNION_ANSWERS[orders.union])
    if not view.pays_dues:
        said.append("Dues: forfeit membership rather than pay")
    return said + [line for face in in_play(view.options) for line in face.orders(view, orders)]


def offers(view: View, orders: Orders) -> list[Button]:
    """Return the orders that would help at this moment."""
    buttons = []
    if orders.course or orders.deliver:
        buttons.append(button("Cancel course", CancelCourse()))
    elif view.step in (Step.MINISTRY, Step.HELM, Step.WAITING) and navigation.payable(view):
        buttons.append(button("Deliver what I carry", Deliver()))
    if view.legal and view.step is Step.OFFER:
        buttons.append(button("Always accept jobs", TakeJobs(0, ())))
    if view.legal and view.step is Step.UNION:
        buttons += [button(UNION_ANSWERS[a], JoinUnion(a)) for a in (Answer.YES, Answer.NO)]
    return buttons


def saving_up(view: View, orders: Orders) -> list[Row]:
    """Offer to buy a permit later to a captain who cannot afford one now."""
    me = view.me
    full = len(me.permits) + me.member >= MINISTRY_CARD_LIMIT
    if me.credits >= PERMIT_PRICE or full or view.rounds_left <= LAST_ROUNDS + 1:
        return []
    return _permit_menu(view, orders)


def _permit_menu(view: View, orders: Orders) -> list[Row]:
    return menu(
        "Buy a permit when I can afford it…",
        (
            option(f"Do not buy {permit}", WantPermit(permit, False))
            if permit in orders.permits
            else option(permit, WantPermit(permit, True), unlocks(view, permit))
            for permit in view.pack.permits
            if permit not in view.me.permits
        ),
    )


def _job_options(view: View, orders: Orders) -> list[Option]:
    fee, sectors = (orders.jobs.least_fee, orders.jobs.sectors) if orders.jobs else (0, ())
    options = [option("Ask me about each job", AskJobs())]
    options += [
        option(
            f"Accept jobs paying {least}+" if least else "Accept any fee", TakeJobs(least, sectors)
        )
        for least in FEE_STEPS
    ]
    for sector, name in enumerate(view.pack.sectors):
        toggled = tuple(sorted({*sectors} ^ {sector}))
        verb = "Drop" if sector in sectors else "Also accept jobs to" if sectors else "Only jobs to"
        options.append(option(f"{verb} {name}", TakeJobs(fee, toggled)))
    return options


def orders_page(view: View, orders: Orders) -> Screen:
    courses = [option("Deliver what I carry", Deliver(), "Looks for work when the hold is empty")]
    courses += [option(planet_label(view.pack, p), Head(p)) for p in view.pack.square_of]
    courses.append(option("No course", CancelCourse()))
    more = []
    if view.options.union:
        more = [option(text, JoinUnion(answer)) for answer, text in UNION_ANSWERS.items()]
        dues = "Forfeit rather than pay dues" if view.pays_dues else f"Pay dues ({UNION_DUES})"
        more.append(option(dues, Dues(not view.pays_dues)))
    more += [o for face in in_play(view.options) for o in face.order_options(view, orders)]
    more.append(option("Clear all orders", ClearOrders(), "" if view.pays_dues else "Except dues"))
    text = lines(
        "**Standing orders** are private, and play your turns while you are away.",
        *(f"- {line}" for line in summary(view, orders) or ["None yet: you are asked each time."]),
    )
    rest = ["union and dues"] * view.options.union + [face.name for face in in_play(view.options)]
    return Screen(
        clip(text, TEXT_ROOM),
        rows=[
            *menu("Set a course…", courses),
            *menu("Set a rule for jobs…", _job_options(view, orders)),
            *_permit_menu(view, orders),
            *menu(f"{', '.join(rest).capitalize() or 'More'}…", more),
        ],
    )

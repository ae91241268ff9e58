"""The rules pages, a newcomer's tips and the guided game's commentary."""

from engine.star_truck.pack import Pack
from engine.star_truck.state import SEARCH_ODDS, Step
from engine.star_truck.view import View
from render.language import Phrase, tr, trn
from render.pack_words import pack_text
from render.screen import Note
from render.star_truck.expansions.expanded import EXPANSIONS
from render.star_truck.words import perk_of
from render.wording import lines, paragraphs, sentences

TIPS = (
    Phrase("Land on a cargo's planet to be paid. A button may also draw and roll for you."),
    Phrase("“40% next” is your chance of a delivery on the roll after this one."),
    Phrase("Not every job is worth taking. `/orders` can play the routine turns."),
)
GUIDE = {
    Step.SETUP: Phrase("The richest captain wins. The highlighted button is always a sound move."),
    Step.UNION: Phrase(
        "The union is a club for captains. Some jobs are for its members, and some are closed to "
        "them."
    ),
    Step.CHOICE: Phrase(
        "Some cards ask a question. Deeds go on your record, which the Minister reads in a tie."
    ),
    Step.CALL: Phrase("Each button shows what it would bring that captain, and you."),
    Step.BILL: Phrase("You cannot cover this bill, so a permit must go. Nobody goes below zero."),
    Step.DOCK: Phrase("The dock charge comes before the fee. Selling a permit would raise it."),
    Step.MINISTRY: Phrase(
        "Start a turn on a planet and you draw a Job card. Before that you may buy permits, which "
        "let you take more jobs."
    ),
    Step.HELM: Phrase("With cargo aboard, roll. With none, staying earns another card next turn."),
    Step.MOVE: Phrase(
        "You must use the whole roll, so only some planets are in reach. “40% next” is your "
        "chance of a delivery on the roll after. Going via a planet earns a Job card."
    ),
}


def guide(view: View) -> str:
    if view.interrupted:
        return tr("Paying costs credits, running costs the landing, and fighting risks a cargo.")
    if not view.legal:
        return ""
    if job := view.offer:
        if job.rush:
            return tr("A rush job pays well, but a missed one costs you. Weigh the chance.")
        if job.fine:
            return tr("Contraband is safest when its planet is near. It goes on your record.")
        if job.bays > 1:
            return tr("Your hold has six bays. A bulky load suits a hold that is nearly empty.")
        return tr("Loading is free, and pays when you land there. Rivals never see where it goes.")
    if view.options.overlap and view.round == 1 and view.step is Step.HELM:
        return trn(
            "Roll, or stay for another card. Nobody queues: everyone plays their turn when they "
            "like.",
            "Roll, or stay for another card. Nobody queues: you play {n} turns in a row, called a "
            "shift, and so does everyone else, when they like.",
            view.end_of_shift,
        )
    if view.step is Step.MINISTRY and (view.round > 1 or len(view.me.permits) > 1):
        return ""  # said once, before the first purchase
    said = GUIDE.get(view.step)
    return said() if said else ""


def _permit(pack: Pack, permit: str) -> str:
    needing = sum(permit in job.permits for job in pack.work_orders)
    jobs = trn("{n} job needs it.", "{n} jobs need it.", needing)
    return f"- **{pack_text(pack, permit)}:** {sentences(perk_of(pack, permit), jobs)}"


def _special_cards(pack: Pack) -> list[Note]:
    jobs, said = pack.work_orders, []
    if any(job.rush for job in jobs):
        said.append(
            tr(
                "A **rush job** must be delivered in so many turns, counting the one in which you "
                "load it, and by the table's round limit. If it is still aboard then, it is "
                "cancelled and you pay its penalty. It cannot be abandoned, but if you lose it any "
                "other way, such as to a card, there is no penalty."
            )
        )
    if any(job.bays > 1 for job in jobs):
        said.append(
            tr(
                "Your hold has six bays, and most cargo takes one. A **bulky load** takes several. "
                "If too few are free, accepting it leaves behind the cargo that pays least, though "
                "never a rush job."
            )
        )
    if any(job.fine for job in jobs):
        said.append(
            tr(
                "With **contraband** aboard, one landing in {odds} is searched, the last one too. "
                "Then you lose it and pay its fine. Staying put or ending in open space is safe.",
                odds=SEARCH_ODDS,
            )
        )
    if any(card.choices for card in pack.events):
        said.append(
            tr(
                "Some cards offer a **choice**. Good deeds, bad deeds and smuggling go on your "
                "record, which the Minister reads before breaking a tie."
            )
        )
    if pack.has_calls:
        said.append(
            tr(
                "In a **subspace call** you name a rival in secret. It is opened and paid when the "
                "shift or round ends. A call that takes credits spares the poorest of several "
                "rivals, and nobody pays more than one at a time: the dearest, which its callers "
                "share."
            )
        )
    return [Note(tr("Special cards"), paragraphs(*said))] if said else []


def rules(pack: Pack) -> list[Note]:
    return [
        Note(
            tr("The idea"),
            tr(
                "Haul freight between planets, and be the richest captain when the game ends. "
                "Wealth is your credits plus 250 for each permit. "
                "Undelivered cargo is worth nothing."
                "\n\nYou start with 2,000 credits and one sector "
                "permit, on a planet of your choice "
                "in that sector.\n\n"
                "A turn has four parts, in this order:\n"
                "1. **Permits:** buy and sell as you like.\n"
                "2. **Job card:** draw one if you are on a planet.\n"
                "3. **Move:** roll two dice, or stay.\n"
                "4. **Dock:** land on a planet to deliver.\n\n"
                "**[ours]** marks what starhost adds to the printed game. The map and the text of "
                "every card are ours too."
            ),
        ),
        Note(
            tr("Permits"),
            lines(
                tr(
                    "A permit costs 500 and sells for 250, anywhere on the map, at the start of "
                    "your turn. You cannot buy one after seeing a job. You may hold six Ministry "
                    "cards, counting the union card. Permits only matter to jobs: anyone may fly "
                    "and dock anywhere. The printed game has sector permits and cargo permits, "
                    "and only their names and perks are **[ours]**.\n"
                ),
                *(_permit(pack, permit) for permit in pack.permits),
                tr(
                    "\nWork orders are {jobs} of the deck's {cards} cards.",
                    jobs=len(pack.work_orders),
                    cards=len(pack.cards),
                ),
            ),
        ),
        Note(
            tr("Job cards"),
            tr(
                "Start a turn on a planet and you draw a card.\n\n"
                "A **work order** names a cargo, a planet, a fee and "
                "a dock charge. Only you see it. "
                "If you hold its permits and have room in your hold, accept or reject it. "
                "Otherwise it is discarded. **[ours]** While docked, "
                "you may abandon a cargo before "
                "you draw.\n\nAny **other card** is public and happens at once: fines, lotteries, "
                "repairs, incidents, encounters and subspace calls.\n\n"
                "**[ours]** If you cannot pay a bill on your turn, you sell permits until you can. "
                "With none left, the rest is written off. Out of turn you pay only what you have."
            ),
        ),
        *_special_cards(pack),
        Note(
            tr("Moving and docking"),
            tr(
                "Decide whether to move, then roll two dice and take exactly that many steps along "
                "rows and columns. You may turn and double back, so a roll of 7 reaches squares 1, "
                "3, 5 or 7 steps away. You cannot cross or share another truck's square.\n\n"
                "End your move on a planet to dock. Each job for that planet is handed in: you pay "
                "its dock charge, then collect its fee. **[ours]** If you cannot pay the charge, "
                "you may sell permits to raise it. A job whose charge goes unpaid, or whose permit "
                "or union standing you no longer have, is lost. A job for the planet that you are "
                "on needs a flight out and back.\n\n"
                "You may stay on a planet for ever, unless the table sets a `dock_limit` "
                "**[ours]**."
            ),
        ),
        Note(
            tr("Shifts"),
            tr(
                "The printed game fixes no order of play. **[ours]** With `overlap`, everyone "
                "plays their next few turns (the `shift`, usually four) whenever they like, on the "
                "one board and from the one deck. When the last captain has finished, the next "
                "shift opens. Without it, play goes round the table in a random order.\n\n"
                "You pick your planet as your first turn begins. Only an earlier pick takes it "
                "from you: a rival who has flown there shares it until one of you leaves.\n\n"
                "Trucks block wherever they stand, and a move is judged when it arrives. If a "
                "rival takes your square first, your roll stands and you choose again. Stopping "
                "halfway through a turn holds up nobody else's.\n\n"
                "A limit that is reached makes that shift the last, so everyone has the same "
                "number of turns."
            ),
        ),
        Note(
            tr("The union"),
            tr(
                "Jobs with the seal of the Interplanetary Trade Union are for members. Jobs marked "
                "as denied are for everyone else. The rest are open to all.\n\n"
                "Draw a union card and you may join for 80, if you have room for another Ministry "
                "card. Everyone who was already a member pays 20 in dues or forfeits membership. "
                "`/truck dues` sets your answer in advance, and the default is to pay. Membership "
                "cannot be sold.\n\nThe lobby can turn all of this off."
            ),
        ),
        Note(
            tr("The end"),
            tr(
                "A table may set limits on time, wealth, times "
                "through the deck and **[ours]** rounds. "
                "The first one reached makes that round the last. With none set the game lasts 20 "
                "rounds, and no game passes 200.\n\n"
                "The richest captain wins. The Minister of Commerce has a day to break a tie or to "
                "overrule, with a public reason. An unbroken tie is shared."
            ),
        ),
        *(Note(each.title(), text) for each in EXPANSIONS if (text := each.rules(pack))),
    ]

"""The rules pages, a newcomer's tips and the guided game's commentary."""

from engine.star_truck.pack import Pack
from engine.star_truck.state import Step
from engine.star_truck.view import View
from render.language import tr, trn
from render.screen import Note
from render.star_truck.expansions.faces import FACES
from render.text import count, lines, plain

TIPS = (
    "Most jobs need a permit, so buy two or three early. Each still counts 250 at the end.",
    "You dock by exact count, but may double back. **Head toward** a planet flies you there "
    "over as many turns as it takes.",
    "Your hold takes six cargoes, and the more you carry the more rolls deliver one. "
    "**Orders** can play the routine turns for you.",
)
GUIDE = {
    Step.SETUP: "You captain a freighter, and the richest captain wins. The highlighted button "
    "is always a sound move: press it to launch.",
    Step.MINISTRY: "A turn starts at the Ministry's counter. Permits let you take more jobs: they "
    "cost 500 and count 250 at the end. Then draw a Job card if you are on a planet, or roll.",
    Step.OFFER: "This card is a work order. Accepting loads it for free, and it pays when you land "
    "on its planet. Rivals never see where it is going.",
    Step.UNION: "Some jobs are for union members, and some are closed to them. Both can win.",
    Step.BILL: "You cannot cover this bill, so a permit has to be sold. Nobody goes below zero.",
    Step.HELM: "With cargo aboard, roll and get going. With none, staying docked earns you "
    "another card next turn.",
    Step.MOVE: "You must use the whole roll, but may turn and double back, so every marked square "
    "is in reach. Land on a cargo's planet to be paid. If it is out of reach, head toward it.",
    Step.DOCK: "The dock charge comes before the fee. Selling a permit would raise it.",
}


def guide(view: View) -> str:
    if view.interrupted:
        return tr("Paying costs credits, running costs the landing, and fighting risks a cargo.")
    if view.options.overlap and view.round == 1 and view.step is Step.HELM:
        return trn(
            "Roll, or stay for another card. Nobody queues: everyone plays their turn when they "
            "like.",
            "Roll, or stay for another card. Nobody queues: you play {n} turns in a row, and so "
            "does everyone else, when they like.",
            view.end_of_shift,
        )
    return GUIDE.get(view.step, "") if view.legal else ""


def rules(pack: Pack) -> list[Note]:
    permits = [
        f"- **{plain(p)}**: on {count(sum(p in job.permits for job in pack.work_orders), 'job')}"
        for p in pack.permits
    ]
    return [
        Note(
            "The idea",
            "Haul freight between planets, and be the richest captain when the game ends. "
            "Wealth is your credits plus 250 for each permit. Undelivered cargo is worth nothing."
            "\n\nYou start with 2,000 credits and one sector permit, on a planet of your choice "
            "in that sector.\n\n"
            "A turn has four parts, in this order:\n"
            "1. **Permits:** buy and sell as you like.\n"
            "2. **Job card:** draw one if you are on a planet.\n"
            "3. **Move:** roll two dice, or stay.\n"
            "4. **Dock:** land on a planet to deliver.\n\n"
            "**[ours]** marks what starhost adds to the printed game. The map and the text of "
            "every card are ours too.",
        ),
        Note(
            "Permits",
            lines(
                tr(
                    "A permit costs 500 and sells for 250, anywhere on the map, at the start of "
                    "your turn. You cannot buy one after seeing a job. You may hold six Ministry "
                    "cards, counting the union card. Permits only matter to jobs: anyone may fly "
                    "and dock anywhere. The printed game has sector permits and cargo permits, "
                    "and only their names are **[ours]**.\n"
                ),
                *permits,
                f"\nThe deck has {len(pack.work_orders)} work orders in {len(pack.cards)} cards.",
            ),
        ),
        Note(
            "Job cards",
            "Start a turn on a planet and you draw a card.\n\n"
            "A **work order** names a cargo, a planet, a fee and a dock charge. Only you see it. "
            "If you hold its permits and have fewer than six cargoes, accept or reject it. "
            "Otherwise it is discarded. **[ours]** While docked, you may abandon a cargo before "
            "you draw.\n\nAny **other card** is public and happens at once: fines, lotteries, "
            "repairs, incidents, encounters and subspace calls.\n\n"
            "**[ours]** If you cannot pay a bill on your turn, you sell permits until you can. "
            "With none left, the rest is written off. Out of turn you pay only what you have.",
        ),
        Note(
            "Moving and docking",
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
                "Trucks block wherever they stand, and a move is judged when it arrives. If a "
                "rival takes your square first, your roll stands and you choose again. Stopping "
                "halfway through a turn holds up nobody else's.\n\n"
                "A limit that is reached makes that shift the last, so everyone has the same "
                "number of turns."
            ),
        ),
        Note(
            "The union",
            "Jobs with the seal of the Interplanetary Trade Union are for members. Jobs marked "
            "as denied are for everyone else. The rest are open to all.\n\n"
            "Draw a union card and you may join for 80, if you have room for another Ministry "
            "card. Everyone who was already a member pays 20 in dues or forfeits membership. "
            "`/truck dues` sets your answer in advance, and the default is to pay. Membership "
            "cannot be sold.\n\nA table opened with `union: False` ignores all of this.",
        ),
        Note(
            "The end",
            "A table may set limits on time, wealth, times through the deck and **[ours]** rounds. "
            "The first one reached makes that round the last. With none set the game lasts 20 "
            "rounds, and no game passes 200.\n\n"
            "The richest captain wins. The Minister of Commerce has a day to break a tie or to "
            "overrule, with a public reason. An unbroken tie is shared.",
        ),
        *filter(None, (face.rules(pack) for face in FACES)),
    ]

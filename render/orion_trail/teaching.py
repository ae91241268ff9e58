"""The rules pages, a newcomer's tips and the guided game's commentary."""

from engine.orion_trail.pack import Pack, Result, Station
from engine.orion_trail.state import Step
from engine.orion_trail.view import View
from render.language import Phrase, tr
from render.orion_trail import words
from render.pack_words import pack_text
from render.screen import BoardStyle, Note
from render.wording import lines

MATCHING = Phrase("Crew who match an event never roll bad, and often roll good.")
COVER = Phrase("Keep supplies aboard: a loss that you cannot cover kills a settler.")
WHAT_SCORES = Phrase("Supplies and settlers score at Orion. Fuel and money do not.")
TIPS = (MATCHING, COVER, WHAT_SCORES)
SCORING = Phrase(
    "The highest score wins: 3 for arriving first or 1 for later, 1 for each round that you wait "
    "at Orion, and 1 for each supply and settler."
)
SHOP_BY_STOPPING = Phrase("Each further step is up to you. You can shop only where you stop.")
LESSONS = (SCORING, COVER, MATCHING, WHAT_SCORES)
"""Taught in turn along the trail, so that one step does not repeat the last."""
GUIDE = {
    Step.CHOOSE: Phrase(
        "Race to Orion, where supplies and settlers score too. Play the crew that the first few "
        "steps name."
    ),
    Step.START: Phrase(
        "Speed is how many steps you may fly, but faster ships roll worse. The highlighted button "
        "is always a sound move."
    ),
    Step.OFFER: WHAT_SCORES,
    Step.STOPPED: Phrase(
        "You swap the card that you played for one from the crew line. Its planning is how many "
        "you may choose from."
    ),
}
LATER_CHOICE = Phrase("A slow card that matches the next step can outfly a fast one that does not.")
ROLL_GUIDE = Phrase(
    "A roll below your speed is bad, and a 6 is good. One in between can hurt too: each event "
    "has its own results. Matching crew make any roll one better."
)
HARSH_ROLL_GUIDE = Phrase(
    "A roll of your speed or below is bad, and a 6 is good. One in between can hurt too: each "
    "event has its own results. Matching crew make any roll one better."
)


def tip(view: View, number: int) -> str:
    return TIPS[number]()


def guide(view: View) -> str:
    if not view.legal:
        return ""
    if not view.moving:
        if view.round == 1:
            return GUIDE[Step.CHOOSE]()
        return LATER_CHOICE() if view.round % 2 else SCORING()
    if view.step is Step.START and view.round == 1:
        return f"{GUIDE[Step.START]()} {COVER()}"
    if view.step is Step.UNDER_WAY:
        position = view.me.position
        if position == 1 or isinstance(view.space(position), Station):
            return SHOP_BY_STOPPING()
        return LESSONS[(position - 2) % len(LESSONS)]()
    if view.step is Step.ROLLED:
        return HARSH_ROLL_GUIDE() if view.options.harsh else ROLL_GUIDE()
    return GUIDE[view.step]()


def rules(pack: Pack) -> list[Note]:
    events = [
        lines(
            f"**{pack_text(pack, event.name)}** ({words.SYMBOLS[event.symbol]()})",
            *(f"- {words.RESULTS[r]()}: {words.effect(event.effect(r))}" for r in Result),
        )
        for event in pack.events
    ]
    stations = (
        f"- **{pack_text(pack, s.name)}:** {words.prices(s)}" for s in (pack.start, *pack.stations)
    )
    return [
        Note(
            tr("The race"),
            tr(
                "Two or three ships carry settlers from {start} to Orion: 28 steps, in four legs "
                "of six events with a station between each. A leg is turned up when the first "
                "ship reaches the station before it.\n\n"
                "You start with 3 settlers, 1 fuel, 1 supply and 10 money on easy (7 on medium "
                "and 4 on hard **[ours]**). The **Freighter** holds 5 fuel and 5 supplies, the "
                "**Cruiser** 6 and 4, and both hold 3 settlers. What does not fit is lost.\n\n"
                "-# Orion Trail is by Steven Cole, © 2014 Escape Velocity Games. This version is "
                "unofficial, and **[ours]** marks what we added. The option `legs` shortens the "
                "trail **[ours]**.",
                start=pack_text(pack, pack.start.name),
            ),
        ),
        Note(
            tr("A round"),
            tr(
                "Everyone picks one of their two crew cards in secret. When flying at once "
                "(`overlap`), **the pick is final**. Otherwise you can change it while somebody "
                "has yet to choose, and the lowest number moves first.\n"
                "1. **Buy**, if you begin at a station.\n"
                "2. **Boost** if you like: 1 fuel adds 1 to your speed, for the rolls as well.\n"
                "3. **Fly** one step, and deal with its event. Go on, a step at a time, up to "
                "your speed, unless an event ends your flight or adds steps **[ours]**. Stopping "
                "early does not lower your speed.\n"
                "4. **Buy**, if you end at a station. Stations buy nothing back.\n"
                "5. **Take a new card** from the front of the crew line, as far along as the "
                "planning of the card you played. That card then joins the back."
            ),
        ),
        Note(
            tr("Flying at once [ours]"),
            tr(
                "With the option `overlap`, nobody waits for a turn. Choose your crew card, which "
                "is then final, and fly at once. End by **ranking** the crew cards that you would "
                "take; planning 1 asks nothing.\n\n"
                "Until everyone has flown, you see your rivals as they began the round, and who "
                "is done. A leg that you turn up is your secret too. So the crew cards are shown "
                "after the flights, where the printed rules show them before.\n\n"
                "The round then **settles**, the lowest number first: the flights are told, ships "
                "arrive, and each player gets their highest-ranked card within their planning."
            ),
        ),
        Note(
            tr("Rolling for an event"),
            tr(
                "Roll one die against your speed.\n"
                "- Below it: **bad**, or neutral if your card's symbol matches the event's.\n"
                "- Equal or above: **neutral**, or good with the symbol.\n"
                "- A 6: always **good**.\n"
                "The printed table gives a roll equal to the speed to both rows; the option "
                "`harsh` counts it as below.\n\n"
                "You may reroll any roll for 1 fuel, again and again, and the last roll stands. "
                "It is offered whenever it could gain you something of use. Losses "
                "are forced and trades are optional.\n\n"
                "If you cannot cover a loss, **a settler dies** instead. When the last one dies "
                "you start again from the beginning, with your starting stock and the same hand."
            ),
        ),
        Note(
            tr("Scoring"),
            tr(
                "- **3** for reaching Orion first, **1** for reaching it later\n"
                "- **1** for each round played after the one in which you arrived\n"
                "- **1** for each supply and each settler aboard\n"
                "The game ends when the last ship arrives, and the highest score wins.\n\n"
                "**[ours]** The earlier arrival wins a tie. The game also ends ten rounds after "
                "the first arrival, or after round 40, and ships still under way score nothing. "
                "If none has arrived, the furthest wins."
            ),
        ),
        Note(
            tr("Events [ours]"),
            lines(
                tr(
                    "The deck has three of each, and three clear cards. Extra steps are "
                    "optional, last for this move, and leave your speed for rolls as it is."
                ),
                *events,
            ),
        ),
        Note(
            tr("Crew and prices [ours]"),
            lines(*(f"- {words.crew(pack, card, BoardStyle.TEXT)}" for card in pack.crew))
            + "\n\n"
            + lines(*stations),
        ),
        Note(
            tr("Standing orders [ours]"),
            tr(
                "**Seal** a turn with your crew card, and your orders fly it: the boost, how far, "
                "rerolls, trades, what to buy and which card to take. Change them in `/orders`; "
                "until you do, they make the suggested moves. They hand the turn back, and say "
                "why, if they no longer fit or would take a chance with your last settler.\n\n"
                "**Autoplay every turn** chooses your cards too, and never hands a turn back: "
                "where an order does not fit, it makes the suggested move."
            ),
        ),
    ]

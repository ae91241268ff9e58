"""Why the rules said no, and what can be done instead."""

from enum import StrEnum

from engine.game import IllegalAction
from engine.orion_trail.actions import Limit, Refusal
from engine.orion_trail.state import Step
from engine.orion_trail.view import View
from render.language import Phrase, tr
from render.text import listed, plain

NEXT = {
    Step.START: "take your first step with `/trail fly`",
    Step.ROLLED: "`/trail keep` the roll or `/trail reroll`",
    Step.OFFER: "`/trail trade` or `/trail decline`",
    Step.UNDER_WAY: "`/trail fly` on or `/trail stop`",
    Step.STOPPED: "end your turn with `/trail take`",
}
SAID: dict[StrEnum, str] = {
    Refusal.GAME_OVER: "The game is over. `/new` starts another.",
    Refusal.SEAT_REMOVED: "That ship is out of the game.",
    Refusal.ARRIVED: "You have reached Orion, so there is nothing left to do but collect points.",
    Refusal.NOT_YOUR_TURN: "Your ship is not moving now. You can {next}.",
    Refusal.WRONG_STEP: "That is not the choice in front of you. You can {next}.",
    Refusal.SET_UP_OVER: "Ships and difficulty cannot change once your first card is in play.",
    Refusal.FIXED_BY_TABLE: "This table was opened with `{fixed}` for everyone, so it is fixed.",
    Refusal.NO_CHANGE: "That would change nothing: it is so already.",
    Refusal.NOT_IN_HAND: "That card is not in your hand. You hold {hand}.",
    Refusal.CARD_IN_PLAY: "Your card for this round is already face up. You can choose the next "
    "one when your turn is over.",
    Refusal.NOT_AT_STATION: "You can buy only at a station where your move begins or ends. "
    "You can {next}.",
    Refusal.NOT_FOR_SALE: "Stations sell fuel, supplies and settlers, and buy nothing back.",
    Refusal.NO_ROOM: "Your ship has no room for that: it can take {room} more {good}.",
    Refusal.NO_MONEY: "That costs {cost} and you have {money}. Buy less, or {next}.",
    Refusal.NO_FUEL: "That takes 1 fuel, and you have none. You can {next}.",
    Refusal.ONE_BOOST: "You may boost once a turn, before your first step. You can {next}.",
    Refusal.BEYOND_PLANNING: "Your planning does not reach that card. Take {reach}.",
    Refusal.NO_SUCH_CARD: "No crew card has the number {card}. `/rules` lists them all.",
    Refusal.OTHER_CARD_CHOSEN: "You have chosen your other card. Seal that one, or change your "
    "choice first with `/trail play`.",
}
LIMITS: dict[object, Phrase] = {
    Limit.CHANGE: Phrase("The change in {resource} must be from {least} to {most}."),
    Limit.STEPS: Phrase("The number of steps must be from {least} to {most}."),
    Limit.LEVEL: Phrase("The level for {resource} must be from {least} to {most}."),
}


def _with_overlap(view: View, refused: StrEnum) -> str:
    match refused:
        case Refusal.FLOWN:
            return tr("You have flown this round. The next one opens when everyone has.")
        case Refusal.CARD_IS_FINAL:
            card = plain(view.crew.name)
            return tr("You have played {card} this round, and that is final.", card=card)
        case Refusal.CANNOT_RANK if view.reach:
            cards = listed([plain(view.pack.crew_card[card].name) for card in view.reach])
            return tr("That card cannot come within your reach. Rank {cards}.", cards=cards)
        case Refusal.CANNOT_RANK:
            return tr(
                "With planning 1 you get the front card. End your flight with `/trail rank`, "
                "and name no card."
            )
    return ""


def refusal(view: View, error: IllegalAction) -> str:
    if error.refusal is Refusal.OUT_OF_RANGE:
        return LIMITS[error.facts["what"]](**error.facts)

    if view.options.overlap and (said := _with_overlap(view, error.refusal)):
        return said

    def either(cards: tuple[int, ...], joiner: str) -> str:
        return listed([plain(view.pack.crew_card[card].name) for card in cards], joiner)

    next_move = "get your turn ready with `/orders`"
    if view.moving:
        ranks = view.options.overlap and view.step is Step.STOPPED
        next_move = tr("end your flight with `/trail rank`") if ranks else NEXT[view.step]
    elif view.legal and not view.chosen:
        next_move = "choose a crew card with `/trail play`"
    return SAID[error.refusal].format(
        **error.facts,
        next=next_move,
        hand=either(view.hand, "and"),
        reach=either(view.reach, "or"),
        money=view.me.stock.money if view.moving else 0,
    )

"""Why the rules said no, and what can be done instead."""

from enum import StrEnum

from engine.game import IllegalAction
from engine.orion_trail.actions import Limit, Refusal
from engine.orion_trail.state import Step
from engine.orion_trail.stock import Resource
from engine.orion_trail.view import View
from render.language import Phrase, choice, tr
from render.orion_trail import words
from render.wording import listed

NEXT = {
    Step.START: Phrase("You can take your first step with `/trail fly`."),
    Step.ROLLED: Phrase("You can use `/trail keep` or `/trail reroll`."),
    Step.OFFER: Phrase("You can use `/trail trade` or `/trail decline`."),
    Step.UNDER_WAY: Phrase("You can use `/trail fly` or `/trail stop`."),
    Step.STOPPED: Phrase("You can end your turn with `/trail take`."),
}
SAID: dict[StrEnum, Phrase] = {
    Refusal.GAME_OVER: Phrase("The game is over. `/new` starts another."),
    Refusal.SEAT_REMOVED: Phrase("That ship is out of the game."),
    Refusal.ARRIVED: Phrase("You have reached Orion, and have nothing to do but collect points."),
    Refusal.SET_UP_OVER: Phrase("Ship and difficulty are fixed once your first card is in play."),
    Refusal.FIXED_BY_TABLE: Phrase("This table was opened with one choice for everyone: {fixed}."),
    Refusal.NO_CHANGE: Phrase("That would change nothing: it is so already."),
    Refusal.NOT_IN_HAND: Phrase("That card is not in your hand. You hold {hand}."),
    Refusal.CARD_IN_PLAY: Phrase(
        "Your card for this round is already face up. You can choose the next one when your turn "
        "is over."
    ),
    Refusal.NOT_FOR_SALE: Phrase("Stations sell fuel, supplies and settlers, and buy nothing."),
    Refusal.BEYOND_PLANNING: Phrase("Your planning does not reach that card. Take {reach}."),
    Refusal.NO_SUCH_CARD: Phrase("No crew card has the number {card}. `/rules` lists them all."),
    Refusal.OTHER_CARD_CHOSEN: Phrase(
        "You have chosen your other card. Seal that one, or change your choice first with "
        "`/trail play`."
    ),
    Refusal.FLOWN: Phrase("You have flown this round. The next one opens when everyone has."),
}
WITH_NEXT: dict[StrEnum, Phrase] = {
    Refusal.NOT_YOUR_TURN: Phrase("Your ship is not moving now."),
    Refusal.WRONG_STEP: Phrase("That is not the choice in front of you."),
    Refusal.NOT_AT_STATION: Phrase("You can buy only at a station where your move begins or ends."),
    Refusal.NO_MONEY: Phrase("That costs {cost}, and you have {money}."),
    Refusal.NO_FUEL: Phrase("That takes 1 fuel, and you have none."),
    Refusal.ONE_BOOST: Phrase("You may boost once a turn, before your first step."),
}
LIMITS: dict[object, Phrase] = {
    Limit.CHANGE: Phrase("The change in {resource} must be from {least} to {most}."),
    Limit.STEPS: Phrase("The number of steps must be from {least} to {most}."),
    Limit.LEVEL: Phrase("The level for {resource} must be from {least} to {most}."),
}


def _cards(view: View, cards: tuple[int, ...], joiner: str = "and") -> str:
    return listed([words.crew_text(view.pack, card) for card in cards], joiner)


def _next_move(view: View) -> str:
    if view.moving:
        ranks = view.options.overlap and view.step is Step.STOPPED
        return tr("You can end your flight with `/trail rank`.") if ranks else NEXT[view.step]()
    if view.legal and not view.chosen:
        return tr("You can choose a crew card with `/trail play`.")
    return tr("You can get your turn ready with `/orders`.")


def refusal(view: View, error: IllegalAction) -> str:
    facts = {
        key: choice(value) if isinstance(value, StrEnum) else value
        for key, value in error.facts.items()
    }
    match error.refusal, error.facts:
        case Refusal.OUT_OF_RANGE, {"what": what}:
            return LIMITS[what](**facts)
        case Refusal.NO_ROOM, {"room": int(room), "good": Resource() as good}:
            goods = words.amount(room, good)
            return tr("That does not fit: your ship has room for {goods}.", goods=goods)
        case Refusal.CARD_IS_FINAL, _:
            card = _cards(view, (view.me.played,))
            return tr("You have played {card} this round, and that is final.", card=card)
        case Refusal.CANNOT_RANK, _ if view.reach:
            cards = _cards(view, view.reach)
            return tr("That card cannot come within your reach. Rank {cards}.", cards=cards)
        case Refusal.CANNOT_RANK, _:
            return tr(
                "With planning 1 you get the front card. End your flight with `/trail rank`, "
                "and name no card."
            )
    if error.refusal in WITH_NEXT:
        money = view.me.stock.money if view.moving else 0
        return f"{WITH_NEXT[error.refusal](**facts, money=money)} {_next_move(view)}"
    hand, reach = _cards(view, view.hand), _cards(view, view.reach, "or")
    return SAID[error.refusal](**facts, hand=hand, reach=reach)

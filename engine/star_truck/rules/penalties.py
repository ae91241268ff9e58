"""The price of a risky job: a rush job that is late, and contraband that is found."""

from engine.star_truck.events import Obstacle
from engine.star_truck.rules.play import InTurn
from engine.star_truck.rules.terms import terms
from engine.star_truck.state import SEARCH_ODDS, Bill, Step


def search(play: InTurn) -> bool:
    """Search a truck that has just landed with contraband, and say whether it was caught."""
    captain, turn = play.captain, play.turn
    hidden = [card for card in captain.cargo if play.job(card).fine]
    if not hidden or turn.searched:
        return False
    turn.searched = True
    # Not a logged roll, which would tell rivals that there is something to find.
    if play.dice.below(SEARCH_ODDS):
        return False
    fine = sum(terms(play.pack, play.state, play.seat, card).fine for card in hidden)
    for card in hidden:
        play.lose(card, Obstacle.SEIZED)
    captain.smuggled += len(hidden)
    _bill(play, "contraband fine", fine)
    return True


def cancel_late(play: InTurn) -> bool:
    """Cancel the rush jobs whose last turn this was, and say whether there were any."""
    late = [
        card
        for card in play.captain.cargo
        if card in play.state.clocks and terms(play.pack, play.state, play.seat, card).rush == 1
    ]
    for card in late:
        play.lose(card, Obstacle.LATE)
    if late:
        _bill(play, "late penalty", sum(play.job(card).late for card in late))
    return bool(late)


def run_clocks(play: InTurn) -> None:
    for card in play.captain.cargo:
        if card in play.state.clocks:
            play.state.clocks[card] += 1


def _bill(play: InTurn, why: str, amount: int) -> None:
    turn = play.turn
    turn.bill, turn.after_bill, turn.step = Bill(why, amount, 0, amount), turn.step, Step.BILL

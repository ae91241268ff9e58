"""The first part of a turn: permits. Also the bills that force their sale."""

from engine.game import IllegalAction
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Bought, PaidBill, Sold
from engine.star_truck.pack import Pack
from engine.star_truck.rules.play import InTurn
from engine.star_truck.state import PERMIT_PRICE, PERMIT_REFUND, Captain, Step


def cannot_hold(pack: Pack, captain: Captain, permit: str) -> IllegalAction | None:
    if permit not in pack.permits:
        return IllegalAction(Refusal.NO_SUCH_NAME, name=permit)
    if permit in captain.permits:
        return IllegalAction(Refusal.PERMIT_HELD, permit=permit)
    return None if captain.has_free_slot else IllegalAction(Refusal.MINISTRY_CARDS_FULL)


def add_permit(pack: Pack, captain: Captain, permit: str) -> None:
    captain.permits = tuple(p for p in pack.permits if p == permit or p in captain.permits)


def drop_permit(captain: Captain, permit: str) -> None:
    captain.permits = tuple(held for held in captain.permits if held != permit)


def buy_permit(play: InTurn, permit: str) -> None:
    add_permit(play.pack, play.captain, permit)
    play.pay(play.seat, None, PERMIT_PRICE, "permit bought")
    play.tell(Bought(play.seat, permit))


def sell_permit(play: InTurn, permit: str) -> None:
    drop_permit(play.captain, permit)
    play.pay(None, play.seat, PERMIT_REFUND, "permit sold")
    play.tell(Sold(play.seat, permit))


def pay_bill(play: InTurn) -> bool:
    """Pay the open bill, unless the captain must first choose which permit to sell."""
    turn, captain = play.turn, play.captain
    bill = turn.bill
    assert bill is not None
    if captain.credits < bill.total:
        if captain.means - PERMIT_REFUND >= bill.total:
            return False
        for permit in captain.permits:  # every one must go, so there is nothing to ask
            sell_permit(play, permit)
    paid = play.pay(play.seat, None, bill.to_ministry, bill.why)
    owed = bill.to_ministry
    for rival in play.seated:
        if rival != play.seat:
            paid += play.pay(play.seat, rival, bill.to_each_rival, bill.why)
            owed += bill.to_each_rival
    play.tell(PaidBill(play.seat, paid, owed - paid, to_rivals=not bill.to_ministry))
    turn.bill, turn.step, turn.after_bill = None, turn.after_bill, Step.HELM
    return True

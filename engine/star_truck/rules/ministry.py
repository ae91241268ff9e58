"""The first part of a turn: permits. Also the bills that force their sale."""

from engine.game import IllegalAction
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Bought, Obstacle, PaidBill, Sold
from engine.star_truck.pack import Pack
from engine.star_truck.rules.play import Play
from engine.star_truck.state import (
    MINISTRY_CARD_LIMIT,
    PERMIT_PRICE,
    PERMIT_REFUND,
    Captain,
    Step,
)


def add_permit(pack: Pack, captain: Captain, permit: str, price: int) -> None:
    if permit not in pack.permits:
        raise IllegalAction(Refusal.NO_SUCH_NAME, name=permit)
    if permit in captain.permits:
        raise IllegalAction(Refusal.PERMIT_HELD, permit=permit)
    if captain.ministry_cards >= MINISTRY_CARD_LIMIT:
        raise IllegalAction(Refusal.MINISTRY_CARDS_FULL)
    if captain.credits < price:
        raise IllegalAction(Refusal.TOO_POOR, price=price, credits=captain.credits)
    captain.permits = tuple(p for p in pack.permits if p == permit or p in captain.permits)


def drop_permit(captain: Captain, permit: str) -> None:
    if permit not in captain.permits:
        raise IllegalAction(Refusal.PERMIT_NOT_HELD, permit=permit)
    captain.permits = tuple(held for held in captain.permits if held != permit)


def buy_permit(play: Play, permit: str) -> None:
    play.expect(Step.MINISTRY)
    add_permit(play.pack, play.captain, permit, PERMIT_PRICE)
    play.pay(play.seat, None, PERMIT_PRICE, "permit bought")
    play.tell(Bought(play.seat, permit))


def sell_permit(play: Play, permit: str) -> None:
    play.expect(Step.MINISTRY, Step.BILL, Step.DOCK)
    drop_permit(play.captain, permit)
    play.pay(None, play.seat, PERMIT_REFUND, "permit sold")
    play.tell(Sold(play.seat, permit))


def abandon_cargo(play: Play, card: int) -> None:
    play.expect(Step.MINISTRY)
    if play.captain.square not in play.pack.planet_at:
        raise IllegalAction(Refusal.NOT_DOCKED)
    if card not in play.captain.cargo:
        raise IllegalAction(Refusal.NOT_ABOARD)
    play.lose(card, Obstacle.ABANDONED)


def pay_bill(play: Play) -> bool:
    """Pay the open bill, unless the captain must first choose which permit to sell."""
    state, captain = play.state, play.captain
    bill = state.bill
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
    state.bill, state.step = None, Step.HELM
    return True

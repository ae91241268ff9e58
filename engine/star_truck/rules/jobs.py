"""The second part of a turn: the Job card."""

from collections.abc import Collection

from engine.game import IllegalAction
from engine.star_truck.actions import Refusal
from engine.star_truck.events import (
    Drew,
    DuesCalled,
    DuesChosen,
    Gained,
    Grounded,
    Joined,
    Loaded,
    Obstacle,
    Offered,
    Passed,
    Reshuffled,
)
from engine.star_truck.pack import CardKind, EventCard, Seal, WorkOrder
from engine.star_truck.rules.play import InTurn, Play
from engine.star_truck.state import (
    MEMBERSHIP_FEE,
    UNION_DUES,
    Bill,
    Step,
)


def unmet(job: WorkOrder, permits: Collection[str], member: bool, union: bool) -> Obstacle | None:
    """Return the requirement of a job that a captain does not meet."""
    for permit in job.permits:
        if permit not in permits:
            return Obstacle.PERMIT
    if union and job.seal is Seal.UNION and not member:
        return Obstacle.MEMBERS_ONLY
    if union and job.seal is Seal.DENIED and member:
        return Obstacle.MEMBERS_DENIED
    return None


def obstacle_to_loading(play: InTurn, job: WorkOrder) -> Obstacle | None:
    captain = play.captain
    if len(captain.cargo) >= captain.holds:
        return Obstacle.HOLD_FULL
    return unmet(job, captain.permits, captain.member, play.state.options.union)


def draw(play: InTurn) -> None:
    state, turn = play.state, play.turn
    if not state.deck and not state.discards:  # every card is aboard some truck
        turn.step = Step.HELM
        return
    if not state.deck:
        state.deck, state.discards = state.discards, []
        play.dice.shuffle(state.deck)
        state.passes += 1
        play.tell(Reshuffled(state.passes))
    number = state.deck.pop()
    cards = play.pack.cards
    card = cards[number] if number < len(cards) else play.job(number)
    if isinstance(card, WorkOrder):
        turn.offer, turn.step = number, Step.OFFER
        if not pass_if_unable(play):
            play.tell(Offered(play.seat, play.captain.charged(card)))
    else:
        state.discards.append(number)
        _respond(play, number, card)


def pass_if_unable(play: InTurn) -> bool:
    """Discard the job on offer if the captain cannot take it, and tell them why."""
    assert play.turn.offer is not None
    job = play.job(play.turn.offer)
    obstacle = obstacle_to_loading(play, job)
    if obstacle:
        missing = tuple(permit for permit in job.permits if permit not in play.captain.permits)
        play.tell(Offered(play.seat, job, obstacle, missing))
        answer_offer(play, accept=False)
    return obstacle is not None


def answer_offer(play: InTurn, accept: bool) -> None:
    turn = play.turn
    assert turn.offer is not None
    if accept:
        play.captain.cargo += (turn.offer,)
        play.tell(Loaded(play.seat))
    else:
        play.state.discards.append(turn.offer)
        play.tell(Passed(play.seat))
    turn.offer, turn.step = None, Step.HELM


def _respond(play: InTurn, number: int, card: EventCard) -> None:
    turn, captain, seat = play.turn, play.captain, play.seat
    turn.step = Step.HELM
    if card.unless in captain.permits:
        play.tell(Drew(seat, number, waived=True))
        return
    if card.kind in captain.shields and card.harmful:
        play.tell(Drew(seat, number, shielded=True))
        return
    die = play.dice.roll() if card.prizes else 0
    play.tell(Drew(seat, number, die=die))
    if card.kind is CardKind.UNION:
        _call_dues(play)
        return
    change = card.credits + card.per_cargo * len(captain.cargo)
    if die:
        change += card.prizes[die - 1]
    if card.spoils_cargo and captain.cargo:
        play.lose(min(captain.cargo, key=lambda held: play.job(held).pay), Obstacle.SPOILT)
    if card.grounds:
        turn.grounded = True
        play.tell(Grounded(seat))
    rivals = [rival for rival in play.seated if rival != seat]
    if change > 0:
        play.tell(Gained(seat, play.pay(None, seat, change, card.kind)))
    if card.from_each_rival > 0:
        taken = sum(play.pay(rival, seat, card.from_each_rival, card.kind) for rival in rivals)
        play.tell(Gained(seat, taken, from_rivals=True))
    owed, to_each = max(0, -change), max(0, -card.from_each_rival)
    if owed or to_each:
        turn.bill = Bill(card.kind, owed, to_each, owed + to_each * len(rivals))
        turn.step = Step.BILL


def _call_dues(play: InTurn) -> None:
    captains = play.state.captains
    if not play.captain.member:  # a member who forfeits now cannot rejoin on the same card
        play.turn.step = Step.UNION
    paid, forfeited = [], []
    for seat in play.seated:
        member = captains[seat]
        if not member.member:
            continue
        if member.pays_dues and member.credits >= UNION_DUES:
            play.pay(seat, None, UNION_DUES, "union dues")
            paid.append(seat)
        else:
            member.member = False
            forfeited.append(seat)
    if paid or forfeited:
        play.tell(DuesCalled(tuple(paid), tuple(forfeited)))


def stay_out_if_unable(play: InTurn) -> bool:
    unable = play.captain.credits < MEMBERSHIP_FEE or not play.captain.has_free_slot
    if unable:
        answer_union(play, join=False)
    return unable


def answer_union(play: InTurn, join: bool) -> None:
    if join:
        play.pay(play.seat, None, MEMBERSHIP_FEE, "union membership")
        play.captain.member = True
        play.tell(Joined(play.seat))
    play.turn.step = Step.HELM


def choose_dues(play: Play, seat: int, pay: bool) -> None:
    if not play.state.options.union:
        raise IllegalAction(Refusal.NO_UNION)
    play.state.captains[seat].pays_dues = pay
    play.tell(DuesChosen(seat, pay))

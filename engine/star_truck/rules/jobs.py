"""The second part of a turn: the Job card."""

from collections.abc import Collection

from engine.game import IllegalAction
from engine.star_truck import events as e
from engine.star_truck.actions import Refusal
from engine.star_truck.events import Obstacle
from engine.star_truck.pack import CardKind, Choice, EventCard, Pack, Seal, WorkOrder
from engine.star_truck.rules.play import InTurn, Play
from engine.star_truck.rules.terms import hold_of, left_behind, terms
from engine.star_truck.state import MEMBERSHIP_FEE, UNION_DUES, Bill, State, Step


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
    if left_behind(hold_of(play.pack, play.state, play.seat), captain.holds, job) is None:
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
        play.tell(e.Reshuffled(state.passes))
    number = state.deck.pop()
    cards = play.pack.cards
    card = cards[number] if number < len(cards) else play.job(number)
    if isinstance(card, WorkOrder):
        turn.offer, turn.step = number, Step.OFFER
        if not pass_if_unable(play):
            play.tell(e.Offered(play.seat, terms(play.pack, state, play.seat, number)))
    else:
        state.discards.append(number)
        _respond(play, number, card)


def pass_if_unable(play: InTurn) -> bool:
    """Discard the job on offer if the captain cannot take it, and tell them why."""
    assert play.turn.offer is not None
    job = play.job(play.turn.offer)
    obstacle = obstacle_to_loading(play, terms(play.pack, play.state, play.seat, play.turn.offer))
    if obstacle:
        missing = tuple(permit for permit in job.permits if permit not in play.captain.permits)
        play.tell(e.Offered(play.seat, job, obstacle, missing))
        answer_offer(play, accept=False)
    return obstacle is not None


def answer_offer(play: InTurn, accept: bool) -> None:
    turn = play.turn
    assert turn.offer is not None
    if accept:
        at = play.pack, play.state, play.seat
        job = terms(*at, turn.offer)
        for card in left_behind(hold_of(*at), play.captain.holds, job) or ():
            play.lose(card, Obstacle.ABANDONED)
        if job.rush:
            play.state.clocks[turn.offer] = 0
        play.captain.cargo += (turn.offer,)
        play.tell(e.Loaded(play.seat))
    else:
        play.state.discards.append(turn.offer)
        play.tell(e.Passed(play.seat))
    turn.offer, turn.step = None, Step.HELM


def _respond(play: InTurn, number: int, card: EventCard) -> None:
    turn, captain, seat = play.turn, play.captain, play.seat
    turn.step = Step.HELM
    if card.unless in captain.permits:
        play.tell(e.Drew(seat, number, waived=True))
        return
    if card.kind in captain.shields and card.harmful:
        play.tell(e.Drew(seat, number, shielded=True))
        return
    die = play.dice.roll() if card.prizes else 0
    play.tell(e.Drew(seat, number, die=die))
    if card.kind is CardKind.UNION:
        _call_dues(play)
    elif card.choices:
        turn.question, turn.step = number, Step.CHOICE
    elif card.call:
        turn.question, turn.step = number, Step.CALL
    else:
        _take_effect(play, card.kind, card, die)


def open_choices(pack: Pack, state: State, seat: int) -> list[int]:
    """Number the answers that a captain can give: one that costs a cargo needs a cargo."""
    question, laden = state.turns[seat].question, state.captains[seat].cargo
    assert question is not None
    choices = enumerate(pack.event(question).choices, 1)
    return [number for number, choice in choices if laden or not choice.spoils_cargo]


def choose(play: InTurn, number: int) -> None:
    turn, question = play.turn, play.turn.question
    assert question is not None
    card = play.pack.event(question)
    choice = card.choices[number - 1]
    had_a_say = len(open_choices(play.pack, play.state, play.seat)) > 1
    if had_a_say and (choice.good_deed or choice.bad_deed):
        play.captain.deeds += ((question, number),)
    die = play.dice.roll() if choice.prizes else 0
    turn.question, turn.step = None, Step.HELM
    play.tell(e.Chose(play.seat, question, number, die))
    _take_effect(play, card.kind, choice, die)


def _take_effect(play: InTurn, kind: CardKind, card: EventCard | Choice, die: int) -> None:
    turn, captain, seat = play.turn, play.captain, play.seat
    change = card.credits + card.per_cargo * len(captain.cargo)
    if die:
        change += card.prizes[die - 1]
    if card.spoils_cargo and captain.cargo:
        # A card's own effect goes by the printed pay. A choice takes what its captain was shown.
        chosen = isinstance(card, Choice)
        hold = hold_of(play.pack, play.state, seat)
        cheapest = min(hold, key=lambda held: (hold[held] if chosen else play.job(held)).pay)
        play.lose(cheapest, Obstacle.GIVEN if chosen else Obstacle.SPOILT)
    if card.grounds:
        turn.grounded = True
        play.tell(e.Grounded(seat))
    rivals = [rival for rival in play.seated if rival != seat]
    if change > 0:
        play.tell(e.Gained(seat, play.pay(None, seat, change, kind)))
    if card.from_each_rival > 0:
        taken = sum(play.pay(rival, seat, card.from_each_rival, kind) for rival in rivals)
        play.tell(e.Gained(seat, taken, from_rivals=True))
    owed, to_each = max(0, -change), max(0, -card.from_each_rival)
    if owed or to_each:
        turn.bill = Bill(kind, owed, to_each, owed + to_each * len(rivals))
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
        play.tell(e.DuesCalled(tuple(paid), tuple(forfeited)))


def stay_out_if_unable(play: InTurn) -> bool:
    unable = play.captain.credits < MEMBERSHIP_FEE or not play.captain.has_free_slot
    if unable:
        answer_union(play, join=False)
    return unable


def answer_union(play: InTurn, join: bool) -> None:
    if join:
        play.pay(play.seat, None, MEMBERSHIP_FEE, "union membership")
        play.captain.member = True
        play.tell(e.Joined(play.seat))
    play.turn.step = Step.HELM


def choose_dues(play: Play, seat: int, pay: bool) -> None:
    if not play.state.options.union:
        raise IllegalAction(Refusal.NO_UNION)
    play.state.captains[seat].pays_dues = pay
    play.tell(e.DuesChosen(seat, pay))

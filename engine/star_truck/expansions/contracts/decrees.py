"""Decrees: a few are dealt, one is picked by the Minister or by a vote, and it holds for all."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import StrEnum, auto
from typing import ClassVar

from engine.game import Event, IllegalAction, Secret
from engine.notation import Action
from engine.star_truck.actions import Decree, Refusal
from engine.star_truck.expansions.contracts.table import DecreeKind
from engine.star_truck.expansions.contracts.terms import deal_route, draw, terms
from engine.star_truck.expansions.expansion import present
from engine.star_truck.pack import Pack, WorkOrder
from engine.star_truck.rules.play import Play
from engine.star_truck.state import Holdings, Options, State


class Decreed(Event, frozen=True):
    """A decree is announced. It holds from its first round to `last_round`."""

    reveals: ClassVar[bool] = True
    opens_line: ClassVar[bool] = True
    decree: Decree
    last_round: int
    by_dice: bool = False
    votes: tuple[tuple[int, Decree], ...] = ()
    """Each seat's. Where the Minister picked, they were petitions."""
    by_vote: bool = False


class Vote(Action, frozen=True):
    """For one of the dealt decrees, numbered from 1. To a Minister who picks, it is a petition."""

    start: int
    choice: int


class VoteSealed(Secret, frozen=True):
    decree: Decree


class DecreePaid(Event, frozen=True):
    """What a subsidy, an audit or a relief came to, for each seat that it touched."""

    opens_line: ClassVar[bool] = True
    decree: Decree
    changes: tuple[tuple[int, int], ...]


class FeeAdjusted(Event, frozen=True):
    """A boom added to a delivery's fee, or an embargo took from it."""

    seat: int
    change: int


class HoldInspected(Event, frozen=True):
    opens_line: ClassVar[bool] = True
    seat: int
    cargoes: int
    amount: int


EVENTS = (Decreed, FeeAdjusted, HoldInspected, VoteSealed, DecreePaid)


class DecreeRefusal(StrEnum):
    DECREE_PICKED = auto()
    DECREE_NOT_DEALT = auto()
    NO_BALLOT = auto()


def last_round_of(pack: Pack, options: Options, first_round: int) -> int:
    """Return the last round of a decree that begins in this one."""
    rounds = options.shift if options.overlap else terms(pack).decree_rounds
    return min(first_round + rounds - 1, options.last_round)


def still_open(pack: Pack, state: State) -> Sequence[Decree]:
    """Return the decrees that may yet be picked. In a game's last shift, none would apply."""
    return () if state.extras is None or state.ending else state.extras.decrees_dealt


def ballot(pack: Pack, state: State) -> Sequence[Decree]:
    dealt = still_open(pack, state)
    return dealt if dealt and terms(pack).decrees_voted else ()


def vote(play: Play, seat: int, cast: Vote) -> None:
    """Seal a vote, in place of any that the captain has cast."""
    dealt = ballot(play.pack, play.state)
    if (picked := present(play.state.extras).next_decree) and picked.start == cast.start:
        raise IllegalAction(DecreeRefusal.DECREE_PICKED)
    if not dealt or dealt[0].start != cast.start or not 0 < cast.choice <= len(dealt):
        raise IllegalAction(DecreeRefusal.NO_BALLOT)
    present(play.state.extras).votes[seat] = dealt[cast.choice - 1]
    play.tell(VoteSealed(seat, dealt[cast.choice - 1]))


def deal(play: Play, in_use: Collection[int], rounds_for_a_contract: int) -> None:
    """Deal the decrees that could follow, of different kinds as far as the pack allows."""
    state, extras, table = play.state, present(play.state.extras), terms(play.pack)
    start = last_round_of(play.pack, state.options, state.round) + 1
    rounds_left = state.options.last_round - start + 1
    if extras.decrees_dealt or extras.next_decree or rounds_left < 1:
        return
    kinds = [card.kind for card in table.decrees]
    in_time = rounds_left >= rounds_for_a_contract
    cards = [n for n, kind in enumerate(kinds) if in_time or kind is not DecreeKind.CONTRACT]
    for _ in range(min(table.decrees_dealt, len(cards))):
        seen = [kinds[decree.card] for decree in extras.decrees_dealt]
        card = draw(play, cards, [n for n in cards if kinds[n] in seen])
        cards.remove(card)
        match kinds[card]:
            case DecreeKind.CONTRACT:
                at, to = deal_route(play, in_use)
            case DecreeKind.INSPECTION | DecreeKind.AUDIT | DecreeKind.RELIEF:
                at, to = 0, 0
            case DecreeKind.SUBSIDY:
                at, to = play.pack.permits.index(draw(play, play.pack.permits, _shared(play))), 0
            case _:
                at, to = play.dice.below(len(play.pack.sectors)), 0
        extras.decrees_dealt += (Decree(start, card, at, to),)


def _shared(play: Play) -> list[str]:
    """Return the permits that everybody holds or nobody does, which would divide no table."""
    hands = [play.state.captains[seat].permits for seat in play.seated]
    return [p for p in play.pack.permits if len({p in hand for hand in hands}) == 1]


def pick(play: Play, decree: Decree) -> None:
    state = play.state
    if not state.options.contracts:
        raise IllegalAction(Refusal.NOT_IN_PLAY, expansion="contracts")
    if decree not in still_open(play.pack, state):
        picked = present(state.extras).next_decree
        if picked and picked.start == decree.start:
            raise IllegalAction(DecreeRefusal.DECREE_PICKED)
        raise IllegalAction(DecreeRefusal.DECREE_NOT_DEALT)
    _announce(play, decree, by_dice=False)


def _announce(play: Play, decree: Decree, by_dice: bool, by_vote: bool = False) -> None:
    extras = present(play.state.extras)
    last_round = last_round_of(play.pack, play.state.options, decree.start)
    play.tell(Decreed(decree, last_round, by_dice, tuple(sorted(extras.votes.items())), by_vote))
    extras.decrees_dealt, extras.next_decree, extras.votes = (), decree, {}


def enact(play: Play) -> Decree | None:
    """Put the next decree in force if its round has come, and return it."""
    extras, now = present(play.state.extras), play.state.round
    if extras.decrees_dealt and extras.decrees_dealt[0].start == now:
        count = Counter(extras.votes.values())
        ahead = [d for d in extras.decrees_dealt if count[d] == max(count.values(), default=0)]
        _announce(play, draw(play, ahead), by_dice=len(ahead) > 1 or not count, by_vote=bool(count))
    if extras.next_decree is None or extras.next_decree.start != now:
        return None
    extras.decree, extras.next_decree = extras.next_decree, None
    _pay_at_once(play, extras.decree)
    return extras.decree


def known_effects(pack: Pack, captains: Sequence[Holdings], decree: Decree) -> Counter[int]:
    """Return by seat what a decree would come to as things stand, if that needs no secret."""
    card = terms(pack).decrees[decree.card]
    seated = {seat: captain for seat, captain in enumerate(captains) if not captain.removed}
    match card.kind:
        case DecreeKind.INSPECTION:
            return Counter({seat: -card.amount * c.cargoes for seat, c in seated.items()})
        case DecreeKind.AUDIT:
            return Counter({seat: -card.amount * len(c.permits) for seat, c in seated.items()})
        case DecreeKind.SUBSIDY:
            permit = pack.permits[decree.at]
            return Counter({seat: card.amount for seat, c in seated.items() if permit in c.permits})
        case DecreeKind.RELIEF:
            poorest, *_, richest = sorted(seated, key=lambda seat: seated[seat].wealth)
            amount = min(card.amount, (seated[richest].wealth - seated[poorest].wealth) // 2)
            return Counter({richest: -amount, poorest: amount})
    return Counter()


def _pay_at_once(play: Play, decree: Decree) -> None:
    kind = terms(play.pack).decrees[decree.card].kind
    effects = known_effects(play.pack, play.state.captains, decree)
    if kind is DecreeKind.SUBSIDY:
        paid = [(seat, play.pay(None, seat, sum_, "subsidy")) for seat, sum_ in effects.items()]
        play.tell(DecreePaid(decree, tuple(paid)))
    elif kind is DecreeKind.AUDIT:
        paid = [(seat, -play.pay(seat, None, -sum_, "audit")) for seat, sum_ in effects.items()]
        play.tell(DecreePaid(decree, tuple(paid)))
    elif kind is DecreeKind.RELIEF:
        richest, poorest = effects
        amount = play.pay(richest, poorest, effects[poorest], "relief")
        play.tell(DecreePaid(decree, ((richest, -amount), (poorest, amount)) if amount else ()))


def fee_change(pack: Pack, decree: Decree | None, job: WorkOrder) -> int:
    """Return what a decree adds to a delivery. An embargo never takes more than the job pays."""
    if decree is None or pack.board.sector(pack.square_of[job.to]) != decree.at:
        return 0
    card = terms(pack).decrees[decree.card]
    if card.kind is DecreeKind.EMBARGO:
        return -min(card.amount, max(job.pay, 0))
    return card.amount if card.kind is DecreeKind.BOOM else 0


def inspection_charge(pack: Pack, decree: Decree | None) -> int:
    """Return what each cargo aboard costs when a decree ends."""
    card = None if decree is None else terms(pack).decrees[decree.card]
    return card.amount if card and card.kind is DecreeKind.INSPECTION else 0


def adjust_fee(play: Play, seat: int, job: WorkOrder) -> None:
    change = fee_change(play.pack, present(play.state.extras).decree, job)
    if change > 0:
        play.tell(FeeAdjusted(seat, play.pay(None, seat, change, "boom")))
    elif paid := play.pay(seat, None, -change, "embargo"):
        play.tell(FeeAdjusted(seat, -paid))


def expire(play: Play) -> None:
    """End the decree in force if this was its last round, or the game's."""
    state, extras = play.state, present(play.state.extras)
    if extras.decree is None:
        return
    last = last_round_of(play.pack, state.options, extras.decree.start)
    if state.round < last and not state.ending:
        return
    charge = inspection_charge(play.pack, extras.decree)
    for seat in play.seated:
        cargoes = len(state.captains[seat].cargo)
        if paid := play.pay(seat, None, charge * cargoes, "hold inspection"):
            play.tell(HoldInspected(seat, cargoes, paid))
    extras.decree = None

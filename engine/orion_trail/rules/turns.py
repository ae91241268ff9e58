"""The round: the secret choice of crew, the order of play, the new card and the end."""

from collections.abc import Sequence
from functools import lru_cache

from engine.game import IllegalAction, RoundBegan
from engine.notation import Action
from engine.orion_trail.actions import (
    Boost,
    Buy,
    Choose,
    Decline,
    Fly,
    Keep,
    PickDifficulty,
    PickShip,
    Refusal,
    Reroll,
    Stop,
    Take,
    Trade,
)
from engine.orion_trail.events import Chose, EndNears, HasChosen, Hired, Revealed, Took
from engine.orion_trail.pack import Pack, Station
from engine.orion_trail.rules import flight, odds
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import FIRST_ROLL_REWOUND, Ending, State, Step
from engine.orion_trail.stock import GOODS, Difficulty, Hull, Stock

WARNING_ROUNDS = 3
_FLY_OR_STOP = (Fly(), Stop())
_KEEP_OR_REROLL = (Keep(), Reroll())


def due(state: State) -> Sequence[int]:
    if state.queue or state.ending:
        return state.queue[:1]
    return [s for s, ship in enumerate(state.ships) if not state.chosen[s] and ship.racing]


def legal(pack: Pack, state: State, seat: int) -> Sequence[Action]:
    if state.queue and state.queue[0] == seat:
        return _moves(pack, state)
    ship = state.ships[seat]
    if state.step is Step.OVER or ship.played or not ship.racing:
        return ()
    moves: list[Action] = [Choose(card) for card in state.hands[seat] if card != state.chosen[seat]]
    if state.setting_up:
        if not state.options.ship:
            moves += (PickShip(hull) for hull in Hull if hull != ship.hull)
        if not state.options.difficulty:
            moves += (PickDifficulty(other) for other in Difficulty if other != ship.difficulty)
    return moves


def _moves(pack: Pack, state: State) -> Sequence[Action]:
    step = state.step
    if step is Step.UNDER_WAY:
        return _FLY_OR_STOP
    ship = state.ships[state.queue[0]]
    stock = ship.stock
    moves: list[Action]
    if step is Step.ROLLED:
        return _KEEP_OR_REROLL if flight.may_reroll(pack, state) else _KEEP_OR_REROLL[:1]
    if step is Step.STOPPED:
        reach = 1 if ship.arrival else pack.crew_card[ship.played].planning
        moves = [Take(card) for card in state.line[:reach]]
    elif step is Step.START:
        moves = [Fly(), Boost()] if stock.fuel and not state.boosted else [Fly()]
    else:
        able = odds.traded(stock, flight.rolled(pack, state)[1], ship.capacity)
        return [Decline()] if able is None else [Trade(), Decline()]
    if stock.money and (station := flight.market(pack, state)):
        moves += _purchases(station, stock, ship.capacity)
    return moves


@lru_cache(maxsize=4096)
def _purchases(station: Station, stock: Stock, room: Stock) -> tuple[Buy, ...]:
    return tuple(
        Buy(good, amount + 1)
        for good in GOODS
        for amount in range(min(room[good] - stock[good], stock.money // station.price(good)))
    )


def choose(play: Play, seat: int, card: int) -> None:
    state = play.state
    if state.ships[seat].played:
        raise IllegalAction(Refusal.CARD_IN_PLAY)
    if card not in state.hands[seat]:
        raise IllegalAction(Refusal.NOT_IN_HAND)
    if card == state.chosen[seat]:
        raise IllegalAction(Refusal.NO_CHANGE)
    if not state.chosen[seat]:
        play.tell(HasChosen(seat))
    state.chosen[seat] = card
    play.tell(Chose(seat, card))


def take_step(play: Play, action: Action) -> None:
    match action:
        case Fly():
            flight.fly(play)
        case Keep():
            flight.keep(play)
        case Take(card):
            _take(play, card)
        case Stop():
            flight.stop(play)
        case Buy(good, amount):
            flight.buy(play, good, amount)
        case Boost():
            flight.boost(play)
        case Reroll():
            flight.reroll(play)
        case Trade() | Decline():
            flight.answer_offer(play, isinstance(action, Trade))


def _take(play: Play, card: int) -> None:
    play.expect(Step.STOPPED)
    state, seat, played = play.state, play.seat, play.crew
    if card not in state.line[: played.planning]:
        raise IllegalAction(Refusal.BEYOND_PLANNING)
    if play.ship.racing:
        play.tell(Took(seat, state.line.index(card) + 1))
        play.tell(Hired(seat, card))
    state.line = (*(other for other in state.line if other != card), played.number)
    state.hands[seat] = tuple(sorted({*state.hands[seat], card} - {played.number}))
    play.refit(seat, played=0)
    end_turn(play)


def end_turn(play: Play) -> None:
    state = play.state
    state.queue, state.before_roll = state.queue[1:], None
    if not any(ship.racing for ship in state.ships):
        play.finish(Ending.ARRIVED)
    elif state.queue:
        _begin(state, Step.START)
    elif state.round >= state.last_round:
        play.finish(Ending.STRAGGLERS if any(s.arrival for s in state.ships) else Ending.ROUNDS)
    else:
        state.round += 1
        _begin(state, Step.CHOOSE)
        play.tell(RoundBegan(state.round, tuple(ship.position for ship in state.ships)))
        if (left := state.last_round - state.round + 1) <= WARNING_ROUNDS:
            play.tell(EndNears(left))


def _begin(state: State, step: Step) -> None:
    state.step, state.turn = step, state.turn + 1
    state.boosted, state.moved, state.roll = False, 0, 0


def _reveal(play: Play) -> None:
    state = play.state
    plays = sorted((card, seat) for seat, card in enumerate(state.chosen) if card)
    for card, seat in plays:
        play.refit(seat, played=card)
    state.chosen = [0] * len(state.ships)
    state.queue = tuple(seat for _, seat in plays)
    play.tell(Revealed(state.queue, tuple(card for card, _ in plays)))
    _begin(state, Step.START)


def advance(play: Play, began: bool) -> None:
    """Play on until somebody has a real choice. `began` says that the move began a new turn."""
    state, turn = play.state, None if began else play.state.turn
    while not state.ending:
        if not state.queue:
            if due(state):
                return
            _reveal(play)
        elif len(moves := _moves(play.pack, state)) == 1:
            ship, opening = play.ship, state.step is Step.START and state.turn != turn
            take_step(play, moves[0])
            if opening and state.step is Step.ROLLED and state.rules_version >= FIRST_ROLL_REWOUND:
                state.before_roll = ship
        else:
            return

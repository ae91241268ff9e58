"""Setting up: the cards, and each player's ship and difficulty."""

from engine.dice import Dice
from engine.game import IllegalAction, RoundBegan
from engine.orion_trail.actions import Refusal
from engine.orion_trail.events import Dealt, Fitted
from engine.orion_trail.pack import EVENT_DECK, INDEPENDENCE, STATIONS, Pack
from engine.orion_trail.rules import ledger, rounds
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import HAND, Options, Ship, State
from engine.orion_trail.stock import CAPACITY, NOTHING, STARTING_STOCK, Difficulty, Hull, Resource


def deal(pack: Pack, options: Options, seats: int, rules_version: int, dice: Dice) -> Play:
    stations, deck, crew = list(STATIONS), list(EVENT_DECK), list(pack.crew_card)
    for cards in (stations, deck, crew):
        dice.shuffle(cards)
    # The ships on offer alternate round the table, so that both get flown.
    hulls, first = list(Hull), dice.below(len(Hull))
    difficulty = options.difficulty or Difficulty.EASY
    state = State(
        rules_version,
        options,
        ships=[
            Ship(options.ship or hulls[(first + seat) % len(hulls)], difficulty, NOTHING)
            for seat in range(seats)
        ],
        hands=[tuple(sorted(crew[seat * HAND : (seat + 1) * HAND])) for seat in range(seats)],
        chosen=[0] * seats,
        line=tuple(crew[seats * HAND :]),
        trail=(INDEPENDENCE,),
        deck=deck,
        stations=stations,
    )
    play = Play(pack, state, dice, state)
    for seat, hand in enumerate(state.hands):
        play.restock(seat, STARTING_STOCK[difficulty], ledger.START)
        play.tell(Dealt(seat, hand))
    leg = rounds.next_leg(state, state.trail)
    rounds.lay(state, leg)
    play.tell(leg)
    play.tell(RoundBegan(1, (0,) * seats))
    return play


def pick_ship(play: Play, seat: int, hull: Hull) -> None:
    ship = play.state.ships[seat]
    _may_pick(play.state, seat, play.state.options.ship, ship.hull == hull)
    play.refit(seat, hull=hull, stock=ship.stock.plus(NOTHING, CAPACITY[hull]))
    play.tell(Fitted(seat, hull, ship.difficulty))


def pick_difficulty(play: Play, seat: int, difficulty: Difficulty) -> None:
    ship = play.state.ships[seat]
    _may_pick(play.state, seat, play.state.options.difficulty, ship.difficulty == difficulty)
    change = STARTING_STOCK[difficulty].money - STARTING_STOCK[ship.difficulty].money
    stock = ship.stock.changed(Resource.MONEY, max(change, -ship.stock.money))
    play.refit(seat, difficulty=difficulty)
    play.restock(seat, stock, ledger.DIFFICULTY)
    play.tell(Fitted(seat, ship.hull, difficulty))


def _may_pick(state: State, seat: int, fixed: str | None, unchanged: bool) -> None:
    if not state.setting_up or seat in state.flights:
        raise IllegalAction(Refusal.SET_UP_OVER)
    if unchanged:
        raise IllegalAction(Refusal.NO_CHANGE)
    if fixed:
        raise IllegalAction(Refusal.FIXED_BY_TABLE, fixed=fixed)

"""Orion Trail as the host sees it."""

from collections.abc import Sequence

from engine.dice import Dice
from engine.game import Event, Game, IllegalAction
from engine.notation import Action
from engine.orion_trail.actions import MOVES, RULINGS, PickDifficulty, PickShip, Refusal
from engine.orion_trail.computers import steady
from engine.orion_trail.computers.captains import CAPTAINS
from engine.orion_trail.events import EVENTS
from engine.orion_trail.facts import facts_of, outcome_of
from engine.orion_trail.orders import follow
from engine.orion_trail.orders.instructions import INSTRUCTIONS, Orders, OrderStopped, amend
from engine.orion_trail.pack import Pack
from engine.orion_trail.review import account, estimate, futures
from engine.orion_trail.rules import card_order, choices, overlap, rewind, rulings, setup
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import Options, State
from engine.orion_trail.view import View, view_of


class OrionTrail(Game[Pack, Options, State, View, Orders]):
    name = "orion-trail"
    rules_version = 3
    pack_type = Pack
    options_type = Options
    state_type = State
    orders_type = Orders
    events: Sequence[type[Event]] = (*EVENTS, OrderStopped)
    moves = MOVES
    rulings = RULINGS
    instructions = INSTRUCTIONS
    captains = CAPTAINS
    overlap_option = "overlap"

    due = staticmethod(choices.due)
    legal = staticmethod(choices.legal)
    view = staticmethod(view_of)
    outcome = staticmethod(outcome_of)
    stand_in = staticmethod(steady.decide)
    facts = staticmethod(facts_of)
    amend = staticmethod(amend)
    plan = staticmethod(follow.plan)
    follow = staticmethod(follow.follow)

    horizon = 1
    deputy = staticmethod(estimate.deputy)
    question = staticmethod(futures.question)
    imagine = staticmethod(futures.imagine)
    sit_out = staticmethod(futures.sit_out)
    estimate = staticmethod(estimate.estimate)
    account = staticmethod(account.account)

    def seats(self, pack: Pack) -> range:
        return range(2, 4)

    def best_seats(self, pack: Pack) -> int:
        return 3

    def setup(
        self, pack: Pack, options: Options, seats: int, rules_version: int, dice: Dice
    ) -> tuple[State, list[Event]]:
        play = setup.deal(pack, options, seats, rules_version, dice)
        return play.state, play.events

    def turn(self, state: State) -> int:
        return state.turn

    def round(self, state: State) -> int:
        return state.round

    def race(self, state: State) -> tuple[int, ...]:
        return tuple(0 if ship.removed else ship.position for ship in state.ships)

    def hand(self, view: View) -> object:
        return view.hand if view.me.racing else None

    def apply(
        self, pack: Pack, state: State, seat: int | None, action: Action, dice: Dice
    ) -> list[Event]:
        play, turn, queue = Play(pack, state, dice, state), state.turn, state.queue
        if state.ending:
            raise IllegalAction(Refusal.GAME_OVER)
        if seat is None:
            rulings.rule(play, action)
        elif rulings.seated_ship(play, seat).arrival:
            raise IllegalAction(Refusal.ARRIVED)
        elif type(action) is PickShip:
            setup.pick_ship(play, seat, action.hull)
        elif type(action) is PickDifficulty:
            setup.pick_difficulty(play, seat, action.difficulty)
        elif state.options.overlap:
            overlap.act(play, seat, action)
        else:
            card_order.act(play, seat, action)
        if state.options.overlap:
            overlap.advance(play)
        else:
            if state.before_roll or state.refund:
                rewind.move_on(play, queue[0])
            card_order.advance(play, turn)
        return play.events

    def reshuffle(self, state: State, dice: Dice) -> None:
        rewind.take_back_first_roll(state)
        dice.shuffle(state.deck)
        dice.shuffle(state.stations)

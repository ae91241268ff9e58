"""Star Truck as the host sees it."""

from collections.abc import Sequence

from engine.dice import Dice
from engine.game import Event, IllegalAction, Outcome, places
from engine.notation import Action
from engine.star_truck import choices, follow, launch, orders, rulings, steady, turns
from engine.star_truck.actions import MOVES, RULINGS, Refusal
from engine.star_truck.captains import CAPTAINS
from engine.star_truck.events import EVENTS
from engine.star_truck.facts import facts_of
from engine.star_truck.pack import Pack
from engine.star_truck.play import Play
from engine.star_truck.state import Options, State, Step
from engine.star_truck.view import view_of


class StarTruck:
    name = "star-truck"
    rules_version = 1
    pack_type = Pack
    options_type = Options
    state_type = State
    orders_type = orders.Orders
    events: Sequence[type[Event]] = (*EVENTS, orders.OrderStopped)
    moves = MOVES
    rulings = RULINGS
    instructions = orders.INSTRUCTIONS
    captains = CAPTAINS

    due = staticmethod(choices.due)
    legal = staticmethod(choices.legal)
    view = staticmethod(view_of)
    stand_in = staticmethod(steady.decide)
    facts = staticmethod(facts_of)
    amend = staticmethod(orders.amend)
    plan = staticmethod(follow.plan)
    follow = staticmethod(follow.follow)

    def seats(self, pack: Pack) -> range:
        return range(2, pack.most_seats + 1)

    def time_limit(self, options: Options) -> int | None:
        return options.time_limit

    def setup(
        self, pack: Pack, options: Options, seats: int, rules_version: int, dice: Dice
    ) -> tuple[State, list[Event]]:
        play = launch.deal(pack, options, seats, rules_version, dice)
        return play.state, play.events

    def turn(self, state: State) -> int:
        return state.turn

    def round(self, state: State) -> int:
        return state.round

    def apply(
        self, pack: Pack, state: State, seat: int | None, action: Action, dice: Dice
    ) -> list[Event]:
        play = Play(pack, state, dice)
        if state.step is Step.OVER:
            raise IllegalAction(Refusal.GAME_OVER)
        if seat is None:
            rulings.rule(play, action)
        elif state.captains[seat].removed:
            raise IllegalAction(Refusal.SEAT_REMOVED)
        else:
            turns.take(play, seat, action)
        turns.advance(play)
        return play.events

    def outcome(self, pack: Pack, state: State) -> Outcome | None:
        if state.step is not Step.OVER:
            return None
        merits = [(not captain.removed, captain.wealth) for captain in state.captains]
        return Outcome(tuple(wealth for _, wealth in merits), places(merits), str(state.ending))

    def reshuffle(self, state: State, dice: Dice) -> None:
        dice.shuffle(state.deck)

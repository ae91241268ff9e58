"""Star Truck as the host sees it."""

from collections.abc import Sequence

from engine.dice import Dice
from engine.game import Event, IllegalAction, Outcome, places
from engine.notation import Action, Notation
from engine.star_truck.actions import MOVES, RULINGS, Refusal
from engine.star_truck.computers.expanded import CAPTAINS, stand_in
from engine.star_truck.events import EVENTS
from engine.star_truck.expansions import in_play as expanded
from engine.star_truck.facts import facts_of
from engine.star_truck.orders import expanded as all_orders
from engine.star_truck.orders import instructions as orders
from engine.star_truck.pack import Pack
from engine.star_truck.rules import choices, launch, rulings, turns
from engine.star_truck.rules.play import Play
from engine.star_truck.state import Options, State, Step
from engine.star_truck.view import View, view_of


class StarTruck:
    name = "star-truck"
    rules_version = 1
    pack_type = Pack
    options_type = Options
    state_type = State
    orders_type = orders.Orders
    events: Sequence[type[Event]] = (*EVENTS, *expanded.EVENTS, orders.OrderStopped)
    moves = Notation(*MOVES, *expanded.MOVES)
    rulings = RULINGS
    instructions = Notation(*orders.INSTRUCTIONS, *all_orders.INSTRUCTIONS)
    captains = CAPTAINS

    due = staticmethod(choices.due)
    stand_in = staticmethod(stand_in)
    facts = staticmethod(facts_of)
    amend = staticmethod(all_orders.amend)
    plan = staticmethod(all_orders.plan)
    follow = staticmethod(all_orders.follow)

    def seats(self, pack: Pack) -> range:
        return range(2, pack.most_seats + 1)

    def time_limit(self, options: Options) -> int | None:
        return options.time_limit

    def setup(
        self, pack: Pack, options: Options, seats: int, rules_version: int, dice: Dice
    ) -> tuple[State, list[Event]]:
        play = launch.deal(pack, options, seats, rules_version, dice)
        play.state.extras = expanded.extras_for(pack, options)
        return play.state, play.events

    def turn(self, state: State) -> int:
        return state.turn

    def round(self, state: State) -> int:
        return state.round

    def legal(self, pack: Pack, state: State, seat: int) -> list[Action]:
        return (choices.legal if state.extras is None else expanded.legal)(pack, state, seat)

    def view(self, pack: Pack, state: State, seat: int | None) -> View:
        view = view_of(pack, state, seat)
        return view if state.extras is None else expanded.widen(view, state)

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
        elif type(action) in expanded.MOVES:
            expanded.take(play, seat, action)
        else:
            turns.take(play, seat, action)
        if state.extras is None:
            turns.advance(play)
        else:
            expanded.advance(play)
        return play.events

    def outcome(self, pack: Pack, state: State) -> Outcome | None:
        if state.step is not Step.OVER:
            return None
        merits = [(not captain.removed, captain.wealth) for captain in state.captains]
        return Outcome(tuple(wealth for _, wealth in merits), places(merits), str(state.ending))

    def reshuffle(self, state: State, dice: Dice) -> None:
        dice.shuffle(state.deck)

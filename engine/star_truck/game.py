"""Star Truck as the host sees it."""

from collections.abc import Sequence
from types import MappingProxyType

from engine.dice import Dice
from engine.game import Event, Game, IllegalAction, Outcome, places
from engine.notation import Action, Notation
from engine.star_truck.actions import MOVES, RULINGS, Decree, Refusal
from engine.star_truck.computers.expanded import CAPTAINS, stand_in
from engine.star_truck.events import EVENTS
from engine.star_truck.expansions import in_play
from engine.star_truck.expansions.contracts import decrees
from engine.star_truck.expansions.contracts.contests import tender_passing_by
from engine.star_truck.expansions.deals.tactics import inbox
from engine.star_truck.facts import facts_of
from engine.star_truck.orders import expanded as all_orders
from engine.star_truck.orders import instructions as orders
from engine.star_truck.pack import Pack
from engine.star_truck.review import account, estimate, futures
from engine.star_truck.rules import launch, rulings, shifts, turn
from engine.star_truck.rules.play import Play
from engine.star_truck.state import Options, State
from engine.star_truck.view import View, view_of

BEST_SEATS = 4


class StarTruck(Game[Pack, Options, State, View, orders.Orders]):
    name = "star-truck"
    rules_version = 4
    """2 pays the dividend on a job handed in while another waits, and marks an offer's maker.

    3 numbers each pair's offers apart from the others'.
    4, with `overlap`, has each captain pick a planet as their first turn begins.
    """
    pack_type = Pack
    options_type = Options
    state_type = State
    orders_type = orders.Orders
    events: Sequence[type[Event]] = (*EVENTS, *in_play.EVENTS, orders.OrderStopped)
    moves = Notation(*MOVES, *in_play.OWNERS)
    rulings = RULINGS
    instructions = Notation(*orders.INSTRUCTIONS, *all_orders.INSTRUCTIONS)
    captains = CAPTAINS
    overlap_option = "overlap"
    table_defaults = MappingProxyType({"contracts": True})

    legal = staticmethod(turn.legal)
    view = staticmethod(view_of)
    stand_in = staticmethod(stand_in)
    facts = staticmethod(facts_of)
    decrees = staticmethod(decrees.still_open)
    amend = staticmethod(all_orders.amend)
    plan = staticmethod(all_orders.plan)
    follow = staticmethod(all_orders.follow)

    horizon = 3
    grain = staticmethod(futures.grain)
    question = staticmethod(futures.question)
    imagine = staticmethod(futures.imagine)
    deputy = staticmethod(futures.deputy)
    sit_out = staticmethod(futures.sit_out)
    estimate = staticmethod(estimate.estimate)
    account = staticmethod(account.account)

    def seats(self, pack: Pack) -> range:
        return range(2, pack.most_seats + 1)

    def best_seats(self, pack: Pack) -> int:
        return min(BEST_SEATS, pack.most_seats)

    def time_limit(self, options: Options) -> int | None:
        return options.time_limit

    def setup(
        self, pack: Pack, options: Options, seats: int, rules_version: int, dice: Dice
    ) -> tuple[State, list[Event]]:
        play = launch.deal(pack, options, seats, rules_version, dice)
        play.state.extras = in_play.extras_for(pack, options)
        shifts.begin(play)
        return play.state, play.events

    def turn(self, state: State) -> int:
        return state.shift_number

    def round(self, state: State) -> int:
        return state.round

    def race(self, state: State) -> tuple[int, ...]:
        return tuple(captain.wealth for captain in state.captains)

    def own_round(self, state: State, seat: int) -> int:
        return state.round_of(seat)

    def due(self, state: State) -> list[int]:
        return list(state.turns)

    def asked(self, state: State) -> list[int]:
        if (extras := state.extras) is None:
            return []
        seated = [seat for seat, captain in enumerate(state.captains) if not captain.removed]
        bidders = [seat for seat in seated if extras.tender and seat not in extras.bids]
        return [offer.to for offer in extras.offers if not offer.accepted] + bidders

    def petitions(self, state: State) -> dict[int, Decree]:
        return dict(state.extras.votes) if state.extras else {}

    def apply(
        self, pack: Pack, state: State, seat: int | None, action: Action, dice: Dice
    ) -> list[Event]:
        if state.over:
            raise IllegalAction(Refusal.GAME_OVER)
        play = Play(pack, state, dice, [])
        if isinstance(action, Decree):
            decrees.pick(play, action)
        elif seat is None:
            rulings.rule(play, action)
        else:
            turn.take(play, seat, action)
        shifts.advance(play)
        return play.events

    def hand(self, view: View) -> object:
        me = view.me
        hold = [
            (job.cargo, job.to, job.pay, job.rush, job.bays, bool(job.fine), view.unmet(job))
            for job in view.cargo.values()
        ]
        offers = len(inbox(view)) if view.extras else 0
        closes = tender.closes if (tender := tender_passing_by(view)) else 0
        if not (hold or offers or closes):
            return None
        return me.permits, me.member, hold, me.holds if hold else 0, offers, closes

    def outcome(self, pack: Pack, state: State) -> Outcome | None:
        if not state.over:
            return None
        merits = [(not captain.removed, captain.wealth) for captain in state.captains]
        return Outcome(tuple(wealth for _, wealth in merits), places(merits), str(state.ending))

    def reshuffle(self, state: State, dice: Dice) -> None:
        dice.shuffle(state.deck)

"""A player's questions, and the futures in which their answers are tried."""

from msgspec.structs import replace

from engine.dice import Dice
from engine.game import Question
from engine.notation import Action
from engine.orion_trail.actions import Choose, Fly, Keep, PickDifficulty, PickShip, Rank
from engine.orion_trail.computers import outlook, steady
from engine.orion_trail.events import Entered
from engine.orion_trail.orders.instructions import next_turn
from engine.orion_trail.pack import ORION, EventCard, Pack
from engine.orion_trail.review.estimate import longest_trail
from engine.orion_trail.rules import odds, overlap
from engine.orion_trail.rules.play import Play
from engine.orion_trail.state import HAND, LEG, Flight, State, Step
from engine.orion_trail.view import View, view_of


def question(pack: Pack, state: State, seat: int, played: Action) -> Question:
    view = view_of(pack, state, seat)
    if isinstance(played, PickShip | PickDifficulty):  # a handicap is no mistake
        return Question(())
    if isinstance(played, Choose):
        return Question([*map(Choose, view.hand)], (Choose, next_turn(view)))
    answers = [move for move in view.legal if not isinstance(move, Rank)]
    if any(isinstance(move, Rank) for move in view.legal):
        usual = steady.ranked(view, view.reach)
        firsts = [card for card in usual if (card,) != getattr(played, "cards", ())[:1]]
        answers += [view.new_card([card, *(c for c in usual if c != card)]) for card in firsts]
    return Question(answers, obvious=isinstance(played, Fly | Keep) and not _is_bold(view))


def _is_bold(view: View) -> bool:
    """Say whether flying on may kill a settler, or keeping the roll does."""
    stock = view.me.stock
    if view.step is Step.ROLLED:
        return bool(odds.deaths(stock, view.effect))
    event = view.space(view.me.position + 1)
    if view.step is not Step.UNDER_WAY or not isinstance(event, EventCard):
        return False
    results = view.chances(event, view.crew, view.speed)
    return any(odds.deaths(stock, event.effect(result)) for result, _ in results)


def imagine(pack: Pack, state: State, seat: int | None, dice: Dice) -> None:
    """Rivals' hands can be followed from the crew line, so they stay as they are."""
    if seat is not None:
        state.flights = {own: flight for own, flight in state.flights.items() if own == seat}
        state.chosen = [card if own == seat else 0 for own, card in enumerate(state.chosen)]
    scouted = longest_trail(state)[len(state.trail) :]
    stations = sum(card != ORION for card in scouted[LEG - 1 :: LEG])
    for cards, seen in ((state.deck, len(scouted) // LEG * (LEG - 1)), (state.stations, stations)):
        unseen = cards[: len(cards) - seen]
        dice.shuffle(unseen)
        cards[: len(unseen)] = unseen


def sit_out(pack: Pack, state: State, seat: int, dice: Dice) -> bool:
    """Move a rival on at the usual pace, and have it hire some card within its reach."""
    if not state.options.overlap:
        return False
    ship, orion = state.ships[seat], state.options.orion
    steps = round(outlook.pace(pack, state.options.harsh))
    card = state.hands[seat][dice.below(HAND)]
    ship = replace(ship, played=card, position=min(ship.position + steps, orion))
    flight = state.flights[seat] = Flight(seat, ship, state.trail, 0, Step.FLOWN)
    flight.ranking = (state.line[dice.below(pack.crew_card[card].planning)],)
    flight.events = [Entered(seat, orion, ORION)] if ship.position == orion else []
    overlap.advance(Play(pack, state, dice, state))
    return True

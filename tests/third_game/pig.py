"""Pig, a dice game, whole in one file. It overrides none of the defaults."""

from enum import StrEnum

from msgspec import Struct

from bot.host.title import Title
from config.pack_loader import PackFormat
from engine.game import (
    LEVELS,
    Close,
    Event,
    Facts,
    Followed,
    Game,
    IllegalAction,
    Outcome,
    Remove,
    RoundBegan,
    Transfer,
    places,
)
from engine.notation import Action, Notation
from engine.pack import BasePack
from render.escaping import plain
from render.presenter import Presenter
from render.screen import Look, Note, Screen, button
from render.verbs import Kind, Param, Verb
from render.wording import count, lines, listed


class Pack(BasePack, frozen=True):
    game: str
    name: str


class Options(Struct, frozen=True, omit_defaults=True):
    rounds: int = 2
    doubled: bool = False


class State(Struct):
    options: Options
    banked: list[int]
    out: list[int] = []
    turn: int = 0
    pot: int = 0
    ending: str = ""


class View(Struct):
    seat: int | None
    state: State


class Orders(Struct, frozen=True):
    pass


class Roll(Action, frozen=True):
    pass


class Bank(Action, frozen=True):
    pass


class Rolled(Event, frozen=True):
    seat: int
    die: int


class Refusal(StrEnum):
    NOT_NOW = "not-now"


def steady(view, _random=None):
    return Bank() if view.state.pot >= 6 else Roll()


class Pig(Game):
    name = "pig"
    rules_version = 1
    pack_type, options_type, state_type, orders_type = Pack, Options, State, Orders
    events = (Rolled, Transfer, RoundBegan)
    moves, rulings, instructions = Notation(Roll, Bank), Notation(Remove, Close), Notation()
    captains = dict.fromkeys(LEVELS, steady)

    def seats(self, pack):
        return range(2, 5)

    def setup(self, pack, options, seats, rules_version, dice):
        return State(options, [0] * seats), [RoundBegan(1, (0,) * seats)]

    def turn(self, state):
        return state.turn

    def round(self, state):
        return min(state.turn // len(state.banked) + 1, state.options.rounds)

    def due(self, state):
        return [] if state.ending else [state.turn % len(state.banked)]

    def legal(self, pack, state, seat):
        return [Roll(), Bank()] if seat in self.due(state) else []

    def apply(self, pack, state, seat, action, dice):
        if isinstance(action, Close):
            state.ending = "closed"
            return []
        if isinstance(action, Remove):
            state.out.append(action.seat)
            return self._pass(state) if action.seat in self.due(state) else []
        if action not in self.legal(pack, state, seat):
            raise IllegalAction(Refusal.NOT_NOW)
        if isinstance(action, Bank):
            won = state.pot * (2 if state.options.doubled else 1)
            state.banked[seat] += won
            return [Transfer(None, seat, won, "pot"), *self._pass(state)]
        die = dice.roll()
        state.pot += die
        return [Rolled(seat, die), *(self._pass(state) if die == 1 else [])]

    def _pass(self, state):
        state.pot, state.turn, events = 0, state.turn + 1, []
        if state.turn == state.options.rounds * len(state.banked):
            state.ending = "rounds"
        elif self.due(state) == [0]:
            events.append(RoundBegan(self.round(state), tuple(state.banked)))
        return events + (self._pass(state) if set(self.due(state)) & set(state.out) else [])

    def view(self, pack, state, seat):
        return View(seat, state)

    def hand(self, view):
        return view.state.banked[view.seat]

    def outcome(self, pack, state):
        scores = tuple(state.banked)
        return Outcome(scores, places(scores), state.ending) if state.ending else None

    def reshuffle(self, state, dice):
        pass

    def stand_in(self, view):
        return Bank()

    def amend(self, view, orders, instruction):
        return orders

    def follow(self, view, orders):
        return Followed(None, orders)

    def plan(self, view, orders, habit, action):
        return []

    def facts(self, pack, state):
        return Facts(range(len(state.banked)), [{} for _ in state.banked], {}, {})


class PigPresenter(Presenter):
    title, command, blurb = "Pig", "pig", "Roll until you dare not."
    options = (
        Param("rounds", "How many rounds", Kind.NUMBER, required=False, least=1, most=9),
        Param("doubled", "Pots count twice", Kind.FLAG, required=False),
    )
    verbs = (
        Verb("roll", "Roll the die", lambda view: Roll()),
        Verb("bank", "Bank the pot", lambda view: Bank()),
    )
    rulings = ()
    guided_options = {"rounds": 1}  # noqa: RUF012

    def settings(self, pack, options):
        return [plain(pack.name), count(options.rounds, "round")]

    def progress(self, view):
        return f"Round {Pig().round(view.state)}"

    def summons(self, view):
        return "roll or bank"

    def board(self, view, names, style, brief=False):
        banked = enumerate(view.state.banked)
        return Screen(listed([f"{names[seat]} has {points}" for seat, points in banked], "and"))

    def hand(self, view):
        return Screen(f"You have {count(view.state.banked[view.seat], 'point')}.")

    def panel(self, sight, page):
        moves = [
            button(label, move, Look.SUGGESTED if move == sight.suggested else Look.PLAIN)
            for label, move in (("Roll", Roll()), ("Bank", Bank()))
        ]
        text = lines(self.hand(sight.view).text, f"The pot is {sight.view.state.pot}.")
        return Screen(text, rows=[moves] if sight.suggested and not page else [])

    def narrate(self, pack, event, names):
        return f"{names[event.seat]} rolled {event.die}." if isinstance(event, Rolled) else ""

    def refusal(self, view, error):
        return "Wait for the die."

    def warning(self, view, action):
        return ""

    def hint(self, view):
        return steady(view), "The usual", "Six is enough."

    def tip(self, view, number):
        return "A 1 loses the pot."

    def guide(self, view):
        return "Roll, or bank the pot."

    def scores(self, view):
        return [count(points, "point") for points in view.state.banked]

    def rules(self, pack):
        return [Note("Pig", "A 1 loses the pot.")]


class PigPacks(PackFormat):
    def source(self, name="standard"):
        return 'game = "pig"\nname = "Farmyard"'


PIG = Title(Pig(), PigPresenter(), PigPacks("pig", Pack, lambda pack: pack, {"standard": []}))

"""Every screen fits, and every control works, in seeded games of all sixteen combinations."""

from random import Random

import msgspec
import pytest

from config.star_truck import FORMAT
from engine.dice import Dice
from engine.game import RoundBegan, Transfer
from engine.notation import MalformedAction, split_moves
from engine.star_truck.events import Rolled
from engine.star_truck.expansions.deals.actions import Propose
from engine.star_truck.orders.instructions import Answer, CardPlan, JobRule, Orders, RaidPlan
from engine.star_truck.pack import Pack
from engine.star_truck.state import Options, State, Step, Turn
from render.escaping import Names
from render.fitting import length
from render.order_styles import ALL_ORDERS_PAGE
from render.presenter import ORDERS_PAGE
from render.screen import BoardStyle, Screen
from render.star_truck.ledger import REASONS
from tests.engine.star_truck.table import COMBINATIONS, GAME
from tests.render.star_truck.scenes import PRESENTER, page_of, sight_of
from tests.support.limits import assert_fits_its_share, controls, suggested, words_of

PACK = FORMAT.load()
EVERY = COMBINATIONS[-1] | {"contracts": True}
NAMES = Names([f"{n}@everyone_*_*_*_*_*_*_*_*_*_*_*" for n in range(8)])


def try_control(pack, state, sight, command):
    """Raise unless the rules take what the control does."""
    try:
        action, *_ = map(GAME.moves.read, split_moves(command))
    except MalformedAction:
        GAME.amend(sight.view, sight.orders, GAME.instructions.read(command))
    else:
        PRESENTER.warning(sight.view, action)
        copy = msgspec.json.decode(msgspec.json.encode(state), type=State)
        GAME.apply(pack, copy, sight.view.seat, action, Dice(b""))


def check_panel(pack, state, sight, whim):
    """Walk from the front page and from each page behind More, a few pages deep."""
    more = Screen(rows=PRESENTER.more(sight))
    assert len(more.rows) <= 2
    for name in ("", ORDERS_PAGE, ALL_ORDERS_PAGE, *filter(None, map(page_of, controls(more)))):
        for _ in range(5):
            screen = PRESENTER.panel(sight, name)
            assert_fits_its_share(screen)
            assert "@everyone" not in words_of(screen)
            assert len(suggested(screen)) == (not name and sight.suggested is not None)
            doers = [c for c in controls(screen) if not c.command.startswith("/")]
            for control in [*suggested(screen), *whim.sample(doers, min(2, len(doers)))]:
                try_control(pack, state, sight, control.command)
            onward = [page_of(c) for c in controls(screen) if page_of(c)]
            if not onward:
                break
            name = whim.choice(onward)


def check_table(pack, state, seat, style, whim, orders=None):
    view = GAME.view(pack, state, seat)
    board = PRESENTER.board(GAME.view(pack, state, None), NAMES, style)
    for screen in (board, PRESENTER.hand(view)):
        assert_fits_its_share(screen)
    check_panel(pack, state, sight_of(view, NAMES, style, orders), whim)
    for verb in PRESENTER.verbs:
        for param in (param for param in verb.params if param.suggest):
            assert all(0 < length(choice.value) <= 100 for choice in param.suggest(view))
    if view.legal:
        action, label, reason = PRESENTER.hint(view)
        assert label
        assert reason
        assert action == GAME.captains["expert"](view, whim)
    return board


@pytest.mark.parametrize(
    "expansions",
    [*COMBINATIONS, {"overlap": True}, {"contracts": True}, EVERY | {"overlap": True}],
    ids=lambda on: "+".join(on),
)
def test_a_game_of_eight_can_be_drawn_and_told(expansions):
    whim, dice = Random(str(expansions)), Dice(str(expansions).encode())
    state, events = GAME.setup(PACK, Options(rounds=6, **expansions), 8, 1, dice)
    while due := GAME.due(state):
        seat = whim.choice(due)
        common = state.turns[seat].step not in (
            Step.UNION,
            Step.CHOICE,
            Step.BILL,
            Step.DOCK,
            Step.DONE,
        )
        if whim.random() < (0.06 if common else 0.5):
            looker = seat if whim.random() < 0.8 else whim.randrange(8)
            check_table(PACK, state, looker, whim.choice(list(BoardStyle)), whim)
        captain = GAME.captains["random" if seat < 2 else "steady"]
        events += GAME.apply(PACK, state, seat, captain(GAME.view(PACK, state, seat), whim), dice)
    for event in events:
        told = PRESENTER.narrate(PACK, event, NAMES)
        assert bool(told) != isinstance(event, Transfer | RoundBegan | Rolled), event
        assert "@everyone" not in told
    for transfer in (event for event in events if isinstance(event, Transfer)):
        assert transfer.why in REASONS
    assert len(PRESENTER.scores(GAME.view(PACK, state, None))) == 8


def wordy(pack):
    """Stretch every name in a pack to its limit, with characters that must be escaped."""
    data = msgspec.to_builtins(pack)
    short = [*pack.permits, *pack.square_of, *(f.name for f in pack.upgrades.fittings)]
    short += [raider.name for raider in pack.pirates.raiders]
    short += [freight.cargo for freight in pack.contracts.freight]
    short += [choice.label for card in pack.events for choice in card.choices]
    longer = {job.cargo: job.cargo.ljust(32, "_") for job in pack.work_orders}
    longer |= {name: name.ljust(20, "_") for name in short}

    def stretch(value):
        if isinstance(value, dict):
            return {key: stretch(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [stretch(item) for item in value]
        return longer.get(value, value)

    return msgspec.convert(stretch(data), Pack)


def crowded(pack):
    """Eight rich, fully fitted captains with full holds, each offering seat 0 all it can."""
    dice = Dice(b"crowded")
    state, _ = GAME.setup(pack, Options(union=False, **EVERY), 8, 1, dice)
    while not state.round:
        seat = GAME.due(state)[0]
        GAME.apply(pack, state, seat, GAME.legal(pack, state, seat)[0], dice)
    state.turns, planets = {0: Turn(1)}, list(pack.square_of)
    cards = sorted(range(len(pack.work_orders)), key=lambda n: -len(pack.work_orders[n].cargo))
    cards = [n for n in cards if pack.work_orders[n].bays == 1]
    for seat, captain in enumerate(state.captains):
        captain.credits, captain.holds, captain.member = 999_999, 7, True
        captain.permits, captain.cargo = pack.permits[:5], tuple(cards[seat::8][:7])
        state.extras.fittings[seat] = tuple(f.name for f in pack.upgrades.fittings[:3])
        state.extras.stakes |= dict.fromkeys(planets[2 * seat : 2 * seat + 2], seat)
    state.deck = [n for n in state.deck if all(n not in c.cargo for c in state.captains)]
    state.captains[0].permits, state.captains[0].member = pack.permits[:6], False
    for seat in range(1, 8):
        held = set(pack.permits[:6])
        cargo = [n for n in state.captains[seat].cargo if set(pack.work_orders[n].permits) <= held]
        offer = Propose(0, -9999, tuple(cargo[:3]), for_planets=(13, 14, 15)[: len(cargo)])
        GAME.apply(pack, state, seat, offer, dice)
    return state


@pytest.mark.parametrize("style", BoardStyle)
@pytest.mark.parametrize("pack", [PACK, wordy(PACK)], ids=["standard", "wordy"])
def test_the_fullest_table_fits(pack, style):
    state = crowded(pack)
    fittings = tuple(fitting.name for fitting in pack.upgrades.fittings)
    orders = Orders(
        pack.planets[0].name, True, JobRule(9999, (0, 1, 2)), pack.permits, Answer.YES,
        *[Answer.YES] * 3, CardPlan.KIND, Answer.YES, fittings,
        False, RaidPlan.FIGHT, tuple(pack.square_of),
    )  # fmt: skip
    for turn in (Turn(1), Turn(1, Step.MOVE, roll=12), Turn(1, Step.DONE, interrupted=True)):
        state.turns[0] = turn
        board = check_table(pack, state, 0, style, Random(1), orders)
        sight = sight_of(GAME.view(pack, state, 0), NAMES, style, orders)
        for name in (
            "squares",
            "elsewhere",
            "sell",
            "hand",
            "deals",
            *(f"offer:{n}" for n in range(1, 8)),
        ):
            assert_fits_its_share(PRESENTER.panel(sight, name))
    assert pack is not PACK or not words_of(board).endswith("…")
    for page in PRESENTER.rules(pack):
        assert_fits_its_share(Screen(notes=[page]))

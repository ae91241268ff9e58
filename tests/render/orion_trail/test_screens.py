"""Every screen of whole games fits, and every control on it works."""

import copy
from random import Random

import pytest
from msgspec.structs import replace

from config.orion_trail import FORMAT
from engine.dice import Dice
from engine.game import IllegalAction
from engine.notation import MalformedAction, split_moves
from engine.orion_trail.game import OrionTrail
from engine.orion_trail.orders.instructions import OrderCrew, Orders
from engine.orion_trail.pack import Effect
from engine.orion_trail.state import Options
from engine.orion_trail.stock import Stock
from render.escaping import Names
from render.order_styles import ALL_ORDERS_PAGE
from render.orion_trail.answers import worthwhile
from render.orion_trail.order_pages import CREW_PAGE
from render.orion_trail.presenter import OrionTrailPresenter
from render.presenter import ORDERS_PAGE, Sight
from render.screen import BoardStyle, Screen
from tests.support.limits import EMOJI, assert_fits_its_share, controls, suggested, words_of

GAME, SHOW, PACK = OrionTrail(), OrionTrailPresenter(), FORMAT.load()
NAMES = Names(["*" * 32, "_" * 32, "@everyone [x](http://a.b) ``````"])


def wordiest_pack():
    """The longest text that the checks allow, all of it needing escapes."""

    def named(cards, **more):
        return tuple(
            replace(card, name=chr(97 + n) + "*" * 19, **more) for n, card in enumerate(cards)
        )

    gain = Stock(settlers=9, money=9)
    loss = Effect("_" * 80, lose=Stock(supplies=2), gain=gain)
    trade = Effect("_" * 80, pay=Stock(supplies=2), gain=gain)
    crew = named(PACK.crew, flavour="_" * 80)
    return FORMAT.check(
        replace(
            PACK,
            start=named([PACK.start])[0],
            stations=named(PACK.stations, flavour="_" * 80),
            events=named(PACK.events, bad=loss, neutral=trade, good=trade),
            crew=tuple(replace(card, number=card.number + 80) for card in crew),
        )
    )


def press(pack, state, seat, orders, command):
    """Use a control on a copy of the game, and return the orders that it leaves."""
    if command.startswith("/"):
        return orders
    try:
        instruction = GAME.instructions.read(command)
    except MalformedAction:
        assert GAME.moves.read(split_moves(command)[0]) in GAME.legal(pack, state, seat)
        return orders
    return GAME.amend(GAME.view(pack, state, seat), orders, instruction)


def offered(sight, page):
    """Return the moves on a page, and on the pages that it leads to."""
    screen, moves = SHOW.panel(sight, page), set()
    assert_fits_its_share(screen)
    if not page:
        assert len(SHOW.more(sight)) <= 2
        screen.rows += SHOW.more(sight)
    for command in (control.command for control in controls(screen)):
        if command.startswith("/panel "):
            moves |= offered(sight, command.removeprefix("/panel "))
        elif "seal" not in command and "every-turn" not in command:
            moves.add(GAME.moves.read(split_moves(command)[0]))
    return moves


@pytest.mark.parametrize(
    ("pack", "seats", "options"),
    [
        (PACK, 3, Options()),
        (PACK, 2, Options(harsh=True, legs=2)),
        (wordiest_pack(), 3, Options()),
        (PACK, 2, Options(overlap=True)),
        (wordiest_pack(), 3, Options(overlap=True)),
    ],
    ids=["standard", "harsh", "wordiest", "overlap", "wordiest with overlap"],
)
def test_every_screen_of_a_game_fits_and_its_controls_work(pack, seats, options):
    whim, dice = Random(1), Dice(b"screens")
    state, events = GAME.setup(pack, options, seats, GAME.rules_version, dice)
    orders = Orders()
    while due := GAME.due(state):
        style, seat = whim.choice(list(BoardStyle)), whim.choice([*due, *range(seats)])
        view = GAME.view(pack, state, seat)
        assert_fits_its_share(SHOW.board(GAME.view(pack, state, None), NAMES, style))
        assert_fits_its_share(SHOW.hand(view))
        assert not suggested(SHOW.hand(view))
        move = GAME.stand_in(view) if seat in due else None
        for page in ("", whim.choice([ORDERS_PAGE, ALL_ORDERS_PAGE, CREW_PAGE])):
            screen = SHOW.panel(Sight(view, orders, NAMES, style, move), page)
            assert_fits_its_share(screen)
            assert len(suggested(screen)) == (move is not None and not page)
            commands = [control.command for control in controls(screen)]
            if not page:
                assert offered(Sight(view, orders, NAMES, style, move), "") == set(worthwhile(view))
            after = [press(pack, state, seat, orders, command) for command in commands]
        orders = whim.choice(after or [orders])
        if move and whim.random() < 0.1:
            action, label, reason = SHOW.hint(view)
            assert action in view.legal
            assert label
            assert reason.endswith(".")
            assert SHOW.guide(view)
        if view.legal:
            action = move if move and whim.random() < 0.7 else whim.choice(view.legal)
            events += GAME.apply(pack, state, seat, action, dice)
    for style in BoardStyle:
        assert_fits_its_share(SHOW.board(GAME.view(pack, state, None), NAMES, style))
        over = SHOW.panel(Sight(GAME.view(pack, state, 0), orders, NAMES, style, None), "")
        assert not controls(over)
    told = "\n".join(SHOW.narrate(pack, event, NAMES) for event in events)
    assert "reached Orion 1st" in told
    assert not EMOJI.search(told)
    assert "@everyone" not in told
    public = [event for event in events if event.audience is None]
    brief = [*SHOW.digest(pack, public, NAMES, 2), *SHOW.moments(pack, public, NAMES)]
    brief += SHOW.recap(pack, public, NAMES, 0)
    assert "@everyone" not in "".join(brief)


@pytest.mark.parametrize("pack", [PACK, wordiest_pack()], ids=["standard", "wordiest"])
def test_the_rules_and_a_full_ranking_fit(pack):
    for note in SHOW.rules(pack):
        assert_fits_its_share(Screen(notes=[note]))
    assert "Steven Cole" in words_of(Screen(notes=SHOW.rules(pack)))
    state, _ = GAME.setup(pack, Options(), 2, 1, Dice(b""))
    view = GAME.view(pack, state, 0)
    orders = GAME.amend(view, Orders(), OrderCrew(tuple(pack.crew_card)[1:]))
    for page in (ORDERS_PAGE, ALL_ORDERS_PAGE, CREW_PAGE):
        assert_fits_its_share(SHOW.panel(Sight(view, orders, NAMES, BoardStyle.TEXT, None), page))


@pytest.mark.parametrize("overlap", [False, True])
def test_every_verb_is_played_or_refused_in_words_that_change_nothing(overlap):
    whim, dice = Random(2), Dice(b"verbs")
    state, _ = GAME.setup(PACK, Options(overlap=overlap), 2, GAME.rules_version, dice)
    refusals = set()
    while due := GAME.due(state):
        seat, verb = whim.randrange(2), whim.choice(SHOW.verbs)
        view = GAME.view(PACK, state, seat)
        typed = {"card": str(whim.randint(1, 12)), "good": " FUEL", "amount": whim.randint(1, 6)}
        typed |= {"on": True, "steps": 3, "dock": True, "cards": "1 2", "fuel": 6}
        given = {
            p.name: whim.choice(p.choices) if p.choices else typed.get(p.name, 1)
            for p in verb.params
        }
        action, trial = verb.read(view, **given), copy.deepcopy(state)
        try:
            if action in GAME.moves:
                GAME.apply(PACK, trial, seat, action, Dice(b""))
                assert action in view.legal
            else:
                GAME.amend(view, Orders(), action)
        except IllegalAction as error:
            said = SHOW.refusal(view, error)
            assert said.endswith(".")
            assert trial == state
            assert action not in view.legal
            refusals.add(error.refusal)
        GAME.apply(PACK, state, due[0], whim.choice(GAME.legal(PACK, state, due[0])), dice)
    assert len(refusals) >= 8

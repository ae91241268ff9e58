"""What holds for every page of a panel, all through seeded games."""

import re
from collections import Counter
from random import Random

import pytest

from engine.dice import Dice
from engine.game import IllegalAction
from engine.notation import MalformedAction, split_moves
from engine.star_truck.expansions.contracts.contests import unanswered
from engine.star_truck.expansions.deals.actions import DeclineOffer, Propose
from engine.star_truck.expansions.deals.tactics import inbox
from engine.star_truck.state import Step
from render.presenter import ORDERS_PAGE
from render.screen import BoardStyle, Screen
from render.star_truck.words import MARKERS, planet_emoji
from tests.engine.star_truck.table import GAME
from tests.engine.star_truck.test_properties import any_move
from tests.render.star_truck.games import PACK, copy, game
from tests.render.star_truck.scenes import NAMES, PRESENTER, page_of, sight_of
from tests.support.limits import assert_fits_its_share, controls, suggested

SEEDS = range(4)


def looks(seed, share):
    """Yield a sample of moments, each with a seat. Those near the end are all taken."""
    whim, moments = Random(seed), game(seed)[:-1]
    for n, moment in enumerate(moments):
        if whim.random() < share or n > len(moments) - 4:
            due = GAME.due(moment.state)
            yield moment, whim.choice(due if whim.random() < 0.6 else range(4)), whim


def pages(sight):
    """Return every page in reach, but of the endless drafts of a deal only the first few."""
    found = {"more": Screen(rows=PRESENTER.more(sight))}
    names, drafts = ["", ORDERS_PAGE, *filter(None, map(page_of, controls(found["more"])))], 0
    for name in names:
        drafts += name.startswith("propose")
        if name not in found and not (name.startswith("propose") and drafts > 5):
            found[name] = PRESENTER.panel(sight, name)
            names += filter(None, map(page_of, controls(found[name])))
    return found


def plays_again(moment, seat, seed):
    later = game(seed)[next(n for n, each in enumerate(game(seed)) if each is moment) :]
    return any(seat in GAME.due(each.state) for each in later)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_control_is_refused_or_does_nothing(seed):
    for moment, seat, _ in looks(seed, 0.12):
        view, orders = GAME.view(PACK, moment.state, seat), moment.orders[seat]
        assert view.has_finished != plays_again(moment, seat, seed)
        for name, screen in pages(sight_of(view, orders=orders)).items():
            assert_fits_its_share(screen)
            assert name == "more" or screen.text
            assert not any(b.command.startswith("propose") for b in suggested(screen))
            for control in (c for c in controls(screen) if not c.command.startswith("/")):
                try:
                    instruction = GAME.instructions.read(control.command)
                except MalformedAction:
                    after = copy(moment.state)
                    first, *_ = map(GAME.moves.read, split_moves(control.command))
                    GAME.apply(PACK, after, seat, first, Dice(b""))
                    assert after != moment.state, control
                    continue
                amended = GAME.amend(view, orders, instruction)
                assert not view.has_finished, control
                if view.legal:
                    assert GAME.follow(view, amended)[:2] != (None, orders), control
                else:
                    assert amended != orders, control


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_an_offer_is_on_the_front_page_whatever_else_is(seed):
    steps = set()
    for moment, seat, _ in looks(seed, 0.4):
        state, maker = copy(moment.state), (seat + 1) % 4
        try:
            GAME.apply(PACK, state, maker, Propose(seat, 10, for_planets=(0,)), Dice(b""))
        except IllegalAction:
            continue
        view = GAME.view(PACK, state, seat)
        screen = PRESENTER.panel(sight_of(view), "")
        assert_fits_its_share(screen)
        commands = {control.command for control in controls(screen)}
        for offer in inbox(view):
            assert re.search(rf"{NAMES[offer.maker]}.* offers? you", screen.text)
            ways = {f"decline-offer {offer.number}", f"/panel offer:{offer.number}", "/panel deals"}
            assert commands & ways
        steps.add(view.step)
    assert steps >= {Step.MINISTRY, Step.OFFER, Step.HELM, Step.MOVE, Step.WAITING}


def cells(text, style):
    """Read a drawn map back, square by square."""
    if style is BoardStyle.TEXT:
        rows = [line[3:].ljust(24) for line in text.splitlines() if re.match(r"[ 1]\d ", line)]
        return [row[n : n + 2].strip(" |") for row in rows for n in range(0, 24, 2)]
    rows = re.findall(r"^(\S{12,}) \d+$", text.replace("\ufe0f", ""), re.MULTILINE)
    return [cell for row in rows for cell in row]


@pytest.mark.parametrize("style", [BoardStyle.EMOJI, BoardStyle.TEXT])
@pytest.mark.parametrize("seed", SEEDS)
def test_every_piece_is_drawn_on_its_own_square_and_on_no_other(seed, style):
    for moment, seat, _ in looks(seed, 0.3):
        view = GAME.view(PACK, moment.state, seat)
        if view.step is not Step.MOVE or unanswered(view):
            continue
        raider = view.extras.hunt.at if view.extras else None
        if style is BoardStyle.TEXT:
            pieces = {t.square: str(view.order.index(s) + 1) for s, t in enumerate(view.trucks)}
            pieces[raider] = "X" + pieces.get(raider, "")
        else:
            pieces = {PACK.square_of[name]: mark[0] for name, mark in planet_emoji(PACK).items()}
            pieces |= {t.square: MARKERS[t.marker][0] for t in view.trucks} | {raider: "💀"}
        pieces.pop(None, None)
        for page in ("", "elsewhere", "squares"):
            drawn = cells(PRESENTER.panel(sight_of(view, style=style), page).text, style)
            bare = (cell.lstrip("O$@") for cell in drawn)
            assert {s: mark for s, mark in enumerate(bare) if mark in pieces.values()} == pieces


def with_other_secrets(state, seat, whim, changed):
    """Return a twin that differs in all that the seat may not know, and the events that made it."""
    twin, events = copy(state), []
    rivals = [s for s in range(4) if s != seat]
    if twin.extras:
        maker, to = whim.sample(rivals, 2)
        try:
            events += GAME.apply(PACK, twin, maker, Propose(to, 1, for_planets=(0,)), Dice(b""))
            changed["deal"] += 1
            if whim.random() < 0.5:
                events += GAME.apply(
                    PACK, twin, to, DeclineOffer(events[-1].offer.number), Dice(b"")
                )
        except IllegalAction:
            pass
        extras = twin.extras
        for rival in rivals:
            for answer in unanswered(GAME.view(PACK, twin, rival))[-1:]:
                events += GAME.apply(PACK, twin, rival, answer, Dice(b""))
            if rival in extras.bids:
                extras.bids[rival] += 200
                changed["bid"] += 1
            if extras.votes.pop(rival, None):
                changed["vote"] += 1
        if twin.options.overlap:
            extras.hunts = {s: hunt for s, hunt in extras.hunts.items() if s == seat}
    changed["call"] += any(call.seat != seat for call in twin.calls)
    twin.calls = [call for call in twin.calls if call.seat == seat]
    offers = twin.extras.offers if twin.extras else ()
    named = {card for offer in offers for card in offer.gives.cargo + offer.asks.cargo}
    spare = [n for n in twin.deck if n < len(PACK.work_orders) and not PACK.cards[n].permits]
    spare = [n for n in spare if not PACK.cards[n].rush and PACK.cards[n].seal == "none"]

    def swapped(card, kind):
        if card in named or card in twin.clocks or not spare:
            return card
        changed[kind] += 1
        twin.deck[twin.deck.index(spare[-1])] = card
        return spare.pop()

    for rival in rivals:
        captain, turn = twin.captains[rival], twin.turns.get(rival)
        captain.cargo = tuple(swapped(card, "cargo") for card in captain.cargo)
        captain.pays_dues = not captain.pays_dues
        if turn and turn.offer is not None:
            turn.offer = swapped(turn.offer, "job on offer")
    whim.shuffle(twin.deck)
    return twin, events


def all_that_is_shown(state, seat, orders, style, events, tries):
    view = GAME.view(PACK, state, seat)
    shown = [view, pages(sight_of(view, style=style, orders=orders)), PRESENTER.hand(view)]
    shown.append(PRESENTER.board(GAME.view(PACK, state, None), NAMES, style))
    shown.append(
        PRESENTER.recap(PACK, [e for e in events if e.audience in (None, seat)], NAMES, seat)
    )
    for verb in (*PRESENTER.verbs, *PRESENTER.rulings):
        shown += [list(param.suggest(view)) for param in verb.params if param.suggest]
    for action in tries:
        after = copy(state)
        shown.append(PRESENTER.warning(view, action))
        try:
            told = GAME.apply(PACK, after, seat, action, Dice(b""))
        except IllegalAction as refusal:
            shown.append(PRESENTER.refusal(view, refusal))
        else:
            if isinstance(action, Propose):  # its number must not count the offers of others
                shown.append([event for event in told if event.audience == seat])
    return shown


def test_games_that_differ_only_in_secrets_look_the_same_to_a_seat():
    changed = Counter()
    for seed in SEEDS:
        for moment, seat, whim in looks(seed, 0.06):
            twin, unheard = with_other_secrets(moment.state, seat, whim, changed)
            tries = [any_move(whim) for _ in range(4)]
            tries += [Propose(to, 1, for_planets=(whim.randrange(16),)) for to in range(4)]
            tries += [DeclineOffer(number) for number in range(1, 7)]
            sight = seat, moment.orders[seat], whim.choice(list(BoardStyle))
            one = all_that_is_shown(moment.state, *sight, moment.events, tries)
            assert one == all_that_is_shown(twin, *sight, moment.events + unheard, tries)
    assert (+changed).keys() == {"deal", "cargo", "job on offer", "bid", "vote", "call"}

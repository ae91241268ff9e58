"""The suite that every registered game passes."""

import re
from itertools import chain
from pathlib import Path
from random import Random

import msgspec
import pytest

from bot.games import TITLES
from engine.export import export, verify
from engine.game import LEVELS, Habit, Transfer
from engine.match import TABLE_ACTIONS, Match, Via, encode, entry_decoder
from engine.notation import MalformedAction, split_moves, write
from render.escaping import Names
from render.host.tables.story import Logged, Story
from render.order_styles import ALL_ORDERS_PAGE
from render.presenter import ORDERS_PAGE, Sight
from render.screen import BoardStyle, Screen
from tests.every_game.kits import KITS, begin, steps, variants
from tests.every_game.playing import play_out, replay
from tests.support.limits import (
    EMOJI,
    assert_fits_discord,
    assert_fits_its_share,
    controls,
    suggested,
    words_of,
)

GAMES = {name: title.game for name, title in TITLES.items()}
PACKS = {name: title.packs.load() for name, title in TITLES.items()}
GOLDEN = Path(__file__).parent / "golden"
NAMES = Names([f"{n}" + "*_" * 15 + "|" for n in range(8)])
every_game = pytest.mark.parametrize("name", TITLES)
every_variant = pytest.mark.parametrize(
    ("name", "options"),
    [
        pytest.param(name, options, id="-".join([name, *(k for k, v in options.items() if v)]))
        for name in TITLES
        for options in variants(name)
    ],
)


def short_game(name, options, seats=3, seed=7):
    return begin(name, PACKS[name], KITS[name].short | options, seats, seed)


def screens(name, match, seat, style):
    title, view = TITLES[name], match.view(seat)
    if seat is None:
        whole, brief = (title.presenter.board(view, NAMES, style, brief) for brief in (False, True))
        assert set(whole.text.splitlines()) <= set(brief.text.splitlines())
        assert words_of(brief).strip()
        assert all(note in whole.notes for note in brief.notes)
        return [whole, brief]
    move = title.game.captains["steady"](view, Random(0)) if seat in match.due else None
    sight = Sight(view, title.game.orders_type(), NAMES, style, move)
    panel = title.presenter.panel(sight, "")
    pages = {c.command[7:] for c in controls(panel) if c.command.startswith("/panel ")}
    others = [
        title.presenter.panel(sight, page)
        for page in sorted({ORDERS_PAGE, ALL_ORDERS_PAGE, *pages})
    ]
    return [panel, title.presenter.hand(view), *others]


@every_variant
def test_random_playouts_end(name, options):
    game, pack = GAMES[name], PACKS[name]
    for seats in (game.seats(pack).start, game.seats(pack)[-1]):
        chosen = msgspec.convert(options, game.options_type)
        outcome = play_out(game, pack, chosen, ["random"] * seats, f"{seats}").outcome
        assert 1 in outcome.places
        assert len(outcome.scores) == seats


@every_variant
def test_every_level_and_habit_finishes_a_game(name, options):
    game = GAMES[name]
    chosen = msgspec.convert(KITS[name].short | options, game.options_type)
    assert play_out(game, PACKS[name], chosen, LEVELS, "1", list(Habit)).outcome


@every_variant
def test_saving_and_loading_at_every_step_changes_nothing(name, options):
    _, straight, log = short_game(name, options)
    snapshot = straight.save()
    for seat, action in steps(straight, log, 1):
        assert snapshot == straight.save()
        loaded = Match.load(straight.game, straight.pack, snapshot)
        assert straight.game.moves.read(write(action)) == action
        loaded.play(seat, action, Via.COMPUTER)
        snapshot = loaded.save()
    assert snapshot == straight.save()


@every_variant
def test_replaying_the_stored_log_gives_the_snapshot_and_its_export_verifies(name, options):
    setup, match, log = short_game(name, options)
    list(steps(match, log, 2))
    stored = [entry_decoder(match.game).decode(encode(entry)) for entry in log]
    assert stored == log
    assert replay(match.game, match.pack, setup, stored).save() == match.save()
    _, result = verify(export(match, setup, ["A", "B", "C"], stored), GAMES)
    assert result.final_hash == match.hash


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_a_hand_changes_just_when_its_wording_does(name, seed):
    richest = max(variants(name), key=lambda options: len(options.keys() - {"overlap"}))
    _, match, log = begin(name, PACKS[name], richest | {"overlap": seed % 2 == 1}, 3, seed)
    seen = set()
    for _ in chain(steps(match, log, seed), ["the end"]):
        for view in map(match.view, range(3)):
            if hand := match.game.hand(view):
                seen.add((encode(hand), TITLES[name].presenter.hand(view).text))
    hands, wordings = map(set, zip(*seen, strict=True))
    assert len(hands) == len(wordings) == len(seen) > 10


@every_variant
def test_no_secret_reaches_another_seat_or_the_channel(name, options):
    _, match, log = short_game(name, options)
    disturbed = 0
    for number, _ in enumerate(steps(match, log, 3)):
        seat, style = (None, 0, 1, 2)[number % 4], list(BoardStyle)[number % 3]
        other = Match.load(match.game, match.pack, match.save())
        KITS[name].disturb(other.pack, other.state, seat)
        disturbed += other.save() != match.save()
        assert screens(name, other, seat, style) == screens(name, match, seat, style)
    assert disturbed > 10
    story = Story(TITLES[name].presenter, match.pack, lambda _: NAMES, {}, {})
    assert any(event.audience is not None for entry in log for event in entry.events)
    for entry in log:
        for listener in (None, 0, 1, 2):
            heard = [event for event in entry.events if event.audience in (None, listener)]
            censored = Logged(msgspec.structs.replace(entry, events=heard), 0, None)
            assert story.tell(Logged(entry, 0, None), listener) == story.tell(censored, listener)


@every_variant
def test_every_screen_fits_discord_at_the_fullest_table(name, options):
    title = TITLES[name]
    _, match, log = short_game(name, options, seats=title.game.seats(PACKS[name])[-1])
    for number, (seat, _) in enumerate(steps(match, log, 4)):
        if number % 2:
            continue
        style = list(BoardStyle)[number % 3]
        panel, *rest = screens(name, match, seat, style)
        assert len(suggested(panel)) == 1
        for screen in (panel, *rest, *screens(name, match, None, style)):
            assert_fits_its_share(screen)
    told = [title.presenter.narrate(match.pack, e, NAMES) for entry in log for e in entry.events]
    assert not EMOJI.search("".join(told))


@every_variant
def test_the_ledger_never_shows_a_seat_below_zero(name, options):
    _, match, log = short_game(name, options)
    list(steps(match, log, 5))
    balances = dict.fromkeys((None, 0, 1, 2), 0)
    transfers = [event for entry in log for event in entry.events if isinstance(event, Transfer)]
    assert transfers
    for transfer in transfers:
        assert transfer.amount > 0
        balances[transfer.payer] -= transfer.amount
        balances[transfer.payee] += transfer.amount
        assert all(balances[seat] >= 0 for seat in range(3))


@every_game
def test_every_control_holds_a_page_or_one_kind_of_action(name):
    game = GAMES[name]
    _, match, log = short_game(name, KITS[name].variants[-2])
    for seat, _ in steps(match, log, 6):
        for screen in screens(name, match, seat, BoardStyle.EMOJI):
            for command in (c.command for c in controls(screen) if c.command[0] != "/"):
                readers = 0
                for notation in (game.moves, game.instructions, TABLE_ACTIONS):
                    try:
                        readers += bool([*map(notation.read, split_moves(command))])
                    except MalformedAction:
                        continue
                assert readers == 1, command


@every_game
def test_the_rules_fit_and_mark_what_is_ours(name):
    pages = TITLES[name].presenter.rules(PACKS[name])
    for page in pages:
        assert_fits_discord(Screen(notes=[page]))
    assert re.search(r"\[ours\]", words_of(Screen(notes=list(pages))))


@pytest.mark.parametrize("file", sorted(GOLDEN.glob("*.json")), ids=lambda file: file.stem)
def test_a_stored_game_replays_to_the_ending_in_its_name(file):
    record, result = verify(file.read_bytes(), GAMES)
    assert file.match(f"{record.game}-*{result.outcome.ending}.json")


@every_game
def test_a_game_is_stored_for_each_ending(name):
    for ending in KITS[name].all_endings:
        assert (GOLDEN / f"{name}-{ending}.json").exists()


def test_the_host_and_the_store_name_no_game():
    root = Path(__file__).parents[2] / "bot"
    files = [f for part in ("host", "store") for f in (root / part).rglob("*.*")]
    files.remove(root / "store" / "migrations" / "format_4.py")  # which rewrites old snapshots
    source = "".join(f.read_text("utf-8") for f in files if f.suffix in (".py", ".sql")).lower()
    assert "create table" in source
    for name in TITLES:
        assert not re.search(name.replace("-", ".?"), source)

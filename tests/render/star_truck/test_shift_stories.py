"""A shift's post, against the ledger and the sealed answers of seeded games."""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from engine.dice import Dice
from engine.game import Transfer
from engine.star_truck import events as e
from engine.star_truck.expansions.contracts.decrees import Decreed
from engine.star_truck.expansions.contracts.tender import BidsOpened
from engine.star_truck.state import Options
from render.escaping import unformatted
from render.host.notices.telling import Telling
from render.host.tables import posts
from render.host.tables.scene import Scene
from render.language import number
from render.screen import Screen
from tests.engine.star_truck.table import GAME
from tests.preview.tour import word_count
from tests.render.star_truck.games import EVERY, PACK, game
from tests.render.star_truck.scenes import NAMES, PRESENTER
from tests.render.star_truck.test_screens import NAMES as LONG_NAMES
from tests.render.star_truck.test_stories import leader
from tests.support.limits import assert_fits_discord, words_of
from tests.support.world import text

SEEDS = range(12)


@cache
def shifts(seed, seats=4, **options):
    """Return the public view, the public events and any new leader, as each shift ends."""
    dice, whim = Dice(bytes([seed])), Random(seed)
    options = Options(**{"overlap": True, "contracts": True} | options)
    state, _ = GAME.setup(PACK, options, seats, GAME.rules_version, dice)
    found, events, top = [], [], None
    while due := GAME.due(state):
        seat, turn = due[0], GAME.turn(state)
        action = GAME.captains["steady"](GAME.view(PACK, state, seat), whim)
        events += [x for x in GAME.apply(PACK, state, seat, action, dice) if x.audience is None]
        if GAME.turn(state) != turn and GAME.due(state):
            now = leader(state)
            view = GAME.view(PACK, state, None)
            found.append((view, events, now if now != top else None))
            events, top = [], now
    return found


def post(view, events, new_leader, names=NAMES):
    seats = view.seated
    scene = Scene(PRESENTER, PACK, names, 1, view, seats, [], str, 0, 0, [1.0] * len(seats), None)
    who = " ".join(f"<@{10**18 + seat}>" for seat in seats)
    told = PRESENTER.story(view, events, names, new_leader)
    return posts.summons(Telling(scene, who), [], told, Screen())


def of_kind(events, kind):
    return [event for event in events if isinstance(event, kind)]


def test_each_captain_has_a_line_with_their_wealth_their_haul_and_their_calls():
    met = Counter()
    for view, events, new_leader in (shift for seed in SEEDS for shift in shifts(seed)):
        said = unformatted(post(view, events, new_leader).text)
        lines = re.findall(r"^- (\w+) \(([\d,]+)\) (.*)", said, re.MULTILINE)
        ranked = sorted(view.seated, key=lambda seat: -view.trucks[seat].wealth)
        assert [line[:2] for line in lines] == [
            (NAMES[seat], number(view.trucks[seat].wealth)) for seat in ranked
        ]
        assert (f"{NAMES[ranked[0]]} took the lead" in said) == (new_leader is not None)
        for seat, (*_, line) in zip(ranked, lines, strict=True):
            sums = Counter()
            for paid in of_kind(events, Transfer):
                sums[paid.why] += paid.amount * ((paid.payee == seat) - (paid.payer == seat))
            haul = sum(sums[why] for why in ("delivery fee", "dock charge", "boom", "embargo"))
            calls = [call for call in of_kind(events, e.CallOpened) if call.seat == seat]
            for kind, amount, pattern in (
                ("haul", haul, r"^hauled (in|.+ for) {}\."),
                ("charter", sums["contract fee"], r"The charter paid {}\."),
                ("failure", -sums["charter penalty"], r"A failed charter cost {}\."),
                *(
                    ("call", abs(c.gain), rf"{{}}(, and \w+| from|, paying) {NAMES[c.rival]}")
                    for c in calls
                ),
            ):
                assert not amount or re.search(pattern.format(number(amount)), line), said
                met[kind] += bool(amount)
    assert len(+met) == 4


def test_every_bid_and_every_vote_is_opened_before_the_new_tender():
    for view, events, new_leader in (shift for seed in SEEDS for shift in shifts(seed)[1:]):
        said = unformatted(post(view, events, new_leader).text)
        (opened,), (decreed,) = of_kind(events, BidsOpened), of_kind(events, Decreed)
        for n, (seat, fee) in enumerate(opened.bids):
            bid = "{} ({})" if n else "{} took the charter at {}"
            assert bid.format(NAMES[seat], number(fee)) in said.partition("📜")[2]
        votes = re.search(r"📣 .*\n-# (.*)\n📜 New tender(.*)", said)
        assert PACK.planet_at[view.extras.tender.to] in votes[2]
        won, lost = re.split("outvoted|against|voted for", votes[1])
        for seat, decree in decreed.votes:
            kind = PACK.contracts.decrees[decree.card].kind
            if decree == decreed.decree:
                assert NAMES[seat] in won
            else:
                assert re.search(rf"{NAMES[seat]}[^(]*\({kind}\)", lost)


def test_open_contracts_are_listed_in_place_of_a_tender():
    state = game(0, open_contracts=True)[40].state
    said = "\n".join(PRESENTER.story(GAME.view(PACK, state, None), [], NAMES, None))
    assert re.findall(r"📜 \*\*(\d+)\*\* from", said) == [
        str(c.fee) for c in state.extras.contracts
    ]
    assert len(state.extras.contracts) == 2


def test_a_post_of_a_default_game_keeps_to_ninety_words():
    assert max(word_count(post(*shift)) for seed in SEEDS for shift in shifts(seed)) <= 90


@pytest.mark.parametrize("seed", range(2))
def test_eight_long_names_with_every_expansion_fit_and_lose_no_line(seed):
    for view, events, new_leader in shifts(seed, 8, rounds=12, **EVERY):
        screen = post(view, events, new_leader, LONG_NAMES)
        assert_fits_discord(screen)
        told = PRESENTER.story(view, events, LONG_NAMES, new_leader)
        assert all(line in words_of(screen) for line in told)


def test_round_the_table_only_a_turn_that_opens_something_gives_up_the_map():
    turns = shifts(0, overlap=False, rounds=9)
    told = [bool(PRESENTER.story(view, events, NAMES, top)) for view, events, top in turns]
    opens = (BidsOpened, Decreed, e.CallOpened)
    assert told == [bool(of_kind(events, opens)) for _, events, _ in turns]
    assert 2 <= sum(told) < len(told) / 3


async def test_the_channel_gets_the_story_and_the_result_opens_the_last_bids(world):
    players = world.members("Ann", "Bob")
    await world.open("star-truck", *players, overlap=True, contracts=True, rounds=8)
    await world.play(players)
    *_, shift, result = map(text, world.posts())
    assert re.search(r"- \*\*Ann\*\* \([\d,]+\) ", shift)
    assert "▪️" not in shift
    assert "Game over" in result
    assert all("took the charter at" in said for said in (shift, result))

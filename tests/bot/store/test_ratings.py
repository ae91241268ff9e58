"""Ratings, and the stored records that `/stats` reads them from."""

import asyncio
from itertools import combinations, groupby, product
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import TITLES
from bot.host.commands.stats import stats
from bot.host.people import ratings
from bot.host.people.person import Caller, Person
from bot.host.people.ratings import MODEL, Record, Skill, rate
from bot.store.change import Change, MemberRow, ResultRow
from render.escaping import plain

TRUCK = "star-truck"
skills = st.builds(Skill, st.floats(5, 45), st.floats(1, MODEL.sigma))


def worth(skill):
    return skill.mu - 3 * skill.sigma


@pytest.mark.parametrize("players", range(2, 9))
def test_newcomers_are_rated_in_the_order_of_their_places_for_every_pattern_of_ties(players):
    for ties in product((False, True), repeat=players - 1):
        places = [1]
        for n, tied in enumerate(ties, 2):
            places.append(places[-1] if tied else n + 1)  # as stored: 1 + the place, for a loser
        after = [skill.rating for skill in rate([(place, Skill()) for place in places])]
        for (a, first), (b, second) in combinations(zip(places, after, strict=True), 2):
            assert first == second if a == b else first > second, places


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 4), skills), max_size=6), skills, st.integers(1, 4))
def test_of_two_equals_the_better_placed_is_rated_higher_among_any_others(others, skill, place):
    first, second, *_ = rate([(place, skill), (place, skill), *others])
    assert first == second
    players = [(place, skill), (place + 1, skill), *others]
    after = rate(players)
    assert worth(after[0]) > worth(after[1])
    assert rate(players[::-1]) == after[::-1]


def test_a_game_with_no_tie_is_rated_as_openskill_rates_it():
    players = [(4, Skill(30, 2)), (1, Skill()), (3, Skill(20, 5))]
    teams = MODEL.rate([[MODEL.rating(*skill)] for _, skill in players], ranks=[4, 1, 3])
    assert rate(players) == [(team[0].mu, team[0].sigma) for team in teams]


def result(table, users, at=None, game=TRUCK, guild=1, rated=True):
    rows = [ResultRow(table, user, n, rated, game) for n, user in enumerate(users, 1)]
    return Change().set_results(table, guild, table if at is None else at, rows)


async def stored(store, guild=1, game=TRUCK):
    await ratings.catch_up(store, guild)
    found = {user: await ratings.record_of(store, guild, 1, game, user) for user in range(1, 7)}
    return {user: record for user, record in found.items() if record != Record()}


async def afresh(store, guild=1, game=TRUCK):
    found = {}
    query = (
        "SELECT table_id, user, place, rated, game FROM results WHERE guild = ? AND game = ? "
        "ORDER BY ended_at, table_id, slot"
    )
    results = [ResultRow(*row) for row in await store._rows(query, guild, game)]
    for _, table in groupby(results, key=lambda row: row.table_id):
        found |= ratings.records(list(table), found)
    return found


async def test_stored_records_are_those_worked_out_afresh_after_any_verdicts(store, monkeypatch):
    monkeypatch.setattr(ratings, "RESULTS_AT_ONCE", 4)
    chance, games = Random(1), list(TITLES)
    for _ in range(80):
        table = chance.randrange(24)
        users = chance.sample(range(1, 7), chance.randrange(5))
        where = {"game": games[table % 2], "guild": 1 + table // 18}
        rated = chance.random() < 0.8
        await store.commit(result(table, users, chance.randrange(6), rated=rated, **where))
        if chance.random() < 0.5:
            expected = await afresh(store, **where)
            assert await stored(store, **where) == expected
            best = sorted((-r.rating, user) for user, r in expected.items() if r.skill)
            leaders = await ratings.leaders(store, season=1, most=3, **where)
            assert [(-row.record.rating, row.user) for row in leaders] == best[:3]


@pytest.mark.parametrize("meanwhile", [result(1, [2, 1]), Change().erase_from_table(1, 1)])
async def test_a_verdict_or_an_erasure_during_the_counting_is_not_lost(store, meanwhile):
    await asyncio.gather(*(store.commit(result(n, [1, 2])) for n in (1, 2)))
    outdated = ratings._count(await store.uncounted_results(1, 99))
    await store.commit(meanwhile)
    await store.commit(outdated)
    first, second = await asyncio.gather(stored(store), stored(store))
    assert first == second == await afresh(store)


async def test_a_verdict_has_only_the_games_since_counted_again(store):
    await asyncio.gather(*(store.commit(result(n, [1, 2])) for n in range(9)))
    await stored(store)
    await store.commit(result(7, [2, 1]))
    assert [row.table_id for row in (await store.uncounted_results(1, 99)).results] == [7, 7, 8, 8]


async def test_an_erased_player_leaves_nothing_and_the_others_keep_their_ratings(store):
    await asyncio.gather(*(store.commit(result(n, [1, 2, 3])) for n in range(3)))
    before = await stored(store)
    for table in (1, 2, 0):
        await store.commit(Change().erase_from_table(table, 1))
    assert await stored(store) == {2: before[2], 3: before[3]}
    assert (
        await store._rows("SELECT user, record, rating FROM results WHERE slot = 0")
        == [(None, None, None)] * 3
    )
    await store.commit(result(1, [3, 2]))
    assert [(record.wins, record.games) for record in (await stored(store)).values()] == [
        (0, 3),
        (1, 3),
    ]


async def test_an_erased_server_takes_only_its_own_records(store):
    for guild in (1, 2):
        await store.commit(result(guild, [1, 2], guild=guild))
        await stored(store, guild)
    await store.commit(Change().erase_server(1, [1]))
    assert await store._column("SELECT guild FROM records") == [2, 2]


async def test_stats_writes_the_latest_known_names_as_text(store):
    loud = "**@everyone** <@1> {name}"
    for table, names in enumerate([("Old", "Bob", "", "Dee"), (loud, "", "", "Dee")]):
        members = [MemberRow(user, name, None, False) for user, name in enumerate(names, 1)]
        await store.commit(result(table, [1, 2, 3, 4]).set_members(table, members))
    host = SimpleNamespace(store=store, titles={TRUCK: TITLES[TRUCK]})
    screen = (await stats(host, Caller(Person(4, "Deirdre"), 1, 1, 1))).screen
    after = [record.rating for record in (await afresh(store)).values()]
    assert screen.notes[0].text.splitlines() == [
        f"Deirdre: **{after[3]}** · 0 wins in 2 games",
        "**Leaders**",
        f"1. {plain(loud)} **{after[0]}** · 2 wins in 2 games",
        f"2. Bob **{after[1]}** · 0 wins in 2 games",
        f"3. A former player **{after[2]}** · 0 wins in 2 games",
        f"4. Deirdre **{after[3]}** · 0 wins in 2 games",
    ]
    assert "fewer than five rounds are not rated" in screen.text

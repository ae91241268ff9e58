"""An erasure outlives a restore and a kill, and takes nothing from anybody else."""

import shutil
from contextlib import nullcontext
from itertools import count
from pathlib import Path
from unittest import mock

import pytest

from bot.host.clocks import daily_tasks
from bot.host.clocks.clock import DAY
from bot.host.people.erasure import erase_person
from bot.store import erasures
from bot.store.backups import back_up, backup_folder
from bot.store.change import Change
from bot.store.inferred_erasures import erased_between
from bot.store.restoring import restore
from tests.bot.host.cast import begin, done, rows, seat_three, skip, verified
from tests.bot.host.tables.test_erasure import (
    NAME,
    as_finisher,
    as_invited,
    as_leaver,
    as_minister,
    as_player,
    as_removed,
    forget,
    traces,
)
from tests.bot.store.test_files import FIXTURES, cut_short, lose, sql

WITH_PREFS = "SELECT user FROM people WHERE json_remove(prefs, '$.dm_channel') != '{}'"


@pytest.fixture
def elsewhere(tmp_path_factory):
    return tmp_path_factory.mktemp("elsewhere")


async def copied(world, copy):
    await world.env.settle()
    back_up(world.database, copy)
    await world.wait(1)
    return copy


async def restored(world, copy, mishap=lambda database: None):
    await world.env.settle()
    await world.env.bot.service.stop()
    mishap(world.database)
    restore(copy, world.database)
    await world.restart()
    await world.wait(1)


def earlier_release():
    """It erased as this one does, and kept no record."""
    return mock.patch.object(erasures, "note", return_value=(Change(), Change()))


def requests_since(world, seen):
    return repr([(request.path, request.json) for request in world.env.http_requests[seen:]])


@pytest.mark.parametrize("part", [as_minister, as_invited, as_finisher])
async def test_nobody_hears_of_somebody_whom_a_backup_held(world, elsewhere, part):
    cast, me = await seat_three(world), world.member(NAME)
    await part(world, cast, me)
    copy = await copied(world, elsewhere / "copy.db")
    await forget(world, me)
    seen = len(world.env.http_requests)
    await restored(world, copy, lose)
    assert not traces(world, me)
    said = requests_since(world, seen)
    assert NAME not in said
    assert str(me.id) not in said
    assert str(me.id) not in (backup_folder(world.database) / erasures.RECORD).read_text()
    await skip(world, 1000)
    await verified(world, cast.ann)


@pytest.mark.parametrize("overlap", [False, True])
async def test_people_at_one_table_are_erased_together(world, elsewhere, overlap):
    gone, ann = world.members(f"{NAME} A", f"{NAME} B"), world.member("Ann")
    lobby = world.guild.create_text_channel("lobby")
    await begin(world, "star-truck", *gone, ann, overlap=overlap)
    await world.open("orion-trail", *gone, ann, at=lobby, start=False)
    copy = await copied(world, elsewhere / "copy.db")
    for person in gone:
        await forget(world, person)
    seen, pinged = len(world.env.http_requests), len(world.pings())
    await restored(world, copy)
    said = requests_since(world, seen)
    assert said.count("restored from a backup") == 2
    assert NAME not in said
    assert {ping.user for ping in world.pings()[pinged:]} == {ann.id}
    for at in (None, lobby):
        table = (await world.table(at)).table
        assert (table.people, table.minister.user) == ([ann.id], ann.id)


def lose_the_folder(database):
    shutil.rmtree(backup_folder(database))


def spoil_the_record(database):
    (backup_folder(database) / erasures.RECORD).write_bytes(b'{"erased \xff')


@pytest.mark.parametrize("mishap", [cut_short, lose_the_folder, spoil_the_record])
async def test_one_surviving_record_is_enough(world, elsewhere, mishap):
    me = world.member(NAME)
    await world.slash(me, "prefs", time_zone="Europe/Paris")
    copy = await copied(world, elsewhere / "copy.db")
    await forget(world, me)
    await restored(world, copy, mishap)
    assert not traces(world, me)


@pytest.mark.parametrize("kept", ["the folder", "a later copy"])
async def test_what_was_kept_beside_a_copy_is_enough(world, elsewhere, kept):
    await seat_three(world)
    me = world.member(NAME)
    await world.slash(me, "prefs", time_zone="Europe/Paris")
    copy = await copied(world, elsewhere / "monday.db")
    await forget(world, me)
    if kept == "the folder":
        shutil.copytree(backup_folder(world.database), elsewhere, dirs_exist_ok=True)
    else:
        await copied(world, elsewhere / "tuesday.db")
    await restored(world, copy, lambda database: (lose(database), lose_the_folder(database)))
    assert not traces(world, me)


@pytest.mark.parametrize("recorded", [True, False])
async def test_somebody_who_came_back_keeps_what_they_did_since(world, elsewhere, recorded):
    cast, me = await seat_three(world), world.member(NAME)
    await as_player(world, cast, me)
    before = await copied(world, elsewhere / "before.db")
    with nullcontext() if recorded else earlier_release():
        await forget(world, me)
    await world.wait(3600)
    await world.slash(me, "prefs", time_zone="Asia/Tokyo")
    after = await copied(world, elsewhere / "after.db")
    for copy in (after, before, after):
        await restored(world, copy)
        assert rows(world, WITH_PREFS) == [(me.id,)] * (copy == after)
        assert me.id not in (await world.table()).table.known_names()
    await forget(world, me)
    await restored(world, after)
    assert not traces(world, me)


@pytest.mark.parametrize("part", [as_leaver, as_removed])
async def test_an_earlier_releases_erasure_is_inferred_and_then_recorded(world, elsewhere, part):
    cast, me, shy = await seat_three(world), world.member(NAME), world.member("Shy")
    await part(world, cast, me)
    for person in (shy, cast.zed):
        await world.slash(person, "prefs", time_zone="Europe/Paris")
    copy = await copied(world, elsewhere / "copy.db")
    with earlier_release():
        await forget(world, me)
        await world.press(shy, await world.slash(shy, "forget-me"), "Erase")
    await restored(world, copy)
    for replaced in backup_folder(world.database).glob("replaced-*"):
        replaced.unlink()
    await restored(world, copy, lose)
    assert not traces(world, me)
    assert rows(world, WITH_PREFS) == [(cast.zed.id,)]
    assert {cast.ann.id, cast.cat.id} <= set((await world.table()).table.people)


async def test_a_backup_of_the_first_release_is_erased_from_too(world, elsewhere):
    copy = Path(shutil.copy(FIXTURES / "format-1.db", elsewhere))
    everybody = {user for (user,) in sql(copy, "SELECT user FROM members")}
    await restored(world, copy)
    with world.env.time_context():
        await erase_person(world.host, min(everybody))
    await restored(world, copy, lose)
    left = {user for (user,) in rows(world, "SELECT user FROM members")}
    assert left == everybody - {min(everybody)}


async def test_nobody_is_taken_for_erased_whom_a_database_only_lacks(world, elsewhere):
    cast, late = await seat_three(world), world.member(NAME)
    lobby = world.guild.create_text_channel("lobby")
    await world.open("orion-trail", cast.ann, cast.zed, at=lobby, start=False)
    monday = await copied(world, elsewhere / "monday.db")
    await world.slash(cast.zed, "leave", at=lobby)
    await done(world, cast.mo, "seat remove", player="Cat")
    await world.slash(late, "prefs", time_zone="Europe/Paris")
    await as_player(world, cast, late)
    tuesday = await copied(world, elsewhere / "tuesday.db")
    await restored(world, monday)
    await world.wait(3600)
    wednesday = await copied(world, elsewhere / "wednesday.db")
    by_hand = Path(shutil.copy(monday, elsewhere / "by-hand.db"))
    sql(by_hand, "UPDATE meta SET value = value + 1e8 WHERE key = 'beat'")
    files = (monday, tuesday, wednesday, by_hand)
    assert not any(erased_between(copy, later) for copy in files for later in files)


@pytest.mark.parametrize("recorded", [True, False])
async def test_an_erased_server_stays_erased(world, elsewhere, recorded):
    cast = await seat_three(world)
    await world.press(cast.zed, await world.slash(cast.zed, "help"), "Learn")
    copy = await copied(world, elsewhere / "copy.db")
    await world.restart(down_for=daily_tasks.KEPT_AFTER_REMOVAL + DAY)
    with world.env.time_context(), nullcontext() if recorded else earlier_release():
        await world.host.store.commit(Change().set_server_absence(world.guild.id, True, 0))
        await daily_tasks.run(world.host)
    await restored(world, copy)
    assert rows(world, "SELECT guild FROM tables") == [(None,)]
    assert rows(world, "SELECT user FROM members") == [(cast.zed.id,)]


class Killed(BaseException):
    pass


def failing_at(step, real, failure):
    calls = count()

    def call(*args):
        if next(calls) >= step:
            raise failure
        return real(*args)

    return call


@pytest.mark.parametrize("commits", [1, 3])
async def test_an_erasure_that_was_cut_short_is_finished_at_the_next_start(world, commits):
    cast, me = await seat_three(world), world.member(NAME)
    await as_player(world, cast, me)
    store = world.host.store
    cut = failing_at(commits, store.commit, Killed())
    with (
        world.env.time_context(),
        mock.patch.object(store, "commit", cut),
        mock.patch.object(world.host.outbox, "accept"),
        pytest.raises(Killed),
    ):
        await erase_person(world.host, me.id)
    await world.restart()
    assert not traces(world, me)


@pytest.mark.parametrize("renames", [1, 2, 3])
async def test_a_restore_that_was_cut_short_can_be_run_again(world, elsewhere, renames):
    cast, me = await seat_three(world), world.member(NAME)
    await as_player(world, cast, me)
    copy = await copied(world, elsewhere / "copy.db")
    with earlier_release():
        await forget(world, me)

    def killed(database):
        cut = failing_at(renames, Path.replace, Killed())
        with mock.patch.object(Path, "replace", cut), pytest.raises(Killed):
            restore(copy, database)

    await restored(world, copy, killed)
    assert not traces(world, me)


async def test_finished_games_are_erased_from_in_few_flushes(world):
    me, ann = world.member(NAME), world.member("Ann")
    for _ in range(4):
        await begin(world, "star-truck", me, ann, rounds=1)
        await skip(world, 1000)
    writer = world.host.store._writer
    with mock.patch.object(writer, "_write", wraps=writer._write) as flushes:
        await forget(world, me)
    assert not traces(world, me)
    assert flushes.call_count < 3 + 4  # the beginning, the preferences and the end are three

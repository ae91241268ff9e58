"""Snapshots that the first release saved, at each kind of moment of one of its golden games."""

from pathlib import Path

import msgspec
import pytest

from bot.store.migrations.format_4 import upgrade_star_truck
from engine.export import Export
from engine.match import Match, Setup
from engine.star_truck.pack import Pack
from tests.engine.star_truck.table import GAME
from tests.every_game.playing import replay

HERE = Path(__file__).parent
GOLDEN = HERE.parents[1] / "every_game" / "golden" / "star-truck-expansions-rounds.json"
SNAPSHOTS = msgspec.json.decode((HERE / "first_release_snapshots.json").read_bytes())


@pytest.mark.parametrize("moment", SNAPSHOTS)
def test_an_old_snapshot_loads_as_the_game_that_its_log_replays_to(moment):
    record = msgspec.json.decode(GOLDEN.read_bytes(), type=Export)
    pack = msgspec.convert(record.pack, Pack)
    setup = Setup(record.game, record.rules_version, 3, record.options, record.seed, record.entropy)
    assert upgrade_star_truck(SNAPSHOTS[moment]["state"])
    loaded = Match.load(GAME, pack, msgspec.json.encode(SNAPSHOTS[moment]))
    assert loaded.save() == replay(GAME, pack, setup, record.log[: loaded.length]).save()

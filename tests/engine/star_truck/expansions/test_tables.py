import msgspec
import pytest

from config.pack_loader import Fault
from config.star_truck_expansions import check
from engine.star_truck.pack import Pack
from tests.engine.star_truck.table import DATA, FULL_PACK, PACK, TABLES

RACK = {"name": "Rack", "price": 1, "holds": 2}
PETE = {"name": "Pete", "toll": 1, "strength": 2, "bounty": 1}


def test_sound_tables_and_missing_ones_pass():
    assert (check(FULL_PACK), check(PACK)) == (FULL_PACK, PACK)


@pytest.mark.parametrize(
    ("table", "keys", "path"),
    [
        ("upgrades", {"fittings": [RACK, RACK | {"name": "RACK"}]}, ("fittings", 1, "name")),
        ("upgrades", {"fittings": [RACK | {"name": "***"}]}, ("fittings", 0, "name")),
        ("upgrades", {"fittings": [RACK | {"name": "a'b'c'd"}]}, ("fittings", 0, "name")),
        ("upgrades", {"fittings": [RACK | {"holds": 0}]}, ("fittings", 0)),
        ("upgrades", {"fittings": [RACK, RACK | {"name": "Van"}]}, ("fittings", 1, "holds")),
        ("pirates", {"raiders": [PETE, PETE]}, ("raiders", 1, "name")),
        ("investments", {"worth": 301}, ("worth",)),
    ],
)
def test_a_fault_names_its_key(table, keys, path):
    with pytest.raises(Fault) as caught:
        check(msgspec.convert(DATA | {table: TABLES[table] | keys}, Pack))
    assert caught.value.path == (table, *path)

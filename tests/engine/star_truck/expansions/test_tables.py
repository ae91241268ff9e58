import msgspec
import pytest

from config.schema import Fault
from config.star_truck_expansions import check
from engine.star_truck.pack import Pack
from tests.engine.star_truck.expansions.test_contracts import CONTRACTS, WITH_CONTRACTS
from tests.engine.star_truck.table import DATA, FULL_PACK, PACK, TABLES

RACK = {"name": "Rack", "price": 1, "holds": 2}
PIANO = {"cargo": "Piano", "fee": 1800}
BOOM = {"kind": "boom", "amount": 600}
PETE = {"name": "Pete", "toll": 1, "strength": 2, "bounty": 1}


def test_sound_tables_and_missing_ones_pass():
    assert (check(FULL_PACK), check(PACK)) == (FULL_PACK, PACK)
    assert check(WITH_CONTRACTS) == WITH_CONTRACTS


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
        ("contracts", {"freight": [PIANO, PIANO]}, ("freight", 1, "cargo")),
        ("contracts", {"freight": [PIANO | {"cargo": "..."}]}, ("freight", 0, "cargo")),
        ("contracts", {"freight": [PIANO | {"fee": 1801}]}, ("freight", 0, "fee")),
        ("contracts", {"open": 2}, ("freight",)),
        ("contracts", {"decrees": [BOOM, BOOM]}, ("decrees",)),
        ("contracts", {"decrees": [BOOM, BOOM, BOOM | {"amount": 601}]}, ("decrees", 2, "amount")),
    ],
)
def test_a_fault_names_its_key(table, keys, path):
    tables = TABLES | {"contracts": CONTRACTS}
    with pytest.raises(Fault) as caught:
        check(msgspec.convert(DATA | {table: tables[table] | keys}, Pack))
    assert caught.value.path == (table, *path)

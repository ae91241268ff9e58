"""The checks that a Star Truck pack must pass."""

from config.pack_loader import STANDARD, PackFormat
from engine.star_truck.pack import Pack


def check(pack: Pack) -> Pack:
    return pack


FORMAT = PackFormat("star-truck", Pack, check, {STANDARD: ["star-truck.toml"]})

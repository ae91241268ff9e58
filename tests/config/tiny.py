"""A small literal Star Truck pack, for tests that change one thing in it."""

import pytest

from config.pack_loader import PackError, read_pack
from config.star_truck import FORMAT

FILLER = '\n[[work_orders]]\ncargo = "Gravel"\nto = "Dune"\nfee = 90\ndock = 5\n'

TINY = (
    """\
game = "star-truck"  # [not a "heading
name = "Tiny"
width = 4
height = 4
most_seats = 2
sectors = ["North", "East", "West", "South"]
cargo_permits = ["Crème"]
planets = [
    { name = "Café", square = "A1" },
    { name = "Brine", square = "D1" },
    { name = "Cog", square = "A4" },
    { name = "Dune", square = "D4" },
]

[[events]]
kind = "union"
title = "Meeting"

[[events]]
kind = "lottery"
title = "Raffle"
flavour = '''
fee = 1
[[events]]'''
prizes = [0, 0, 0, 10, 20, 30]
unless = "North"

[[work_orders]]
cargo = "Socks"
to = "Brine"
fee = 100

[[work_orders]]
cargo = "Éclairs"
to = "Café"
fee = 300
dock = 20
permits = ["North", "Crème"]
seal = "union"
flavour = "They don’t keep."
"""
    + FILLER * 10
)


def edited(old, new):
    assert old in TINY
    return TINY.replace(old, new, 1)


def load(source):
    return read_pack(source.encode() if isinstance(source, str) else source, [FORMAT])[1]


def refusal(source):
    with pytest.raises(PackError) as caught:
        load(source)
    return str(caught.value)

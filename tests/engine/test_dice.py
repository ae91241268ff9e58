from collections import Counter
from hashlib import sha256

from engine.dice import Dice, mix


def test_the_stream_is_the_documented_hash_and_resumes_from_its_counter():
    expected = [
        int.from_bytes(sha256(b"key" + n.to_bytes(8)).digest()[:8]) % 6 + 1 for n in range(9)
    ]
    dice = Dice(b"key")
    assert [dice.roll() for _ in range(9)] == dice.rolls == expected
    assert Dice(b"key", 8).roll() == expected[8]


def test_every_order_of_a_shuffle_is_about_as_likely():
    dice, orders = Dice(b"key"), Counter()
    for _ in range(6000):
        cards = [1, 2, 3]
        dice.shuffle(cards)
        orders[tuple(cards)] += 1
    assert len(orders) == 6
    assert all(900 < times < 1100 for times in orders.values())


def test_every_mixed_value_changes_the_key():
    assert len({mix(b"seed", values) for values in (["1", "23"], ["12", "3"], ["23", "1"])}) == 3

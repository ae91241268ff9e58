"""One row for each power: how to use it, what it does and what the channel hears."""

from collections.abc import Callable
from typing import NamedTuple

from bot.host.clocks import turn_clocks
from bot.host.tables.parts import Pause
from bot.host.tables.table import Status
from engine.match import Via
from tests.bot.host.cast import done, skip
from tests.support.world import HOUR

BOB = 1


class Row(NamedTuple):
    says: str
    effect: Callable
    """Takes the table before and after, the options and the cast."""
    options: Callable = lambda s, cast: {}
    prepare: Callable | None = None
    alone: bool = False
    game: str | None = None


def bob(s, cast):
    return {"player": "Bob"}


def truck(s):
    return s.match.state.captains[BOB]


def free_square(s):
    taken = {captain.square for captain in s.match.state.captains}
    squares = s.pack.board.squares.items()
    return next(name for name, n in squares if n not in taken and n not in s.pack.planet_at)


def deadlines(s):
    return [turn_clocks.deadline(s.table.seats[n]) for n in s.match.due]


async def paused(world, cast, at):
    await done(world, cast.ann, "pause", at=at)


async def disputed(world, cast, at):
    await world.slash(cast.cat, "call-minister", at=at, reason="Look again")


async def moved_on(world, cast, at):
    await skip(world, 1, at)


async def bob_is_not_due(world, cast, at):
    while cast.bob in await world.due(cast.players, at):
        await moved_on(world, cast, at)


async def bob_lost(world, cast, at):
    await done(world, cast.mo, "end", at=at)
    if (await world.table(at)).match.winners == (BOB,):
        await done(world, cast.mo, "verdict", at=at, winner="Cat")


ROWS = {
    "nudge": Row("nudged", lambda a, b, *_: b.match.length == a.match.length + 1, alone=True),
    "extend": Row(
        "3 hours more",
        lambda a, b, *_: deadlines(b) == [moment + 3 * HOUR for moment in deadlines(a)],
        lambda s, cast: {"time": "3h"},
        alone=True,
    ),
    "pause": Row(
        "paused the game", lambda a, b, *_: b.table.pauses == [Pause.MINISTER], alone=True
    ),
    "resume": Row(
        "resumed",
        lambda a, b, *_: a.table.pauses and not b.table.pauses,
        prepare=paused,
        alone=True,
    ),
    "answer": Row(
        "answered the dispute",
        lambda a, b, *_: a.table.pauses == [Pause.DISPUTE] and not b.table.pauses,
        prepare=disputed,
    ),
    "table rebuild": Row(
        "rebuilt",
        lambda a, b, *_: (b.match.state, b.match.length) == (a.match.state, a.match.length + 1),
        alone=True,
    ),
    "play-turn": Row(
        "had the host play",
        lambda a, b, *_: b.match.turn > a.match.turn and b.last_move.via is Via.STAND_IN,
    ),
    "commend": Row("commended Bob", lambda a, b, *_: b.table.seats[BOB].merits == 1, bob),
    "reprimand": Row("reprimanded Bob", lambda a, b, *_: b.table.seats[BOB].demerits == 1, bob),
    "grant": Row(
        "granted Bob 70 credits",
        lambda a, b, *_: truck(b).credits == truck(a).credits + 70,
        lambda s, cast: {"player": "Bob", "amount": 70},
        game="star-truck",
    ),
    "fine": Row(
        "fined Bob 30 credits",
        lambda a, b, *_: truck(b).credits == truck(a).credits - 30,
        lambda s, cast: {"player": "Bob", "amount": 30},
        game="star-truck",
    ),
    "permit issue": Row(
        "issued to Bob",
        lambda a, b, given, _: {*truck(b).permits} - {*truck(a).permits} == {given["permit"]},
        lambda s, cast: {"player": "Bob", "permit": min({*s.pack.permits} - {*truck(s).permits})},
        game="star-truck",
    ),
    "permit revoke": Row(
        "revoked from Bob",
        lambda a, b, given, _: {*truck(a).permits} - {*truck(b).permits} == {given["permit"]},
        lambda s, cast: {"player": "Bob", "permit": truck(s).permits[0]},
        game="star-truck",
    ),
    "tow": Row(
        "towed Bob",
        lambda a, b, given, _: truck(b).square == b.pack.board.squares[given["square"]],
        lambda s, cast: {"player": "Bob", "square": free_square(s)},
        prepare=bob_is_not_due,
        game="star-truck",
    ),
    "work-order": Row(
        "Moon cheese",
        lambda a, b, *_: b.match.state.deck == [*a.match.state.deck, len(a.pack.cards)],
        lambda s, cast: {"cargo": "Moon cheese", "to": s.pack.planets[0].name, "fee": 400},
        game="star-truck",
    ),
    "adjust": Row(
        "Bob",
        lambda a, b, *_: (
            b.match.state.ships[BOB].stock.money == a.match.state.ships[BOB].stock.money + 2
        ),
        lambda s, cast: {"player": "Bob", "resource": "money", "change": 2},
        game="orion-trail",
    ),
    "seat inspect": Row(
        "looked at the hand of Bob",
        lambda a, b, _, cast: b.table.stakes.inspectors == [cast.mo.id],
        bob,
    ),
    "rewind": Row(
        "rewound",
        lambda a, b, *_: b.match.turn < a.match.turn and b.table.pauses == [Pause.MINISTER],
        lambda s, cast: {"turn": str(s.in_last_turn)},
        prepare=moved_on,
    ),
    "seat replace": Row(
        "gave Bob's seat to",
        lambda a, b, *_: b.table.seats[BOB].user is None and b.table.seats[BOB].level == "random",
        lambda s, cast: {"player": "Bob", "level": "random"},
    ),
    "seat remove": Row(
        "Cat is out of the game",
        lambda a, b, _, cast: b.table.seat_of(cast.cat.id) is None and 2 not in b.match.due,
        lambda s, cast: {"player": "Cat"},
    ),
    "office give": Row(
        "changed the Minister",
        lambda a, b, _, cast: b.table.is_minister(cast.zed.id),
        lambda s, cast: {"person": cast.zed},
    ),
    "office take": Row(
        "changed the Minister", lambda a, b, _, cast: b.table.is_minister(cast.mo.id), alone=True
    ),
    "table move": Row(
        "moved the table",
        lambda a, b, given, _: b.table.channel == given["channel"].id != a.table.channel,
        lambda s, cast: {"channel": cast.guild.create_text_channel("elsewhere")},
    ),
    "end": Row("ended the game", lambda a, b, *_: b.table.status is Status.OVER),
    "verdict": Row(
        "ruled for Bob",
        lambda a, b, *_: a.match.winners != b.match.winners == (BOB,),
        lambda s, cast: {"winner": "Bob"},
        prepare=bob_lost,
    ),
}

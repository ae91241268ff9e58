"""Every power of the Minister, with its options."""

from collections.abc import Iterable
from functools import partial

from bot.host.clocks.clock import DAY, MINUTE
from bot.host.commands.base import OPEN, STARTED
from bot.host.minister.powers import pace, rulings, seats
from bot.host.minister.powers.use import Power
from bot.host.tables.table import Status
from bot.host.title import Title
from engine.game import LEVELS
from render.verbs import Kind, Param

LONGEST_EXTENSION = 14 * DAY
PLAYER = Param("player", "Which player", Kind.SEAT)
ANYONE_DUE = Param("player", "Whoever is due, if left out", Kind.SEAT, required=False)
TIME = Param("time", "Such as 12h", Kind.DURATION, least=MINUTE, most=LONGEST_EXTENSION)
SUCCESSOR = (
    Param("person", "Who is asked to take it. A computer, if left out", Kind.PERSON, False),
    Param("level", "How well the computer plays", required=False, choices=LEVELS),
)
RESULT = Param("result", "False: nobody wins, and nothing is rated", Kind.FLAG, required=False)

END = Power(
    "end", "End the game as it stands", pace.end, (RESULT,), statuses=OPEN, from_elsewhere=True
)
INSPECT = Power("seat inspect", "Look at a hand. The table is told", seats.inspect, (PLAYER,))
REBUILD = Power(
    "table rebuild",
    "Rebuild a stopped table from its log",
    rulings.rebuild,
    alone=True,
    statuses=STARTED,
    from_elsewhere=True,
)
REWIND = Power(
    "rewind",
    "Go back to the start of an earlier turn",
    rulings.rewind,
    (Param("turn", "Which turn"),),
    confirm="Everything since then is undone, the dice and unseen cards will be different, "
    "standing orders are cleared and the table is paused.",
    pin=rulings.named_turn,
    too_late="That game is over and its seed is out, so it cannot be rewound.",
)
HOST_POWERS = (
    Power("nudge", "Ping whoever the table is waiting for", pace.nudge, (ANYONE_DUE,), alone=True),
    Power("extend", "Give more time for this turn", pace.extend, (TIME, ANYONE_DUE), alone=True),
    Power("pause", "Stop play and the clocks", pace.pause, alone=True),
    Power("resume", "Let a paused game go on", pace.resume, alone=True, from_elsewhere=True),
    Power("answer", "Answer a dispute, so that play goes on", pace.answer, alone=True),
    Power(
        "play-turn",
        "Have the host play this turn for an absent player",
        pace.play_turn,
        (ANYONE_DUE,),
        pin=pace.this_turn,
    ),
    END,
    Power(
        "seat replace",
        "Give a player's seat to a computer, or offer it to a person",
        seats.replace,
        (PLAYER, *SUCCESSOR),
    ),
    Power("seat remove", "Take a seat out of the game", seats.remove, (PLAYER,)),
    INSPECT,
    Power(
        "office give",
        "Make somebody else the Minister",
        seats.give_office,
        (Param("person", "The new Minister", Kind.PERSON),),
        statuses=OPEN,
    ),
    Power(
        "office take",
        "Moderators: become the Minister",
        seats.take_office,
        alone=True,
        statuses=OPEN,
    ),
    Power(
        "table move",
        "Move the table to another channel",
        seats.move,
        (Param("channel", "Where to", Kind.CHANNEL),),
        from_elsewhere=True,
    ),
    REBUILD,
    Power("commend", "Put good conduct on record", partial(rulings.remark, "commend"), (PLAYER,)),
    Power(
        "reprimand", "Put bad conduct on record", partial(rulings.remark, "reprimand"), (PLAYER,)
    ),
    REWIND,
    Power(
        "verdict",
        "Break a tie or overrule the result",
        rulings.verdict,
        (Param("winner", "Who wins. This is open for 24 hours after the end", Kind.SEAT),),
        statuses=(Status.OVER,),
    ),
)


def powers_of(titles: Iterable[Title]) -> dict[str, Power]:
    own = (
        Power(verb.name, verb.description, partial(rulings.ruling, verb.name), verb.params)
        for title in titles
        for verb in title.presenter.rulings
    )
    return {power.name: power for power in (*HOST_POWERS, *own)}

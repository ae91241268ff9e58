"""Every power of the Minister, with its options."""

from collections.abc import Iterable
from functools import partial

from bot.host.clocks.clock import DAY, MINUTE
from bot.host.minister.powers import pace, rulings, seats
from bot.host.minister.powers.use import Power
from bot.host.tables.table import OPEN, STARTED, Status
from bot.host.title import Title
from engine.game import LEVELS
from render.host import powers as words
from render.host.story import Noted
from render.verbs import Kind, Param

LONGEST_EXTENSION = 14 * DAY
PLAYER = Param("player", words.PLAYER(), Kind.SEAT)
ANYONE_DUE = Param("player", words.ANYONE_DUE(), Kind.SEAT, required=False)
TIME = Param("time", words.TIME(), Kind.DURATION, least=MINUTE, most=LONGEST_EXTENSION)
SUCCESSOR = (
    Param("person", words.SUCCESSOR(), Kind.PERSON, False),
    Param("level", words.LEVEL(), required=False, choices=LEVELS),
)
RESULT = Param("result", words.RESULT(), Kind.FLAG, required=False)

END = Power("end", words.END(), pace.end, (RESULT,), statuses=OPEN, from_elsewhere=True)
INSPECT = Power("seat inspect", words.INSPECT(), seats.inspect, (PLAYER,))
REBUILD = Power(
    "table rebuild",
    words.REBUILD(),
    rulings.rebuild,
    alone=True,
    statuses=STARTED,
    from_elsewhere=True,
)
REWIND = Power(
    "rewind",
    words.REWIND(),
    rulings.rewind,
    (Param("turn", words.TURN()),),
    confirm=words.REWIND_WARNING,
    pin=rulings.named_turn,
    too_late=words.SEED_IS_OUT,
)
HOST_POWERS = (
    Power("nudge", words.NUDGE(), pace.nudge, (ANYONE_DUE,), alone=True),
    Power("extend", words.EXTEND(), pace.extend, (TIME, ANYONE_DUE), alone=True),
    Power("pause", words.PAUSE(), pace.pause, alone=True),
    Power("resume", words.RESUME(), pace.resume, alone=True, from_elsewhere=True),
    Power("answer", words.ANSWER(), pace.answer, alone=True),
    Power(
        "play-turn",
        words.PLAY_TURN(),
        pace.play_turn,
        (ANYONE_DUE,),
        pin=pace.this_turn,
        on_silence=True,
    ),
    END,
    Power(
        "seat replace",
        words.REPLACE(),
        seats.replace,
        (PLAYER, *SUCCESSOR),
        on_silence=True,
    ),
    Power("seat remove", words.REMOVE(), seats.remove, (PLAYER,)),
    INSPECT,
    Power(
        "office give",
        words.GIVE_OFFICE(),
        seats.give_office,
        (Param("person", words.NEW_MINISTER(), Kind.PERSON),),
        statuses=OPEN,
    ),
    Power(
        "office take",
        words.TAKE_OFFICE(),
        seats.take_office,
        alone=True,
        statuses=OPEN,
    ),
    Power(
        "table move",
        words.MOVE(),
        seats.move,
        (Param("channel", words.WHERE_TO(), Kind.CHANNEL),),
        from_elsewhere=True,
    ),
    REBUILD,
    Power("commend", words.COMMEND(), partial(rulings.remark, Noted.COMMEND), (PLAYER,)),
    Power("reprimand", words.REPRIMAND(), partial(rulings.remark, Noted.REPRIMAND), (PLAYER,)),
    REWIND,
    Power(
        "verdict",
        words.VERDICT(),
        rulings.verdict,
        (Param("winner", words.WINNER(), Kind.SEAT),),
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

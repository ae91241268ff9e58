"""Every power of the Minister, with its options."""

from collections.abc import Iterable
from functools import partial

from bot.host.clocks.clock import DAY, MINUTE
from bot.host.minister.powers import rulings, seats, tempo
from bot.host.minister.powers.use import Power
from bot.host.tables.pauses import LONGEST_PAUSE
from bot.host.tables.table import OPEN, STARTED, Status
from bot.host.title import Title
from engine.game import LEVELS
from engine.notes import Noted
from render.host.minister import powers as words
from render.verbs import Kind, Param

LONGEST_EXTENSION = 14 * DAY
PLAYER = Param("player", words.PLAYER(), Kind.SEAT)
ANYONE_DUE = Param("player", words.ANYONE_DUE(), Kind.SEAT, required=False)
TIME = Param("time", words.TIME(), Kind.DURATION, least=MINUTE, most=LONGEST_EXTENSION)
PAUSE_TIME = Param(
    "time", words.PAUSE_TIME(), Kind.DURATION, False, least=MINUTE, most=LONGEST_PAUSE
)
SUCCESSOR = (
    Param("person", words.SUCCESSOR(), Kind.PERSON, False),
    Param("level", words.LEVEL(), required=False, choices=LEVELS),
)
RESULT = Param("result", words.RESULT(), Kind.FLAG, required=False)

END = Power(
    "end", words.END(), tempo.end, (RESULT,), timely=True, statuses=OPEN, from_elsewhere=True
)
INSPECT = Power("seat inspect", words.INSPECT(), seats.inspect, (PLAYER,))
REBUILD = Power(
    "table rebuild",
    words.REBUILD(),
    rulings.rebuild,
    routine=True,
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
    Power(
        "nudge",
        words.NUDGE(),
        tempo.nudge,
        (ANYONE_DUE,),
        routine=True,
        offered=tempo.is_running,
        timely=True,
    ),
    Power(
        "extend",
        words.EXTEND(),
        tempo.extend,
        (TIME, ANYONE_DUE),
        routine=True,
        partial=tempo.is_a_favour,
        offered=tempo.has_clocks,
        timely=True,
        pin=tempo.this_turn,
    ),
    Power(
        "pause",
        words.PAUSE(),
        tempo.pause,
        (PAUSE_TIME,),
        routine=True,
        partial=tempo.is_long_or_repeated,
    ),
    Power(
        "resume",
        words.RESUME(),
        tempo.resume,
        routine=True,
        partial=tempo.overrides_others,
        offered=tempo.can_resume,
        timely=True,
        from_elsewhere=True,
    ),
    Power(
        "answer",
        words.ANSWER(),
        tempo.answer,
        routine=True,
        partial=tempo.dismisses_a_rival,
        offered=tempo.is_disputed,
        timely=True,
    ),
    Power(
        "play-turn",
        words.PLAY_TURN(),
        tempo.play_turn,
        (ANYONE_DUE,),
        offered=tempo.is_running,
        timely=True,
        pin=tempo.this_turn,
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
        routine=True,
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
        offered=rulings.verdict_is_open,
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

"""The powers that keep a table moving, stop it or end it."""

from dataclasses import replace

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import DAY, MINUTE
from bot.host.minister.powers.power import ANYONE_DUE, Power, Use, Values
from bot.host.notices.kinds.seats import LobbyClosed
from bot.host.notices.kinds.turns import Extended, Nudged
from bot.host.screens.scene import paused
from bot.host.tables import autoplay, pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Authority, Pause
from bot.host.tables.seats import close_lobby
from bot.host.tables.table import OPEN
from engine.game import Close
from engine.match import TableNote, Verdict
from render.host.minister import powers as words
from render.verbs import Kind, Param, Refused

LIFTABLE = (Pause.MINISTER, Pause.DISPUTE, Pause.CHANNEL)
BETWEEN_OWN_PAUSES = 7 * DAY
TIME = Param("time", words.TIME(), Kind.DURATION, least=MINUTE, most=14 * DAY)
PAUSE_TIME = replace(
    TIME, description=words.PAUSE_TIME(), required=False, most=pauses.LONGEST_PAUSE
)
RESULT = Param("result", words.RESULT(), Kind.FLAG, required=False)


def _is_running(use: Use) -> bool:
    return not use.t.table.pauses


def _is_disputed(use: Use) -> bool:
    return Pause.DISPUTE in use.t.table.pauses


def _waited_for(t: LoadedTable, player: int | None) -> list[int]:
    if t.table.pauses:
        raise paused(t)
    if player is not None and player not in t.match.due:
        raise Refused(words.NOT_DUE, due=t.names.of(t.match.due), player=t.names[player])
    return list(t.match.due) if player is None else [player]


@Power("nudge", words.NUDGE, (ANYONE_DUE,), routine=True, offered=_is_running, timely=True)
async def nudge(use: Use, player: int | None = None) -> None:
    t = use.t
    seats = _waited_for(t, player)
    use.note(*seats)
    t.tell(Nudged(tuple(seats)), *(t.table.seats[n].user for n in seats))


async def _this_turn(t: LoadedTable, values: Values) -> Values:
    seats = _waited_for(t, values.get("player"))
    return values | {"turn": t.match.turn} | ({"player": seats[0]} if len(seats) == 1 else {})


def _own_allowance(use: Use) -> int:
    """How long somebody with a stake may hold up a table alone. A league's limit would run on."""
    return 0 if use.t.table.league else pauses.SHORT_PAUSE


def _is_a_favour(use: Use, values: Values) -> bool:
    """Time for oneself is, and so is enough of it for a rival to hold up the game."""
    seats = [use.t.table.seats[n] for n in _waited_for(use.t, values.get("player"))]
    added = max((seat.wait.favoured for seat in seats if seat.wait), default=0) + values["time"]
    return any(seat.user == use.by.user for seat in seats) or added > _own_allowance(use)


@Power(
    "extend",
    words.EXTEND,
    (TIME, ANYONE_DUE),
    routine=True,
    needs_vote=_is_a_favour,
    offered=lambda use: _is_running(use) and use.t.table.terms.turn_time > 0,
    timely=True,
    pin=_this_turn,
)
async def extend(use: Use, time: int, turn: int, player: int | None = None) -> None:
    t = use.t
    if t.match.turn != turn:
        raise Refused(words.TURN_PLAYED)
    if not t.table.terms.turn_time:
        raise Refused(words.NO_CLOCK)
    if not time:
        raise Refused(words.NO_TIME)
    seats = _waited_for(t, player)
    use.note(*seats, amount=time)
    for wait in filter(None, (t.table.seats[n].wait for n in seats)):
        wait.clock.left += time
        wait.favoured += time * (use.authority is Authority.OWN)
    t.tell(Extended(tuple(seats)))


def _table_agreed_to_pause(use: Use) -> bool:
    held = use.t.table.paused.by_ministry
    return bool(held and held.by is Authority.TABLE)


def _is_not_theirs_to_give(use: Use, values: Values) -> bool:
    last = use.t.table.paused.alone_at
    lately = last is not None and use.t.now - last < BETWEEN_OWN_PAUSES
    too_long = (values.get("time") or pauses.SHORT_PAUSE) > _own_allowance(use)
    return lately or too_long or _table_agreed_to_pause(use)


def _is_a_neutrals(use: Use) -> bool:
    """Say whether the pause is one that this user has no say over."""
    held = use.t.table.paused.by_ministry
    return bool(held and held.by is Authority.NEUTRAL and not use.neutral)


@Power(
    "pause",
    words.PAUSE,
    (PAUSE_TIME,),
    routine=True,
    needs_vote=_is_not_theirs_to_give,
    offered=lambda use: not _is_a_neutrals(use),
)
async def pause(use: Use, time: int | None = None) -> None:
    t, held, neutral = use.t, use.t.table.paused.by_ministry, use.neutral
    if _is_a_neutrals(use):
        raise Refused(words.NEUTRALS_PAUSE)
    if time == 0:
        raise Refused(words.NO_PAUSE_TIME)
    takes_over = held is None or (neutral and held.by is not Authority.NEUTRAL)
    if time is None and not takes_over:
        raise Refused(words.PAUSED_ALREADY)
    use.note()
    usual = pauses.LONGEST_PAUSE if neutral else pauses.SHORT_PAUSE
    pauses.begin_for(t, time or usual, use.authority)
    if use.authority is Authority.OWN:
        t.table.paused.alone_at = t.now


def _dismisses_a_rival(use: Use, values: Values) -> bool:
    table = use.t.table
    seat = table.ministry.dispute.seat if table.ministry.dispute else None
    own = seat is not None and seat == table.seat_of(use.by.user)
    return _is_disputed(use) and not own


def _overrides_others(use: Use, values: Values) -> bool:
    return _dismisses_a_rival(use, values) or _table_agreed_to_pause(use)


def _liftable(use: Use) -> list[Pause]:
    pausing = (why for why in use.t.table.pauses if why in LIFTABLE)
    return [why for why in pausing if why is not Pause.MINISTER or not _is_a_neutrals(use)]


def _resumed(t: LoadedTable) -> Pause:
    return Pause.DISPUTE if Pause.DISPUTE in t.table.pauses else Pause.MINISTER


async def _what_is_resumed(t: LoadedTable, values: Values) -> Values:
    return {"pause": True} if _resumed(t) is Pause.MINISTER else {}


@Power(
    "resume",
    words.RESUME,
    routine=True,
    needs_vote=_overrides_others,
    lifts=_resumed,
    offered=lambda use: bool(_liftable(use)),
    timely=True,
    from_elsewhere=True,
    terms=_what_is_resumed,
)
async def resume(use: Use) -> None:
    t = use.t
    if not (lifted := _liftable(use)):
        if _is_a_neutrals(use):
            raise Refused(words.NEUTRALS_PAUSE)
        raise paused(t) if t.table.pauses else Refused(words.NOT_PAUSED)
    _note_dismissal(use)
    pauses.lift(t, *lifted)


@Power(
    "answer",
    words.ANSWER,
    routine=True,
    needs_vote=_dismisses_a_rival,
    lifts=_resumed,
    offered=_is_disputed,
    timely=True,
)
async def answer(use: Use) -> None:
    t, held = use.t, use.t.table.paused.by_ministry
    if not _is_disputed(use):
        raise Refused(words.NO_DISPUTE)
    _note_dismissal(use)
    pauses.lift(t, Pause.DISPUTE)
    if held and held.by is Authority.REWIND:  # that was the answer
        pauses.lift(t, Pause.MINISTER)


def _note_dismissal(use: Use) -> None:
    """Whoever raised the dispute hears its answer, by the summons if they are due."""
    t, dispute = use.t, use.t.table.ministry.dispute
    n = dispute.seat if dispute else None
    waiting = n is not None and n not in t.match.due
    use.log(TableNote(use.note_as), t.table.seats[n].user if n is not None and waiting else None)


@Power(
    "play-turn",
    words.PLAY_TURN,
    (ANYONE_DUE,),
    on_silence=True,
    offered=_is_running,
    timely=True,
    pin=_this_turn,
)
async def play_turn(use: Use, turn: int, player: int | None = None) -> None:
    t = use.t
    if t.match.turn != turn:
        raise Refused(words.TURN_PLAYED)
    seats = _waited_for(t, player)
    use.note_about(*seats)
    for n in seats:
        seat = t.table.seats[n]
        if turn_clocks.is_long_absent(t, seat):  # or the next turn would need another week
            seat.misses = max(seat.misses, turn_clocks.MISSES_TO_AUTOPILOT)
        if t.match.turn == turn:
            await autoplay.stand_in(t, n)


@Power(
    "end",
    words.END,
    (RESULT,),
    statuses=OPEN,
    needs_vote=lambda use, values: use.t.started,
    timely=True,
    from_elsewhere=True,
)
async def end(use: Use, result: bool = True) -> None:
    t = use.t
    if not t.started:
        close_lobby(t)
        others = (user for user in t.table.people if user != use.by.user)
        t.tell(LobbyClosed(use.by.name, use.reason), *others)
        return
    use.log(Close())
    if not result:
        Use(t, use.by, "").log(Verdict(()))

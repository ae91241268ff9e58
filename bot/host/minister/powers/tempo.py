"""The powers that keep a table moving, stop it or end it."""

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import DAY
from bot.host.minister.powers.use import Use, Values
from bot.host.screens.scene import scene_of
from bot.host.tables import autoplay, pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.seats import close_lobby
from bot.host.tables.table import Authority
from engine.game import Close
from engine.match import TableNote, Verdict
from engine.notes import Noted
from render.host.minister import powers as words
from render.host.notices.seats import LobbyClosed
from render.host.notices.turns import Extended, Nudged
from render.host.tables.scene import Pause
from render.verbs import Refused

LIFTABLE = (Pause.MINISTER, Pause.DISPUTE, Pause.CHANNEL)
BETWEEN_OWN_PAUSES = 7 * DAY


def is_running(t: LoadedTable) -> bool:
    return not t.table.pauses


def has_clocks(t: LoadedTable) -> bool:
    return is_running(t) and t.table.terms.turn_time > 0


def can_resume(t: LoadedTable) -> bool:
    return any(pause in t.table.pauses for pause in LIFTABLE)


def is_disputed(t: LoadedTable) -> bool:
    return Pause.DISPUTE in t.table.pauses


def _waited_for(t: LoadedTable, player: int | None) -> list[int]:
    if t.table.pauses:
        raise Refused(scene_of(t).why_paused)
    if player is not None and player not in t.match.due:
        raise Refused(words.NOT_DUE, due=t.names.of(t.match.due), player=t.names[player])
    return list(t.match.due) if player is None else [player]


async def nudge(use: Use, player: int | None = None) -> None:
    t = use.t
    seats = _waited_for(t, player)
    use.note(Noted.NUDGE, *seats)
    t.tell(Nudged(tuple(seats)), *(t.table.seats[n].user for n in seats))


def is_a_favour(use: Use, values: Values) -> bool:
    """Time for oneself is, and so is enough of it for a rival to hold up the game."""
    seats = [use.t.table.seats[n] for n in _waited_for(use.t, values.get("player"))]
    added = max((seat.wait.favoured for seat in seats if seat.wait), default=0) + values["time"]
    return any(seat.user == use.by.user for seat in seats) or added > pauses.SHORT_PAUSE


async def extend(use: Use, time: int, turn: int, player: int | None = None) -> None:
    t = use.t
    if t.match.turn != turn:
        raise Refused(words.TURN_PLAYED)
    if not t.table.terms.turn_time:
        raise Refused(words.NO_CLOCK)
    if not time:
        raise Refused(words.NO_TIME)
    seats = _waited_for(t, player)
    use.note(Noted.EXTEND, *seats, amount=time)
    for wait in filter(None, (t.table.seats[n].wait for n in seats)):
        wait.clock.left += time
        wait.favoured += time * (use.authority is Authority.OWN)
    t.tell(Extended(tuple(seats)))


async def this_turn(t: LoadedTable, values: Values) -> Values:
    seats = _waited_for(t, values.get("player"))
    return values | {"turn": t.match.turn} | ({"player": seats[0]} if len(seats) == 1 else {})


async def play_turn(use: Use, turn: int, player: int | None = None) -> None:
    t = use.t
    if t.match.turn != turn:
        raise Refused(words.TURN_PLAYED)
    seats = _waited_for(t, player)
    use.note_about(Noted.PLAY_TURN, *seats)
    for n in seats:
        seat = t.table.seats[n]
        if turn_clocks.is_long_absent(t, seat):  # or the next turn would need another week
            seat.misses = max(seat.misses, turn_clocks.MISSES_TO_AUTOPILOT)
        if t.match.turn == turn:
            await autoplay.stand_in(t, n)


def is_long_or_repeated(use: Use, values: Values) -> bool:
    last = use.t.table.paused_alone_at
    lately = last is not None and use.t.now - last < BETWEEN_OWN_PAUSES
    return lately or values.get("time", 0) > pauses.SHORT_PAUSE


def _is_a_neutrals(use: Use) -> bool:
    """Say whether the pause is one that this user has no say over."""
    held = use.t.table.pause
    return bool(held and held.by is Authority.NEUTRAL and use.authority is not Authority.NEUTRAL)


async def pause(use: Use, time: int | None = None) -> None:
    t, held, neutral = use.t, use.t.table.pause, use.authority is Authority.NEUTRAL
    if _is_a_neutrals(use):
        raise Refused(words.NEUTRALS_PAUSE)
    if time == 0:
        raise Refused(words.NO_PAUSE_TIME)
    takes_over = held is None or (neutral and held.by is not Authority.NEUTRAL)
    if time is None and not takes_over:
        raise Refused(words.PAUSED_ALREADY)
    use.note(Noted.PAUSE)
    usual = pauses.LONGEST_PAUSE if neutral else pauses.SHORT_PAUSE
    pauses.begin_for(t, time or usual, use.authority)
    if use.authority is Authority.OWN:
        t.table.paused_alone_at = t.now


def dismisses_a_rival(use: Use, values: Values) -> bool:
    table = use.t.table
    own = table.disputer is not None and table.disputer == table.seat_of(use.by.user)
    return is_disputed(use.t) and not own


def overrides_others(use: Use, values: Values) -> bool:
    held = use.t.table.pause
    return dismisses_a_rival(use, values) or bool(held and held.by is Authority.TABLE)


async def resume(use: Use) -> None:
    t = use.t
    if not can_resume(t):
        raise Refused(scene_of(t).why_paused or words.NOT_PAUSED())
    lifted = [p for p in LIFTABLE if p is not Pause.MINISTER or not _is_a_neutrals(use)]
    if not any(pause in t.table.pauses for pause in lifted):
        raise Refused(words.NEUTRALS_PAUSE)
    _note_dismissal(use, Noted.RESUME)
    pauses.lift(t, *lifted)


async def answer(use: Use) -> None:
    t, held = use.t, use.t.table.pause
    if not is_disputed(t):
        raise Refused(words.NO_DISPUTE)
    _note_dismissal(use, Noted.ANSWER)
    pauses.lift(t, Pause.DISPUTE)
    if held and held.by is Authority.REWIND:  # that was the answer
        pauses.lift(t, Pause.MINISTER)


def _note_dismissal(use: Use, what: Noted) -> None:
    """Whoever raised the dispute hears its answer, by the summons if they are due."""
    t, n = use.t, use.t.table.disputer
    waiting = n is not None and n not in t.match.due
    use.log(TableNote(what.value), t.table.seats[n].user if n is not None and waiting else None)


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

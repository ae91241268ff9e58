"""The powers that keep a table moving, stop it or end it."""

from bot.host.clocks import turn_clocks
from bot.host.minister.powers.use import Use, Values
from bot.host.screens.scene import scene_of
from bot.host.tables import autoplay, pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from engine.game import Close
from engine.match import TableNote, Verdict
from render.host import powers as words
from render.host.notices.seats import LobbyClosed
from render.host.notices.turns import Extended, Nudged
from render.host.scene import Pause
from render.host.story import Noted
from render.verbs import Refused


def _waited_for(t: LoadedTable, player: int | None) -> list[int]:
    if t.table.pauses:
        raise Refused(scene_of(t).why_paused)
    if player is not None and player not in t.match.due:
        raise Refused(words.NOT_DUE(due=t.names.of(t.match.due), player=t.names[player]))
    return list(t.match.due) if player is None else [player]


async def nudge(use: Use, player: int | None = None) -> None:
    t = use.t
    seats = _waited_for(t, player)
    use.note(Noted.NUDGE, *seats)
    t.tell(Nudged(tuple(seats)), *(t.table.seats[n].user for n in seats))


async def extend(use: Use, time: int, player: int | None = None) -> None:
    t = use.t
    if not t.table.terms.turn_time:
        raise Refused(words.NO_CLOCK())
    if not time:
        raise Refused(words.NO_TIME())
    seats = _waited_for(t, player)
    use.note(Noted.EXTEND, *seats, amount=time)
    for wait in filter(None, (t.table.seats[n].wait for n in seats)):
        wait.clock.left += time
    t.tell(Extended(tuple(seats)))


async def this_turn(t: LoadedTable, values: Values) -> Values:
    seats = _waited_for(t, values.get("player"))
    return {"turn": t.match.turn} | ({"player": seats[0]} if len(seats) == 1 else {})


async def play_turn(use: Use, turn: int, player: int | None = None) -> None:
    t = use.t
    if t.match.turn != turn:
        raise Refused(words.TURN_PLAYED())
    seats = _waited_for(t, player)
    use.note_about(Noted.PLAY_TURN, *seats)
    for n in seats:
        seat = t.table.seats[n]
        if turn_clocks.is_long_absent(t, seat):  # or the next turn would need another week
            seat.misses = max(seat.misses, turn_clocks.MISSES_TO_AUTOPILOT)
        if t.match.turn == turn:
            autoplay.stand_in(t, n)


async def pause(use: Use) -> None:
    if Pause.MINISTER in use.t.table.pauses:
        raise Refused(words.PAUSED_ALREADY())
    use.note(Noted.PAUSE)
    pauses.begin(use.t, Pause.MINISTER)


async def resume(use: Use) -> None:
    liftable = (Pause.MINISTER, Pause.DISPUTE, Pause.CHANNEL)
    if not any(pause in use.t.table.pauses for pause in liftable):
        raise Refused(scene_of(use.t).why_paused or words.NOT_PAUSED())
    _note_dismissal(use, Noted.RESUME)
    pauses.lift(use.t, *liftable)


async def answer(use: Use) -> None:
    if Pause.DISPUTE not in use.t.table.pauses:
        raise Refused(words.NO_DISPUTE())
    _note_dismissal(use, Noted.ANSWER)
    pauses.lift(use.t, Pause.DISPUTE)


def _note_dismissal(use: Use, what: Noted) -> None:
    """Whoever raised the dispute hears its answer, by the summons if they are due."""
    t, n = use.t, use.t.table.disputer
    waiting = n is not None and n not in t.match.due
    use.log(TableNote(what.value), t.table.seats[n].user if n is not None and waiting else None)


async def end(use: Use, result: bool = True) -> None:
    t = use.t
    if not t.started:
        t.table.status, t.table.proposals = Status.CLOSED, []
        others = (user for user in t.table.people if user != use.by.user)
        t.tell(LobbyClosed(use.by.name, use.reason), *others)
        return
    use.log(Close())
    if not result:
        Use(t, use.by, "").log(Verdict(()))

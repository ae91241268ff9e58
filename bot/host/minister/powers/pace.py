"""The powers that keep a table moving, stop it or end it."""

from bot.host.clocks import turn_clocks
from bot.host.minister.powers.use import Use, Values, proclaim
from bot.host.notices import announcer
from bot.host.people import mention
from bot.host.tables import autoplay, pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Hold, Status
from engine.game import Close
from engine.match import Verdict
from render.screen import Screen
from render.text import lines, plain
from render.verbs import Refused


def _waited_for(s: LoadedTable, player: int | None) -> list[int]:
    if s.table.holds:
        raise Refused(pauses.why_paused(s.table))
    if player is not None and player not in s.match.due:
        raise Refused(f"The table is waiting for {s.names.of(s.match.due)}, not {s.names[player]}.")
    return list(s.match.due) if player is None else [player]


async def nudge(use: Use, player: int | None = None) -> None:
    s = use.s
    seats = _waited_for(s, player)
    use.note("nudge", *seats)
    users = []
    for seat in (s.table.seats[n] for n in seats):
        assert seat.user is not None
        assert seat.wait is not None
        users.append(seat.user)
        moment = turn_clocks.pingable_from(s, seat.user)
        seat.wait.ping_at = moment if moment > s.now else None
    clock = announcer.clock_line(s, seats)
    text = lines(
        f"{' '.join(map(mention, users))}, the table is waiting for you.",
        s.table.news.pop(),
        clock and f"-# {clock}",
    )
    announcer.call_everyone(s, Screen(text, rows=[[announcer.PANEL]]), users)
    s.news_is_urgent = False  # the nudge itself says it all


async def extend(use: Use, time: int, player: int | None = None) -> None:
    s = use.s
    if not s.table.terms.turn_time:
        raise Refused("This table has no turn time, so there is nothing to extend.")
    if not time:
        raise Refused("Give a length of `time`, such as `12h`. `/minister pause` stops the clock.")
    seats = _waited_for(s, player)
    use.note("extend", *seats, amount=time)
    for wait in filter(None, (s.table.seats[n].wait for n in seats)):
        wait.clock.left += time
    s.say(f"-# {announcer.clock_line(s, seats)}")


async def this_turn(s: LoadedTable, values: Values) -> Values:
    seats = _waited_for(s, values.get("player"))
    return {"turn": s.match.turn} | ({"player": seats[0]} if len(seats) == 1 else {})


async def play_turn(use: Use, turn: int, player: int | None = None) -> None:
    s = use.s
    if s.match.turn != turn:
        raise Refused("That turn has been played.")
    seats = _waited_for(s, player)
    use.note("play-turn", *seats)
    proclaim(s)
    for n in seats:
        if s.match.turn == turn:
            autoplay.stand_in(s, n)


async def pause(use: Use) -> None:
    if Hold.MINISTER in use.s.table.holds:
        raise Refused("The game is paused already. `/minister resume` goes on.")
    use.note("pause")
    pauses.hold(use.s, Hold.MINISTER)


async def resume(use: Use) -> None:
    liftable = (Hold.MINISTER, Hold.DISPUTE, Hold.CHANNEL)
    if not any(hold in use.s.table.holds for hold in liftable):
        raise Refused(pauses.why_paused(use.s.table) or "The game is not paused.")
    use.note("resume")
    pauses.release(use.s, *liftable)


async def answer(use: Use) -> None:
    if Hold.DISPUTE not in use.s.table.holds:
        raise Refused("Nobody has called the Minister, so there is nothing to answer.")
    use.note("answer")
    pauses.release(use.s, Hold.DISPUTE)


async def end(use: Use, result: bool = True) -> None:
    s = use.s
    if not s.started:
        s.table.status, s.table.proposals, s.news_is_urgent = Status.CLOSED, [], True
        s.say(f"**{plain(use.by.name)}** closed the lobby. Reason: “{plain(use.reason)}”")
        return
    use.log(Close())
    if not result:
        Use(s, use.by, "").log(Verdict(()))

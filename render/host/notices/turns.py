"""Notices about whose turn it is, and about what was played for them."""

from render.escaping import plain
from render.host import buttons
from render.host.layout import small
from render.host.notices.telling import Said, Telling, saying
from render.language import Phrase, tr
from render.wording import lines, timestamp

came_back = saying(Phrase("{player} is back."), "player")


def _to_the_panel(*call: str) -> Said:
    return Said("", [buttons.my_panel()], lines(*call))


def your_turn(to: Telling, seat: int) -> Said:
    return _to_the_panel(to.scene.heading(to.who, [seat]))


def reminder(to: Telling, seat: int, half_done: bool) -> Said:
    return _to_the_panel(
        tr("{who}, your turn is not finished yet.", who=to.who)
        if half_done
        else tr("{who}, a reminder: the table is waiting for you.", who=to.who),
        small(to.scene.clock_line([seat])),
    )


def nudged(to: Telling, seats: tuple[int, ...], by: int | None) -> Said:
    waiting = tr("{who}, the table is waiting for you.", who=to.who)
    sender = "" if by is None else tr("A nudge from {player}.", player=to.scene.names[by])
    return _to_the_panel(waiting, small(sender), small(to.scene.clock_line(seats)))


def on_your_panel(to: Telling) -> Said:
    return _to_the_panel(tr("{who}, there is news for you on your panel.", who=to.who))


def reopened(to: Telling, seat: int) -> Said:
    player = to.scene.names[seat]
    return Said(tr("{player} took back their last move, so play goes back to them.", player=player))


def extended(to: Telling, seats: tuple[int, ...]) -> Said:
    return Said(small(to.scene.clock_line(seats)))


def went_away(to: Telling, name: str, until: float) -> Said:
    facts = {"player": plain(name), "when": timestamp(until, "f")}
    return Said(tr("{player} is away, so their clock stands still until {when}.", **facts))


def missed(to: Telling, number: int) -> Said:
    if not number:
        return Said(tr("Your time ran out during the set-up, so the host chose for you."))
    return Said(tr("Your time ran out in round {n}, so the host played for you.", n=number))


def on_autopilot(to: Telling) -> Said:
    return Said(
        tr("You missed two turns in a row, so the autopilot took your seat."),
        [buttons.take_back()],
        tr("{who}, you missed two turns in a row, so the autopilot has your seat.", who=to.who),
    )


def quoted(to: Telling, event: object) -> Said:
    return Said(to.quoted)


def happened(to: Telling, event: object) -> Said:
    return Said(to.quoted, [buttons.my_panel()])


def time_is_short(to: Telling, runs_out: float) -> Said:
    return Said(tr("**The time limit is near:** it runs out {when}.", when=timestamp(runs_out)))

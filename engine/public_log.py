"""The log as the whole table has heard it."""

from msgspec.structs import replace

from engine.game import Event
from engine.match import TABLE_ACTIONS, Entry, Rekey, Rewind, Undo, Via, rekeys
from engine.notation import write


def public_log(log: list[Entry[Event]]) -> list[Entry[Event]]:
    """Return what the table has heard, one event to an entry, numbered afresh."""
    # A secret could be guessed from an action, a hash, a gap in the numbers, who acted by orders,
    # or which events came of one action.
    public: list[Entry[Event]] = []
    last_heard: dict[int, int] = {}
    secret = rekeys(log)
    for entry in log:
        lines: list[tuple[str, list[Event]]] = [
            ("", [event]) for event in entry.events if event.audience is None
        ]
        if entry.action.startswith(("undo ", "rewind ")):
            back = TABLE_ACTIONS.read(entry.action)
            assert isinstance(back, Undo | Rewind)
            if isinstance(back, Rewind) or last_heard[back.to] < len(public) - 1:
                lines = [(write(replace(back, to=last_heard[back.to])), [])]
        elif entry.n in secret:
            lines = [(write(Rekey(secret[entry.n].commitment)), [])]
        elif entry.seat is None and not entry.events:
            lines = [(entry.action, [])]
        reason = entry.reason if entry.seat is None else ""
        for action, events in lines:
            n = len(public)
            public.append(
                Entry(n, entry.round, entry.turn, None, Via.HOST, action, events, (), reason)
            )
        last_heard[entry.n] = len(public) - 1
    return public

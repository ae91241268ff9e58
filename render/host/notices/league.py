"""Notices at a table that belongs to a league."""

from render.host.notices.telling import Said, Telling, saying
from render.language import Phrase
from render.wording import timestamp

new_thread = saying(Phrase("I could not post in this table's thread, so the game goes on here."))
round_time_up = saying(
    Phrase("**The league's round is out of time.** The host played the last turns.")
)
deserted_too_long = saying(Phrase("**Nobody came back.** The host played the last turns."))
league_cancelled = saying(Phrase("**The league was cancelled.**"))
_LEAGUE_TABLE = Phrase(
    "This is your league table. Unless the league is paused, the round ends by {when}. "
    "Leaving the table forfeits the game and drops you from the league."
)
_DESERTED = Phrase(
    "Nobody is playing here, and the league is waiting. Unless somebody opens `/hand` and "
    "plays on by {when}, the game ends as it stands."
)


def league_table(to: Telling, ends: float) -> Said:
    return Said(_LEAGUE_TABLE(when=timestamp(ends, "f")))


def deserted(to: Telling, ends: float) -> Said:
    return Said(_DESERTED(when=timestamp(ends, "f")))

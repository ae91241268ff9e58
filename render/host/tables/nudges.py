"""What a player is told on nudging the others."""

from render.language import Phrase
from render.wording import sentences

NUDGED = Phrase("You nudged {players}.")
NOT_DONE = Phrase("The table is waiting for you too. You can nudge once you are done.")
NOBODY = Phrase("The table is waiting for nobody just now.")
ONCE = Phrase("A table gets one nudge a shift or round. You can nudge in the next.")
TOO_SOON = Phrase("It is too soon to nudge {player}.")
QUIET = Phrase("These are {player}'s quiet hours.")
AWAY = Phrase("{player} is away.")
POSSIBLE = Phrase("You can nudge {when}.")
TIME_RUNS_OUT = Phrase("Their time runs out {when}, before you could nudge.")


def not_yet(why: Phrase, player: str, then: Phrase, when: str) -> str:
    return sentences(why(player=player), then(when=when))

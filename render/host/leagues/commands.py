"""A league's commands, controls and refusals."""

from render.host.controls import Control
from render.language import Phrase


class LeagueJoin(Control, frozen=True, tag="league-join"):
    league: str


class LeagueLeave(Control, frozen=True, tag="league-leave"):
    league: str
    sure: int = 0


class LeagueStart(Control, frozen=True, tag="league-start"):
    league: str


class LeagueCancel(Control, frozen=True, tag="league-cancel"):
    league: str


class LeagueAgree(Control, frozen=True, tag="league-agree"):
    league: str


class LeagueStandings(Control, frozen=True, tag="league-standings"):
    league: str


class LeagueRules(Control, frozen=True, tag="league-rules"):
    pass


OPEN = Phrase("Open a league in this channel (moderators)")
SETTINGS = Phrase("Change a league's tables before it starts (moderators)")
STANDINGS = Phrase("How a league stands, with a spreadsheet")
LEAVE = Phrase("Drop out of a league")
PAUSE = Phrase("Pause a league and its tables (moderators)")
RESUME = Phrase("Let a paused league go on (moderators)")
CANCEL = Phrase("End a league with no champion (moderators)")
GAME = Phrase("Which game")
NAME = Phrase("What to call it")
ROUNDS = Phrase("How many games each person plays")
ROUND_TIME = Phrase("A round's time limit, such as 7d. Twice a game's usual length, if left out")
WHICH = Phrase("This channel's league, if left out")

TABLE_NAME = Phrase("{league} · round {round} · table {table}")

JOINED_LATE = Phrase(
    "You are in, and will be seated in round {round}. Your hand comes by DM, unless you turn that "
    "off with `/prefs hands_by_dm: False`."
)
DONE = Phrase("Done.")

MODERATORS_ONLY = Phrase("Only a moderator can open, change, start, pause or cancel a league.")
IN_A_THREAD = Phrase(
    "A league opens a thread for each table, so open it in a text channel or a forum's post."
)
NEEDS_THREADS = Phrase("Each table needs a thread, and I cannot open one in the league's channel.")
BAD_NAME = Phrase("Give it a `name` of 1 to {most} characters. Emoji are left out.")
SERVER_FULL = Phrase("A server can have {most} leagues open. Cancel one, or wait for one to end.")
NO_LEAGUE = Phrase("There is no league here. A moderator can open one with `/league open`.")
NO_SUCH_LEAGUE = Phrase("I know no such league here. Pick one from the list.")
SEVERAL = Phrase("Several leagues are open. Pick one with the `league` option.")
DAMAGED = Phrase("That league's save is damaged, so it has stopped. Its tables play on.")
OTHER_GAME = Phrase("That league plays {game}. Use `/league settings {command}`.")
ENDED = Phrase("That league has ended.")
STARTED = Phrase("That league has already started.")
NOT_STARTED = Phrase("That league has not started.")
TOO_FEW = Phrase("A league needs at least two people. They enter with **Join**.")
FULL = Phrase("This league is full, with {most} people.")
IN_ALREADY = Phrase("You are in this league already.")
NOT_IN = Phrase("You are not in this league.")
LAST_ROUND = Phrase("The last round has been seated, so it is too late to join.")
PAUSED_UNTIL = Phrase("That league is paused already, until {when}.")
ONE_PAUSE = Phrase(
    "Those who play in a league can pause it once a round, and that pause has been used. "
    "Ask a moderator who has not entered."
)
NEUTRALS_PAUSE = Phrase(
    "You play in this league, so only a moderator who has not entered can lift this pause. "
    "The pause ends by itself {when}."
)
NO_VOTE = Phrase("Only those who have been seated in this league, and are still in it, can vote.")
VOTE_OVER = Phrase("That vote is over.")
NOT_PAUSED = Phrase("That league is not paused.")

"""Why a command or a press found no table, no seat or no answer."""

from render.language import Phrase

RESTARTING = Phrase("I am restarting, so nothing happened. Try again in a minute.")
FLOODING = Phrase("That is too many presses at once, so this one did nothing. Wait a moment.")
NOT_SAVED = Phrase("I could not save that, so nothing happened. Try again in a little while.")
FAULT = Phrase("Something went wrong on my side. `/hand` shows how the game stands.")
DID_NOT_HAPPEN = Phrase("That did not happen. {stopped}")
DEAD_BUTTON = Phrase("That button no longer does anything. `/hand` opens your panel.")
FORM_TOO_LATE = Phrase("I was too slow to open that form. Press it again.")
REPEATED = Phrase("That has already been done.")

NO_SUCH_TABLE = Phrase("That table no longer exists. `/new` opens another.")
TABLE_CLOSED = Phrase("That table has closed. `/new` opens another.")
NOT_STARTED = Phrase("The game has not started. Press **Start** in the lobby first.")
GAME_OVER = Phrase("That game is over. `/new` opens another.")
SEVERAL_TABLES = Phrase("You are at several tables. Pick one from `/games`.")
NONE_FINISHED = Phrase("No game has finished in this channel yet.")
NONE_PLAYING = Phrase("No game is being played here just now. Start the lobby, or use `/new`.")
NO_GAME = Phrase("There is no game here. `/new` opens one, and `/games` lists yours.")
PACK = Phrase("pack")
"""What was looked for, when none has the name that was typed."""
PICK_A_TABLE = Phrase("Pick the `table` from the suggestions.")

NO_SEAT_YET = Phrase("You have no seat at this table. Press **Join** in the lobby.")
NO_SEAT = Phrase("You have no seat at this table. `/board` shows the game.")
NO_SEAT_NOW = Phrase("You have no seat at this table any more. `/games` and `/log` say why.")
LEFT_SERVER = Phrase("You have left that table's server, so you can do nothing there.")

NEED_HERE = Phrase(
    "I need {permissions} here. A moderator can grant that in the channel's settings."
)
NEED_THERE = Phrase(
    "I need {permissions} in {channel}. A moderator can grant that in the channel's settings."
)

"""The words of leaving a table, and of leaving the bot altogether."""

from render.host import buttons, controls
from render.language import Phrase, tr
from render.screen import Look, Screen

LEAVE = Phrase("Leave this table, and hand your seat to a computer")
FORGET_ME = Phrase("Erase your identity and preferences")

GUIDED_CLOSED = Phrase("The guided game is closed. `/help` starts another.")
LEFT = Phrase("You have left the table.")
ERASED = Phrase("Your data is erased. It leaves the bot's daily backups within {days} days.")


def sure_to_leave() -> Screen:
    text = tr(
        "A computer will take your seat and your hand, and it counts as a loss. "
        "For a break, use `/away` instead."
    )
    sure = controls.Leave("sure").button(tr("Leave for good"), Look.DANGER)
    return Screen(text, rows=[[sure, buttons.back()]])


def sure_to_erase() -> Screen:
    text = tr(
        "This erases your name, id, preferences and ratings from every game that this bot has "
        "hosted. Computers take your seats, and other people's games stay whole. Messages already "
        "posted in Discord stay there, and so do reasons that anybody typed into a game's log. "
        "A game in which you held a seat or saw a hand keeps a keyed hash of your id until its "
        "result is final, so that you cannot come back to it as a stranger. "
        "**It cannot be undone.**"
    )
    return Screen(text, rows=[[controls.Forget().button(tr("Erase my data"), Look.DANGER)]])

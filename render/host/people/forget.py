"""The words of `/forget-me`."""

from render.host import controls
from render.language import Phrase, tr
from render.screen import Look, Screen

FORGET_ME = Phrase("Erase your identity and preferences")

ERASED = Phrase("Your data is erased. It leaves the bot's daily backups within {days} days.")


def sure_to_erase() -> Screen:
    text = tr(
        "This erases your name, id, preferences and ratings from every game that this bot has "
        "hosted. Computers take your seats, and other people's games stay whole. Messages already "
        "posted in Discord stay there, and so do reasons that anybody typed into a game's log. "
        "A keyed hash of your id is kept, so that no restored backup brings you back, and you "
        "cannot rejoin a game as a stranger. "
        "**It cannot be undone.**"
    )
    return Screen(text, rows=[[controls.Forget().button(tr("Erase my data"), Look.DANGER)]])

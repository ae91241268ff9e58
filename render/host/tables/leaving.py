"""The words of leaving a table."""

from render.host import buttons, controls
from render.language import Phrase, tr
from render.screen import Look, Screen

LEAVE = Phrase("Leave this table, and hand your seat to a computer")
GUIDED_CLOSED = Phrase("The guided game is closed. `/help` starts another.")
LEFT = Phrase("You have left the table.")


def sure_to_leave(league: bool) -> Screen:
    text = tr(
        "A computer will take your seat and your hand, and it counts as a loss. "
        "For a break, use `/away` instead."
    )
    if league:
        text = tr(
            "A computer will take your seat. This game scores 0, and **you are out of the league** "
            "unless you join it again. For a break, use `/away` instead."
        )
    sure = controls.Leave("sure").button(tr("Leave for good"), Look.DANGER)
    return Screen(text, rows=[[sure, buttons.back()]])

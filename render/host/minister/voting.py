"""What those who ask for a vote, cast one or raise a dispute are told in reply."""

from collections.abc import Sequence

from engine.pack import BasePack
from engine.public_log import Numbering
from render.escaping import unformatted
from render.host import buttons, controls
from render.host.minister.requests import Terms, terms_line
from render.host.tables.story import Line
from render.language import Phrase, tr, trn
from render.screen import MENU_OPTIONS, Look, Screen, button, form, menu
from render.verbs import Choice
from render.wording import lines

ASKED_ALREADY = Phrase("You have asked for that already, in vote {number}.")
TOO_MANY = Phrase("You have {most} requests open. Wait for the players to answer.")
SETTLED = Phrase("That request has been settled, or has lapsed.")
NOT_YOURS_TO_CONFIRM = Phrase("That request is not waiting for your confirmation.")
NOT_A_VOTER = Phrase("Only the other players, or a moderator who is not playing, decide this.")
COUNTED = Phrase("Your vote is counted. It has {ayes} of the {needed} that it needs.")
CARRIED = Phrase("Agreed, and done.")
CARRIED_TOO_LATE = Phrase("Your vote carried it, but it can no longer be done. {why}")
DROPPED = Phrase("The request has been dropped.")

CALL_MINISTER = Phrase("Dispute a log entry. The table waits for the Minister")
ENTRY = Phrase("Which entry of the log")
COMPLAINT = Phrase("What is wrong. The table sees it")
CALLED = Phrase("The Minister has been called, and the table waits for their answer.")
NO_MINISTER = Phrase("A guided game has no Minister. `/undo` takes back a move.")
CALLED_ALREADY = Phrase("The Minister has been called already. The table is waiting for them.")
NO_CALLS_LEFT = Phrase("You have used your {most} calls for this game.")
PICK_AN_ENTRY = Phrase("Give an entry's number from `/log`, or pick one of the suggestions.")


def confirmation(
    pack: BasePack,
    description: str,
    warning: str,
    terms: Terms,
    sure: controls.Confirm,
    voted: bool,
) -> Screen:
    text = lines(
        f"**{description}?**",
        terms_line(pack, terms),
        warning,
        tr("The other players will be asked.") if voted else "",
        tr("-# Nothing happens unless you confirm."),
    )
    return Screen(text, rows=[[sure.button(tr("Confirm"), Look.DANGER), buttons.desk()]])


def asked(needed: int, withdraw: controls.Object) -> Screen:
    text = trn(
        "You have a stake in this game, so this needs {n} other player to agree. "
        "They have been asked.",
        "You have a stake in this game, so this needs {n} other players to agree. "
        "They have been asked.",
        needed,
    )
    return Screen(text, rows=[[withdraw.button(tr("Withdraw")), buttons.desk()]])


def entry_choices(told: Sequence[Line], numbers: Numbering) -> list[Choice]:
    """Offer each entry once, the latest first."""
    firsts = {numbers.of(line.n): line for line in reversed(told)}
    return [Choice(f"{n}: {unformatted(line.text)}", str(n)) for n, line in firsts.items()]


def which_entry(choices: Sequence[Choice], calls_left: int) -> Screen:
    text = lines(
        trn(
            "Which entry do you dispute? The table waits until the Minister answers, for a day at "
            "most. You have {n} call left.",
            "Which entry do you dispute? The table waits until the Minister answers, for a day at "
            "most. You have {n} calls left.",
            calls_left,
        ),
    )
    explain = button(tr("Give a reason…"), form("call-minister"))
    options = (controls.Dispute(n).option(label) for label, n in choices[:MENU_OPTIONS])
    return Screen(text, rows=[*menu(tr("Pick an entry…"), options), [explain, buttons.back()]])

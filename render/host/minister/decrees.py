"""The Minister's choice of a decree."""

from collections.abc import Sequence

from engine.notation import Action, write
from render.host.tables.scene import Scene
from render.language import Phrase, tr
from render.screen import Screen, button, button_rows, form
from render.wording import lines

DECREE = Phrase("Pick one of the decrees that have been dealt")
WHICH = Phrase("Which decree")
LINE = Phrase("A line of your own for the bulletin")
NONE_OPEN = Phrase("That decree is not on offer now. `/minister desk` shows any that are.")
HAS_STAKE = Phrase("You have a stake in this game, so the dice pick its decrees.")
ISSUED = Phrase("Your decree is out.")


def offer(scene: Scene, decrees: Sequence[Action], who: str = "") -> Screen:
    offered = [(write(decree), *scene.presenter.decree(scene.view, decree)) for decree in decrees]
    text = lines(
        who,
        tr("📜 **Pick a decree**, or the dice will."),
        *(f"- {effect}" for _, _, effect in offered),
    )
    picks = [button(label, form(f"minister decree decree={pick}")) for pick, label, _ in offered]
    return Screen(text, rows=button_rows(picks))

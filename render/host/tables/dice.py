"""The proof of the dice: the start of each hash for the channel, and the whole behind a button."""

from collections.abc import Sequence

from render.host import buttons, controls
from render.language import tr
from render.screen import Button, Note, Screen
from render.wording import lines, paragraphs

POSTED_DIGITS = 32
"""128 bits, so that two seeds which begin alike take 2^64 tries. See docs/fair-dice.md."""


def posted(digest: str) -> str:
    return digest[:POSTED_DIGITS]


def fair_dice() -> Button:
    return controls.Dice().button(tr("Fair dice"))


def dice_screen(commitment: str, new_keys: Sequence[str], end: tuple[str, str] | None) -> Screen:
    """`end` is the seed and the final hash of a game that is over."""
    how = tr(
        "Every roll and shuffle comes from a secret seed, mixed with presses that the bot cannot "
        "choose. The lobby shows the start of the seed's hash, so the bot cannot change it."
    )
    check = tr(
        "Once the game is over, run `starhost verify` on its export. It plays the game again, "
        "and prints the hashes to compare with those in the channel."
    )
    hashes = [tr("**Commitment** {hash}", hash=commitment)]
    hashes += [tr("**New dice** {hash}", hash=key) for key in new_keys]
    if end:
        hashes += [tr("**Seed** {seed}", seed=end[0]), tr("**Final hash** {hash}", hash=end[1])]
    note = Note(tr("How to check the dice"), paragraphs(how, check, lines(*hashes)))
    return Screen(notes=[note], rows=[[buttons.export()]] if end else [])

"""What `starhost play` says besides the screens."""

from render.language import Phrase

HOW = Phrase(
    "Type a number, Enter for the marked move, a command such as log or rules, or q to quit."
)
RESUMING = Phrase("Resuming your saved game. --new starts another.")
SAVED = Phrase("Saved. The same command resumes it.")
SAVED_AS = Phrase("Saved as `{file}`.")
PASS_ON = Phrase("Pass the keyboard to {name}, then press Enter.")
REVIEW = Phrase("Enter reviews the game: its luck, and the decisions that told. q quits.")
PICK_A_NUMBER = Phrase("Type a number from 1 to {most}.")
OPTIONAL = Phrase("Enter leaves it out")

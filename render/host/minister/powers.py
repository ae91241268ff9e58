"""The words of the Minister's powers: what each is for, and why one is refused."""

from render.language import Phrase, tr
from render.screen import Screen
from render.wording import paragraphs

NUDGE = Phrase("Ping whoever the table is waiting for")
EXTEND = Phrase("Give more time for this turn")
PAUSE = Phrase("Stop play and the clocks")
RESUME = Phrase("Let a paused game go on")
ANSWER = Phrase("Answer a dispute, so that play goes on")
PLAY_TURN = Phrase("Have the host play this turn for an absent player")
END = Phrase("End the game as it stands")
REPLACE = Phrase("Give a player's seat to a computer, or offer it to a person")
REMOVE = Phrase("Take a seat out of the game")
INSPECT = Phrase("Look at a hand. The table is told")
GIVE_OFFICE = Phrase("Make somebody else the Minister")
TAKE_OFFICE = Phrase("Moderators: become the Minister")
MOVE = Phrase("Move the table to another channel")
REBUILD = Phrase("Rebuild a stopped table from its log")
COMMEND = Phrase("Put good conduct on record")
REPRIMAND = Phrase("Put bad conduct on record")
REWIND = Phrase("Go back to the start of an earlier turn")
VERDICT = Phrase("Break a tie or overrule the result")

PLAYER = Phrase("Which player")
ANYONE_DUE = Phrase("Whoever is due, if left out")
TIME = Phrase("Such as 12h")
PAUSE_TIME = Phrase("For how long. If left out, 14 days, or one if you are playing")
SUCCESSOR = Phrase("Who is asked to take it. A computer, if left out")
LEVEL = Phrase("How well the computer plays")
RESULT = Phrase("False: nobody wins, and nothing is rated")
TURN = Phrase("Which turn")
NEW_MINISTER = Phrase("The new Minister")
WHERE_TO = Phrase("Where to")
WINNER = Phrase("Who wins. This is open for 24 hours after the end")
REASON = Phrase("Why. The table sees it")
OTHER_TABLE = Phrase("A table in another channel")
TABLE_CHOICE = Phrase("{game} with {players}")
LOST_TABLE_CHOICE = Phrase("Lost its channel: {game} with {players}")

DONE = Phrase("Done. The table has been told.")
TOLD = Phrase("The table has been told.")
REWIND_WARNING = Phrase(
    "Everything since then is undone, the dice and unseen cards will be different, "
    "standing orders are cleared and the table is paused for a day at most."
)

MODERATORS_ONLY = Phrase(
    "In this server only a moderator may act as Minister, and you are not one."
)
NOT_OFFICIAL = Phrase("Only this table's Minister, or a moderator of its server, can do that.")
NOT_OFFICIAL_BUT_SEATED = Phrase(
    "Only this table's Minister, or a moderator of its server, can do that. "
    "If something is wrong, use `/call-minister`."
)
LONG_REASON = Phrase("Keep the reason to {most} characters. That was {length}.")
NO_REASON = Phrase("Give a `reason` in words. The table will see it.")
USE_THE_COMMAND = Phrase("Use `/minister` for that.")
NOT_OVER = Phrase("That is for a game that is over, and this one is still being played.")
NOT_DUE = Phrase("The table is waiting for {due}, not {player}.")
NO_CLOCK = Phrase("This table has no turn time, so there is nothing to extend.")
NO_TIME = Phrase("Give a length of `time`, such as `12h`. `/minister pause` stops the clock.")
TURN_PLAYED = Phrase("That turn has been played.")
PAUSED_ALREADY = Phrase("The game is paused already. Give a `time` to change when it goes on.")
NO_PAUSE_TIME = Phrase("Give a length of `time`, such as `12h`. `/minister resume` ends a pause.")
NEUTRALS_PAUSE = Phrase(
    "Somebody with no stake in this game paused it, and only somebody with none can change that."
)
MOVED_ON = Phrase(
    "The table has moved on since you saw that, so nothing happened. `/minister desk` shows it now."
)
CANNOT_SEE = Phrase("{name} cannot see this table's channel. Let them in first.")
NOT_PAUSED = Phrase("The game is not paused.")
NO_DISPUTE = Phrase("Nobody has called the Minister, so there is nothing to answer.")
NO_SUCH_RULING = Phrase("{game} has no `{name}`. Its Ministry has {rulings}.")
NOTHING_TO_REWIND = Phrase("Nothing has happened yet, so there is nothing to rewind.")
PICK_A_TURN = Phrase("Pick a `turn` from the suggestions, or give an entry's number from `/log`.")
SEED_IS_OUT = Phrase("That game is over and its seed is out, so it cannot be rewound.")
REWIND_FAILS = Phrase("This game cannot be rewound, because its log cannot be replayed.")
REBUILD_FAILS = Phrase(
    "This table cannot be rebuilt, because its log cannot be replayed. `/minister end` closes it."
)
FAILS_AGAIN = Phrase(
    "Its log replays, but its rules fail at the same point. `/minister end` closes it."
)
REPAIRED = Phrase("Somebody has just repaired that table. `/board` shows how it stands.")
NO_RESULT = Phrase("That game was ended with no result, and that is final.")
RESULT_FINAL = Phrase("The result is final: a verdict must come within 24 hours of the end.")
WINNER_ALREADY = Phrase("{player} is the winner already.")
REMOVED = Phrase("{player} was removed from the game.")
HAS_PLAYED = Phrase("You have a stake in this game, so you may never see another hand.")
SEATED_ALREADY = Phrase("{name} has a seat at this table already.")
SAW_A_HAND = Phrase("{name} has seen a hand at this table, and so cannot play.")
HELD_ANOTHER = Phrase(
    "{name} has held another seat at this table, and can only have that one back."
)
NO_INVITATION = Phrase("There is no seat on offer to you at this table.")
MINISTER_ALREADY = Phrase("{name} is the Minister already.")
NOT_A_MODERATOR = Phrase("In this server only a moderator may be Minister.")
CHANNEL_TAKEN = Phrase("There is already a game in {channel}. Pick a free channel or thread.")
CHANNEL_JUST_TAKEN = Phrase("A game has just opened in that channel. Pick another.")


def inspected(player: str, hand: Screen) -> Screen:
    heading = tr(
        "The hand of **{player}**. The table has been told that you looked.", player=player
    )
    return Screen(paragraphs(heading, hand.text), hand.notes)

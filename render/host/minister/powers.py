"""The words of the Minister's powers: what each is for, and why one is refused."""

from collections.abc import Callable

from render.host.minister.requests import PowerWords, Terms
from render.host.tables.story import turn_label
from render.language import Phrase, tr
from render.screen import Screen
from render.wording import paragraphs


def _either(has: str, phrase: Phrase, otherwise: Phrase) -> Callable[[Terms], Phrase]:
    return lambda terms: phrase if has in terms else otherwise


def _replacing(terms: Terms) -> Phrase:
    if "person" in terms:
        return Phrase("{who} asks to offer {player}'s seat to {person}.")
    if "level" in terms:
        return Phrase("{who} asks to give {player}'s seat to a computer at level {level}.")
    return Phrase("{who} asks to give {player}'s seat to a computer.")


def _ending(terms: Terms) -> Phrase:
    if terms.get("result") is False:
        return Phrase("{who} asks to end the game with no result.")
    return Phrase("{who} asks to end the game as it stands.")


def _turn(terms: Terms) -> Terms:
    player = str(terms["player"]) if "player" in terms else None
    return {"turn": turn_label(int(terms["round"]), player, int(terms["entry"]))}


_DISMISS = Phrase("{who} asks to dismiss the dispute and play on.")
NUDGE = PowerWords(
    tr("Ping whoever the table is waiting for"), did=Phrase("{who} nudged {players}.")
)
EXTEND = PowerWords(
    tr("Give more time for this turn"),
    asks=_either(
        "player",
        Phrase("{who} asks to give {player} {time} more."),
        Phrase("{who} asks to give all who are due {time} more."),
    ),
    did=Phrase("{who} gave {players} {time} more."),
)
PAUSE = PowerWords(
    tr("Stop play and the clocks"),
    asks=_either(
        "time",
        Phrase("{who} asks to pause the game for {time}."),
        Phrase("{who} asks to pause the game for a day."),
    ),
    did=Phrase("{who} paused the game."),
)
RESUME = PowerWords(
    tr("Let a paused game go on"),
    asks=_either("pause", Phrase("{who} asks to end the pause and play on."), _DISMISS),
    did=Phrase("{who} resumed the game."),
)
ANSWER = PowerWords(
    tr("Answer a dispute, so that play goes on"),
    asks=_DISMISS,
    did=Phrase("{who} answered the dispute."),
)
PLAY_TURN = PowerWords(
    tr("Have the host play this turn for an absent player"),
    asks=_either(
        "player",
        Phrase("{who} asks to have the host play this turn for {player}."),
        Phrase("{who} asks to have the host play this turn for all who are due."),
    ),
    did=Phrase("{who} had the host play for {players}."),
)
END = PowerWords(tr("End the game as it stands"), asks=_ending)
REPLACE = PowerWords(
    tr("Give a player's seat to a computer, or offer it to a person"), asks=_replacing
)
REMOVE = PowerWords(
    tr("Take a seat out of the game"), asks=Phrase("{who} asks to take {player} out of the game.")
)
INSPECT = PowerWords(
    tr("Look at a hand. The table is told"), did=Phrase("{who} looked at the hand of {players}.")
)
GIVE_OFFICE = PowerWords(
    tr("Make somebody else the Minister"),
    asks=Phrase("{who} asks to make {person} the Minister."),
    did=Phrase("{who} changed the Minister."),
)
TAKE_OFFICE = PowerWords(tr("Moderators: become the Minister"))
MOVE = PowerWords(
    tr("Move the table to another channel"),
    asks=Phrase("{who} asks to move the table to {channel}."),
    did=Phrase("{who} moved the table."),
)
REBUILD = PowerWords(
    tr("Rebuild a stopped table from its log"), did=Phrase("{who} rebuilt the table from its log.")
)
COMMEND = PowerWords(
    tr("Put good conduct on record"),
    asks=Phrase("{who} asks to commend {player}."),
    did=Phrase("{who} commended {players}."),
)
REPRIMAND = PowerWords(
    tr("Put bad conduct on record"),
    asks=Phrase("{who} asks to reprimand {player}."),
    did=Phrase("{who} reprimanded {players}."),
)
REWIND = PowerWords(
    tr("Go back to the start of an earlier turn"),
    asks=Phrase("{who} asks to rewind the game to {turn}."),
    shown=_turn,
)
VERDICT = PowerWords(
    tr("Break a tie or overrule the result"), asks=Phrase("{who} asks to name {winner} the winner.")
)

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
REWIND_WHILE_PAUSED = Phrase(
    "Everything since then is undone, the dice and unseen cards will be different, "
    "standing orders are cleared and the table stays paused."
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

"""What the bot says about Discord itself: its commands, its permissions and its refusals."""

from collections.abc import Iterable

from render.language import Phrase, tr
from render.wording import listed

GROUPS = {
    "new": Phrase("Open a table in this channel"),
    "lobby": Phrase("Change the lobby in this channel"),
    "minister": Phrase("Run a table as its Minister of Commerce"),
    "league": Phrase("Play a series of rounds, for one champion"),
    "server": Phrase("This server's settings and packs"),
}
GAME_GROUP = "Play {game}"
"""Translated whole for each game, like every description."""

PERMISSIONS = {
    "view_channel": Phrase("View Channel"),
    "send_messages": Phrase("Send Messages"),
    "send_messages_in_threads": Phrase("Send Messages in Threads"),
    "embed_links": Phrase("Embed Links"),
    "attach_files": Phrase("Attach Files"),
    "create_public_threads": Phrase("Create Public Threads"),
}
"""As Discord's own settings name them."""
IN_A_FORUM = PERMISSIONS | {
    "send_messages": Phrase("Create Posts"),
    "send_messages_in_threads": Phrase("Send Messages in Posts"),
}

STRANGE_CONTROL = Phrase("That control is not one of mine. `/hand` opens your panel.")
STALE_COMMAND = Phrase(
    "That command has changed, so nothing happened. Restart Discord and type it afresh."
)
NOT_INVITED = Phrase(
    "Only my commands were added to this server, so I cannot host games here yet. Somebody with "
    "**Manage Server** can [add me]({link})."
)
NOT_A_MEMBER = Phrase("That person is not in this server. Pick somebody who is.")
IS_A_BOT = Phrase("That is a bot. Pick a person.")
CANNOT_LOOK_UP = Phrase("I could not look that person up just now. Try again.")
PICK_IN_THE_SERVER = Phrase("A channel can only be picked from inside its server.")
FILE_NOT_FETCHED = Phrase("I could not fetch that file from Discord. Try again.")
FAULT = Phrase("Something went wrong on my side. `/hand` shows how the game stands.")
UNSHOWABLE = Phrase(
    "I could not show the answer, but any move was made. `/log` tells what happened."
)

GONE = Phrase("The channel or thread has been deleted.")
NO_VIEW = Phrase("Give me **View Channel** there.")
NOT_IN_THREAD = Phrase(
    "I am not in this private thread. Mention me here to add me, then try again."
)
NO_ACCESS_TO_THREAD = Phrase(
    "If that is a private thread, mention me in it to add me. If not, give me **View Channel** "
    "there."
)
NO_PERMISSION = Phrase(
    "Give me **Send Messages** (in a thread, **Send Messages in Threads**) and **Embed Links** "
    "there."
)
ARCHIVED = Phrase("The thread is archived: write something in it to reopen it.")
LOCKED = Phrase("The thread is locked: unlock it.")
AUTOMOD = Phrase(
    "This server's AutoMod blocked my message. A moderator can exempt my role from the rule."
)
REFUSED = Phrase("Discord refused my message with error {code}.")
SPOILT = Phrase("A fault of mine spoilt a message.")
NO_DMS_NOW = Phrase("Discord will not let me open another DM just now.")
THREAD_NEEDS_TEXT_CHANNEL = Phrase("Threads open only in a text channel or a forum.")
NO_TAG = Phrase(
    "This forum requires a tag, and has none that I may use. "
    "A moderator can add one that is not only for moderators."
)
NO_THREAD_PERMISSION = Phrase("Give me **Create Public Threads** there.")
TOO_MANY_THREADS = Phrase(
    "This server has as many open threads as Discord allows. A moderator can close some."
)
THREAD_NAME_BLOCKED = Phrase(
    "This server's AutoMod blocked the thread's name. A moderator can exempt my role from the rule."
)
THREAD_NOT_NOW = Phrase("Discord will not open a thread just now. Try again in five minutes.")
THREAD_REFUSED = Phrase("Discord refused the thread with error {code}.")


def give_me(permissions: Iterable[str]) -> str:
    names = listed([f"**{name}**" for name in permissions])
    return tr("Give me {permissions} here.", permissions=names)

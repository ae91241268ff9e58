"""Discord's error codes: which will pass, what mends the others, and what to log of them."""

import json
import re

import aiohttp
import discord

from bot.host.messages import Bounce, Trouble
from render.host import discord as words

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError, json.JSONDecodeError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_GUILD = 10004
UNKNOWN_MEMBER = 10007
UNKNOWN_USER = 10013
UNKNOWN_WEBHOOK = 10015
UNKNOWN_INTERACTION = 10062
QUARANTINED = 20026
EDITS_RATIONED = 30046
OPENING_DMS_TOO_FAST = 40003
SENDING_DISABLED = 40004
ALREADY_ACKNOWLEDGED = 40060
TAG_REQUIRED = 40067
BLOCKED_BY_CLOUDFLARE = 40333
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013
INVALID_MESSAGE = 50035
TOKEN_EXPIRED = 50027
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005
TOO_MANY_THREADS = 160006
BLOCKED_BY_AUTOMOD = 200000
TITLE_BLOCKED_BY_AUTOMOD = 200001

TROUBLES = {
    UNKNOWN_CHANNEL: Trouble.GONE,
    MISSING_ACCESS: Trouble.NO_VIEW,
    MISSING_PERMISSIONS: Trouble.NO_PERMISSION,
    THREAD_ARCHIVED: Trouble.ARCHIVED,
    THREAD_LOCKED: Trouble.LOCKED,
    BLOCKED_BY_AUTOMOD: Trouble.AUTOMOD,
}
THREAD_FIXES = {
    UNKNOWN_CHANNEL: words.GONE,
    MISSING_ACCESS: words.NO_VIEW,
    MISSING_PERMISSIONS: words.NO_THREAD_PERMISSION,
    TAG_REQUIRED: words.NO_TAG,
    TOO_MANY_THREADS: words.TOO_MANY_THREADS,
    TITLE_BLOCKED_BY_AUTOMOD: words.THREAD_NAME_BLOCKED,
}
PASSING = (QUARANTINED, EDITS_RATIONED, SENDING_DISABLED, BLOCKED_BY_CLOUDFLARE)


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_final(error: BaseException) -> bool:
    """Say whether the same request would be refused again."""
    # An error without a code is from a proxy on the way, and says nothing about the request.
    return (
        isinstance(error, discord.HTTPException)
        and error.status in (400, 403, 404)
        and error.code not in (0, *PASSING)
    )


def bounce_for(code: int) -> Bounce:
    return Bounce(TROUBLES.get(code, Trouble.OTHER), code)


def described(error: BaseException) -> str:
    """Name an error and the fields at fault, but not its text, which can quote a hand."""
    if not isinstance(error, discord.HTTPException):
        return type(error).__name__
    fields = re.findall(r"^In ([\w.]+): ", error.text, re.MULTILINE)
    where = f", in {', '.join(fields)}" if fields else ""
    return f"status {error.status}, code {error.code}{where}"

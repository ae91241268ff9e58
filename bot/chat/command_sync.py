"""Sends the slash commands, but only when they differ: Discord allows 200 new ones a day."""

import logging
from contextlib import suppress
from hashlib import sha256

import msgspec

from bot.chat import slash
from bot.chat.errors import NETWORK_ERRORS
from bot.chat.translator import Translator
from bot.store.change import Change
from bot.store.store import Store
from render.language import LOCALES

log = logging.getLogger(__name__)


async def sync_commands(tree: slash.Tree, store: Store) -> dict[str, int]:
    """Return the id of each top-level command."""
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    translations = [file.read_bytes() for file in sorted(LOCALES.glob("*.po"))]
    encoded = msgspec.json.encode([tree.client.application_id, commands, translations])
    digest = int.from_bytes(sha256(encoded).digest()[:6])
    known = []
    if (await store.meta()).get("commands") != digest:
        await tree.set_translator(Translator())
        known = await tree.sync()
        await store.commit(Change().set_meta("commands", digest))
        log.info("Sent %d slash commands to Discord", len(commands))
    else:
        with suppress(*NETWORK_ERRORS):  # commands are then named as plain text
            known = await tree.fetch_commands()
    return {command.name: command.id for command in known}

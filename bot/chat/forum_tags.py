"""Choosing the tag for a table's post in a forum."""

import re

import discord
from discord.abc import GuildChannel

FOR_ANY_GAME = re.compile(
    r"\b(games?|play\w*|tables?|lfg|open|active|ongoing|general|other|misc"
    r"|spiele?|partien?|parties|jeux?|juegos?|partidas?|jogos?)\b",
    re.IGNORECASE,
)


def tags_for(forum: discord.ForumChannel, game: str) -> list[discord.ForumTag]:
    """Return the tag that names the game. Failing that, the likeliest, if one is required."""
    moderates = GuildChannel.permissions_for(forum, forum.guild.me).manage_threads
    usable = [tag for tag in forum.available_tags if moderates or not tag.moderated]
    named = [tag for tag in usable if game and _letters(game) in _letters(tag.name)]
    if named or not forum.flags.require_tag:
        return named[:1]
    return sorted(usable, key=lambda tag: (tag.moderated, not FOR_ANY_GAME.search(tag.name)))[:1]


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())

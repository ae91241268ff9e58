"""The commands' descriptions and choices in each of Discord's languages. Their names stay."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from render.language import ENGLISH, choice, language_for, retold, speaking

DESCRIPTIONS = (Where.command_description, Where.group_description, Where.parameter_description)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale.value)
        if language == ENGLISH or context.location not in (*DESCRIPTIONS, Where.choice_name):
            return None
        with speaking(language):
            word = choice if context.location is Where.choice_name else retold
            translated = word(string.message)
        return None if translated == string.message else translated

"""Choosing a language."""

from collections.abc import Callable

from render.host.controls import Control
from render.language import Phrase, languages, own_name, tr
from render.screen import Row, menu

AUTOMATIC = "auto"
LANGUAGES = (AUTOMATIC, *languages())
FOR_SERVER = Phrase("Set the language of new tables")
LANGUAGE = Phrase("auto follows Discord's setting")


def language_menu(choose: Callable[[str], Control], automatic: bool = False) -> list[Row]:
    options = [choose(language).option(own_name(language)) for language in languages()]
    if automatic:
        options.append(choose(AUTOMATIC).option(tr("As in Discord")))
    return menu(f"🌐 {tr('Language…')}", options)


def server_line(language: str) -> str:
    return tr("**Language of new tables:** {language}", language=own_name(language))

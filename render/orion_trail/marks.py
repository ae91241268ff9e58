"""Orion Trail's emoji. The ships differ in shape, so that nothing depends on colour."""

from engine.orion_trail.pack import ORION, EventCard, Pack
from engine.orion_trail.stock import Resource
from render.screen import BoardStyle

SHIPS = ("🔴", "🟩", "💜")
SYMBOLS = {"captain": "🧭", "medic": "💊", "engineer": "🔧", "comm": "📡"}
RESOURCES = {
    Resource.SETTLERS: "🧑",
    Resource.FUEL: "⛽",
    Resource.SUPPLIES: "📦",
    Resource.MONEY: "💰",
}
EVENTS = {
    "asteroids": "☄️",
    "nebula": "🌀",
    "sickness": "🤢",
    "disease": "🦠",
    "malfunction": "💥",
    "derelict": "👻",
    "friendly": "👽",
    "hostile": "👾",
}
CLEAR, STATION, FINISH, UNSEEN = "✨", "🏪", "🏁", "❔"


def of_card(pack: Pack, card: int) -> str:
    space = pack.cards[card]
    if isinstance(space, EventCard):
        return EVENTS[space.kind]
    return STATION if space else FINISH if card == ORION else CLEAR


def marked(emoji: str, text: str, style: BoardStyle) -> str:
    return f"{emoji}\u00a0{text}" if style is BoardStyle.EMOJI else text

"""Most replies are sent as our own JSON, so it must be what discord.py would have sent."""

import discord
from discord.webhook.async_ import interaction_message_response_params

from bot.chat import payloads
from bot.host.messages import Address
from render.screen import Look, Menu, Note, Screen, button, option

DEFAULTS = {
    "tts": False,
    "flags": 0,
    "id": None,
    "disabled": False,
    "default": False,
    "required": True,
    "min_values": 1,
    "max_values": 1,
}


def without_defaults(value):
    if isinstance(value, list):
        return [without_defaults(item) for item in value]
    if isinstance(value, dict):
        return {k: without_defaults(v) for k, v in value.items() if (k, v) not in DEFAULTS.items()}
    return value


def sent(**arguments):
    return without_defaults(
        interaction_message_response_params(type=4, **arguments).payload["data"]
    )


async def test_a_reply_is_the_same_as_one_built_from_the_librarys_own_classes():
    screen = Screen(
        "Your move",
        [Note("Hold", "-# empty\n-# for now"), Note("", "Untitled")],
        [
            [button("Roll", "roll", Look.SUGGESTED, "🎲"), button("Log", "/log")],
            Menu("Buy…", [option("Fuel", "buy fuel", "2 money", "⛽"), option("Food", "buy food")]),
        ],
    )
    address, view = Address(255, 1, 16), discord.ui.View(timeout=None)
    for item in (
        discord.ui.Button(
            label="Roll", custom_id="ff.1.10:00:roll", style=discord.ButtonStyle.primary, emoji="🎲"
        ),
        discord.ui.Button(label="Log", custom_id="ff.1.10:01:/log"),
        discord.ui.Select(
            custom_id="ff.1.10:1:",
            placeholder="Buy…",
            options=[
                discord.SelectOption(
                    label="Fuel", value="buy fuel", description="2 money", emoji="⛽"
                ),
                discord.SelectOption(label="Food", value="buy food"),
            ],
        ),
    ):
        view.add_item(item)
    by_library = sent(
        content="Your move",
        embeds=[
            discord.Embed(title="Hold", description="empty\nfor now", colour=payloads.COLOUR),
            discord.Embed(description="Untitled", colour=payloads.COLOUR),
        ],
        view=view,
        allowed_mentions=discord.AllowedMentions.none(),
    )
    assert payloads.message(screen, address) == by_library
    assert sent(**payloads.content(screen, address)) == by_library

"""Steps that the tests of lobbies share."""

import discord

from tests.support.world import components

GAMES = ("star-truck", "orion-trail")
USER_SELECT = 5
SEES, BLIND = (discord.PermissionOverwrite(view_channel=sees) for sees in (True, False))


def hidden_channel(world, rules=None):
    """Make a channel that only the bot and administrators see, and whom the rules let in."""
    everyone, bot = world.guild.default_role, world.env.bot.user
    rules = {everyone: BLIND, bot: SEES} | (rules or {})
    return world.guild.create_text_channel("staff", overwrites=rules)


async def settings(world, who, lobby, page=""):
    shown = await world.press(who, lobby, "Settings")
    return await world.press(who, shown, page) if page else shown


async def invite(world, who, lobby, *guests):
    page = await settings(world, who, lobby, "Players")
    (menu,) = (c for c in components(page) if c["type"] == USER_SELECT)
    result = await who.select(page, guests, custom_id=menu["custom_id"])
    return result.followups[-1] if result.followups else result.response


async def seated(world, at=None):
    return [seat.name for seat in (await world.table(at)).table.seats]


async def status(world, at=None):
    return (await world.table(at)).table.status


def pings_of(world, who):
    return [ping for ping in world.pings() if ping.user == who.id]


async def sleep_now(world, who, hours):
    """Give somebody quiet hours that have begun, and that end within this many hours."""
    hour = int(world.now // 3600)
    await world.slash(who, "prefs", quiet_hours=f"{hour % 24:02}:00-{(hour + hours) % 24:02}:00")


async def standing_notice(world, at=None):
    mo = world.member("Mo", manage_guild=True)
    await world.slash(mo, "server notice", at)
    return mo, world.last_post(at)


def url_of(world, channel):
    return f"https://discord.com/channels/{world.guild.id}/{channel.id}"

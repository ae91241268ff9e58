"""The set-up screen, whose controls do what `/server` does."""

from bot.host.commands import seasons, server
from bot.host.commands.base import Channel, Press, on
from bot.host.host import Host
from bot.host.lobbies import threads
from bot.host.messages import Address, Reply
from bot.host.people.person import Caller
from render.host.languages import LANGUAGES
from render.host.people import set_up as words
from render.host.refusals import DEAD_BUTTON
from render.language import language_for
from render.verbs import Refused

POSTED = Address(prompt=1)
"""Of a screen that has posted the notice, which is stored nowhere."""


async def _screen(host: Host, caller: Caller, address: Address, saved: bool = False) -> Reply:
    now = await host.server(caller.guild)
    usual = language_for(caller.server_locale)
    settings = words.Settings(now.results_channel, now.minister_role, now.language, usual)
    home, in_forum = threads.home_of(caller), bool(threads.forum_of(host, caller))
    screen = words.set_up_screen(
        home, in_forum, caller.withheld, address == POSTED, settings, saved
    )
    return Reply(screen, address)


@on(words.SetUp)
async def set_up(host: Host, caller: Caller, press: Press[words.SetUp]) -> Reply:
    if not (await host.server(caller.guild)).moderates(caller.person):
        raise Refused(words.MODERATORS_ONLY)
    return await _screen(host, caller, press.address)


@on(words.SetUpNotice)
async def post_notice(host: Host, caller: Caller, press: Press[words.SetUpNotice]) -> Reply:
    await server.post_notice(host, caller)
    return await _screen(host, caller, POSTED)


@on(words.SetUpResults)
async def pick_results(host: Host, caller: Caller, press: Press[words.SetUpResults]) -> Reply:
    channel = None
    if picked := press.control.channel:
        channel = Channel(picked, tuple(host.chat.missing_permissions(caller.guild or 0, picked)))
    await seasons.set_results(host, caller, channel)
    return await _screen(host, caller, press.address, saved=True)


@on(words.SetUpRole)
async def pick_role(host: Host, caller: Caller, press: Press[words.SetUpRole]) -> Reply:
    await server.set_role(host, caller, press.control.role or None)
    return await _screen(host, caller, press.address, saved=True)


@on(words.SetUpLanguage)
async def pick_language(host: Host, caller: Caller, press: Press[words.SetUpLanguage]) -> Reply:
    if press.control.language not in LANGUAGES:
        raise Refused(DEAD_BUTTON)
    await server.set_language(host, caller, press.control.language)
    return await _screen(host, caller, press.address, saved=True)

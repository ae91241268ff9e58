"""`/server results` and `/server season`."""

from msgspec.structs import replace

from bot.host.commands import server
from bot.host.commands.base import Channel, Command, Press, Presses
from bot.host.community import lobbies, seasons
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.people import Caller
from render.host import stats as words
from render.verbs import Kind, Param


async def set_results(host: Host, caller: Caller, channel: Channel | None = None) -> Reply:
    await server.moderated(host, caller)
    if channel:
        lobbies.require_permissions(channel.missing, channel.id)
    chosen = channel.id if channel else None
    return await server.change_settings(host, caller, lambda s: replace(s, results_channel=chosen))


async def new_season(host: Host, caller: Caller, name: str = "") -> Reply:
    guild, _ = await server.moderated(host, caller)
    current = (await host.store.seasons.of_server(guild))[-1]
    return Reply(words.sure_to_begin(current.number, current.name, seasons.read_name(name)))


async def begin(host: Host, caller: Caller, press: Press[words.NewSeason]) -> Reply:
    guild, _ = await server.moderated(host, caller)
    season = await seasons.begin(host, guild, press.control.after, press.control.name)
    return Reply(words.begun(season.number, season.name))


COMMANDS = [
    Command(
        "server results",
        words.SET_RESULTS(),
        set_results,
        (Param("channel", words.RESULTS_CHANNEL(), Kind.CHANNEL, required=False),),
    ),
    Command(
        "server season",
        words.NEW_SEASON(),
        new_season,
        (Param("name", words.SEASON_NAME(), required=False),),
    ),
]
PRESSES: Presses = {words.NewSeason: begin}

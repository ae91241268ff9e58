"""`/server results` and `/server season`."""

from msgspec.structs import replace

from bot.host.commands import server
from bot.host.commands.base import Channel, Press, on, slash
from bot.host.host import Host
from bot.host.lobbies import opening
from bot.host.messages import Reply
from bot.host.people import seasons
from bot.host.people.person import Caller
from render.host.people import stats as words
from render.host.people.server import RESULTS_IN_FORUM
from render.verbs import Kind, Param, Refused


@slash(
    "server results",
    words.SET_RESULTS,
    Param("channel", words.RESULTS_CHANNEL(), Kind.CHANNEL, required=False),
)
async def set_results(host: Host, caller: Caller, channel: Channel | None = None) -> Reply:
    await server.moderated(host, caller)
    if channel and host.chat.is_forum(channel.id):
        raise Refused(RESULTS_IN_FORUM)
    if channel:
        opening.require_permissions(channel.missing, channel.id)
    chosen = channel.id if channel else None
    return await server.change_settings(host, caller, lambda s: replace(s, results_channel=chosen))


@slash("server season", words.NEW_SEASON, Param("name", words.SEASON_NAME(), required=False))
async def new_season(host: Host, caller: Caller, name: str = "") -> Reply:
    guild, _ = await server.moderated(host, caller)
    current = (await host.store.seasons.of_server(guild))[-1]
    return Reply(words.sure_to_begin(current.number, current.name, seasons.read_name(name)))


@on(words.NewSeason)
async def begin(host: Host, caller: Caller, press: Press[words.NewSeason]) -> Reply:
    guild, _ = await server.moderated(host, caller)
    season = await seasons.begin(host, guild, press.control.after, press.control.name)
    return Reply(words.begun(season.number, season.name))

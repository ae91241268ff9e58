"""Discord as the host's `Chat`."""

import discord

from bot.chat.dm_channels import DmChannels
from bot.chat.mentions import Mentions
from bot.chat.permissions import invite_link
from bot.chat.send_rate import SendRate
from bot.chat.sending import Sending
from bot.chat.servers import Servers
from bot.chat.threads import Threads


class DiscordChat:
    def __init__(
        self, client: discord.Client, rate: SendRate, mentions: Mentions, dms: DmChannels
    ) -> None:
        self._client = client
        threads, servers = Threads(client, rate), Servers(client, rate)
        sending = Sending(client, rate, mentions, threads, dms)

        self.send = sending.send
        self.retire = sending.retire
        self.redraw = sending.redraw

        self.is_forum = threads.is_forum
        self.thread_trouble = threads.thread_trouble
        self.open_thread = threads.open_thread
        self.threads_named = threads.threads_named
        self.add_to_thread = threads.add_to_thread
        self.rename_thread = threads.rename_thread
        self.archive_thread = threads.archive_thread

        self.member = servers.member
        self.moderators = servers.moderators
        self.hides_nothing = servers.hides_nothing
        self.can_see = servers.can_see
        self.missing_permissions = servers.missing_permissions
        self.is_shut_out_of = servers.is_shut_out_of

    def server_name(self, guild: int) -> str:
        known = self._client.get_guild(guild)
        return known.name if known else ""

    def invite_link(self) -> str:
        return invite_link(self._client.application_id or 0)

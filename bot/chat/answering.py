"""Answering an interaction within Discord's three seconds, however long the work takes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import TypeVar

import discord

from bot.chat import errors, modals, payloads
from bot.chat.errors import NETWORK_ERRORS, code_of, described
from bot.host.messages import Placing, Posted, Reply, aside
from render.host import discord as words

T = TypeVar("T")

PATIENCE = 1.0
"""Work that is done by then needs one request. Slower work is acknowledged first."""
TOO_LATE = (errors.UNKNOWN_INTERACTION, errors.UNKNOWN_WEBHOOK, errors.TOKEN_EXPIRED)

log = logging.getLogger(__name__)


async def _persist(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request, twice if the connection drops."""
    try:
        return await request()
    except discord.HTTPException:
        raise
    except NETWORK_ERRORS:
        return await request()


class Answer:
    """The answer to one interaction. If showing it fails the work stands, and is not done again."""

    def __init__(self, interaction: discord.Interaction, public: bool = False) -> None:
        self._interaction = interaction
        self._pressed = interaction.message
        self._public = public
        self._acknowledged = False
        self._thinking = False
        """A command's deferral is showing, and waits to be filled in."""
        self._edit: Callable[..., Awaitable[object]] | None = None
        """Edits the reply, if it went as a follow-up."""

    async def give(
        self,
        work: Callable[[], Awaitable[Reply]],
        posted: Callable[[Reply, Posted], Awaitable[None]],
    ) -> None:
        reply = await self._wait_for(work)
        if self._leaves_menu_picked(reply) and not reply.form:  # a form must be the first answer
            await self._acknowledge(self._reset_menu)
        try:
            shown = await _persist(lambda: self._show(reply))
        except (ValueError, TypeError, *NETWORK_ERRORS) as error:
            await self._make_do(reply, error)
            return
        if reply.form and self._leaves_menu_picked(reply):
            with suppress(*NETWORK_ERRORS):
                await self._interaction.edit_original_response()
        if shown and reply.keep_as and reply.placing is Placing.PUBLIC:
            await posted(reply, Posted(self._interaction.channel_id or 0, shown))
        await self._keep_up(reply)

    async def _keep_up(self, reply: Reply) -> None:
        """Redraw a reply that shows progress, until it is final. It has a button if that fails."""
        while reply.then:
            last, reply = reply.screen, await reply.then()
            if reply.screen != last:
                edit = self._edit or self._interaction.edit_original_response
                try:
                    await edit(**payloads.content(reply.screen, reply.address))
                except NETWORK_ERRORS:
                    return

    async def _wait_for(self, work: Callable[[], Awaitable[Reply]]) -> Reply:
        deferral: asyncio.Task[None] | None = None

        def defer() -> None:
            nonlocal deferral
            deferral = asyncio.create_task(self._acknowledge(self._defer))

        patience = asyncio.get_running_loop().call_later(PATIENCE, defer)
        try:
            reply = await work()
        except Exception:
            log.exception("An interaction could not be read")
            reply = aside(words.FAULT())
        finally:
            patience.cancel()
        if deferral:
            await deferral
            self._thinking = self._acknowledged and self._pressed is None
        return reply

    async def _acknowledge(self, request: Callable[[], Awaitable[object]]) -> None:
        try:
            await _persist(request)
        except NETWORK_ERRORS as error:
            if code_of(error) != errors.ALREADY_ACKNOWLEDGED:
                log.warning("An interaction was not acknowledged: %s", described(error))
                return
        self._acknowledged = True

    async def _defer(self) -> None:
        if self._pressed is None:
            await self._interaction.response.defer(ephemeral=not self._public, thinking=True)
        else:
            await self._interaction.response.defer()

    def _leaves_menu_picked(self, reply: Reply) -> bool:
        return "values" in (self._interaction.data or ()) and not self._replaces_pressed(reply)

    async def _reset_menu(self) -> None:
        """Edit the message and change nothing: until then, the same option cannot be picked."""
        if self._acknowledged:
            await self._interaction.edit_original_response()
        else:
            await self._interaction.response.edit_message()

    def _replaces_pressed(self, reply: Reply) -> bool:
        if self._pressed is None or reply.placing is Placing.ASIDE:
            return False
        private = self._pressed.flags.ephemeral or self._interaction.guild_id is None
        return private or reply.placing is Placing.PUBLIC

    async def _show(self, reply: Reply) -> int | None:
        """Return the message's id, unless it is a private follow-up."""
        if self._acknowledged:
            return await self._show_afterwards(reply)
        try:
            return await self._show_at_once(reply)
        except discord.HTTPException as error:
            if error.code != errors.ALREADY_ACKNOWLEDGED:
                raise
        # An earlier try arrived, and only Discord's answer to it was lost.
        return (await self._interaction.original_response()).id if reply.keep_as else None

    async def _show_at_once(self, reply: Reply) -> int | None:
        response, screen = self._interaction.response, reply.screen
        if reply.form:
            await response.send_modal(modals.modal(reply.form, reply.address))
            return None
        content, files = payloads.content(screen, reply.address), payloads.files(screen)
        if self._pressed and self._replaces_pressed(reply):
            await response.edit_message(**content, attachments=files)
            return self._pressed.id
        ephemeral = reply.placing is not Placing.PUBLIC
        return (await response.send_message(**content, files=files, ephemeral=ephemeral)).message_id

    async def _show_afterwards(self, reply: Reply) -> int | None:
        interaction, screen = self._interaction, reply.screen
        content, files = payloads.content(screen, reply.address), payloads.files(screen)
        if self._thinking and self._public and reply.placing is not Placing.PUBLIC:
            # A follow-up would fill the deferral in, for all to see, so that is done first.
            with suppress(discord.HTTPException):
                await interaction.edit_original_response(content="…")
            await interaction.followup.send(**content, files=files, ephemeral=True)
            with suppress(*NETWORK_ERRORS):
                await interaction.delete_original_response()
            return None
        if self._thinking or self._replaces_pressed(reply):
            return (await interaction.edit_original_response(**content, attachments=files)).id
        sent = await interaction.followup.send(**content, files=files, ephemeral=True, wait=True)
        self._edit = sent.edit
        return None

    async def _make_do(self, reply: Reply, error: Exception) -> None:
        code, table = code_of(error), reply.address.table
        if not isinstance(error, NETWORK_ERRORS):
            log.error("Table %x: a reply could not be built", table, exc_info=error)
        else:
            level = logging.ERROR if code == errors.INVALID_MESSAGE else logging.WARNING
            log.log(level, "Table %x: a reply was not shown: %s", table, described(error))
            if code in TOO_LATE or not errors.is_final(error):
                return
        for substitute in self._substitutes(reply, code):
            try:
                await self._show(substitute)
            except NETWORK_ERRORS as again:
                log.warning("Table %x: nor was its substitute: %s", table, described(again))
            else:
                return

    def _substitutes(self, reply: Reply, code: int) -> Iterator[Reply]:
        """Yield what to try in place of a reply that was refused, the most useful first."""
        if code not in errors.TROUBLES:
            yield aside(words.UNSHOWABLE())
            return
        if reply.placing is Placing.PRIVATE and self._replaces_pressed(reply):
            yield reply._replace(placing=Placing.ASIDE)  # an archived thread refuses only edits
        fix = str(errors.bounce_for(code))
        if code == errors.MISSING_PERMISSIONS and reply.screen.attachment:
            fix = words.give_me([words.PERMISSIONS["attach_files"]()])
        yield aside(f"{words.UNSHOWABLE()}\n{fix}")

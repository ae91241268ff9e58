"""The host's chat where there is no Discord: one open channel, with no threads and no edits."""

import secrets

from bot.host.messages import Message, Posted, Subject, Undeliverable
from bot.host.people.person import Caller, Person
from render.language import spoken

GUILD = 1


def caller(person: Person, channel: int) -> Caller:
    interaction = secrets.randbits(62)
    return Caller(person, interaction, GUILD, channel, locale=spoken(), server_locale=spoken())


class OfflineChat:
    """A subclass says who is there, and what becomes of a letter."""

    async def retire(self, posted: Posted) -> None:
        pass

    async def redraw(self, posted: Posted, message: Message) -> bool:
        return False

    async def rename_thread(self, thread: int, name: str) -> None:
        pass

    def server_name(self, guild: int) -> str:
        return ""

    def invite_link(self) -> str:
        return ""

    def is_forum(self, channel: int) -> bool:
        return False

    def thread_trouble(self, channel: int) -> str:
        return "There are no threads without Discord."

    async def add_to_thread(self, thread: int, user: int) -> None:
        pass

    async def archive_thread(self, thread: int) -> None:
        pass

    async def open_thread(self, channel: int, name: str, subject: Subject) -> int:
        raise Undeliverable(self.thread_trouble(channel))

    def threads_named(self, channel: int, name: str) -> list[int]:
        return []

    def hides_nothing(self, guild: int, channel: int, audience: int) -> bool:
        return True

    def can_see(self, guild: int, channel: int, person: Person) -> bool:
        return True

    def missing_permissions(self, guild: int, channel: int) -> list[str]:
        return []

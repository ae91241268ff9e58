"""A thread for a table: in a text channel, or as a post in a forum."""

from collections.abc import Container

from bot.host.host import Host
from bot.host.messages import Subject, Undeliverable, Unreachable
from bot.host.people.person import Caller
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from bot.host.title import Title
from render.host.discord import THREAD_NOT_NOW
from render.host.lobbies.finding import introduction
from render.host.lobbies.lobby import NO_THREAD, THREAD_NAME
from render.language import speaking
from render.verbs import Refused


def home_of(caller: Caller) -> int:
    """Return where a thread would open: in the caller's channel, or beside their thread."""
    return caller.parent or caller.channel


def forum_of(host: Host, caller: Caller) -> int | None:
    return caller.parent if caller.parent and host.chat.is_forum(caller.parent) else None


def in_plain_thread(host: Host, caller: Caller) -> bool:
    return caller.parent is not None and forum_of(host, caller) is None


async def find_or_open(
    host: Host, channel: int, name: str, title: Title, language: str, lost: Container[int] = ()
) -> int:
    """Use the thread that a crash left without its table, or else open one."""
    for thread in host.chat.threads_named(channel, name):
        if thread not in lost and not await host.store.latest_table(thread, list(Status)):
            return thread
    with speaking(language):
        subject = Subject(title.presenter.title, introduction(title.presenter))
    return await host.chat.open_thread(channel, name, subject)


async def open_for(host: Host, t: LoadedTable, channel: int, caller: Caller, language: str) -> int:
    name = t.table.name or THREAD_NAME(game=t.presenter.title, name=caller.person.name)
    try:
        return await find_or_open(host, channel, name, t.title, language)
    except Unreachable:
        raise Refused(NO_THREAD, why=THREAD_NOT_NOW()) from None
    except Undeliverable as why:
        raise Refused(NO_THREAD, why=why) from None

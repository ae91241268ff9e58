"""`/forget-me`."""

from bot.host.commands.base import Press, on, slash
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.people.erasure import erase_person
from bot.host.people.person import Caller
from bot.store.backups import DAILY_BACKUPS
from render.host import controls
from render.host.people import forget as words
from render.screen import Screen


@slash("forget-me", words.FORGET_ME)
async def forget_me(host: Host, caller: Caller) -> Reply:
    return Reply(words.sure_to_erase())


@on(controls.Forget)
async def forget(host: Host, caller: Caller, press: Press[controls.Forget]) -> Reply:
    await erase_person(host, caller.user)
    return Reply(Screen(words.ERASED(days=DAILY_BACKUPS)))

"""`/forget-me`."""

from bot.host.commands.base import Command, Press, Presses
from bot.host.forgetting import erase_person
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.people import Caller
from bot.store.backups import DAILY_BACKUPS
from render.host import controls
from render.host import forget as words
from render.screen import Screen


async def forget_me(host: Host, caller: Caller) -> Reply:
    return Reply(words.sure_to_erase())


async def forget(host: Host, caller: Caller, press: Press[controls.Forget]) -> Reply:
    await erase_person(host, caller.user)
    return Reply(Screen(words.ERASED(days=DAILY_BACKUPS)))


COMMANDS = [Command("forget-me", words.FORGET_ME(), forget_me)]
PRESSES: Presses = {controls.Forget: forget}

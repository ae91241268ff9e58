"""`/help`, and the welcome's way into a game."""

from bot.host.commands import new_tables
from bot.host.commands.base import Press, on, slash
from bot.host.host import Host
from bot.host.messages import Address, Placing, Reply
from bot.host.people.person import Caller
from render.host import controls
from render.host.people import help as words
from render.host.people import welcome


@on(words.Help)
async def show_help(host: Host, caller: Caller, press: Press[words.Help]) -> Reply:
    reader, in_server = press.control.reader, caller.guild is not None
    if reader is not words.Reader.ANYBODY:
        return Reply(words.page_for(reader, in_server))
    games = {name: title.presenter for name, title in host.titles.items()}
    return Reply(words.first_page(games, in_server))


@slash("help", words.HELP)
async def help_(host: Host, caller: Caller) -> Reply:
    return await show_help(host, caller, Press(Address(), words.Help()))


@on(controls.Privacy)
async def privacy(host: Host, caller: Caller, press: Press[controls.Privacy]) -> Reply:
    return Reply(words.privacy_screen(), placing=Placing.ASIDE)


@on(welcome.TryGame)
async def try_game(host: Host, caller: Caller, press: Press[welcome.TryGame]) -> Reply:
    """Start a guided game, whose first panel also offers the other games."""
    game = press.control.game or next(iter(host.titles))
    panel = await new_tables.guided(host, caller, Press(press.address, controls.Guided(game)))
    others = {name: title.presenter for name, title in host.titles.items() if name != game}
    return panel._replace(screen=welcome.offering(others, panel.screen))

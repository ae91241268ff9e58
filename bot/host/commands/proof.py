"""The whole of the hashes that the channel sees the start of."""

from bot.host.commands.base import Press, on
from bot.host.host import Host
from bot.host.messages import Placing, Reply
from bot.host.people.person import Caller
from bot.host.tables import history
from bot.host.tables.transaction import read_table
from engine.dice import commitment
from engine.match import Rekey
from render.host import controls
from render.host.tables.dice import dice_screen

NEW_KEYS_SHOWN = 10
"""The latest. The export has them all."""


@on(controls.Dice)
async def fair_dice(host: Host, caller: Caller, press: Press[controls.Dice]) -> Reply:
    t = await read_table(host, press.address.table)
    seed, keys, end = t.table.setup.seed, [], None
    if t.started:
        keys = [e.deed.commitment async for e in history.scan(t) if isinstance(e.deed, Rekey)]
        end = (seed, t.match.hash) if t.match.outcome else None
    screen = dice_screen(commitment(bytes.fromhex(seed)), keys[-NEW_KEYS_SHOWN:], end)
    return Reply(screen, press.address, Placing.ASIDE)

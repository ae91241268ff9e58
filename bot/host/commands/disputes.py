"""Call the Minister: a player's dispute about an entry of the log."""

from bot.host import upkeep
from bot.host.clocks.clock import DAY
from bot.host.commands import base
from bot.host.commands.base import Command, Press, own_seat, table_here
from bot.host.commands.lookup import log_lines
from bot.host.commands.panel import BACK
from bot.host.edit_table import edit_table
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.minister.authority import read_reason
from bot.host.notices import announcer
from bot.host.people import Caller, Person, mention
from bot.host.tables import pauses
from bot.host.tables.history import Line
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Hold
from engine.match import Note, Via
from render.screen import MENU_OPTIONS, Look, Screen, button, menu, option
from render.text import clip, count, lines, timestamp, unformatted
from render.verbs import Choice, Param, Refused

DISPUTES_A_PLAYER = 2
DISPUTE_LIFE = DAY


def _choices(told: list[Line]) -> list[Choice]:
    return [Choice(f"{line.n}: {unformatted(line.text)}", str(line.n)) for line in reversed(told)]


async def _suggest_entries(host: Host, caller: Caller) -> list[Choice]:
    return _choices(await log_lines(await base.look_here(host, caller), None))


def _which_entry(s: LoadedTable, told: list[Line], calls_left: int) -> Reply:
    text = (
        "Which entry do you dispute? The table waits until the Minister answers, for a day at "
        f"most. You have {count(calls_left, 'call')} left.\n"
        "-# To say what is wrong, use `/call-minister` with a `reason`."
    )
    options = (option(label, f"/dispute {n}") for label, n in _choices(told)[:MENU_OPTIONS])
    return Reply(Screen(text, rows=[*menu("Pick an entry…", options), [BACK]]), s.address)


def _summon_the_minister(s: LoadedTable, disputed: Line) -> None:
    table = s.table
    called = [table.minister.user] if table.minister else []
    text = lines(
        f"{mention(called[0]) if called else 'Moderators'}, the table needs a ruling.",
        table.news.pop(),
        f"> {clip(disputed.text, 600)}",
        "**The game is paused** until you press **Play on** or use `/minister answer`. "
        f"It goes on by itself {timestamp(table.dispute_expires or 0)}.",
    )
    buttons = [button("Play on", "/power answer", Look.GO), button("Log", "/log")]
    announcer.call_everyone(s, Screen(text, rows=[buttons]), called)
    s.news_is_urgent = False


async def _dispute(host: Host, caller: Caller, table_id: int, entry: str, reason: str) -> Reply:
    async with edit_table(host, table_id, caller) as s:
        table, seat = s.table, s.table.seats[own_seat(s, caller)]
        base.require_playing(s)
        if table.channel is None:
            raise Refused("A guided game has no Minister. `/undo` takes back a move.")
        if Hold.DISPUTE in table.holds:
            raise Refused("The Minister has been called already. The table is waiting for them.")
        if seat.disputes >= DISPUTES_A_PLAYER:
            raise Refused(f"You have used your {DISPUTES_A_PLAYER} calls for this game.")
        told = await log_lines(s, None)
        if not (entry or reason):
            return _which_entry(s, told, DISPUTES_A_PLAYER - seat.disputes)
        number = entry.partition(":")[0].strip() or str(s.match.length - 1)
        wanted = int(number) if number.isdecimal() and len(number) < 10 else -1
        disputed = next((line for line in reversed(told) if line.n <= wanted), None)
        if disputed is None or wanted >= s.match.length:
            raise Refused("Give an entry's number from `/log`, or pick one of the suggestions.")
        seat.disputes += 1
        table.dispute_expires = s.now + DISPUTE_LIFE
        note = Note("dispute", (), disputed.n)
        s.play(None, note, Via.PLAYER, Person(caller.user, seat.name), reason)
        pauses.hold(s, Hold.DISPUTE)
        _summon_the_minister(s, disputed)
    host.tasks.spawn(upkeep.check_presence(host, table_id))
    return Reply(Screen("The Minister has been called, and the table waits for their answer."))


async def press_dispute(host: Host, caller: Caller, press: Press) -> Reply:
    return await _dispute(host, caller, press.address.table, press.argument, "")


async def call_minister(host: Host, caller: Caller, entry: str = "", reason: str = "") -> Reply:
    table_id = await table_here(host, caller)
    return await _dispute(host, caller, table_id, entry.strip(), read_reason(reason))


COMMAND = Command(
    "call-minister",
    "Dispute a log entry. The table waits for the Minister",
    call_minister,
    (
        Param("entry", "Which entry of the log", required=False),
        Param("reason", "What is wrong. The table sees it", required=False),
    ),
    {"entry": _suggest_entries},
)

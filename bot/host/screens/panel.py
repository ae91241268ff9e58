"""A player's private panel."""

from typing import Any

from bot.host.edit_table import Reading
from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.screens.result import result_of
from bot.host.screens.scene import scene_of, story_of, telling_of
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from engine.match import undone
from render.host import panel
from render.host.result import result_screen
from render.presenter import ORDERS_PAGE, Sight
from render.screen import Button

RECAP_ENTRIES = 150


async def _recap(t: LoadedTable, n: int, unread_from: int) -> list[str]:
    """Tell what a seat has not seen, but for the moves that were taken back in the meantime."""
    unread = await history.read(t, max(unread_from, t.match.length - RECAP_ENTRIES))
    gone = undone(logged.entry for logged in unread)
    standing = [each for each in unread if not (each.entry.n in gone and each.entry.events)]
    return story_of(t).recap(standing, n)


def sight_of(host: Host, t: LoadedTable, n: int) -> Sight[Any, Any]:
    view, style = t.view(n), t.prefs_of(t.table.seats[n].user).style
    deciding = n in t.match.due and not t.table.pauses
    suggested = t.game.captains["steady"](view, host.whim) if deciding else None
    return Sight(view, t.orders_of(n), t.names, style, suggested)


async def panel_for(
    host: Host,
    t: LoadedTable,
    n: int,
    *,
    page: str = "",
    notice: str = "",
    buttons: list[Button] | None = None,
    reading: Reading | None = None,
) -> Reply:
    """Draw a page, with `buttons` in place of the usual row."""
    table, seat, scene = t.table, t.table.seats[n], scene_of(t)
    if table.status is Status.OVER:
        return Reply(result_screen(scene, await result_of(t), (), notice), t.address)
    unread_from = reading.unread_from if reading else None
    recap = [] if unread_from is None else await _recap(t, n, unread_from)
    pinned = [kept.notice for kept in table.kept if kept.on_panel and kept.user == seat.user]
    frame = panel.Frame(
        seat=n,
        recap=recap,
        notices=[
            notice,
            *[each.words(await telling_of(t, each, scene)) for each in pinned],
            panel.DMS_CLOSED() if reading and reading.dms_bounced else "",
        ],
        guided=table.terms.guided,
        tip=seat.wait.tip if seat.wait and not seat.wait.acted else None,
        on_autopilot=t.is_absent(n),
        asked_to_vote=any(vote.by.user != seat.user for vote in table.votes),
    )
    screen = panel.panel(scene, frame, sight_of(host, t, n), page, buttons)
    return Reply(screen, t.address_of(n, on_orders_page=page.startswith(ORDERS_PAGE)))

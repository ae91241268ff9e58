"""A player's private panel."""

import asyncio
from typing import Any

from bot.host.host import Host
from bot.host.messages import Reply
from bot.host.notices.kinds.turns import Missed
from bot.host.notices.notice import Notice
from bot.host.screens.result import result_of
from bot.host.screens.scene import scene_of
from bot.host.screens.telling import said, story_of
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Status
from bot.host.tables.transaction import Reading
from render.host.buttons import next_table
from render.host.tables import panel, recap
from render.host.tables.result import result_screen
from render.presenter import ORDERS_PAGE, Sight
from render.screen import Button


async def recap_of(t: LoadedTable, n: int, start: int) -> list[str]:
    unread = await history.unread(t, n, start)
    if len(unread) > history.ENTRIES_AT_ONCE:  # so many take longer than other tables can wait
        return await asyncio.to_thread(story_of(t).recap, unread, n)
    return story_of(t).recap(unread, n)


async def brief_recap(
    t: LoadedTable, n: int, start: int | None, room: int = recap.LINES
) -> recap.Brief:
    if start is None:
        return recap.Brief()
    told = await recap_of(t, n, start)
    if not (left_out := recap.too_many(told, room)):
        return recap.Brief(told)
    return recap.shortened(told, left_out, since=(await history.numbering(t)).of(start))


def _pinned(t: LoadedTable, n: int) -> list[Notice]:
    """Return the notices that wait on a panel. Of missed deadlines, the latest will do."""
    own = [k.notice for k in t.table.told.kept if k.on_panel and k.user == t.table.seats[n].user]
    missed = [notice for notice in own if isinstance(notice, Missed)]
    return [notice for notice in own if notice not in missed[:-1]]


def sight_of(host: Host, t: LoadedTable, n: int) -> Sight[Any, Any]:
    view, style = t.view(n), t.prefs_of(t.table.seats[n].user).style
    deciding = n in t.match.due and not t.table.pauses
    suggested = t.game.captains["steady"](view, host.whim) if deciding else None
    suggestions, governed = bool(t.table.terms.suggestions), bool(t.table.ministry.decrees)
    return Sight(view, t.orders_of(n), t.names, style, suggested, suggestions, governed)


async def panel_for(
    host: Host,
    t: LoadedTable,
    n: int,
    *,
    page: str = "",
    remark: str = "",
    buttons: list[Button] | None = None,
    reading: Reading | None = None,
) -> Reply:
    """Draw a page, with `buttons` in place of the usual row."""
    table, seat, scene = t.table, t.table.seats[n], scene_of(t)
    missed = await brief_recap(t, n, reading.unread_from if reading else None)
    visit_is_over = not page and (n not in scene.due or bool(table.pauses))
    elsewhere = len(await host.store.tables_waiting_for(seat.user or 0)) if visit_is_over else 0
    if table.status is Status.OVER:
        screen = result_screen(scene, await result_of(t), missed.lines, remark)
        screen.rows += filter(None, [[*next_table(elsewhere), *missed.buttons]])
        return Reply(screen, t.address)
    frame = panel.Frame(
        seat=n,
        moves=t.game.moves,
        recap=missed,
        notices=[
            remark,
            *[(await said(t, each, scene)).words for each in _pinned(t, n)],
            panel.DMS_CLOSED() if reading and reading.dms_bounced else "",
        ],
        guided=table.terms.guided,
        tip=seat.wait.tip if seat.wait else None,
        on_autopilot=t.is_absent(n),
        asked_to_vote=any(vote.by.user != seat.user for vote in table.votes),
        waiting_elsewhere=elsewhere,
    )
    screen = panel.panel(scene, frame, sight_of(host, t, n), page, buttons)
    return Reply(screen, t.address_of(n, on_orders_page=page.startswith(ORDERS_PAGE)))

"""Turning what is owed into a message, at the moment of sending it."""

import logging
from dataclasses import replace

from bot.host.host import Host
from bot.host.messages import Letter, Message, Unreachable
from bot.host.notices.announcer import can_post
from bot.host.notices.kinds.office import Briefing, Record
from bot.host.notices.kinds.seats import Lobby, LobbyChanged
from bot.host.notices.kinds.table import ChannelLost, GameOver, News, Report, Stopped
from bot.host.notices.kinds.turns import Hand, Summons
from bot.host.notices.matters import open_matters
from bot.host.notices.notice import Reach
from bot.host.notices.owed import Owed, Span
from bot.host.people.settings import Prefs
from bot.host.screens.briefing import briefing_for, record_for
from bot.host.screens.lobby import lobby_screen
from bot.host.screens.panel import brief_recap
from bot.host.screens.result import result_of
from bot.host.screens.scene import scene_of
from bot.host.screens.telling import said, story_of
from bot.host.tables import history
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Pause
from bot.host.tables.recovery import read_without_game
from bot.host.tables.results import final_places
from bot.host.tables.transaction import Broken, read_row, read_table
from bot.store.database import StoreError
from engine.match import Match, Undo, undone
from render.escaping import plain
from render.host.layout import mention
from render.host.minister.decrees import with_refresh
from render.host.notices.table import STOPPED
from render.host.notices.telling import Telling
from render.host.people import stats
from render.host.tables import posts, recap
from render.host.tables.result import result_screen, verdict_screen
from render.host.tables.scene import Scene
from render.host.tables.story import Logged
from render.language import ENGLISH, speaking
from render.screen import Screen
from render.verbs import Refused
from render.wording import listed

log = logging.getLogger(__name__)


async def word(host: Host, owed: Owed, t: LoadedTable | None) -> Letter | None:
    """Return None if there is nothing left to say. After a restart the table is read again."""
    language = ENGLISH
    try:
        t = t or await _read_again(host, owed.owner)
        language = _language(owed, t)
        with speaking(language):
            screen = await _screen(host, owed, t)
            if screen and _leads_to_the_table(owed, t):
                screen = posts.with_link(screen, scene_of(t))
    except (StoreError, Unreachable):
        raise
    except Refused:  # its table has been erased, or has stopped
        return None
    except Exception:
        log.exception("Table %x: %s could not be worded", owed.owner, type(owed.notice).__name__)
        with speaking(language):
            screen = posts.unwordable(" ".join(map(mention, owed.pings)))
    if screen is None:
        return None
    roles = (owed.role,) if owed.role else ()
    message = Message(screen, owed.address, owed.pings, owed.silent, roles)
    return Letter(owed.nonce, owed.owner, message, owed.channel, owed.user)


def _leads_to_the_table(owed: Owed, t: LoadedTable) -> bool:
    there = can_post(t.table) and owed.notice.reach is not Reach.DM
    return there and owed.channel != t.table.channel


def _language(owed: Owed, t: LoadedTable) -> str:
    """A call for one person is in their language, once they have been heard from."""
    if owed.user:
        prefs = t.prefs_of(owed.user)
        presides = t.table.unseated_minister == owed.user != t.table.opener
        # The office can be given to somebody who has never used the bot.
        return t.table.language if presides and prefs == Prefs() else prefs.language
    if owed.notice.reach in (Reach.POST, Reach.STORY) or owed.story or len(owed.pings) != 1:
        return t.table.language
    prefs = t.prefs_of(user := owed.pings[0])
    known = prefs != Prefs() or user in t.table.people or t.table.is_minister(user)
    return prefs.language if known else t.table.language


async def _read_again(host: Host, table_id: int) -> LoadedTable:
    try:
        return await read_table(host, table_id)
    except Broken:
        return await read_without_game(host, table_id, await read_row(host, table_id))


def _who(owed: Owed, t: LoadedTable) -> str:
    """Name the addressees. A mention that does not ping shows as a number on many clients."""
    names = t.table.known_names()
    who = [
        mention(user) if user in owed.pings else plain(names.get(user, ""))
        for user in owed.addressees
    ]
    who = [*filter(None, who), *([f"<@&{owed.role}>"] if owed.role else [])]
    return " ".join(who) if all(name.startswith("<@") for name in who) else listed(who)


async def _screen(host: Host, owed: Owed, t: LoadedTable) -> Screen | None:
    if isinstance(owed.notice, Stopped):
        return Screen(" ".join([*map(mention, owed.pings), STOPPED()]))
    notice, scene = owed.notice, scene_of(t)
    telling = Telling(scene, _who(owed, t))
    news, moves = await _story(t, scene, owed.story) if owed.story else ([], [])
    leader = owed.story.new_leader if owed.story else None
    digest = story_of(t).digest(moves, leader) if moves else []
    story = [*news, *digest]
    match notice:
        case Hand():
            return await _hand(owed, notice, t, telling)
        case Summons(turn) if scene.due and turn == t.match.turn:
            end = owed.story and owed.story.shift_end
            view = Match.load(t.game, t.pack, end.snapshot).view(None) if end else scene.view
            told = story_of(t).of_a_shift(moves, leader, view)
            board = Screen() if told else replace(scene, view=view).brief_board()
            screen = posts.summons(telling, news, told or digest, board)
        case Summons():  # overtaken while it waited
            screen = posts.news(Telling(scene), story, board=False)
        case ChannelLost() if Pause.CHANNEL not in t.table.pauses:
            return None
        case News():
            screen = posts.news(telling, story, notice.board)
        case Briefing():
            screen = with_refresh(await briefing_for(t, owed.user) or Screen())
        case Record():
            screen = await record_for(t, owed.user) or Screen()
        case Lobby() | LobbyChanged():
            screen = await lobby_screen(t)
        case GameOver(overruled):
            draw = verdict_screen if overruled else result_screen
            screen = draw(scene, await result_of(t), story, telling.who)
        case Report(overruled):
            if not host.chat.hides_nothing(
                t.table.guild or 0, scene.channel or 0, owed.channel or 0
            ):
                return None
            screen = stats.report(scene, t.match.winners, final_places(t.match), overruled)
        case _:
            screen = posts.call(await said(t, notice, scene, telling.who), telling.who, story)
    if notice.matter and notice.matter not in open_matters(t.table):
        screen.rows = []
    if not (screen.text or screen.notes):
        return None
    return posts.by_dm(screen, scene) if owed.user else screen


async def _hand(owed: Owed, hand: Hand, t: LoadedTable, telling: Telling) -> Screen | None:
    """Return None if its turn has been played, or its game has ended, while it waited."""
    n, seat, scene = hand.seat, t.table.seats[hand.seat], telling.scene
    if n not in scene.due or seat.user != owed.user:
        return None
    holds_any = hand.cards and t.game.hand(t.view(n))
    if not (hand.summons or (holds_any and seat.prompt == owed.address.prompt)):
        return None
    cards = t.presenter.hand(t.view(n)) if holds_any else Screen()
    room = recap.LINES_BESIDE_A_BOX if cards.notes else recap.LINES
    changes = await brief_recap(t, n, seat.seen if hand.since is None else hand.since, room)
    return posts.hand(scene.heading(telling.who, [n]), scene, changes, cards)


async def _story(t: LoadedTable, scene: Scene, span: Span) -> tuple[list[str], list[Logged]]:
    """Return the news in order, and apart from it the moves."""
    first = span.start if span.moves_from is None else min(span.start, span.moves_from)
    entries = [logged async for logged in history.scan(t, first, span.stop)]
    moves_to = span.shift_end.n if span.shift_end else span.stop
    gone, overlap = undone(logged.entry for logged in entries), t.overlap
    story = story_of(t)
    told: list[Logged] = []
    moves: list[Logged] = []
    for logged in entries:
        entry = logged.entry
        if entry.n in gone and entry.events:
            continue
        if entry.seat is None:
            if entry.n >= span.start and not (overlap and isinstance(logged.deed, Undo)):
                told.append(logged)
        elif span.moves_from is not None and span.moves_from <= entry.n < moves_to:
            moves.append(logged)
    news = [(line.n, 1, line.text) for line in story.lines(told, None)]
    # A notice that quotes an entry is among the news already.
    fresh = [placed for placed in span.notices if not isinstance(placed.notice.quotes, int)]
    news += [(placed.n, 0, (await said(t, placed.notice, scene)).words) for placed in fresh]
    ordered = [text for *_, text in sorted(news, key=lambda line: line[:2]) if text]
    return ordered, moves

"""`/help`: its first page, a page each for a player, a Minister and a moderator, and privacy."""

from collections.abc import Mapping
from enum import StrEnum, auto

from render.host import buttons, controls
from render.host.people.set_up import set_up_button
from render.language import Phrase, retold, tr
from render.presenter import AnyPresenter
from render.screen import Look, Note, Screen, button_rows
from render.wording import lines, paragraphs

HELP = Phrase("How to play here, and a guided first game")


class Reader(StrEnum):
    ANYBODY = auto()
    PLAYER = auto()
    MINISTER = auto()
    MODERATOR = auto()


class Help(controls.Control, frozen=True, tag="help"):
    reader: Reader = Reader.ANYBODY


_TITLES = {
    Reader.PLAYER: Phrase("For players"),
    Reader.MINISTER: Phrase("For Ministers"),
    Reader.MODERATOR: Phrase("For moderators"),
}
_PAGES = {
    Reader.PLAYER: Phrase(
        "When you are pinged, press **My panel**. Every move is a button there. "
        "When a game ends, **Review** on its result looks back over it.\n\n"
        "`/new` opens a table\n"
        "`/games` lists your tables\n"
        "`/orders` plays routine turns\n"
        "`/prefs` sets pings and quiet hours\n"
        "`/away` holds your clock\n"
        "`/call-minister` gets a referee\n"
        "`/leave` gives up your seat\n"
        "`/forget-me` erases your data"
    ),
    Reader.MINISTER: Phrase(
        "Whoever opens a table is its Minister, and referees it. I keep the bank and the clocks, "
        "so most games need nothing from you.\n\n"
        "`/minister desk` shows who is due, and has every power. From there you can:\n"
        "- give more time, or pause\n"
        "- replace a player who has gone\n"
        "- answer a dispute\n"
        "- rewind a mistake, or end the game\n\n"
        "The table sees each ruling. If you are playing too, the others vote on most of them."
    ),
    Reader.MODERATOR: Phrase(
        "With Manage Server, Manage Messages or the Minister's role, you can referee any table.\n\n"
        "**Set up this channel** checks my permissions, posts a notice that finds people a game, "
        "and has the main settings.\n\n"
        "`/server show` lists every setting\n"
        "`/server channels` limits where to play\n"
        "`/server ping` sets a role to ping\n"
        "`/league open` starts a league\n"
        "`/minister desk` shows the waits"
    ),
}


def games_on_offer(games: Mapping[str, AnyPresenter]) -> str:
    return lines(
        tr("Board games for friends, played a turn at a time."),
        *(f"- **{game.title}:** {retold(game.blurb)}" for game in games.values()),
    )


def first_page(games: Mapping[str, AnyPresenter], in_server: bool) -> Screen:
    text = paragraphs(
        lines("## starhost", games_on_offer(games)),
        lines(
            tr("**To learn:** try a short guided game against a computer."),
            tr("**To play:** `/new` opens a table for you and your friends."),
            tr("**Moderators:** `/server` has every setting."),
        ),
    )
    learn = [
        controls.Guided(name).button(tr("Learn {game}", game=game.title), Look.GO)
        for name, game in games.items()
    ]
    pages = [Help(reader).button(title()) for reader, title in _TITLES.items()]
    return Screen(text, rows=[*button_rows(learn), [*pages, *[set_up_button()] * in_server]])


def page_for(reader: Reader, in_server: bool) -> Screen:
    onward = {
        Reader.PLAYER: [buttons.rules(), controls.Privacy().button(tr("Privacy notice"))],
        Reader.MODERATOR: [set_up_button(Look.GO)] * in_server,
    }.get(reader, [])
    text = lines(f"## {_TITLES[reader]()}", _PAGES[reader]())
    return Screen(text, rows=[[*onward, Help().button(tr("Back"))]])


def privacy_screen() -> Screen:
    text = tr(
        "This bot is run by whoever invited it or hosts it for them. They hold its data, and can "
        "read all of it. It sends data to Discord and to nobody else, and reads no messages.\n\n"
        "**It stores** your Discord id and display name, your moves and results, your preferences, "
        "and any reason that you type. It sends you DMs only about your own tables, and `/prefs` "
        "turns off hands and pings by DM.\n\n"
        "**Others see** a game's board and public log, every hand once the game is over, and the "
        "server's results.\n\n"
        "**`/forget-me` erases** your id, name, preferences and ratings everywhere. A keyed "
        "hash of your id is kept, so that no restored backup brings you back. "
        "Daily backups last a week. A server's data is erased 30 days after it removes "
        "the bot."
    )
    return Screen(notes=[Note(tr("Privacy notice"), text)])

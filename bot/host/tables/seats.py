"""People taking, leaving and being relieved of seats and of the office."""

from bot.host.clocks import turn_clocks
from bot.host.people import Person
from bot.host.tables import pauses
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Hold, Seat, Status
from render.text import listed, plain
from render.verbs import Refused

TABLES_A_PERSON = 100


async def seat_for(s: LoadedTable, person: Person) -> Seat:
    """Return a seat for a person, if they have room for another game."""
    host, user = s.host, person.user
    if len(await host.store.open_tables_of(user)) >= TABLES_A_PERSON:
        raise Refused(
            f"{plain(person.name)} is at {TABLES_A_PERSON} tables, which is the limit. "
            "`/games` lists them, and `/leave` frees one."
        )
    s.prefs[user] = await host.prefs(user)
    newcomer = not s.table.terms.guided and not await host.store.has_finished(user, s.game.name)
    return Seat(s.table.unique_name(person.name), user, tips_left=turn_clocks.TIPS * newcomer)


def drop_votes(s: LoadedTable, why: str) -> None:
    """Drop every open request, because what the players were asked no longer means the same."""
    numbers = [str(proposal.number) for proposal in s.table.proposals if proposal.confirmed]
    s.table.proposals = []
    if numbers:
        votes = f"vote {numbers[0]} is" if len(numbers) == 1 else f"votes {listed(numbers)} are"
        s.say(f"-# {why}, so {votes} dropped.")
        s.news_is_urgent = True


def replace(s: LoadedTable, n: int, successor: Seat) -> None:
    """Hand over a seat and its cards. Its orders, clock and old buttons end here."""
    table, old = s.table, s.table.seats[n]
    if old.user is not None:
        table.remember(old.user)
    successor.prompt, successor.seen = old.prompt + 1, s.match.length
    table.seats[n] = successor
    table.invitations = [invitation for invitation in table.invitations if invitation.seat != n]
    table.quitters = [user for user in table.quitters if user != successor.user]
    drop_votes(s, "A seat has changed hands")
    table.undo, table.hands_turn = None, -1


def to_computer(s: LoadedTable, n: int, level: str = "steady") -> None:
    replace(s, n, Seat(s.table.computer_name(), level=level))


async def depart(s: LoadedTable, user: int) -> None:
    """Give up somebody's seat to a computer, and their office to the next player."""
    table, n = s.table, s.table.seat_of(user)
    if n is not None and table.status is Status.LOBBY:
        del table.seats[n]
        drop_votes(s, "Somebody has left the lobby")
    elif n is not None and table.status is Status.PLAYING:
        leaver = Person(user, table.seats[n].name)
        table.quitters.append(user)
        to_computer(s, n)
        s.note("left", n, by=leaver)
    if table.is_minister(user):
        await _pass_office(s)
    if table.opener == user:
        table.opener = next(iter(table.people), None)
    if table.people or table.minister:
        return
    if table.status is Status.LOBBY:
        table.status = Status.CLOSED
    else:
        pauses.release(s, Hold.MINISTER, Hold.DISPUTE)  # nobody is left to lift them


async def _pass_office(s: LoadedTable) -> None:
    table = s.table
    assert table.minister is not None
    if s.started:
        table.remember(table.minister.user)
    heirs = [Person(seat.user, seat.name) for seat in table.seats if seat.user is not None]
    table.minister = None
    if heirs and not (await s.host.server(table.guild)).moderators_only:
        table.minister = heirs[0]
    if table.status is Status.PLAYING:
        s.say(
            f"**{plain(table.minister.name)}** is now the Minister."
            if table.minister
            else "The Minister's office is vacant: any moderator may act, or take it."
        )
        s.news_is_urgent = True

"""The powers over who sits where, who holds the office and where the table stands."""

from bot.host.clocks.clock import DAY
from bot.host.minister.powers.power import PLAYER, Power, Use, Values
from bot.host.notices.kinds.office import OfficeGiven
from bot.host.notices.kinds.seats import SeatDeclined, SeatOffered
from bot.host.notices.kinds.table import Moved
from bot.host.people.person import Person
from bot.host.people.settings import settings_of
from bot.host.tables import history, pauses, seats, stakes
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Invitation, Pause
from bot.host.tables.seat import Seat
from bot.host.tables.table import OPEN
from engine.game import LEVELS, Remove
from engine.match import TableNote
from engine.notes import Noted
from render.escaping import plain
from render.host.layout import channel_link
from render.host.minister import powers as words
from render.screen import Screen
from render.verbs import Kind, Param, Refused

INVITATION_LIFE = DAY
SUCCESSOR = Param("person", words.SUCCESSOR(), Kind.PERSON, required=False)
LEVEL = Param("level", words.LEVEL(), required=False, choices=LEVELS)
NEW_MINISTER = Param("person", words.NEW_MINISTER(), Kind.PERSON)
WHERE_TO = Param("channel", words.WHERE_TO(), Kind.CHANNEL)


async def require_in_play(t: LoadedTable, n: int) -> None:
    if n in await history.removed_seats(t):
        raise Refused(words.REMOVED, player=t.names[n])


def _check_newcomer(t: LoadedTable, person: Person, n: int) -> None:
    table, name = t.table, plain(person.name)
    if table.seat_of(person.user) is not None:
        raise Refused(words.SEATED_ALREADY, name=name)
    if stakes.saw_a_hand(table, person.user):
        raise Refused(words.SAW_A_HAND, name=name)
    if stakes.seats_held(table, person.user) - {n}:
        raise Refused(words.HELD_ANOTHER, name=name)


async def _hand_over(use: Use, n: int, successor: Seat) -> None:
    old = use.t.table.seats[n].user
    await seats.hand_over(use.t, n, successor)
    use.log(TableNote(Noted.REPLACE.value, (n,)), old)


@Power("seat replace", words.REPLACE, (PLAYER, SUCCESSOR, LEVEL), on_silence=True)
async def replace(
    use: Use, player: int, person: Person | None = None, level: str = "steady"
) -> None:
    t, table = use.t, use.t.table
    await require_in_play(t, player)
    if person is None:
        await _hand_over(use, player, Seat(table.computer_name(), level=level))
        return
    _check_newcomer(t, person, player)
    use.log(TableNote(Noted.INVITE.value, (player,)))
    expires, entry = t.now + INVITATION_LIFE, t.match.length - 1
    invitation = Invitation(player, person.user, use.by, use.reason, expires, person.name, entry)
    table.invitations = [i for i in table.invitations if i.user != person.user]
    seats.withdraw(t, [i for i in table.invitations if i.seat == player])
    table.invitations.append(invitation)
    await t.involve(person.user)
    t.tell(SeatOffered(entry, table.seats[player].name, expires), person.user)


async def answer_invitation(t: LoadedTable, person: Person, accepts: bool) -> None:
    t.require_playing()
    invitation = next((i for i in t.table.invitations if i.user == person.user), None)
    if invitation is None or invitation.expires < t.now:
        raise Refused(words.NO_INVITATION)
    t.table.invitations.remove(invitation)
    n = invitation.seat
    if not accepts:
        t.tell(SeatDeclined(person.name, t.table.seats[n].name), invitation.by.user)
        return
    _check_newcomer(t, person, n)
    await _hand_over(Use(t, invitation.by, invitation.reason), n, await seats.seat_for(t, person))


@Power("seat remove", words.REMOVE, (PLAYER,))
async def remove(use: Use, player: int) -> None:
    t, old = use.t, use.t.table.seats[player]
    use.log(Remove(player), old.user)
    await seats.hand_over(t, player, Seat(old.name, named_for=old.user))


def _hand(t: LoadedTable, values: Values) -> Screen:
    return words.inspected(t.names[values["player"]], t.presenter.hand(t.view(values["player"])))


@Power(
    "seat inspect",
    words.INSPECT,
    (PLAYER,),
    noted="inspect",
    offered=lambda use: use.neutral,
    shows=_hand,
)
async def inspect(use: Use, player: int) -> None:
    t = use.t
    if not use.neutral:
        raise Refused(words.HAS_PLAYED)
    await require_in_play(t, player)
    use.note_about(player)
    if use.by.user not in t.table.stakes.inspectors:
        t.table.stakes.inspectors.append(use.by.user)


@Power("office give", words.GIVE_OFFICE, (NEW_MINISTER,), noted="office", statuses=OPEN)
async def give_office(use: Use, person: Person) -> None:
    t, table = use.t, use.t.table
    if table.is_minister(person.user):
        raise Refused(words.MINISTER_ALREADY, name=plain(person.name))
    if not (await settings_of(t.store, table.guild)).may_hold_office(person):
        raise Refused(words.NOT_A_MODERATOR)
    notice = OfficeGiven(person.name, use.by.name, use.reason)
    if t.started:
        use.note()
        notice = OfficeGiven(person.name)
    concerned = [table.minister.user, person.user] if table.minister else [person.user]
    for user in concerned:
        await t.involve(user)
    table.minister = Person(person.user, person.name)
    t.tell(notice, *(user for user in concerned if user != use.by.user))


@Power(
    "office take",
    words.TAKE_OFFICE,
    noted="office",
    statuses=OPEN,
    routine=True,
    offered=lambda use: not use.t.table.is_minister(use.by.user),
)
async def take_office(use: Use) -> None:
    await give_office.use(use, use.by)


@Power("table move", words.MOVE, (WHERE_TO,), noted="move", from_elsewhere=True)
async def move(use: Use, channel: int, parent: int | None = None) -> None:
    t, table = use.t, use.t.table
    if await t.store.latest_table(channel, OPEN) is not None:
        raise Refused(words.CHANNEL_TAKEN, channel=channel_link(channel))
    use.note()
    t.tell(Moved(t.match.length - 1, channel))
    table.channel, table.thread.parent, table.thread.own = channel, parent, False
    pauses.lift(t, Pause.CHANNEL)

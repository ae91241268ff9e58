"""The powers over who sits where, who holds the office and where the table stands."""

from bot.host.clocks.clock import DAY
from bot.host.commands import base
from bot.host.commands.base import OPEN, Press
from bot.host.commands.playing import open_panel
from bot.host.edit_table import edit_table
from bot.host.host import Host
from bot.host.messages import Message, Reply, aside
from bot.host.minister.powers.use import Use, proclaim
from bot.host.notices import announcer
from bot.host.people import Caller, Person, mention
from bot.host.tables import pauses, seats
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Hold, Invitation
from engine.game import Remove
from engine.match import undone
from engine.notation import write
from render.screen import Look, Screen, button
from render.text import paragraphs, plain, timestamp
from render.verbs import Refused

INVITATION_LIFE = DAY


async def removed_seats(s: LoadedTable) -> set[int]:
    log = [logged.entry for logged in await s.history()]
    gone = undone(log)
    rulings = {entry.action for entry in log if entry.seat is None and entry.n not in gone}
    return {n for n in range(len(s.table.seats)) if write(Remove(n)) in rulings}


async def require_in_play(s: LoadedTable, n: int) -> None:
    if n in await removed_seats(s):
        raise Refused(f"{s.names[n]} was removed from the game.")


def _check_newcomer(s: LoadedTable, person: Person) -> None:
    if s.table.seat_of(person.user) is not None:
        raise Refused(f"{plain(person.name)} has a seat at this table already.")
    if person.user in s.table.inspectors:
        raise Refused(f"{plain(person.name)} has seen a hand at this table, and so cannot play.")


def _note_handover(use: Use, n: int, old_name: str) -> None:
    use.note("replace", n)
    use.s.say(f"-# The seat was {old_name}'s. The log now tells its moves under the new name.")


async def replace(
    use: Use, player: int, person: Person | None = None, level: str = "steady"
) -> None:
    s, table, old = use.s, use.s.table, use.s.names[player]
    await require_in_play(s, player)
    if person is None:
        seats.to_computer(s, player, level)
        _note_handover(use, player, old)
        return
    _check_newcomer(s, person)
    use.note("invite", player)
    proclaim(s)
    invitation = Invitation(player, person.user, use.by, use.reason, s.now + INVITATION_LIFE)
    others = [i for i in table.invitations if i.seat != player and i.user != person.user]
    table.invitations = [*others, invitation]
    table.remember(person.user)
    s.prefs[person.user] = await s.host.prefs(person.user)
    text = f"will you take over {old}'s seat? The offer ends {timestamp(invitation.expires)}."
    buttons = [button("Take the seat", "/seat yes", Look.GO), button("No thanks", "/seat no")]
    announcer.call(s, person.user, text, buttons)


async def answer_invitation(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        base.require_playing(s)
        invitation = next((i for i in s.table.invitations if i.user == caller.user), None)
        if invitation is None or invitation.expires < s.now:
            raise Refused("There is no seat on offer to you at this table.")
        s.table.invitations.remove(invitation)
        n, old = invitation.seat, s.names[invitation.seat]
        if press.argument != "yes":
            s.say(f"{plain(caller.person.name)} declined {old}'s seat.")
            proclaim(s)
            return aside("The table has been told.")
        _check_newcomer(s, caller.person)
        seats.replace(s, n, await seats.seat_for(s, caller.person))
        _note_handover(Use(s, invitation.by, invitation.reason), n, old)
        proclaim(s)
    return await open_panel(host, caller, press)


async def remove(use: Use, player: int) -> None:
    s, old = use.s, use.s.table.seats[player]
    use.log(Remove(player))
    seats.to_computer(s, player)
    seat = s.table.seats[player]
    seat.name, seat.named_for = old.name, old.user
    proclaim(s, with_board=True)


async def inspect(use: Use, player: int) -> Screen:
    s = use.s
    await require_in_play(s, player)
    use.note("inspect", player)
    if use.by.user not in s.table.inspectors:
        s.table.inspectors.append(use.by.user)
    hand = s.presenter.hand(s.view(player))
    heading = f"The hand of **{s.names[player]}**. The table has been told that you looked."
    return Screen(paragraphs(heading, hand.text), hand.notes)


async def give_office(use: Use, person: Person) -> None:
    s, table = use.s, use.s.table
    if table.is_minister(person.user):
        raise Refused(f"{plain(person.name)} is the Minister already.")
    if not (await s.host.server(table.guild)).may_hold_office(person):
        raise Refused("In this server only a moderator may be Minister.")
    if s.started:
        use.note("office")
    else:
        why = f" Reason: “{plain(use.reason)}”" if use.reason else ""
        s.say(f"**{plain(use.by.name)}** changed the Minister.{why}")
    if table.minister:
        table.remember(table.minister.user)
    table.minister = Person(person.user, person.name)
    s.say(f"The Minister is now {mention(person.user)}.")
    s.news_is_urgent = True


async def take_office(use: Use) -> None:
    assert use.s.caller is not None
    await give_office(use, use.s.caller.person)


async def move(use: Use, channel: int) -> None:
    s, table = use.s, use.s.table
    if await s.host.store.latest_table(channel, OPEN) is not None:
        raise Refused(f"There is already a game in <#{channel}>. Pick a free channel or thread.")
    use.note("move")
    s.post(Message(Screen(f"{table.news[-1]}\nThe game goes on in <#{channel}>.")))
    table.channel = channel
    pauses.release(s, Hold.CHANNEL)
    s.summon_again = True

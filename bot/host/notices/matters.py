"""What is still open at a table, for the messages and the pings that are about it."""

from bot.host.notices.kinds import office, seats, turns, votes
from bot.host.notices.kinds.table import LOST_CHANNEL
from bot.host.tables.parts import Pause
from bot.host.tables.table import Status, Table


def open_matters(table: Table) -> frozenset[str]:
    """Name what can still be settled by the buttons of a message."""
    ministry = table.ministry
    matters = {votes.vote(proposal.number) for proposal in table.votes}
    if table.status is not Status.CLOSED:
        matters |= {seats.offer_at(invitation.entry) for invitation in table.invitations}
    matters |= {office.choice_of(ministry.decrees)} if ministry.decrees else set()
    matters |= {office.DISPUTE} if ministry.dispute else set()
    matters |= {seats.LOBBY, seats.ABOUT_THE_LOBBY} if table.status is Status.LOBBY else set()
    return frozenset(matters)


def causes(table: Table, user: int) -> set[str]:
    """Name what is worth pinging somebody about."""
    n = table.seat_of(user)
    found = {"", *open_matters(table)}
    found -= {votes.vote(proposal.number) for proposal in table.votes if user in proposal.votes}
    if n is not None and table.seats[n].autopilot and table.status is Status.PLAYING:
        found.add(turns.AUTOPILOT)
    return found | {LOST_CHANNEL} if Pause.CHANNEL in table.pauses else found

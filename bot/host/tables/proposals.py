"""Dropping the requests that a change to their table has overtaken."""

from bot.host.notices.kinds.votes import Fate, VoteDropped
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Proposal


def drop_votes(t: LoadedTable, fate: Fate, proposals: list[Proposal] | None = None) -> None:
    """Drop open requests, all if none are named, because they no longer mean the same."""
    for proposal in list(t.table.ministry.proposals if proposals is None else proposals):
        t.table.ministry.proposals.remove(proposal)
        if proposal.confirmed:
            t.tell(VoteDropped(proposal.number, fate), proposal.by.user)

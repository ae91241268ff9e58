"""Dropping the requests that a change to their table has overtaken."""

from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Proposal
from render.host.notices.votes import Fate, VoteDropped


def drop_votes(t: LoadedTable, fate: Fate, proposals: list[Proposal] | None = None) -> None:
    """Drop open requests, all if none are named, because they no longer mean the same."""
    for proposal in list(t.table.proposals if proposals is None else proposals):
        t.table.proposals.remove(proposal)
        if proposal.confirmed:
            t.tell(VoteDropped(proposal.number, fate), proposal.by.user)

"""Uses of a power that wait: for their user's confirmation, or for the players' consent."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.host.clocks import turn_clocks
from bot.host.clocks.clock import DAY, Timer
from bot.host.minister.authority import is_official
from bot.host.minister.powers.catalogue import powers_of
from bot.host.minister.powers.power import Power, Use, Values
from bot.host.notices.kinds.votes import Fate, VoteCarried, VoteDropped, VoteOpened
from bot.host.notices.notice import Terms
from bot.host.people.person import Caller, Person
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.parts import Authority, Proposal
from bot.host.tables.stakes import is_neutral
from bot.host.tables.table import Table
from render.host.minister import voting as words
from render.verbs import Kind, Refused

CONSENT_WINDOW = DAY
OPEN_PROPOSALS = 3


class Count(NamedTuple):
    """How a vote stands once somebody has cast theirs."""

    ayes: int
    needed: int
    open: bool = False
    carried: bool = False
    impossible: Refused | None = None


def _voters(table: Table, proposer: int) -> list[int]:
    return [user for user in table.people if user != proposer]


def needed(table: Table, proposal: Proposal) -> int:
    return len(_voters(table, proposal.by.user)) // 2 + 1


async def use_by(t: LoadedTable, by: Person, reason: str = "", interaction: int = 0) -> Use:
    authority = Authority.NEUTRAL if await is_neutral(t, by.user) else Authority.OWN
    return Use(t, by, reason, interaction=interaction, authority=authority)


def needs_consent(use: Use, power: Power, values: Values) -> bool:
    if use.neutral or not _voters(use.t.table, use.by.user):
        return False
    return power.needs_vote(use, values) if power.needs_vote else not power.routine


async def _terms(t: LoadedTable, power: Power, values: Values) -> Terms:
    kinds = {param.name: param.kind for param in power.params}
    given = {name: values[name] for name in kinds if name in values}
    terms: Terms = {}
    for name, value in (await power.terms(t, values) if power.terms else given).items():
        if kinds.get(name) is Kind.SEAT:
            terms[name] = t.names.raw[value]
        else:
            terms[name] = value.name if isinstance(value, Person) else value
    return terms


async def _rehearse(use: Use, power: Power, values: Values) -> None:
    """Try it on a copy of the table, and raise Refused if it cannot be done."""
    await power.carry_out(replace(use, t=use.t.copy()), values)


async def obstacle(t: LoadedTable, power: str, values: Values) -> Refused | None:
    """Return why what the table has agreed to cannot be done, if it cannot."""
    use = Use(t, Person(0, ""), "", authority=Authority.TABLE)
    try:
        await _rehearse(use, powers_of([t.title])[power], values)
    except Refused as why:
        return why
    return None


async def propose(use: Use, power: Power, values: Values) -> Proposal:
    t, table = use.t, use.t.table
    await _rehearse(use, power, values)
    table.ministry.proposals = [
        p for p in table.ministry.proposals if p.confirmed or p.by.user != use.by.user
    ]
    own = [p for p in table.ministry.proposals if p.by.user == use.by.user]
    if same := next((p for p in own if (p.power, p.values) == (power.name, values)), None):
        raise Refused(words.ASKED_ALREADY, number=same.number)
    if len(own) >= OPEN_PROPOSALS:
        raise Refused(words.TOO_MANY, most=OPEN_PROPOSALS)
    table.ministry.proposals_made += 1
    proposal = Proposal(
        number=table.ministry.proposals_made,
        power=power.name,
        values=values,
        terms=await _terms(t, power, values),
        reason=use.reason,
        by=use.by,
        expires=t.now + CONSENT_WINDOW,
        confirmed=False,
        lifts=power.lifts(t) if power.lifts else None,
    )
    table.ministry.proposals.append(proposal)
    for person in (use.by, *values.values()):
        if isinstance(person, Person):
            await t.involve(person.user)
    if not power.confirm:
        _ask_the_players(t, proposal, power)
    return proposal


def _aimed_at_the_absent(t: LoadedTable, proposal: Proposal) -> bool:
    player = proposal.values.get("player")
    targets = [player] if isinstance(player, int) else t.match.due
    return all(turn_clocks.is_long_absent(t, t.table.seats[n]) for n in targets)


def _ask_the_players(t: LoadedTable, proposal: Proposal, power: Power) -> None:
    table = t.table
    proposal.confirmed = True
    proposal.expires = min(t.now + CONSENT_WINDOW, table.ending.verdict_expires or float("inf"))
    proposal.on_silence = power.on_silence and _aimed_at_the_absent(t, proposal)
    notice = VoteOpened(
        proposal.number,
        table.restored,
        proposal.request,
        needed(table, proposal),
        proposal.expires,
        proposal.on_silence,
    )
    t.tell(notice, *_voters(table, proposal.by.user))


def find(t: LoadedTable, number: int, era: int) -> Proposal:
    found = next((p for p in t.table.ministry.proposals if p.number == number), None)
    if found is None or found.expires < t.now or era != t.table.restored:
        raise Refused(words.SETTLED)
    return found


async def confirm(t: LoadedTable, caller: Caller, proposal: Proposal) -> None:
    power = powers_of([t.title])[proposal.power]
    if proposal.confirmed or proposal.by.user != caller.user:
        raise Refused(words.NOT_YOURS_TO_CONFIRM)
    use = await use_by(t, proposal.by, proposal.reason, caller.interaction)
    if needs_consent(use, power, proposal.values):
        _ask_the_players(t, proposal, power)
        return
    t.table.ministry.proposals.remove(proposal)
    await power.carry_out(use, proposal.values)


def _drop(t: LoadedTable, proposal: Proposal, fate: Fate, by: str = "") -> None:
    t.table.ministry.proposals.remove(proposal)
    author = None if fate is Fate.WITHDRAWN else proposal.by.user
    values = proposal.values if fate is Fate.IMPOSSIBLE else None
    t.tell(VoteDropped(proposal.number, fate, proposal.request, by, values), author)


async def _enact(
    t: LoadedTable, proposal: Proposal, carried: VoteCarried, interaction: int = 0
) -> Refused | None:
    """Do what was asked, or return why it can no longer be done."""
    if why := await obstacle(t, proposal.power, proposal.values):
        _drop(t, proposal, Fate.IMPOSSIBLE)
        return why
    t.table.ministry.proposals.remove(proposal)
    t.tell(carried, proposal.by.user)
    use = Use(t, proposal.by, proposal.reason, interaction=interaction, authority=Authority.TABLE)
    await powers_of([t.title])[proposal.power].carry_out(use, proposal.values)
    return None


async def cast(t: LoadedTable, caller: Caller, proposal: Proposal, agree: bool) -> Count:
    table, voters = t.table, _voters(t.table, proposal.by.user)
    decisive = await is_neutral(t, caller.user) and await is_official(t, caller)
    withdrawn = caller.user == proposal.by.user and not agree
    if not proposal.confirmed or not (caller.user in voters or decisive or withdrawn):
        raise Refused(words.NOT_A_VOTER)
    table.remember(caller.user)
    proposal.votes[caller.user] = agree
    votes = [proposal.votes.get(user) for user in voters]
    count, by = Count(votes.count(True), needed(table, proposal)), caller.person.name * decisive
    if agree and (decisive or count.ayes >= count.needed):
        carried = VoteCarried(proposal.number, count.ayes, len(voters), by)
        impossible = await _enact(t, proposal, carried, caller.interaction)
        return count._replace(carried=True, impossible=impossible)
    if withdrawn:
        _drop(t, proposal, Fate.WITHDRAWN)
    elif decisive or count.ayes + votes.count(None) < count.needed:
        _drop(t, proposal, Fate.VETOED if decisive else Fate.REFUSED, by)
    else:
        return count._replace(open=True)
    return count


def timers(t: LoadedTable) -> Iterator[Timer]:
    return (Timer(p.expires, partial(_close, t, p)) for p in t.table.ministry.proposals)


async def _close(t: LoadedTable, proposal: Proposal) -> None:
    """End a vote whose time is up. The silence of those long absent may yet carry it."""
    table = t.table
    if not proposal.confirmed:
        table.ministry.proposals.remove(proposal)
        return
    voters = [seat for seat in table.seats if seat.user not in (None, proposal.by.user)]
    ayes = sum(proposal.votes.get(seat.user or 0, False) for seat in voters)
    silent = sum(s.user not in proposal.votes and turn_clocks.is_long_absent(t, s) for s in voters)
    enough = ayes + silent >= needed(table, proposal)
    if proposal.on_silence and enough and _aimed_at_the_absent(t, proposal):
        carried = VoteCarried(proposal.number, ayes, len(voters), silent=silent)
        await _enact(t, proposal, carried)
    else:
        _drop(t, proposal, Fate.LAPSED)

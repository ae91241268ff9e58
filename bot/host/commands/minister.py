"""Who may use the Minister's powers, and whose consent they need."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from bot.host import announce, ending, seating
from bot.host.clock import DAY
from bot.host.commands import base, powers
from bot.host.commands.base import Channel, Command, Press, PressHandler, Suggester, table_here
from bot.host.commands.lobby import check_channel
from bot.host.commands.playing import open_panel, with_seats
from bot.host.commands.powers import Power, Use, powers_of
from bot.host.host import Host
from bot.host.messages import Placing, Reply, aside
from bot.host.people import Caller, Person, mention
from bot.host.salvage import BeyondRepair, replayed, salvage
from bot.host.sitting import Sitting
from bot.host.table import Proposal, Status, Table
from bot.host.title import Title
from bot.host.visit import Broken, look, read_row, save, settle, visit
from bot.store.writer import Conflict
from render.screen import Look, Screen, button
from render.text import clip, count, duration, lines, plain, tidy, timestamp
from render.verbs import Choice, Kind, Param, Refused

CONSENT_WINDOW = DAY
OPEN_PROPOSALS = 3
REASON_LENGTH = 200


async def is_official(host: Host, table: Table, caller: Caller) -> bool:
    if caller.guild is None or caller.guild != table.guild:
        return False
    server = await host.server(table.guild)
    if table.is_minister(caller.user):
        return server.may_hold_office(caller.person)
    return server.moderates(caller.person)


async def require_official(s: Sitting, caller: Caller) -> None:
    if not await is_official(s.host, s.table, caller):
        raise Refused(
            "Only this table's Minister, or a moderator of its server, can do that. "
            "Players can use `/call-minister`."
        )


def read_reason(typed: str) -> str:
    reason = tidy(typed)
    if len(reason) > REASON_LENGTH:
        raise Refused(f"Keep the reason to {REASON_LENGTH} characters. That was {len(reason):,}.")
    return reason


def _voters(table: Table, proposer: int) -> list[int]:
    return [user for user in table.people if user != proposer]


def _needs_consent(s: Sitting, power: Power, user: int) -> bool:
    playing = s.started and s.table.seat_of(user) is not None
    return playing and not power.alone and bool(_voters(s.table, user))


async def _carry_out(use: Use, power: Power, values: dict[str, Any]) -> Screen | None:
    if use.s.table.status not in power.statuses:
        base.require_playing(use.s)
        raise Refused("That is for a game that is over.")
    return await power.use(use, **values)


def _summary(s: Sitting, power: Power, by: Person, values: dict[str, Any], reason: str) -> str:
    def said(param: Param) -> str:
        value = values[param.name]
        match param.kind:
            case Kind.SEAT:
                return s.names[value]
            case Kind.PERSON:
                return plain(value.name)
            case Kind.CHANNEL:
                return f"<#{value}>"
            case Kind.DURATION:
                return duration(value)
        return plain(clip(str(value), 40))

    given = "".join(f", {p.name}: {said(p)}" for p in power.params if p.name in values)
    return f"{plain(by.name)} asks for **{power.name}**{given}. Reason: “{plain(reason)}”"


async def _propose(use: Use, power: Power, values: dict[str, Any]) -> Reply:
    s, table = use.s, use.s.table
    # A rehearsal on a copy, so that nobody is asked to agree to what the rules would refuse.
    rehearsal = await look(s.host, table.id)
    rehearsal.caller = s.caller
    await _carry_out(Use(rehearsal, use.by, use.reason), power, values)
    table.proposals = [p for p in table.proposals if p.confirmed or p.by.user != use.by.user]
    if sum(p.by.user == use.by.user for p in table.proposals) >= OPEN_PROPOSALS:
        raise Refused(f"You have {OPEN_PROPOSALS} requests open. Wait for the players to answer.")
    table.proposals_made += 1
    summary = _summary(s, power, use.by, values, use.reason)
    expires = s.now + CONSENT_WINDOW
    proposal = Proposal(
        table.proposals_made, power.name, values, use.reason, summary, use.by, expires
    )
    table.proposals.append(proposal)
    table.remember(use.by.user)
    if not power.confirm:
        return _ask_the_players(s, proposal)
    proposal.confirmed = False
    sure = button(f"Confirm {power.name}", f"/confirm {proposal.number}", Look.DANGER)
    return Reply(Screen(lines(summary, f"**{power.confirm}**"), rows=[[sure]]), s.address)


def _ask_the_players(s: Sitting, proposal: Proposal) -> Reply:
    voters = _voters(s.table, proposal.by.user)
    needed = count(len(voters) // 2 + 1, "other player")
    text = lines(
        " ".join(map(mention, voters)),
        f"**Vote {proposal.number}:** {proposal.summary}",
        f"-# It needs {needed}, or a moderator who is not playing. "
        f"Voting ends {timestamp(proposal.expires)}.",
    )
    announce.call_everyone(s, Screen(text, rows=[announce.ballot(proposal)]), voters)
    return Reply(Screen(f"You are playing, so this needs {needed} to agree. They have been asked."))


def _done(shown: Screen | None) -> Reply:
    return Reply(shown or Screen("Done. The table has been told."), placing=Placing.ASIDE)


async def _find_table(host: Host, caller: Caller, power: Power, label: str) -> int:
    if label:
        return base.read_label(label)
    with suppress(Refused):
        return await table_here(host, caller, power.statuses)
    return await table_here(host, caller)


async def use_power(
    power: Power, host: Host, caller: Caller, reason: str = "", table: str = "", **values: Any
) -> Reply:
    table_id = await _find_table(host, caller, power, table)
    if power.use in (powers.rebuild, powers.end):
        with suppress(Broken):
            await look(host, table_id)  # marks it, if its save turns out to be damaged
        if (await read_row(host, table_id, caller)).broken:
            reply = await _mend(host, caller, table_id, power, read_reason(reason))
            if reply:
                return reply
    try:
        async with visit(host, table_id, caller) as s:
            await require_official(s, caller)
            use = Use(s, Person(caller.user, caller.person.name), read_reason(reason))
            if not use.reason and not power.alone:
                raise Refused("Give a `reason` in words. The table will see it.")
            if power.use is powers.inspect and s.table.seat_of(caller.user) is not None:
                raise Refused("You are playing, so you may never see another player's hand.")
            values = await _resolve(s, power, values)
            if power.confirm or _needs_consent(s, power, caller.user):
                return await _propose(use, power, values)
            return _done(await _carry_out(use, power, values))
    except Conflict:
        raise Refused("A game has just opened in that channel. Pick another.") from None


async def _resolve(s: Sitting, power: Power, values: dict[str, Any]) -> dict[str, Any]:
    values = with_seats(s, power.params, values)
    for name, value in values.items():
        if isinstance(value, Channel):
            check_channel(await s.host.server(s.table.guild), value.id, value.parent)
            base.require_permissions(value.missing, f"in <#{value.id}>")
            values[name] = value.id
    return values


async def _mend(
    host: Host, caller: Caller, table_id: int, power: Power, reason: str
) -> Reply | None:
    """Rebuild a stopped table, or close one that is beyond repair. None: now end it as usual."""
    async with host.lock(table_id):
        row = await read_row(host, table_id, caller)
        s = await salvage(host, table_id, row, None)
        await require_official(s, caller)
        use, rebuilding = Use(s, Person(caller.user, caller.person.name), reason), True
        if power.use is powers.end:
            try:
                await replayed(s)
            except BeyondRepair:
                rebuilding = False
        if rebuilding:
            await powers.rebuild(use)
        else:
            s.table.status, s.news_is_urgent = Status.CLOSED, True
            s.say(
                f"**Game over**, with no result. {plain(use.by.name)} closed it: “{plain(reason)}”"
            )
        await settle(s)
        await save(s, row)
    return None if rebuilding and power.use is powers.end else _done(None)


def _proposal(s: Sitting, number: str) -> Proposal:
    found = next((p for p in s.table.proposals if str(p.number) == number), None)
    if found is None or found.expires < s.now:
        raise Refused("That request has been settled, or has lapsed.")
    return found


async def _enact(s: Sitting, proposal: Proposal) -> Screen | None:
    s.table.proposals.remove(proposal)
    power = powers_of(s.host.titles.values())[proposal.power]
    return await _carry_out(Use(s, proposal.by, proposal.reason), power, proposal.values)


async def confirm(host: Host, caller: Caller, press: Press) -> Reply:
    async with visit(host, press.address.table, caller) as s:
        await require_official(s, caller)
        proposal = _proposal(s, press.argument)
        if proposal.confirmed or proposal.by.user != caller.user:
            raise Refused("That request is not waiting for your confirmation.")
        proposal.confirmed = True
        if _needs_consent(s, powers_of(host.titles.values())[proposal.power], caller.user):
            return _ask_the_players(s, proposal)
        return _done(await _enact(s, proposal))._replace(placing=Placing.PRIVATE)


async def vote(agree: bool, host: Host, caller: Caller, press: Press) -> Reply:
    async with visit(host, press.address.table, caller) as s:
        proposal = _proposal(s, press.argument)
        voters = _voters(s.table, proposal.by.user)
        playing = s.table.seat_of(caller.user) is not None
        decisive = not playing and await is_official(host, s.table, caller)
        withdrawn = caller.user == proposal.by.user and not agree
        if not proposal.confirmed or not (caller.user in voters or decisive or withdrawn):
            raise Refused("Only the other players, or a moderator who is not playing, decide this.")
        proposal.votes[caller.user] = agree
        cast = [proposal.votes.get(user) for user in voters]
        ayes, needed = cast.count(True), len(voters) // 2 + 1
        if agree and (decisive or ayes >= needed):
            who = (
                plain(caller.person.name) if decisive else f"{ayes} of {len(voters)} other players"
            )
            s.say(f"-# Vote {proposal.number} was carried by {who}.")
            await _enact(s, proposal)
            return aside("Agreed, and done.")
        if not agree and (decisive or withdrawn or ayes + cast.count(None) < needed):
            s.table.proposals.remove(proposal)
            s.say(f"This was {'withdrawn' if withdrawn else 'refused'}: {proposal.summary}")
            s.news_is_urgent = True
            return aside("The request has been dropped.")
        return aside(f"Your vote is counted: {ayes} of the {needed} needed agree so far.")


async def answer_invitation(host: Host, caller: Caller, press: Press) -> Reply:
    async with visit(host, press.address.table, caller) as s:
        table = s.table
        invitation = next((i for i in table.invitations if i.user == caller.user), None)
        if invitation is None or invitation.expires < s.now:
            raise Refused("There is no seat on offer to you at this table.")
        table.invitations.remove(invitation)
        if press.argument != "yes":
            s.say(f"{plain(caller.person.name)} declined the seat.")
            s.news_is_urgent = True
            return aside("The table has been told.")
        powers.check_newcomer(s, caller.person)
        old = s.names[invitation.seat]
        seating.replace(s, invitation.seat, await seating.seat_for(s, caller.person))
        Use(s, invitation.by, invitation.reason).note("replace", invitation.seat)
        s.say(f"-# The seat was {old}'s.")
    return await open_panel(host, caller, press)


async def press_power(host: Host, caller: Caller, press: Press) -> Reply:
    power = powers_of(host.titles.values()).get(press.argument)
    if power is None or not power.alone or any(param.required for param in power.params):
        raise Refused("Use `/minister` for that.")
    return await use_power(power, host, caller, table=f"{press.address.table:x}")


async def _suggest(power: Power, param: Param, host: Host, caller: Caller) -> Iterable[Choice]:
    s = await look(host, await _find_table(host, caller, power, ""))
    if param.kind is Kind.SEAT:
        seats = [(seat.name, ending.conduct(seat)) for seat in s.table.seats]
        return [Choice(f"{name} ({said})" if said else name, name) for name, said in seats]
    if power.use is powers.rewind:
        return await powers.turn_starts(s)
    own = any(verb.name == power.name for verb in s.presenter.rulings)
    return param.suggest(s.view(None)) if param.suggest and own else ()


async def _suggest_tables(host: Host, caller: Caller) -> list[Choice]:
    choices = []
    for table_id in await host.store.open_tables_in(caller.guild or 0):
        s = await salvage(host, table_id, await read_row(host, table_id, None), None)
        if await is_official(host, s.table, caller):
            trouble = "Lost its channel: " if s.table.trouble else ""
            label = f"{trouble}{s.presenter.title} with {', '.join(s.names.raw)}"
            choices.append(Choice(label, s.table.label))
    return sorted(choices)


def commands(titles: Iterable[Title]) -> list[Command]:
    found = []
    for power in powers_of(titles).values():
        why = Param("reason", "Why. The table sees it", required=not power.alone)
        suggesters: dict[str, Suggester] = {
            param.name: partial(_suggest, power, param)
            for param in power.params
            if param.suggest or param.kind is Kind.SEAT or power.use is powers.rewind
        }
        params = (*power.params, why)
        if power.from_elsewhere:
            params += (Param("table", "A table in another channel", required=False),)
            suggesters["table"] = _suggest_tables
        run = partial(use_power, power)
        found.append(Command(f"minister {power.name}", power.description, run, params, suggesters))
    return found


PRESSES: dict[str, PressHandler] = {
    "agree": partial(vote, True),
    "object": partial(vote, False),
    "confirm": confirm,
    "seat": answer_invitation,
    "power": press_power,
}

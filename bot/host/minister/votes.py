"""Uses of a power that wait: for their user's confirmation, or for the players' consent."""

from functools import partial

from msgspec.structs import asdict

from bot.host.clocks.clock import DAY
from bot.host.commands.base import Press, PressHandler
from bot.host.edit_table import edit_table, read_table
from bot.host.host import Host
from bot.host.messages import Reply, aside
from bot.host.minister.authority import has_stake, is_official, require_official
from bot.host.minister.powers.catalogue import END, powers_of
from bot.host.minister.powers.rulings import read_ruling
from bot.host.minister.powers.use import Power, Use, Values, carry_out, proclaim
from bot.host.notices import announcer
from bot.host.people import Caller, Person, mention
from bot.host.tables.loaded_table import LoadedTable
from bot.host.tables.table import Proposal, Table
from render.screen import Look, Screen, button
from render.text import count, lines, plain, timestamp
from render.verbs import Kind, Refused

CONSENT_WINDOW = DAY
OPEN_PROPOSALS = 3
DONE = "Done. The table has been told."


def _voters(table: Table, proposer: int) -> list[int]:
    return [user for user in table.people if user != proposer]


def needs_consent(s: LoadedTable, power: Power, user: int) -> bool:
    if power.alone or (power is END and not s.started):
        return False
    return has_stake(s.table, user) and bool(_voters(s.table, user))


def _terms(s: LoadedTable, power: Power, values: Values) -> list[str]:
    """Say each option as it was understood, so that nobody agrees to a half-typed name."""
    kinds = {param.name: param.kind for param in power.params}
    if ruling := read_ruling(s, power.name, values):
        given = {name: value for name, value in asdict(ruling).items() if value}
        if "player" in values:
            given.pop("seat", None)
            given = {"player": values["player"]} | given
    else:
        given = {name: values[name] for name in kinds if name in values}
    said = []
    for name, value in given.items():
        if kinds.get(name) is Kind.CHANNEL:
            said.append(f"{name}: <#{value}>")
            continue
        if kinds.get(name) is Kind.SEAT:
            value = s.names.raw[value]
        elif isinstance(value, Person):
            value = value.name
        elif isinstance(value, bool):
            value = "yes" if value else "no"
        said.append(f"{name}: **{f'{value:,}' if isinstance(value, int) else plain(value)}**")
    return said


def _summary(use: Use, power: Power, values: Values) -> str:
    deed = power.description.removeprefix(f"{use.s.presenter.title}: ").replace("your", "their")
    terms = ", ".join(_terms(use.s, power, values))
    asked = f"{deed[0].lower()}{deed[1:]} ({terms})" if terms else f"{deed[0].lower()}{deed[1:]}"
    return f"**{plain(use.by.name)}** asks to {asked}. Reason: “{plain(use.reason)}”"


async def _rehearse(use: Use, power: Power, values: Values) -> None:
    """Try it on a copy of the table, and raise Refused if it cannot be done."""
    copy = await read_table(use.s.host, use.s.table.id)
    copy.caller = use.s.caller
    await carry_out(Use(copy, use.by, use.reason), power, values)


async def propose(use: Use, power: Power, values: Values) -> Reply:
    s, table = use.s, use.s.table
    await _rehearse(use, power, values)
    table.proposals = [p for p in table.proposals if p.confirmed or p.by.user != use.by.user]
    own = [p for p in table.proposals if p.by.user == use.by.user]
    if same := next((p for p in own if (p.power, p.values) == (power.name, values)), None):
        raise Refused(f"You have asked for that already, in vote {same.number}.")
    if len(own) >= OPEN_PROPOSALS:
        raise Refused(f"You have {OPEN_PROPOSALS} requests open. Wait for the players to answer.")
    table.proposals_made += 1
    summary, expires = _summary(use, power, values), s.now + CONSENT_WINDOW
    proposal = Proposal(
        table.proposals_made, power.name, values, use.reason, summary, use.by, expires
    )
    table.proposals.append(proposal)
    for person in (use.by, *values.values()):
        if isinstance(person, Person):
            table.remember(person.user)
    if not power.confirm:
        return _ask_the_players(s, proposal)
    proposal.confirmed = False
    sure = button(f"Confirm {power.name}", f"/confirm {proposal.number}", Look.DANGER)
    text = lines(
        ", ".join(_terms(s, power, values)),
        power.confirm,
        "The other players will be asked." if needs_consent(s, power, use.by.user) else "",
        "-# Nothing happens unless you confirm.",
    )
    return Reply(Screen(f"**{power.description}?**\n{text}", rows=[[sure]]), s.address)


def _ask_the_players(s: LoadedTable, proposal: Proposal) -> Reply:
    proposal.expires = min(s.now + CONSENT_WINDOW, s.table.verdict_expires or float("inf"))
    voters = _voters(s.table, proposal.by.user)
    needed = count(len(voters) // 2 + 1, "other player")
    text = lines(
        " ".join(map(mention, voters)),
        f"**Vote {proposal.number}:** {proposal.summary}",
        f"-# It needs {needed} to agree, or a moderator who is not playing. "
        f"Voting ends {timestamp(proposal.expires)}.",
    )
    announcer.call_everyone(s, Screen(text, rows=[announcer.ballot(proposal)]), voters)
    withdraw = button("Withdraw", f"/object {proposal.number}")
    text = f"You have a stake in this game, so this needs {needed} to agree. They have been asked."
    return Reply(Screen(text, rows=[[withdraw]]), s.address)


def _find(s: LoadedTable, number: str) -> tuple[Proposal, Power]:
    found = next((p for p in s.table.proposals if str(p.number) == number), None)
    if found is None or found.expires < s.now:
        raise Refused("That request has been settled, or has lapsed.")
    return found, powers_of(s.host.titles.values())[found.power]


async def confirm(host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        await require_official(s, caller)
        proposal, power = _find(s, press.argument)
        if proposal.confirmed or proposal.by.user != caller.user:
            raise Refused("That request is not waiting for your confirmation.")
        if needs_consent(s, power, caller.user):
            proposal.confirmed = True
            return _ask_the_players(s, proposal)
        s.table.proposals.remove(proposal)
        await carry_out(Use(s, proposal.by, proposal.reason), power, proposal.values)
    return Reply(Screen(DONE))


def _drop(s: LoadedTable, proposal: Proposal, fate: str) -> None:
    s.table.proposals.remove(proposal)
    s.say(f"**Vote {proposal.number}** {fate}")
    s.say(f"-# {proposal.summary}")
    proclaim(s)


async def _enact(s: LoadedTable, proposal: Proposal, power: Power, backers: str) -> Reply:
    use = Use(s, proposal.by, proposal.reason)
    try:
        await _rehearse(use, power, proposal.values)
    except Refused as why:
        _drop(s, proposal, f"was carried, but it can no longer be done. {why}")
        return aside(f"Your vote carried it, but it can no longer be done. {why}")
    s.table.proposals.remove(proposal)
    s.say(f"**Vote {proposal.number}** was carried by {backers}.")
    await carry_out(use, power, proposal.values)
    return aside("Agreed, and done.")


async def vote(agree: bool, host: Host, caller: Caller, press: Press) -> Reply:
    async with edit_table(host, press.address.table, caller) as s:
        proposal, power = _find(s, press.argument)
        voters, name = _voters(s.table, proposal.by.user), plain(caller.person.name)
        decisive = not has_stake(s.table, caller.user) and await is_official(host, s.table, caller)
        withdrawn = caller.user == proposal.by.user and not agree
        if not proposal.confirmed or not (caller.user in voters or decisive or withdrawn):
            raise Refused("Only the other players, or a moderator who is not playing, decide this.")
        s.table.remember(caller.user)
        proposal.votes[caller.user] = agree
        cast = [proposal.votes.get(user) for user in voters]
        ayes, needed = cast.count(True), len(voters) // 2 + 1
        if agree and (decisive or ayes >= needed):
            backers = f"{ayes} of {count(len(voters), 'other player')}"
            return await _enact(s, proposal, power, name if decisive else backers)
        if withdrawn:
            _drop(s, proposal, "was withdrawn.")
        elif decisive or ayes + cast.count(None) < needed:
            _drop(s, proposal, f"was refused by {name if decisive else 'the players'}.")
        else:
            return aside(f"Your vote is counted. It has {ayes} of the {needed} that it needs.")
    return aside("The request has been dropped.")


PRESSES: dict[str, PressHandler] = {
    "agree": partial(vote, True),
    "object": partial(vote, False),
    "confirm": confirm,
}

"""What each of the Minister's powers does. Who may use them is in minister.py."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.host import announce, autoplay, ending, holds, seating, timers
from bot.host.clock import DAY, MINUTE
from bot.host.commands import base
from bot.host.commands.base import OPEN
from bot.host.commands.playing import read_verb
from bot.host.messages import Message
from bot.host.people import Person, mention
from bot.host.salvage import BeyondRepair, replayed
from bot.host.sitting import Sitting
from bot.host.table import Hold, Invitation, Status
from bot.host.title import Title
from engine.game import LEVELS, Close, IllegalAction, Remove
from engine.match import Note, Rewind, Verdict, Via, undone
from engine.notation import Action
from render.screen import Look, Screen, button
from render.text import paragraphs, plain, timestamp
from render.verbs import Choice, Kind, Param, Refused

INVITATION_LIFE = DAY
LONGEST_EXTENSION = 14 * DAY


@dataclass(frozen=True)
class Use:
    """One use of a power: at which table, by whom and why."""

    s: Sitting
    by: Person
    reason: str

    def log(self, action: Action) -> None:
        try:
            self.s.play(None, action, Via.MINISTER, self.by, self.reason)
        except IllegalAction as error:
            raise Refused(self.s.presenter.refusal(self.s.view(None), error)) from None

    def note(self, what: str, *seats: int, amount: int = 0) -> None:
        self.log(Note(what, seats, amount))


@dataclass(frozen=True)
class Power:
    name: str
    description: str
    use: Callable[..., Awaitable[Screen | None]]
    """Takes a Use and the options by name. It may return something for its user's eyes."""
    params: tuple[Param, ...] = ()
    alone: bool = False
    """A Minister who is playing needs nobody's consent, and a reason is optional."""
    statuses: tuple[Status, ...] = (Status.PLAYING,)
    from_elsewhere: bool = False
    confirm: str = ""


def _waited_for(s: Sitting, player: int | None) -> list[int]:
    if s.table.holds:
        raise Refused(holds.why_paused(s.table))
    if player is not None and player not in s.match.due:
        raise Refused(f"The table is waiting for {s.names.of(s.match.due)}, not {s.names[player]}.")
    return list(s.match.due) if player is None else [player]


async def nudge(use: Use, player: int | None = None) -> None:
    seats = _waited_for(use.s, player)
    use.note("nudge", *seats)
    use.s.news_is_urgent = False  # the nudge itself says it all
    told = use.s.table.news.pop()
    for n in seats:
        timers.remind(use.s, n, f"the table is waiting for you. {told}")


async def extend(use: Use, time: int, player: int | None = None) -> None:
    s = use.s
    if not time or not s.table.terms.turn_time:
        raise Refused("That needs a table with a turn time, and a length such as `12h`.")
    seats = _waited_for(s, player)
    use.note("extend", *seats, amount=time)
    for wait in filter(None, (s.table.seats[n].wait for n in seats)):
        wait.clock.left += time
    s.say(f"-# {announce.clock_line(s, seats)}")


async def play_turn(use: Use, player: int | None = None) -> None:
    s, turn = use.s, use.s.match.turn
    seats = _waited_for(s, player)
    use.note("play-turn", *seats)
    for n in seats:
        if s.match.turn == turn:
            autoplay.stand_in(s, n)


async def pause(use: Use) -> None:
    if Hold.MINISTER in use.s.table.holds:
        raise Refused("The game is paused already. `/minister resume` goes on.")
    use.note("pause")
    holds.hold(use.s, Hold.MINISTER)


async def resume(use: Use) -> None:
    liftable = (Hold.MINISTER, Hold.DISPUTE, Hold.CHANNEL)
    if not any(hold in use.s.table.holds for hold in liftable):
        raise Refused(holds.why_paused(use.s.table) or "The game is not paused.")
    use.note("resume")
    holds.release(use.s, *liftable)


async def answer(use: Use) -> None:
    if Hold.DISPUTE not in use.s.table.holds:
        raise Refused("Nobody has called the Minister, so there is nothing to answer.")
    use.note("answer")
    holds.release(use.s, Hold.DISPUTE)


async def end(use: Use, result: bool = True) -> None:
    s = use.s
    if not s.started:
        s.table.status = Status.CLOSED
        s.post(Message(Screen(f"{plain(use.by.name)} closed the lobby: “{plain(use.reason)}”")))
        return
    use.log(Close())
    if not result:
        Use(s, use.by, "").log(Verdict(()))


async def replace(
    use: Use, player: int, person: Person | None = None, level: str = "steady"
) -> None:
    s, old = use.s, use.s.names[player]
    if person is None:
        seating.to_computer(s, player, level)
        use.note("replace", player)
        s.say(f"-# The seat was {old}'s.")
        return
    check_newcomer(s, person)
    use.note("invite", player)
    invitation = Invitation(player, person.user, use.by, use.reason, s.now + INVITATION_LIFE)
    s.table.invitations = [i for i in s.table.invitations if i.seat != player] + [invitation]
    s.table.remember(person.user)
    s.prefs[person.user] = await s.host.prefs(person.user)
    text = f"will you take over {old}'s seat? The offer ends {timestamp(invitation.expires)}."
    buttons = [button("Take the seat", "/seat yes", Look.GO), button("No thanks", "/seat no")]
    announce.call(s, person.user, text, buttons)


def check_newcomer(s: Sitting, person: Person) -> None:
    if s.table.seat_of(person.user) is not None:
        raise Refused(f"{plain(person.name)} has a seat at this table already.")
    if person.user in s.table.inspectors:
        raise Refused(f"{plain(person.name)} has seen a hand at this table, and so cannot play.")


async def remove(use: Use, player: int) -> None:
    s, name = use.s, use.s.table.seats[player].name
    use.log(Remove(player))
    seating.to_computer(s, player)  # in case a rewind brings the seat back
    s.table.seats[player].name = name


async def inspect(use: Use, player: int) -> Screen:
    s = use.s
    use.note("inspect", player)
    if use.by.user not in s.table.inspectors:
        s.table.inspectors.append(use.by.user)
    hand = s.presenter.hand(s.view(player))
    return Screen(paragraphs(f"The hand of **{s.names[player]}**:", hand.text), hand.notes)


async def give_office(use: Use, person: Person) -> None:
    s, table = use.s, use.s.table
    if table.is_minister(person.user):
        raise Refused(f"{plain(person.name)} is the Minister already.")
    if not (await s.host.server(table.guild)).may_hold_office(person):
        raise Refused("In this server only a moderator may be Minister.")
    if s.started:
        use.note("office")
        if table.minister:
            table.remember(table.minister.user)
    else:
        s.say(f"{plain(use.by.name)} changed the Minister. {plain(use.reason)}")
    table.minister = Person(person.user, person.name)
    s.say(f"The Minister is now {mention(person.user)}.")
    s.news_is_urgent = True


async def take_office(use: Use) -> None:
    await give_office(use, use.by)


async def move(use: Use, channel: int) -> None:
    s, table = use.s, use.s.table
    if await s.host.store.latest_table(channel, OPEN) is not None:
        raise Refused(f"There is already a game in <#{channel}>. Pick a free channel or thread.")
    use.note("move")
    s.post(Message(Screen(f"{table.news[-1]} It is now in <#{channel}>.")))
    table.channel = channel
    holds.release(s, Hold.CHANNEL)
    s.summon_again = True


async def remark(what: str, use: Use, player: int) -> None:
    use.note(what, player)
    seat = use.s.table.seats[player]
    seat.merits += what == "commend"
    seat.demerits += what == "reprimand"


async def turn_starts(s: Sitting) -> list[Choice]:
    """Return the start of each turn that stands, the latest first, by its first log entry."""
    log = [logged.entry for logged in await s.history(1)]
    gone = undone(log)
    firsts = {e.turn: e for e in reversed(log) if e.n not in gone and e.seat is not None}
    return [
        Choice(f"Round {e.round}: {s.names.raw[e.seat or 0]} (entry {e.n})", str(e.n))
        for e in sorted(firsts.values(), key=lambda entry: -entry.n)
    ]


async def rewind(use: Use, turn: str) -> None:
    s, table = use.s, use.s.table
    assert s.caller is not None
    starts = [int(choice.value) for choice in await turn_starts(s)]
    wanted = int(turn) if turn.strip().isdecimal() and len(turn) < 10 else 0
    first = next((n for n in starts if n <= wanted < s.match.length), None)
    if first is None:
        raise Refused("Pick a `turn` from the suggestions, or give an entry's number from `/log`.")
    try:
        s.match = await replayed(s)
    except BeyondRepair as why:
        raise Refused(f"This game cannot be rewound, because {why}.") from None
    holds.hold(s, Hold.MINISTER)
    use.log(Rewind(first - 1, str(s.caller.interaction)))
    for seat in table.seats:
        seat.prompt, seat.wait, seat.orders = seat.prompt + 1, None, {}
    table.time_called, table.hands_turn, table.proposals = False, -1, []
    s.say("-# Standing orders were cleared.")


async def verdict(use: Use, winner: int) -> None:
    s = use.s
    if s.now > (s.table.verdict_expires or 0):
        raise Refused("The result is final: a verdict must come within 24 hours of the end.")
    if s.match.winners == (winner,):
        raise Refused(f"{s.names[winner]} is the winner already.")
    use.log(Verdict((winner,)))
    ending.record_results(s)
    screen = announce.compose(ending.headline(s), announce.take_news(s), Screen(), [])
    s.post(Message(Screen(screen.text, [ending.proof(s)])))


async def rebuild(use: Use) -> None:
    s = use.s
    try:
        s.match = await replayed(s)
    except BeyondRepair as why:
        raise Refused(f"This table cannot be rebuilt: {why}. `/minister end` closes it.") from None
    use.note("rebuild")
    s.summon_again = True


async def ruling(name: str, use: Use, **values: Any) -> None:
    s = use.s
    verb = next((verb for verb in s.presenter.rulings if verb.name == name), None)
    if verb is None:
        own = ", ".join(f"`{verb.name}`" for verb in s.presenter.rulings)
        raise Refused(f"{s.presenter.title} has no `{name}`. Its Ministry has {own}.")
    use.log(read_verb(s, verb, None, values))
    s.table.gifted = True


PLAYER = Param("player", "Which player", Kind.SEAT)
ANYONE_DUE = Param("player", "Whoever is due, if left out", Kind.SEAT, required=False)
TIME = Param("time", "Such as 12h", Kind.DURATION, least=MINUTE, most=LONGEST_EXTENSION)
SUCCESSOR = (
    Param("person", "Who is asked to take it. A computer, if left out", Kind.PERSON, False),
    Param("level", "How well the computer plays", required=False, choices=LEVELS),
)
RESULT = Param("result", "False: nobody wins, and nothing is rated", Kind.FLAG, required=False)
REWIND_WARNING = "Everything since then is undone, with new dice, and the table is paused."

HOST_POWERS = (
    Power("nudge", "Ping whoever the table is waiting for", nudge, (ANYONE_DUE,), alone=True),
    Power("extend", "Give more time for this turn", extend, (TIME, ANYONE_DUE), alone=True),
    Power("pause", "Stop play and the clocks", pause, alone=True),
    Power("resume", "Let a paused game go on", resume, alone=True, from_elsewhere=True),
    Power("answer", "Answer a dispute, so that play goes on", answer, alone=True),
    Power("play-turn", "Have the host play an absent player's turn", play_turn, (ANYONE_DUE,)),
    Power("end", "End the game as it stands", end, (RESULT,), statuses=OPEN, from_elsewhere=True),
    Power("seat replace", "Give a seat to a person or a computer", replace, (PLAYER, *SUCCESSOR)),
    Power("seat remove", "Take a seat out of the game", remove, (PLAYER,)),
    Power("seat inspect", "Look at a hand. The table is told", inspect, (PLAYER,)),
    Power(
        "office give",
        "Make somebody else the Minister",
        give_office,
        (Param("person", "The new Minister", Kind.PERSON),),
        statuses=OPEN,
    ),
    Power("office take", "Moderators: become the Minister", take_office, alone=True, statuses=OPEN),
    Power(
        "table move",
        "Move the table to another channel",
        move,
        (Param("channel", "Where to", Kind.CHANNEL),),
        from_elsewhere=True,
    ),
    Power(
        "table rebuild",
        "Rebuild a stopped table from its log",
        rebuild,
        alone=True,
        statuses=base.STARTED,
        from_elsewhere=True,
    ),
    Power("commend", "Put good conduct on record", partial(remark, "commend"), (PLAYER,)),
    Power("reprimand", "Put bad conduct on record", partial(remark, "reprimand"), (PLAYER,)),
    Power(
        "rewind",
        "Go back to the start of an earlier turn",
        rewind,
        (Param("turn", "Which turn"),),
        confirm=REWIND_WARNING,
    ),
    Power(
        "verdict",
        "Break a tie or overrule the result, within 24 hours",
        verdict,
        (Param("winner", "Who wins", Kind.SEAT),),
        statuses=(Status.OVER,),
    ),
)


def powers_of(titles: Iterable[Title]) -> dict[str, Power]:
    rulings = (
        Power(verb.name, verb.description, partial(ruling, verb.name), verb.params)
        for title in titles
        for verb in title.presenter.rulings
    )
    return {power.name: power for power in (*HOST_POWERS, *rulings)}

"""Whole stories, played through the host. Each keeps what people saw, as text."""

from bot.host.clocks.clock import DAY, HOUR
from tests.bot.host.monkey.server import CHANNELS, GUILD, ROLE

EXPANSIONS = dict.fromkeys(("deals", "upgrades", "pirates", "investments", "contracts"), True)


async def to_the_end(bare, at=CHANNELS[0]):
    while (t := await bare.table(at)).match.due:
        await bare.play(bare.server.people[t.table.seats[t.match.due[0]].user], at=at)


async def look_around(bare, who):
    for name in ("board", "log", "orders", "rules", "games", "stats"):
        await bare.command(who, name)
    await bare.press(who, (await bare.table()).address, "/more")


async def star_truck(bare):
    await bare.open("star-truck", bare.ann, bare.bob, computers=1, rounds=8, **EXPANSIONS)
    for player in (bare.ann, bare.bob, bare.ann):
        await bare.play(player)
    await look_around(bare, bare.ann)
    await bare.wait(DAY + 1)
    await to_the_end(bare)
    await look_around(bare, bare.bob)


async def orion_trail(bare):
    await bare.open("orion-trail", bare.ann, bare.bob, computers=1, legs=2)
    await bare.play(bare.ann)
    await look_around(bare, bare.ann)
    await bare.wait(DAY + 1)
    await to_the_end(bare)
    await look_around(bare, bare.bob)


async def round_the_table(bare):
    """In German, with quiet hours, pings by DM and a holiday."""
    await bare.command(bare.mo, "server language", language="de")
    await bare.command(bare.ann, "prefs", language="de", quiet_hours="8-16", ping="dm")
    await bare.open("star-truck", bare.ann, bare.bob, overlap=False, rounds=4)
    await bare.wait(20 * HOUR)
    await bare.command(bare.bob, "away", until="2 days")
    await bare.play(bare.ann)
    await bare.wait(4 * DAY)
    await bare.command(bare.bob, "games")
    await to_the_end(bare)


async def _vote(bare, *voters, label="Agree"):
    ballot = bare.sent()[-1]
    for voter in voters:
        await bare.choose(voter, ballot, label)


async def the_minister(bare):
    ann, bob, cat, dee, mo = bare.server.people.values()
    await bare.open("star-truck", ann, bob, dee, contracts=True)
    for player in (ann, bob, dee, ann):
        await bare.play(player)

    async def use(who, power, **options):
        return await bare.command(who, f"minister {power}", **{"reason": "Fair"} | options)

    desk = await bare.command(ann, "minister desk")
    await bare.choose(ann, desk, "Play-turn")
    for power, options in (
        ("nudge", {}),
        ("extend", {"time": "2h", "player": "Bob"}),
        ("pause", {}),
        ("resume", {}),
    ):
        await use(ann, power, **options)
    for power, options in (
        ("pause", {"time": "3d"}),
        ("resume", {}),
        ("commend", {"player": "Bob"}),
        ("reprimand", {"player": "Dee"}),
        ("grant", {"player": "Bob", "amount": 50}),
        ("permit issue", {"player": "Dee", "permit": "luxury"}),
        ("play-turn", {"player": "Bob"}),
    ):
        await use(ann, power, **options)
        await _vote(bare, bob, dee)
    await use(ann, "end", result=False)
    await _vote(bare, bob, label="Object")
    await use(ann, "play-turn")
    ballot = bare.sent()[-1]
    await bare.play(dee)
    for voter in (bob, dee):
        await bare.choose(voter, ballot, "Agree")
    await bare.command(bob, "call-minister", reason="That roll")
    turn, *_ = await bare.suggest(ann, "minister rewind", "turn")
    await bare.choose(ann, await use(ann, "rewind", turn=turn.value), "Confirm")
    await _vote(bare, mo)
    await use(mo, "answer")
    await use(mo, "office take")
    await bare.command(mo, "minister desk")
    decree, *_ = await bare.suggest(mo, "minister decree", "decree")
    await bare.command(mo, "minister decree", decree=decree.value, line="So be it")
    await use(mo, "seat inspect", player="Ann")
    await use(mo, "seat replace", player="Dee", person=cat)
    await bare.choose(cat, bare.sent()[-1], "Take the seat")
    await use(mo, "seat remove", player="Bob")
    await use(mo, "table rebuild")
    await bare.command(mo, "minister ledger")
    bare.server.shut.add(CHANNELS[0])
    await use(mo, "nudge")
    bare.server.shut.clear()
    await use(mo, "resume")
    await use(mo, "end")
    await use(mo, "verdict", winner="Cat" if (await bare.table()).match.winners == (0,) else "Ann")
    await bare.press(ann, (await bare.table()).address, "/notices")
    await bare.choose(ann, await bare.command(ann, "forget-me"), "Erase")
    await bare.command(cat, "log")


async def lobbies(bare):
    ann, bob, cat, dee, mo = bare.server.people.values()
    await bare.command(ann, "help")
    await bare.command(mo, "server ping", role=ROLE)
    await bare.command(mo, "server notice")
    notice = bare.sent()[-1]
    for person in (ann, bob):
        await bare.choose(person, notice, "Play Orion Trail")
    await bare.wait(3 * DAY)
    await bare.choose(cat, notice, "Play Orion Trail")
    await bare.wait(2 * DAY)
    lobby = await bare.command(ann, "new star-truck")
    settings = await bare.choose(ann, lobby, "Settings")
    for label in ("Long", "Options", "Back", "Players", "Add computer: expert", "A computer"):
        settings = await bare.choose(ann, settings, label)
    await bare.press(ann, lobby.address, f"/lobby-invite {bob.user} {dee.user}")
    await bare.choose(dee, bare.sent()[-1], "No thanks")
    await bare.command(ann, "lobby name", name="Friday")
    await bare.choose(cat, lobby, "Join")
    await bare.command(bob, "games")
    await bare.choose(ann, lobby, "Leave")
    await bare.wait(8 * DAY)
    await bare.choose(dee, await bare.command(dee, "help"), "Learn Star Truck")


async def a_league(bare):
    ann, bob, cat, dee, mo = bare.server.people.values()
    notice = await bare.command(mo, "league open", game="orion-trail", name="Cup", rounds=2)
    await bare.command(mo, "league settings orion-trail", legs=1)
    for person in (ann, bob, cat, dee):
        await bare.choose(person, notice, "Join")
    await bare.choose(mo, notice, "Start")
    await bare.command(mo, "league pause")
    await bare.command(mo, "league resume")
    await bare.choose(dee, await bare.command(dee, "league leave"), "Leave the league")
    while threads := sorted(await bare.host.store.channels_in_use(GUILD)):
        for thread in threads:
            await to_the_end(bare, thread)
        await bare.wait(DAY + 1)
    await bare.command(ann, "league standings")


SCRIPTS = (star_truck, orion_trail, round_the_table, the_minister, lobbies, a_league)

import discord
import pytest

from bot.games import TITLES
from bot.host.minister.powers.catalogue import powers_of
from bot.host.service import commands_for
from bot.host.tables import history
from bot.host.tables.transaction import read_table
from engine.match import Via, undone
from tests.bot.host.cast import (
    begin,
    done,
    everything,
    heard,
    post_with,
    power,
    published,
    seat_three,
    skip,
    verified,
)
from tests.bot.host.minister.powers import ROWS
from tests.support.world import text

POWERS = powers_of(TITLES.values())
LOOK_UPS = ("desk", "ledger")
NOT_WHILE_SEATED = {"seat inspect": "never see another hand", "office take": "Minister already"}


async def observed(world, table_id):
    s = await read_table(world.host, table_id)
    log = [logged.entry for logged in await history.read(s, 0)]
    gone = undone(log)
    moves = [entry for entry in log if entry.seat is not None and entry.n not in gone]
    s.last_move = moves[-1]
    last = max(entry.n for entry in moves if entry.turn < s.match.turn)
    s.in_last_turn = (await history.numbering(s)).of(last)
    return s


async def set_for(world, cast, row, at):
    if row.prepare:
        await row.prepare(world, cast, at)
    table_id = (await world.table(at)).table.id
    before = await observed(world, table_id)
    return before, row.options(before, cast)


async def assert_used(world, cast, row, before, options, by, since, at):
    after = await observed(world, before.table.id)
    assert row.effect(before, after, options, cast)
    told = [
        line
        for line in heard(world, since, at).splitlines()
        if f"**{by.name}, for the Ministry,**" in line and "Reason: “Fair play”" in line
    ]
    assert len(told) == 1
    assert row.says in heard(world, since, at)
    rulings = [
        g for g in await history.read(after, before.match.length) if g.entry.via is Via.MINISTER
    ]
    assert [(logged.by, logged.entry.reason) for logged in rulings] == [(by.name, "Fair play")]


async def strangers(world, cast):
    """Everybody who must be refused, with where they ask."""
    rights = discord.Permissions(manage_messages=True)
    role = world.guild.create_role("Stewards", permissions=rights)
    former = world.member("Flo", roles=[role])
    assert "This table" in text(await world.slash(former, "minister desk"))
    world.env.backend.remove_member_role(world.guild.id, former.id, role.id)
    abroad = world.env.create_guild("Abroad")
    foreign = world.member("Fay", guild=abroad, manage_guild=True)
    visiting = world.guild.add_member(foreign.user)
    here = [cast.zed, cast.bob, former, visiting]
    return [(who, world.channel) for who in here], (foreign, abroad.create_text_channel("far"))


def test_every_power_has_a_row():
    commands = {name for name in commands_for(TITLES) if name.startswith("minister ")}
    assert commands == {f"minister {name}" for name in (*ROWS, *LOOK_UPS, "decree")}


@pytest.mark.parametrize("name", ROWS)
async def test_who_may_use_a_power(world, name):
    row = ROWS[name]
    game = row.game or "star-truck"
    cast = await seat_three(world, game)
    cast.guild = world.guild
    if game == "orion-trail":
        await skip(world, 3)
    here, (foreign, far) = await strangers(world, cast)
    before, options = await set_for(world, cast, row, world.channel)
    stored, since = everything(world), len(world.posts())

    for who, at in here:
        reply = await power(world, who, name, at=at, **options)
        assert reply.ephemeral
        assert "Only this table's Minister, or a moderator" in text(reply)
    aimed = {"table": before.table.label} if POWERS[name].from_elsewhere else {}
    theirs = {"person": foreign, "channel": far}
    reply = await power(
        world, foreign, name, at=far, **{k: theirs.get(k, v) for k, v in options.items()}, **aimed
    )
    assert reply.ephemeral
    assert ("Only this table's Minister" if aimed else "There is no game here") in text(reply)
    assert everything(world) == stored

    reply = await power(world, cast.ann, name, **options)
    if name in NOT_WHILE_SEATED:
        assert NOT_WHILE_SEATED[name] in text(reply)
        assert everything(world) == stored
    else:
        if not row.alone:
            ballot = world.last_post()
            await world.press(cast.bob, ballot, "Agree")
            waiting = await observed(world, before.table.id)
            assert (waiting.match.hash, waiting.table.seats) == (
                before.match.hash,
                before.table.seats,
            )
            await world.press(cast.cat, ballot, "Agree")
        await assert_used(world, cast, row, before, options, cast.ann, since, world.channel)

    second = world.guild.create_text_channel("second")
    await begin(world, game, *cast.players, at=second)
    if game == "orion-trail":
        await skip(world, 3, second)
    before, options = await set_for(world, cast, row, second)
    since = len(world.posts(second))
    await done(world, cast.mo, name, at=second, **options)
    await assert_used(world, cast, row, before, options, cast.mo, since, second)


@pytest.mark.parametrize("name", LOOK_UPS)
async def test_who_may_look_things_up(world, name):
    cast = await seat_three(world)
    here, abroad = await strangers(world, cast)
    stored = everything(world)
    for who, at in (*here, abroad):
        assert "Bob" not in text(await world.slash(who, f"minister {name}", at=at))
    for who in (cast.ann, cast.mo):
        reply = await world.slash(who, f"minister {name}")
        assert reply.ephemeral
        assert "Bob" in text(reply)
    assert everything(world) == stored


@pytest.mark.parametrize("game", TITLES)
async def test_a_game_that_used_every_power_verifies(world, game):
    cast = await seat_three(world, game, **({"rounds": 6} if game == "star-truck" else {"legs": 4}))
    cast.guild, at, channels = world.guild, world.channel, [world.channel]
    await skip(world, 3)
    table_id, used = (await world.table()).table.id, set()
    for name, row in ROWS.items():
        if row.game not in (None, game):
            continue
        if row.prepare and name not in ("resume", "verdict"):
            await row.prepare(world, cast, at)
        options = row.options(await observed(world, table_id), cast)
        if name == "verdict":
            winners = (await world.table(at)).match.winners
            options = {"winner": "bot" if winners == (0,) else "Ann"}
        await done(world, cast.mo, name, at=at, **options)
        used.add(name)
        if name == "rewind":
            await done(world, cast.mo, "resume", at=at)
            await skip(world, 2, at)
        if name == "table move":
            channels.append(at := options["channel"])
    theirs = {verb.name for title in TITLES.values() for verb in title.presenter.rulings}
    assert used == POWERS.keys() - theirs | {verb.name for verb in TITLES[game].presenter.rulings}
    assert await verified(world, cast.ann, at) == published(world, *channels)


async def test_buttons_check_authority_when_they_are_pressed(world):
    cast = await seat_three(world)
    role = world.guild.create_role("Umpires")
    await world.slash(world.member("Ada", manage_guild=True), "server role", role=role)
    uma = world.member("Uma", roles=[role])
    desk, ledger = [await world.slash(uma, f"minister {name}") for name in LOOK_UPS]
    sure = await world.slash(uma, "minister rewind", turn="1", reason="Oops")
    await power(world, cast.ann, "end")
    world.env.backend.remove_member_role(world.guild.id, uma.id, role.id)
    stored = everything(world)
    presses = [(desk, "Pause"), (desk, "Nudge"), (ledger, "Download"), (sure, "Confirm")]
    for message, label in [*presses, (post_with(world, "Agree · vote 2"), "Agree")]:
        assert text(await world.press(uma, message, label)).startswith("Only th")
    assert everything(world) == stored


async def test_the_rules_limits_hold(world):
    cast = await seat_three(world)
    s = await world.table()
    bob, cat = s.match.state.captains[1:]
    taken = next(name for name, square in s.pack.board.squares.items() if square == cat.square)
    stored = everything(world)
    for name, options in [
        ("permit issue", {"player": "Bob", "permit": bob.permits[0]}),
        ("permit revoke", {"player": "Bob", "permit": min({*s.pack.permits} - {*bob.permits})}),
        ("tow", {"player": "Bob", "square": taken}),
        ("tow", {"player": "Bob", "square": "Z99"}),
        ("work-order", {"cargo": "Tea", "to": s.pack.planets[0].name, "fee": 5, "dock": 9}),
        ("adjust", {"player": "Bob", "resource": "fuel", "change": 1}),
        ("grant", {"player": "Nobody", "amount": 1}),
        ("grant", {"player": "Bob", "amount": 1, "reason": "🙂"}),
        ("grant", {"player": "Bob", "amount": 1, "reason": "x" * 201}),
        ("verdict", {"winner": "Bob"}),
        ("table move", {"channel": world.channel}),
        ("extend", {"time": "12"}),
        ("resume", {}),
        ("answer", {}),
    ]:
        for who in (cast.mo, cast.ann):
            await power(world, who, name, **options)
            assert everything(world) == stored, (name, options)
    await done(world, cast.mo, "fine", player="Bob", amount=100_000)
    assert (await world.table()).match.state.captains[1].credits == 0


async def test_an_announcement_is_not_crowded_out_by_the_moves_that_follow(world):
    ann, mo = world.member("Ann"), world.member("Mo", manage_messages=True)
    await begin(world, "star-truck", ann, computers=3, rounds=10)
    await done(world, mo, "seat replace", player="Ann")
    assert "Game over" in text(world.last_post())
    assert "**Mo, for the Ministry,** gave Ann's seat to" in text(world.posts()[-2])


async def test_a_nudge_is_announced_even_in_quiet_hours_and_pings_when_they_end(world):
    ann, mo = world.member("Ann"), world.member("Mo", manage_messages=True)
    await world.slash(ann, "prefs", quiet_hours="23-7")
    await begin(world, "star-truck", ann, computers=1)
    since = len(world.env.http_requests)
    await done(world, mo, "nudge")
    assert "nudged Ann" in text(world.last_post())
    assert not any(body["allowed_mentions"].get("users") for _, body in world.sent(since))
    await world.wait(7 * 3600 + 1)
    assert len([1 for _, body in world.sent(since) if body["allowed_mentions"].get("users")]) == 1


async def test_the_desk_lists_the_longest_waits_first(world):
    cast = await seat_three(world)
    await world.wait(3600)
    later, lobby = (world.guild.create_text_channel(name) for name in ("later", "lobby"))
    await begin(world, "star-truck", cast.zed, at=later, computers=1)
    await world.wait(60)
    await world.open("orion-trail", cast.bob, at=lobby, start=False)
    (due,) = await world.due(cast.players)
    desk = await world.slash(cast.mo, "minister desk")
    assert f"{due.name}: **due** since" in desk.embeds[0].description
    assert [line.split(" since")[0] for line in desk.embeds[1].description.splitlines()] == [
        f"- {world.channel.mention}: waiting for {due.name}",
        f"- {later.mention}: waiting for Zed",
        f"- {lobby.mention}: in the lobby",
    ]
    assert later.mention not in text(await world.slash(cast.ann, "minister desk"))
    await world.press(cast.mo, desk, "Pause")
    await world.press(cast.mo, await world.slash(cast.mo, "minister desk"), "Resume")
    assert "resumed the game" in heard(world)

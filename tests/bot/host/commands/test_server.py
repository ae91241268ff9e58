import re

import pytest

from bot.games import TITLES
from bot.host.commands import server_packs
from bot.host.service import commands_for
from bot.store.change import Change
from tests.bot.host.cast import (
    attached,
    begin,
    done,
    everything,
    power,
    published,
    skip,
    verified,
)
from tests.support.world import labels, text


@pytest.fixture
def ada(world):
    return world.member("Ada", manage_guild=True)


async def own_pack(world, ada, game="star-truck", name="Our Galaxy"):
    """A built-in pack, downloaded and given another name."""
    got = await world.slash(ada, "server pack download", name=f"{game}-standard")
    source = attached(world, got).decode()
    return re.sub(r'(?m)^name = ".*"', f'name = "{name}"', source, count=1)


async def upload(world, ada, source, file="Our Map.toml", **options):
    data = source.encode() if isinstance(source, str) else source
    return text(await world.slash(ada, "server pack upload", file=(file, data), **options))


async def test_server_is_hidden_from_members_and_refused_even_if_it_is_shown(world, ada):
    ann = world.member("Ann")
    assert "server show" in ada.available_commands(world.channel)
    assert not [c for c in ann.available_commands(world.channel) if c.startswith("server")]
    (command,) = (c for c in world.env.backend.commands[None].values() if c["name"] == "server")
    world.guild.set_command_permissions(int(command["id"]), {ann: True})
    needed = {
        "server language": {"language": "auto"},
        "server office": {"moderators_only": True},
        "server pack upload": {"file": ("a.toml", b"")},
        "server pack download": {"name": "standard"},
        "server pack remove": {"name": "mine"},
    }
    stored = everything(world)
    for name in (name for name in commands_for(TITLES) if name.startswith("server ")):
        assert "Only a moderator" in text(await world.slash(ann, name, **needed.get(name, {})))
    assert everything(world) == stored


async def test_the_minister_role_makes_a_moderator_until_it_is_unset(world, ada):
    role = world.guild.create_role("Umpires")
    uma = world.member("Uma", roles=[role])
    await begin(world, "star-truck", world.member("Ann"), computers=1)
    everyone = await world.slash(ada, "server role", role=world.guild.default_role)
    assert "everybody" in text(everyone)
    assert "Only this table's" in text(await power(world, uma, "pause"))
    assert role.mention in text(await world.slash(ada, "server role", role=role))
    await done(world, uma, "pause")
    await world.slash(ada, "server role")
    assert "Only this table's" in text(await power(world, uma, "resume"))


async def test_only_moderators_may_hold_office(world, ada):
    ann, bob = world.members("Ann", "Bob")
    await begin(world, "star-truck", ann, bob)
    await world.slash(ada, "server office", moderators_only=True)
    assert "only a moderator may act" in text(await power(world, ann, "pause"))
    assert "only a moderator may be" in text(await power(world, ada, "office give", person=bob))
    await done(world, ada, "office take")
    await done(world, ada, "end")
    await begin(world, "star-truck", ann, bob)
    assert (await world.table()).table.minister is None
    await world.slash(bob, "call-minister", reason="Help")
    owner = world.env.backend.get_guild(world.guild.id).owner_id
    assert text(world.last_post()).startswith(f"<@{owner}>, the table needs")
    await world.press(ada, world.last_post(), "Play on")
    assert not (await world.table()).table.pauses


async def test_tables_open_and_move_only_in_allowed_channels(world, ada):
    ann, den = world.member("Ann"), world.guild.create_text_channel("den")
    await world.slash(ada, "server channels", channel=den)
    assert den.mention in text(await world.slash(ann, "new star-truck"))
    await begin(world, "star-truck", ann, at=den, computers=1)
    moved = await power(world, ada, "table move", at=den, channel=world.channel)
    assert f"plays its games in {den.mention}" in text(moved)
    assert "**Channels:** all" in text(await world.slash(ada, "server channels"))
    await done(world, ada, "table move", at=den, channel=world.channel)


async def test_defaults_apply_to_new_tables_unless_overridden(world, ada):
    saved = await world.slash(
        ada, "server defaults star-truck", rounds=7, turn_time="2h", union=False
    )
    assert "`turn_time` 2 hours, `rounds` 7, `union` no" in text(saved)
    stored = everything(world)
    await world.slash(ada, "server defaults star-truck", seats=2, computers=4)
    await world.slash(ada, "server defaults star-truck", pack="missing")
    assert everything(world) == stored
    await world.restart()
    await world.slash(world.member("Ann"), "new star-truck", rounds=4)
    s = await world.table()
    assert (s.options.rounds, s.options.union, s.table.terms.turn_time) == (4, False, 7200)


@pytest.mark.parametrize("game", TITLES)
async def test_a_game_keeps_the_pack_that_it_began_with(world, ada, game):
    source = (await own_pack(world, ada, game)).replace("\n", "\r\n").encode("utf-16")
    assert f"`/new {game} pack: our-map`" in await upload(world, ada, source)
    assert "`our-map`" in text(await world.slash(ada, "server pack list"))
    assert attached(world, await world.slash(ada, "server pack download", name="our")) == source
    ann = world.member("Ann")
    offered = [
        name for name in TITLES if "our-map" in await world.suggest(ann, f"new {name}", "pack")
    ]
    assert offered == [game]
    await begin(world, game, ann, computers=1, pack="Our Map")
    assert "Our Galaxy" in text(world.posts()[0])

    assert "Replaced" in await upload(world, ada, await own_pack(world, ada, game, "Other"))
    assert "removed" in text(await world.slash(ada, "server pack remove", name="our-map"))
    await world.restart()
    assert (await world.table()).pack.name == "Our Galaxy"
    await skip(world, 1000)
    assert await verified(world, ann) == published(world)
    assert "no pack called" in text(await world.slash(ann, f"new {game}", pack="our-map"))


async def test_a_bad_upload_says_why_and_loses_nothing(world, ada, monkeypatch):
    good = await own_pack(world, ada)
    await upload(world, ada, good)
    stored = everything(world)
    nowhere = re.sub(r'\bto = "([^"]*)"', r'to = "\1x"', good, count=1)
    for source, options, cause in [
        (nowhere, {}, "the nearest is"),
        (good.replace("\nname =", "\nnmae =", 1), {}, "nmae"),
        (b"\x89PNG\x00\xff", {}, "not saved"),
        (b"", {}, "not saved"),
        ("a = " + "[" * 5000, {}, "not saved"),
        (good + "#" * 256 * 1024, {}, "256 KiB"),
        (good, {"name": "Standard"}, "`name` of its own"),
        (good, {"name": "x" * 33}, "`name` of its own"),
        (good, {"file": "???.toml"}, "`name` of its own"),
        (await own_pack(world, ada, "orion-trail"), {}, "another game"),
    ]:
        assert cause in await upload(world, ada, source, **options)
    monkeypatch.setattr(server_packs, "PACKS_A_SERVER", 1)
    assert "Remove one first" in await upload(world, ada, good, name="second")
    assert everything(world) == stored


async def test_a_pack_is_one_servers_own_and_stays_while_it_is_the_default(world, ada):
    await upload(world, ada, await own_pack(world, ada))
    abroad = world.env.create_guild("Abroad")
    fay, far = world.member("Fay", abroad, manage_guild=True), abroad.create_text_channel("far")
    for name, option in (("new star-truck", "pack"), ("server pack download", "name")):
        reply = await world.slash(fay, name, at=far, **{option: "our-map"})
        assert "no pack called" in text(reply)
    await world.slash(ada, "server defaults star-truck", pack="OUR")
    assert "by default" in text(await world.slash(ada, "server pack remove", name="our-map"))
    assert "exact name" in text(await world.slash(ada, "server pack remove", name="standard"))
    lobby = await world.slash(ada, "new star-truck")
    assert "Join" in labels(lobby)
    assert "Our Galaxy" in text(lobby)


async def test_a_pack_that_was_named_before_a_built_in_one_keeps_its_name(world, ada):
    title = TITLES["orion-trail"]
    ours = title.packs.source().replace(title.packs.load().name, "Our own trail").encode()
    change = Change().know_server(world.guild.id)
    await world.host.store.commit(
        change.add_server_pack(world.guild.id, "classic", title.name, ours)
    )
    assert "Our own trail" in text(await world.slash(ada, "new orion-trail", pack="classic"))
    assert attached(world, await world.slash(ada, "server pack download", name="classic")) == ours
    assert "Replaced" in text(
        await world.slash(ada, "server pack upload", file=("classic.toml", ours))
    )


@pytest.mark.parametrize(
    ("typed", "file"), [("orion-trail", "orion-trail-standard"), ("small", "star-truck-small")]
)
async def test_a_short_name_still_downloads_the_pack_that_it_did(world, ada, typed, file):
    reply = await world.slash(ada, "server pack download", name=typed)
    assert reply.attachments[0].filename == f"{file}.toml"

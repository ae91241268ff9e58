import discord
import pytest
from simcord.backend import serializers

from bot.host.lobbies import opening
from bot.host.messages import Address
from bot.host.people.person import Caller, Person
from render.host.people.set_up import SetUpResults
from tests.bot.host.leagues.entrants import settle
from tests.bot.host.lobbies.lobby_steps import seated, standing_notice, status, url_of
from tests.support.world import labels, text, urls

pytestmark = pytest.mark.usefixtures("slow_heartbeat")
REQUIRE_TAG = discord.ChannelFlags.require_tag.flag


async def forum_with_a_post(world):
    forum = world.guild.create_forum_channel("tables")
    await world.env.settle()
    await world.env.bot.get_channel(forum.id).create_thread(name="Start here", content="Hello")
    await world.env.settle()
    return forum, forum.threads[0]


async def give_tags(world, monkeypatch, forum, names, required=True):
    """Those in capitals are for moderators. simcord has no flag for requiring one."""
    payload = serializers.channel_payload
    flags = {"flags": REQUIRE_TAG * required}
    monkeypatch.setattr(serializers, "channel_payload", lambda *of: payload(*of) | flags)
    tags = [
        {"id": str(n), "name": name, "moderated": name.isupper()}
        | {"emoji_id": None, "emoji_name": None}
        for n, name in enumerate(names, 1)
    ]
    world.env.backend.edit_channel(forum.id, {"available_tags": tags})
    await withhold(world, forum, "manage_threads")


async def withhold(world, forum, *permissions):
    rule = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
    known = world.env.bot.get_channel(forum.id)
    await known.set_permissions(known.guild.me, overwrite=rule)
    await world.env.settle()


def posts_asked_for(world, forum):
    path = f"/channels/{forum.id}/threads"
    return [request.json for request in world.env.http_requests if request.path == path][1:]


async def test_new_plays_in_its_post_or_opens_another(world):
    forum, post = await forum_with_a_post(world)
    mo, bob = world.member("Mo", manage_guild=True), world.member("Bob")
    await world.slash(mo, "server channels", channel=forum)
    await world.open("star-truck", mo, bob, at=post)
    assert await status(world, post) == "playing"
    reply = await world.slash(bob, "new orion-trail", post, thread=True)
    _, second = forum.threads
    assert urls(reply) == {"Go to the table": url_of(world, second)}
    first_message, lobby = world.posts(second)
    assert text(first_message).startswith("**Orion Trail:**")
    assert "Join" in labels(lobby)
    assert forum.mention in text(await world.slash(bob, "new orion-trail"))


async def test_an_allowed_post_does_not_allow_others_beside_it(world):
    forum, post = await forum_with_a_post(world)
    mo = world.member("Mo", manage_guild=True)
    await world.slash(mo, "server channels", channel=post)
    assert "plays its games in" in text(await world.slash(mo, "new star-truck", post, thread=True))
    assert len(forum.threads) == 1


async def test_a_notice_in_a_post_opens_posts_beside_it_and_calls_for_players_in_its_own(world):
    forum, post = await forum_with_a_post(world)
    await withhold(world, forum, "create_public_threads")
    mo, notice = await standing_notice(world, post)
    role = world.guild.create_role("players", mentionable=True)
    await world.slash(mo, "server ping", role=role)
    ann, bob = world.members("Ann", "Bob")
    await world.press(ann, notice, "Play Orion Trail")
    await world.restart()
    assert role.mention in text(world.last_post(post))
    await world.press(bob, world.last_post(post), "Join")
    await world.press(mo, notice, "Play Orion Trail")
    _, table = forum.threads
    assert await seated(world, table) == ["Ann", "Bob", "Mo"]
    assert await status(world, table) == "playing"


async def test_a_missing_permission_is_named_as_a_forum_names_it(world):
    forum, post = await forum_with_a_post(world)
    await withhold(world, forum, "send_messages")
    mo = world.member("Mo", manage_guild=True)
    assert "Give me **Create Posts**" in text(await world.slash(mo, "server notice", post))
    assert "Join" in labels(await world.slash(mo, "new star-truck", post))


@pytest.mark.parametrize(
    ("names", "required", "chosen"),
    [
        (["Orion Trail", "Games", "🚚 star-truck"], True, ["3"]),
        (["STAR TRUCK", "Finished", "Board games"], True, ["3"]),
        (["NEWS", "Red", "Blue"], True, ["2"]),
        (["Games", "Star Truck"], False, ["2"]),
        (["Games", "STAR TRUCK"], False, []),
    ],
)
async def test_a_post_gets_the_likeliest_tag_that_the_bot_may_use(
    world, monkeypatch, names, required, chosen
):
    forum, post = await forum_with_a_post(world)
    await give_tags(world, monkeypatch, forum, names, required)
    await world.slash(world.member("Ann"), "new star-truck", post, thread=True)
    (asked,) = posts_asked_for(world, forum)
    assert asked["applied_tags"] == chosen


async def test_a_required_tag_that_the_bot_may_not_use_is_explained(world, monkeypatch):
    forum, post = await forum_with_a_post(world)
    await give_tags(world, monkeypatch, forum, ["GAMES"])
    mo = world.member("Mo", manage_guild=True)
    for command, options in (
        ("server notice", {}),
        ("new star-truck", {"thread": True}),
        ("league open", {"game": "star-truck", "name": "Cup", "rounds": 1}),
    ):
        assert "requires a tag" in text(await world.slash(mo, command, post, **options))
    assert posts_asked_for(world, forum) == []


async def test_a_post_whose_table_was_never_saved_is_used_and_not_doubled(world, monkeypatch):
    forum, post = await forum_with_a_post(world)
    mo, notice = await standing_notice(world, post)

    async def crash(*_):
        raise opening.Refused("The bot stopped here.")

    with monkeypatch.context() as patched:
        patched.setattr(opening, "save", crash)
        await world.press(mo, notice, "Play Star Truck")
    _, left = forum.threads
    await world.restart()
    await world.press(mo, notice, "Play Star Truck")
    assert (len(forum.threads), await seated(world, left)) == (2, ["Mo"])


async def test_a_table_moves_to_a_new_post_but_only_for_its_minister(world):
    forum, _ = await forum_with_a_post(world)
    ann, bob = world.members("Ann", "Bob")
    await world.open("star-truck", ann, bob)
    await world.slash(bob, "minister table move", channel=forum, reason="Tidier")
    assert len(forum.threads) == 1
    mo = world.member("Mo", manage_guild=True)
    reply = await world.slash(mo, "minister table move", channel=forum, reason="Tidier")
    _, post = forum.threads
    assert urls(reply) == {"Go to the table": url_of(world, post)}
    assert (await world.table(post)).table.thread.parent == forum.id
    assert "My panel" in labels(world.last_post(post))


async def test_results_cannot_go_to_a_forum_itself(world):
    forum, _ = await forum_with_a_post(world)
    mo = world.member("Mo", manage_guild=True)
    assert "takes only posts" in text(await world.slash(mo, "server results", channel=forum))
    assert (await world.host.server(world.guild.id)).results_channel is None


async def test_a_league_in_a_post_seats_its_tables_in_tagged_posts(world, monkeypatch):
    forum, post = await forum_with_a_post(world)
    await give_tags(world, monkeypatch, forum, ["Star Truck", "Orion Trail"])
    mo, players = world.member("Mo", manage_guild=True), world.members(*"ABCD")
    await world.slash(mo, "league open", game="star-truck", name="Other", rounds=1)
    notice = await world.slash(mo, "league open", post, game="orion-trail", name="Cup", rounds=1)
    for player in players:
        await world.press(player, notice, "Join")
    await world.restart()
    await world.press(mo, notice, "Start")
    await settle(world)
    _, *tables = forum.threads
    assert [asked["applied_tags"] for asked in posts_asked_for(world, forum)] == [["2"], ["2"]]
    assert [await status(world, table) for table in tables] == ["playing"] * 2
    assert [*urls(world.last_post(post)).values()] == [url_of(world, table) for table in tables]
    own = players[0]
    (table,) = [table for table in tables if "A" in await seated(world, table)]
    standings = await world.slash(own, "league standings", table)
    assert urls(standings) == {"Go to the table": url_of(world, table)}


async def test_set_up_in_a_post_says_to_pin_it_and_takes_no_forum_for_results(world):
    forum, post = await forum_with_a_post(world)
    mo = world.member("Mo", manage_guild=True)
    screen = await world.press(mo, await world.slash(mo, "help", post), "Set up this channel")
    assert "Pin this post" in text(await world.press(mo, screen, "Post the notice"))
    caller = Caller(Person(mo.id, "Mo", manages=True), 1, world.guild.id, post.id, forum.id)
    refusal = await world.env.bot.service.press(caller, Address(), str(SetUpResults(forum.id)))
    assert "takes only posts" in refusal.screen.text

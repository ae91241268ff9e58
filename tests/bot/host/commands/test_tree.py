"""The command tree, against the limits that simcord does not check."""

import re

from tests.support.world import new_bot, text


def walk(node):
    yield node
    for option in node.get("options", ()):
        yield from walk(option)


def test_the_tree_is_within_discords_limits(tmp_path):
    bot = new_bot(tmp_path / "unused.db")
    commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    assert len(commands) <= 100
    for command in commands:
        nodes = list(walk(command))
        choices = [choice for node in nodes for choice in node.get("choices", ())]
        size = sum(len(node["name"]) + len(node["description"]) for node in nodes)
        assert size + sum(len(c["name"]) + len(c["value"]) for c in choices) <= 8000
        for node in nodes:
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
            assert 0 < len(node["description"]) <= 100
            assert not node["description"].endswith("…"), "discord.py had to shorten it"
            assert len(node.get("options", ())) <= 25
            assert len(node.get("choices", ())) <= 25
            assert not (node.get("choices") and node.get("autocomplete"))
            required = [option.get("required", False) for option in node.get("options", ())]
            assert required == sorted(required, reverse=True)


def test_no_privileged_intent_is_asked_for(tmp_path):
    assert [name for name, on in new_bot(tmp_path / "unused.db").intents if on] == ["guilds"]


async def test_server_is_hidden_from_ordinary_members_and_new_from_dms(world):
    ann, moderator = world.member("Ann"), world.member("Mo", manage_guild=True)
    assert "server show" not in ann.available_commands(world.channel)
    assert "server show" in moderator.available_commands(world.channel)
    await world.slash(ann.user, "help")
    in_dms = ann.user.available_commands()
    assert "games" in in_dms
    assert "new star-truck" not in in_dms


async def test_every_command_that_needs_no_option_answers_where_there_is_no_game(world):
    moderator = world.member("Mo", manage_guild=True)
    commands = world.env.bot.service.commands.values()
    bare = [c.name for c in commands if not any(p.required for p in c.params)]
    for name in (name for name in bare if not name.startswith("new")):
        reply = await world.slash(moderator, name)
        assert reply.ephemeral
        assert "went wrong" not in text(reply), name


async def test_every_autocomplete_answers_in_the_lobby_and_in_both_games(world):
    ann, outsider = world.member("Ann", manage_guild=True), world.member("Bob")
    places = [world.guild.create_text_channel(name) for name in ("lobby", "truck", "trail")]
    await world.open("star-truck", ann, at=places[0], start=False)
    await world.under_way("star-truck", ann, at=places[1], computers=1, upgrades=True)
    await world.open("orion-trail", ann, at=places[2], computers=1)
    answered = set()
    for command in world.env.bot.service.commands.values():
        for option in command.suggesters:
            for who, at in ((outsider, places[1]), *((ann, place) for place in places)):
                visible = who is ann or not command.name.startswith("server")
                if visible and await world.suggest(who, command.name, option, at=at):
                    answered.add((command.name, who.name))
    assert {("truck buy", "Ann"), ("trail play", "Ann"), ("minister grant", "Ann")} <= answered
    assert not {("truck buy", "Bob"), ("truck abandon", "Bob")} & answered

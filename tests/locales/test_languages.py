"""Each reader's own language, through simcord."""

import json
from datetime import UTC, datetime
from unittest import mock

import pytest
from simcord import interactions

from bot.games import TITLES
from bot.host.commands import typed
from bot.host.commands.typed import zones
from engine.pack import BasePack
from render.language import catalogue, language_for, local, number, speaking, tr
from render.verbs import Refused
from render.wording import duration, listed
from tests.bot.host.cast import attached, rows, skip
from tests.support.world import DAY, HOUR, labels, open_world, primaries, text

FRIDAY = datetime(2026, 12, 25, 12, tzinfo=UTC).timestamp()


def said(language, message):
    translated = catalogue(language).gettext(message)
    assert language == "en" or translated != message
    return translated


@pytest.fixture
def locales():
    """simcord says that everybody is in en-US. Put another locale here, by user or server."""
    chosen, build = {}, interactions.base_payload

    def payload(*args, **named):
        record, sent = build(*args, **named)
        sent["locale"] = chosen.get(int(sent.get("member", sent)["user"]["id"]), "en-US")
        if "guild_id" in sent:
            sent["guild_locale"] = chosen.get(int(sent["guild_id"]), "en-US")
        return record, sent

    with mock.patch.object(interactions, "base_payload", payload):
        yield chosen


@pytest.mark.parametrize(
    ("tag", "language"),
    [("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt_BR"), ("de", "de"), ("ja", "en"), ("", "en")],
)
def test_a_variant_uses_its_language_and_any_other_english(tag, language):
    assert language_for(tag) == language


async def test_four_people_at_one_table_each_read_their_own(world, locales):
    players = world.members("Ann", "Bob", "Cy", "Dee")
    spoken = dict(zip(players, ("en", "de", "es", "pt_BR"), strict=True))
    locales |= {players[1].id: "de", players[2].id: "es-419", world.guild.id: "es-ES"}
    await world.slash(players[3], "prefs", language="pt_BR")
    for player in players:
        await world.slash(player, "prefs", ping="dm")
    lobby = await world.slash(players[0], "new star-truck", seats=4, rounds=8)
    for player in players[1:]:
        await world.press(player, lobby, said("es", "Join"))
    await skip(world)
    assert said("es", "My panel") in labels(world.last_post())
    logs = set()
    for player, language in spoken.items():
        assert said(language, "More…") in labels(await world.slash(player, "hand"))
        assert said(language, "My panel") in labels(world.dms(player)[-1])
        logs.add(text(await world.slash(player, "log")).splitlines()[1])
    assert len(logs) == 4


async def test_a_server_and_a_lobby_choose_the_channels_language(world):
    ann = world.member("Ann", manage_guild=True)
    await world.slash(ann, "server language", language="de")
    await world.slash(ann, "server notice")
    assert said("de", "## Find a game") in text(world.last_post())
    lobby = await world.slash(ann, "new orion-trail")
    settings = await world.press(ann, lobby, said("de", "Settings"))
    await world.pick(ann, settings, "Português")
    assert said("pt_BR", "Join") in labels(world.last_post())


@pytest.mark.parametrize("game", TITLES)
async def test_language_changes_nothing_in_a_game(tmp_path, game):
    async def played(language):
        async with open_world(tmp_path / f"{language}.db") as world:
            ann = world.member("Ann")
            await world.slash(ann, "prefs", language=language)
            short = {"rounds": 4} if game == "star-truck" else {"legs": 1}
            await world.slash(ann, f"new {game}", seats=2, computers=1, **short)
            panel = await world.slash(ann, "hand")
            while moves := primaries(panel):
                panel = world._shown(await ann.click(panel, custom_id=moves[0]["custom_id"]))
            return attached(world, await world.slash(ann, "export"))

    english = await played("en")
    assert json.loads(english)["result"]
    assert await played("de") == english


async def test_a_servers_pack_may_carry_translations_that_the_game_never_sees(world):
    ann = world.member("Ann", manage_guild=True)
    title = TITLES["star-truck"]
    permit = title.packs.load().permits[-1]
    source = title.packs.source().replace(permit, "Moon cheese")
    for name, extra in (("bare", ""), ("ours", '\n[translations.de]\n"Moon cheese" = "Mondkäse"')):
        await world.slash(
            ann, "server pack upload", file=(f"{name}.toml", (source + extra).encode())
        )
    await world.slash(ann, "prefs", language="de")
    await world.slash(ann, "new star-truck", pack="ours", seats=2, computers=1)
    await skip(world)
    await world.restart()
    assert any("Mondkäse" in label for label in await world.suggest(ann, "truck buy", "permit"))
    await world.slash(ann, "truck buy", permit="mondkäse")
    assert "Moon cheese" in (await world.table()).match.state.captains[0].permits
    assert "Mondkäse" not in attached(world, await world.slash(ann, "export")).decode()
    long = (source + f'\n[translations.de]\n"Moon cheese" = "{"x" * 40}"').encode()
    refused = await world.slash(ann, "server pack upload", file=("long.toml", long))
    assert "26" in text(refused)
    assert len(rows(world, "SELECT * FROM server_packs")) == 2


async def test_a_list_of_several_tables_words_each_by_its_own_pack(world):
    ann, bob = world.member("Ann", manage_guild=True), world.member("Bob")
    packs = TITLES["star-truck"].packs
    source = packs.source().replace(packs.load().permits[-1], "Moon cheese")
    await world.slash(ann, "prefs", language="de")
    names = ("Mondkäse", "Sternquark")
    for n, name in enumerate(names):
        at = world.guild.create_text_channel(f"table-{n}")
        own = f'{source}\n[translations.de]\n"Moon cheese" = "{name}"'
        await world.slash(ann, "server pack upload", file=(f"ours{n}.toml", own.encode()))
        await world.under_way("star-truck", ann, bob, at=at, pack=f"ours{n}", rounds=3)
        if await world.due([ann, bob], at) == [ann]:
            await skip(world, at=at)
        await world.slash(ann, "truck orders permit", at=at, permit=name)
        await skip(world, at=at)  # too late to buy it, of which she gets a notice
    notices = await world.press(ann, await world.slash(ann, "games"), said("de", "Notices"))
    assert [text(notices).count(name) for name in names] == [1, 1]


async def test_commands_keep_their_names_and_describe_themselves_in_each_language(world):
    synced = next(
        r.json for r in world.env.http_requests if r.path.endswith("/commands") and r.json
    )
    prefs = next(command for command in synced if command["name"] == "prefs")
    assert not prefs.get("name_localizations")
    assert set(prefs["description_localizations"]) == {"de", "es-ES", "es-419", "pt-BR"}
    ping = next(option for option in prefs["options"] if option["name"] == "ping")
    assert ping["choices"][0]["name_localizations"]["de"] != "channel"

    def size(node):
        longest = (
            max(map(len, [node.get(key, ""), *node.get(f"{key}_localizations", {}).values()]))
            for key in ("name", "description")
        )
        children = [*node.get("options", ()), *node.get("choices", ())]
        return sum(longest) + len(str(node.get("value", ""))) + sum(map(size, children))

    assert max(map(size, synced)) <= 8000


@pytest.mark.parametrize(
    ("language", "text", "day"),
    [
        ("de", "Freitag", "2027-01-01"),
        ("de", "nächsten Montag", "2026-12-28"),
        ("de", "3.1.2027", "2027-01-03"),
        ("de", "bis 3. März", "2027-03-03"),
        ("de", "in drei Tagen", "2026-12-28"),
        ("de", "morgen", "2026-12-26"),
        ("de", "next monday", "2026-12-28"),
        ("es", "mañana", "2026-12-26"),
        ("es", "manana", "2026-12-26"),
        ("es", "hasta el 3 de marzo", "2027-03-03"),
        ("es", "dos semanas", "2027-01-08"),
        ("es", "3/4", "2027-04-03"),
        ("es", "a week", "2027-01-01"),
        ("pt_BR", "3 dez", "2027-12-03"),
        ("pt_BR", "dez dias", "2027-01-04"),
        ("pt_BR", "dia 3 de março", "2027-03-03"),
        ("pt_BR", "3 dias", "2026-12-28"),
        ("pt_BR", "segunda-feira", "2026-12-28"),
        ("pt_BR", "sexta", "2027-01-01"),
        ("pt_BR", "14 de janeiro de 2027", "2027-01-14"),
    ],
)
def test_dates_are_read_in_the_readers_language(language, text, day):
    with speaking(language):
        moment = typed.read_moment(text, "UTC", FRIDAY)
    assert f"{datetime.fromtimestamp(moment, UTC):%F}" == day


def test_spans_hours_and_places_are_read_in_the_readers_language():
    with speaking("de"):
        assert typed.read_duration("1 Tag und 12 Stunden", "time", 1, 9 * DAY) == 36 * HOUR
        assert typed.read_duration("aus", "time", 1, DAY) == 0
        assert typed.read_hours("23 bis 7 Uhr") == (23 * 60, 7 * 60)
        assert zones.read_zone("Österreich", FRIDAY).certain == "Europe/Vienna"
    with speaking("es"):
        assert typed.read_hours("23 a 7") == (23 * 60, 7 * 60)
    with pytest.raises(Refused):
        typed.read_moment("Freitag", "UTC", FRIDAY)


def test_lists_numbers_and_durations_come_from_babel():
    with speaking("de"):
        assert (number(12345), listed(["a", "b", "c"])) == ("12.345", "a, b und c")
        assert duration(36 * HOUR) == "36 Stunden"
        assert local(BasePack(), "Not in any pack") == "Not in any pack"
        assert tr("Back") != "Back"


async def test_a_minister_who_has_never_been_heard_from_is_briefed_in_the_tables_language(world):
    ann, bob = world.members("Ann", "Bob")
    mo, cy = world.member("Mo", manage_guild=True), world.member("Cy")
    await world.slash(mo, "server language", language="de")
    lobby = await world.slash(ann, "new star-truck", seats=2)
    await world.press(bob, lobby, said("de", "Join"))
    await world.slash(mo, "minister office give", person=cy, reason="Fair play")
    await skip(world, 2)
    assert said("de", "Refresh") in labels(world.dms(cy)[-1])

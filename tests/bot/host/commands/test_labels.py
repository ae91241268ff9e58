"""Discord's clients sometimes send an autocomplete entry's label in place of its value."""

from dataclasses import replace
from unittest import mock

from bot.host.commands.typed.zones import read_zone
from bot.host.messages import aside
from render.verbs import Kind
from tests.support.world import primaries, text

EXPANSIONS = {"deals": True, "upgrades": True, "pirates": True, "investments": True}


class Sender:
    """Sends labels for each option once it has suggestions, and sees what its command is given."""

    def __init__(self, world):
        self.world, self.commands = world, world.env.bot.service.commands
        self.left = {(c.name, option) for c in self.commands.values() for option in c.suggesters}
        # A span's label is its value, and arrives in seconds.
        self.left -= {
            (c.name, p.name)
            for c in self.commands.values()
            for p in c.params
            if p.kind is Kind.DURATION
        }

    async def send_labels(self, who, *groups, at=None):
        for name, option in sorted(self.left):
            if name.startswith(groups) and (
                offered := await self.world.suggest(who, name, option, at=at)
            ):
                self.left.remove((name, option))
                for label in {next(iter(offered)), max(offered, key=len)}:
                    given = await self._given(who, name, option, label, at)
                    assert given == offered[label], (name, option, label)

    async def _given(self, who, name, option, label, at):
        command, run = self.commands[name], mock.AsyncMock(return_value=aside("Seen."))
        others = {p.name: self._anything(p) for p in command.params if p.required}
        with mock.patch.dict(self.commands, {name: replace(command, run=run)}):
            await self.world.slash(who, name, at=at, **others | {option: label})
        return run.await_args.kwargs[option]

    def _anything(self, param):
        by_kind = {Kind.NUMBER: param.least, Kind.DURATION: "1h", Kind.CHANNEL: self.world.channel}
        return by_kind.get(param.kind, (*param.choices, "A")[0])

    async def play_on(self, players, group, at=None):
        """Play suggested moves until each of a game's options has had something to suggest."""
        while any(name.startswith(group) for name, _ in self.left):
            due = await self.world.due(players, at)
            assert due, f"the game ended with no suggestions for {self.left}"
            await self.send_labels(due[0], group, at=at)
            panel = await self.world.slash(due[0], "hand", at=at)
            await self.world.press(due[0], panel, primaries(panel)[0]["label"])


async def test_every_option_that_autocompletes_takes_its_labels(world):
    sender = Sender(world)
    players = ann, _ = world.member("Ann", manage_guild=True), world.member("Bob")
    download = await world.slash(ann, "server pack download", name="orion-trail")
    await world.slash(
        ann, "server pack upload", file=("ours.toml", await download.attachments[0].read())
    )
    await sender.send_labels(ann, "new", "server", "prefs", "away")

    await world.open("star-truck", *players, contracts=True, **EXPANSIONS)
    while not (s := await world.table()).game.round(s.match.state):
        [who, *_] = await world.due(players)
        await sender.send_labels(who, "truck")
        panel = await world.slash(who, "hand")
        await world.press(who, panel, primaries(panel)[0]["label"])
    [due] = await world.due(players)
    [other] = [player for player in players if player is not due]
    await world.slash(other, "truck deal offer", player=due.name, pay=100, for_cargo_to="Earth II")
    await sender.send_labels(other, "truck")
    await sender.send_labels(due, "truck")
    await world.slash(due, "truck stake buy", planet="b2")
    await sender.play_on(players, "truck")
    await world.slash(ann, "minister commend", player="Bob", reason="Fair play")
    await sender.send_labels(ann, "minister", "call-minister")

    trail = world.guild.create_text_channel("trail")
    await world.open("orion-trail", *players, at=trail, overlap=True)
    await sender.play_on(players, "trail", at=trail)

    mo, ruled = world.member("Mo", manage_guild=True), world.guild.create_text_channel("ruled")
    options = {"play": False, "seats": 2, "computers": 1, "contracts": True}
    await world.slash(mo, "new star-truck", at=ruled, **options)
    await world.press(ann, world.last_post(ruled), "Join")
    await world.take_turn(ann, ruled)
    await sender.send_labels(mo, "minister", at=ruled)

    for name in ("Cup", "Shield"):
        notice = await world.slash(mo, "league open", game="star-truck", name=name, rounds=2)
        await world.press(mo, notice, "Join")
    await sender.send_labels(mo, "league")
    await world.slash(mo, "server season", name="Spring")
    await sender.send_labels(mo, "stats")
    assert not sender.left


async def test_a_label_is_played_like_its_value(world):
    due, _ = await world.under_way("star-truck", *world.members("Ann", "Bob"))
    label, planet = list((await world.suggest(due, "truck head", "planet")).items())[-1]
    assert label != planet
    by_label = text(await world.slash(due, "truck head", planet=label))
    assert "There is no" not in by_label
    assert planet in by_label


async def test_two_tables_that_look_alike_are_told_apart(world):
    ann = world.member("Ann", manage_guild=True)
    places = [world.guild.create_text_channel(name) for name in ("one", "two")]
    for place in places:
        await world.open("orion-trail", ann, at=place, computers=1)
        await world.slash(ann, "minister pause", at=place)
    offered = await world.suggest(ann, "minister resume", "table")
    second = (await world.table(places[1])).table.label
    [label] = [label for label, value in offered.items() if value == second]
    await world.slash(ann, "minister resume", table=label)
    assert [bool((await world.table(place)).table.pauses) for place in places] == [True, False]


async def test_a_zones_label_is_read_even_if_it_was_not_among_the_first_suggested(world):
    [(label, zone)] = (
        await world.suggest(world.member("Ann"), "prefs", "time_zone", "port of")
    ).items()
    assert label != zone == read_zone(label, world.now).certain

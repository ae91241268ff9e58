"""The real bot in simcord, with checks for what simcord lets through and Discord would not."""

import itertools
import re
import secrets
from contextlib import asynccontextmanager
from hashlib import sha256
from random import Random
from typing import NamedTuple
from unittest import mock

import discord
import simcord
from simcord.components import walk_components

from bot.chat.client import Starhost
from bot.games import TITLES
from bot.host.tables.transaction import edit_table, read_table
from engine.notes import Noted
from render.fitting import length
from tests.support.limits import EMOJI, ONE_EMOJI

PRIMARY = 1
TEXT_INPUT, RADIO_GROUP = 4, 21
SILENT = discord.MessageFlags.suppress_notifications.flag
HOUR = 3600
DAY = 24 * HOUR


class Ping(NamedTuple):
    at: float
    user: int
    by_dm: bool
    text: str


def components(message):
    rows = message.components
    if rows and not isinstance(rows[0], dict):
        rows = [row.to_dict() for row in rows]
    return [c for c in walk_components(rows) if c["type"] != 1]


def labels(message):
    return [c.get("label") or c["placeholder"] for c in components(message)]


def urls(message):
    return {c["label"]: c["url"] for c in components(message) if "url" in c}


def primaries(message):
    return [c for c in components(message) if c.get("style") == PRIMARY]


def text(message):
    """What a message says, with tappable commands written as they are in the source."""
    embeds = (f"{embed.title or ''}\n{embed.description}" for embed in message.embeds)
    return re.sub(r"</([a-z -]+):\d+>", r"`/\1`", "\n".join([message.content or "", *embeds]))


def shown_in(modal):
    """What a form holds as it opens, which a client sends back unless it is changed."""
    held = {}
    for field in (label["component"] for label in modal["components"]):
        ticked = (option["value"] for option in field.get("options", ()) if option.get("default"))
        if value := field.get("value") or next(ticked, None):
            held[field["custom_id"]] = value
    return held


def check_payload(body):
    said = [body.get("content") or "", *(e["description"] for e in body.get("embeds") or ())]
    assert length(said[0]) <= 2000
    assert len(EMOJI.findall("".join(said))) <= 190
    assert body["allowed_mentions"]["parse"] == []
    ids = []
    for component in walk_components(body.get("components") or ()):
        ids += [component["custom_id"]] if "custom_id" in component else []
        for control in (component, *component.get("options", ())):
            assert "emoji" not in control or ONE_EMOJI.fullmatch(control["emoji"]["name"])
    assert len(ids) == len(set(ids))
    assert all(length(custom_id) <= 100 for custom_id in ids)


def joins_long_ago(backend):
    """Have the bot be an old member of each server that is made, so that it posts no welcome."""
    add = backend.add_member

    def add_member(guild, user, **how):
        member = add(guild, user, **how)
        if user == backend.bot_user.id:
            member.joined_at = "2020-01-01T00:00:00+00:00"
        return member

    backend.add_member = add_member


class World:
    def __init__(self, env, database):
        joins_long_ago(env.backend)
        self.env = env
        self.database = database
        self.guild = env.create_guild("Friends")
        self.channel = self.guild.create_text_channel("games")
        self._share_the_clock()

    def _share_the_clock(self):
        """Outside the bot's own tasks, discord.py would tell a test the real time."""
        self.host.clock.now = lambda: self.now

    @property
    def host(self):
        return self.env.bot.host

    @property
    def now(self):
        return self.env.now().timestamp()

    def member(self, name, guild=None, roles=(), **permissions):
        guild = guild or self.guild
        if permissions:
            rights = discord.Permissions(**permissions)
            roles = [*roles, guild.create_role(f"{name}'s role", permissions=rights)]
        return guild.add_member(self.env.create_user(name), roles=roles)

    def members(self, *names):
        return [self.member(name) for name in names]

    @staticmethod
    def _shown(result):
        assert result.acknowledged
        return result.followups[-1] if result.followups else result.response

    async def slash(self, who, name, /, at=None, **options):
        if isinstance(who, simcord.UserHandle):
            return self._shown(await who.slash(name, **options))
        return self._shown(await who.slash(at or self.channel, name, **options))

    async def suggest(self, who, name, option, typed="", at=None):
        choices = await who.autocomplete(at or self.channel, name, option, typed)
        assert len(choices) <= 25
        assert all(0 < len(choice["name"]) <= 100 for choice in choices)
        return {choice["name"]: choice["value"] for choice in choices}

    async def press(self, who, message, label):
        """Press the button whose label starts with this."""
        found = [c for c in components(message) if c.get("label", "").startswith(label)]
        assert found, f"no {label!r} among {labels(message)}: {text(message)}"
        return self._shown(await who.click(message, custom_id=found[0]["custom_id"]))

    async def press_late(self, who, message, label):
        """Press a button that has been taken off a message, as a phone that lags behind can."""
        stored = self.env.backend.get_message(message.channel.id, message.id)
        assert not stored.components, "its buttons are still there"
        stored.components = [row.to_dict() for row in message.components]
        try:
            return await self.press(who, message, label)
        finally:
            stored.components = []

    async def fill(self, who, message, label, **answers):
        """Open the form behind a button or a menu's option, and send it back filled in."""
        for control in components(message):
            values = [
                o["value"] for o in control.get("options", ()) if o["label"].startswith(label)
            ]
            if values:
                shown = await who.select(message, values[:1], custom_id=control["custom_id"])
            elif control.get("label", "").startswith(label):
                shown = await who.click(message, custom_id=control["custom_id"])
            else:
                continue
            assert shown.modal, text(self._shown(shown))
            fields = (label["component"] for label in shown.modal["components"])
            menus = {f["custom_id"] for f in fields if f["type"] not in (TEXT_INPUT, RADIO_GROUP)}
            answers = shown_in(shown.modal) | answers
            filled = {name: [value] if name in menus else value for name, value in answers.items()}
            return self._shown(await who.submit_modal(shown, filled))
        raise AssertionError(f"no {label!r} among {components(message)}")

    async def pick(self, who, message, label):
        for menu in components(message):
            for option in menu.get("options", ()):
                if option["label"].startswith(label):
                    picked = await who.select(
                        message, [option["value"]], custom_id=menu["custom_id"]
                    )
                    return self._shown(picked)
        raise AssertionError(f"no option {label!r} in {components(message)}")

    async def open(self, game, *players, at=None, start=True, **options):
        """Open a table with these people, for the plainest game unless told. Return its lobby."""
        plain = dict.fromkeys(["overlap", *TITLES[game].game.table_defaults], False)
        options = plain | {"suggestions": True} | options
        message = await self.slash(players[0], f"new {game}", at=at, **options)
        assert "Join" in labels(message), text(message)
        for player in players[1:]:
            await self.press(player, message, "Join")
        if start and "Start" in labels(message):
            await self.press(players[0], message, "Start")
        return message

    async def table(self, at=None):
        """Look behind the scenes at a channel's latest table."""
        statuses = ("lobby", "playing", "over", "closed")
        return await read_table(
            self.host, await self.host.store.latest_table((at or self.channel).id, statuses)
        )

    @asynccontextmanager
    async def rigged(self, at=None):
        """Set up a position by hand. The log no longer replays afterwards."""
        async with edit_table(self.host, (await self.table(at)).table.id) as s:
            yield s
            s.note(Noted.RESUME)
            s.table.told.log = s.table.told.moves = s.match.length
        await self.host.tasks.idle()
        await self.env.settle()

    async def due(self, players, at=None):
        s = await self.table(at)
        users = [s.table.seats[n].user for n in s.match.due]
        return [player for player in players if player.id in users]

    async def take_turn(self, who, at=None):
        """Press the suggested move until this turn is over, and return the labels pressed."""
        panel, pressed = await self.slash(who, "hand", at=at), []
        turn = (await self.table(at)).match.turn
        while (suggested := primaries(panel)) and (await self.table(at)).match.turn == turn:
            assert len(suggested) == 1 or not (await self.table(at)).table.terms.suggestions
            pressed.append(suggested[0]["label"])
            panel = await self.press(who, panel, pressed[-1])
        assert pressed, text(panel)
        return pressed

    async def play(self, players, at=None, turns=None):
        """Play suggested moves for this many turns, or to the end."""
        for _ in itertools.count() if turns is None else range(turns):
            if not (due := await self.due(players, at)):
                return
            await self.take_turn(due[0], at)

    async def under_way(self, game, *players, at=None, **options):
        """Open a table and play until one person is due. Return them first, then the rest."""
        await self.open(game, *players, at=at, **options)
        while len(due := await self.due(players, at)) > 1 or not await self._round(at):
            await self.take_turn(due[0], at)
        return [*due, *(player for player in players if player not in due)]

    async def _round(self, at):
        s = await self.table(at)
        return s.game.round(s.match.state) and s.match.turn

    def posts(self, at=None):
        return [m for m in (at or self.channel).history() if not m.flags.ephemeral]

    def last_post(self, at=None):
        return self.posts(at)[-1]

    def dms(self, who):
        return who.user.dm_channel.history(viewer=who.user)

    def close_dms(self, who):
        path = f"/channels/{who.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    def sent(self, since=0):
        """The messages that were sent to a channel or a DM, as (channel, payload)."""
        requests = self.env.http_requests[since:]
        paths = (re.fullmatch(r"/channels/(\d+)/messages", r.path) for r in requests)
        return [(int(p[1]), r.json) for p, r in zip(paths, requests, strict=True) if p]

    def pings(self):
        """Every notification so far: a mention that is allowed, or a DM that is not silent."""
        backend, found = self.env.backend, []
        owners = {channel: user for user, channel in backend.dm_channels.items()}
        for message in (m for messages in backend.messages.values() for m in messages.values()):
            if message.is_ephemeral or message.flags & SILENT:
                continue
            owner = owners.get(message.channel_id)
            allowed = message.allowed_mentions.allows_user
            mentioned = [int(user) for user in re.findall(r"<@(\d+)>", message.content or "")]
            at = discord.utils.snowflake_time(message.id).timestamp()
            users = [owner] if owner else filter(allowed, mentioned)
            found += [(message.id, Ping(at, user, bool(owner), message.content)) for user in users]
        return [ping for _, ping in sorted(found)]

    async def wait(self, seconds):
        while seconds > 0:
            await self.env.advance_time(min(seconds, 6 * HOUR))
            seconds -= 6 * HOUR

    async def restart(self, down_for=0):
        await self.env.settle()
        await self.env.bot.service.stop()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(new_bot(self.database))
        self._share_the_clock()

    def check(self):
        assert all(record.responded for record in self.env.backend.interactions.values())
        for request in self.env.http_requests:
            body = request.json.get("data", request.json) if isinstance(request.json, dict) else {}
            body = body.get("message", body)  # the first of a forum's post
            if "content" in body or "embeds" in body:
                check_payload(body)


def new_bot(database, titles=TITLES):
    return Starhost(titles, database, shard_count=1)


def seeded_secrets(seed):
    """Stand in for the secrets module, so that every run deals the same games."""
    chance = Random(seed)

    def token_hex(size):
        return sha256(chance.randbytes(8)).hexdigest()[: 2 * size]

    return mock.patch.multiple(secrets, randbits=chance.getrandbits, token_hex=token_hex)


@asynccontextmanager
async def open_world(database, seed=1, titles=TITLES):
    with seeded_secrets(seed):
        async with simcord.run(new_bot(database, titles), settle_timeout=8) as env:
            env.bot.host.whim.seed(seed)
            try:
                world = World(env, database)
                yield world
                world.check()
            finally:
                await env.bot.service.stop()

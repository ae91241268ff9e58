"""Every kind of screen, and all those of a default game, met by playing through simcord."""

import re
from collections import defaultdict
from contextlib import contextmanager
from unittest import mock

from bot.chat import payloads
from bot.games import TITLES
from bot.host.commands.base import Press
from bot.host.commands.review import review
from bot.host.messages import Address
from bot.host.people.person import Caller, Person
from render.host import controls as host
from render.host.leagues.commands import LeagueJoin, LeagueRules, LeagueStart
from render.host.people.set_up import SetUp
from render.host.people.welcome import welcome
from render.host.tables.review import Reviewing
from render.language import speaking
from render.screen import Menu
from tests.bot.host.leagues.entrants import settle, threads
from tests.support.limits import controls, suggested, words_of
from tests.support.world import DAY, HOUR
from tests.support.world import components as payload_controls

SEATS = {"star-truck": 4, "orion-trail": 3}
NAMES = ("Ann", "Bob", "Cy", "Dee")
EVERY_OPTION = ("deals", "upgrades", "pirates", "investments", "contracts")


def word_count(screen):
    """Count what is read as words, labels too. Figures, emoji, hashes and the map are not."""
    labels = [
        r.prompt if isinstance(r, Menu) else " ".join(b.label for b in r) for r in screen.rows
    ]
    said = re.sub(r"<[^<>\s]*>|</[a-z -]+:\d+>", "word", " ".join([words_of(screen), *labels]))
    return sum(bool(re.search(r"[^\W\d_]{2}", w)) and len(w) < 60 for w in said.split())


def control_count(screen):
    return sum(1 if isinstance(row, Menu) else len(row) for row in screen.rows)


def command_of(screen, kind):
    buttons = (button for row in screen.rows if not isinstance(row, Menu) for button in row)
    return next((b.command for b in buttons if type(host.read_control(b.command)) is kind), None)


class Tour:
    """Controls are found by what they do, so it works in any language."""

    def __init__(self, world, language):
        self.world, self.language = world, language
        self.kinds = {}
        self.measured = defaultdict(list)
        self._seen = []
        self.people = world.members(*NAMES)
        self.moderator = world.member("Mo", manage_guild=True)

    @contextmanager
    def recording(self):
        content = payloads.content

        def record(screen, address, *sent):
            self._seen.append((screen, bool(sent) and address.seat is None, bool(sent)))
            return content(screen, address, *sent)

        with mock.patch.object(payloads, "content", record):
            yield

    def reply(self):
        return next(screen for screen, _, sent in reversed(self._seen) if not sent)

    def posts(self, since):
        return [screen for screen, posted, _ in self._seen[since:] if posted]

    async def press(self, who, message, command):
        for control in payload_controls(message):
            if command in [option["value"] for option in control.get("options", ())]:
                picked = await who.select(message, [command], custom_id=control["custom_id"])
                return self.world._shown(picked)
            if control.get("custom_id", "::").split(":", 2)[2] == command:
                return self.world._shown(await who.click(message, custom_id=control["custom_id"]))
        raise LookupError(command)

    async def show(self, kind, who, name, at=None, **options):
        message = await self.world.slash(who, name, at=at, **options)
        self.kinds.setdefault(kind, self.reply())
        return message

    async def open(self, game, at, seats, **options):
        lobby = await self.world.slash(self.people[0], f"new {game}", at=at, **options)
        for player in self.people[1:seats]:
            await self.press(player, lobby, str(host.Join()))
        screen = self.reply()
        self.kinds.setdefault(f"{game}: lobby", screen)
        await self.press(self.people[0], lobby, str(host.Start()))
        return screen

    async def visit(self, game, who, at, panels):
        """Press the suggested move until this turn or shift is done."""
        message, turn = (
            await self.world.slash(who, "hand", at=at),
            (await self.world.table(at)).match.turn,
        )
        while (move := suggested(self.reply())) and (await self.world.table(at)).match.turn == turn:
            panels.append(self.reply())
            verb = move[0].command.lstrip("!").split()[0]
            if (await self.world.table(at)).round_of(None) > 1 or verb == "launch":
                self.kinds.setdefault(f"{game}: panel, {verb}", self.reply())
            message = await self.press(who, message, move[0].command)
        if not suggested(self.reply()) and (await self.world.table(at)).match.due:
            self.kinds.setdefault(f"{game}: panel, waiting", self.reply())

    async def play(self, game, measure=True, **options):
        at, since = self.world.guild.create_text_channel(game), len(self._seen)
        lobby, panels, looked = await self.open(game, at, SEATS[game], **options), [], False
        while due := await self.world.due(self.people, at):
            if not looked and (await self.world.table(at)).round_of(None) > 4:
                await self.look_around(game, due[0], at, self.posts(since)[-1])
                looked = True
            await self.visit(game, due[0], at, panels)
        self.kinds.setdefault(f"{game}: result", self.posts(since)[-1])
        if measure:
            self.measured[f"{game}: panels that ask"] += panels
            self.measured[f"{game}: posts"] += [lobby, *self.posts(since)]
            await self.review(game, at)

    async def review(self, game, at):
        """Read every page of every seat, from the result's button."""
        who, t = self.people[0], await self.world.table(at)
        reviews = self.world.host.reviews  # beforehand, since simcord would not wait for it
        await (
            await reviews.of(t.table.id, t.match.hash, t.game, t.pack, t.table.setup)
        ).ended.wait()
        result = [post for post in self.world.posts(at) if "/review" in str(payload_controls(post))]
        message = await self.press(who, result[-1], str(Reviewing()))
        pages, todo = {}, [(str(Reviewing(0)), self.reply())]
        address = Address.read(payload_controls(message)[0]["custom_id"].split(":")[0])
        caller = Caller(Person(who.id, "Ann"), 0, self.world.guild.id, at.id)
        while todo:
            command, screen = todo.pop(0)
            pages[command] = screen
            for control in controls(screen):
                if control.command not in {*pages, *(command for command, _ in todo)}:
                    asked = Press(address, host.read_control(control.command))
                    with speaking(self.language):
                        page = await review(self.world.host, caller, asked)
                    todo.append((control.command, page.screen))
        for command, screen in pages.items():
            asked = host.read_control(command)
            kind = "compared" if asked.answer else asked.page
            self.kinds.setdefault(f"{game}: review, {kind}", screen)
            if not asked.answer:
                self.measured[f"{game}: review"].append(screen)

    async def look_around(self, game, who, at, post):
        self.kinds.setdefault(f"{game}: post", post)
        hand = next(s for s, posted, sent in reversed(self._seen) if sent and not posted)
        self.kinds.setdefault(f"{game}: hand by DM", hand)
        for style in ("emoji", "text", "prose"):
            await self.show(f"{game}: board, {style}", who, "board", at, style=style)
        for name in ("orders", "rules", "log"):
            await self.show(f"{game}: {name}", who, name, at)
        await self.press(who, await self.world.slash(who, "hand", at=at), str(host.More()))
        self.kinds.setdefault(f"{game}: more", self.reply())

    async def host_screens(self):
        world, (ann, bob, *_), mo = self.world, self.people, self.moderator
        await self.open("star-truck", None, 3, contracts=True)
        while not (await world.table()).round_of(None):
            await self.visit("star-truck", (await world.due(self.people))[0], None, [])
        for kind, who, name, options in (
            ("vote", ann, "minister grant", {"player": "Bob", "amount": 200, "reason": "Bad luck"}),
            ("ruling", mo, "minister fine", {"player": "Cy", "amount": 50, "reason": "Parking"}),
            ("dispute", bob, "call-minister", {"reason": "That fine is unfair"}),
        ):
            await world.slash(who, name, **options)
            self.kinds[kind] = self.posts(0)[-1]
        for name in ("minister desk", "minister ledger", "server show", "stats", "help"):
            await self.show(name, mo, name)
        self.kinds["welcome"] = welcome({name: title.presenter for name, title in TITLES.items()})
        await self.press(mo, await world.slash(mo, "help"), str(SetUp()))
        self.kinds["set-up"] = self.reply()
        for name in ("games", "prefs"):
            await self.show(name, ann, name)
        await world.slash(mo, "minister answer")
        await world.wait(DAY * 0.8)
        self.kinds["reminder"] = self.posts(0)[-1]

    async def catch_up(self):
        """Ann misses two deadlines. They are short, or earlier screens' times would be past."""
        world, (ann, bob, *_) = self.world, self.people
        tables = {game: world.guild.create_text_channel(f"{game}-2") for game in TITLES}
        for game, at in tables.items():
            await self.open(game, at, 2, turn_time="1h")
            while not (await world.table(at)).round_of(None):
                await self.visit(game, (await world.due(self.people, at))[0], at, [])
        for _ in range(2):
            for game, at in tables.items():
                while await world.due([bob], at):
                    await self.visit(game, bob, at, [])
            await world.wait(HOUR + 1)
        for game, at in tables.items():
            panel = await self.show(f"{game}: panel, after two misses", ann, "hand", at)
            await self.press(ann, panel, command_of(self.reply(), host.CatchUp))
            self.kinds[f"{game}: catch up"] = self.reply()

    async def league(self):
        world, mo = self.world, self.moderator
        await world.slash(mo, "league open", game="star-truck", name="Cup", rounds=2)
        notice = await world.slash(mo, "league settings star-truck", rounds=3)
        join, start = (command_of(self.reply(), kind) for kind in (LeagueJoin, LeagueStart))
        for person in self.people:
            await self.press(person, notice, join)
        self.kinds["league: notice"] = self.reply()
        await self.press(mo, notice, start)
        await settle(world)
        (thread,) = await threads(world)
        while due := await world.due(self.people, thread):
            await self.visit("star-truck", due[0], thread, [])
        await settle(world)
        results = [post for post in self.posts(0) if re.search("[0-9a-f]{32}", post.text)]
        self.kinds["league: a table's result"] = results[-1]
        self.kinds["league: a round begins"] = next(
            post for post in reversed(self.posts(0)) if command_of(post, LeagueRules)
        )
        await self.show("league: standings", mo, "league standings")

    async def take(self):
        with self.recording():
            await self.world.slash(self.moderator, "server language", language=self.language)
            for person in (*self.people, self.moderator):
                await self.world.slash(person, "prefs", language=self.language)
            for game in TITLES:
                await self.play(game)
            await self.play("star-truck", False, **dict.fromkeys(EVERY_OPTION, True), rounds=12)
            await self.host_screens()
            await self.league()
            await self.catch_up()

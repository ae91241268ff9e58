"""One sample of each kind of screen, from short games played on a temporary database."""

import tempfile
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

from bot.cli.offline_chat import OfflineChat
from bot.host.clocks.clock import Clock
from bot.host.messages import Address, Letter, Message, Moderators, Reply
from bot.host.people.person import Caller, Person
from bot.host.service import Service
from bot.host.title import Title
from render.screen import BoardStyle, Button, Look, Menu, Option, Screen

GUILD = 1
PLAYERS = {1: Person(1, "Player 1", manages=True), 2: Person(2, "Player 2")}
MODERATOR = Person(3, "Moderator", manages=True)
ROUNDS = 16
OF_EACH_GAME = ("rules", "orders", "log")
OF_THE_HOST = ("help", "games", "prefs", "stats", "minister desk", "minister ledger", "server show")


def _controls(screen: Screen) -> list[Button | Option]:
    return [c for row in screen.rows for c in (row.options if isinstance(row, Menu) else row)]


def _suggested(screen: Screen) -> str | None:
    buttons = (c for c in _controls(screen) if isinstance(c, Button))
    return next((b.command for b in buttons if b.look is Look.SUGGESTED), None)


class _Collector(OfflineChat):
    """A chat that keeps the first message of each kind, and any with a new emoji on a control."""

    def __init__(self) -> None:
        self.samples: dict[str, Message] = {}
        self.game = ""
        self.last_post: Message | None = None
        self._emoji: set[str] = set()

    def keep(self, kind: str, shown: Message | Reply) -> None:
        # Only Discord knows which emoji it takes on a control.
        emoji = {c.emoji for c in _controls(shown.screen) if c.emoji} - self._emoji
        if kind in self.samples and emoji:
            kind = f"{kind} with {' '.join(sorted(emoji))}"
        self._emoji |= emoji
        self.samples.setdefault(kind, Message(shown.screen, shown.address))

    async def send(self, letter: Letter) -> None:
        self.keep(f"{self.game}, {'a DM' if letter.user else 'a post'}", letter.message)
        if letter.channel:
            self.last_post = letter.message

    async def member(self, guild: int, user: int) -> Person | None:
        return PLAYERS.get(user, MODERATOR)

    def moderators(self, guild: int, role: int | None) -> Moderators:
        return Moderators(None, MODERATOR.user)


class _SampleGame:
    def __init__(self, service: Service, chat: _Collector, title: Title, channel: int) -> None:
        self._service = service
        self._chat = chat
        self._title = title
        self._channel = channel
        self._interactions = count(channel * 1_000_000)

    def _caller(self, person: Person) -> Caller:
        return Caller(person, next(self._interactions), GUILD, self._channel)

    async def command(self, name: str, person: Person = PLAYERS[1], /, **options: Any) -> Reply:
        return await self._service.command(self._caller(person), name, options)

    async def _press(self, person: Person, address: Address, command: str) -> Reply:
        return await self._service.press(self._caller(person), address, command)

    def _keep(self, kind: str, shown: Message | Reply) -> None:
        self._chat.keep(f"{self._title.name}, {kind}", shown)

    async def open(self) -> None:
        self._chat.game = self._title.name
        name = f"new {self._title.name}"
        has_rounds = any(param.name == "rounds" for param in self._service.commands[name].params)
        lobby = await self.command(name, PLAYERS[1], **({"rounds": ROUNDS} if has_rounds else {}))
        self._keep("the lobby", lobby)
        await self._press(PLAYERS[2], lobby.address, "/join")
        await self._press(PLAYERS[1], lobby.address, "/start")

    async def take_turns(self) -> bool:
        """Play the suggested moves of each player in turn. Say whether there were any."""
        moved = False
        for person in PLAYERS.values():
            panel = await self.command("hand", person)
            while move := _suggested(panel.screen):
                self._keep("a panel", panel)
                panel, moved = await self._press(person, panel.address, move), True
        return moved

    async def look_around(self) -> None:
        for name in OF_EACH_GAME:
            self._keep(f"/{name}", await self.command(name))
        for style in BoardStyle:
            self._keep(f"/board in {style}", await self.command("board", style=style.value))

    async def finish(self) -> None:
        while await self.take_turns():
            pass
        await self._service.host.tasks.idle()
        if self._chat.last_post:
            self._keep("the result", self._chat.last_post)
        self._keep("/export", await self.command("export"))


async def collect_samples(titles: Mapping[str, Title]) -> dict[str, Message]:
    chat = _Collector()
    with tempfile.TemporaryDirectory() as folder:
        service = await Service.start(titles, Path(folder, "samples.db"), chat, Clock())
        try:
            for channel, title in enumerate(titles.values(), 1):
                game = _SampleGame(service, chat, title, channel)
                await game.open()
                await game.take_turns()
                await game.take_turns()
                await game.look_around()
                for name in OF_THE_HOST:
                    chat.keep(f"/{name}", await game.command(name))
                await game.finish()
        finally:
            await service.stop()
    return chat.samples

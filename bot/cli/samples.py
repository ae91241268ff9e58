"""One sample of each kind of screen, from short games played on a temporary database."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bot.cli.offline_chat import OfflineChat, caller
from bot.host.clocks.clock import Clock
from bot.host.messages import Letter, Message, Moderators, Reply
from bot.host.people.person import Person
from bot.host.service import Service
from bot.host.title import Title
from render.screen import BoardStyle, Button, Look, Menu, Option, Screen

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


async def _sample_game(service: Service, chat: _Collector, game: str, channel: int) -> None:
    async def command(name: str, person: Person = PLAYERS[1], /, **options: Any) -> Reply:
        return await service.command(caller(person, channel), name, options)

    async def press(person: Person, shown: Reply, does: str) -> Reply:
        return await service.press(caller(person, channel), shown.address, does)

    async def take_turns() -> bool:
        """Play the suggested moves of each player in turn. Say whether there were any."""
        moved = False
        for person in PLAYERS.values():
            panel = await command("hand", person)
            while move := _suggested(panel.screen):
                chat.keep(f"{game}, a panel", panel)
                panel, moved = await press(person, panel, move), True
        return moved

    chat.game = game
    has_rounds = any(param.name == "rounds" for param in service.commands[f"new {game}"].params)
    lobby = await command(f"new {game}", PLAYERS[1], **({"rounds": ROUNDS} if has_rounds else {}))
    chat.keep(f"{game}, the lobby", lobby)
    await press(PLAYERS[2], lobby, "/join")
    await press(PLAYERS[1], lobby, "/start")
    await take_turns()
    await take_turns()
    for name in OF_EACH_GAME:
        chat.keep(f"{game}, /{name}", await command(name))
    for style in BoardStyle:
        chat.keep(f"{game}, /board in {style}", await command("board", style=style.value))
    for name in OF_THE_HOST:
        chat.keep(f"/{name}", await command(name))
    while await take_turns():
        pass
    await service.host.tasks.idle()
    if chat.last_post:
        chat.keep(f"{game}, the result", chat.last_post)
    chat.keep(f"{game}, /export", await command("export"))


async def collect_samples(titles: Mapping[str, Title]) -> dict[str, Message]:
    chat = _Collector()
    with tempfile.TemporaryDirectory() as folder:
        service = await Service.start(titles, Path(folder, "samples.db"), chat, Clock())
        try:
            for channel, game in enumerate(titles, 1):
                await _sample_game(service, chat, game, channel)
        finally:
            await service.stop()
    return chat.samples

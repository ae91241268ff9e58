"""starhost doctor: checks the set-up, and can try every kind of screen on Discord."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.arguments import settings
from bot.cli.run import NO_TOKEN
from bot.cli.samples import collect_samples
from bot.games import TITLES
from bot.store import opening
from bot.store.database import StoreError
from bot.store.opening import refuse_unusable
from config.pack_loader import PackError
from config.settings import Settings
from render.wording import count

POST_HELP = "Also send one sample of each kind of screen to the channel with this id."
INSTALLS_WITHOUT_BOT = (
    "Discord's Add App button adds the commands without the bot: on the Installation page of the "
    "developer portal, add the bot scope to Guild Install, or set Install Link to None."
)


class _Report:
    healthy = True

    def __call__(self, good: bool, sentence: str) -> None:
        self.healthy &= good
        typer.echo(f"{'ok  ' if good else 'FAIL'} {sentence}")


def doctor(
    post: Annotated[int | None, typer.Option(metavar="CHANNEL", min=1, help=POST_HELP)] = None,
) -> None:
    """Check the token, the database, the packs and the channels' permissions."""
    chosen, report = settings(), _Report()
    channels = []
    try:
        report(True, f"Database {chosen.database}: {_database_health(chosen.database)}.")
        channels = opening.channels_in_use(chosen.database)
    except StoreError as error:
        report(False, str(error))
    for title in TITLES.values():
        for name in title.packs.built_in:
            try:
                title.packs.load(name)
                report(True, f"Pack {name} of {title.name}.")
            except PackError as error:
                report(False, f"Pack {name} of {title.name}: {error}")
    if chosen.token:
        asyncio.run(_check_discord(chosen, channels, post, report))
    else:
        report(False, NO_TOKEN)
    raise typer.Exit(0 if report.healthy else 1)


def _database_health(path: Path) -> str:
    if not opening.is_writable(path):
        raise StoreError(f"The database cannot be written at {path}.")
    refuse_unusable(path)
    if not path.exists():
        return "not created yet"
    return f"sound, with {count(opening.check(path), 'open table')}"


async def _check_discord(
    chosen: Settings, channels: list[tuple[int, int]], post: int | None, report: _Report
) -> None:
    from bot.chat import checks, running  # discord.py is slow to import

    try:
        async with checks.logged_in(chosen) as discord:
            report(True, f"Token: it belongs to {discord.name}.")
            if discord.installs_without_bot:
                report(False, INSTALLS_WITHOUT_BOT)
            invited = await discord.is_in_a_server()
            where = "Invite link" if invited else "The bot is in no server. Invite it"
            report(invited, f"{where}: {discord.invite_link}")
            for problem in (problems := await discord.channel_problems(channels)):
                report(False, problem)
            if not problems:
                in_use = count(len(channels), "channel")
                report(True, f"Permissions in {in_use} with an open table.")
            if post is None:
                return
            if not await discord.sees(post):
                report(False, f"Channel {post}: {checks.OUT_OF_SIGHT}.")
                return
            for kind, message in (await collect_samples(TITLES)).items():
                refusal = await discord.post(post, message)
                report(not refusal, f"Sample of {kind}{f': {refusal}' if refusal else ''}.")
    except running.CannotConnect as error:
        report(False, str(error))

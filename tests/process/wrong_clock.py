"""starhost, with a system clock that is wrong by the seconds in the file named `clock-error`."""

from datetime import timedelta
from pathlib import Path

import discord

from bot.cli.main import app

if __name__ == "__main__":
    true_time, error = discord.utils.utcnow, Path("clock-error")
    discord.utils.utcnow = lambda: true_time() + timedelta(seconds=int(error.read_text() or 0))
    app()

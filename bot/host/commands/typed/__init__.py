"""Reading lengths of time, dates, hours and time zones as people type them, without guessing."""

from bot.host.commands.typed.dates import read_moment
from bot.host.commands.typed.durations import OFF, read_duration
from bot.host.commands.typed.foreign import in_english
from bot.host.commands.typed.hours import read_hours

__all__ = ["OFF", "in_english", "read_duration", "read_hours", "read_moment"]

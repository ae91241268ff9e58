"""Reading lengths of time, dates, hours and time zones as people type them, without guessing."""

from bot.host.commands.typed.dates import moments_meant, read_moment
from bot.host.commands.typed.durations import read_duration
from bot.host.commands.typed.glossary import says
from bot.host.commands.typed.hours import hours_meant, read_hours

__all__ = ["hours_meant", "moments_meant", "read_duration", "read_hours", "read_moment", "says"]

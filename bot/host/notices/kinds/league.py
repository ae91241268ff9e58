"""Notices at a table that belongs to a league."""

from bot.host.notices.notice import Notice, Reach
from render.host.notices import league as words


class LeagueTable(Notice, frozen=True, tag="league-table"):
    ends: float

    wording, reach = words.league_table, Reach.POST


class NewThread(Notice, frozen=True, tag="new-thread"):
    wording = words.new_thread


class RoundTimeUp(Notice, frozen=True, tag="round-time-up"):
    wording = words.round_time_up


class Deserted(Notice, frozen=True, tag="deserted"):
    ends: float

    wording, reach = words.deserted, Reach.POST


class DesertedTooLong(Notice, frozen=True, tag="deserted-too-long"):
    wording = words.deserted_too_long


class LeagueCancelled(Notice, frozen=True, tag="league-cancelled"):
    wording = words.league_cancelled

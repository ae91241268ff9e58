"""What the host notes in a game's log, beside the moves."""

from enum import StrEnum


class Noted(StrEnum):
    """The values are hashed into games, so they never change. A Minister's power adds its own."""

    PAUSE_OVER = "pause-over"
    RESUME = "resume"
    INVITE = "invite"
    REPLACE = "replace"
    ANSWER = "answer"
    DISPUTE = "dispute"
    DISPUTE_LAPSED = "dispute-lapsed"
    MISSED = "missed"
    AUTOPILOT = "autopilot"
    BACK = "back"
    LEFT = "left"

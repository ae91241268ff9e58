"""What the host notes in a game's log, beside the moves."""

from enum import StrEnum


class Noted(StrEnum):
    """What a note in the log can record. The values are hashed into games, so they never change."""

    NUDGE = "nudge"
    EXTEND = "extend"
    PLAY_TURN = "play-turn"
    PAUSE = "pause"
    PAUSE_OVER = "pause-over"
    RESUME = "resume"
    INVITE = "invite"
    REPLACE = "replace"
    OFFICE = "office"
    MOVE = "move"
    COMMEND = "commend"
    REPRIMAND = "reprimand"
    INSPECT = "inspect"
    REBUILD = "rebuild"
    ANSWER = "answer"
    DISPUTE = "dispute"
    DISPUTE_LAPSED = "dispute-lapsed"
    MISSED = "missed"
    AUTOPILOT = "autopilot"
    BACK = "back"
    LEFT = "left"

"""Discord's limits, and a game's share of them, as assertions on screens."""

import re

from render import presenter
from render.fitting import length
from render.screen import Look, Menu

EMOJI = re.compile("[\U0001f000-\U0001faff\u2300-\u23ff\u25aa-\u27bf\u2b00-\u2bff]")
ONE_EMOJI = re.compile(f"{EMOJI.pattern}\ufe0f?|[0-9]\ufe0f\u20e3")


def words_of(screen):
    return "\n".join([screen.text, *(f"{note.title}\n{note.text}" for note in screen.notes)])


def controls(screen):
    """Every button and menu option that reaches the bot."""
    every = [c for row in screen.rows for c in (row.options if isinstance(row, Menu) else row)]
    return [c for c in every if getattr(c, "look", None) is not Look.LINK]


def links(screen):
    return [b for row in screen.rows if isinstance(row, list) for b in row if b.look is Look.LINK]


def suggested(screen):
    return [c for c in controls(screen) if getattr(c, "look", None) is Look.SUGGESTED]


def assert_fits_discord(screen, text=2000, notes=6000, rows=5, emoji=190, command=100):
    everything = words_of(screen)
    assert length(screen.text) <= text
    assert len(screen.notes) <= 10
    assert sum(length(note.title) + length(note.text) for note in screen.notes) <= notes
    for note in screen.notes:
        assert length(note.title) <= 256
        assert 0 < length(note.text) <= 4096
    assert len(EMOJI.findall(everything)) <= emoji
    for block in re.findall(r"^```\n(.*?)```", everything, re.DOTALL | re.MULTILINE):
        assert max(map(len, block.splitlines())) <= 26, block
        assert not EMOJI.search(block), block
    assert len(screen.rows) <= rows
    for row in screen.rows:
        if isinstance(row, Menu):
            assert not row.options if row.picker else 1 <= len(row.options) <= 25
            assert 0 < length(row.prompt) <= 150
            assert len({option.command for option in row.options}) == len(row.options)
            assert all(0 < length(o.label) <= 100 and length(o.detail) <= 100 for o in row.options)
        else:
            assert 1 <= len(row) <= 5
            assert all(0 < length(button.label) <= 80 for button in row)
    for control in controls(screen):
        assert 0 < length(control.command) <= command, control.command
        assert control.emoji is None or ONE_EMOJI.fullmatch(control.emoji), control.emoji


def assert_fits_its_share(screen):
    """For a screen straight from a game's presenter, before the host adds to it."""
    assert_fits_discord(
        screen,
        text=presenter.TEXT_ROOM,
        notes=presenter.NOTES_ROOM,
        rows=presenter.ROWS_ROOM,
        emoji=186,
        command=presenter.COMMAND_ROOM,
    )

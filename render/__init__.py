"""Turns a seat's view into text, buttons and menus that any chat can show."""

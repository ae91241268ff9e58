"""The rules of the games: no I/O, no clock, no Discord and no display text."""

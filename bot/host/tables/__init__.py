"""A saved table, and what can be done to it."""

"""Gathers from a table what render/ needs to draw it. No sentence is written here."""

"""Fittings for a truck."""

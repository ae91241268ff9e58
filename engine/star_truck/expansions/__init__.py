"""Deals, upgrades, pirates and investments: optional rules laid over the printed game."""

"""Deals, upgrades, pirates, investments and contracts: options laid over the printed game."""

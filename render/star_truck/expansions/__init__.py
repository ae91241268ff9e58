"""The words and controls of deals, upgrades, pirates and investments."""

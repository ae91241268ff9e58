"""The host's own words and screens, the same for every game."""

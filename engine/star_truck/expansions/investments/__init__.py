"""Stakes in planets."""

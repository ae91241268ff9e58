"""Reviews of finished games, worked out away from the tables."""

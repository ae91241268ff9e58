"""The screens of lobbies, and of finding a game."""

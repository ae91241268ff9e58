"""Tables, lobbies, clocks and the Minister, for any game and any chat."""

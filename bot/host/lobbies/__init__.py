"""Opening a table, filling its seats and starting its game."""

"""Computer players, which decide from a seat's view alone."""

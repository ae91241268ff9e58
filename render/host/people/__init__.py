"""A person's own screens: their tables, preferences, results and data."""

"""People and servers: who they are, what they have chosen, their ratings and their erasure."""

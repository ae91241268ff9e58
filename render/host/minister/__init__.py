"""The Minister's screens, and the players' votes."""

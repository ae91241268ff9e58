"""The Minister's authority and powers, and the players' votes and disputes."""

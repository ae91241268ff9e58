"""The words of the host's notices. Each function takes a Telling, then its notice's fields."""

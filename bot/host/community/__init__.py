"""What brings people to tables and links one game to the next."""

"""What a review needs to know of Orion Trail."""

"""The rules of Star Truck."""

"""What a review needs to know of Star Truck."""

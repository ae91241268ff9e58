"""What players of Star Truck see."""

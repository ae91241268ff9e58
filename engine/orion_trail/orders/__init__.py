"""Standing orders: giving them, and flying by them."""

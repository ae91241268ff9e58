"""Public jobs that every captain races for, and the decrees that come with them."""

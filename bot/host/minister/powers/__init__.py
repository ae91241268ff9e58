"""What each of the Minister's powers does. Who may use them is in authority.py."""

"""The only code that talks to Discord."""

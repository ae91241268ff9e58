"""The running program: host, storage, Discord and the command line."""

"""The starhost command."""

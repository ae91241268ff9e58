"""The rules of Orion Trail."""

"""The words and pictures of Orion Trail."""

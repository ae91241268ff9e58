"""The rulebook, part by part."""

"""One step for each format. A step never changes once released, and imports nothing that may."""

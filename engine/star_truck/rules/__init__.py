"""The rulebook, part by part. `turn` puts the parts in order."""

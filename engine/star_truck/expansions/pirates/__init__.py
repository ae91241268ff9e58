"""A raider that hunts laden trucks."""

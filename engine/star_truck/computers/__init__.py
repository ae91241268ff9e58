"""Computer captains, who also suggest moves and stand in for absent players."""

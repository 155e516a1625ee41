"""What to do when there are too many states to add up: sample them, or take means."""

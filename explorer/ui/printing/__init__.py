"""Print and play: a game as pages to print and cut."""

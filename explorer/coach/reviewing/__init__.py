"""Judging a seat's moves by what it knew: the review of a game, hints and puzzles."""

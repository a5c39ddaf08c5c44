"""Spades, the traditional partnership trick-taking game."""

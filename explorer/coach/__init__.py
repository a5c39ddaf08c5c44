"""Helping a player learn: examples of a rule, questions, and looking back on a game."""

"""Unit Duel, a game on the essay's unit table."""

"""Spades, the traditional partnership trick-taking game."""

from explorer.games.spades.rules import Spades

__all__ = ["Spades"]

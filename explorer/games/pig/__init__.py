"""Pig."""

from explorer.games.pig.rules import Pig

__all__ = ["Pig"]
